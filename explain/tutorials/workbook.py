"""A workbook: puzzles in rows, and at the back three stages of hints and the solutions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from whydoku.explain.catalogue import catalogue
from whydoku.explain.document.blocks import Block, Gallery, Heading, Illustrated, Item, Note, Page, Paragraph, Part
from whydoku.explain.document.scanning import spelled_out
from whydoku.explain.document.telling import rules_of
from whydoku.explain.figure import puzzle_figure, solution_figure
from whydoku.explain.markup import Role, clean, tint
from whydoku.explain.nudges import PATTERN, WHERE, nudge
from whydoku.explain.story import Story, Table
from whydoku.explain.words import words_for
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.rating.bands import BANDS
from whydoku.solving.step_checker import CheckedStep
from whydoku.techniques.registry import known_technique
from whydoku.techniques.singles import Single

NAME = "workbook"
# By the puzzles on a page: columns and rows.
ARRANGEMENTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4)}
_STAGES = ("where", "what", "step")
_MOST_SENTENCES = 9


class Entry(NamedTuple):
    puzzle: Puzzle
    band: str
    effort: float | None
    solution: int
    hints: Sequence[str]  # by stage


def staged_hints(steps: Sequence[CheckedStep], lang: str) -> list[str]:
    """Where to look, what to look for, and the step: all for the hardest point of a solve, where a reader will stop."""
    if not steps:
        return [catalogue(lang)("book.no-hint")] * len(_STAGES)
    at = max(range(len(steps)), key=lambda index: _hardness(steps[index]))
    waiting = len(list(takewhile(lambda checked: not checked.step.placements, steps[at:])))
    stories = [spelled_out(checked.step, checked.state, lang) for checked in steps[at : at + waiting + 1]]
    story, rules = stories[0], steps[at].shown.rules
    words, say, layout = story.words, story.words.say, story.state.layout
    empty = layout.cell_count - story.state.placed.bit_count()
    when = say("book.when", empty=empty) if story.state.placed != steps[0].state.placed else say("book.at-once")
    # The step may rest on eliminations that a reader has to make first.
    used = dict.fromkeys(checked.step.technique for checked in steps[:at] if not checked.step.placements)
    before = [say("book.before", names=words.listed(map(words.technique, used)))] if used else []
    return [
        words.sentences([when, *before, nudge(stories, WHERE, rules)]),
        nudge(stories, PATTERN, rules),
        words.sentences([_told(story), *(say("book.then", result=last.result) for last in stories[1:][-1:])]),
    ]


def _hardness(checked: CheckedStep) -> tuple[float, bool]:
    """In an easy puzzle the hard point is where the boxes give out, and a single has to be found in a line."""
    step = checked.step
    house = checked.state.layout.unit_house[step.pattern.unit] if isinstance(step.pattern, Single) else None
    return known_technique(step.technique).difficulty, bool(house and house.kind in ("row", "column"))


def _told(story: Story) -> str:
    """An argument that needs its picture, its table or half a page is left to `solve`."""
    beats, words = story.beats, story.words
    long = len(beats) > _MOST_SENTENCES or any(beat.table or beat.detail for beat in beats)
    text = words.say("book.result", result=story.result) if long else words.sentences(beat.text for beat in beats)
    return words.say("common.titled", title=story.title, text=text)


def workbook_page(entries: Sequence[Entry], per_page: int | None, lang: str) -> Page:
    say = catalogue(lang)
    rules = [rules_of(words_for(entry.puzzle.layout, lang)) for entry in entries]
    shared = rules[0] if all(each == rules[0] for each in rules) else []
    large = any(not 0 < entry.puzzle.layout.size <= 9 for entry in entries)
    puzzles, solutions = [], []
    for number, (entry, own) in enumerate(zip(entries, rules, strict=True), 1):
        puzzle, words = entry.puzzle, words_for(entry.puzzle.layout, lang)
        figure = replace(puzzle_figure(puzzle, words), caption=_caption(number, entry, lang))
        named = [Note(clean(puzzle.title))] if puzzle.title else []
        puzzles.append(Illustrated(figure, [*named, *([] if shared else own)]))
        solved = solution_figure(words, entry.solution, puzzle.givens)
        solutions.append(Illustrated(replace(solved, caption=str(number))))
    back = [*_hints(entries, lang), Heading(say("book.solutions")), Gallery(solutions, *((2, 3) if large else (4, 5)))]
    grids = all(entry.puzzle.layout.size for entry in entries)
    blocks: list[Block] = [
        *([Paragraph(say("book.rule"))] if grids and not any(rules) else shared),
        Paragraph(say("book.opening")),
        _contents(entries, lang),
        Gallery(puzzles, *ARRANGEMENTS[per_page or (2 if large else 6)]),
        Part("back", say("tutorial.section.answers"), back),
    ]
    return Page(NAME, say("book.title"), lang, blocks)


def _caption(number: int, entry: Entry, lang: str) -> str:
    say = catalogue(lang)
    band = say(f"rate.bands.{entry.band}")
    if entry.effort is None:
        return say("book.caption", number=number, band=band)
    return say("book.timed", number=number, band=band, minutes=max(1, round(entry.effort)))


def _contents(entries: Sequence[Entry], lang: str) -> Table:
    say, counts = catalogue(lang), Counter(entry.band for entry in entries)
    bands = sorted(counts, key=BANDS.index)
    return Table(
        [say("book.level"), *(say(f"rate.bands.{band}") for band in bands)],
        [[say("book.puzzles"), *(str(counts[band]) for band in bands)]],
    )


def _hints(entries: Sequence[Entry], lang: str) -> Iterator[Block]:
    """Stage by stage, so that the eye does not fall on a puzzle's next hint."""
    for at, stage in enumerate(_STAGES):
        yield Heading(catalogue(lang)[f"book.stage.{stage}"])
        yield from (Item(tint(f"{number}.", Role.STRONG), entry.hints[at]) for number, entry in enumerate(entries, 1))
