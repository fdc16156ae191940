from collections.abc import Iterator, Sequence
from dataclasses import replace

from whydoku.api.hint import Hint
from whydoku.api.results import stories
from whydoku.explain.document.blocks import Block, Illustrated, Note, Paragraph, Section
from whydoku.explain.figure import Figure, figure_of
from whydoku.explain.markup import Role
from whydoku.explain.nudges import LEVELS, PATTERN, STEP, WHERE, pattern_picture
from whydoku.explain.story import Story
from whydoku.explain.words import Words, words_for
from whydoku.grid.bits import union
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.hints.diagnosis import Conflict, Doubt, Review

_HARMLESS_STEPS = 3
_PLAUSIBLE_SLIPS = 3  # with more true digits missing, the marks were never meant to be complete


def hint_report(result: Hint, lang: str, *, guessed: bool = False, offers: bool = True) -> Iterator[Block]:
    """`guessed` says how the marks were taken. Without `offers` the caller offers the next level in its own way."""
    words = words_for(result.puzzle.layout, lang)
    if guessed and result._marked and result._marked.marks:
        yield Note(words.say(f"hint.marks.{result.marks}"))
    if result._stale:
        from whydoku.explain.diagnosis import tell_stale

        yield Paragraph(tell_stale(result.puzzle, result._stale, words))
    if result.status == "hint":
        yield from _steps(result, words) if result.level == STEP else [Section(list(_nudge(result, words, offers)))]
    elif result._slips is not None and result.level < STEP:
        yield from _slips(result, result._slips, words)
    elif result._diagnosis and result._diagnosis.finding:
        yield from _finding(result, result._diagnosis.finding, words)
    elif result._review:
        yield from _mistakes(result, result._review, words)
    else:
        yield Paragraph(result.text)


def _mistakes(result: Hint, review: Review, words: Words) -> Iterator[Block]:
    from whydoku.explain.diagnosis import tell_mistakes
    from whydoku.explain.document.diagnosis import marked_digits

    puzzle, notes = result.puzzle, []
    yield from marked_digits(puzzle, words, {Role.REMOVED: (review.wrong, "hint.legend.wrong")})
    if review.wrong:
        cell, digit = puzzle.layout.pairs(review.wrong)[0]
        notes.append(words.say("hint.more.why", claim=f"{cell}={digit}"))
    if review.erased.bit_count() > _PLAUSIBLE_SLIPS and puzzle.layout.size:
        notes.append(words.say("hint.more.partial"))
    if review.erased and result.level < STEP:
        notes.append(words.say("hint.more.erased"))
    yield Section([Paragraph(tell_mistakes(review, words, with_digits=result.level == STEP)), *map(Note, notes)])


def _slips(result: Hint, slips: list[int], words: Words) -> Iterator[Block]:
    from whydoku.explain.document.diagnosis import marked_digits

    yield Section([Paragraph(result._tinted), Note(words.say("hint.more.conflict"))])
    suspects = union(slip for slip in slips if slip.bit_count() == 1) or union(slips[:1])
    yield from marked_digits(result.puzzle, words, {Role.REMOVED: (suspects, "hint.legend.suspect")})


def _finding(result: Hint, finding: Conflict | Doubt, words: Words) -> Iterator[Block]:
    from whydoku.explain.document.diagnosis import finding_blocks

    # A long way to a contradiction places many digits that are true.
    puzzle, conflict = result.puzzle, finding if isinstance(finding, Conflict) else None
    spoils = conflict and len(conflict.steps) > _HARMLESS_STEPS and result.level < STEP
    yield from finding_blocks(puzzle, finding, words, reasoning=not spoils)
    notes = ["givens"] if conflict and conflict.culprits.givens and puzzle.layout.size and not puzzle.entries else []
    yield Section([Note(words.say(f"hint.more.{key}")) for key in notes + ["reasoning"] * bool(spoils)])


def _steps(result: Hint, words: Words) -> Iterator[Block]:
    from whydoku.explain.document.steps import step_section

    drawn = drawn_steps(stories(result.steps), result.puzzle)
    for number, (story, figure) in enumerate(drawn, 1):
        yield step_section(story, figure, number if drawn[1:] else None)


def drawn_steps(told: Sequence[Story], puzzle: Puzzle) -> list[tuple[Story, Figure]]:
    """A player without pencil marks finds a single by the digits that rule out its rivals."""
    from whydoku.explain.document.scanning import needs_pencil_marks, spelled_out

    if len(told) == 1 and not puzzle.removed and not needs_pencil_marks(told[0]):
        story = spelled_out(told[0].step, told[0].state, told[0].words.lang)
        return [(story, replace(figure_of(story, puzzle.givens), pencil_marks=False))]
    return [(story, figure_of(story, puzzle.givens)) for story in told]


def pattern_figure(story: Story, givens: int) -> Figure | None:
    picture = pattern_picture(story)
    return replace(figure_of(story, givens), picture=picture) if picture and picture.marks else None


def _nudge(result: Hint, words: Words, offers: bool) -> Iterator[Block]:
    story = stories(result.steps)[0]
    if result.level == PATTERN and (figure := pattern_figure(story, result.puzzle.givens)):
        yield Illustrated(figure)
    if (result.puzzle.entries or result.puzzle.removed) and not result._stale:
        yield Paragraph(words.say("hint.no-mistakes"))
    yield Paragraph(result._tinted)
    if result.level > WHERE:
        yield Note(words.say("hint.more.lesson", id=story.step.technique))
    if offers:
        yield Note(words.say(f"hint.more.{LEVELS[result.level]}"))
