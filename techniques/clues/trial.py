"""Suppositions in a clue puzzle: where a clue has too many fillings to list, its bounds are followed."""

from math import prod
from typing import Any

from whydoku.grid.clues.separable import separable
from whydoku.grid.state import State
from whydoku.techniques.budget import Budget
from whydoku.techniques.clues.model import model_of, open_cells
from whydoku.techniques.clues.ranges import among_cells, follows, out_of_range
from whydoku.techniques.constraints.trial import ConstraintTrial
from whydoku.techniques.constraints.ways import Remaining, remaining, span_of, table_of
from whydoku.techniques.forcing.argument import Narrowing, Refutation
from whydoku.techniques.forcing.trial import Plan

_FEW_TRIALS = 100
_LONGEST = 40  # symbols; a longer formula mostly repeats parts whose bounds are remembered
_TRIED_AT_ONCE = 25  # symbols, for one unit of work


class _Bounded:
    """What a constraint that is not listed rules out: by its bounds, and by its ways once few values are left."""

    indexed = by_paths = False

    def __init__(self, state: State, part: Remaining, work: Budget) -> None:
        self._layout, self.part, self.span, self._work = state.layout, part, part.span, work
        plain = part.constraint.linear or among_cells(part.constraint) or separable(state.layout, part.constraint)
        self._size = 0 if plain else min(part.constraint.node.size(), _LONGEST)  # any other is tried value by value

    @property
    def table(self) -> "_Bounded":
        return self

    def __call__(self, live: int) -> int | None:
        layout, part = self._layout, self.part
        self._work.spend((live & self.span).bit_count() * self._size // _TRIED_AT_ONCE)
        out = out_of_range(layout, part.constraint, live | part.filled)
        if out is None or out & part.filled:
            return None
        if out or prod((live & layout.unit_mask[cell]).bit_count() for cell in part.cells) > _FEW_TRIALS:
            return out
        table = table_of(layout, part, live)
        return self.span & ~table.used if table.ways else None


class ClueTrial(ConstraintTrial):
    def __init__(self, state: State, work: int) -> None:
        super().__init__(state, work)
        outlooks: list[Any] = [
            each if each.table.listed else _Bounded(state, each.table.part, self.work) for each in self._outlooks
        ]
        together = (each for each in model_of(state.layout).consequences if open_cells(each, state))
        self._outlooks = outlooks + [_Bounded(state, remaining(state, each), self.work) for each in together]

    def refutation(self, plan: Plan) -> Refutation:
        return self._by_bounds(super().refutation(plan))

    def _by_bounds(self, refutation: Refutation) -> Refutation:
        """Where bounds are enough for a line, it says so, and the checker goes through no fillings."""
        layout, lines = self.state.layout, list(refutation.lines)
        for at, line in enumerate(lines):
            if isinstance(line, Refutation):
                lines[at] = self._by_bounds(line)
            elif isinstance(line, Narrowing) and not line.removed & ~(line.within & span_of(layout, line.constraint)):
                lines[at] = line._replace(by_bounds=follows(layout, line.constraint, line.within, line.removed))
        return refutation._replace(lines=tuple(lines))
