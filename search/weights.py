"""Weights of cells, and how to make most of them zero.

A complete house has a fixed sum of digits. Taking one number off all its weights lowers every completion's score by
the same amount, so the best completion stays the best.
"""

from collections.abc import Sequence
from typing import NamedTuple

from whydoku.grid.layout import House, Layout, per_layout

_BORDER_WEIGHT = 6
_ROUNDS = 6


class Reduction(NamedTuple):
    """Every completion scores `constant` plus its digits times `weights`."""

    constant: int
    weights: tuple[int, ...]
    taken: dict[House, int]


def ring_of(cell: int, size: int) -> int:
    """0 at the border, rising towards the centre."""
    row, column = divmod(cell, size)
    return min(row, column, size - 1 - row, size - 1 - column)


def target_weights(size: int) -> tuple[int, ...]:
    return tuple(_BORDER_WEIGHT + ring_of(cell, size) for cell in range(size * size))


@per_layout(8)
def reduced(layout: Layout, weights: tuple[int, ...]) -> Reduction:
    """At least halves the cells with a weight, or changes nothing. It may miss the very fewest."""
    houses = [house for house in layout.houses if house.complete]
    kinds = list(dict.fromkeys(house.kind for house in houses))
    best = Reduction(0, weights, {})
    for first in range(len(kinds)):
        order = sorted(houses, key=lambda house: (kinds.index(house.kind) - first) % len(kinds))
        for sign in (1, -1):
            found = _descend(weights, order, sign)
            if _weighted(found.weights) < _weighted(best.weights):
                best = found
    # Less than that would be harder to follow than the weights as given, and no quicker.
    return best if 2 * _weighted(best.weights) <= _weighted(weights) else Reduction(0, weights, {})


def _weighted(weights: tuple[int, ...]) -> int:
    return len(weights) - weights.count(0)


def _descend(weights: Sequence[int], houses: list[House], sign: int) -> Reduction:
    """Zeroes each house's commonest weight in turn. Ties go to the highest or by `sign` the lowest, then swap."""
    left, taken = list(weights), dict.fromkeys(houses, 0)
    for turn in range(_ROUNDS):
        for house in houses:
            held = [left[cell] for cell in house.cells]
            common = max(sorted(set(held), reverse=(sign > 0) == (turn % 2 == 0)), key=held.count)
            taken[house] += common
            for cell in house.cells:
                left[cell] -= common
    constant = sum(amount * sum(house.values) for house, amount in taken.items())
    return Reduction(constant, tuple(left), {house: amount for house, amount in taken.items() if amount})
