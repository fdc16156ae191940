"""What the ways of a constraint have to do with the cells around them.

Every way may hold some digit, which other cells then lose. A way is out if it leaves a cell, or a digit of a house,
with no candidate, or if it clashes with every way of a neighbour.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import combinations
from operator import and_
from typing import NamedTuple

from whydoku.grid.bits import members, union
from whydoku.grid.state import State, view
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import every_line
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.budget import Budget
from whydoku.techniques.constraints.shapes import acts_inside, kind_of, sole_fill
from whydoku.techniques.constraints.totals import open_combinations, open_totals
from whydoku.techniques.constraints.ways import (
    Remaining,
    WayTable,
    digits_of,
    fit,
    open_constraints,
    open_signs,
    open_wholes,
    ruled_out,
    table_of,
    table_rows,
    ways,
)
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step

MOST_ROWS = 10  # combinations in a table that a person is asked to go through
MOST_SPELLED = 6  # ways that are written out one by one
_MOST_WAYS = 400
_MOST_UNITS = 3
_BUDGET = 400_000
_SUMS = ("cage", "total")


def _tables(state: State, parts: Sequence[Remaining]) -> list[WayTable]:
    """Those with several cells and not too many ways."""
    tables = (table_of(state.layout, part, state.live) for part in parts if len(part.cells) > 1)
    return [table for table in tables if 0 < len(table.ways) <= _MOST_WAYS]


@view
def cage_tables(state: State) -> list[WayTable]:
    """Of totals, and of every constraint but the signs."""
    stated = [part for part in open_constraints(state) if not part.constraint.order]
    # A combined sum first gets a step of its own.
    settled = [
        table for table in _tables(state, open_combinations(state)) if not state.open & table.part.span & ~table.used
    ]
    return _tables(state, stated + open_wholes(state) + open_totals(state)) + settled


def sign_tables(state: State) -> list[WayTable]:
    return _tables(state, open_signs(state))


def required_digits(state: State) -> Iterator[Step]:
    for table in cage_tables(state):
        if (removed := state.open & table.certain & ~table.part.span) and table.row_count <= MOST_ROWS:
            yield Step("cage-must-hold", fit(state, table.part), eliminations=removed)


def blocked_ways(
    technique: str, tables: Callable[[State], list[WayTable]], claimed: bool | None, state: State
) -> Iterator[Step]:
    """If `claimed`, only by digits that fit a house nowhere else; if it is False, not by those alone."""
    for table in (table for table in tables(state) if not table.loose):
        own = table.part.span
        beyond = ~(own if claimed else table.reach)
        blocks: dict[int, int] = {}
        for unit, candidates in [pair[::2] for pair in _open_units(state) if not pair[1] & beyond]:
            out = -1
            for candidate in candidates:
                if not (out := out & table.killers(candidate)):
                    break
            else:
                blocks[unit] = out
        units, removed = _fewest_blocks(table, blocks, table.used & state.open)
        wanted = claimed is not False or any(state.open_in(unit) & ~own for unit in units)
        if removed and wanted and len(table_rows(state.layout, table.part, table.ways, removed)) <= MOST_ROWS:
            yield Step(technique, fit(state, table.part, units), eliminations=removed)


@view
def _open_units(state: State) -> list[tuple[int, int, list[int]]]:
    """(unit, its candidates as a mask, as a list) for each exact unit that is not yet filled, the smallest first."""
    units = ((unit, state.open_in(unit)) for unit, exact in enumerate(state.layout.exact) if exact)
    return sorted(((unit, left, members(left)) for unit, left in units if left), key=lambda each: len(each[2]))


def _fewest_blocks(table: WayTable, blocks: dict[int, int], used: int) -> tuple[tuple[int, ...], int]:
    """As few units as block all the ways of some candidate, and the candidates that they leave without a way."""

    def lost(units: Sequence[int]) -> int:
        spared = ~union([blocks[unit] for unit in units])
        kept = sum([bit for bit, held in table.holders.items() if held & spared])
        return used & ~kept if kept else 0

    if blocks and lost(list(blocks)):
        for count in range(1, _MOST_UNITS + 1):
            for units in combinations(list(blocks)[: 24 // count], count):
                if removed := lost(units):
                    return units, removed
    return (), 0


class Clash(NamedTuple):
    """Each way of `part` that has one of the step's eliminations leaves `other` no way."""

    part: Remaining
    other: Remaining
    within: int

    @property
    def size(self) -> int:
        return len(self.part.cells) + len(self.other.cells)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout, first, second = state.layout, self.part.constraint, self.other.constraint
        cells = [first.cells, [cell for cell in second.cells if cell not in first.cells]]
        lines = []
        for cell in layout.cells_of(step.eliminations):
            doomed = step.eliminations & layout.unit_mask[cell]
            rest = self.within & layout.unit_mask[cell] & ~doomed
            allowed = self.within & ~rest | self.part.filled | self.other.filled
            whole = (
                dict(layout.pairs(way | self.part.filled))
                for way in ways(layout, self.part, self.within)
                if way & doomed
            )
            names = [[layout.cell_names[each] for each in some] for some in cells]
            stages = [
                {"clue": first.name, "cells": names[0], "rows": [[way[name] for name in names[0]] for way in whole]},
                {"clue": second.name, "cells": names[1], "rows": []},
            ]
            within = {layout.cell_names[each]: layout.runs(each, allowed) for some in cells for each in some}
            table = write.clue("table", within, stages=stages, one_of=0)
            lines.append(
                write.suppose(write.branch([write.weak(doomed, cell, rest), table], one_of=doomed), false=doomed)
            )
        return lines


