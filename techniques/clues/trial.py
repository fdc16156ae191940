"""Suppositions in a clue puzzle: where a clue has too many fillings to list, its bounds are followed."""

from collections.abc import Iterable
from math import prod
from typing import Any

from whydoku.grid.layout import Layout
from whydoku.grid.state import State
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.clues.model import within as runs_within
from whydoku.techniques.clues.ranges import follows, out_of_range
from whydoku.techniques.constraints.trial import ConstraintTrial
from whydoku.techniques.constraints.ways import span_of

_FEW_TRIALS = 100


class _Bounded:
    """Stands in for the outlook of a constraint that is not listed, and asks that only once few values are left."""

    def __init__(self, listing: Any) -> None:
        self._listing, self.span = listing, listing.span

    def __getattr__(self, name: str) -> Any:
        return getattr(self._listing, name)

    def __call__(self, live: int) -> int | None:
        part = self._listing.table.part
        out = out_of_range(self._listing.layout, part.constraint, live | part.filled)
        if out is None or out & part.filled:
            return None
        masks = self._listing.layout.unit_mask
        few = not out and prod((live & masks[cell]).bit_count() for cell in part.cells) <= _FEW_TRIALS
        listed: int | None = self._listing(live) if few else out
        return listed


class ClueTrial(ConstraintTrial):
    def __init__(self, state: State, work: int) -> None:
        super().__init__(state, work)
        outlooks: list[Any] = [each if each.table.listed else _Bounded(each) for each in self._outlooks]
        self._outlooks = outlooks


class BoundsWriter(ProofWriter):
    """Where bounds are enough for a line, it says so, and the checker goes through no fillings."""

    def __init__(self, write: ProofWriter, layout: Layout) -> None:
        vars(self).update(vars(write))
        self._layout, self._constraints = layout, {each.name: each for each in layout.constraints}

    def fill(
        self,
        constraint: str,
        within: int,
        at_least: Iterable[int] = (),
        *,
        known: Iterable[int] = (),
        false: int = 0,
        one_of: int | None = None,
    ) -> ProofLine:
        cited = self._constraints.get(constraint)
        if (
            not cited
            or false & ~(within & span_of(self._layout, cited))
            or not follows(self._layout, cited, within, false)
        ):
            return super().fill(constraint, within, at_least, known=known, false=false, one_of=one_of)
        allowed = runs_within(cited.cells, self._layout, within)
        return self.clue("bounds", allowed, false=false, one_of=one_of, clue=constraint)
