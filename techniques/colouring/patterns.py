"""Clusters of coloured candidates, and the four arguments that are made from them.

Every proof has one form: a case for each colour, which spreads that colour along the links and then draws its lesson.
"""

from collections.abc import Iterable
from typing import NamedTuple

from whydoku.grid.bits import lowest, members, union
from whydoku.grid.layout import Layout
from whydoku.grid.state import State
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.als.sets import weak_links
from whydoku.techniques.chains.chain import Strong
from whydoku.techniques.step import Step


class Cluster(NamedTuple):
    """A tree of strong links, each from a candidate that an earlier one reached. Its root is of the `first` colour."""

    links: tuple[Strong, ...]
    first: int
    second: int

    @classmethod
    def grown(cls, root: int, links: Iterable[Strong]) -> "Cluster":
        """Breadth first from one candidate."""
        links_at: dict[int, list[Strong]] = {}
        for link in links:
            links_at.setdefault(link.off, []).append(link)
            links_at.setdefault(link.on, []).append(link.turned())
        tree, colours, reached = [], [root, 0], [root]
        for candidate in reached:
            for link in links_at[candidate]:
                if not link.on & (colours[0] | colours[1]):
                    colours[bool(candidate & colours[0])] |= link.on
                    tree.append(link)
                    reached.append(link.on)
        return cls(tuple(tree), *colours)

    def joining(self, wanted: int) -> "Cluster":
        """The part that leads from the root to these candidates, with one link at least."""
        kept = []
        for link in reversed(self.links):
            if link.on & wanted:
                kept.append(link)
                wanted |= link.off
        links = tuple(reversed(kept)) or self.links[:1]
        held = union([link.off | link.on for link in links])
        return Cluster(links, self.first & held, self.second & held)

    def spread(self, true: int, write: ProofWriter) -> list[ProofLine]:
        """Shows this colour true and the other false, once that is known of the root."""
        return [
            write.weak(link.off, link.unit, link.on) if link.off & true else write.strong(link.unit, link.on)
            for link in self.links
        ]

    def either(
        self, if_first: list[ProofLine], if_second: list[ProofLine], step: Step, write: ProofWriter
    ) -> ProofLine:
        root = self.links[0]
        # The second case starts at the other end of the first link, so it goes along that link backwards.
        second = [write.weak(root.on, root.unit, root.off), *self.spread(self.second, write)[1:], *if_second]
        first = [*self.spread(self.first, write), *if_first]
        branches = [write.branch(first, one_of=root.off), write.branch(second, one_of=root.on)]
        return write.cases(branches, unit=root.unit, false=step.eliminations)


def witnesses(layout: Layout, colour: int, targets: int) -> list[tuple[int, int]]:
    """(candidate, what it sees), for a few candidates of a colour that see all the targets between them."""
    found = []
    while targets:
        best = max(members(colour), key=lambda candidate: (layout.conflicts[candidate] & targets).bit_count())
        found.append((1 << best, layout.conflicts[best] & targets))
        targets &= ~layout.conflicts[best]
    return found


def _ruled_out(layout: Layout, write: ProofWriter, colour: int, targets: int) -> list[ProofLine]:
    return [line for one, seen in witnesses(layout, colour, targets) for line in weak_links(write, layout, one, seen)]


def _clash(layout: Layout, write: ProofWriter, two: int) -> ProofLine:
    one = 1 << lowest(two)
    return write.count(at_most=[layout.shared_unit(two) or 0], known=[one, two ^ one], one_of=0)


class Trap(NamedTuple):
    """What sees both colours is false."""

    cluster: Cluster

    @property
    def size(self) -> int:
        return len(self.cluster.links)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        first, second = (_ruled_out(state.layout, write, colour, step.eliminations) for colour in self.cluster[1:])
        return [self.cluster.either(first, second, step, write)]


class Wrap(NamedTuple):
    """The first colour is false: it is twice in `unit`, at `clash`, or it sees all that is in it, `emptied`."""

    cluster: Cluster
    unit: int
    clash: int = 0
    emptied: int = 0

    @property
    def size(self) -> int:
        return len(self.cluster.links)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout = state.layout
        if self.clash:
            absurd = [_clash(layout, write, self.clash)]
        else:
            absurd = [*_ruled_out(layout, write, self.cluster.first, self.emptied), write.strong(self.unit, 0)]
        return [self.cluster.either(absurd, [], step, write)]


class Bridge(NamedTuple):
    """The roots of two clusters see each other, so one of their second colours is true.

    That removes what sees both second colours. Or else the first colour of `cluster` also sees the second colour of
    `other`, at `clash`, and is false.
    """

    cluster: Cluster
    other: Cluster
    clash: int = 0

    @property
    def roots(self) -> tuple[int, int]:
        return self.cluster.links[0].off, self.other.links[0].off

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout, removed = state.layout, step.eliminations
        across = [*weak_links(write, layout, *self.roots), *self.other.spread(self.other.second, write)]
        if self.clash:
            return [self.cluster.either([*across, _clash(layout, write, self.clash)], [], step, write)]
        across += _ruled_out(layout, write, self.other.second, removed)
        return [self.cluster.either(across, _ruled_out(layout, write, self.cluster.second, removed), step, write)]
