"""The rule of 45: a complete house has a known sum, so sums that nearly match some houses fix the sum of the rest.

Innies are the cells of the houses that the sums leave out; outies are the cells of the sums outside the houses.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from whydoku.grid.bits import CellMask, mask_of, members, union
from whydoku.grid.constraints import Constraint, Linear
from whydoku.grid.geometry import neighbours
from whydoku.grid.layout import House, Layout, per_layout

_MOST_BOXES = 4


class PlainSum(NamedTuple):
    constraint: Constraint
    cells: CellMask
    target: int


class Area(NamedTuple):
    """Complete houses that do not overlap, and sums that do not overlap each other."""

    houses: tuple[House, ...]
    cells: CellMask
    inside: tuple[PlainSum, ...]
    crossing: tuple[PlainSum, ...]


class Total(Linear):
    """What is left when some sums are taken from some houses. With no cell left, it says whether they add up."""

    def __init__(self, layout: Layout, houses: tuple[House, ...], sums: tuple[PlainSum, ...]) -> None:
        self.houses, self.sums = houses, sums
        area, covered = union(house.cell_mask for house in houses), union(part.cells for part in sums)
        self.innies, self.outies = area & ~covered, covered & ~area
        self.whole, self.taken = len(houses) * sum(range(layout.size + 1)), sum(part.target for part in sums)
        weights = dict.fromkeys(members(self.innies), 1) | dict.fromkeys(members(self.outies), -1)
        super().__init__(weights, "==", self.whole - self.taken)
        self.name = "-".join(["+".join(house.name for house in houses), *(part.constraint.name for part in sums)])


total_of = per_layout(4096)(Total)


@per_layout()
def plain_sums(layout: Layout) -> list[PlainSum]:
    """In a grid, the rules that say no more than what some cells add up to."""
    parts = Counter(constraint.source for constraint in layout.constraints)
    return [
        PlainSum(constraint, mask_of(constraint.cells), plain.target)
        for constraint in (layout.constraints if layout.size else ())
        if (plain := constraint.arithmetic) and plain.op == "+" and not plain.minus and parts[constraint.source] == 1
    ]


@per_layout()
def areas(layout: Layout) -> list[Area]:
    """Runs of rows or of columns, and clusters of boxes or regions; the fewest houses first."""
    size, sums = layout.size, plain_sums(layout)
    runs = [lines[a:b] for lines in (layout.rows, layout.columns) for a in range(size) for b in range(a + 1, size + 1)]
    found: dict[int, Area] = {}
    for houses in sorted([*runs, *_clusters(layout)], key=len) if layout.constraints else ():
        cells, taken = union(house.cell_mask for house in houses), 0
        sides: tuple[list[PlainSum], list[PlainSum]] = [], []
        for part in sorted((part for part in sums if part.cells & cells), key=lambda part: bool(part.cells & ~cells)):
            if not part.cells & taken:
                sides[bool(part.cells & ~cells)].append(part)
                taken |= part.cells
        found.setdefault(cells, Area(houses, cells, tuple(sides[0]), tuple(sides[1])))
    return list(found.values())


def left_over(layout: Layout, most_cells: int) -> Iterator[Total]:
    """The totals of the areas that the sums inside them fill, but for a few cells. Clusters are too many to pay."""
    seen, lines = set(), layout.rows + layout.columns
    for houses, cells, inside, _ in areas(layout) if plain_sums(layout) else ():
        rest = cells & ~union(part.cells for part in inside)
        if (
            inside
            and rest.bit_count() <= (most_cells if houses[-1] in lines or not houses[1:] else 0)
            and (rest not in seen or not rest)
        ):
            seen.add(rest)
            yield total_of(layout, houses, inside)


def misadded(layout: Layout) -> Total | None:
    """The fewest houses that sums fill, with the wrong total."""
    return next((total for total in left_over(layout, 0) if total.whole != total.taken), None)


def _clusters(layout: Layout) -> Iterator[tuple[House, ...]]:
    size = layout.size
    blocks = [house for house in layout.houses[2 * size :] if house.complete and not house.source]
    around = {block: mask_of(near for cell in block.cells for near in neighbours(cell, size)) for block in blocks}
    level: list[tuple[int, ...]] = [(block.index,) for block in blocks]
    for _ in range(_MOST_BOXES):
        grown = set()
        for indexes in level:
            houses = tuple(layout.houses[index] for index in indexes)
            yield houses
            cells = union(house.cell_mask for house in houses)
            beside = (block for block in blocks if around[block] & cells and not block.cell_mask & cells)
            grown |= {tuple(sorted((*indexes, block.index))) for block in beside if block.kind == houses[0].kind}
        level = sorted(grown)
