"""Arithmetic tests that a comparison cannot hold, however its variables choose among their values."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import inf, prod

from whydoku.proof.formulas import RELATIONS, Formula, difference, value_of, variables

Domains = Mapping[str, Sequence[int]]  # each rising, and not empty
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_MOST_TRIED = 100  # values of a lone variable


def weights_of(formula: Formula) -> Counter[str] | None:
    terms = difference(formula)
    if terms is None:
        return None
    weights: Counter[str] = Counter()
    for weight, cell in terms:
        weights[cell] += weight
    return weights


def out_of_bounds(formula: Formula, domains: Domains, groups: Sequence[Sequence[str]]) -> bool:
    """Whether left minus right is always too small or too large. The variables of each group are all different."""
    if span(formula, domains) == (0, 0):
        return True
    if not isinstance(formula, tuple) or formula[0] not in RELATIONS:
        return False
    if (weights := weights_of(formula)) is not None:
        return _fails(formula[0], *_linear_span(weights, domains, groups))
    if separate := amounts_of(formula, domains):
        ends = (sum(end(own.values()) for own in separate.values()) for end in (min, max))
        if _fails(formula[0], *ends):
            return True
    (least, most), (other_least, other_most) = (_side_span(side, domains, groups) for side in formula[1:])
    return -inf not in (least, other_least) and _fails(formula[0], least - other_most, most - other_least)


def amounts_of(comparison: Formula, domains: Domains) -> dict[str, dict[int, int]] | None:
    """What each value of each variable adds to left minus right, if no term is about two. The constant's name is ""."""
    amounts = {"": {0: 0}}
    for times, term in _summands(("+", comparison[1], ("*", -1, comparison[2])), 1):
        cell, *others = variables(term) or [""]
        if others or len(values := domains[cell] if cell else [0]) > _MOST_TRIED:
            return None
        own = amounts.setdefault(cell, dict.fromkeys(values, 0))
        try:
            for value in values:
                own[value] += times * value_of(term, {cell: value})
        except ZeroDivisionError:
            return None
    return amounts


def _summands(formula: Formula, times: int) -> Iterator[tuple[int, Formula]]:
    match formula:
        case ("+", *terms):
            for term in terms:
                yield from _summands(term, times)
        case ("*", int(factor), term):
            yield from _summands(term, times * factor)
        case _:
            yield times, formula


def _linear_span(weights: Mapping[str, int], domains: Domains, groups: Sequence[Sequence[str]]) -> tuple[int, int]:
    negated = {cell: -weight for cell, weight in weights.items()}
    return _least(weights, domains, groups), -_least(negated, domains, groups)


def _side_span(side: Formula, domains: Domains, groups: Sequence[Sequence[str]]) -> tuple[float, float]:
    """A product of n different positive numbers is at least that of the n smallest on offer, and so for the most."""
    if (weights := weights_of(("==", side, 0))) is not None:
        return _linear_span(weights, domains, groups)
    low, high = span(side, domains)
    factors = side[1:]
    different = len(set(factors)) == len(factors) and any(set(factors) <= set(group) for group in groups)
    if side[0] == "*" and different and all(domains[cell][0] > 0 for cell in factors):
        count = len(factors)
        ends = sorted({value for cell in factors for value in (*domains[cell][:count], *domains[cell][-count:])})
        return max(low, prod(ends[:count])), min(high, prod(ends[-count:]))
    return low, high


def _fails(relation: str, low: float, high: float) -> bool:
    """Given the least and the greatest that left minus right can be."""
    if relation in ("==", "!="):
        return low > 0 or high < 0 if relation == "==" else low == high == 0
    return {"<": low >= 0, "<=": low > 0, ">": high <= 0, ">=": high < 0}[relation]


def plainly_false(formula: Formula, domains: Domains) -> bool:
    """A quick test by bounds and known factors. It may miss that a formula is false, but is never wrong."""
    if not isinstance(formula, tuple):
        return bool(formula == 0)
    if formula[0] == "and":
        return any(plainly_false(operand, domains) for operand in formula[1:])
    if formula[0] not in RELATIONS:
        return False
    match formula:
        case ("==", ("*", int(factor), *_), int(product)) if factor and product % factor:
            return True
    (least, most), (other_least, other_most) = span(formula[1], domains), span(formula[2], domains)
    return -inf not in (least, other_least) and _fails(formula[0], least - other_most, most - other_least)


def _least(weights: Mapping[str, int], domains: Domains, groups: Sequence[Sequence[str]]) -> int:
    """Among different variables whose weights share a sign, the heaviest takes the best value, and so on down."""
    alone = {cell: weight * domains[cell][0 if weight > 0 else -1] for cell, weight in weights.items() if cell}
    total = weights.get("", 0)
    for group in groups:
        for sign in (1, -1):
            cells = [cell for cell in group if cell in alone and sign * weights[cell] > 0]
            values = sorted({sign * value for cell in cells for value in domains[cell][::sign][: len(cells)]})
            heaviest = sorted((abs(weights[cell]) for cell in cells), reverse=True)
            together = sum(weight * value for weight, value in zip(heaviest, values, strict=False))
            total += max(together, sum([alone.pop(cell) for cell in cells]))
    return total + sum(alone.values())


