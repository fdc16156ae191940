"""The walkthrough of one puzzle, which introduces each technique where it first appears."""

from collections import Counter
from collections.abc import Iterator, Sequence

from whydoku.explain.document.blocks import (
    Aside,
    Block,
    Code,
    Folded,
    Heading,
    Illustrated,
    Note,
    Page,
    Paragraph,
    Slides,
    paragraphs,
)
from whydoku.explain.document.outcome import checked_note, solution_blocks
from whydoku.explain.document.scanning import spelled_out
from whydoku.explain.document.steps import placement
from whydoku.explain.document.telling import rules_of, slides, told
from whydoku.explain.figure import Figure, puzzle_figure
from whydoku.explain.markup import Role, clean, tint
from whydoku.explain.narrate import narrate
from whydoku.explain.story import Picture, Story, Table
from whydoku.explain.tutorials.lesson import words_used
from whydoku.explain.tutorials.texts import lesson_text
from whydoku.explain.words import Words, technique_name, words_for
from whydoku.grid.bits import members, union
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.step_checker import CheckedStep
from whydoku.techniques.registry import named
from whydoku.techniques.singles import Single

NAME = "walkthrough"


def walkthrough_page(
    puzzle: Puzzle, steps: Sequence[CheckedStep], solutions: Sequence[int], caveat: str, lang: str
) -> Page:
    """`caveat` says why the steps do not reach one solution, if they do not."""
    words = words_for(puzzle.layout, lang)
    say, stories = words.say, [narrate(checked.step, checked.state, lang) for checked in steps]
    blocks = list(_opening(puzzle, stories, words))
    if caveat and len(solutions) != 1:
        blocks.append(Paragraph(tint(caveat, Role.STRONG)))
    number, known = 1, set()
    for run in _runs(stories):
        if len(run) > 1:
            blocks += _singles(run, number, puzzle.givens)
        else:
            blocks += _step(run[0], number, puzzle.givens, run[0].step.technique not in known)
        known.add(run[0].step.technique)
        number += len(run)
    proved = puzzle.start().placed | union(story.step.placements for story in stories)
    for section in solution_blocks(solutions, words, puzzle.givens, ~proved):
        blocks += [section, *(paragraphs(caveat) if len(solutions) == 1 else [])]
    blocks += words_used(blocks, say)
    blocks += [checked_note(steps, words)] * bool(steps)
    return Page(NAME, clean(puzzle.title) if puzzle.title else say("tutorial.walk.title"), lang, blocks)


def _opening(puzzle: Puzzle, stories: Sequence[Story], words: Words) -> Iterator[Block]:
    say, layout, start = words.say, puzzle.layout, puzzle.start()
    beside: list[Block] = [Paragraph(say[f"tutorial.walk.{'grid' if layout.size else 'clues'}"]), *rules_of(words)]
    if used := Counter(story.step.technique for story in stories):
        rows = [(words.technique(id), str(count)) for id, count in used.items()]
        beside.append(Table([say("tutorial.walk.technique"), say("tutorial.walk.count")], rows))
    yield Illustrated(puzzle_figure(puzzle, words), beside, words_first=True)
    if "classic" in layout.features:
        yield Code(layout.symbols(start.placed))


def _runs(stories: Sequence[Story]) -> list[list[Story]]:
    """Singles of kinds that the reader has met go together. Every other step stands alone."""
    runs: list[list[Story]] = []
    known, open_run = set(), False
    for story in stories:
        routine = isinstance(story.step.pattern, Single) and story.step.technique in known
        if routine and open_run:
            runs[-1].append(story)
        else:
            runs.append([story])
        open_run = routine
        known.add(story.step.technique)
    return runs


def _step(story: Story, number: int, givens: int, new: bool) -> Iterator[Block]:
    say, lang = story.words.say, story.words.lang
    story = spelled_out(story.step, story.state, lang)
    yield Heading(say("tutorial.walk.step", number=number, title=story.title))
    if new:
        technique = named(story.step.technique)[0]
        text = lesson_text(technique, lang)
        background = paragraphs(text.idea or say("tutorial.no-lesson"))
        if not story.state.layout.size and technique.family != "clues":
            background.append(Note(say("tutorial.walk.borrowed")))
        for part, written in (("why", text.why), ("spot", text.spot)):
            background += [Folded(say[f"tutorial.section.{part}"], paragraphs(written))] if written else []
        yield Aside(say("tutorial.walk.new", name=technique_name(story.step.technique, lang)), background)
    built_up = slides(story, givens) if new and story.state.layout.size else []
    yield Slides(built_up) if len(built_up) > 2 else told(story, givens)


def _singles(run: Sequence[Story], number: int, givens: int) -> list[Block]:
    words, placed = run[0].words, union(story.step.placements for story in run)
    say, after = words.say, run[0].state.after(placed)
    picture = Picture(dict.fromkeys(members(placed), Role.PLACED))
    order = say("common.comma").join(map(placement, run))
    reasons = [Paragraph(words.sentences(beat.text for beat in story.beats), 1) for story in run]
    beside: list[Block] = [
        Paragraph(say("tutorial.walk.run", placements=order)),
        Folded(say("tutorial.walk.reasons"), reasons),
    ]
    return [
        Heading(say("tutorial.walk.singles", first=number, last=number + len(run) - 1)),
        Illustrated(Figure(after, words, givens, picture), beside),
    ]
