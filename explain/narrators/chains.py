"""A chain is told a line for each strong link, with the weak link that leads to it. Its cells are numbered in order."""

from whydoku.explain.eureka import eureka
from whydoku.explain.markup import Role
from whydoku.explain.narrate import narrator
from whydoku.explain.narrators.sight import in_sight, ruled_out
from whydoku.explain.story import Story
from whydoku.grid.bits import mask_of, members
from whydoku.techniques.chains.chain import Chain, Loop, Strong, Twins
from whydoku.techniques.chains.pairs import by_pairs

_MOST_LINES = 6  # of a longer chain, only the first two and the last two are shown until it is unfolded


class _Walk:
    def __init__(self, chain: Chain, story: Story) -> None:
        self.chain, self.story, self.words, self.layout = chain, story, story.words, story.state.layout
        self._numbers: dict[tuple[int, ...], int] = {}
        story.legend |= {
            Role.PATTERN: "chains.legend.off",
            Role.SECOND: "chains.legend.on",
            Role.THIRD: "chains.legend.almost",
        }
        if len(self.layout.values_of(chain.candidates)) == 1:
            story.about(self.words.digits(chain.candidates))

    def stop(self, node: int, role: Role, join: str = "or") -> str:
        """Marks a node, and names its cells with their number."""
        cells = tuple(self.layout.cells_of(node))
        self.story.mark(node, role)
        if cells not in self._numbers:
            self._numbers[cells] = len(self._numbers) + 1
            self.story.label(node, f"#{self._numbers[cells]}")
        return self.words.say("chains.stop", cells=self.words.cells(node, role, join), number=self._numbers[cells])

    def claim(self, node: int, role: Role) -> str:
        return self.words.say("common.is", cell=self.words.cells(node, role, "or"), digit=self.words.digits(node))

    def weak(self, true: int, false: int, role: Role = Role.PATTERN) -> str:
        self.story.link(true, false, strong=False)
        return ruled_out(self.words, true, false, role, "" if role is Role.REMOVED else self.stop(false, role, "and"))

    def strong(self, link: Strong) -> str:
        words, layout = self.words, self.layout
        self.story.mark(link.almost & ~self.chain.candidates, Role.THIRD)
        self.story.link(link.off, link.on, strong=True)
        fields = {
            "cells": self.stop(link.on, Role.SECOND),
            "digit": words.digits(link.on),
            "house": words.unit(link.unit),
        }
        if not link.almost:
            key = "chains.strong.cell" if link.unit < layout.cell_count else "chains.strong.house"
            return words.say(key, cell=words.cells(link.on, Role.SECOND), **fields)
        house = layout.unit_house[link.unit]
        within = house is not None and not link.almost & ~layout.house_mask[house.index]
        digits = words.digits(link.almost & ~link.off & ~(0 if within else link.on))
        key = "chains.strong.almost" if within else "chains.strong.forced"
        return words.say(key, set=words.cells(link.almost, Role.THIRD), digits=digits, **fields)

    def follow(self, supposed: int = 0) -> None:
        """From the first node being false, or from a `supposed` candidate that makes it so."""
        links, say, true = self.chain.links, self.words.say, supposed
        if not supposed:
            first = links[0].off
            key = "chains.suppose-not"
            self.story.add(
                say.counted(
                    key, first.bit_count(), cells=self.stop(first, Role.PATTERN), digit=self.words.digits(first)
                )
            )
        for index, link in enumerate(links):
            folded = len(links) > _MOST_LINES and 2 <= index < len(links) - 2
            if len(links) > _MOST_LINES and index == len(links) - 2:
                self.story.add(say("chains.onwards", claim=self.claim(true, Role.SECOND)), depth=1)
            if true:
                text = say("chains.next", weak=self.weak(true, link.off), strong=self.strong(link))
            else:
                kind = "almost" if link.almost else "cell" if link.unit < self.layout.cell_count else "house"
                text = say(f"chains.first.{kind}", strong=self.strong(link))
            self.story.add(text, depth=1, detail=folded)
            true = link.on


