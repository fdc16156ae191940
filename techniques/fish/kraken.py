"""Kraken fish: a finned fish whose target does not see every fin, but is joined to it by a chain."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from whydoku.grid.bits import members, union
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.chains.chain import Chain, distinct, weak_links
from whydoku.techniques.chains.link_graph import plain_graph
from whydoku.techniques.cover import Cover
from whydoku.techniques.fish.basic import lines_of
from whydoku.techniques.fish.patterns import Fish
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step

_SIZES = (2, 3)
_MOST_FINS = 2
_MOST_LINKS = 5  # strong ones, from a fin to the target


class Kraken(NamedTuple):
    fish: Fish
    chains: tuple[tuple[int, Chain], ...]  # each fin that the target does not see, and the chain from it

    @property
    def size(self) -> int:
        return self.fish.size + sum(chain.size for _, chain in self.chains)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout, target = state.layout, step.eliminations
        lines = weak_links(write, layout, target, self.fish.fins & layout.seen_by_all(target))
        for fin, chain in self.chains:
            lines += weak_links(write, layout, target, chain.links[-1].on)
            lines += [*chain.turned().walk(layout, write), *weak_links(write, layout, chain.links[0].off, fin)]
        lines.append(write.count(self.fish.base, self.fish.cover, known=[target], one_of=0))
        return [write.suppose(write.branch(lines, one_of=target), false=target)]


def krakens(state: State) -> Iterator[Step]:
    between, steps = cache(plain_graph(state).between), []
    for fish in _finned(state):
        for target in members(Cover(fish.base, fish.cover).excess(state)):
            unseen = members(fish.fins & ~state.layout.conflicts[target])
            chains = tuple((1 << fin, chain) for fin in unseen if (chain := between(fin, target, _MOST_LINKS)))
            if unseen and len(chains) == len(unseen):
                steps.append(Step("kraken-fish", Kraken(fish, chains), eliminations=1 << target))
    return iter(distinct(sorted(steps, key=lambda step: getattr(step.pattern, "size", 0))))


def _finned(state: State) -> Iterator[Fish]:
    """Every line of the base keeps two places within the cover."""
    layout = state.layout
    for table in range(2 * layout.size):
        digit, lines, across = lines_of(layout, table)
        units = [line.units[digit] for line in lines if 1 < state.open_in(line.units[digit]).bit_count() <= 5]
        for base in (base for size in _SIZES for base in combinations(units, size)):
            held = union(map(state.open_in, base))
            met = [line.units[digit] for line in across if held & layout.unit_mask[line.units[digit]]]
            for cover in combinations(met, len(base)) if len(met) <= len(base) + _MOST_FINS else ():
                fins = held & ~union(layout.unit_mask[unit] for unit in cover)
                if 0 < fins.bit_count() <= _MOST_FINS and all((state.open_in(u) & ~fins).bit_count() > 1 for u in base):
                    yield Fish(base, cover, fins)


def is_kraken(shown: VerifiedStep) -> bool:
    if [line.rule for line in shown.lines] != ["suppose"] or not shown.lines[0].branches[0].lines:
        return False
    *links, fish = shown.lines[0].branches[0].lines
    base = [fact for fact in fish.at_least if fact.kind != "derived"]
    return (
        len(base) == len(fish.at_most) > 1
        and {fact.value for fact in (*base, *fish.at_most)} == shown.book.values(shown.eliminations)
        and any(line.one_of for line in links)
        and all(len(line.at_least) == 1 for line in links)
    )


implement("kraken-fish", find=krakens, shape=is_kraken)
