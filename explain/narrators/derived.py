"""Tells a conjecture's step from the proof that was derived for it: first what it rests on, then the argument."""

from whydoku.explain.markup import Role
from whydoku.explain.narrators import uniqueness
from whydoku.explain.narrators.forcing import Teller, supposition
from whydoku.explain.narrators.sight import sees_all
from whydoku.explain.story import Story
from whydoku.grid.bits import members
from whydoku.techniques.conjectures.patterns import Derived, NoWayOut, Shortfall
from whydoku.techniques.cover import Cover, open_in_any
from whydoku.techniques.forcing.argument import Refutation, Split
from whydoku.techniques.step import Pattern, Step
from whydoku.techniques.uniqueness.arguments import ExtraSubset, LockedDigit, OneCell, OneDigit


def derived(pattern: Derived, story: Story) -> None:
    whole, title, words, shown = story.step, story.title, story.words, set[int]()
    for part, eliminations, premises in pattern.parts:
        # The narrators that tell a part speak of the story's step.
        story.step = Step(whole.technique, part, 0, eliminations)
        _premises([unit for unit in premises if unit not in shown], story)
        shown.update(premises)
        _argument(part, story)
    story.step, story.title = whole, title
    story.notation = ""  # a part's own would pass for that of the whole step
    for unit, candidate in pattern.last:
        key = "derived.last-place" if story.state.layout.unit_house[unit] else "derived.last-candidate"
        story.outline(unit)
        story.say(key, house=words.unit(unit), result=words.result(1 << candidate))


def _argument(part: Pattern, story: Story) -> None:
    match part:
        case Cover():
            _cover(part, story)
        case Shortfall():
            _shortfall(part, story)
        case Split():
            _split(part, story)
        case Refutation():
            supposition(part, story)
            story.legend[Role.PATTERN] = "common.legend.pattern"
        case NoWayOut():
            _no_way_out(part, story)
        case OneCell():
            uniqueness.one_cell(part, story)
        case OneDigit():
            uniqueness.one_digit(part, story)
        case LockedDigit():
            uniqueness.locked_digit(part, story)
        case ExtraSubset():
            uniqueness.extra_subset(part, story)


def _premises(units: list[int], story: Story) -> None:
    words, state = story.words, story.state
    if cells := [state.open_in(unit) for unit in units if unit < state.layout.cell_count]:
        story.mark(sum(cells))
        each = [
            words.say("derived.can-be", cell=words.cells(own, Role.PATTERN), digits=words.digits(own, join="or"))
            for own in cells
        ]
        story.say("derived.cells", clauses=words.clauses(each))
    for unit in units[len(cells) :]:
        places = state.open_in(unit)
        story.outline(unit)
        story.mark(places)
        where = words.cells(places, Role.PATTERN, "or")
        story.say("derived.fits", house=words.unit(unit), digit=words.digits(places), cells=where)


def _count(base: tuple[int, ...], cover: tuple[int, ...], story: Story) -> None:
    """What the base needs, and the room that each unit of the cover has for it."""
    words, state = story.words, story.state
    held, in_cells = open_in_any(state, base), sum(unit < state.layout.cell_count for unit in base)
    kind = "cells" if in_cells == len(base) else "mixed" if in_cells else "houses"
    story.say(f"derived.need.{kind}", number=words.number(len(base)))
    for unit in cover:
        own = held & state.layout.unit_mask[unit]
        story.outline(unit)
        if unit < state.layout.cell_count:
            text = words.say("derived.room.cell", cell=words.cells(own), digits=words.digits(own))
        else:
            fields = {"digit": words.digits(own), "cells": words.cells(own), "house": words.unit(unit)}
            text = words.say.counted("derived.room.house", own.bit_count(), **fields)
        story.add(text, depth=1)


def _cover(cover: Cover, story: Story) -> None:
    words = story.words
    if len(cover.base) == 1:
        _one_is_true(cover.held(story.state), story)
        return
    _count(cover.base, cover.cover, story)
    story.say("derived.just-enough", number=words.number(len(cover.base)))
    story.say("common.so", result=story.result)


def _shortfall(pattern: Shortfall, story: Story) -> None:
    words = story.words
    if pattern.cover:
        _count(pattern.base, pattern.cover, story)
        story.mark(pattern.fins, Role.FIN)
        story.legend[Role.FIN] = "derived.legend.fins"
        options = [words.placement(1 << fin) for fin in members(pattern.fins)]
        story.say("derived.one-short", number=words.number(len(pattern.cover)), options=words.listed(options, "or"))
    _one_is_true(pattern.fins, story)


def _one_is_true(some: int, story: Story) -> None:
    layout, targets = story.state.layout, story.step.eliminations
    if some.bit_count() > 1 and len(layout.values_of(some | targets)) == 1:
        sees_all(story, some, targets)
        story.say("common.so", result=story.result)
    else:
        story.say("derived.whichever" if some.bit_count() > 1 else "common.so", result=story.result)


def _split(split: Split, story: Story) -> None:
    words, teller = story.words, Teller(story, split.size)
    story.legend[Role.FIN] = "forcing.legend.cases"
    if story.state.layout.unit_house[split.unit]:
        digit = words.value(story.state.layout.unit_value(split.unit))
        story.say("derived.split.house", house=words.unit(split.unit), digit=digit)
    else:
        story.say("derived.split.cell", cell=words.cell_number(split.unit, Role.FIN))
    for case in split.cases:
        story.mark(1 << case.candidate, Role.FIN)
        teller.add(words.say("forcing.split.case", **teller.named(case.candidate, Role.FIN)), 1)
        for line in case.lines:
            teller.infer(line, 2, Role.PATTERN)
        teller.conclude(case.blocks)
    story.say("forcing.split.every-case" if len(split.cases) > 2 else "common.either-way", result=story.result)


def _no_way_out(pattern: NoWayOut, story: Story) -> None:
    argument = Refutation(pattern.candidate, pattern.lines)
    teller = Teller(story, argument.size)
    uniqueness._way_out(pattern.deadly, story)
    story.say("forcing.suppose", **teller.named(pattern.candidate, Role.REMOVED))
    teller._lines(argument, 1, "")
    story.say("derived.no-way-out", result=story.result)
