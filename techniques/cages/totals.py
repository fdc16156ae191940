"""The rule of 45: a complete house has a known sum, so cages that nearly match some houses fix the sum of the rest.

Innies are the cells of the houses that the cages leave out; outies are the cells of the cages outside the houses.
"""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.cages import Relation, cages_of
from whydoku.grid.layout import House, Layout
from whydoku.grid.state import State, view
from whydoku.grid.variants import neighbours
from whydoku.proof.checker import VerifiedStep
from whydoku.techniques.cages.combinations import NEEDS, settled
from whydoku.techniques.cages.ways import acts_inside, sole_fill, undecided
from whydoku.techniques.registry import Technique, register
from whydoku.techniques.step import Step

MOST_CELLS = 4  # empty innies and outies together
_MOST_BOXES = 4


class _Sum(NamedTuple):
    cage: Relation
    cells: int


class _Area(NamedTuple):
    houses: tuple[House, ...]
    cells: int
    inside: list[_Sum]
    crossing: list[_Sum]


def house_sum(layout: Layout) -> int:
    return layout.size * (layout.size + 1) // 2


def parts_of(layout: Layout, total: Relation) -> tuple[list[House], list[Relation]]:
    """The houses that a total adds up, and the cages that it takes away."""
    names = set(re.split("[-+]", total.name))
    houses = [house for house in layout.houses if house.name in names and house.kind != "cage"]
    return houses, [cage for cage in cages_of(layout) if cage.name in names]


@lru_cache(maxsize=16)
def _areas(layout: Layout) -> list[_Area]:
    """Runs of rows or of columns, and clusters of boxes or regions; the fewest houses first."""
    sums, taken = [], 0
    for cage in cages_of(layout):
        if cage.op == "+" and not (cells := mask_of(cage.cells)) & taken:
            sums.append(_Sum(cage, cells))
            taken |= cells
    if not sums:
        return []
    size = layout.size
    runs = [lines[a:b] for lines in (layout.rows, layout.columns) for a in range(size) for b in range(a + 1, size + 1)]
    areas: dict[int, _Area] = {}
    for houses in sorted([*runs, *_clusters(layout)], key=len):
        cells = union(house.cell_mask for house in houses)
        inside = [part for part in sums if not part.cells & ~cells]
        crossing = [part for part in sums if part.cells & cells and part.cells & ~cells]
        areas.setdefault(cells, _Area(houses, cells, inside, crossing))
    return list(areas.values())


def _clusters(layout: Layout) -> Iterator[tuple[House, ...]]:
    size = layout.size
    blocks = [house for house in layout.houses[2 * size :] if house.complete and house.kind != "cage"]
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


@view
def open_totals(state: State) -> list[Relation]:
    """Totals with few empty cells, fewest first, each by the shortest sum that gives it."""
    layout = state.layout
    empty = ~mask_of(layout.cells_of(state.placed))
    known = {(0, mask_of(cage.cells) & empty) for cage in cages_of(layout) if cage.op == "+"}
    best: dict[tuple[int, ...], tuple[int, _Area, list[_Sum], int, int]] = {}
    for area in _areas(layout):
        for taken in _choices(area, empty):
            covered = union(part.cells for part in taken)
            innies, outies = area.cells & ~covered, covered & ~area.cells
            key = tuple(sorted((innies & empty, outies & empty)))
            if covered and 0 < sum(key).bit_count() <= MOST_CELLS and key not in known:
                terms = len(area.houses) + len(taken) + (innies | outies).bit_count()
                if key not in best or terms < best[key][0]:
                    best[key] = terms, area, taken, innies, outies
    ranked = sorted(best.items(), key=lambda item: (sum(item[0]).bit_count(), item[1][0]))
    return [
        _total(state, area.houses, sorted((part.cage for part in taken), key=lambda cage: cage.cells), innies, outies)
        for _, (_, area, taken, innies, outies) in ranked
    ]


def _choices(area: _Area, empty: int) -> list[list[_Sum]]:
    """Which cages to take away. One that crosses the border gives outies if it is taken, and innies if not."""
    sides = [
        (part, (part.cells & area.cells & empty).bit_count(), (part.cells & ~area.cells & empty).bit_count())
        for part in area.crossing
    ]
    if sum(min(within, without) for _, within, without in sides) > MOST_CELLS:
        return []
    return [
        area.inside,
        area.inside + area.crossing,
        area.inside + [part for part, within, without in sides if within and not without],
        area.inside + [part for part, within, _ in sides if within],
        area.inside + [part for part, within, without in sides if without < within],
        area.inside + [part for part, within, without in sides if without <= within],
    ]


def _total(state: State, houses: tuple[House, ...], cages: list[Relation], innies: int, outies: int) -> Relation:
    layout = state.layout
    filled = state.placed & layout.candidates_in(innies | outies)
    target = house_sum(layout) * len(houses) - sum(cage.target for cage in cages)
    for candidate in members(filled):
        target -= layout.value_of[candidate] * (1 if innies >> layout.cell_of[candidate] & 1 else -1)
    cells = (innies | outies) & ~mask_of(layout.cells_of(filled))
    name = "-".join(["+".join(house.name for house in houses), *(cage.name for cage in cages)])
    if innies & cells:
        return Relation(name, (*members(innies & cells), *members(outies & cells)), "+", target, outies & cells, filled)
    return Relation(name, tuple(members(cells)), "+", -target, 0, filled)


def _technique_for(total: Relation) -> str:
    return "rule-of-45" if len(total.cells) == 1 else "innie-outie-difference" if total.minus else "innies-outies"


def total_steps(technique: str, state: State) -> Iterator[Step]:
    for total in open_totals(state):
        if _technique_for(total) == technique:
            yield from settled(technique, state, total)


def is_total(technique: str, shown: VerifiedStep) -> bool:
    line = sole_fill(shown, "total")
    if line is None or not acts_inside(shown, line):
        return False
    weights = list(undecided(shown, line).values())
    if technique == "rule-of-45":
        return len(weights) == 1
    signs = 1 if technique == "innies-outies" else 2
    return 1 < len(weights) <= MOST_CELLS and len(set(weights)) == signs


for _id, _difficulty, _aliases in (
    ("rule-of-45", 2.45, ("innie", "outie")),
    ("innies-outies", 3.25, ("innies-and-outies",)),
    ("innie-outie-difference", 3.6, ()),
):
    _find, _shape = partial(total_steps, _id), partial(is_total, _id)
    register(Technique(_id, "cages", _difficulty, _find, _shape, needs=NEEDS, aliases=_aliases))
