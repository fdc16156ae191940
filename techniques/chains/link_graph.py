"""A set of strong links with the weak links between them, and the search for its chains, shortest first."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from whydoku.grid.bits import mask_of, union
from whydoku.grid.layout import Layout, LazyTable, flatten
from whydoku.grid.state import State, view
from whydoku.kernels.alternating import Implications
from whydoku.kernels.tally import Tally
from whydoku.techniques.budget import Budget
from whydoku.techniques.chains.chain import Chain, Loop, Strong
from whydoku.techniques.chains.links import (
    LinkList,
    in_cells,
    in_houses,
    pair,
    plain_links,
    with_almost_locked_sets,
    with_groups,
)
from whydoku.techniques.chains.pairs import forbidden_pairs, tally_with_pairs, weakly_linked
from whydoku.techniques.cover import open_in_any
from whydoku.techniques.views import on_tally, shared_tally

MOST_STRONG_LINKS = 16
BUDGET = 200_000_000  # links followed by one finder in one position
_ANY_LENGTH = 1 << 20
_NODES_PER_BATCH = 620  # between looks at the budget and the clock
_NO_GROUPS = flatten([])


# (length, start, goal): does one literal lead to the other (see the kernel)? It takes at least that many links.
# For a loop through an almost locked set, the link that closes it follows, as several may join two nodes.
PathQuery = tuple[int, ...]


class FoundChain(NamedTuple):
    chain: Chain
    result: int


def _kernels(tally_in: Callable[[Layout], Tally] = shared_tally) -> Callable[[State], Implications]:
    return on_tally(lambda layout, tally: Implications(tally), tally_in)


_ONE_DIGIT, _TWO_VALUES, _MIXED, _PAIRED = _kernels(), _kernels(), _kernels(), _kernels(tally_with_pairs)


class LinkGraph:
    def __init__(
        self, state: State, links: LinkList, kernels: Callable[[State], Implications], *, through_cells: bool = True
    ) -> None:
        """Without `through_cells`, a weak link keeps to one value, and so never comes from a pair constraint."""
        self.state = state
        self._links = links
        self._first_weak_unit = 0 if through_cells else state.layout.cell_count
        self._paired = through_cells and bool(state.layout.constraints and forbidden_pairs(state.layout))
        self._kernels = _PAIRED if self._paired else kernels
        self._strong: dict[int, Strong] = {}  # by end, as chains share many

    @property
    def _graph(self) -> Implications:
        """The graphs of one kind share a kernel, so it must be asked for again after any other code has run."""
        graph, links = self._kernels(self.state), self._links
        if graph.loaded is not links:
            groups = flatten(links.groups) if links.groups else _NO_GROUPS
            graph.load(groups, links.ends, self._first_weak_unit)
            graph.loaded = links
        return graph

    def surveyed(self, most_links: int = _ANY_LENGTH) -> Implications:
        """The kernel, once it knows the shortest walks of at least this many strong links."""
        graph = self._graph
        if graph.surveyed < most_links:
            budget = Budget(BUDGET)
            for first in range(0, graph.linked_count, _NODES_PER_BATCH):
                before = graph.work
                graph.survey(first, min(first + _NODES_PER_BATCH, graph.linked_count), most_links)
                budget.spend(graph.work - before)
            graph.surveyed = most_links
        return graph

    def suspect_values(self) -> set[int]:
        """The values that might lose a candidate to a chain. Narrower searches skip the rest."""
        value_of = self.state.layout.value_of
        return {value_of[start >> 1] for _, start, _ in self.surveyed().refutable()}

    def removable(self) -> int:
        """What `eliminating` removes in all. This is much quicker, as it looks for walks and not for true chains."""
        refutable = self.surveyed().refutable()
        return mask_of([start >> 1 for length, start, _ in refutable if 5 <= length <= 2 * MOST_STRONG_LINKS + 1])

    def eliminating(self) -> Iterator[FoundChain]:
        """For each candidate that a chain removes, and no earlier one did, the shortest such chain."""
        budget, state = Budget(BUDGET), self.state

        def read(graph: Implications, _: PathQuery, nodes: list[int]) -> FoundChain:
            chain = self._chain(graph, nodes[1:-1])
            paired = weakly_linked(state.layout, chain.ends) & state.open & ~chain.candidates if self._paired else 0
            return FoundChain(chain, paired or chain.targets(state))

        return self._answers(self.surveyed().refutable(), 5, lambda query: 1 << (query[1] >> 1), read, budget)

    def placing(self) -> Iterator[FoundChain]:
        """Chains that start and end at the same candidate."""
        budget = Budget(BUDGET)
        queries = self.surveyed().provable()

        def read(graph: Implications, _: PathQuery, nodes: list[int]) -> FoundChain:
            return FoundChain(self._chain(graph, nodes), 1 << nodes[0])

        return self._answers(queries, 3, lambda query: 1 << (query[1] >> 1), read, budget)

    def between(self, true: int, false: int, most_links: int) -> Chain | None:
        """A shortest chain by which one candidate rules out another that it does not see."""
        graph, start, goal = self._graph, 2 * true + 1, 2 * false
        for length in range(max(graph.length(start, goal), 3), 2 * most_links + 2, 2):
            if nodes := graph.path(start, goal, length, graph.work + BUDGET):
                return self._chain(graph, nodes[1:-1])
        return None

    def loops(self) -> Iterator[FoundChain]:
        """The shortest loop through each weak link, and each almost locked set, that would remove something new."""
        graph, layout = self.surveyed(), self.state.layout
        if not graph.refutable():  # whatever a loop removes, the chain left by cutting it removes too
            return iter(())
        budget = Budget(BUDGET)
        seen = LazyTable(lambda node: layout.seen_by_all(self._node(node)) & self.state.open)
        found: list[tuple[PathQuery, int]] = [
            (query, seen[query[1] >> 1] & seen[query[2] >> 1]) for query in graph.closable(False)
        ]
        found += self._closable_sets(budget)
        removable = {query[1:]: removed for query, removed in found}

        def read(graph: Implications, query: PathQuery, nodes: list[int]) -> FoundChain:
            if closing := query[3:]:
                chain = Chain((self._link_at(2 * closing[0]), *self._chain(graph, nodes[1:-1]).links))
            else:
                chain = self._chain(graph, nodes)
            return FoundChain(chain, Loop(chain).targets(self.state))

        return self._answers([query for query, _ in found], 3, lambda query: removable[query[1:]], read, budget)

    def _closable_sets(self, budget: Budget) -> Iterator[tuple[PathQuery, int]]:
        """The links of almost locked sets that lie in a loop, and what the sets' other digits would then remove."""
        links, graph, layout = self._links, self.surveyed(), self.state.layout
        # Every node of a loop is an end of one of its weak links.
        in_loops = {literal >> 1 for query in (graph.closable(True) if links.sets else ()) for literal in query[1:]}
        lengths: dict[tuple[int, int], int] = {}
        for index in range(len(links.units), len(links.ends) // 2 if in_loops else 0):
            off, on = links.ends[2 * index], links.ends[2 * index + 1]
            if off in in_loops and on in in_loops:
                if (off, on) not in lengths:
                    before = graph.work
                    lengths[off, on] = graph.length(2 * on + 1, 2 * off)
                    budget.spend(graph.work - before)
                if lengths[off, on] < 2 * MOST_STRONG_LINKS:
                    locked = self._link_at(2 * index).bystanders(layout)
                    removed = union(map(layout.seen_by_all, locked)) & self.state.open
                    yield (lengths[off, on], 2 * on + 1, 2 * off, index), removed

    def _answers(
        self,
        queries: Sequence[PathQuery],
        shortest: int,
        eliminations: Callable[[PathQuery], int],
        read: Callable[[Implications, PathQuery, list[int]], FoundChain],
        budget: Budget,
    ) -> Iterator[FoundChain]:
        """Works through the queries by length, passing over those whose eliminations have all been made."""
        already_removed = 0
        waiting = [each if each[0] >= shortest else (shortest, *each[1:]) for each in queries]
        heapify(waiting)
        # A chain that removes a candidate has a weak link at each end besides its own.
        while waiting and (length := waiting[0][0]) <= 2 * MOST_STRONG_LINKS + shortest - 4:
            graph, answers, claimed = self._graph, [], already_removed
            while waiting and waiting[0][0] == length:
                query = heappop(waiting)
                if eliminations(query) & ~claimed:
                    before = graph.work
                    nodes = graph.path(query[1], query[2], length, before + budget.left)
                    budget.spend(graph.work - before)
                    if nodes:
                        answers.append(read(graph, query, nodes))
                        claimed |= answers[-1].result
                    else:
                        heappush(waiting, (graph.bound, *query[1:]))
            for answer in sorted(answers, key=_plainest) if len(answers) > 1 else answers:
                if answer.result & ~already_removed:
                    already_removed |= answer.result
                    yield answer

    def _node(self, number: int) -> int:
        singles = self.state.layout.candidate_count
        return 1 << number if number < singles else mask_of(self._links.groups[number - singles])

    def _link_at(self, end: int) -> Strong:
        links, index = self._links, end // 2
        if not links.groups and not links.sets:
            return pair(links.ends[end], links.ends[end ^ 1], links.units[index])
        off, on = self._node(links.ends[end]), self._node(links.ends[end ^ 1])
        if index < len(links.units):
            return self._strong.setdefault(end, Strong(off, on, links.units[index]))
        house, cells = links.sets[index - len(links.units)]
        return Strong(off, on, self.state.layout.houses[house].units[0], open_in_any(self.state, cells))

    def _chain(self, graph: Implications, nodes: list[int]) -> Chain:
        """Of the links between two nodes it takes the first, which is the simplest."""
        return Chain(tuple([self._strong.get(end) or self._link_at(end) for end in graph.links_along(nodes)]))


def _plainest(found: FoundChain) -> tuple[int, int, int]:
    """Among chains of one length: the fewest candidates to keep in mind, then the greatest effect."""
    return found.chain.size, found.chain.candidates.bit_count(), -found.result.bit_count()


@view
def one_digit_graph(state: State) -> LinkGraph:
    return LinkGraph(state, in_houses(state), _ONE_DIGIT, through_cells=False)


@view
def two_value_graph(state: State) -> LinkGraph:
    return LinkGraph(state, in_cells(state), _TWO_VALUES, through_cells=False)


@view
def plain_graph(state: State) -> LinkGraph:
    return LinkGraph(state, plain_links(state), _MIXED)


@view
def grouped_graph(state: State) -> LinkGraph:
    return LinkGraph(state, with_groups(state), _MIXED)


@view
def almost_locked_graph(state: State) -> LinkGraph:
    return LinkGraph(state, with_almost_locked_sets(state), _MIXED)
