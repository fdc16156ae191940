"""What validation found, as blocks: a counterexample drawn, what a proof lacks, and what a technique is worth."""

from contextlib import suppress

from whydoku.explain.catalogue import catalogue
from whydoku.explain.document.blocks import Block, Illustrated, Paragraph
from whydoku.explain.document.telling import rules_of
from whydoku.explain.figure import Figure
from whydoku.explain.markup import Role
from whydoku.explain.narrate import narrate
from whydoku.explain.story import Picture
from whydoku.explain.words import Words, technique_name, words_for
from whydoku.grid.bits import mask_of, members
from whydoku.grid.state import State
from whydoku.solving.validation.counterexamples import Counterexample
from whydoku.solving.validation.gaps import Gap
from whydoku.solving.validation.worth import Worth
from whydoku.techniques.conjectures.claims import Grounds
from whydoku.techniques.cover import open_in_any
from whydoku.techniques.step import Step

_MOST_RIVALS = 3
_LEGEND = {
    Role.FIN: "validate.legend.needed",
    Role.REMOVED: "validate.legend.removed",
    Role.PLACED: "validate.legend.placed",
}


def counterexample_text(found: Counterexample, lang: str) -> str:
    words, step = words_for(found.state.layout, lang), found.step
    claim = words.say("validate.claims", result=words.result(step.placements, step.eliminations))
    key = "validate.but.unique" if found.unique else "validate.but.several"
    return words.sentences([*_uses(step, words), claim, words.say(key, truth=words.result(found.lost))])


def counterexample_blocks(found: Counterexample, lang: str) -> list[Block]:
    layout, givens = found.state.layout, found.position.givens
    words = words_for(layout, lang)
    pattern = Figure(found.state, words, givens, _picture(found.step, found.state), _LEGEND)
    marks = dict.fromkeys(members(found.solution & mask_of(pattern.picture.marks)), Role.PATTERN)
    marks |= dict.fromkeys(members(found.lost), Role.PLACED)
    filled, legend = State(layout, found.solution, found.solution), {Role.PLACED: "validate.legend.lost"}
    blocks: list[Block] = [
        Illustrated(pattern, [Paragraph(counterexample_text(found, lang)), *rules_of(words)], words_first=True),
        Illustrated(
            Figure(filled, words, givens, Picture(marks), legend),
            [Paragraph(words.say("validate.solution"))],
            words_first=True,
        ),
    ]
    return blocks if found.unique else [*blocks, Paragraph(words.say("validate.only-several"))]


def gap_text(gap: Gap, lang: str) -> str:
    words, step = words_for(gap.state.layout, lang), gap.step
    claim = words.say("validate.claims", result=words.result(step.placements, step.eliminations))
    more = words.listed(_named(unit, words) for unit in gap.units) if gap.units else ""
    return words.sentences([*_uses(step, words), claim, words.say(f"validate.lacks.{gap.lacks}", more=more)])


def gap_blocks(gap: Gap, lang: str) -> list[Block]:
    words, picture = words_for(gap.state.layout, lang), _picture(gap.step, gap.state)
    picture.marks = dict.fromkeys(members(open_in_any(gap.state, gap.units)), Role.FIN) | picture.marks
    figure = Figure(gap.state, words, gap.position.givens, picture, _LEGEND)
    return [Illustrated(figure, [Paragraph(gap_text(gap, lang)), *rules_of(words)], words_first=True)]


def worth_text(worth: Worth, lang: str, *, own_puzzles: bool) -> str:
    say, numbers = catalogue(lang), vars(worth)
    sentences = [say(f"validate.worth.{'own' if own_puzzles else 'random'}", **numbers)]
    if worth.closest:
        same, name = worth.given_by[worth.closest], technique_name(worth.closest, lang)
        key = "validate.worth.all" if same == worth.compared else "validate.worth.some"
        sentences.append(say(key, name=name, same=same, **numbers))
        if [*worth.easiest] != [worth.closest]:
            most = worth.easiest.most_common(_MOST_RIVALS)
            each = (say("validate.worth.share", name=technique_name(id, lang), count=count) for id, count in most)
            sentences.append(say("validate.worth.easiest", rivals=say["common.comma"].join(each)))
    if worth.new:
        sentences.append(say("validate.worth.new", **numbers))
    if worth.fires or worth.easier or worth.shorter:
        sentences.append(say("validate.worth.path", **numbers))
    return say["common.space"].join(sentences)


def _picture(step: Step, state: State) -> Picture:
    picture, layout = Picture(), state.layout
    if isinstance(step.pattern, Grounds):
        units = step.pattern.units
        picture.marks = dict.fromkeys(members(open_in_any(state, units)), Role.PATTERN)
        picture.houses = list(dict.fromkeys(house for unit in units if (house := layout.unit_house[unit])))
    else:
        with suppress(Exception):  # a narrator under test may fail in any way
            picture = narrate(step, state).picture()
        if not mask_of(picture.marks) & ~step.eliminations & ~step.placements:
            # All else is filled in, so the cells that still have a choice are the pattern.
            choices = [cell for cell in range(layout.cell_count) if state.open_in(cell).bit_count() > 1]
            picture.marks = dict.fromkeys(members(open_in_any(state, choices)), Role.PATTERN)
        picture.marks = dict.fromkeys(picture.marks, Role.PATTERN)
    picture.marks |= dict.fromkeys(members(step.eliminations), Role.REMOVED)
    picture.marks |= dict.fromkeys(members(step.placements & state.live), Role.PLACED)
    return picture


def _uses(step: Step, words: Words) -> list[str]:
    if not isinstance(step.pattern, Grounds) or not step.pattern.units:
        return []
    return [words.say("validate.uses", used=words.listed(_named(unit, words) for unit in step.pattern.units))]


def _named(unit: int, words: Words) -> str:
    layout = words.layout
    if unit < layout.cell_count:
        return words.cell_number(unit)
    return words.say("validate.digit-of", digit=words.value(layout.unit_value(unit)), house=words.unit(unit))
