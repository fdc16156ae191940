"""The one loop of "pick a step, apply it". Nothing from it is shown to a user without being checked."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, TypeVar

from whydoku.grid.bits import as_bytes
from whydoku.grid.layout import Layout, per_thread
from whydoku.grid.state import State
from whydoku.kernels.singles import Singles
from whydoku.solving.paths.listing import easiest_steps
from whydoku.techniques.registry import Technique
from whydoku.techniques.step import Step


class Move(Protocol):
    @property
    def placements(self) -> int: ...

    @property
    def eliminations(self) -> int: ...


M = TypeVar("M", bound=Move)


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


def walk(
    state: State, policy: Callable[[State], M | None], settle: Callable[[State], State] | None = None
) -> Iterator[tuple[State, M | None]]:
    """Each position with the move that the policy makes in it, and at last the end with None.

    `settle` first makes the moves that are taken for granted, such as `after_singles`.
    """
    while True:
        state = settle(state) if settle else state
        move = None if state.solved else policy(state)
        yield state, move
        if move is None:
            return
        state = state.after(move.placements, move.eliminations)


def easiest(techniques: Sequence[Technique]) -> Callable[[State], Step | None]:
    return lambda state: next(easiest_steps(state, techniques), None)


def quick_walk(state: State, techniques: Sequence[Technique]) -> Iterator[tuple[State, Step | None]]:
    """By the easiest step. It skips singles if it can."""
    harder = beyond_singles(techniques)
    return walk(state, easiest(techniques)) if harder is None else walk(state, easiest(harder), after_singles)


def end_of_walk(state: State, techniques: Sequence[Technique]) -> State:
    *_, (end, _) = quick_walk(state, techniques)
    return end
