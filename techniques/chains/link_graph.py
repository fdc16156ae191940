"""A set of strong links with the weak links between them, and the search for its chains, shortest first."""

from array import array
from collections.abc import Callable, Iterator
from heapq import heapify, heappop, heappush
from itertools import starmap
from typing import NamedTuple

from whydoku.grid.bits import mask_of, union
from whydoku.grid.layout import LazyTable, flatten
from whydoku.grid.state import State, view
from whydoku.kernels.alternating import Implications
from whydoku.techniques.budget import Budget
from whydoku.techniques.chains.chain import Chain, Loop, Strong
from whydoku.techniques.chains.links import (
    LinkList,
    in_cells,
    in_houses,
    plain_links,
    with_almost_locked_sets,
    with_groups,
)
from whydoku.techniques.chains.pairs import forbidden_pairs, weak_tally, weakly_linked
from whydoku.techniques.views import tally_of

MOST_STRONG_LINKS = 16
BUDGET = 200_000_000  # links followed by one finder in one position
_ANY_LENGTH = 1 << 20
_NODES_PER_BATCH = 620  # between looks at the budget and the clock
_NO_GROUPS = flatten([])


class PathQuery(NamedTuple):
    """Does the literal `start` lead to `goal` (see the kernel)? It takes at least `length` links."""

    length: int
    start: int
    goal: int
    link: int = -1  # for a loop through an almost locked set: which link closes it, as several may join two nodes


class FoundChain(NamedTuple):
    chain: Chain
    result: int


