"""Sums across rules: equations and complete houses, added and taken away so that most of their cells cancel.

This is the rule of 45 for arrows, lines and diagonals. It also covers set equivalence, such as Phistomefel's ring.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from whydoku.grid.bits import CellMask, mask_of
from whydoku.grid.clock import check_time
from whydoku.grid.constraints import Constraint, Linear
from whydoku.grid.layout import House, Layout, per_layout
from whydoku.grid.totals import areas, plain_sums

_MOST_EQUATIONS = 80
_LARGEST = 16  # a grid beyond this has too many areas to try
Term = House | Constraint


class Sum(NamedTuple):
    """The cells, each times its weight, make the total. That is the sum of the `terms`, each so many times."""

    weights: Mapping[int, int]
    total: int
    terms: Mapping[Term, int]

    def plus(self, other: "Sum", times: int = 1) -> "Sum":
        weights, terms = dict(self.weights), dict(self.terms)
        for cell, weight in other.weights.items():
            if not (weight := weights.pop(cell, 0) + times * weight):
                continue
            weights[cell] = weight
        for term, count in other.terms.items():
            if count := terms.pop(term, 0) + times * count:
                terms[term] = count
        return Sum(weights, self.total + times * other.total, terms)

    def saving(self, other: "Sum", times: int) -> int:
        """How many fewer cells it has once the other is added."""
        saved, weights = 0, self.weights
        for cell, weight in other.weights.items():
            saved += -1 if cell not in weights else weights[cell] == -times * weight
        return saved

    @property
    def key(self) -> frozenset[tuple[int, int]]:
        """The same for a sum and its opposite."""
        sign = 1 if not self.weights or self.weights[min(self.weights)] > 0 else -1
        return frozenset([(cell, sign * weight) for cell, weight in self.weights.items()])


NOTHING = Sum({}, 0, {})


class Combination(Linear):
    """A Sum as a constraint, under the name from which the checker derives it again."""

    def __init__(self, of: Sum) -> None:
        of = of if max(of.terms.values()) > 0 else NOTHING.plus(of, -1)
        super().__init__(dict(sorted(of.weights.items())), "==", of.total)
        self.of = of
        signed = sorted(
            ("+" if times > 0 else "-") + term.name for term, times in of.terms.items() for _ in range(abs(times))
        )
        self.name = "".join(signed).removeprefix("+")


@per_layout()
def equations(layout: Layout) -> list[Sum]:
    """The stated ones, each turned so that its first cell is added, as the checker takes it."""
    found = []
    for constraint in layout.constraints if layout.size else ():
        if (linear := constraint.linear) and linear.op == "==" and linear.weights:
            sign = 1 if next(iter(linear.weights.values())) > 0 else -1
            weights = {cell: sign * weight for cell, weight in linear.weights.items()}
            if constraint.says or constraint.arithmetic:  # a written clue may name a cell twice, and hide its sign
                found.append(Sum(weights, -sign * linear.constant, {constraint: 1}))
    return found[:_MOST_EQUATIONS]


@per_layout()
def house_sums(layout: Layout) -> dict[House, Sum]:
    whole = sum(range(layout.size + 1))
    return {house: Sum(dict.fromkeys(house.cells, 1), whole, {house: 1}) for house in layout.houses if house.complete}


def summed(layout: Layout, added: Iterable[House], taken: Iterable[House] = ()) -> Sum:
    result = NOTHING
    for houses, times in ((added, 1), (taken, -1)):
        for house in houses:
            result = result.plus(house_sums(layout)[house], times)
    return result


def equivalences(layout: Layout) -> Iterator[Sum]:
    """As many houses on each side: rings like Phistomefel's, and rows against columns, mirrored about the middle."""
    size, rows, columns = layout.size, layout.rows, layout.columns
    if layout.rules.box == (3, 3):
        for row in range(3):
            for column in range(3):
                outer = [columns[at] for near in range(3) if near != column for at in (near, 8 - near)]
                yield summed(layout, outer, (rows[row], rows[8 - row], layout.boxes[3], layout.boxes[5]))
    halves = [sorted({at, size - 1 - at}) for at in range((size + 1) // 2)] if size <= 9 else []
    mirrored = [[at for half in some for at in half] for count in (1, 2, 3) for some in combinations(halves, count)]
    for across in mirrored:
        for down in mirrored:
            if len(across) == len(down) <= 5:
                yield summed(layout, (rows[at] for at in across), (columns[at] for at in down))


def shortened(start: Sum, moves: Iterable[Sum]) -> Sum:
    """Adds or takes away each move that leaves fewer cells, for as long as one does."""
    moves = [move for move in moves if start.terms.keys().isdisjoint(move.terms)]
    while True:
        left = []
        for move in moves:
            shared = next((cell for cell in move.weights if cell in start.weights), None)
            times = 0 if shared is None else -1 if start.weights[shared] * move.weights[shared] > 0 else 1
            if times and start.saving(move, times) > 0:
                start = start.plus(move, times)
            else:
                left.append(move)
        if len(left) == len(moves):
            return start
        moves = left


@per_layout()
def short_sums(layout: Layout) -> list[tuple[CellMask, Sum]]:
    """Sums of several terms that have few cells for their kind, each with its cells; the simplest first."""
    stated, houses = equations(layout), list(house_sums(layout).values())
    if not stated or layout.size > _LARGEST:
        return []
    starts = [shortened(each, stated) for each in equivalences(layout)]
    if len(stated) > len(plain_sums(layout)) or any(len(each.weights) > layout.size for each in stated):
        starts += [shortened(summed(layout, area.houses), stated) for area in areas(layout)]
    found = list(starts)
    for start in [*(each for each in starts if len(each.weights) <= layout.size), *stated]:
        check_time()
        for move in stated:
            for times in (1, -1):
                if start.saving(move, times) > 1 - len(move.weights) and start.terms.keys().isdisjoint(move.terms):
                    found.append(joined := start.plus(move, times))
                    found += [shortened(joined, houses)] if len(joined.weights) > layout.size // 2 else []
    found += [shortened(each, [*houses, *stated]) for each in stated]
    plain = {part.constraint for part in plain_sums(layout)}
    best: dict[object, Sum | None] = dict.fromkeys(each.key for each in stated)
    for each in sorted(found, key=lambda each: len(each.terms)):
        used = {term for term in each.terms if isinstance(term, Constraint)}
        # Cages within houses that do not overlap are innies and outies, and have their own module.
        signs = {times for term, times in each.terms.items() if isinstance(term, House)}
        if used and each.weights and not (used <= plain and len(signs) == 1 and len(each.weights) <= 4):
            best.setdefault(each.key, each)
    return [(mask_of(each.weights), each) for each in best.values() if each]


def as_constraint(layout: Layout, each: Sum) -> Constraint:
    return _as_constraint(layout, tuple(each.terms.items()))


@per_layout(4096)
def _as_constraint(layout: Layout, terms: tuple[tuple[Term, int], ...]) -> Constraint:
    """The same object each time, so that its tables are kept."""
    (first, times), *others = terms
    if not others and abs(times) == 1 and isinstance(first, Constraint):
        return first
    known: dict[Term, Sum] = {term: each for each in equations(layout) for term in each.terms}
    result = NOTHING
    for term, times in terms:
        result = result.plus(house_sums(layout)[term] if isinstance(term, House) else known[term], times)
    return Combination(result)
