"""Bounds: one side of a comparison is at least so much, and the other at most so much."""

from bisect import bisect_left, bisect_right
from collections import ChainMap, Counter
from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from whydoku.grid.bits import mask_of, union
from whydoku.grid.clues.expression import Node, linear_node, terms_of
from whydoku.grid.clues.intervals import is_plain, spanner
from whydoku.grid.constraints import Constraint
from whydoku.grid.layout import Layout
from whydoku.grid.state import State
from whydoku.grid.tables import Row
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.budget import Budget
from whydoku.techniques.clues.model import (
    Column,
    Domains,
    concluded,
    domains_of,
    gain,
    house_groups,
    model_of,
    open_cells,
    placing,
    unlisted,
    ways_now,
    within,
)
from whydoku.techniques.step import Step

_FEW_VALUES = 12
_FEW_CASES = 8  # listing so few shows all that bounds do, and more
_WORTHWHILE = 20  # a cut takes at least this fraction of a domain, or two clues could nibble at it for ever
_WORK = 20_000
_LONGEST_CHAIN = 12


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
    top: bool  # whether the values are the cell's highest


class Bounds(NamedTuple):
    """The side `lesser` may not exceed `greater`, or if `strict` even equal it."""

    constraint: Constraint
    lesser: Node
    greater: Node
    strict: bool
    least: Extreme  # of lesser
    most: Extreme  # of greater
    cuts: tuple[Cut, ...]
    removed: int = 0

    @property
    def is_leading_carry(self) -> bool:
        """Whether it is about the first digit of a total, under which nothing is added."""
        lone = self.lesser.op == self.greater.op == "cell"
        return lone and isinstance(self.constraint, Column) and self.greater.number == self.constraint.carry_in

    def only(self, wanted: int, state: State) -> "Bounds":
        """A cut that is of any use is kept whole, since it is no more to say."""
        model = model_of(state.layout)
        cuts = tuple(cut for cut in self.cuts if model.candidates(cut.cell, cut.values) & wanted)
        return self._replace(cuts=cuts, removed=union(model.candidates(cut.cell, cut.values) for cut in cuts))

    def relied_on(self, state: State) -> int:
        return union(self._gone(cut, state) for cut in self.cuts)

    def _gone(self, cut: Cut, state: State) -> int:
        least, most = (cut.reached, self.most) if cut.in_lesser else (self.least, cut.reached)
        gone = _beyond(state, self.lesser, least, 0) | _beyond(state, self.greater, most, -1)
        return gone & ~state.layout.unit_mask[cut.cell]

    def lines(self, state: State, write: ProofWriter) -> list[ProofLine]:
        model, lines, done = model_of(state.layout), [], 0
        for cut in self.cuts:
            groups = cut.reached.groups + (self.most if cut.in_lesser else self.least).groups
            if removed := model.candidates(cut.cell, cut.values) & ~done:
                lines.append(_line(self.constraint, state, write, self._gone(cut, state), groups, removed))
                done |= removed
        return lines

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        return self.lines(state, write) + placing(step, state, write)


class Rising(NamedTuple):
    """Bounds carried along one clue such as A < B < C."""

    links: tuple[Bounds, ...]

    @property
    def removed(self) -> int:
        return union(link.removed for link in self.links)

    def turns(self, state: State) -> Iterator[tuple[Bounds, State]]:
        for link in self.links:
            yield link, state
            state = state.after(0, link.removed)

    def relied_on(self, state: State) -> int:
        return union(link.relied_on(before) for link, before in self.turns(state)) & ~state.live

    def only(self, wanted: int, state: State) -> "Rising":
        kept = []
        for link, before in list(self.turns(state))[::-1]:
            if link.removed & wanted:
                kept.append(link.only(wanted, before))
                wanted |= kept[-1].relied_on(before)
        return Rising(tuple(kept[::-1]))

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        lines = [line for link, before in self.turns(state) for line in link.lines(before, write)]
        return lines + placing(step, state, write)


class Needed(NamedTuple):
    """Without the candidates `holders`, which share a `unit`, the bounds of a clue cross. So one of them is true."""

    bounds: Bounds
    holders: int
    unit: int
    removed: int

    def only(self, wanted: int, state: State) -> "Needed":
        return self

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        inner, (constraint, lesser, greater, _, least, most, *_) = state.after(0, self.holders), self.bounds
        gone = _beyond(inner, lesser, least, 0) | _beyond(inner, greater, most, -1)
        branch = write.branch([_line(constraint, state, write, gone, least.groups + most.groups)], false=self.holders)
        return [write.suppose(branch, one_of=self.holders), write.weak(self.holders, self.unit, self.removed)]


