"""A chain is told a line for each strong link, with the weak link that leads to it. Its cells are numbered in order."""

from whydoku.explain.eureka import conclusion, eureka, joined, term, terms_of
from whydoku.explain.markup import Role, plain
from whydoku.explain.narrate import narrator
from whydoku.explain.narrators.sight import in_sight, ruled_out
from whydoku.explain.story import Story
from whydoku.grid.bits import mask_of, members, union
from whydoku.techniques.chains.chain import Chain, Forked, Loop, Strong, Twins
from whydoku.techniques.chains.named_wings import wing_name
from whydoku.techniques.chains.pairs import by_pairs
from whydoku.techniques.chains.simplest import without_large_sets

_MOST_LINES = 6  # of a longer chain, only the first two and the last two are shown until it is unfolded


class Walk:
    def __init__(self, chain: Chain, story: Story, numbers: dict[tuple[int, ...], int] | None = None) -> None:
        """Chains of one step share their `numbers`."""
        self.chain, self.story, self.words, self.layout = chain, story, story.words, story.state.layout
        self.further = 0  # other digits of the last set that the argument uses
        self._numbers = {} if numbers is None else numbers
        story.legend |= {
            Role.PATTERN: "chains.legend.off",
            Role.SECOND: "chains.legend.on",
            Role.THIRD: "chains.legend.almost",
        }
        if numbers is None and len(self.layout.values_of(chain.candidates)) == 1:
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
        outside = link.outside(layout)
        inside, taken = link.almost & ~outside, outside & ~link.on & ~link.off
        fields |= {"set": words.cells(inside, Role.THIRD), "digits": words.digits(inside & ~link.off)}
        if not outside:
            fields["places"] = self.placed(link.on | self.further * (link == self.chain.links[-1]), fields["cells"])
            return words.say("chains.strong.almost", **fields)
        fields |= {"cell": words.cells(outside, Role.THIRD), "count": words.number(len(layout.cells_of(inside)))}
        if link.on & outside:
            shared = union(inside & layout.value_mask[value] for value in layout.values_of(taken))
            return words.say("chains.strong.forced", places=self.placed(shared), taken=words.digits(taken), **fields)
        fields |= {"taken": words.digits(taken, join="or"), "digits": words.digits(inside)}
        return words.say("chains.strong.forcing", **fields)

    def placed(self, nodes: int, first: str = "") -> str:
        """A phrase like "the 3 in r1c2 or r1c3 and the 5 in r1c3". `first` names the cells of the chain's own node."""
        words, phrases = self.words, []
        for node in (nodes & self.layout.value_mask[value] for value in self.layout.values_of(nodes)):
            cells = first if first and not node & self.further else words.cells(node, Role.THIRD, "or")
            phrases.append(words.say("chains.the-digit-in", digit=words.digits(node), cells=cells))
        return words.listed(phrases, "phrases")

    def rules_out(self, end: int, role: Role, removed: int) -> None:
        """A line for what an end of the chain does to the targets."""
        by_unit: dict[object, int] = {}
        for target in (1 << candidate for candidate in members(removed)):
            unit = tuple(by_pairs(self.layout, end, target)) or self.layout.shared_unit(end | target)
            by_unit[unit] = by_unit.get(unit, 0) | target
        weak = self.words.listed([self.weak(end, group, Role.REMOVED) for group in by_unit.values()], "phrases")
        self.story.add(self.words.say("chains.if-end", claim=self.claim(end, role), weak=weak), depth=1)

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
    chain = without_large_sets(story.step, story.state) or chain
    walk, words, removed = Walk(chain, story), story.words, story.step.eliminations
    first, last = chain.links[0].off, chain.links[-1].on
    story.notation = eureka(walk.layout, chain, story.step)
    if story.step.technique == "aic" and not walk.layout.constraints and (name := wing_name(walk.layout, chain)):
        story.title = words.say("chains.known-as", name=words.technique(name))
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
            walk.rules_out(first, Role.PATTERN, removed)
            walk.rules_out(last, Role.SECOND, removed)
        story.say("common.either-way", result=story.result)
        return
    story.say("common.so", result=story.result)


@narrator("chains", Forked)
def forked_chain(pattern: Forked, story: Story) -> None:
    chain, layout, removed = pattern.chains[0], story.state.layout, story.step.eliminations
    walk, ends = Walk(chain, story), [each.links[-1].on for each in pattern.chains]
    first, walk.further = chain.links[0].off, sum(ends[1:])
    last = term(layout, sum(ends), chain.links[-1].almost)
    story.notation = joined([*terms_of(layout, chain)[:-1], last]) + conclusion(layout, story.step)
    walk.follow()
    story.mark(walk.further, Role.SECOND)
    digits = story.words.digits(sum(ends))
    story.say("chains.forked-ends", first=walk.claim(first, Role.PATTERN), digits=digits)
    walk.rules_out(first, Role.PATTERN, removed)
    for end in ends:
        walk.rules_out(end, Role.SECOND, removed & layout.seen_by_all(end))
    story.say("common.either-way", result=story.result)


@narrator("chains", Loop)
def loop(pattern: Loop, story: Story) -> None:
    chain, words, layout = pattern.chain, story.words, story.state.layout
    walk = Walk(chain, story)
    first, last = chain.links[0].off, chain.links[-1].on
    story.notation = eureka(layout, chain, story.step, closed=True)
    walk.follow()
    story.say("chains.closed", weak=walk.weak(last, first))
    backwards = words.say["common.semicolon"].join(
        words.say("chains.back", lost=words.result(0, link.on), claim=walk.claim(link.off, Role.PATTERN))
        for link in reversed(chain.links[1:])
    )
    story.say("chains.backwards", first=walk.claim(first, Role.PATTERN), claims=plain(backwards))
    left, said = story.step.eliminations, set[str]()
    for index, certain in enumerate(pattern.certainties(layout)):
        if removed := left & layout.seen_by_all(certain):
            left &= ~removed
            linked = index < len(chain.links)
            if linked and not said:
                story.say("chains.one-side")
            key = "chains.certain" if linked else "chains.also-locked" if "chains.locked" in said else "chains.locked"
            said.add(key)
            fields = {"cells": words.cells(certain, join="or"), "digits": words.digits(certain, join="or")}
            unit = layout.shared_unit(certain | removed)
            text = words.say(key, result=words.result(0, removed), **fields)
            if unit is not None and unit >= layout.cell_count and not words.move(unit):
                text = words.say(f"{key}-in", house=words.unit(unit), result=words.result(0, removed), **fields)
            story.add(text, depth=int(linked))


@narrator("chains", Twins)
def remote_pair(twins: Twins, story: Story) -> None:
    words, layout, links = story.words, story.state.layout, twins.first.links
    held, removed = twins.first.candidates, story.step.eliminations
    story.about(words.digits(held))
    story.legend |= {Role.PATTERN: "chains.legend.odd", Role.SECOND: "chains.legend.even"}
    shares = ((chain, removed & layout.seen_by_all(chain.ends)) for chain in twins)
    story.notation = "; ".join(
        eureka(layout, chain, story.step._replace(eliminations=share)) for chain, share in shares if share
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
