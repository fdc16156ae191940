"""Looks for the tables of cases that are most worth reading."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.constraints import Constraint
from whydoku.grid.state import State
from whydoku.techniques.budget import Budget, BudgetSpent
from whydoku.techniques.clues.cases import EMPTY, Cases, extended, in_order, tidied
from whydoku.techniques.clues.model import (
    TwoColumns,
    concluded,
    domains_of,
    gain,
    model_of,
    open_cells,
)
from whydoku.techniques.clues.support import MOST_ROWS, Support, unsupported
from whydoku.techniques.clues.supposing import SupposedTable, suppositions
from whydoku.techniques.step import Step

SHORT_TABLE = 5  # rows, which can be said aloud
LONGEST = 4  # clues in an ordinary table
_LONG_FORMULA = 4  # in weight
_ROWS_PER_VALUE = 4
_NEAT_EFFORT = 20
_FINAL = 1.5  # what it is worth that one case is left, so that no later step lists them again
_BEAM = 30  # tables of each length that are carried further
_COLUMN_TABLES = 4_400  # tried in all; a long sum has more columns to add, and takes more steps

K = TypeVar("K")


class _Reach(NamedTuple):
    """How far a search for tables goes."""

    clues: int
    rows: int = MOST_ROWS
    work: int = 1_500_000
    overhead: int = 0  # the effort of reading any step at all; the more, the fewer and larger the tables
    beam: int = _BEAM


_COLUMNS = _Reach(2 * LONGEST)
_SHORT = _Reach(LONGEST, overhead=10)
_LONG = _Reach(2 * LONGEST, overhead=10)
_NEAT = _Reach(3, rows=SHORT_TABLE, work=40_000, overhead=10)


def _lengthened(
    level: list[Cases], unknown: Mapping[Constraint, int], state: State, budget: Budget, most_rows: int
) -> Iterator[tuple[Cases, Cases]]:
    """Each table, and itself with one more clue, whose unknowns (a mask) it holds or shares a house with."""
    model, domains = model_of(state.layout), domains_of(state)
    made: set[frozenset[Constraint]] = set()
    for table in level:
        used = frozenset(stage.constraint for stage in table.stages)
        cells = [cell for stage in table.stages[-1:] for cell in stage.cells if len(domains[cell]) > 1]
        near = mask_of(cells) | union(model.peers[cell] for cell in cells) if used else -1
        for constraint, own in unknown.items():
            # Two clues are tried in both orders. For more, the order that extends the neatest table will do.
            fresh = constraint not in used and (len(used) < 2 or used | {constraint} not in made)
            if own & near and fresh and (grown := extended(table, constraint, state, budget, most_rows)) and grown.rows:
                made.add(used | {constraint})
                yield table, grown


def _tables(
    technique: str,
    constraints: Sequence[Constraint],
    reach: _Reach,
    wanted: Callable[[Step, Cases], bool],
    state: State,
) -> Iterator[Step]:
    """Those that ask least of the reader for what they settle come first."""
    unknown = {constraint: mask_of(open_cells(constraint, state)) for constraint in constraints}
    level, budget, spent = [EMPTY], Budget(reach.work), True
    best: dict[int, Cases] = {}
    alone: dict[Constraint, int] = {}
    with suppress(BudgetSpent):
        for _ in range(reach.clues):
            neatest: dict[frozenset[Constraint], Cases] = {}
            for shorter, table in _lengthened(level, unknown, state, budget, reach.rows):
                _keep_lighter(neatest, frozenset(stage.constraint for stage in table.stages), table)
                last = table.stages[-1].constraint
                if table.removed & ~shorter.removed & ~alone.get(last, 0):  # or it is two tables run together
                    _keep_lighter(best, table.removed, table)
                if not shorter.stages:
                    alone[last] = table.removed
            level = sorted(neatest.values(), key=lambda table: len(table.rows) + table.effort)[: reach.beam]
        spent = False

    def cost(found: tuple[Step, Cases]) -> float:
        step, table = found
        settled = table.removed | (state.open & ~state.after(step.placements).live)
        finishes = reach.overhead and len(table.rows) == 1
        return (table.effort + reach.overhead) ** 2 / gain(state, settled) / (_FINAL if finishes else 1)

    useful = ((_step(technique, table, state), table) for table in best.values())
    for step, table in sorted((found for found in useful if wanted(*found)), key=cost):
        yield step._replace(pattern=tidied(table, state))
    if spent:
        raise BudgetSpent


def _step(technique: str, table: Cases, state: State) -> Step:
    """A cell outside the table is never placed by it, even if it is left with one value."""
    own = state.layout.candidates_in(mask_of(model_of(state.layout).real(table.stages[-1].cells)))
    if table.removed & ~own:
        return Step(technique, table, eliminations=table.removed)
    return concluded(technique, table, state, table.removed)


def _keep_lighter(tables: dict[K, Cases], key: K, table: Cases) -> None:
    if key not in tables or table.effort < tables[key].effort:
        tables[key] = table


def column_sums(state: State) -> Iterator[Step]:
    """Where no table is short enough, a single column may still rule out values."""
    model, found = model_of(state.layout), False
    columns = [*model.columns, *model.endings[::-1]]
    reach = _COLUMNS._replace(beam=min(_BEAM, 1 + _COLUMN_TABLES // (len(columns) or 1) ** 2))
    for step in _tables("column-sum", columns[::-1] + model.pairs, reach, lambda *_: True, state):
        found = True
        yield _without_listing(step, state)
    for column in () if found else columns:
        if removed := unsupported(column, state):
            yield concluded("column-sum", Support(((column, removed),)), state, removed)


def _without_listing(step: Step, state: State) -> Step:
    """If one clue has many cases and rules out little, it is shorter to say why those few values fail."""
    table = step.pattern
    assert isinstance(table, Cases)
    constraint = table.stages[0].constraint
    few = (
        not table.stages[1:]
        and not isinstance(constraint, TwoColumns)
        and len(table.rows) > _ROWS_PER_VALUE * table.removed.bit_count()
    )
    if few and table.removed == unsupported(constraint, state):
        return step._replace(pattern=Support(((constraint, table.removed),)))
    return step


def _usable(state: State) -> list[Constraint]:
    """Columns join in only where there are other clues to go with them."""
    model = model_of(state.layout)
    if state.layout.size:  # there a clue with one empty cell has done its work, and would only pad a table
        return [constraint for constraint in model.constraints if len(open_cells(constraint, state)) > 1]
    return [*model.constraints, *model.columns, *model.endings] if model.constraints else []


def _is_short(step: Step, table: Cases) -> bool:
    """Beyond two clues, a table is worth reading only if it places something."""
    return len(table.stages) <= (LONGEST if step.placements else 2)


def _tables_grow_wide(state: State) -> bool:
    """In a logic grid each clue brings columns of its own, and so does a long formula."""
    model, rules = model_of(state.layout), state.layout.rules
    return bool(rules.categories) or (
        not rules.size and any(model.weight(each) > _LONG_FORMULA for each in model.constraints)
    )


def case_tables(state: State) -> Iterator[Step]:
    reach = _SHORT._replace(work=_SHORT.work // 12) if _tables_grow_wide(state) else _SHORT
    if _tables_grow_wide(state) and not state.layout.rules.categories:  # a row of long formulas is hard to check
        reach = reach._replace(clues=2)
    for at, step in enumerate(_tables("case-table", _usable(state), reach, _is_short, state)):
        if at == 0 and isinstance(step.pattern, Cases) and (piece := _piece(step.pattern, state)):
            yield concluded("case-table", piece, state, 1 << piece.candidate)
        yield step


def _piece(table: Cases, state: State) -> SupposedTable | None:
    """A table that is mostly failures is taken a few rows at a time: those that share a value and all fail."""
    layout, first = state.layout, table.stages[0]
    if layout.size or layout.rules.categories or table.length <= max(SHORT_TABLE, 2 * len(table.rows)):
        return None
    pieces, constraints = [], [stage.constraint for stage in table.stages]
    for candidate in members(table.removed & layout.candidates_in(mask_of(model_of(layout).real(first.cells)))):
        at = first.cells.index(layout.cell_of[candidate])
        shared = sum(row[at] == layout.value_of[candidate] for row in first.rows)
        inner = state.after(1 << candidate)
        piece = in_order(constraints, inner) if 1 < shared <= SHORT_TABLE else None
        if piece and not piece.rows and piece.length <= SHORT_TABLE:
            pieces.append((shared, SupposedTable(candidate, piece, inner)))
    best = max(pieces, key=lambda pair: pair[0], default=None)
    return best and best[1]._replace(table=tidied(best[1].table, best[1].inner))


def neat_table(state: State) -> Step | None:
    """A very small table that places a value. One of those reads better than the many cuts that it saves."""
    if state.layout.rules.categories:  # a logic grid is worked tick by tick
        return None
    constraints = model_of(state.layout).constraints
    with suppress(BudgetSpent):
        return next(_tables("case-table", constraints, _NEAT, _is_neat, state), None)
    return None


def _is_neat(step: Step, table: Cases) -> bool:
    return bool(step.placements) and table.effort <= _NEAT_EFFORT


def long_tables(state: State) -> Iterator[Step]:
    """Where tables grow wide, a supposition reads better if there is one."""
    rules = state.layout.rules
    with suppress(BudgetSpent):
        if _tables_grow_wide(state) and any(suppositions(state)):
            return iter(())
    reach = _LONG._replace(clues=3) if rules.size else _LONG
    return _tables("long-table", _usable(state), reach, lambda *found: not _is_short(*found), state)
