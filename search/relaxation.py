"""The bound of a weighted exact cover, and the positions that it is worked out for."""

import os
from array import array
from collections.abc import MutableSequence, Sequence
from functools import cache
from itertools import pairwise
from math import log2
from typing import NamedTuple

from whydoku.grid.bits import mask_of, members
from whydoku.grid.clock import check_time
from whydoku.grid.layout import flatten
from whydoku.kernels import lp_bound

# Prices are fixed-point numbers with this many binary places.
_PLACES = 14
_WORD_BITS = 56  # for all gains together, which leaves the prices some room in a machine word
_STEPS = 64  # as in the kernel
_COOLNESS = 14  # an option's share halves for about each _STEPS / 2 ** _COOLNESS of the slack that it lags
_SWEEPS = 6
_PATIENCE = 16  # repricing goes on while a round gains this fraction of the slack
_TABLES = (
    array("i", [round(2 ** (16 - lag / _STEPS)) for lag in range(14 * _STEPS)]),
    array("i", [round(_STEPS * log2(1 + part / 256)) for part in range(256)]),
)


Cover = tuple["array[int]", "array[int]", bytes]  # the arguments of Links


class BoundedNode(NamedTuple):
    live: bytearray
    reduced: MutableSequence[int]

    def copy(self) -> "BoundedNode":
        return BoundedNode(self.live[:], self.reduced[:])


@cache
def _unbounded_pricing() -> type[lp_bound.Pricing]:
    """The kernel run from its source, on Python's integers, which cannot overflow."""
    from runpy import run_path

    kernel: type[lp_bound.Pricing] = run_path(os.path.join(os.path.dirname(lp_bound.__file__), "lp_bound.py"))[
        "Pricing"
    ]
    return kernel


class Relaxation:
    """Gains too long for machine words are rounded up, which blurs the bound, unless it is `unbounded` and slow."""

    def __init__(self, cover: Cover, gains: Sequence[int], *, unbounded: bool = False) -> None:
        starts, items, primary = cover
        self._option_count = len(gains)
        # An item that need not be covered gets an option of its own, which stands for leaving it out.
        options: list[Sequence[int]] = [items[first:end] for first, end in pairwise(starts)]
        options += [[item] for item, needed in enumerate(primary) if not needed]
        holders: list[list[int]] = [[] for _ in primary]
        for option, covered in enumerate(options):
            for item in covered:
                holders[item].append(option)
        self._dropped = 0 if unbounded else max(sum(map(abs, gains)).bit_length() + _PLACES - _WORD_BITS, 0)
        self.blur = (1 << self._dropped) - 1  # gaps as small as this are better left to unbounded integers
        padded = [*gains, *[0] * (len(options) - len(gains) + 1)]
        self._counts = bytes(map(bool, padded))
        fixed = list(map(self._fixed, padded))
        self._gains: MutableSequence[int] = fixed if unbounded else array("q", fixed)
        kernel = _unbounded_pricing() if unbounded else lp_bound.Pricing
        self._kernel = kernel(flatten(options), flatten(holders), _TABLES, self._gains[:])
        self._heat = 0

    def node(self, allowed: int) -> BoundedNode | None:
        """The position with these options once the forced ones are taken, or None if that leaves an item uncovered."""
        live = bytearray(self._option_count) + b"\1" * (len(self._gains) - 1 - self._option_count)
        for option in members(allowed):
            live[option] = 1
        node = BoundedNode(live, self._gains[:])
        return node if self._kernel.settle(*node) else None

    def options(self, node: BoundedNode) -> int:
        return mask_of(option for option in range(self._option_count) if node.live[option])

    def tighten(self, node: BoundedNode, target: int) -> int:
        """A bound for those of the node's solutions that reach `target`. Options that none of them uses are removed."""
        kernel, goal, failed = self._kernel, self._fixed(target), target - 1
        if not kernel.settle(*node):
            return failed
        last = bound = kernel.bound(node.reduced)
        point = self._fixed(1)
        slack = bound - goal + point
        self._heat = max(slack.bit_length() - _COOLNESS, 0)
        rounds = 0
        while bound >= goal:
            check_time()
            kernel.reprice(node.reduced, self._heat, _SWEEPS)
            latest = kernel.bound(node.reduced)
            bound = min(bound, latest)
            if latest >= goal and kernel.discard(node.live, latest - goal) and not kernel.settle(*node):
                return failed
            if rounds and (last - latest) * _PATIENCE < latest - goal + point:
                break
            last, rounds = latest, rounds + 1
        return self._whole(bound) if bound >= goal else failed

    def rough_bound(self, node: BoundedNode) -> int:
        """The bound of a position fresh from `node`, before any search for prices."""
        return self._whole(self._kernel.bound(node.reduced))

    def split(self, node: BoundedNode, *, boldly: bool) -> tuple[BoundedNode, BoundedNode] | None:
        """The node just tightened, with and without one option. None once every option with a gain is decided.

        The option is one that the relaxation half takes, or `boldly` the one that it is surest of.
        """
        option = self._kernel.nearest(node.reduced, self._counts, 0 if boldly else -(_STEPS * 3 // 4 << self._heat))
        if option < 0:
            return None
        taken, left = node.copy(), node.copy()
        self._kernel.take(taken.live, option)
        left.live[option] = 0
        return taken, left

    def _fixed(self, gain: int) -> int:
        return -(-gain << _PLACES >> self._dropped)

    def _whole(self, fixed: int) -> int:
        return fixed << self._dropped >> _PLACES
