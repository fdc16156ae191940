"""Inequalities: constraints that put two cells in order, such as the signs of Futoshiki."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from whydoku.grid.bits import members, union
from whydoku.grid.constraints import Constraint
from whydoku.grid.layout import Layout
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import every_line
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.budget import Budget
from whydoku.techniques.constraints.shapes import acts_inside
from whydoku.techniques.constraints.ways import open_signs, remaining, span_of, ways
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step

_BUDGET = 20_000


class Sign(NamedTuple):
    constraint: Constraint
    low: int
    high: int
    gap: int


class Rising(NamedTuple):
    """Signs in a row. The least that a cell can be passes up them, and the most passes down."""

    signs: tuple[Sign, ...]
    within: int

    @property
    def size(self) -> int:
        return len(self.signs)

    @property
    def cells(self) -> list[int]:
        return [self.signs[0].low, *(sign.high for sign in self.signs)]

    def cuts(self, layout: Layout) -> Iterator[tuple[Sign, int, int]]:
        """Up the signs and then down: (sign, the candidates left before it, those that it removes)."""
        left = self.within
        for signs, up in ((self.signs, True), (self.signs[::-1], False)):
            for sign in signs:
                source, target = (sign.low, sign.high) if up else (sign.high, sign.low)
                values, first = layout.values_of(left & layout.unit_mask[source]), layout.first_candidate[target]
                if not values:
                    return
                below = (1 << first + (values[0] + sign.gap - 1 if up else values[-1] - sign.gap)) - 1
                if removed := left & layout.unit_mask[target] & (below if up else ~below):
                    yield sign, left, removed
                    left &= ~removed

    def removed(self, layout: Layout) -> int:
        """Nothing, if the cells cannot be filled at all."""
        removed = union(removed for _, _, removed in self.cuts(layout))
        return removed if all(self.within & ~removed & layout.unit_mask[cell] for cell in self.cells) else 0

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        return [
            write.fill(sign.constraint.name, left & span_of(state.layout, sign.constraint), false=removed)
            for sign, left, removed in self.cuts(state.layout)
        ]


class Fork(NamedTuple):
    """The cell `middle` is above, or below, two cells that must differ. Some digits leave both the same one."""

    signs: tuple[Sign, Sign]
    middle: int
    within: int

    @property
    def arms(self) -> list[int]:
        return [sign.low + sign.high - self.middle for sign in self.signs]

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout, lines = state.layout, []
        for supposed in (1 << candidate for candidate in members(step.eliminations)):
            rest = self.within & layout.unit_mask[self.middle] & ~supposed
            inner, forced = [write.weak(supposed, self.middle, rest)], []
            for constraint in (sign.constraint for sign in self.signs):
                [way] = ways(layout, remaining(state, constraint), self.within & ~rest)
                forced.append(way & ~supposed)
                inner.append(
                    write.fill(constraint.name, self.within & ~rest & span_of(layout, constraint), one_of=forced[-1])
                )
            inner.append(write.count(at_most=[layout.shared_unit(sum(forced)) or 0], known=forced, one_of=0))
            lines.append(write.suppose(write.branch(inner, one_of=supposed), false=supposed))
        return lines


def _signs(state: State) -> list[Sign]:
    return [Sign(part.constraint, *order) for part in open_signs(state) if (order := part.constraint.order)]


def _rising(state: State, signs: Sequence[Sign]) -> Rising:
    return Rising(tuple(signs), state.live & union(span_of(state.layout, sign.constraint) for sign in signs))


def single_signs(state: State) -> Iterator[Step]:
    """Where several signs give the same result, the first does."""
    seen = {0}
    for pattern in (_rising(state, [sign]) for sign in _signs(state)):
        if (removed := pattern.removed(state.layout)) not in seen:
            seen.add(removed)
            yield Step("inequality", pattern, eliminations=removed)


def chains(state: State) -> Iterator[Step]:
    """Longest first, each cut down to the signs that it needs, and only if it does more than they do one by one."""
    signs, budget, seen = _signs(state), Budget(_BUDGET), set()

    def removed_by(chain: Sequence[Sign]) -> int:
        return _rising(state, chain).removed(state.layout)

    alone = {sign: removed_by([sign]) for sign in signs}
    if not any(alone.values()):
        return
    tops = {sign.high for sign in signs}
    growing: list[tuple[Sign, ...]] = [(sign,) for sign in signs if sign.low not in tops]
    longest = []
    for chain in growing:
        budget.spend()
        cells = Rising(chain, 0).cells
        onward = [sign for sign in signs if sign.low == chain[-1].high and sign.high not in cells]
        if onward and len(cells) < state.layout.size:
            growing += [(*chain, sign) for sign in onward]
        else:
            longest.append(chain)
    for chain in sorted(longest, key=len, reverse=True):
        removed = removed_by(chain)
        if removed != union(alone[sign] for sign in chain) and removed:
            for shorter in (slice(1, None), slice(-1)):
                while len(chain) > 2 and removed_by(chain[shorter]) == removed:
                    chain = chain[shorter]
            if removed not in seen:
                seen.add(removed)
                yield Step("inequality-chain", _rising(state, chain), eliminations=removed)


def forks(state: State) -> Iterator[Step]:
    layout = state.layout
    for first, second in combinations([sign for sign in _signs(state) if sign.gap], 2):
        if first.low == second.low or first.high == second.high:
            pattern = Fork(
                (first, second),
                first.low if first.low == second.low else first.high,
                _rising(state, (first, second)).within,
            )
            (a, b), own = pattern.arms, layout.unit_mask[pattern.middle]
            if layout.peers[a] >> b & 1:
                left, right = (ways(layout, remaining(state, sign.constraint), state.live) for sign in pattern.signs)
                together = union(x for x in left for y in right if x & y and not layout.seen_by_all(x & ~own) & y)
                if together and (removed := state.open & own & union(left) & union(right) & ~together):
                    yield Step("inequality-fork", pattern, eliminations=removed)


def _orders(shown: VerifiedStep) -> list[tuple[str, str, str]]:
    """The signs of a step that only removes candidates from their cells, and cites nothing else."""
    orders = [each.order for each in shown.cited if each.order]
    units = any(line.at_least for line in every_line(shown.lines) if line.rule == "fill")
    return (
        orders if len(orders) == len(shown.cited) and acts_inside(shown) and not shown.placements and not units else []
    )


def is_single_sign(shown: VerifiedStep) -> bool:
    return len(_orders(shown)) == 1 and all(line.rule == "fill" for line in shown.lines)


def is_chain(shown: VerifiedStep) -> bool:
    orders = _orders(shown)
    lows, highs = {low for low, _, _ in orders}, {high for _, _, high in orders}
    return (
        len(lows) == len(highs) == len(orders)
        and bool(lows & highs)
        and all(line.rule == "fill" for line in shown.lines)
    )


def is_fork(shown: VerifiedStep) -> bool:
    orders = _orders(shown)
    return len(orders) == 2 and any(
        shown.book.cells(shown.eliminations) == {a, b} for a, b in zip(*orders, strict=True) if a == b
    )


implement("inequality-chain", find=chains, shape=is_chain)
implement("inequality", find=single_signs, shape=is_single_sign)
implement("inequality-fork", find=forks, shape=is_fork)
