"""Replays the cases of positive numbers, taken in any order, whose sum and product are known.

If p**e divides the product, one number is a multiple of p**ceil(e / h), where h of them can be multiples of the prime
p: all n, or n - 1 if p does not divide the sum. That number x divides the product, and by the inequality of the means,
x * ((sum - x) / (n - 1))**(n - 1) is at least the product. Each such x must be a case. Two numbers solve a quadratic.
"""

from collections.abc import Iterator, Mapping
from math import isqrt, prod
from typing import Any

from whydoku.proof.fillings import MOST_TRIALS
from whydoku.proof.formulas import Formula, value_of, variables
from whydoku.proof.limits import Domains, weights_of
from whydoku.proof.terms import Rejected

_LARGEST_PRIME = 10**8


def shared_values(product: Formula, added: Formula, domains: Domains, shares: Mapping[str, Any]) -> set[int]:
    """Those that some case gives to one of the unknowns."""
    unknown = [name for name, values in domains.items() if len(values) > 1]
    known = {name: values[0] for name, values in domains.items() if len(values) == 1}
    made, total = _product(product, unknown, known), _sum(added, unknown, known)
    low, high = min(domains[name][0] for name in unknown), max(domains[name][-1] for name in unknown)
    if made <= 0 or total <= 0 or low < 0 or len(unknown) < 2:
        raise Rejected("the clues do not give the sum and the product of the same positive numbers")
    return {*_Cases(low, high).values(len(unknown), total, made, shares)}


def _product(formula: Formula, unknown: list[str], known: Mapping[str, int]) -> int:
    """0 unless the formula says what the unknowns, each taken once, multiply to."""
    for side, total in (formula[1:], formula[:0:-1]) if formula[0] == "==" else ():
        factors = side[1:] if isinstance(side, tuple) and side[0] == "*" else ()
        rest = [factor for factor in factors if factor not in unknown]
        once_each = sorted(factor for factor in factors if factor in unknown) == sorted(unknown)
        if once_each and all(name in known for name in variables(("+", total, *rest))):
            try:
                made, left = divmod(value_of(total, known), prod(value_of(factor, known) for factor in rest))
            except ZeroDivisionError:
                return 0
            return 0 if left else made
    return 0


def _sum(formula: Formula, unknown: list[str], known: Mapping[str, int]) -> int:
    """Likewise for what they add up to."""
    weights = weights_of(formula)
    if weights is None or formula[0] != "==" or {weights[name] for name in unknown} not in ({1}, {-1}):
        return 0
    if not {*weights} <= {"", *unknown, *known}:  # a carry
        return 0
    return -weights[unknown[0]] * (weights[""] + sum(weights[name] * value for name, value in known.items()))


class _Cases:
    def __init__(self, low: int, high: int) -> None:
        self._low, self._high, self._trials = low, high, 0

    def values(self, count: int, total: int, product: int, shares: Mapping[str, Any]) -> Iterator[int]:
        """Those of the cases that work out."""
        if count == 2:
            gap = isqrt(max(0, total**2 - 4 * product))
            yield from ((total - gap) // 2, (total + gap) // 2) if gap**2 == total**2 - 4 * product else ()
            return
        divisor, cases, rest = (
            self._divisor(int(shares["prime"]), count, total, product),
            dict(shares["cases"]),
            count - 1,
        )
        multiples = range(max(1, -(-self._low // divisor)) * divisor, min(total, self._high + 1), divisor)
        self._spend(len(multiples))
        for value in multiples:
            if not product % value and value * (total - value) ** rest >= product * rest**rest:
                if value not in cases:
                    raise Rejected("the cases leave out that one of the numbers is {value}", value=value)
                if others := list(self.values(rest, total - value, product // value, cases[value])):
                    yield from (value, *others)

    def _divisor(self, prime: int, count: int, total: int, product: int) -> int:
        """1 stands for no prime at all."""
        if not 0 < prime <= _LARGEST_PRIME or any(not prime % each for each in range(2, isqrt(prime) + 1)):
            raise Rejected("{value} is not a prime of at most 8 digits", value=prime)
        self._spend(isqrt(prime))
        exponent = 0
        while prime > 1 and not product % prime ** (exponent + 1):
            exponent += 1
        return int(prime ** -(-exponent // (count - bool(total % prime))))

    def _spend(self, trials: int) -> None:
        self._trials += trials
        if self._trials > MOST_TRIALS:
            raise Rejected("there are too many fillings to go through")