def _line(
    constraint: Constraint, state: State, write: ProofWriter, gone: int, groups: list[list[int]], removed: int = 0
) -> ProofLine:
    """With nothing `removed`, it concludes a contradiction."""
    names, allowed = model_of(state.layout).names, within(constraint.cells, state.layout, ~gone)
    different = [[names[cell] for cell in group] for group in groups]
    one_of = None if removed else 0
    return write.clue("bounds", allowed, false=removed, one_of=one_of, clue=constraint.name, different=different)


def _beyond(state: State, side: Node, extreme: Extreme, end: int) -> int:
    """The dead candidates that would take a side past this extreme."""
    layout, model, gone = state.layout, model_of(state.layout), 0
    one_way = extreme.values and (_weights(side) is not None or _rises(layout, side))
    for cell in model.real(side.cells()):
        own, first = layout.unit_mask[cell], layout.first_candidate[cell]
        if one_way:
            group = next((group for group in extreme.groups if cell in group), [cell])
            used, declared = [extreme.values[each] for each in group], layout.variables[cell].values
            below = (1 << (bisect_left(declared, max(used)) if end == 0 else bisect_right(declared, min(used)))) - 1
            own &= (below << first if end == 0 else ~(below << first)) & ~model.candidates(cell, used)
        gone |= own
    return gone & ~state.live


def _weights(side: Node) -> dict[int | None, int] | None:
    """For a sum in which no variable is subtracted."""
    terms = terms_of(side)
    weights: Counter[int | None] = Counter()
    for weight, cell in terms or ():
        weights[cell] += weight
    return weights if terms is not None and all(w > 0 for c, w in weights.items() if c is not None) else None


def _rises(layout: Layout, side: Node) -> bool:
    if side.op in ("int", "cell"):
        return (side.number if side.op == "int" else layout.variables[side.number].values[0]) >= 0
    return side.op in ("+", "*", "**", "min", "max") and all(_rises(layout, arg) for arg in side.args)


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


def _extreme(layout: Layout, side: Node, domains: Domains, end: int, apart: int | None = None) -> Extreme:
    """`end` is 0 for the least and -1 for the greatest. The cell `apart` joins no group."""
    values = {cell: domains[cell][end] for cell in side.cells()}
    weights, sign, groups = _weights(side), 1 if end == 0 else -1, []

    def shared_out(group: list[int]) -> dict[int, int]:
        best = sorted({value for cell in group for value in domains[cell][::sign][: len(group)]})[::sign]
        return dict(zip(group, best, strict=False)) if len(best) >= len(group) else {c: values[c] for c in group}

    if weights is None:
        cells, span = list(values), spanner(side)
        total = span({cell: (domains[cell][0], domains[cell][-1]) for cell in values})[end]
        product = side.op == "*" and [arg.op for arg in side.args] == ["cell"] * len(cells) and apart is None
        positive = product and all(layout.variables[cell].values[0] > 0 for cell in cells)
        if positive and house_groups(layout, cells) == [cells]:
            shared = shared_out(cells)
            if sign * (prod(shared.values()) - total) > 0:
                return Extreme(prod(shared.values()), shared, [cells])
        shows = span({cell: (value, value) for cell, value in values.items()})[end] == total
        return Extreme(total, values if shows else {}, [])
    for group in house_groups(layout, [cell for cell in values if cell != apart and len(domains[cell]) > 1]):
        shared = shared_out(sorted(group, key=lambda cell: -weights[cell]))
        if sign * sum(weights[cell] * (shared[cell] - values[cell]) for cell in group) > 0:
            values |= shared
            groups.append(group)
    return Extreme(sum(weight * (1 if c is None else values[c]) for c, weight in weights.items()), values, groups)


def bounds_of(constraint: Constraint, state: State, *, cutting: bool = True) -> Iterator[Bounds]:
    """A pattern for each direction in which the constraint is tight. One with no cuts shows a contradiction."""
    if (sides := sides_of(constraint)) is None:
        return
    layout, domains = state.layout, domains_of(state)
    strict = constraint.node.op in ("<", ">")
    for lesser, greater in (sides, sides[::-1]) if constraint.node.op == "==" else (sides,):
        least, most = _extreme(layout, lesser, domains, 0), _extreme(layout, greater, domains, -1)
        cuts: list[Cut] = []
        if cutting and least.total + strict <= most.total:
            cuts += _cuts(layout, constraint, greater, domains, -1, least.total + strict)
            cuts += _cuts(layout, constraint, lesser, domains, 0, most.total - strict)
        if cuts or least.total + strict > most.total:
            yield Bounds(constraint, lesser, greater, strict, least, most, tuple(cuts)).only(-1, state)


