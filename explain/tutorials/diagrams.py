"""Two figures that are derived from a step's proof: its bare pattern, and the near miss that breaks it."""

from dataclasses import replace

from whydoku.explain.document.blocks import Block, Illustrated, Paragraph
from whydoku.explain.document.telling import pictured
from whydoku.explain.figure import Figure, figure_of
from whydoku.explain.markup import Role, plain, tint
from whydoku.explain.narrate import narrate
from whydoku.explain.story import Picture
from whydoku.explain.tutorials.material import Specimen
from whydoku.explain.words import Words
from whydoku.grid.bits import lowest, mask_of, members, union
from whydoku.proof.terms import every_line
from whydoku.solving.examples import Example
from whydoku.techniques.singles import Single


def bare_diagram(specimen: Specimen, lang: str, caption: str) -> Figure:
    """The pattern, without the digits and candidates that play no part in it."""
    step, state, shown = specimen.checked.step, specimen.checked.state, specimen.checked.shown
    layout = state.layout
    figure = replace(figure_of(specimen.story(lang), specimen.position.givens), caption=caption)
    marked = mask_of(figure.picture.marks) | union(link.start | link.end for link in figure.picture.links)
    whole_cells = layout.candidates_in(mask_of(layout.cells_of(marked)))
    if isinstance(step.pattern, Single):
        return replace(figure, only=marked | _blockers(specimen, marked), large=True)
    if layout.constraints:
        filled = state.placed if layout.size else 0
        return replace(figure, only=whole_cells | filled | layout.candidates_in(mask_of(layout.cells_of(shown.needs))))
    if len(layout.values_of(marked | shown.needs)) == 1:
        return replace(figure, only=marked, large=True, absent=shown.needs)
    # Where a cell only loses candidates, its others are beside the point.
    in_pattern = layout.candidates_in(mask_of(layout.cells_of(marked & ~step.eliminations)))
    return replace(figure, only=in_pattern | marked)


def question_figure(specimen: Specimen, lang: str) -> Figure:
    return pictured(specimen.story(lang), specimen.position.givens, 0)


def _blockers(specimen: Specimen, marked: int) -> int:
    """Filled cells that between them rule out the rivals of a single."""
    state, found = specimen.checked.state, marked & specimen.checked.state.placed
    layout = state.layout
    for rival in members(specimen.checked.shown.needs):
        blockers = layout.conflicts[rival] & state.placed
        own = blockers & layout.unit_mask[layout.cell_of[rival]]
        if own or (blockers and not blockers & found):
            found |= own or 1 << lowest(blockers)
    return found


def near_miss(specimen: Specimen, miss: Example, lang: str) -> Illustrated:
    """The example's pattern on the position of its near miss, and the condition that fails there."""
    story, state = narrate(specimen.checked.step, specimen.checked.state, lang), miss.position.start()
    words, picture = story.words, story.picture()
    spoilers, failure = _failure(specimen, miss.restored, words)
    result = (story.step.placements | story.step.eliminations) & state.live
    marks = {candidate: Role.PATTERN for candidate in picture.marks if state.live >> candidate & 1}
    marks |= dict.fromkeys(members(result), Role.SECOND) | dict.fromkeys(members(spoilers), Role.FIN)
    legend = {Role.FIN: "tutorial.miss.spoiler", Role.SECOND: "tutorial.miss.unproved"}
    figure = Figure(state, words, miss.position.givens, Picture(marks, picture.labels, [], picture.houses), legend)
    outcome = words.say("tutorial.miss.outcome", result=tint(plain(story.result), Role.SECOND))
    blocks: list[Block] = [
        Paragraph(words.sentences([words.say("tutorial.miss.opening"), failure])),
        Paragraph(outcome),
    ]
    return Illustrated(figure, blocks)


def _failure(specimen: Specimen, restored: int, words: Words) -> tuple[int, str]:
    """One condition that fails, and the candidates that break it: if possible, a unit that has a candidate too many."""
    state, shown, layout = specimen.checked.state, specimen.checked.shown, words.layout
    cited = {fact.mask for line in every_line(shown.lines) for fact in line.at_least}
    units = [unit for candidate in members(restored) for unit in layout.units_of[candidate]]
    # The proof leans on such a unit having just the candidates that it has.
    exact = [unit for unit in units if not layout.unit_mask[unit] & ~state.live & ~shown.needs]
    named = [unit for unit in (*exact, *units) if layout.unit_mask[unit] in cited]
    unit = next(iter(named or [unit for unit in exact if unit < layout.cell_count]), None)
    if unit is None:
        extra = restored & layout.unit_mask[layout.cell_of[lowest(restored)]]
        digits = words.digits(extra, Role.FIN, "or")
        return extra, words.say("tutorial.miss.candidate", cell=words.cells(extra), digits=digits)
    held, extra = state.live & layout.unit_mask[unit], restored & layout.unit_mask[unit]
    if unit < layout.cell_count:
        digits, more = words.digits(held, Role.PATTERN, "or"), words.digits(extra, Role.FIN, "or")
        return extra, words.say("tutorial.miss.cell", cell=words.unit(unit), digits=digits, extra=more)
    cells, more = words.cells(held, Role.PATTERN, "or"), words.cells(extra, Role.FIN, "or")
    fields = {"house": words.unit(unit), "digit": words.digits(extra), "cells": cells, "extra": more}
    return extra, words.say("tutorial.miss.house", **fields)