def clashes(state: State) -> Iterator[Step]:
    budget = Budget(_BUDGET)
    tables = sorted(
        (each for each in cage_tables(state) + sign_tables(state) if not each.loose), key=lambda each: len(each.ways)
    )
    used = [(table.used, table) for table in tables]
    for other in (other for other in tables if other.row_count <= MOST_ROWS):
        # Only a way with one of these can clash with the other's first way, and likewise its middle and its last.
        first, middle, last = (other.kills[at] for at in (0, len(other.kills) // 2, -1))
        for table in [table for own, table in used if own & first and own & last and own & middle]:
            if table is not other and not (table.part.constraint.order and other.part.constraint.order):
                budget.spend(len(table.ways))
                kept = 0
                for way in table.ways:
                    if way | kept != kept and not all(way & kill for kill in other.kills):
                        kept |= way
                if kept and (removed := _with_few_rows(table, other, table.used & ~kept & state.open)):
                    within = state.live & (table.part.span | other.part.span)
                    yield Step("cage-clash", Clash(table.part, other.part, within), eliminations=removed)


def clash_rows(table: WayTable, other: WayTable, doomed: int) -> list[tuple[list[int], int]]:
    """The ways that have a doomed candidate, each with what it rules out. A combination may do that in any order."""
    layout, alike = table.layout, dict[tuple[int, ...], list[int]]()
    for way in (way for way in table.ways if way & doomed):
        alike.setdefault(digits_of(layout, table.part.minus, way), []).append(way)
    rows = []
    for own in alike.values():
        common = reduce(and_, [ruled_out(layout, way) for way in own])
        in_any_order = len(own) > 2 and all(rival & common for rival in other.ways)
        rows += [(own, common)] if in_any_order else [([way], ruled_out(layout, way)) for way in own]
    return rows


def _with_few_rows(table: WayTable, other: WayTable, doomed: int) -> int:
    """As many of the doomed candidates as can be told by going through their ways or combinations one by one."""
    chosen = 0
    for candidate in members(doomed):
        if len(clash_rows(table, other, chosen | 1 << candidate)) <= MOST_SPELLED:
            chosen |= 1 << candidate
    return chosen


def is_required(shown: VerifiedStep) -> bool:
    outside = sole_fill(shown, *_SUMS) and shown.book.cells(shown.eliminations).isdisjoint(shown.cited[0].cells)
    return bool(outside) and not shown.placements


def is_blocked(kinds: tuple[str, ...], claimed: bool | None, shown: VerifiedStep) -> bool:
    line, book = sole_fill(shown, *kinds, units=True), shown.book
    if line is None or shown.placements or not acts_inside(shown):
        return False
    held = book.mask(line.source["within"]) & union(fact.mask for fact in line.at_least)
    return claimed is None or claimed == book.cells(held).issubset(shown.cited[0].cells)


def is_clash(shown: VerifiedStep) -> bool:
    """Each line that is about constraints joins just the same two."""
    kinds = list(map(kind_of, shown.cited))
    cited = (line.source.get("stages") or line.source.get("cites") for line in every_line(shown.lines))
    joined = {len(each) for each in cited if each} == {len(kinds)} == {2}
    return joined and kinds != ["sign", "sign"] and not shown.placements and acts_inside(shown)


implement("cage-must-hold", find=required_digits, shape=is_required)
implement("cage-clash", find=clashes, shape=is_clash)
for _id, _tables_of, _kinds, _claimed in (
    ("cage-claiming", cage_tables, _SUMS, True),
    ("blocked-combination", cage_tables, _SUMS, False),
    ("blocked-inequality", sign_tables, ("sign",), None),
):
    implement(_id, find=partial(blocked_ways, _id, _tables_of, _claimed), shape=partial(is_blocked, _kinds, _claimed))
