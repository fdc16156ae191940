"""The solutions of a position. With no constraints but killer cages, that is an exact cover of its units."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Protocol

from whydoku.grid.bits import as_bytes, mask_of
from whydoku.grid.layout import Layout, per_thread
from whydoku.grid.rules import RuleId
from whydoku.grid.state import State
from whydoku.kernels.dlx import Links
from whydoku.search.exact_cover import Undecided, count_solutions, each_solution

_FIRST_TURN = 5_000  # nodes of first-fail search
COVER_NODES_PER_NODE = 300  # that take about as long
_COVER_NODES_PER_KERNEL_NODE = 5


class Search(Protocol):
    """One pass over the solutions of a position. Any part of it may raise OutOfTime."""

    @property
    def nodes(self) -> int: ...

    @property
    def found(self) -> int:
        """How many solutions it has passed so far."""

    def solutions(self) -> Iterator[int]:
        """The solutions not yet passed, each as a mask of candidates."""

    def count(self, limit: int | None = None) -> int:
        """Passes the rest, or stops at `limit` in all, and returns `found`."""


def _links(layout: Layout) -> Links:
    if not layout.constraints:
        return Links(*layout.flat_candidates, bytes(layout.exact))
    from whydoku.search.cage_cover import cover_with_cages

    return Links(*cover_with_cages(layout))


_spare_links = per_thread(_links)


class CoverSearch:
    def __init__(self, state: State, most_nodes: int | None = None, links: Links | None = None) -> None:
        self._links, self._most_nodes, self._everything = (
            links or _links(state.layout),
            most_nodes,
            state.layout.everything,
        )
        options = (1 << self._links.option_count) - 1  # any beyond the candidates are the digit sets of cages
        self._links.start(as_bytes(state.live | options & ~self._everything, self._links.option_count))
        self._ahead: list[list[int]] = []  # solutions that `settles` came upon

    @property
    def nodes(self) -> int:
        return self._links.nodes

    @property
    def found(self) -> int:
        return self._links.found - len(self._ahead)

    def solutions(self) -> Iterator[int]:
        while self._ahead:
            yield mask_of(self._ahead.pop(0)) & self._everything
        yield from (mask_of(options) & self._everything for options in each_solution(self._links, self._most_nodes))

    def count(self, limit: int | None = None) -> int:
        del self._ahead[: None if limit is None else max(limit - self.found, 0)]
        return self.found if self._ahead else count_solutions(self._links, limit)

    def settles(self, nodes: int) -> bool:
        """Goes on for about this many nodes, and tells whether it has reached a second solution or the end."""
        with suppress(Undecided):
            for options in islice(each_solution(self._links, self.nodes + nodes), 2 - len(self._ahead)):
                self._ahead.append(options)
            return True
        return False


class RacedSearch:
    """For extra houses and cages. Dancing links is the quicker to start, but can lose itself for minutes.

    So it takes turns with first-fail search, and the first to settle whether there are two solutions does the job.
    """

    def __init__(self, state: State) -> None:
        self._state = state
        self._winner: Search | None = None

    @property
    def nodes(self) -> int:
        return self._winner.nodes if self._winner else 0

    @property
    def found(self) -> int:
        return self._winner.found if self._winner else 0

    def solutions(self) -> Iterator[int]:
        yield from self._decided().solutions()

    def count(self, limit: int | None = None) -> int:
        return self._decided().count(limit)

    def _decided(self) -> Search:
        if self._winner is None:
            self._winner = self._race()
        return self._winner

    def _race(self) -> Search:
        if self._state.layout.constraints:
            from whydoku.grid.totals import misadded

            if misadded(self._state.layout):  # which only arithmetic sees at once
                return _first_fail(self._state)
        cover, nodes = CoverSearch(self._state), _FIRST_TURN
        while not cover.settles(nodes * _COVER_NODES_PER_KERNEL_NODE):
            with suppress(Undecided):
                _first_fail(self._state, most_nodes=nodes).count(2)
                return _first_fail(self._state)
            nodes *= 3
        return cover


def is_exact_cover(layout: Layout) -> bool:
    if not layout.size or not layout.constraints:
        return bool(layout.size)
    from whydoku.search.cage_cover import covers_every_constraint

    return covers_every_constraint(layout)


def search(state: State, *, without: Iterable[RuleId] = (), most_nodes: int | None = None) -> Search:
    """It ignores the rules `without`. Past `most_nodes`, its `solutions` raise Undecided."""
    if is_exact_cover(state.layout) and not without:
        raced = most_nodes is None and "extra-houses" in state.layout.features
        return RacedSearch(state) if raced else CoverSearch(state, most_nodes)
    return _first_fail(state, without, most_nodes)


def _first_fail(state: State, without: Iterable[RuleId] = (), most_nodes: int | None = None) -> Search:
    if state.layout.size:
        from whydoku.search.propagation import PropagationSearch, kernel_for

        if kernel := kernel_for(state.layout, frozenset(without)):
            return PropagationSearch(state, kernel, most_nodes)
    from whydoku.search.first_fail import FirstFailSearch

    return FirstFailSearch(state, without=without, most_nodes=most_nodes)


def has_solution(state: State) -> bool:
    """For thousands of small searches in one layout, where setting each up would be most of the work."""
    if is_exact_cover(state.layout):
        return CoverSearch(state, links=_spare_links(state.layout)).count(1) > 0
    if state.layout.size:
        from whydoku.search.propagation import PropagationSearch, spare_kernel

        if kernel := spare_kernel(state.layout):
            return PropagationSearch(state, kernel).count(1) > 0
    return search(state).count(1) > 0


def first_solutions(state: State, limit: int = 2) -> list[int]:
    """Two are enough to tell none, one and several apart."""
    layout = state.layout
    plain = layout.size and not layout.constraints and "extra-houses" not in layout.features
    return list(islice((CoverSearch(state, links=_spare_links(layout)) if plain else search(state)).solutions(), limit))
