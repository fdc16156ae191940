"""Drops the steps that a goal does not need.

The checker reports the earlier eliminations that each proof relies on. A step can go if, without it, the remaining
steps whose needs are still met reach the goal all the same.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, TypeVar

from whydoku.grid.state import State
from whydoku.techniques.step import Step


class Dependent(Protocol):
    @property
    def step(self) -> Step: ...

    @property
    def needs(self) -> int: ...


D = TypeVar("D", bound=Dependent)


def pruned(
    start: State,
    steps: Sequence[D],
    doubts: Iterable[D],
    reached: Callable[[State], bool],
    settle: Callable[[State], State] = lambda state: state,
) -> list[D]:
    """`steps` reach the goal, and so does the result. `doubts` has them in the order in which to try doing without."""
    kept, start = list(steps), settle(start)
    after: dict[tuple[int, int, int], State] = {}  # the replays have much in common
    for doubted in doubts:
        if any(each is doubted for each in kept):
            used, state = [], start
            for each in kept:
                if each is not doubted and not each.needs & state.live:
                    used.append(each)
                    key = state.live, state.placed, id(each)
                    if key not in after:
                        after[key] = settle(state.after(each.step.placements, each.step.eliminations))
                    state = after[key]
            kept = used if reached(state) else kept
    return kept
