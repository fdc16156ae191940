"""Subsets: in one house, n cells that hold only n values (naked), or n values that fit only n cells (hidden)."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import NamedTuple

from whydoku.grid.bits import members
from whydoku.grid.layout import House, Layout
from whydoku.grid.state import State, view
from whydoku.kernels.subsets import Tables
from whydoku.kernels.tally import Tally
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.cover import Cover, sole_count
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step
from whydoku.techniques.views import is_wide_open, on_tally

_WIDEST_HOUSE = 62  # what the kernel's masks hold


@on_tally
def _tables(layout: Layout, tally: Tally) -> tuple[Tables, list[tuple[House, bool]]]:
    """Each house as its cells by its values and, if it is complete, turned for hidden subsets; and which is which."""
    tables, columns, meanings = [], [], []
    for house in layout.houses:
        if len(house.cells) > 2 and max(len(house.cells), len(house.values)) <= _WIDEST_HOUSE:
            sides = (house.cells, house.values, layout.value_of), (house.units, house.cells, layout.cell_of)
            for hidden, (rows, heads, head_of) in enumerate(sides[: 1 + house.complete]):
                tables.append(list(rows))
                meanings.append((house, bool(hidden)))
                for unit in rows:
                    own = [heads.index(head_of[candidate]) for candidate in layout.unit_members[unit]]
                    columns.append([] if own == list(range(len(own))) else own)
    return Tables(tally, tables, columns), meanings


@view
def _found(state: State) -> dict[tuple[bool, int], list[tuple[House, int, int]]]:
    """By (hidden, size): the house, and the positions in it of the cells and of the values."""
    if is_wide_open(state):
        return {}
    tables, meanings = _tables(state)
    found: dict[tuple[bool, int], list[tuple[House, int, int]]] = {}
    for size, table, rows, columns in tables.locked(2, 4):
        house, hidden = meanings[table]
        found.setdefault((hidden, size), []).append((house, columns, rows) if hidden else (house, rows, columns))
    return found


def subsets(technique: str, hidden: bool, size: int, state: State) -> Iterator[Step]:
    for house, at_cells, at_values in _found(state).get((hidden, size), ()):
        cells = tuple([house.cells[at] for at in members(at_cells)])
        values = tuple([house.units[at] for at in members(at_values)])
        pattern = Cover(values, cells) if hidden else Cover(cells, values)
        yield Step(technique, pattern, eliminations=pattern.excess(state))


def is_subset(hidden: bool, size: int, shown: VerifiedStep) -> bool:
    line = sole_count(shown, size)
    if line is None:
        return False
    values, cells = (line.at_least, line.at_most) if hidden else (line.at_most, line.at_least)
    house = values[0].place
    return all(fact.value is not None and fact.place == house for fact in values) and all(
        fact.kind == "cell" and fact.place in shown.book.houses[house] for fact in cells
    )


class Locked(NamedTuple):
    """A naked subset whose cells lie in two houses, and clear both."""

    first: Cover
    second: Cover

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        in_first = step.eliminations & self.first.excess(state)
        return [
            write.count(*self.first, false=in_first),
            write.count(*self.second, false=step.eliminations & ~in_first),
        ]


def locked_subsets(technique: str, size: int, state: State) -> Iterator[Step]:
    by_cells: dict[tuple[int, ...], list[tuple[House, int]]] = {}
    for house, at_cells, at_values in _found(state).get((False, size), ()):
        cells = tuple(sorted([house.cells[at] for at in members(at_cells)]))
        by_cells.setdefault(cells, []).append((house, at_values))
    for cells, houses in by_cells.items():
        for both in combinations(houses, 2):
            covers = [Cover(cells, tuple([house.units[at] for at in members(values)])) for house, values in both]
            first, second = (cover.excess(state) for cover in covers)
            if first & ~second and second & ~first:
                yield Step(technique, Locked(*covers), eliminations=first | second)


def is_locked_subset(size: int, shown: VerifiedStep) -> bool:
    if len(shown.lines) != 2 or not all(is_subset(False, size, shown._replace(lines=(line,))) for line in shown.lines):
        return False
    first, second = shown.lines
    return set(first.at_least) == set(second.at_least) and first.at_most[0].place != second.at_most[0].place


for _id, _size in (("locked-pair", 2), ("locked-triple", 3)):
    implement(_id, find=partial(locked_subsets, _id, _size), shape=partial(is_locked_subset, _size), leads=_found)
for _id, _hidden, _size in (
    ("naked-pair", False, 2),
    ("naked-triple", False, 3),
    ("naked-quad", False, 4),
    ("hidden-pair", True, 2),
    ("hidden-triple", True, 3),
    ("hidden-quad", True, 4),
):
    implement(_id, find=partial(subsets, _id, _hidden, _size), shape=partial(is_subset, _hidden, _size), leads=_found)
