"""Cells of one house that have just enough digits between them, or too few. Forks and colourings end in one."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from whydoku.grid.bits import CandidateMask, union
from whydoku.grid.layout import House, Layout
from whydoku.proof.terms import Line
from whydoku.proof.writer import ProofLine, ProofWriter

_LARGEST = 6


class Crowd(NamedTuple):
    house: House
    held: CandidateMask  # all that its cells have left

    def is_overfull(self, layout: Layout) -> bool:
        return len(layout.cells_of(self.held)) > len(layout.values_of(self.held))

    def excludes(self, layout: Layout) -> CandidateMask:
        """Its digits in the rest of the house."""
        own = union(layout.unit_mask[cell] for cell in layout.cells_of(self.held))
        return union(layout.unit_mask[self.house.unit(digit)] for digit in layout.values_of(self.held)) & ~own

    def line(self, layout: Layout, write: ProofWriter, false: CandidateMask = 0) -> ProofLine:
        """With nothing to be `false`, a contradiction."""
        units = [self.house.unit(digit) for digit in layout.values_of(self.held)]
        return write.count(layout.cells_of(self.held), units, false=false, one_of=None if false else 0)


def crowds(layout: Layout, house: House, cells: Sequence[int], live: CandidateMask) -> Iterator[Crowd]:
    """Among some cells of a house in a grid, the smallest first."""
    size = layout.size
    digits = {cell: live >> cell * size & (1 << size) - 1 for cell in cells}
    for count in range(1, min(len(cells), _LARGEST) + 1):
        for some in combinations([cell for cell in cells if 0 < digits[cell].bit_count() <= count], count):
            if union([digits[cell] for cell in some]).bit_count() <= count:
                yield Crowd(house, live & union([layout.unit_mask[cell] for cell in some]))


def is_crowd(line: Line) -> bool:
    cells = all(fact.kind == "cell" for fact in line.at_least)
    return line.rule == "count" and cells and len({fact.place for fact in line.at_most}) == 1
