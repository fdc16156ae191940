"""Adds and subtracts equations until all unknowns cancel but one or two."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations
from typing import NamedTuple

from whydoku.grid.bits import mask_of
from whydoku.grid.clock import check_time
from whydoku.grid.clues.elimination import cancelled, eliminating, unknowns
from whydoku.grid.clues.expression import Node, linear_node
from whydoku.grid.constraints import Constraint
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.state import State
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.clues.model import concluded, domains_of, model_of, open_cells, placing, ways_now, work_of
from whydoku.techniques.clues.support import support_line, unsupported
from whydoku.techniques.step import Step

_MOST_CLUES = 6
_MOST_EQUATIONS = 60
_MOST_GROWN = 4  # clues
_BEAM = 25
_WORK = 150_000
_FEW_VALUES = 12

Weights = dict[int | Constraint, int]  # of the unknowns in an equation, and of the clues that it is made from


class Combination(NamedTuple):
    multiples: tuple[tuple[int, Constraint], ...]
    result: Constraint
    removed: int

    def only(self, wanted: int, state: State) -> "Combination":
        return self._replace(removed=self.removed & wanted)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        return [support_line(self.result, state, write, self.removed, ~state.live), *placing(step, state, write)]


def combined_clues(state: State) -> Iterator[Step]:
    """Those that leave one unknown come first, and of the others those with the fewest solutions."""
    with_two, work, layout = [], 0, state.layout
    unknown = mask_of(cell for each in model_of(layout).equations for cell in open_cells(each, state))
    for left_over, row in _shortest(layout, unknown).items():
        check_time()
        sign = 1 if row[unknowns(row)[0]] > 0 else -1
        multiples = [(sign * weight, key) for key, weight in row.items() if isinstance(key, Constraint)]
        multiples.sort(key=lambda pair: (pair[0] < 0, pair[1].source))
        result = _total(multiples)
        if len(left_over) == 2 and (work := work + work_of(result, left_over, domains_of(state))) > _WORK:
            break
        if removed := unsupported(result, state):
            step = concluded("combined-clues", Combination(tuple(multiples), result, removed), state, removed)
            solutions = len(ways_now(result, state) or ())
            if len(left_over) == 1:
                yield step
            elif _is_worthwhile([len(domains_of(state)[cell]) for cell in left_over], solutions, len(multiples)):
                with_two.append((solutions, step))
    yield from (step for _, step in sorted(with_two, key=lambda pair: pair[0]))


def _is_worthwhile(sizes: list[int], solutions: int, clues: int) -> bool:
    """Two unknowns may be left if that cuts down a wide range, or if two clues leave next to no choice."""
    if max(sizes) > _FEW_VALUES:
        return 2 * solutions <= max(sizes)
    return clues == 2 and 3 * solutions <= min(sizes) > 3


def _trouble(row: Weights) -> tuple[int, ...]:
    return len(unknowns(row)), len(row), sum(map(abs, row.values()))


@per_layout(4)
def _shortest(layout: Layout, unknown: int) -> dict[frozenset[int], Weights]:
    """For one or two of the cells that are `unknown`, the simplest combination that leaves just those."""
    equations = _equations(layout, unknown)
    more = _pairs(equations) if layout.size else _grown(equations)
    shortest: dict[frozenset[int], Weights] = {}
    for row in sorted(chain(eliminating(equations.copy()), more), key=_trouble):
        if 0 < len(left := unknowns(row)) <= 2 and len(row) - len(left) <= _MOST_CLUES:
            shortest.setdefault(frozenset(left), row)
    return shortest


def _equations(layout: Layout, unknown: int) -> list[Weights]:
    rows: list[Weights] = []
    for constraint in model_of(layout).equations:
        weights = constraint.linear.weights if constraint.linear else {}
        row: Weights = {cell: weights[cell] for cell in constraint.cells if cell in weights and unknown >> cell & 1}
        if len(row) > 1:
            rows.append(row | {constraint: 1})
    mentions = Counter(cell for row in rows for cell in row)
    return [row for row in rows if any(mentions[cell] > 1 for cell in row)][:_MOST_EQUATIONS]


def _pairs(rows: list[Weights]) -> Iterator[Weights]:
    for first, second in combinations(rows, 2):
        if len(first.keys() ^ second.keys()) <= 4:  # two of them are the clues
            yield from (cancelled(first, second, cell) for cell in unknowns(first)[:_MOST_CLUES] if cell in second)


def _grown(equations: list[Weights]) -> Iterator[Weights]:
    """Adds one clue at a time to the combinations that have the fewest unknowns, as long as it makes them no more."""
    yield from _pairs(equations)
    level, own = equations, [(other, {*unknowns(other)}) for other in equations]
    for _ in range(_MOST_GROWN - 1):
        check_time()
        grown: dict[frozenset[int | Constraint], Weights] = {}
        for row in level:
            cells = {*unknowns(row)}
            for other, its in own:
                if len(cells ^ its) <= max(len(cells), len(its)) and row.keys() & other.keys() <= cells:
                    for cell in sorted(cells & its)[:_MOST_CLUES]:
                        mixed = cancelled(row, other, cell)
                        grown.setdefault(frozenset(mixed), mixed)
        yield from grown.values()
        level = sorted((row for row in grown.values() if unknowns(row)), key=_trouble)[:_BEAM]


def _total(multiples: list[tuple[int, Constraint]]) -> Constraint:
    linears = [(times, constraint.linear) for times, constraint in multiples if constraint.linear]
    left = linear_node((times * weight, cell) for times, linear in linears for cell, weight in linear.weights.items())
    right = linear_node((-times * linear.constant, None) for times, linear in linears)
    result = Constraint(Node("==", (left, right)))
    result.name = ",".join(f"{times}*{constraint.name}" for times, constraint in multiples)
    return result
