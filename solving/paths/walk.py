"""Quick, unchecked walks through a solve, for planning. Nothing here is shown to a user without being checked."""

from collections.abc import Iterator, Sequence

from whydoku.grid.bits import as_bytes
from whydoku.grid.layout import Layout, per_thread
from whydoku.grid.state import State
from whydoku.kernels.singles import Singles
from whydoku.solving.paths.listing import easiest_steps
from whydoku.techniques.registry import Technique
from whydoku.techniques.step import Step


@per_thread
def _kernel(layout: Layout) -> Singles:
    return Singles(*layout.flat_units, *layout.flat_candidates, bytes(layout.exact))


def after_singles(state: State) -> State:
    """The position once no hidden or naked single is left."""
    live, placed = closed_masks(_kernel(state.layout), state)
    return state if placed == state.placed else State(state.layout, live, placed, state.unique_in)


def closed_masks(kernel: Singles, state: State) -> tuple[int, int]:
    """The live and the placed candidates, once the kernel has placed every single that it sees."""
    live, placed = (bytearray(as_bytes(mask, state.layout.candidate_count)) for mask in (state.live, state.placed))
    kernel.close(live, placed)
    return int.from_bytes(live, "little"), int.from_bytes(placed, "little")


def beyond_singles(techniques: Sequence[Technique]) -> list[Technique] | None:
    """The other techniques, if `after_singles` can stand in for the singles among these."""
    if not {"hidden-single", "naked-single"} <= {technique.id for technique in techniques}:
        return None
    return [technique for technique in techniques if technique.family != "singles"]


def walk(state: State, techniques: Sequence[Technique]) -> Iterator[tuple[State, Step | None]]:
    """Each position with the easiest step in it, and at last the end with None. It skips singles if it can."""
    harder = beyond_singles(techniques)
    while True:
        if harder is not None:
            state = after_singles(state)
        step = None if state.solved else next(easiest_steps(state, techniques if harder is None else harder), None)
        yield state, step
        if step is None:
            return
        state = state.after(step.placements, step.eliminations)


def end_of_walk(state: State, techniques: Sequence[Technique]) -> State:
    *_, (end, _) = walk(state, techniques)
    return end
