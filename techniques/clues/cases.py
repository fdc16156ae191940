"""A table of cases: one clue lists the ways to fill its cells, and further clues extend or strike out each."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, permutations
from typing import NamedTuple

from whydoku.grid.bits import mask_of, union
from whydoku.grid.clues.expression import Node, terms_of
from whydoku.grid.constraints import Constraint
from whydoku.grid.state import State
from whydoku.grid.tables import Row
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.budget import Budget
from whydoku.techniques.clues.model import (
    MOST_TRIALS,
    Domains,
    Ending,
    Model,
    domains_of,
    hitting,
    model_of,
    placing,
    trials,
    within,
    work_of,
)
from whydoku.techniques.clues.support import MOST_ROWS
from whydoku.techniques.step import Step

_TIDYING_WORK = 1_500_000
_FEW_TRIALS = 12_000
_WIDEST = 14  # unknowns in a table
_ROWS_PER_CLUE = 3  # reading one more clue is as much trouble as this many more rows
_TRIALS_PER_ROW = 25
_MOST_LABOUR = 1_500  # more blind trials than this are a search, and must be called one


class Stage(NamedTuple):
    constraint: Constraint
    cells: tuple[int, ...]  # every column so far
    rows: tuple[Row, ...]
    orders: tuple[Constraint, ...] = ()  # comparisons of two new cells, which the rows keep to


_START = Stage(Constraint(Node("int", (), 1)), (), ((),))  # one case, about nothing


class Cases(NamedTuple):
    stages: tuple[Stage, ...]
    effort: int
    removed: int

    @property
    def rows(self) -> tuple[Row, ...]:
        return self.stages[-1].rows

    def only(self, wanted: int, state: State) -> "Cases":
        return self._replace(removed=self.removed & wanted)

    @property
    def length(self) -> int:
        """The rows that a reader sees, with those that are struck out."""
        struck = (
            len(before.rows) - len({row[: len(before.cells)] for row in stage.rows})
            for before, stage in pairwise(self.stages)
        )
        return len(self.rows) + sum(struck)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        return [self.line(state, write), *placing(step, state, write)]

    def line(self, state: State, write: ProofWriter) -> ProofLine:
        model, stages, width = model_of(state.layout), [], 0
        for constraint, cells, rows, orders in self.stages:
            signed = [[value * model.signs[cell] for cell, value in zip(cells, row, strict=True)] for row in rows]
            stages.append({"clue": constraint.name, "cells": [model.names[c] for c in cells[width:]], "rows": signed})
            if orders:
                stages[-1]["also"] = list(dict.fromkeys(order.name for order in orders))
            width = len(cells)
        allowed = within(self.stages[-1].cells, state.layout, ~self.relied_on(state))
        return write.clue("table", allowed, stages=stages, false=self.removed, one_of=None if self.rows else 0)

    def relied_on(self, state: State) -> int:
        """Few eliminated candidates that keep the table complete, so that a path can drop the other steps."""
        layout, model = state.layout, model_of(state.layout)
        declared = domains_of(State(layout, layout.everything, 0))
        needed, unlisted = 0, []
        for before, stage in pairwise((_START, *self.stages)):
            new = stage.cells[len(before.cells) :]
            if len(before.rows) * trials(new, declared) > _FEW_TRIALS:
                needed |= ~state.live & union(layout.unit_mask[cell] for cell in model.real(new))
                continue
            for row in before.rows:
                every = _extensions(model, stage.constraint, before.cells, row, declared)
                for longer in set(_in_keeping(every, stage.cells, stage.orders)) - set(stage.rows):
                    pairs = zip(stage.cells, longer, strict=True)
                    unlisted.append(
                        ~state.live & mask_of(layout.candidate(*p) for p in pairs if p[0] not in model.carries)
                    )
        return needed | hitting([case for case in unlisted if not case & needed])


EMPTY = Cases((), 0, 0)


def extended(
    table: Cases, constraint: Constraint, state: State, budget: Budget, most_rows: int = MOST_ROWS
) -> Cases | None:
    """None if the table would grow too long to read. One that loses every row removes nothing."""
    model, domains = model_of(state.layout), domains_of(state)
    _, old, rows, _ = table.stages[-1] if table.stages else _START
    new = tuple(cell for cell in constraint.cells if cell not in old)
    cells, work = old + new, work_of(constraint, new, domains)
    budget.spend(100)
    if (
        len(rows) * work * model.weight(constraint) > MOST_TRIALS
        or sum(len(domains[cell]) > 1 for cell in model.real(cells)) > _WIDEST
    ):
        return None
    if (blind := labour(constraint, new, domains) * len(rows)) > _MOST_LABOUR:
        return None
    unknown = {cell for cell in new if len(domains[cell]) > 1}
    orders = tuple(order for order in model.orders if order is not constraint and unknown.issuperset(order.cells))
    longer: list[Row] = []
    struck = 0
    for row in rows:
        budget.spend((30 + work // 4) * model.weight(constraint))
        found = list(
            islice(_in_keeping(_extensions(model, constraint, old, row, domains), cells, orders), most_rows + 1)
        )
        longer += found
        struck += not found
        if len(longer) + struck > most_rows:
            return None
    effort = table.effort + _ROWS_PER_CLUE + len(longer) + struck - len(rows) + len(rows) // 4
    effort += blind // _TRIALS_PER_ROW
    return Cases(
        (*table.stages, Stage(constraint, cells, tuple(longer), orders)),
        effort,
        _ruled_out(cells, longer, state) if longer else 0,
    )


def labour(constraint: Constraint, new: Sequence[int], domains: Domains) -> int:
    """The combinations that a reader must try blindly. Sums and products can be listed without that, and a side
    that is a sum or a word can be read off once the other is worked out.
    """
    if constraint.linear or (constraint.product and not constraint.product[1].cells()):
        return 0
    tried = trials(new, domains) // max((len(domains[cell]) for cell in new if cell in constraint.solvable), default=1)
    sides = constraint.sides if isinstance(constraint, Ending) else constraint.node.args * (constraint.node.op == "==")
    for worked, read_off in permutations(sides, 2):
        if terms_of(read_off) is not None:
            tried = min(tried, trials((cell for cell in new if cell in worked.cells()), domains))
    return tried


def _in_keeping(rows: Iterator[Row], cells: Sequence[int], orders: Sequence[Constraint]) -> Iterator[Row]:
    if not orders:
        return rows
    return (row for row in rows if all(order.holds(dict(zip(cells, row, strict=True))) for order in orders))


def _extensions(model: Model, constraint: Constraint, old: Sequence[int], row: Row, domains: Domains) -> Iterator[Row]:
    """The row, with each way to fill the constraint's other cells."""
    choices: list[tuple[int, ...]] = []
    new = []
    for at, cell in enumerate(constraint.cells):
        if cell in old:
            choices.append((row[old.index(cell)],))
        else:
            peers = model.peers[cell]
            taken = [value for other, value in zip(old, row, strict=True) if peers >> other & 1]
            choices.append(tuple([value for value in domains[cell] if value not in taken]) if taken else domains[cell])
            new.append(at)
    return (row + tuple([way[at] for at in new]) for way in model.ways(constraint, tuple(choices)))


