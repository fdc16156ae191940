from collections.abc import Iterable, Sequence
from itertools import combinations, cycle
from typing import NamedTuple

from whydoku.explain.eureka import CASES, Term, cells, conclusion, digits, held, joined, term
from whydoku.explain.markup import Role, tint
from whydoku.explain.narrate import narrator
from whydoku.explain.narrators.chains import forked_chain, open_chain
from whydoku.explain.narrators.sight import in_sight, ruled_out
from whydoku.explain.story import Story
from whydoku.grid.bits import members, union
from whydoku.techniques.als.aligned import AlignedPair
from whydoku.techniques.als.blossom import Blossom
from whydoku.techniques.als.chain import DoubleLink, SetChain
from whydoku.techniques.als.sets import Als
from whydoku.techniques.als.sue_de_coq import SueDeCoq
from whydoku.techniques.als.triplet import AlignedTriplet
from whydoku.techniques.chains.chain import Forked
from whydoku.techniques.chains.simplest import simplest, without_large_sets
from whydoku.techniques.cover import Cover, open_in_any

_ROLES = (Role.PATTERN, Role.SECOND, Role.THIRD)


class Named(NamedTuple):
    letter: str  # tinted
    role: Role


def _introduce(story: Story, sets: Iterable[Als]) -> dict[Als, Named]:
    """Gives each set a letter and a colour, and says what it holds."""
    words, layout = story.words, story.state.layout
    distinct = list(dict.fromkeys(sets))
    lettered = [als for als in distinct if als.size > 1]
    if lettered:
        story.add(words.say.counted("als.sets", len(lettered)))
    names = {}
    for index, (als, role) in enumerate(zip(lettered, cycle(_ROLES))):
        letter, house = words.letter(index), layout.houses[als.house]
        names[als] = Named(tint(letter, role), role)
        story.mark(als.candidates, role)
        story.label(als.candidates, letter)
        story.legend[role] = f"als.legend.{letter}" if len(distinct) <= len(_ROLES) else "als.legend.set"
        story.outline(house.units[0])
        fields = {"cells": words.cells(als.candidates, role), "digits": words.digits(als.candidates)}
        story.add(words.say("als.set", set=names[als].letter, house=words.house(house), **fields), depth=1)
    for als in (als for als in distinct if als.size == 1):  # a set of one cell is just that cell
        role = _ROLES[min(len(lettered), len(_ROLES) - 1)]
        names[als] = Named(words.cells(als.candidates, role), role)
        story.mark(als.candidates, role)
        story.legend.setdefault(role, "als.legend.cell")
        story.say("als.cell", cell=names[als].letter, digits=words.digits(als.candidates, join="or"))
    for (one, first), (other, second) in combinations(names.items(), 2):
        if shared := one.candidates & other.candidates:
            # The smaller set keeps its colour, or it might vanish inside the larger.
            story.mark(shared, first.role if one.size < other.size else second.role)
            story.say("als.shared", first=first.letter, second=second.letter, cells=words.cells(shared))
    return names


def _of_digits(story: Story, als: Als, values: Sequence[int]) -> int:
    return union(als.holding(story.state.layout, value) for value in values)


def _holds(story: Story, als: Als, name: Named, values: Sequence[int]) -> str:
    """A phrase like "its 3 in r1c2 or r1c3 and its 5 in r1c3"."""
    words = story.words
    return words.listed(
        words.say(
            "als.its", digit=words.value(value), cells=words.cells(_of_digits(story, als, [value]), name.role, "or")
        )
        for value in values
    )


def _say(story: Story, key: str, als: Als, name: Named, values: Sequence[int], **fields: str) -> str:
    """A message about a set that holds these digits, in its form for one cell or for several."""
    fields |= {"holds": _holds(story, als, name, values), "digit": story.words.value(values[0])}
    return story.words.say.counted(key, als.size, set=name.letter, **fields)


