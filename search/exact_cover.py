"""Exact cover for any items and options, on the dancing-links kernel."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from operator import index
from typing import Generic, Protocol, TypeVar

from whydoku.grid.bits import as_bytes, mask_of, members
from whydoku.grid.clock import check_time
from whydoku.grid.layout import flatten
from whydoku.kernels.dlx import EXHAUSTED, FOUND, Links

Name = TypeVar("Name", bound=Hashable)

# The kernel hands control back this often, so that Ctrl-C and the time limit are noticed.
_NODES_PER_RUN = 5_000
_NEVER = -1


class Undecided(Exception):
    """The search used up the nodes that it was allowed."""


class Kernel(Protocol):
    """A search that runs for a while and hands control back, as Links does."""

    @property
    def nodes(self) -> int: ...

    @property
    def found(self) -> int: ...

    def run(self, stop_at: int, nodes: int, /) -> int: ...

    def solution(self) -> list[int]: ...


def each_solution(links: Kernel, most_nodes: int | None = None) -> Iterator[list[int]]:
    """The remaining solutions of a started search, as option numbers."""
    while most_nodes is None or links.nodes < most_nodes:
        outcome = links.run(links.found + 1, _NODES_PER_RUN)
        if outcome == EXHAUSTED:
            return
        if outcome == FOUND:
            yield links.solution()
        check_time()
    raise Undecided


def count_solutions(links: Kernel, limit: int | None) -> int:
    """Runs a started search to its end, or until it has found `limit` solutions in all."""
    stop_at = _NEVER if limit is None or limit.bit_length() > 62 else limit
    while links.found != stop_at and links.run(stop_at, _NODES_PER_RUN) != EXHAUSTED:
        check_time()
    return links.found


class ExactCover(Generic[Name]):
    """Chooses options so that each primary item is covered exactly once, and each secondary item at most once.

    `options` maps a name to the items that it covers. Without `primary`, every item that is not secondary is primary.

    >>> list(ExactCover({"a": [1, 2], "b": [3], "c": [2, 3]}).solutions())
    [['a', 'b']]
    """

    def __init__(
        self,
        options: Mapping[Name, Iterable[Hashable]],
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
    ) -> None:
        covered = {name: list(items) for name, items in options.items()}
        optional = dict.fromkeys(secondary)
        if primary is None:
            primary = (item for items in covered.values() for item in items if item not in optional)
        required = dict.fromkeys(primary)
        if both := [item for item in required if item in optional]:
            raise ValueError(f"item {both[0]!r} is both primary and secondary")
        number = {item: place for place, item in enumerate([*required, *optional])}
        for name, items in covered.items():
            if unknown := [item for item in items if item not in number]:
                raise ValueError(f"option {name!r} covers {unknown[0]!r}, which is neither primary nor secondary")
            if len(set(items)) < len(items):
                raise ValueError(f"option {name!r} covers an item twice")
            if not any(item in required for item in items):
                raise ValueError(f"option {name!r} covers no primary item")
        self._names = list(covered)
        self._starts, self._items = flatten([[number[item] for item in items] for items in covered.values()])
        self._primary = bytes([1] * len(required) + [0] * len(optional))

    def solutions(self) -> Iterator[list[Name]]:
        """Finds the solutions one at a time. Each lists its options in the order in which they were given."""
        for chosen in each_solution(self._start()):
            yield [self._names[option] for option in sorted(chosen)]

    def count(self, limit: int | None = None) -> int:
        """The number of solutions, counting no further than `limit`."""
        if limit is not None and limit < 0:
            raise ValueError("limit must not be negative")
        return count_solutions(self._start(), limit)

    def best(self, weights: Mapping[Name, int], *, minimize: bool = False) -> tuple[int, list[Name]] | None:
        """The greatest total weight and a solution that has it, or None. Options not in `weights` weigh 0.

        >>> ExactCover({"a": [1], "b": [2], "c": [1, 2]}).best({"a": 2, "b": 2, "c": 3})
        (4, ['a', 'b'])
        """
        from whydoku.search.optimise import Maximiser

        known, sign = set(self._names), -1 if minimize else 1
        if unknown := [name for name in weights if name not in known]:
            raise ValueError(f"{unknown[0]!r} has a weight but is not an option")
        maximiser = Maximiser(
            (self._starts, self._items, self._primary),
            [sign * index(weights.get(name, 0)) for name in self._names],
            lambda allowed: map(mask_of, each_solution(self._start(allowed))),
        )
        for _ in maximiser.run((1 << len(self._names)) - 1):
            pass
        best = maximiser.best
        return None if best is None else (sign * best.score, [self._names[option] for option in members(best.options)])

    def _start(self, allowed: int = -1) -> Links:
        links = Links(self._starts, self._items, self._primary)
        links.start(as_bytes(allowed & ((1 << len(self._names)) - 1), len(self._names)))
        return links
