"""Suppose a value, follow a few plain inferences, and reach a contradiction."""

from collections.abc import Iterator, Mapping, Sequence, Sized
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from whydoku.grid.bits import mask_of, members
from whydoku.grid.state import State, view
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.budget import Budget, BudgetSpent
from whydoku.techniques.clues.cases import EMPTY, Cases, extended, tidied
from whydoku.techniques.clues.model import concluded, gain, model_of, placing
from whydoku.techniques.clues.trial import ClueTrial
from whydoku.techniques.constraints.supposition import narrowings
from whydoku.techniques.constraints.trial import ConstraintTrial
from whydoku.techniques.forcing.argument import Refutation
from whydoku.techniques.forcing.nesting import plan
from whydoku.techniques.forcing.trial import Plan
from whydoku.techniques.step import Step

LONGEST = 16  # inferences
_LONGEST_ALONE = 60  # in a clue puzzle, where nothing but search comes after it
_CHOOSING = 12_000  # work, past which the best that has been found will do
_COMPARED = 12
_FEW, _FEW_NESTED = 24, 1  # failing values to choose from
_OVERHEAD = 5
_MOST_VALUES = 26
_MOST_STAGES = 8
_WORK = 200_000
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


class SupposedTables(NamedTuple):
    """Some values of one variable, each with the table that refutes it."""

    tables: tuple[SupposedTable, ...]

    @property
    def removed(self) -> int:
        return mask_of(each.candidate for each in self.tables)

    def only(self, wanted: int, state: State) -> "SupposedTables":
        return SupposedTables(tuple(each for each in self.tables if wanted >> each.candidate & 1))

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        lines = [line for each in self.tables for line in each.prove(step._replace(placements=0), state, write)]
        return lines + placing(step, state, write)


class Trials(NamedTuple):
    """Some values of one variable, each with its refutation."""

    refutations: tuple[Refutation, ...]

    @property
    def removed(self) -> int:
        return mask_of(each.candidate for each in self.refutations)

    @property
    def size(self) -> int:
        return sum(each.size + 1 for each in self.refutations)

    @property
    def longest(self) -> int:
        return max(each.size for each in self.refutations)

    def only(self, wanted: int, state: State) -> "Trials":
        return Trials(tuple(each for each in self.refutations if wanted >> each.candidate & 1))

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        lines = [line for each in self.refutations for line in each.prove(step._replace(placements=0), state, write)]
        return lines + placing(step, state, write)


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
        if refuted:
            pattern = SupposedTables(tuple(each._replace(table=tidied(each.table, each.inner)) for each in refuted))
            yield concluded("supposition", pattern, state, pattern.removed)
    if spent:
        raise BudgetSpent


def _refuting_table(state: State, budget: Budget) -> Cases | None:
    """A table that loses every row, found by always adding the clue that leaves the fewest."""
    model = model_of(state.layout)
    table: Cases | None = EMPTY
    left = [*model.constraints, *model.columns, *model.pairs, *model.endings]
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
        yield concluded("supposition", pattern, state, pattern.removed)
    if not whole:
        raise BudgetSpent


@view
def _ranked(state: State) -> tuple[list[Trials], bool]:
    """Those come first that are shortest for the progress that follows them. Also whether the budget lasted."""
    if not model_of(state.layout).constraints:
        return [], True
    trial, ranks = (ConstraintTrial if state.layout.size else ClueTrial)(state, _WORK), dict[Trials, float]()
    with suppress(BudgetSpent):
        for depth in (1,) if state.layout.size else (1, 2):
            for pattern, progress in () if ranks else _splits(trial, depth):
                if pattern.longest <= (LONGEST if state.layout.size else _LONGEST_ALONE):
                    ranks[pattern] = (pattern.size + 3) * max(1, pattern.longest / LONGEST) / (progress + 1)
    return sorted(ranks, key=ranks.__getitem__), trial.work.left >= 0


def _enough(failing: Mapping[int, Sized], coming: int, cell_of: Sequence[int], depth: int) -> bool:
    """A variable's values are tried to the end."""
    return cell_of[coming] not in failing and sum(map(len, failing.values())) >= (_FEW_NESTED if depth > 1 else _FEW)


def _splits(trial: ConstraintTrial, depth: int) -> Iterator[tuple[Trials, float]]:
    """A value that fails, or all those of one variable, with what that settles. Only the best are written out."""
    state, layout = trial.state, trial.state.layout
    failing: dict[int, list[tuple[Plan, int]]] = {}
    for candidate in trial.promising(_MOST_VALUES):
        if failing and (trial.work.left < _WORK - _CHOOSING or _enough(failing, candidate, layout.cell_of, depth)):
            break
        if depth > 1:
            found, length = plan(trial, candidate, depth), 0
        else:
            with trial.supposing(candidate) as contradicted:
                found, length = Plan(candidate) if contradicted else None, trial.net.height
        if found:
            failing.setdefault(layout.cell_of[candidate], []).append((found, length))
    options = []
    for cell, own in failing.items():
        several = 1 < len(own) < state.open_in(cell).bit_count() and not layout.size
        for chosen in [[each] for each in own] + [own] * several:
            any(trial.deny(each.candidate) for each, _ in chosen if trial.net.is_open(each.candidate))
            progress = gain(state, state.open & ~trial.live())
            trial.undo(0)
            options.append((sum(length + _OVERHEAD for _, length in chosen) / (progress + 1), progress, chosen))
    written, spare = cache(trial.refutation), trial.work.left - _CHOOSING // 2
    for _, progress, chosen in sorted(options, key=lambda option: option[0])[:_COMPARED]:
        pattern = Trials(tuple(written(each) for each, _ in chosen))
        if any(next(narrowings(each), None) for each in pattern.refutations):  # or it is an ordinary net
            yield pattern, progress
            if trial.work.left < spare and pattern.longest <= _LONGEST_ALONE:
                return
