"""Bounds: one side of a comparison is at least so much, and the other at most so much."""

from bisect import bisect_left
from collections import ChainMap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whydoku.grid.bits import union
from whydoku.grid.clues.expression import Node, linear_node, terms_of
from whydoku.grid.clues.intervals import spanner
from whydoku.grid.constraints import Constraint
from whydoku.grid.layout import Layout
from whydoku.grid.state import State
from whydoku.grid.tables import Row
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.budget import Budget
from whydoku.techniques.clues.model import (
    Column,
    Domains,
    clue_line,
    concluded,
    domains_of,
    gain,
    house_groups,
    model_of,
    open_cells,
    placing,
    unlisted,
    ways_now,
)
from whydoku.techniques.step import Step

_FEW_VALUES = 12
_FEW_CASES = 8  # listing so few shows all that bounds do, and more
_WORTHWHILE = 20  # a cut takes at least this fraction of a domain, or two clues could nibble at it for ever
_WORK = 20_000


class Extreme(NamedTuple):
    """The least or the greatest value of a side."""

    total: int
    values: dict[int, int]  # of its cells, where they show how the total arises
    groups: list[list[int]]  # cells whose being different matters


class Cut(NamedTuple):
    """With one of `values`, the cell takes its side to `reached` or beyond."""

    cell: int
    values: Row
    in_lesser: bool
    reached: Extreme


class Bounds(NamedTuple):
    """The side `lesser` may not exceed `greater`, or if `strict` even equal it."""

    constraint: Constraint
    lesser: Node
    greater: Node
    strict: bool
    least: Extreme  # of lesser
    most: Extreme  # of greater
    cuts: tuple[Cut, ...]

    @property
    def is_leading_carry(self) -> bool:
        """Whether it is about the first digit of a total, under which nothing is added."""
        lone = self.lesser.op == self.greater.op == "cell"
        return lone and isinstance(self.constraint, Column) and self.greater.number == self.constraint.carry_in

    def removed(self, state: State) -> int:
        return union(model_of(state.layout).candidates(cut.cell, cut.values) for cut in self.cuts)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        model, lines, done = model_of(state.layout), [], 0
        for cut in self.cuts:
            groups = cut.reached.groups + (self.most if cut.in_lesser else self.least).groups
            different = [[model.names[cell] for cell in group] for group in groups]
            if removed := model.candidates(cut.cell, cut.values) & ~done:
                lines.append(clue_line("bounds", self.constraint, state, write, removed, different=different))
                done |= removed
        return lines + placing(step, state, write)


def sides_of(constraint: Constraint) -> tuple[Node, Node] | None:
    """The sides of a comparison, the lesser first. A linear one is arranged so that nothing is subtracted."""
    node, linear = constraint.node, constraint.linear
    if node.op not in ("==", "<", "<=", ">", ">="):
        return None
    left, right = node.args[::-1] if node.op[0] == ">" else node.args
    if linear is None:
        return (left, right) if is_plain(left) and is_plain(right) else None
    terms = [*((w, cell) for cell, w in linear.weights.items()), (linear.constant - (node.op in ("<", ">")), None)]
    if isinstance(constraint, Column):  # no carry comes into the first column, or out of the last
        terms = [(weight, cell) for weight, cell in terms if cell not in constraint.idle]
    return linear_node((w, c) for w, c in terms if w > 0), linear_node((-w, c) for w, c in terms if w < 0)


def is_plain(node: Node) -> bool:
    if node.op == "**":
        return node.args[1].op == "int" and is_plain(node.args[0])
    return node.op in ("int", "cell", "+", "*", "neg", "abs", "min", "max") and all(map(is_plain, node.args))


def _extreme(layout: Layout, side: Node, domains: Domains, end: int, linear: bool, apart: int | None = None) -> Extreme:
    """`end` is 0 for the least and -1 for the greatest. The cell `apart` joins no group."""
    values = {cell: domains[cell][end] for cell in side.cells()}
    if not linear:
        span = spanner(side)
        total = span({cell: (domains[cell][0], domains[cell][-1]) for cell in values})[end]
        shows = span({cell: (value, value) for cell, value in values.items()})[end] == total
        return Extreme(total, values if shows else {}, [])
    weights = {cell: weight for weight, cell in terms_of(side) or ()}
    groups, sign = [], 1 if end == 0 else -1
    for group in house_groups(layout, [cell for cell in values if cell != apart and len(domains[cell]) > 1]):
        best = sorted({value for cell in group for value in domains[cell][::sign][: len(group)]})[::sign]
        shared = dict(zip(sorted(group, key=lambda cell: -weights[cell]), best, strict=False))
        if (
            len(shared) == len(group)
            and sign * sum(weights[cell] * (shared[cell] - values[cell]) for cell in group) > 0
        ):
            values |= shared
            groups.append(group)
    return Extreme(sum(weight * (1 if c is None else values[c]) for c, weight in weights.items()), values, groups)


