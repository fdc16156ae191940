"""The one loop of "pick a step, apply it". Nothing from it is shown to a user without being checked."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Protocol, TypeVar

from whydoku.grid.state import State
from whydoku.solving.paths.listing import easiest_steps
from whydoku.techniques.registry import Technique
from whydoku.techniques.singles import SinglesLevel, singles_kernel
from whydoku.techniques.step import Step
from whydoku.techniques.views import is_wide_open


class Move(Protocol):
    @property
    def placements(self) -> int: ...

    @property
    def eliminations(self) -> int: ...


M = TypeVar("M", bound=Move)


def after_singles(state: State, level: SinglesLevel = SinglesLevel.ALL) -> State:
    """The position once no single of this level is left."""
    if is_wide_open(state):
        return state
    live, placed = singles_kernel(state.layout).close(state.live, state.placed, level)
    return state if placed == state.placed else State(state.layout, live, placed, state.unique_in)


def beyond_singles(techniques: Sequence[Technique], state: State) -> list[Technique] | None:
    """The other techniques that apply, if `after_singles` can stand in for the singles among these."""
    return _beyond_singles(tuple(techniques), state.features)


@lru_cache(16)
def _beyond_singles(techniques: tuple[Technique, ...], features: frozenset[str]) -> list[Technique] | None:
    if not {"hidden-single", "naked-single"} <= {technique.id for technique in techniques}:
        return None
    return [technique for technique in techniques if technique.family != "singles" and technique.needs <= features]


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
    harder = beyond_singles(techniques, state)
    return walk(state, easiest(techniques)) if harder is None else walk(state, easiest(harder), after_singles)


def end_of_walk(state: State, techniques: Sequence[Technique]) -> State:
    *_, (end, _) = quick_walk(state, techniques)
    return end