def _cuts(layout: Layout, constraint: Constraint, side: Node, domains: Domains, end: int, limit: int) -> Iterator[Cut]:
    """The longest runs at the ends of domains that take the side past its limit."""

    def reach(cell: int, run: Row) -> Extreme:
        return _extreme(layout, side, ChainMap({cell: run}, domains), end, cell)  # type: ignore[arg-type]

    def fits(cell: int, run: Row) -> bool:
        return reach(cell, run).total <= limit if end == 0 else reach(cell, run).total >= limit

    for cell in model_of(layout).real(side.cells()):
        values = domains[cell]
        for top in (end == 0,) if constraint.linear else (True, False):
            lengths = range(1 if constraint.order else max(1, len(values) // _WORTHWHILE), len(values))
            if lengths and not fits(cell, _run(values, lengths[0], top)):
                beyond = bisect_left(lengths, True, key=lambda length: fits(cell, _run(values, length, top)))
                run = _run(values, lengths[beyond - 1], top)
                yield Cut(cell, run, end == 0, reach(cell, run), top)
                break


def _run(values: Row, length: int, top: bool) -> Row:
    return values[-length:] if top else values[:length]


def _steps(technique: str, constraints: Sequence[Constraint], state: State) -> Iterator[Step]:
    found, budget = [], Budget(_WORK)
    for constraint in constraints:
        if (work := len(constraint.cells) ** 2) <= budget.left:
            budget.spend(work)
            found += [(pattern, pattern.removed) for pattern in bounds_of(constraint, state) if pattern.cuts]
    found.sort(key=lambda pair: -gain(state, pair[1]))
    for pattern, removed in found:
        if technique == "bounds" and (rising := _rising(pattern.constraint, state)):
            yield concluded(technique, rising, state, rising.removed)
        step = concluded(technique, pattern, state, removed)
        plain = step.placements or technique != "bounds" or pattern.is_leading_carry
        rows = None if plain else ways_now(pattern.constraint, state)
        table = "column-sum" if isinstance(pattern.constraint, Column) else "case-table"
        yield step._replace(also_called=(table,)) if rows and len(rows) <= _FEW_CASES else step


def _rising(constraint: Constraint, state: State) -> Rising | None:
    """None unless it is one of several comparisons in a clue, of which more than one has something to give."""
    orders = [each for each in model_of(state.layout).orders if each.source == constraint.source]
    links: list[Bounds] = []
    for order in [*orders, *orders[-2::-1]] if constraint in orders and len(orders) <= _LONGEST_CHAIN else ():
        for link in bounds_of(order, state):
            if not link.cuts:
                return None
            links.append(link)
            state = state.after(0, link.removed)
    return Rising(tuple(links)) if links[1:] else None


def needed_values(state: State) -> Iterator[Step]:
    """Some different cells cannot all do without the value that suits a clue best. No other cell may then take it."""
    layout, domains = state.layout, domains_of(state)
    for constraint in model_of(layout).constraints:
        sides = sides_of(constraint) if len(constraint.cells) <= _LONGEST_CHAIN else None
        for side in sides or ():
            for group in house_groups(layout, [cell for cell in side.cells() if len(domains[cell]) > 1]):
                values = [value for cell in group for value in (domains[cell][0], domains[cell][-1])]
                for value in (min(values), max(values)):
                    if pattern := _needed(constraint, group, value, state):
                        yield Step("needed-value", pattern, eliminations=pattern.removed)


def _needed(constraint: Constraint, group: list[int], value: int, state: State) -> Needed | None:
    layout = state.layout
    inside = layout.candidates_in(mask_of(group))
    for house in layout.houses_of[group[0]]:
        places = state.open_in(house.unit(value))
        if not mask_of(group) & ~house.cell_mask and places & ~inside and (places & inside).bit_count() > 1:
            for crossed in bounds_of(constraint, state.after(0, places & inside), cutting=False):
                return Needed(crossed, places & inside, house.unit(value), places & ~inside)
    return None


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
