"""Propagators: each takes the domains of its cells and gives narrower ones, with an empty one for a failure.

A domain is a mask over the puzzle's `Scale`, the rising list of every value that some cell can take.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from math import gcd

from whydoku.grid.bits import holders_by_bit, lowest, members, union
from whydoku.grid.clues.intervals import FALSE, Span
from whydoku.grid.constraints import Constraint, LinearForm

Masks = Sequence[int]
Narrow = Callable[[Masks], Masks]
FAILED = (0,)


class Scale(list[int]):
    def span(self, mask: int) -> Span:
        return self[(mask & -mask).bit_length() - 1], self[mask.bit_length() - 1]

    def between(self, low: int, high: int) -> int:
        return max(0, (1 << bisect_right(self, high)) - (1 << bisect_left(self, low)))

    def values(self, mask: int) -> list[int]:
        return [self[rank] for rank in members(mask)]

    def keep(self, mask: int, wanted: Callable[[int], object]) -> int:
        bits = bin(mask)[:1:-1]
        return int(
            "".join("1" if bit == "1" and wanted(v) else "0" for bit, v in zip(bits, self, strict=False))[::-1], 2
        )


def by_bounds(constraint: Constraint, scale: Scale) -> Narrow:
    """Bounds propagation. A constraint that is not plain arithmetic also tests each value of its last open cell."""
    linear = constraint.linear
    if linear is None:
        return partial(_last_cell if constraint.node.op == "!=" else _shaved, constraint, scale)
    weights = [linear.weights.get(cell, 0) for cell in constraint.cells]
    return partial(_unequal if linear.op == "!=" else _linear, weights, linear, scale)


def by_bounds_and_factors(constraint: Constraint, scale: Scale) -> Narrow:
    """A linear equation also fails if its terms all move in steps of some factor, and so can never make up the rest."""
    linear, narrow = constraint.linear, by_bounds(constraint, scale)
    if linear is None or linear.op != "==":
        return narrow
    weights = [linear.weights.get(cell, 0) for cell in constraint.cells]

    def checked(masks: Masks) -> Masks:
        factor, rest = 0, linear.constant
        for weight, mask in zip(weights, masks, strict=True):
            top = scale[mask.bit_length() - 1]
            rest += weight * top
            if mask & (mask - 1):
                close = top - scale[(mask ^ 1 << mask.bit_length() - 1).bit_length() - 1] == 1
                factor = gcd(factor, weight if close else weight * gcd(*(top - value for value in scale.values(mask))))
        return FAILED if factor and rest % factor else narrow(masks)

    return checked


def _linear(weights: list[int], linear: LinearForm, scale: Scale, masks: Masks) -> Masks:
    spans = [scale.span(mask) for mask in masks]
    least = most = linear.constant
    for weight, (low, high) in zip(weights, spans, strict=True):
        least += weight * (low if weight > 0 else high)
        most += weight * (high if weight > 0 else low)
    if linear.op == "<=":
        most = abs(most - least)  # room enough for any fall
    if least > 0 or most < 0:
        return FAILED
    narrowed = list(masks)
    for at, (weight, (low, high)) in enumerate(zip(weights, spans, strict=True)):
        if weight and low < high:
            rise, fall = (-least // weight, most // weight) if weight > 0 else (most // -weight, least // weight)
            if min(rise, fall) < high - low:
                narrowed[at] &= scale.between(high - fall, low + rise)
    return narrowed


def _unequal(weights: list[int], linear: LinearForm, scale: Scale, masks: Masks) -> Masks:
    total, last = linear.constant, None
    for at, (weight, mask) in enumerate(zip(weights, masks, strict=True)):
        if not mask & (mask - 1):
            total += weight * scale[mask.bit_length() - 1]
        elif weight and last is not None:
            return masks
        elif weight:
            last = at
    if last is None:
        return masks if total else FAILED
    value, rest = divmod(-total, weights[last])
    return masks if rest else [*masks[:last], masks[last] & ~scale.between(value, value), *masks[last + 1 :]]


def _last_cell(constraint: Constraint, scale: Scale, masks: Masks) -> Masks:
    open_at = [at for at, mask in enumerate(masks) if mask & (mask - 1)]
    if len(open_at) > 1:
        return masks
    values = {cell: scale[mask.bit_length() - 1] for cell, mask in zip(constraint.cells, masks, strict=True)}
    if not open_at:
        return masks if constraint.holds(values) else FAILED
    [at] = open_at

    def fits(value: int) -> bool:
        values[constraint.cells[at]] = value
        return constraint.holds(values)

    return [*masks[:at], scale.keep(masks[at], fits), *masks[at + 1 :]]


def _shaved(constraint: Constraint, scale: Scale, masks: Masks) -> Masks:
    """Cuts from each end of each domain the longest run that interval arithmetic shows to be false."""
    spans = {cell: scale.span(mask) for cell, mask in zip(constraint.cells, masks, strict=True)}
    if constraint.span(spans) == FALSE:
        return FAILED

    def first_possible(cell: int, ranks: range) -> int:
        def possible(rank: int) -> bool:
            ends = scale[ranks[0]], scale[rank]
            spans[cell] = ends if ranks.step > 0 else ends[::-1]
            return constraint.span(spans) != FALSE

        return ranks[0] if possible(ranks[0]) else ranks[min(bisect_left(ranks, True, key=possible), len(ranks) - 1)]

    narrowed = []
    for cell, mask in zip(constraint.cells, masks, strict=True):
        if mask & (mask - 1):
            low = first_possible(cell, range(lowest(mask), mask.bit_length()))
            high = first_possible(cell, range(mask.bit_length() - 1, low - 1, -1))
            mask &= (2 << high) - (1 << low)
            spans[cell] = scale.span(mask)
        narrowed.append(mask)
    return _last_cell(constraint, scale, narrowed) if all(narrowed) else FAILED


def by_counting(masks: Masks) -> Masks:
    """For a house: its cells need as many values, and if there are no more, a value with one place goes there."""
    once = twice = 0
    for mask in masks:
        twice |= once & mask
        once |= mask
    spare = once.bit_count() - len(masks)
    if spare:
        return masks if spare > 0 else FAILED
    lone = once & ~twice
    return [mask if not (own := mask & lone) else 0 if own & (own - 1) else own for mask in masks]


def by_rows(rows: Sequence[Masks]) -> Narrow:
    """Keeps the values that some row supports. A row gives each cell one value, or if it is loose, a choice of them."""
    if not rows:
        return lambda _: FAILED
    holders = [holders_by_bit(column) for column in zip(*rows, strict=True)]

    def narrow(masks: Masks) -> Masks:
        alive = -1
        for mask, by_value in zip(masks, holders, strict=True):
            alive &= union([held for bit, held in by_value.items() if bit & mask])
        return [
            mask & sum([bit for bit, held in by_value.items() if held & alive])
            for mask, by_value in zip(masks, holders, strict=True)
        ]

    return narrow


def by_sets(sets: Sequence[int]) -> Narrow:
    """For different cells that together take one of these sets of values, in any order."""

    def narrow(masks: Masks) -> Masks:
        present = usable = 0
        for mask in masks:
            present |= mask
        for values in sets:
            if not values & ~present and all(values & mask for mask in masks):
                usable |= values
        return by_counting([mask & usable for mask in masks])

    return narrow