def _conclude(story: Story, ends: Iterable[Als], key: str) -> None:
    """Each removed candidate sees every place for its digit in these sets."""
    words, layout, removed = story.words, story.state.layout, story.step.eliminations
    ends = list(dict.fromkeys(ends))
    for value in layout.values_of(removed):
        targets, groups = removed & layout.value_mask[value], [als.holding(layout, value) for als in ends]
        for group in groups:
            story.link(group, targets, strong=False)
        places = union(groups)
        in_sight(story, key, places, targets, digit=words.value(value), places=words.cells(places, join="or"))
    story.say("common.so", result=story.result)


def _terms(story: Story, sets: Sequence[Als], between: Sequence[Sequence[int]]) -> list[Term]:
    """Those of (3=5)r1c23 - (5=3)r4c2, where set i lies between the digits i and i + 1."""
    layout = story.state.layout
    return [
        (digits(layout, values), cells(layout, als.candidates))
        for index, als in enumerate(sets)
        for values in between[index : index + 2]
    ]


@narrator("als", SetChain)
def set_chain(pattern: SetChain, story: Story) -> None:
    words, layout = story.words, story.state.layout
    simple = simplest(story.step, story.state)
    forked = simple.pattern if simple.eliminations == story.step.eliminations else None
    if isinstance(forked, Forked):
        story.title = words.say("als.as-chain", name=story.title)
        forked_chain(forked, story)
        return
    if chain := without_large_sets(story.step, story.state):
        story.title = words.say("als.as-chain", name=story.title)
        open_chain(chain, story)
        return
    values, first = layout.values_of(story.step.eliminations), pattern.sets[0]
    story.about(words.digits(story.step.eliminations))
    terms = _terms(story, pattern.sets, [values, *([link] for link in pattern.links), values])
    story.notation = joined(terms) + conclusion(layout, story.step)
    names = _introduce(story, pattern.sets)
    name, link = names[first], pattern.links[0]
    known = first.holding(layout, link)
    story.link(_of_digits(story, first, values), known, strong=True)
    if first.size > 1:
        story.say(
            "als.chain.without", set=name.letter, link=words.value(link), holds=_holds(story, first, name, values)
        )
    story.add(_say(story, "als.chain.with", first, name, [link], end=words.value(values[0])))
    onward = [*([link] for link in pattern.links[1:]), values]
    for als, lost, kept in zip(pattern.sets[1:], pattern.links, onward, strict=True):
        name, emptied = names[als], als.holding(layout, lost)
        story.link(known, emptied, strong=False)
        gone = ruled_out(words, known, emptied, name.role)
        known = _of_digits(story, als, kept)
        story.link(emptied, known, strong=True)
        text = _say(story, "als.chain.passed", als, name, kept, link=words.value(lost), lost=gone)
        story.add(text, depth=int(len(pattern.sets) > 2))
    _conclude(story, (first, pattern.sets[-1]), "als.chain.seen")


@narrator("als", DoubleLink)
def double_link(pattern: DoubleLink, story: Story) -> None:
    words, layout, left = story.words, story.state.layout, story.step.eliminations
    story.title = words.say["als.double.title"]
    one, other = pattern.links
    story.notation = (
        f"{joined(_terms(story, pattern.sets, [[one], [other], [one]]))} - loop{conclusion(layout, story.step)}"
    )
    names = _introduce(story, pattern.sets)
    letters = dict(zip("AB", (names[als].letter for als in pattern.sets), strict=True))
    for link in pattern.links:
        in_a, in_b = (als.holding(layout, link) for als in pattern.sets)
        story.link(in_a, in_b, strong=False)
        a_cells, b_cells = (words.cells(als.holding(layout, link), names[als].role, "or") for als in pattern.sets)
        story.say("als.double.link", link=words.value(link), a_cells=a_cells, b_cells=b_cells, **letters)
    story.say("als.double.locked", one=words.value(one), other=words.value(other))
    for _, group in pattern.certain(layout):
        if targets := left & layout.seen_by_all(group) & layout.value_mask[layout.values_of(group)[0]]:
            left ^= targets
            fields = {"digit": words.digits(group), "places": words.cells(group, join="or")}
            text = words.say("als.double.certain", targets=words.cells(targets, Role.REMOVED), **fields)
            story.add(text, depth=1)
    story.say("common.so", result=story.result)


