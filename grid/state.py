"""An immutable position, and views of it that are worked out once, on demand."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from whydoku.grid.bits import CandidateMask, members
from whydoku.grid.layout import Layout
from whydoku.kernels.masks import union_over

T = TypeVar("T")
_ABSENT = object()


class State:
    """Masks of candidates: `live` ones may be true, `placed` ones are, and `open` ones are live but not placed.

    `unique_in` is the set of candidates among which search has shown exactly one solution, or 0. It says nothing
    about what that solution is. Uniqueness patterns must lie inside it.
    """

    __slots__ = ("layout", "live", "open", "placed", "unique_in", "views")

    def __init__(
        self, layout: Layout, live: CandidateMask, placed: CandidateMask, unique_in: CandidateMask = 0
    ) -> None:
        self.layout = layout
        self.live = live
        self.placed = placed
        self.open = live & ~placed
        self.unique_in = unique_in
        self.views: dict[object, Any] = {}

    def after(self, placements: CandidateMask = 0, eliminations: CandidateMask = 0) -> "State":
        """A placement also removes every candidate that conflicts with it."""
        if placements:
            eliminations = union_over(self.layout.conflicts, placements, eliminations)
        return State(self.layout, self.live & ~eliminations, self.placed | placements, self.unique_in)

    def known_unique_in(self, candidates: int) -> "State":
        return State(self.layout, self.live, self.placed, candidates)

    @property
    def features(self) -> frozenset[str]:
        """What a technique may declare that it needs."""
        return self.layout.features_if_unique if self.unique_in else self.layout.features

    @property
    def solved(self) -> bool:
        return self.placed.bit_count() == self.layout.cell_count

    def open_in(self, unit: int) -> CandidateMask:
        """The open candidates of a unit. A cell's number is also its unit."""
        return self.open & self.layout.unit_mask[unit]

    def values(self, cell: int) -> list[int]:
        """The values that a cell can still take; for a filled cell, its own."""
        layout = self.layout
        if (own := self.live & layout.unit_mask[cell]) == layout.unit_mask[cell]:
            return list(layout.variables[cell].values)
        return [layout.value_of[candidate] for candidate in members(own)]

    def empty_unit(self) -> int | None:
        """An exact unit with no candidate left, which shows that there is no solution."""
        layout = self.layout
        for unit, exact in enumerate(layout.exact):
            if exact and not self.live & layout.unit_mask[unit]:
                return unit
        return None


def view(compute: Callable[[State], T]) -> Callable[[State], T]:
    """Decorates a function of a state so that it runs once per state. Callers must not change its result."""

    @wraps(compute)
    def cached(state: State) -> T:
        result: T = state.views.get(cached, _ABSENT)
        if result is _ABSENT:
            result = state.views[cached] = compute(state)
        return result

    return cached
