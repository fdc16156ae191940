"""The almost locked sets of a position, and the proof lines that every pattern made of them needs.

n cells of a house with n + 1 digits leave out just one of those digits. So if one digit is not among them, all the
others are: any two digits of the set are strongly linked.
"""

from array import array
from typing import NamedTuple

from whydoku.grid.bits import mask_of, members
from whydoku.grid.layout import Layout, flatten, per_layout
from whydoku.grid.state import State, view
from whydoku.kernels.almost_locked import AlmostLocked
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.views import places

WORD = 62  # the bits that the kernels use of a word


class Als(NamedTuple):
    house: int  # an index into Layout.houses; the first, if several hold the cells
    candidates: int
    groups: tuple[int, ...]  # the candidates of each digit, digits rising

    @property
    def size(self) -> int:
        return len(self.groups) - 1

    def holding(self, layout: Layout, value: int) -> int:
        """The group of a digit, or 0."""
        return self.candidates & layout.value_mask[value]


def largest_set(layout: Layout) -> int:
    """Up to 9x9 there is no limit. Beyond it, the sets of a house run into thousands."""
    return layout.size - 1 if layout.size <= 9 else 5 if layout.size <= 16 else 4


@per_layout()
def _houses(layout: Layout) -> tuple["array[int]", "array[int]", int, "array[int]"]:
    """The kernel's arguments that are the same in every position."""
    shared = array("q")
    for house in layout.houses:
        # One cell of overlap matters only to a set of one cell, which its row lists.
        overlaps = {house.cell_mask & other.cell_mask for other in layout.houses[: house.index]}
        wide = [overlap for overlap in overlaps if overlap.bit_count() > 1][: WORD - len(house.cells)]
        alone = [] if house.kind == "row" else [1 << cell for cell in house.cells]
        shared.extend(
            mask_of(bit for bit, cells in enumerate(wide + alone) if cells >> cell & 1) for cell in house.cells
        )
    return *flatten([house.cells for house in layout.houses]), largest_set(layout), shared


class Found(NamedTuple):
    """The sets of a position as the kernel holds them. Most searches need only a few, which are built on demand."""

    table: AlmostLocked
    by_cell: list[int]  # masks of candidates
    by_digit: list[int]

    def als(self, number: int) -> Als:
        return Als._make(self.table.described(number, self.by_cell, self.by_digit))


@view
def found_in(state: State) -> Found:
    layout = state.layout
    table = AlmostLocked(places(state)[: layout.cell_count], layout.size, *_houses(layout))
    by_cell = [state.open & layout.unit_mask[cell] for cell in range(layout.cell_count)]
    return Found(table, by_cell, [layout.value_mask[value] for value in range(1, layout.size + 1)])


@view
def almost_locked_sets(state: State) -> list[Als]:
    """Grids only. Every set once, smallest first, from the cells with two candidates upwards."""
    found = found_in(state)
    return [found.als(number) for number in range(found.table.count)]


def strong_link(write: ProofWriter, layout: Layout, als: Als, first: int, second: int, one_of: int = 0) -> ProofLine:
    """The Count line that shows one of two groups of a set to hold a true candidate.

    Where `first` is already false, pass `one_of=second`.
    """
    house = layout.houses[als.house]
    others = [house.unit(value_of(layout, group)) for group in als.groups if group not in (first, second)]
    return write.count(layout.cells_of(als.candidates), others, one_of=one_of or first | second)


def weak_links(write: ProofWriter, layout: Layout, known: int, false: int) -> list[ProofLine]:
    """One of `known` is true, so the candidates `false`, each of which sees them all, are not."""
    lines = []
    for unit in layout.units_of[known.bit_length() - 1]:
        inside = layout.unit_mask[unit]
        if false & inside and not known & ~inside:
            lines.append(write.weak(known, unit, false & inside))
            false &= ~inside
    if false and known & (known - 1):
        each = [1 << candidate for candidate in members(known)]
        branches = [write.branch(weak_links(write, layout, one, false), one_of=one) for one in each]
        lines.append(write.cases(branches, known=known, false=false))
    return lines


def value_of(layout: Layout, group: int) -> int:
    return layout.value_of[group.bit_length() - 1]
