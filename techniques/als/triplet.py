"""Aligned triplet exclusion: the three cells where two houses cross cannot take digits that starve a set in either.

A candidate goes if every way to fill the other two cells beside it does that.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from whydoku.grid.bits import members
from whydoku.grid.layout import House, Layout
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import every_line
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.als.sets import almost_locked_sets, weak_links
from whydoku.techniques.step import Step

ALIGNED_TRIPLET = "aligned-triplet-exclusion"
_LARGEST_SET = 3


class Starved(NamedTuple):
    """With the candidates `chosen` in the triplet, the cells that hold `held`, in `house`, run short of digits."""

    chosen: int
    held: int
    house: House

    def line(self, layout: Layout, write: ProofWriter) -> ProofLine:
        values = layout.values_of(self.held)
        taking = [1 << candidate for candidate in members(self.chosen) if layout.value_of[candidate] in values]
        return write.count(layout.cells_of(self.held), map(self.house.unit, values), known=taking, one_of=0)


class AlignedTriplet(NamedTuple):
    candidate: int  # as a mask
    partners: tuple[int, ...]  # the candidates of each of the other two cells
    reasons: tuple[Starved, ...]

    @property
    def size(self) -> int:
        return len(self.reasons)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        return [write.suppose(self._branch(self.candidate, 0, state.layout, write), false=self.candidate)]

    def _branch(self, newest: int, earlier: int, layout: Layout, write: ProofWriter) -> ProofLine:
        chosen = newest | earlier
        if reason := next((each for each in self.reasons if each.chosen == chosen), None):
            return write.branch([reason.line(layout, write)], one_of=newest)
        later = self.partners[earlier.bit_count() :]
        lines = weak_links(write, layout, newest, sum(later) & layout.seen_by_all(newest))
        options = members(later[0] & ~layout.ruled_out(chosen))
        branches = [self._branch(1 << option, chosen, layout, write) for option in options]
        [cell] = layout.cells_of(later[0])
        lines.append(write.cases(branches, unit=cell, one_of=0) if branches else write.strong(cell, 0))
        return write.branch(lines, one_of=newest)


def aligned_triplets(state: State) -> Iterator[Step]:
    """Those with the fewest fillings to rule out come first."""
    layout, found = state.layout, []
    small = [als.candidates for als in almost_locked_sets(state) if als.size <= _LARGEST_SET]
    small += [held for cell in range(layout.cell_count) if (held := state.open_in(cell)).bit_count() == 3]
    for houses in combinations(layout.houses, 2):
        crossing = houses[0].cell_mask & houses[1].cell_mask
        cells = [held for cell in members(crossing) if (held := state.open_in(cell))]
        if len(cells) == crossing.bit_count() == 3:
            rests = [(house, layout.candidates_in(house.cell_mask & ~crossing)) for house in houses]
            sets = [(held, house) for held in small for house, rest in rests if not held & ~rest]
            for own in cells:
                partners = tuple(sorted((other for other in cells if other != own), key=int.bit_count))
                for candidate in (1 << each for each in members(own)):
                    reasons = _reasons(layout, candidate, partners, sets)
                    if reasons and any(each.chosen.bit_count() == 3 for each in reasons):
                        found.append(AlignedTriplet(candidate, partners, tuple(reasons)))
    return (Step(ALIGNED_TRIPLET, each, 0, each.candidate) for each in sorted(found, key=lambda each: each.size))


def _reasons(
    layout: Layout, chosen: int, partners: tuple[int, ...], sets: list[tuple[int, House]]
) -> list[Starved] | None:
    """Why every way to go on from these candidates fails. None if one does not."""
    taken = set(layout.values_of(chosen))
    for held, house in sets:
        if len(set(layout.values_of(held)) - taken) < len(layout.cells_of(held)):
            return [Starved(chosen, held, house)]
    if not partners:
        return None
    reasons = []
    for option in members(partners[0] & ~layout.ruled_out(chosen)):
        if (more := _reasons(layout, chosen | 1 << option, partners[1:], sets)) is None:
            return None
        reasons += more
    return reasons


def is_aligned_triplet(shown: VerifiedStep) -> bool:
    if [line.rule for line in shown.lines] != ["suppose"] or shown.eliminations.bit_count() != 1:
        return False
    splits = [line.at_least[0] for line in every_line(shown.lines) if line.rule == "cases"]
    cells = {fact.place for fact in splits} | shown.book.cells(shown.eliminations)
    shared = [house for house in shown.book.houses.values() if cells <= set(house)]
    return all(fact.kind == "cell" for fact in splits) and len(cells) == 3 and len(shared) > 1