def _ruled_out(cells: Sequence[int], rows: Sequence[Row], state: State) -> int:
    """The values that no case gives its own cells, and those of a house that every case uses up.

    If the table places something, what follows for other cells is left to later steps, which will say why.
    """
    layout, model = state.layout, model_of(state.layout)
    removed = model.unused(cells, rows, state)
    if any((state.open_in(cell) & ~removed).bit_count() == 1 for cell in layout.cells_of(removed)):
        return removed
    for house in dict.fromkeys(house for cell in model.real(cells) for house in layout.houses_of[cell]):
        inside = [at for at, cell in enumerate(cells) if house.cell_mask >> cell & 1]
        for value in set.intersection(*({row[at] for at in inside} for row in rows)):
            if elsewhere := state.open_in(house.unit(value)):
                removed |= elsewhere & ~union(layout.unit_mask[cell] for cell in model.real(cells))
    return removed


def tidied(table: Cases, state: State) -> Cases:
    """The same result with less to read, if moving one clue elsewhere, or for a refutation dropping it, gives that."""
    order = [stage.constraint for stage in table.stages]
    for at, moved in enumerate(order):
        rest = order[:at] + order[at + 1 :]
        for other in [rest] * (not table.rows) + [
            [*rest[:to], moved, *rest[to:]] for to in range(len(order)) if to != at
        ]:
            rival = in_order(other, state)
            if (
                rival
                and rival.effort < table.effort
                and (rival.removed, bool(rival.rows)) == (table.removed, bool(table.rows))
            ):
                return tidied(rival, state)
    return table


def in_order(constraints: Sequence[Constraint], state: State) -> Cases | None:
    table, budget = None, Budget(_TIDYING_WORK)
    for constraint in constraints:
        table = extended(table or EMPTY, constraint, state, budget)
        if table is None or not table.rows:
            break
    return table
