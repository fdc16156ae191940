"""A single as a beginner finds it without pencil marks: by the filled cells that rule out its rivals."""

from whydoku.explain.markup import Role
from whydoku.explain.narrate import narrate
from whydoku.explain.story import Story
from whydoku.grid.bits import members
from whydoku.grid.state import State
from whydoku.techniques.singles import Single
from whydoku.techniques.step import Step


def spelled_out(step: Step, state: State, lang: str) -> Story:
    """The usual story, except that a single on a grid first says what has become of its rivals."""
    usual, layout = narrate(step, state, lang), state.layout
    if not isinstance(step.pattern, Single) or not layout.size:
        return usual
    story, unit = Story(step, state, usual.words), step.pattern.unit
    filled = layout.candidates_in(sum(1 << cell for cell in layout.cells_of(state.placed)))
    rivals = layout.unit_mask[unit] & ~filled & ~step.placements
    if not rivals:
        return usual
    story.legend[Role.PATTERN] = "singles.scan.blocker"
    (_count_off if unit < layout.cell_count else _cross_hatch)(story, unit, rivals)
    story.add(usual.beats[-1].text)
    return story


def needs_pencil_marks(story: Story) -> bool:
    """Not so for a single that the filled cells alone account for."""
    pattern, state = story.step.pattern, story.state
    layout = state.layout
    if not isinstance(pattern, Single) or not layout.size:
        return True
    rivals = layout.unit_mask[pattern.unit] & ~story.step.placements
    return not all(layout.conflicts[rival] & state.placed for rival in members(rivals))


def _cross_hatch(story: Story, unit: int, rivals: int) -> None:
    words, layout = story.words, story.state.layout
    digit = words.digits(rivals)
    story.outline(unit)
    story.say(
        "singles.scan.house", house=words.unit(unit), digit=digit, cells=words.cells(rivals | story.step.placements)
    )
    crossing = [other for placed in members(story.state.placed) for other in layout.units_of[placed]]
    while rivals and crossing:
        best = max(crossing, key=lambda other: (layout.unit_mask[other] & rivals).bit_count())
        if not (struck := layout.unit_mask[best] & rivals):
            break
        rivals ^= struck
        blocker = layout.unit_mask[best] & story.state.placed
        story.outline(best)
        story.mark(blocker)
        fields = {
            "blocker": words.cells(blocker, Role.PATTERN),
            "cells": words.cells(struck),
            "link": words.link(best),
        }
        story.add(words.say("singles.scan.crossed", digit=digit, **fields), depth=1)
    if rivals:
        story.add(words.say("singles.scan.earlier", digits=digit, cells=words.cells(rivals)), depth=1)


def _count_off(story: Story, cell: int, rivals: int) -> None:
    words, layout = story.words, story.state.layout
    name = words.cell_number(cell)
    story.say("singles.scan.cell", cell=name)
    for house in layout.houses_of[cell]:
        wanted = sum(layout.value_mask[value] for value in layout.values_of(rivals))
        if blockers := story.state.placed & layout.house_mask[house.index] & wanted:
            rivals &= ~sum(layout.value_mask[value] for value in layout.values_of(blockers))
            story.outline(house.units[0])
            story.mark(blockers)
            digits, unit = words.digits(blockers, Role.PATTERN, "or"), house.units[0]
            if words.move(unit):
                text = words.say("singles.scan.near", digits=digits, cell=words.cells(blockers), link=words.link(unit))
            else:
                text = words.say("singles.scan.used", digits=digits, house=words.house(house))
            story.add(text, depth=1)
    if rivals:
        story.add(words.say("singles.scan.earlier", digits=words.digits(rivals), cells=name), depth=1)