@narrator("als", Blossom)
def blossom(pattern: Blossom, story: Story) -> None:
    words, layout = story.words, story.state.layout
    values, stem = layout.values_of(story.step.eliminations), words.cells(pattern.stem, Role.FIN)
    story.about(words.digits(story.step.eliminations))
    names = _introduce(story, pattern.petals)
    story.legend[Role.FIN] = "als.legend.stem"
    story.mark(pattern.stem, Role.FIN)
    story.say("als.blossom.stem", stem=stem, digits=words.digits(pattern.stem, join="or"))
    branches = []
    for candidate, petal in zip(members(pattern.stem), pattern.petals, strict=True):
        terms = _terms(story, [petal], [[layout.value_of[candidate]], values])
        branches.append(joined([term(layout, 1 << candidate), *terms], strong_first=False))
        name, emptied = names[petal], petal.holding(layout, layout.value_of[candidate])
        story.link(1 << candidate, emptied, strong=False)
        story.link(emptied, _of_digits(story, petal, values), strong=True)
        lost = ruled_out(words, 1 << candidate, emptied, name.role)
        text = _say(story, "als.blossom.petal", petal, name, values, link=words.digits(emptied), lost=lost)
        story.add(text, depth=1)
    story.notation = CASES.join(branches) + conclusion(layout, story.step)
    _conclude(story, pattern.petals, "als.blossom.seen")


@narrator("als", AlignedPair)
def aligned_pair(pattern: AlignedPair, story: Story) -> None:
    words, layout = story.words, story.state.layout
    names = _introduce(story, pattern.sets)
    candidate, partner, _ = pattern.exclusions[0]
    pair = story.state.open_in(layout.cell_of[candidate]) | story.state.open_in(partner)
    sets = ", ".join(held(layout, als.candidates) for als in pattern.sets)
    story.notation = f"{cells(layout, pair)} / {sets}{conclusion(layout, story.step)}"
    story.legend[Role.FIN] = "als.legend.pair"
    story.mark(pair, Role.FIN)
    story.add(
        words.say(
            "als.aligned.pair",
            cells=words.cells(pair, Role.FIN),
            sets=words.listed(name.letter for name in names.values()),
        )
    )
    for candidate, partner, reasons in pattern.exclusions:
        fields = {
            "cell": words.cells(1 << candidate, Role.FIN),
            "digit": words.digits(1 << candidate),
            "partner": words.cell_number(partner, Role.FIN),
        }
        story.say("als.aligned.suppose", **fields)
        for other, als in reasons:
            if als:
                lost = {"other": words.digits(1 << other), "set": names[als].letter}
                text = words.say.counted("als.aligned.starved", als.size, **lost, **fields)
            else:
                house = words.unit(layout.shared_unit(1 << candidate | 1 << other) or 0)
                text = words.say("als.aligned.repeat", house=house, **fields)
            story.add(text, depth=1)
    story.say("common.so", result=story.result)