def _truth_span(formula: Formula, domains: Domains) -> tuple[int, int]:
    """Of a comparison. One that is about a single variable is tried value by value."""
    op, left, right = formula
    cells = variables(formula)
    if len(cells) == 1 and len(domains[cells[0]]) <= _MOST_TRIED:
        try:
            truths = [value_of(formula, {cells[0]: value}) for value in domains[cells[0]]]
        except ZeroDivisionError:
            return 0, 1
        return min(truths), max(truths)
    if op in ("==", "!=") and cells == [left, right] and set(domains[left]).isdisjoint(domains[right]):
        return int(op == "!="), int(op == "!=")
    (least, most), (other_least, other_most) = span(left, domains), span(right, domains)
    if -inf in (least, other_least):
        return 0, 1
    gap = least - other_most, most - other_least
    return int(_fails(_OPPOSITE[op], *gap)), int(not _fails(op, *gap))


def span(formula: Formula, domains: Domains) -> tuple[float, float]:
    """Wherever the formula has a value, it lies within this."""
    if not isinstance(formula, tuple):
        return (domains[formula][0], domains[formula][-1]) if isinstance(formula, str) else (formula, formula)
    if formula[0] in RELATIONS:
        return _truth_span(formula, domains)
    op, spans = formula[0], [span(operand, domains) for operand in formula[1:]]
    lows, highs = zip(*spans, strict=True)
    low, high = spans[0]
    if -inf in lows:
        return -inf, inf
    if op in ("and", "or", "not") and min(lows) >= 0 and max(highs) <= 1:
        if op == "not":
            return 1 - high, 1 - low
        op = "min" if op == "and" else "max"
    if op in ("+", "min", "max"):
        combine: Callable[..., float] = sum if op == "+" else min if op == "min" else max
        return combine(lows), combine(highs)
    if op == "abs":
        return max(0, low, -high), max(high, -low)
    if op == "**" and lows[1] == highs[1] and 0 <= lows[1] <= 100:
        powers = [end ** lows[1] for end in (low, high, 0) if low <= end <= high]
        return min(powers), max(powers)
    if op != "*":
        return -inf, inf
    for factor in spans[1:]:
        products = [a * b for a in (low, high) for b in factor]
        low, high = min(products), max(products)
    return low, high


def wrong_remainders(formula: Formula, domains: Domains, cell: str, modulus: int) -> list[int]:
    """The values of a cell that leave a linear equation a remainder, where each other term has a fixed one."""
    weights = weights_of(formula)
    if weights is None or formula[0] != "==":
        return []
    others = [
        {weight * v % modulus for v in domains[name]} for name, weight in weights.items() if name not in ("", cell)
    ]
    if any(len(remainders) > 1 for remainders in others):
        return []
    rest = weights[""] + sum(map(sum, others))
    return [value for value in domains[cell] if (weights[cell] * value + rest) % modulus]


def non_factors(formula: Formula, domains: Domains, cell: str) -> list[int]:
    """The values of a cell that do not divide the known, nonzero product that it is a factor of."""
    if isinstance(formula, tuple) and formula[0] == "==":
        for side, total in (formula[1:], formula[:0:-1]):
            low, high = span(total, domains)
            if isinstance(side, tuple) and side[0] == "*" and cell in side[1:] and low == high != 0:
                return [value for value in domains[cell] if value == 0 or low % value]
    return []


def is_solvable(formula: Formula, cell: str) -> bool:
    """Whether it is an equation of the first degree in this variable."""
    return isinstance(formula, tuple) and formula[0] == "==" and _degree(("+", *formula[1:]), cell) == 1


def _degree(formula: Formula, cell: str) -> int:
    if not isinstance(formula, tuple):
        return int(formula == cell)
    degrees = [_degree(operand, cell) for operand in formula[1:]]
    return max(degrees) if formula[0] == "+" else sum(degrees) if formula[0] == "*" else 2 * any(degrees)


def roots(equation: Formula, values: Mapping[str, int], cell: str, domain: Sequence[int]) -> Sequence[int]:
    """A part of the domain that holds every solution of an equation that `is_solvable` for the cell."""
    gap = ("+", equation[1], ("*", -1, equation[2]))
    try:
        at_0, at_1 = (value_of(gap, {**values, cell: value}) for value in (0, 1))
    except ZeroDivisionError:
        return ()
    if at_0 == at_1:
        return () if at_0 else domain
    root = at_0 // (at_0 - at_1)
    return domain[bisect_left(domain, root) : bisect_right(domain, root)]
