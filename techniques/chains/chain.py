"""The pattern behind every chain: strong links, each joined to the next by a weak link.

A node is a mask of candidates, and is true when one of them is. Of the two nodes of a strong link at least one is
true; of the two of a weak link, at most one. So if a chain's first node is false, its last is true.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.layout import Layout
from whydoku.grid.state import State
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.als import sets
from whydoku.techniques.chains.pairs import by_pairs, weakly_linked
from whydoku.techniques.step import Step


class Strong(NamedTuple):
    """If `off` is false then `on` is true.

    Either the two are all that is left of `unit`; or they are two digits of the almost locked set whose candidates are
    `almost`, and `unit` is any unit of the house that it lies in. The set may take in one cell outside that house,
    which it leaves with a single candidate.
    """

    off: int
    on: int
    unit: int
    almost: int = 0

    def turned(self) -> "Strong":
        return Strong(self.on, self.off, self.unit, self.almost)

    def outside(self, layout: Layout) -> int:
        """The candidates of the cell that an almost locked set takes in from outside its house, if it does."""
        house = layout.unit_house[self.unit]
        return self.almost & ~layout.house_mask[house.index] if house else 0

    def bystanders(self, layout: Layout) -> list[int]:
        """The other digits of an almost locked set, each as a node."""
        rest = self.almost & ~self.off & ~self.on
        return [rest & layout.value_mask[value] for value in layout.values_of(rest)]

    def line(self, layout: Layout, write: ProofWriter, bystander: int = 0) -> ProofLine:
        """Shows `on`, or instead a bystander, once `off` is false."""
        if not self.almost:
            return write.strong(self.unit, self.on)
        shown = bystander or self.on
        others = [self._confining(layout, node) for node in (self.on, *self.bystanders(layout)) if node != shown]
        return write.count(layout.cells_of(self.almost), others, one_of=shown)

    def _confining(self, layout: Layout, node: int) -> int:
        units = [unit for unit in layout.units_of[node.bit_length() - 1] if not node & ~layout.unit_mask[unit]]
        return next((unit for unit in units if layout.unit_house[unit] is layout.unit_house[self.unit]), units[0])


class Chain(NamedTuple):
    """One of its two ends is true. If both are the same candidate, that is placed."""

    links: tuple[Strong, ...]

    @property
    def size(self) -> int:
        """How much there is to follow: the strong links, and the candidates of almost locked sets."""
        size = len(self.links)
        for link in self.links:
            size += link.almost.bit_count()
        return size

    @property
    def ends(self) -> int:
        return self.links[0].off | self.links[-1].on

    @property
    def candidates(self) -> int:
        held = 0
        for link in self.links:
            held |= link.off | link.on
        return held

    def targets(self, state: State) -> int:
        """What sees both ends. A candidate of the chain itself is left to the shorter chain that removes it."""
        return state.layout.seen_by_all(self.ends) & state.open & ~self.candidates

    def turned(self) -> "Chain":
        return Chain(tuple([link.turned() for link in reversed(self.links)]))

    def walk(self, layout: Layout, write: ProofWriter) -> list[ProofLine]:
        """From the first node being false to the last being true."""
        lines = [self.links[0].line(layout, write)]
        for before, link in pairwise(self.links):
            lines += [*weak_links(write, layout, before.on, link.off), link.line(layout, write)]
        return lines

    def one_end(self, layout: Layout, write: ProofWriter) -> ProofLine:
        return write.suppose(write.branch(self.walk(layout, write), false=self.links[0].off), one_of=self.ends)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout = state.layout
        removed = step.eliminations & weakly_linked(layout, self.ends)
        return [self.one_end(layout, write), *weak_links(write, layout, self.ends, removed)]


class Twins(NamedTuple):
    """Two chains that a player sees as one pattern: a dual form, or a remote pair read for each of its digits."""

    first: Chain
    second: Chain

    @property
    def size(self) -> int:
        return self.first.size

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        proofs = [chain.prove(step, state, write) for chain in self]
        return [lines[0] for lines in proofs] + [line for lines in proofs for line in lines[1:]]


class Forked(NamedTuple):
    """A chain that ends in an almost locked set, and uses several of the digits that the set is then left with."""

    chains: tuple[Chain, ...]  # alike but for their last node

    @property
    def size(self) -> int:
        return self.chains[0].size

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        proofs = [chain.prove(step, state, write) for chain in self.chains]
        return [lines[0] for lines in proofs] + [line for lines in proofs for line in lines[1:]]


class Loop(NamedTuple):
    """A chain whose ends are weakly linked too. Either every `on` node is true or every `off` node is."""

    chain: Chain

    @property
    def size(self) -> int:
        return self.chain.size

    def certainties(self, layout: Layout) -> list[int]:
        """Masks that hold a true candidate either way: each weak link, and the other digits of almost locked sets."""
        links = self.chain.links
        weak = [link.on | after.off for link, after in zip(links, links[1:] + links[:1], strict=True)]
        return weak + [node for link in links if link.almost for node in link.bystanders(layout)]

    def targets(self, state: State) -> int:
        return state.open & union(map(state.layout.seen_by_all, self.certainties(state.layout)))

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout, removed = state.layout, step.eliminations
        branches = [_way_round(chain, removed, layout, write) for chain in (self.chain, self.chain.turned())]
        return [self.chain.one_end(layout, write), write.cases(branches, known=self.chain.ends, false=removed)]


def weak_links(write: ProofWriter, layout: Layout, known: int, false: int) -> list[ProofLine]:
    """One of `known` is true, so the candidates `false` are not: by a house, or else by a constraint on two cells."""
    paired = by_pairs(layout, known, false)
    lines, rest = sets.weak_links(write, layout, known, false & ~union(paired.values())), union(paired.values())
    if paired and known & (known - 1):
        each = [1 << candidate for candidate in members(known)]
        return [
            *lines,
            write.cases(
                [write.branch(weak_links(write, layout, one, rest), one_of=one) for one in each],
                known=known,
                false=rest,
            ),
        ]
    for constraint, removed in paired.items():
        lines.append(
            write.fill(constraint.name, layout.candidates_in(mask_of(constraint.cells)), known=[known], false=removed)
        )
    return lines


def _way_round(chain: Chain, removed: int, layout: Layout, write: ProofWriter) -> ProofLine:
    last = chain.links[-1].on
    lines = [*weak_links(write, layout, last, chain.links[0].off), *chain.walk(layout, write)]
    for link in chain.links:
        for node in (link.on, *link.bystanders(layout)):
            if seen := removed & layout.seen_by_all(node):
                if node != link.on:
                    lines.append(link.line(layout, write, node))
                lines += weak_links(write, layout, node, seen)
                removed &= ~seen
    return write.branch(lines, one_of=last)


def distinct(steps: Iterable[Step]) -> list[Step]:
    """The first step with each result, those that remove most first."""
    by_result: dict[int, Step] = {}
    for step in steps:
        by_result.setdefault(step.eliminations, step)
    return [by_result[removed] for removed in sorted(by_result, key=int.bit_count, reverse=True)] if by_result else []