@narrator("als", SueDeCoq)
def sue_de_coq(pattern: SueDeCoq, story: Story) -> None:
    words, layout = story.words, story.state.layout
    houses = [layout.houses[house] for house in pattern.houses]
    first, second, free = pattern.digits(layout)
    one, other = map(words.house, houses)
    count = words.number(pattern.size)
    story.about(words.digits(pattern.held))
    parts = ", ".join(held(layout, part) for part in (pattern.core, *pattern.wings))
    story.notation = parts + conclusion(layout, story.step)
    story.outline(*(house.units[0] for house in houses))
    story.mark(pattern.held)
    near, far = (words.cells(wing) for wing in pattern.wings)
    story.say("als.coq.look", core=words.cells(pattern.core), one=one, other=other, near=near, far=far, count=count)
    for house, values, role in zip(houses, (first, second), _ROLES[1:], strict=True):
        kept = pattern.held & layout.house_mask[house.index] & union(layout.value_mask[value] for value in values)
        story.mark(kept, role)
        story.legend[role] = "als.legend.first-house" if house is houses[0] else "als.legend.second-house"
        fields = {"digits": words.digits(kept, role), "cells": words.cells(kept), "house": words.house(house)}
        story.add(words.say.counted("als.coq.kept", len(layout.values_of(kept)), **fields), depth=1)
    if free:
        shared = words.listed(words.value(value, Role.PATTERN) for value in free)
        story.add(words.say.counted("als.coq.free", len(free), digits=shared), depth=1)
    if twice := [words.value(value) for value in first if value in second]:
        story.add(words.say.counted("als.coq.twice", len(twice), digits=words.listed(twice)))
    story.say("als.coq.full", count=count)
    story.say("common.so", result=story.result)


@narrator("als", AlignedTriplet)
def aligned_triplet(pattern: AlignedTriplet, story: Story) -> None:
    words, layout, supposed = story.words, story.state.layout, pattern.candidate
    triplet, sets = supposed | sum(pattern.partners), list(dict.fromkeys(reason.held for reason in pattern.reasons))
    written = ", ".join(held(layout, each) for each in sets)
    story.notation = f"{cells(layout, triplet)} / {written}{conclusion(layout, story.step)}"
    story.legend |= {Role.FIN: "als.legend.triplet", Role.PATTERN: "als.legend.set"}
    story.mark(triplet, Role.FIN)
    houses = (house for house in layout.houses if not triplet & ~layout.house_mask[house.index])
    story.say("als.triplet.look", cells=words.cells(triplet, Role.FIN), houses=words.houses(houses))
    options = (
        words.say("common.is", cell=words.cells(own), digit=words.digits(own & ~layout.ruled_out(supposed), join="or"))
        for own in pattern.partners
    )
    story.say("als.triplet.suppose", claim=words.placement(supposed), options=words.clauses(list(options)))
    for chosen, starved, house in pattern.reasons:
        story.mark(starved)
        left = starved & ~layout.ruled_out(chosen)
        text = words.say.counted(
            "als.triplet.starved",
            len(layout.cells_of(starved)),
            claims=words.listed(words.placement(1 << each) for each in members(chosen ^ supposed)),
            cells=words.cells(starved, Role.PATTERN),
            house=words.house(house),
            digits=words.digits(starved),
            left=words.digits(left) if left else "",
        )
        story.add(text, depth=1)
    story.say("als.triplet.none", result=story.result)


@narrator("als", Cover)
def almost_locked_candidates(pattern: Cover, story: Story) -> None:
    words, state, count = story.words, story.state, len(pattern.base) // 2
    own, wanted = open_in_any(state, pattern.base[:count]), open_in_any(state, pattern.base[count:])
    spare = wanted & open_in_any(state, pattern.cover[:count])
    parts = (own, wanted & ~spare, spare)
    story.about(words.digits(own))
    story.notation = ", ".join(held(state.layout, part) for part in parts) + conclusion(state.layout, story.step)
    story.legend |= dict(zip(_ROLES, (f"als.legend.{key}" for key in ("set", "crossing", "spare")), strict=True))
    fields = {
        **{
            key: words.cells(part, role)
            for key, part, role in zip(("own", "crossing", "spare"), parts, _ROLES, strict=True)
        },
        "digits": words.digits(own),
        "home": words.unit(pattern.cover[-1]),
        "other": words.unit(pattern.base[-1]),
    }
    story.outline(pattern.base[-1], pattern.cover[-1])
    story.mark(parts[1], Role.SECOND)
    story.mark(spare, Role.THIRD)
    story.add(words.say.counted("als.almost.at-least", count, **fields))
    story.mark(own)
    story.add(words.say.counted("als.almost.used-up", count, **fields))
    story.add(words.say.counted("als.almost.rest", count, **fields))
    story.say("common.so", result=story.result)
