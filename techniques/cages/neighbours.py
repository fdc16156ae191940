"""What the ways of a cage, a total or a sign have to do with the cells around them.

Every way may hold some digit, which other cells then lose. A way is out if it leaves a cell, or a digit of a house,
with no candidate, or if it clashes with every way of a neighbour.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial, reduce
from itertools import combinations
from operator import and_
from typing import NamedTuple

from whydoku.grid.bits import members, union
from whydoku.grid.cages import Relation
from whydoku.grid.layout import Layout
from whydoku.grid.state import State, view
from whydoku.proof.checker import VerifiedStep
from whydoku.techniques.budget import Budget
from whydoku.techniques.cages.combinations import NEEDS
from whydoku.techniques.cages.totals import open_totals
from whydoku.techniques.cages.ways import (
    acts_inside,
    filled_cells,
    fit,
    open_cages,
    open_signs,
    ruled_out,
    sole_fill,
    span,
    table_rows,
    ways,
)
from whydoku.techniques.registry import Technique, register
from whydoku.techniques.step import Step

Relations = Callable[[State], Sequence[Relation]]

MOST_ROWS = 10  # combinations in a table that a person is asked to go through
MOST_SPELLED = 6  # ways that are written out one by one
_MOST_WAYS = 400
_MOST_UNITS = 3
_BUDGET = 400_000
_SUMS = ("cage", "total")


@view
def cages_and_totals(state: State) -> list[Relation]:
    return open_cages(state) + open_totals(state)


def every_relation(state: State) -> list[Relation]:
    return cages_and_totals(state) + open_signs(state)


class Listed(NamedTuple):
    """The ways of a relation, and what the finders keep asking about them."""

    relation: Relation
    ways: Sequence[int]
    kills: list[int]  # by way: what it rules out
    used: int  # by some way
    reach: int  # ruled out by some way
    certain: int  # ruled out by every way
    short: bool


def listed(state: State, relations: Sequence[Relation]) -> list[Listed]:
    """The relations with several cells and not too many ways."""
    layout = state.layout
    tables = (_listed(layout, relation, state.live & span(layout, relation)) for relation in relations)
    return [table for table in tables if table]


@lru_cache(maxsize=1024)
def _listed(layout: Layout, relation: Relation, live: int) -> Listed | None:
    found = ways(layout, relation, live)
    if len(relation.cells) < 2 or not 0 < len(found) <= _MOST_WAYS:
        return None
    kills = [ruled_out(layout, way) for way in found]
    short = _is_short(layout, relation, found)
    return Listed(relation, found, kills, union(found), union(kills), reduce(and_, kills), short)


def _is_short(layout: Layout, relation: Relation, some_ways: Sequence[int], using: int = 0) -> bool:
    return len(table_rows(layout, relation, some_ways, using)) <= MOST_ROWS


def required_digits(state: State) -> Iterator[Step]:
    for table in listed(state, cages_and_totals(state)):
        if table.short and (removed := state.open & table.certain & ~span(state.layout, table.relation)):
            yield Step("cage-must-hold", fit(state, table.relation), eliminations=removed)


def blocked_ways(technique: str, relations: Relations, claimed: bool | None, state: State) -> Iterator[Step]:
    """If `claimed`, only by digits that fit a house nowhere else; if it is False, not by those alone."""
    layout = state.layout
    for relation, found, kills, used, reach, _, _ in listed(state, relations(state)):
        own = span(layout, relation)
        beyond = ~(own if claimed else reach)
        blocks: dict[int, set[int]] = {}
        for unit, left in _open_units(state):
            if not left & beyond and (
                out := {way for way, kill in zip(found, kills, strict=True) if kill & left == left}
            ):
                blocks[unit] = out
        units, removed = _fewest_blocks(found, blocks, used & state.open)
        wanted = claimed is not False or any(state.open_in(unit) & ~own for unit in units)
        if removed and wanted and _is_short(layout, relation, found, removed):
            yield Step(technique, fit(state, relation, units=units), eliminations=removed)


@view
def _open_units(state: State) -> list[tuple[int, int]]:
    """(unit, candidates) for each exact unit that is not yet filled, those with the fewest candidates first."""
    units = ((unit, state.open_in(unit)) for unit, exact in enumerate(state.layout.exact) if exact)
    return sorted((pair for pair in units if pair[1]), key=lambda pair: pair[1].bit_count())


def _fewest_blocks(found: Sequence[int], blocks: dict[int, set[int]], used: int) -> tuple[tuple[int, ...], int]:
    """As few units as block all the ways of some candidate, and the candidates that they leave without a way."""

    def lost(units: Sequence[int]) -> int:
        kept = union(set(found).difference(*(blocks[unit] for unit in units)))
        return used & ~kept if kept else 0

    if blocks and lost(list(blocks)):
        for count in range(1, _MOST_UNITS + 1):
            for units in combinations(list(blocks)[: 24 // count], count):
                if removed := lost(units):
                    return units, removed
    return (), 0


def clashes(state: State) -> Iterator[Step]:
    budget = Budget(_BUDGET)
    tables = sorted(listed(state, every_relation(state)), key=lambda table: len(table.ways))
    for other in tables:
        for table in tables if other.short else ():
            two_signs = table.relation.op == other.relation.op == "<"
            if table is not other and table.used & other.reach and not two_signs:
                budget.spend(len(table.ways))
                kept = 0
                for way in table.ways:
                    if way | kept != kept and not all(way & kill for kill in other.kills):
                        kept |= way
                if kept and (removed := _with_few_ways(table.ways, table.used & ~kept & state.open)):
                    yield Step("cage-clash", fit(state, table.relation, other.relation), eliminations=removed)


def _with_few_ways(found: Sequence[int], doomed: int) -> int:
    """As many of the doomed candidates as can be told by going through their ways one by one."""
    chosen = 0
    for candidate in members(doomed):
        if sum(1 for way in found if way & (chosen | 1 << candidate)) <= MOST_SPELLED:
            chosen |= 1 << candidate
    return chosen


def is_required(shown: VerifiedStep) -> bool:
    line = sole_fill(shown, *_SUMS)
    outside = line is not None and shown.book.cells(shown.eliminations).isdisjoint(filled_cells(shown, line))
    return outside and not shown.placements


def is_blocked(kinds: tuple[str, ...], claimed: bool | None, shown: VerifiedStep) -> bool:
    line, book = sole_fill(shown, *kinds, units=True), shown.book
    if line is None or len(line.at_least) > _MOST_UNITS or shown.placements or not acts_inside(shown, line):
        return False
    held = book.mask(line.source["within"]) & union(fact.mask for fact in line.at_least)
    return claimed is None or claimed == (book.cells(held) <= filled_cells(shown, line).keys())


def is_clash(shown: VerifiedStep) -> bool:
    line = sole_fill(shown, *_SUMS, "sign", cites=2)
    if line is None or sole_fill(shown, "sign", cites=2):
        return False
    return not shown.placements and acts_inside(shown, line)


register(Technique("cage-must-hold", "cages", 3.12, required_digits, is_required, NEEDS, ("required-digit",)))
register(Technique("cage-clash", "cages", 3.66, clashes, is_clash, NEEDS))
for _id, _difficulty, _claimed in (("cage-claiming", 3.35, True), ("blocked-combination", 3.62, False)):
    _find = partial(blocked_ways, _id, cages_and_totals, _claimed)
    register(Technique(_id, "cages", _difficulty, _find, partial(is_blocked, _SUMS, _claimed), NEEDS))