class LinkGraph:
    def __init__(self, state: State, links: LinkList, *, through_cells: bool = True) -> None:
        """Without `through_cells`, a weak link keeps to one value, and so never comes from a pair constraint."""
        layout = state.layout
        self.state = state
        self._links = links
        self._paired = through_cells and bool(forbidden_pairs(layout))
        self._graph = Implications(
            weak_tally(state) if self._paired else tally_of(state),
            flatten(links.groups) if links.groups else _NO_GROUPS,
            array("i", links.ends),
            0 if through_cells else layout.cell_count,
        )
        self._surveyed = 0  # strong links

    def surveyed(self, most_links: int = _ANY_LENGTH) -> Implications:
        """The kernel, once it knows the shortest walks of at least this many strong links."""
        graph = self._graph
        if self._surveyed < most_links:
            budget = Budget(BUDGET)
            for first in range(0, graph.linked_count, _NODES_PER_BATCH):
                before = graph.work
                graph.survey(first, min(first + _NODES_PER_BATCH, graph.linked_count), most_links)
                budget.spend(graph.work - before)
            self._surveyed = most_links
        return graph

    def suspect_values(self) -> set[int]:
        """The values that might lose a candidate to a chain. Narrower searches skip the rest."""
        value_of = self.state.layout.value_of
        return {value_of[start >> 1] for _, start, _ in self.surveyed().refutable()}

    def eliminating(self) -> Iterator[FoundChain]:
        """For each candidate that a chain removes, and no earlier one did, the shortest such chain."""
        budget, state = Budget(BUDGET), self.state

        def read(_: PathQuery, nodes: list[int]) -> FoundChain:
            chain = self._chain(nodes[1:-1])
            paired = weakly_linked(state.layout, chain.ends) & state.open & ~chain.candidates if self._paired else 0
            return FoundChain(chain, paired or chain.targets(state))

        return self._answers(
            _queries(self.surveyed().refutable()), 5, lambda query: 1 << (query.start >> 1), read, budget
        )

    def placing(self) -> Iterator[FoundChain]:
        """Chains that start and end at the same candidate."""
        budget = Budget(BUDGET)
        queries = _queries(self.surveyed().provable())

        def read(_: PathQuery, nodes: list[int]) -> FoundChain:
            return FoundChain(self._chain(nodes), 1 << nodes[0])

        return self._answers(queries, 3, lambda query: 1 << (query.start >> 1), read, budget)

    def between(self, true: int, false: int, most_links: int) -> Chain | None:
        """A shortest chain by which one candidate rules out another that it does not see."""
        graph, start, goal = self._graph, 2 * true + 1, 2 * false
        for length in range(max(graph.length(start, goal), 3), 2 * most_links + 2, 2):
            if nodes := graph.path(start, goal, length, graph.work + BUDGET):
                return self._chain(nodes[1:-1])
        return None

    def loops(self) -> Iterator[FoundChain]:
        """The shortest loop through each weak link, and each almost locked set, that would remove something new."""
        links, graph = self._links, self.surveyed()
        # Whatever a loop removes, the chain left by cutting it removes too.
        if not graph.refutable() or not (closable := _queries(graph.closable(bool(links.almost)))):
            return iter(())
        budget, state, layout = Budget(BUDGET), self.state, self.state.layout
        seen = LazyTable(lambda node: layout.seen_by_all(self._node(node)) & state.open)
        removable = {query[1:]: seen[query.start >> 1] & seen[query.goal >> 1] for query in closable}
        # Every node of a loop is an end of one of its weak links.
        in_loops = {literal >> 1 for query in closable for literal in (query.start, query.goal)}
        lengths: dict[tuple[int, int], int] = {}
        for index in links.almost:
            off, on = links.ends[2 * index : 2 * index + 2]
            if off in in_loops and on in in_loops:
                if (off, on) not in lengths:
                    before = graph.work
                    lengths[off, on] = graph.length(2 * on + 1, 2 * off)
                    budget.spend(graph.work - before)
                if lengths[off, on] < 2 * MOST_STRONG_LINKS:
                    locked = self._link_at(2 * index).bystanders(layout)
                    closable.append(PathQuery(lengths[off, on], 2 * on + 1, 2 * off, index))
                    removable[closable[-1][1:]] = union(map(layout.seen_by_all, locked)) & state.open

        def read(query: PathQuery, nodes: list[int]) -> FoundChain:
            if query.link < 0:
                chain = self._chain(nodes)
            else:
                chain = Chain((self._link_at(2 * query.link), *self._chain(nodes[1:-1]).links))
            return FoundChain(chain, Loop(chain).targets(state))

        queries = [query for query in closable if removable[query[1:]]]
        return self._answers(queries, 3, lambda query: removable[query[1:]], read, budget)

    def _answers(
        self,
        queries: list[PathQuery],
        shortest: int,
        eliminations: Callable[[PathQuery], int],
        read: Callable[[PathQuery, list[int]], FoundChain],
        budget: Budget,
    ) -> Iterator[FoundChain]:
        """Works through the queries by length, passing over those whose eliminations have all been made."""
        graph, already_removed = self._graph, 0
        waiting = [each if each.length >= shortest else each._replace(length=shortest) for each in queries]
        heapify(waiting)
        # A chain that removes a candidate has a weak link at each end besides its own.
        while waiting and (length := waiting[0].length) <= 2 * MOST_STRONG_LINKS + shortest - 4:
            answers, claimed = [], already_removed
            while waiting and waiting[0].length == length:
                query = heappop(waiting)
                if eliminations(query) & ~claimed:
                    before = graph.work
                    nodes = graph.path(query.start, query.goal, length, before + budget.left)
                    budget.spend(graph.work - before)
                    if nodes:
                        answers.append(read(query, nodes))
                        claimed |= answers[-1].result
                    else:
                        heappush(waiting, query._replace(length=graph.bound))
            for answer in sorted(answers, key=_plainest):
                if answer.result & ~already_removed:
                    already_removed |= answer.result
                    yield answer

    def _node(self, number: int) -> int:
        singles = self.state.layout.candidate_count
        return 1 << number if number < singles else mask_of(self._links.groups[number - singles])

    def _link(self, off: int, on: int) -> Strong:
        """Of the links between two nodes, the first, which is the simplest."""
        links = self._links
        end = links.ends.index(off)
        while links.ends[end ^ 1] != on:
            end = links.ends.index(off, end + 1)
        return self._link_at(end)

    def _link_at(self, end: int) -> Strong:
        links = self._links
        off, on = self._node(links.ends[end]), self._node(links.ends[end ^ 1])
        return Strong(off, on, links.units[end // 2], links.almost.get(end // 2, 0))

    def _chain(self, nodes: list[int]) -> Chain:
        return Chain(tuple(map(self._link, nodes[::2], nodes[1::2])))


def _queries(found: list[tuple[int, int, int]]) -> list[PathQuery]:
    return list(starmap(PathQuery, found))


def _plainest(found: FoundChain) -> tuple[int, int, int]:
    """Among chains of one length: the fewest candidates to keep in mind, then the greatest effect."""
    return found.chain.size, found.chain.candidates.bit_count(), -found.result.bit_count()


@view
def one_digit_graph(state: State) -> LinkGraph:
    return LinkGraph(state, in_houses(state), through_cells=False)


@view
def two_value_graph(state: State) -> LinkGraph:
    return LinkGraph(state, in_cells(state), through_cells=False)


@view
def plain_graph(state: State) -> LinkGraph:
    return LinkGraph(state, plain_links(state))


@view
def grouped_graph(state: State) -> LinkGraph:
    return LinkGraph(state, with_groups(state))


@view
def almost_locked_graph(state: State) -> LinkGraph:
    return LinkGraph(state, with_almost_locked_sets(state))
