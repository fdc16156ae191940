"""Suppose a value, follow a few plain inferences, and reach a contradiction."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from whydoku.grid.bits import members
from whydoku.grid.state import State, view
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.budget import Budget, BudgetSpent
from whydoku.techniques.clues.cases import EMPTY, Cases, extended, tidied
from whydoku.techniques.clues.model import concluded, gain, model_of, placing
from whydoku.techniques.constraints.supposition import refutations
from whydoku.techniques.constraints.trial import ConstraintTrial
from whydoku.techniques.forcing.argument import Refutation
from whydoku.techniques.step import Step

LONGEST = 16  # inferences
_MOST_VALUES = 16
_MOST_STAGES = 8
_WORK = 60_000
_TABLE_WORK = 1_500_000


class SupposedTable(NamedTuple):
    """With the candidate placed, which gives the state `inner`, a table of cases loses every row."""

    candidate: int
    table: Cases
    inner: State

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        supposed = 1 << self.candidate
        lines = [
            write.weak(supposed, unit, state.open_in(unit) & ~supposed)
            for unit in state.layout.units_of[self.candidate]
        ]
        branch = write.branch([*lines, self.table.line(self.inner, write)], one_of=supposed)
        return [write.suppose(branch, false=supposed), *placing(step, state, write)]


def suppositions(state: State) -> Iterator[Step]:
    """The carries of a sum are kept only in a table, so there the supposition is followed by one."""
    model = model_of(state.layout)
    return _by_tables(state) if model.columns or model.endings else _by_inferences(state)


def _options(state: State) -> list[list[int]]:
    """The open candidates of each cell that has a few, fewest first."""
    options = (members(state.open_in(cell)) for cell in state.layout.cells_of(state.open))
    return sorted((own for own in options if 1 < len(own) <= _MOST_VALUES), key=len)


def _by_tables(state: State) -> Iterator[Step]:
    """It starts with the cell that can be settled by ruling out its values one by one, with least to read."""
    budget, spent = Budget(_TABLE_WORK), True
    found: list[tuple[int, int, list[SupposedTable]]] = []
    with suppress(BudgetSpent):
        for options in _options(state):
            if any(left <= 1 and len(refuted) + 1 < len(options) for left, _, refuted in found):
                break
            refuted = [
                SupposedTable(candidate, table, inner)
                for candidate in options
                for inner in [state.after(1 << candidate)]
                if (table := _refuting_table(inner, budget))
            ]
            found.append((len(options) - len(refuted), sum(pattern.table.effort for pattern in refuted), refuted))
        spent = False
    for *_, refuted in sorted(found, key=lambda entry: entry[:2]):
        for pattern in refuted:
            yield concluded(
                "supposition",
                pattern._replace(table=tidied(pattern.table, pattern.inner)),
                state,
                1 << pattern.candidate,
            )
    if spent:
        raise BudgetSpent


def _refuting_table(state: State, budget: Budget) -> Cases | None:
    """A table that loses every row, found by always adding the clue that leaves the fewest."""
    model = model_of(state.layout)
    table: Cases | None = EMPTY
    left = [*model.constraints, *model.columns, *model.endings]
    while table and len(table.stages) < _MOST_STAGES:
        grown = filter(None, (extended(table, constraint, state, budget) for constraint in left))
        if table := min(grown, key=lambda table: len(table.rows), default=None):
            left.remove(table.stages[-1].constraint)
            if not table.rows:
                return table
    return None


def _by_inferences(state: State) -> Iterator[Step]:
    found, whole = _ranked(state)
    for pattern in found:
        yield concluded("supposition", pattern, state, 1 << pattern.candidate)
    if not whole:
        raise BudgetSpent


@view
def _ranked(state: State) -> tuple[list[Refutation], bool]:
    """Those come first that are shortest for the progress that follows them. Also whether the budget lasted."""
    if not model_of(state.layout).constraints:
        return [], True
    trial, ranks = ConstraintTrial(state, _WORK), {}
    with suppress(BudgetSpent):
        for pattern in refutations(trial, 1, _MOST_VALUES):
            if pattern.size <= LONGEST:
                trial.deny(pattern.candidate)
                progress, options = (
                    gain(state, state.open & ~trial.live()) + 1,
                    state.open_in(state.layout.cell_of[pattern.candidate]),
                )
                trial.undo(0)
                ranks[pattern] = (pattern.size + 3) / progress + options.bit_count() / 100
    return sorted(ranks, key=ranks.__getitem__), trial.work.left >= 0