@narrator("chains", Chain)
def open_chain(chain: Chain, story: Story) -> None:
    walk, words, removed = _Walk(chain, story), story.words, story.step.eliminations
    first, last = chain.links[0].off, chain.links[-1].on
    story.notation = eureka(walk.layout, chain, story.step)
    if story.step.placements:
        walk.follow()
        story.say("chains.true-anyway")
    elif story.step.technique.endswith("discontinuous-loop"):
        # A first node in the same cell is told as "that same cell", so its number has to come here.
        within = walk.layout.cells_of(first) == walk.layout.cells_of(removed)
        cell = walk.stop(removed, Role.REMOVED) if within else words.cells(removed, Role.REMOVED)
        story.say("chains.suppose", claim=words.say("common.is", cell=cell, digit=words.digits(removed)))
        walk.follow(removed)
        story.say("chains.refuted", weak=walk.weak(last, removed, Role.REMOVED))
    else:
        walk.follow()
        story.say("chains.ends", first=walk.claim(first, Role.PATTERN), last=walk.claim(last, Role.SECOND))
        if len(walk.layout.values_of(chain.ends | removed)) == 1 and not by_pairs(walk.layout, chain.ends, removed):
            in_sight(story, "chains.sees-ends", chain.ends, removed)
        else:
            for end, role in ((first, Role.PATTERN), (last, Role.SECOND)):
                by_unit: dict[object, int] = {}
                for target in (1 << candidate for candidate in members(removed)):
                    unit = tuple(by_pairs(walk.layout, end, target)) or walk.layout.shared_unit(end | target)
                    by_unit[unit] = by_unit.get(unit, 0) | target
                weak = words.listed([walk.weak(end, group, Role.REMOVED) for group in by_unit.values()], "phrases")
                story.add(words.say("chains.if-end", claim=walk.claim(end, role), weak=weak), depth=1)
        story.say("common.either-way", result=story.result)
        return
    story.say("common.so", result=story.result)


@narrator("chains", Loop)
def loop(pattern: Loop, story: Story) -> None:
    chain, words, layout = pattern.chain, story.words, story.state.layout
    walk = _Walk(chain, story)
    first, last = chain.links[0].off, chain.links[-1].on
    story.notation = eureka(layout, chain, story.step, closed=True)
    walk.follow()
    story.say("chains.closed", weak=walk.weak(last, first), first=walk.claim(first, Role.PATTERN))
    left, said = story.step.eliminations, set[str]()
    for index, certain in enumerate(pattern.certainties(layout)):
        if removed := left & layout.seen_by_all(certain):
            left &= ~removed
            linked = index < len(chain.links)
            if linked and not said:
                story.say("chains.one-side")
            key = "chains.certain" if linked else "chains.also-locked" if "chains.locked" in said else "chains.locked"
            said.add(key)
            cells, digits = words.cells(certain, join="or"), words.digits(certain, join="or")
            story.add(words.say(key, cells=cells, digits=digits, result=words.result(0, removed)), depth=int(linked))


@narrator("chains", Twins)
def remote_pair(twins: Twins, story: Story) -> None:
    words, layout, links = story.words, story.state.layout, twins.first.links
    held, removed = twins.first.candidates, story.step.eliminations
    story.about(words.digits(held))
    story.legend |= {Role.PATTERN: "chains.legend.odd", Role.SECOND: "chains.legend.even"}
    story.notation = eureka(
        layout, twins.first if layout.seen_by_all(twins.first.ends) & removed else twins.second, story.step
    )
    stops = []
    for index, link in enumerate(links):
        role = Role.SECOND if index % 2 else Role.PATTERN
        story.mark(link.off | link.on, role)
        story.label(link.on, f"#{index + 1}")
        stops.append(words.say("chains.stop", cells=words.cells(link.on, role), number=index + 1))
        if index:
            story.link(links[index - 1].on, link.off, strong=False)
    story.say("chains.remote.cells", cells=words.listed(stops), digits=words.digits(held, join="or"))
    one, other = map(words.value, layout.values_of(held))
    story.say("chains.remote.alternate", first=stops[0], last=stops[-1], one=one, other=other)
    digit = layout.value_mask[layout.values_of(twins.first.ends)[0]]  # either will do to name the houses
    in_sight(
        story, "chains.sees-ends", twins.first.ends, layout.candidates_in(mask_of(layout.cells_of(removed))) & digit
    )
    story.say("common.so", result=story.result)
