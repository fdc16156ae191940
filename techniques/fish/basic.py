"""Basic fish: a digit fits n rows only in n columns, so it leaves the rest of those columns; or the other way round."""

from collections.abc import Iterator
from functools import partial

from whydoku.grid.bits import members
from whydoku.grid.layout import House, Layout
from whydoku.grid.state import State, view
from whydoku.kernels.subsets import Tables
from whydoku.kernels.tally import Tally
from whydoku.proof.checker import VerifiedStep
from whydoku.techniques.cover import Cover, sole_count
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step
from whydoku.techniques.views import on_tally

_LARGE = range(5, 8)  # on a 9x9 grid each of these has a smaller twin in the other direction, with the same result


@on_tally
def line_tables(layout: Layout, tally: Tally) -> Tables:
    """For each digit: its rows by its columns, and then its columns by its rows."""
    sides = layout.rows, layout.columns
    tables = [[line.units[digit] for line in lines] for digit in range(layout.size) for lines in sides]
    return Tables(tally, tables, [[] for table in tables for _ in table])


def lines_of(layout: Layout, table: int) -> tuple[int, tuple[House, ...], tuple[House, ...]]:
    """What one of those tables stands for: the digit, counted from 0, its lines, and the lines across them."""
    digit, turned = divmod(table, 2)
    return (digit, layout.columns, layout.rows) if turned else (digit, layout.rows, layout.columns)


def _locked(state: State, sizes: range) -> list[tuple[int, ...]]:
    return line_tables(state).locked(sizes[0], sizes[-1])


@view
def _small(state: State) -> list[tuple[int, ...]]:
    return _locked(state, range(2, _LARGE[0]))


def _step(technique: str, state: State, table: int, chosen: int, together: int) -> Step:
    digit, lines, across = lines_of(state.layout, table)
    base = tuple(lines[at].units[digit] for at in members(chosen))
    pattern = Cover(base, tuple(across[at].units[digit] for at in members(together)))
    return Step(technique, pattern, eliminations=pattern.excess(state))


def basic_fish(technique: str, size: int, state: State) -> Iterator[Step]:
    return (_step(technique, state, *found[1:]) for found in _small(state) if found[0] == size)


def large_fish(state: State) -> Iterator[Step]:
    return (_step("large-fish", state, *found[1:]) for found in sorted(_locked(state, _LARGE)))


def is_large_fish(shown: VerifiedStep) -> bool:
    return any(is_basic_fish(size, shown) for size in _LARGE)


def is_basic_fish(size: int, shown: VerifiedStep) -> bool:
    line = sole_count(shown, size)
    if line is None or len({fact.value for fact in line.at_least + line.at_most}) != 1:
        return False
    kinds = {fact.kind for fact in line.at_least}, {fact.kind for fact in line.at_most}
    return kinds in (({"row"}, {"column"}), ({"column"}, {"row"}))


for _size, _id in enumerate(("x-wing", "swordfish", "jellyfish"), 2):
    implement(_id, find=partial(basic_fish, _id, _size), shape=partial(is_basic_fish, _size), leads=_small)
implement("large-fish", find=large_fish, shape=is_large_fish)
