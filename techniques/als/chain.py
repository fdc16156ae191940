"""ALS-XZ, ALS-XY-Wing and ALS chain: two, three or any number of sets in a row.

Neighbours in the row share a *restricted* digit: every place for it in one sees every place in the other, so one of
them goes without it and holds all its other digits. Hence the first set or the last holds any other digit they share.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from whydoku.grid.layout import Layout
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.als.graph import Index, graph_of, index_of
from whydoku.techniques.als.sets import Als, strong_link, value_of, weak_links
from whydoku.techniques.als.shapes import is_weak, set_of, sets_in
from whydoku.techniques.step import Step

XZ, WING, CHAIN = "als-xz", "als-xy-wing", "als-chain"


class SetChain(NamedTuple):
    sets: tuple[Als, ...]
    links: tuple[int, ...]  # the restricted digit between each set and the next

    @property
    def size(self) -> int:
        return sum(als.size for als in self.sets)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout, first, lines = state.layout, self.sets[0], []
        for value in layout.values_of(step.eliminations):
            removed = step.eliminations & layout.value_mask[value]
            near, link = first.holding(layout, value), first.holding(layout, self.links[0])
            onward, known = [], link
            for als, lost, kept in zip(self.sets[1:], self.links, (*self.links[1:], value), strict=True):
                onward += lock(write, layout, known, als, lost, kept)
                known = als.holding(layout, kept)
            branches = [
                write.branch(weak_links(write, layout, near, removed), one_of=near),
                write.branch(onward + weak_links(write, layout, known, removed), one_of=link),
            ]
            lines += [
                strong_link(write, layout, first, near, link),
                write.cases(branches, known=near | link, false=removed),
            ]
        return lines


class DoubleLink(NamedTuple):
    """Two sets with two restricted digits. Each set takes one of them, and holds all of its other digits."""

    sets: tuple[Als, Als]
    links: tuple[int, int]

    @property
    def size(self) -> int:
        return sum(als.size for als in self.sets)

    def certain(self, layout: Layout) -> list[tuple[int | None, int]]:
        """(set, group) for every group that must hold its digit. That of a link spans both sets, and has None."""
        first, last = self.sets
        shared = [(None, first.holding(layout, link) | last.holding(layout, link)) for link in self.links]
        own = [(side, group) for side, als in enumerate(self.sets) for group in als.groups]
        return [*shared, *((side, group) for side, group in own if value_of(layout, group) not in self.links)]

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout, left = state.layout, step.eliminations
        linking = [[als.holding(layout, link) for link in self.links] for als in self.sets]
        lines = [strong_link(write, layout, als, *groups) for als, groups in zip(self.sets, linking, strict=True)]
        for side, group in self.certain(layout):
            value = value_of(layout, group)
            if removed := left & layout.seen_by_all(group) & layout.value_mask[value]:
                left ^= removed
                als, taken = self.sets[side or 0], linking[0 if side else 1]
                branches = [
                    write.branch([] if link == value else lock(write, layout, known, als, link, value), one_of=known)
                    for link, known in zip(self.links, taken, strict=True)
                ]
                lines.append(write.cases(branches, known=sum(taken), one_of=group))
                lines += weak_links(write, layout, group, removed)
        return lines


def lock(write: ProofWriter, layout: Layout, known: int, als: Als, lost: int, kept: int) -> list[ProofLine]:
    """One of `known` is true and takes the digit `lost` from a set, which then holds the digit `kept`."""
    emptied, held = als.holding(layout, lost), als.holding(layout, kept)
    return [*weak_links(write, layout, known, emptied), strong_link(write, layout, als, emptied, held, held)]


def pairs(state: State) -> Iterator[Step]:
    graph = graph_of(state)
    # Where both forms cost the same, the doubly linked one removes more, and comes first.
    hits = sorted(graph.double_pairs() + graph.pairs(), key=lambda hit: (hit[0], -len(hit), hit))
    return _news(XZ, state, (hit[1:] for hit in hits))


def wings(state: State) -> Iterator[Step]:
    return _news(WING, state, (hit[1:] for hit in sorted(graph_of(state).wings())))


def chains(state: State) -> Iterator[Step]:
    layout, index, graph, done = state.layout, index_of(state), graph_of(state), 0
    for _, start, end, digit, first, last in sorted(graph.chain_ends()):
        if index.watchers[first] & index.watchers[last] & layout.value_mask[digit + 1] & ~done:
            route = graph.route(start, end)
            removed, sets = _removed(layout, index, route), route[::2]
            done |= removed
            known_as = {2: (XZ,), 3: (WING,)}.get(len(sets), ()) if len(set(sets)) == len(sets) else ()
            yield Step(CHAIN, _pattern(index, route), eliminations=removed, also_called=known_as)
    index.finish()


def _news(technique: str, state: State, routes: Iterable[Sequence[int]]) -> Iterator[Step]:
    """Hundreds of patterns may remove the same candidate. Keeps the first for each."""
    index, done = index_of(state), 0
    for route in routes:
        removed = _removed(state.layout, index, route)
        if removed & ~done:
            done |= removed
            yield Step(technique, _pattern(index, route), eliminations=removed)
    index.finish()


def _pattern(index: Index, route: Sequence[int]) -> SetChain | DoubleLink:
    """A route that ends on a digit leads back to its first set."""
    sets, links = [index.sets[number] for number in route[::2]], [digit + 1 for digit in route[1::2]]
    if len(route) % 2:
        return SetChain(tuple(sets), tuple(links))
    return DoubleLink((sets[0], sets[1]), (links[0], links[1]))


def _removed(layout: Layout, index: Index, route: Sequence[int]) -> int:
    if len(route) % 2:
        linking = layout.value_mask[route[1] + 1] | layout.value_mask[route[-2] + 1]
        return index.watchers[route[0]] & index.watchers[route[-1]] & ~linking
    linking = layout.value_mask[route[1] + 1] | layout.value_mask[route[3] + 1]
    by_first, by_last = index.watchers[route[0]], index.watchers[route[2]]
    return by_first & by_last | (by_first | by_last) & ~linking


def sets_of_chain(shown: VerifiedStep) -> list[frozenset[str]]:
    """The row of sets that every part of the proof follows; empty if the proof has another form."""
    rows = []
    for opening, split in zip(shown.lines[::2], shown.lines[1::2], strict=False):
        first = set_of(opening, shown)
        if not first or split.rule != "cases" or len(split.branches) != 2 or split.at_least[0].mask != opening.one_of:
            return []
        near, onward = (sets_in(branch.lines, shown) for branch in split.branches)
        if near != [] or not onward:
            return []
        rows.append([first, *onward])
    whole = len(shown.lines) == 2 * len(rows) and not shown.placements
    return rows[0] if whole and all(row == rows[0] for row in rows) else []


def is_xz(shown: VerifiedStep) -> bool:
    row = sets_of_chain(shown)
    return len(row) == len(set(row)) == 2 or _is_double_link(shown)


def is_wing(shown: VerifiedStep) -> bool:
    row = sets_of_chain(shown)
    return len(row) == len(set(row)) == 3


def is_chain(shown: VerifiedStep) -> bool:
    return bool(sets_of_chain(shown))


def _is_double_link(shown: VerifiedStep) -> bool:
    sets = {cells for line in shown.lines[:2] if (cells := set_of(line, shown))}
    if len(sets) != 2 or shown.placements:
        return False
    first, last = (line.one_of or 0 for line in shown.lines[:2])
    links = shown.book.values(first)
    if len(links) != 2 or links != shown.book.values(last):
        return False
    for line in shown.lines[2:]:
        if not is_weak(line):
            if line.rule != "cases" or line.at_least[0].mask not in (first, last):
                return False
            inner = [sets_in(branch.lines, shown) for branch in line.branches]
            if not all(used is not None and len(used) <= 1 and sets.issuperset(used) for used in inner):
                return False
    return True
