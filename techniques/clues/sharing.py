"""Numbers with a known sum and a known product: the prime factors of the product must be shared out among them.

If p**e divides the product of n numbers, one of them has at least e / n of those factors. If p does not divide their
sum, one has none, and the other n - 1 hold them all. And numbers with a given sum have their greatest product when they
are equal, which limits each. Together that leaves one number a few values; the last two follow from a quadratic.
"""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from math import isqrt, prod
from typing import NamedTuple

from whydoku.grid.bits import mask_of, union
from whydoku.grid.clues.expression import evaluator
from whydoku.grid.clues.intervals import is_plain
from whydoku.grid.constraints import Constraint
from whydoku.grid.state import State
from whydoku.grid.tables import Row
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.budget import Budget, BudgetSpent
from whydoku.techniques.clues.model import domains_of, model_of, open_cells, within
from whydoku.techniques.clues.support import MOST_ROWS
from whydoku.techniques.step import Step

_LARGEST_DIVISOR = 10_000  # that is tried in looking for primes
_WORK = 50_000
_MOST_NUMBERS = 6
_FEW_DIVISORS = 12  # of a product whose factorisations are simply listed


class Numbers(NamedTuple):
    """So many positive whole numbers, in any order, with this sum and this product."""

    size: int
    total: int
    product: int

    def without(self, value: int) -> "Numbers":
        return Numbers(self.size - 1, self.total - value, self.product // value)

    def holders(self, prime: int) -> int:
        """How many of them can be multiples of a prime."""
        return self.size - bool(self.total % prime)

    @property
    def gap_squared(self) -> int:
        """For two numbers: the square of their difference."""
        return self.total**2 - 4 * self.product

    @property
    def pair(self) -> Row:
        """For two numbers: what they are, if they are whole."""
        gap = isqrt(max(0, self.gap_squared))
        return ((self.total - gap) // 2, (self.total + gap) // 2) if gap**2 == self.gap_squared else ()

    @property
    def reach(self) -> range:
        """The values with which the others, were they all equal, would make the product large enough."""
        rest, peak = self.size - 1, max(1, self.total // self.size)

        def enough(value: int) -> bool:
            return bool(value * (self.total - value) ** rest >= self.product * rest**rest)

        rising, falling = range(1, peak + 1), range(peak + 1, max(peak + 1, self.total))
        return range(
            1 + bisect_left(rising, True, key=enough),
            peak + 1 + bisect_left(falling, True, key=lambda v: not enough(v)),
        )


class Sharing(NamedTuple):
    """One of the numbers lies in `span`, and is a multiple of `divisor`, a power of `prime`. Two need no cases."""

    numbers: Numbers
    prime: int = 1
    divisor: int = 1
    span: range = range(0)
    cases: tuple[tuple[int, "Sharing"], ...] = ()

    @property
    def sets(self) -> list[Row]:
        if self.numbers.size == 2:
            return [self.numbers.pair] if self.numbers.pair else []
        return sorted({tuple(sorted((value, *rest))) for value, case in self.cases for rest in case.sets})

    @property
    def length(self) -> int:
        return max(1, sum(case.length for _, case in self.cases))

    def written(self) -> dict[str, object]:
        cases = [[value, case.written()] for value, case in self.cases]
        return {"prime": self.prime, "cases": cases} if self.numbers.size > 2 else {}


class SharedFactors(NamedTuple):
    product: Constraint
    sum: Constraint
    cells: tuple[int, ...]
    sharing: Sharing

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout = state.layout
        live = state.live | layout.candidates_in(mask_of(self.cells))
        allowed = within(dict.fromkeys(self.product.cells + self.sum.cells), layout, live)
        keys = {"clue": self.product.name, "sum": self.sum.name, "shares": self.sharing.written()}
        return [write.clue("shares", allowed, false=step.eliminations, one_of=None, **keys)]


def exponents_of(number: int) -> dict[int, int]:
    """By prime. A factor that is too large to tell is left out."""
    exponents: dict[int, int] = {}
    divisor = 2
    while divisor**2 <= number and divisor <= _LARGEST_DIVISOR:
        if number % divisor:
            divisor += 1
        else:
            exponents[divisor], number = exponents.get(divisor, 0) + 1, number // divisor
    if 1 < number < divisor**2:
        exponents[number] = exponents.get(number, 0) + 1
    return exponents


def _sharing(numbers: Numbers, limits: range, budget: Budget) -> Sharing:
    """By the prime that leaves the fewest cases."""
    if numbers.size == 2:
        return Sharing(numbers)
    span = range(max(numbers.reach.start, limits.start), min(numbers.reach.stop, limits.stop))
    options = []
    for prime, exponent in exponents_of(numbers.product).items() or [(1, 0)]:
        divisor = prime ** -(-exponent // numbers.holders(prime))
        multiples = range(-(-span.start // divisor) * divisor, span.stop, divisor)
        if len(multiples) < budget.left // 2:
            budget.spend(len(multiples) + 100)
            options.append(([value for value in multiples if not numbers.product % value], prime, divisor))
    if not options:
        raise BudgetSpent
    values, prime, divisor = min(options, key=lambda option: (len(option[0]), -option[1]))
    cases = tuple((value, _sharing(numbers.without(value), limits, budget)) for value in values)
    return Sharing(numbers, prime, divisor, span, cases)


def _numbers(product: Constraint, added: Constraint, cells: list[int], state: State) -> Numbers | None:
    """If the two clues say just what these cells multiply to and add up to, and the product has many divisors."""
    assert product.product is not None
    assert added.linear is not None
    domains, total = domains_of(state), product.product[1]
    known = {cell: domains[cell][0] for cell in product.cells + added.cells if cell not in cells}
    factors = next(side for side in product.node.args if side is not total).args
    weights = {added.linear.weights.get(cell, 0) for cell in cells}
    if any(arg.args for arg in factors) or not is_plain(total) or not known.keys() >= set(total.cells()):
        return None
    if sum(arg.op == "cell" and arg.number in cells for arg in factors) > len(cells) or weights not in ({1}, {-1}):
        return None
    times = prod(arg.number if arg.op == "int" else known.get(arg.number, 1) for arg in factors)
    made = evaluator(total)(known)
    rest = added.linear.constant + sum(weight * known.get(cell, 0) for cell, weight in added.linear.weights.items())
    numbers = Numbers(len(cells), -rest * weights.pop(), made // (times or 1))
    if not times or made % times or min(numbers) <= 0:
        return None
    return numbers if prod(power + 1 for power in exponents_of(numbers.product).values()) > _FEW_DIVISORS else None


def shared_factors(state: State) -> Iterator[Step]:
    layout, model, budget = state.layout, model_of(state.layout), Budget(_WORK)
    for product in () if layout.size else (each for each in model.constraints if each.product):
        cells = open_cells(product, state)
        declared = [layout.variables[cell].values for cell in cells]
        if not 2 < len(cells) <= _MOST_NUMBERS or any(values[0] < 0 for values in declared):
            continue
        limits = range(min(values[0] for values in declared), max(values[-1] for values in declared) + 1)
        for added in (each for each in model.equations if {*open_cells(each, state)} == {*cells}):
            with suppress(BudgetSpent):
                numbers = _numbers(product, added, cells, state)
                if numbers and (sharing := _sharing(numbers, limits, budget)).sets and sharing.length <= MOST_ROWS:
                    kept = union(model.candidates(cell, values) for cell in cells for values in sharing.sets)
                    if removed := state.open & layout.candidates_in(mask_of(cells)) & ~kept:
                        yield Step("divisibility", SharedFactors(product, added, tuple(cells), sharing), 0, removed)