def bounds_of(constraint: Constraint, state: State) -> Iterator[Bounds]:
    """A pattern for each direction in which the constraint is tight. One with no cuts shows a contradiction."""
    if (sides := sides_of(constraint)) is None:
        return
    layout, domains, linear = state.layout, domains_of(state), constraint.linear is not None
    strict = constraint.node.op in ("<", ">")
    for lesser, greater in (sides, sides[::-1]) if constraint.node.op == "==" else (sides,):
        least, most = _extreme(layout, lesser, domains, 0, linear), _extreme(layout, greater, domains, -1, linear)
        cuts: list[Cut] = []
        if least.total + strict <= most.total:
            cuts += _cuts(layout, greater, domains, -1, linear, least.total + strict)
            cuts += _cuts(layout, lesser, domains, 0, linear, most.total - strict)
        if cuts or least.total + strict > most.total:
            yield Bounds(constraint, lesser, greater, strict, least, most, tuple(cuts))


def _cuts(layout: Layout, side: Node, domains: Domains, end: int, linear: bool, limit: int) -> Iterator[Cut]:
    """The longest runs at the ends of domains that take the side past its limit."""

    def reach(cell: int, run: Row) -> Extreme:
        return _extreme(layout, side, ChainMap({cell: run}, domains), end, linear, cell)  # type: ignore[arg-type]

    def fits(cell: int, run: Row) -> bool:
        return reach(cell, run).total <= limit if end == 0 else reach(cell, run).total >= limit

    for cell in model_of(layout).real(side.cells()):
        values = domains[cell]
        for top in (end == 0,) if linear else (True, False):
            lengths = range(max(1, len(values) // _WORTHWHILE), len(values))
            if lengths and not fits(cell, _run(values, lengths[0], top)):
                beyond = bisect_left(lengths, True, key=lambda length: fits(cell, _run(values, length, top)))
                run = _run(values, lengths[beyond - 1], top)
                yield Cut(cell, run, end == 0, reach(cell, run))
                break


def _run(values: Row, length: int, top: bool) -> Row:
    return values[-length:] if top else values[:length]


def _steps(technique: str, constraints: Sequence[Constraint], state: State) -> Iterator[Step]:
    found, budget = [], Budget(_WORK)
    for constraint in constraints:
        if (work := len(constraint.cells) ** 2) <= budget.left:
            budget.spend(work)
            found += [(pattern, pattern.removed(state)) for pattern in bounds_of(constraint, state) if pattern.cuts]
    found.sort(key=lambda pair: -gain(state, pair[1]))
    for pattern, removed in found:
        step = concluded(technique, pattern, state, removed)
        plain = step.placements or technique != "bounds" or pattern.is_leading_carry
        rows = None if plain else ways_now(pattern.constraint, state)
        table = "column-sum" if isinstance(pattern.constraint, Column) else "case-table"
        yield step._replace(also_called=(table,)) if rows and len(rows) <= _FEW_CASES else step


def bounds(state: State) -> Iterator[Step]:
    """Where two unknowns with few values are equal in some way, or name things, listing their values reads better."""
    domains, rules, model = domains_of(state), state.layout.rules, model_of(state.layout)

    def suits(constraint: Constraint) -> bool:
        unknown = open_cells(constraint, state)
        if len(unknown) != 2 or any(len(domains[cell]) > _FEW_VALUES for cell in unknown):
            return len(unknown) > 1
        return constraint.node.op != "==" and not rules.categories and not rules.size

    return _steps(
        "bounds",
        [*filter(suits, unlisted(state)), *(column for column in model.columns if column.carry_out in column.idle)],
        state,
    )


def word_sizes(state: State) -> Iterator[Step]:
    lettered = (column.sum.constraint for column in model_of(state.layout).columns if column.place and column.letters)
    return _steps("sum-bounds", list(dict.fromkeys(lettered)), state)
