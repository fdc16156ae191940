"""What stands around the steps of a solve: the puzzle, its solutions, and the techniques used."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import and_

from whydoku.explain.document.blocks import Block, Illustrated, Item, Note, Paragraph, Section
from whydoku.explain.document.telling import LONGEST_CLUE
from whydoku.explain.figure import puzzle_figure, solution_figure
from whydoku.explain.markup import clean
from whydoku.explain.rules import clue_text, rule_notes
from whydoku.explain.words import Words
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.step_checker import CheckedStep
from whydoku.techniques.registry import all_techniques


def puzzle_blocks(puzzle: Puzzle, words: Words) -> Iterator[Block]:
    title = clean(words.title(puzzle.title) or words.say("report.puzzle"))
    yield Section([Illustrated(puzzle_figure(puzzle, words), list(map(Paragraph, rule_notes(words))))], title)
    if not puzzle.layout.size and (stated := puzzle.layout.stated):
        margin = len(str(len(stated))) + 2
        clues = [Item(f"{number:>{margin}}.", clue_text(words, number, LONGEST_CLUE)) for _, number in stated]
        yield Section(clues, words.say["clues.view.clues"])


def solution_blocks(solutions: Sequence[int], words: Words, givens: int = 0, searched: int = 0) -> Iterator[Section]:
    """Of several solutions, each has its differences from the others marked. Of one, what was `searched` for."""
    several, common = len(solutions) > 1, reduce(and_, solutions, words.layout.everything)
    for number, solution in enumerate(solutions, 1):
        marked, meaning = (~common, "report.differences") if several else (searched, "report.by-search")
        figure = solution_figure(words, solution, givens, solution & marked, meaning)
        yield Section(
            [Illustrated(figure)], words.say("report.solution-number" if several else "report.solution", number=number)
        )


def summary_blocks(steps: Sequence[CheckedStep], searched: bool, words: Words) -> Iterator[Block]:
    used = Counter(checked.step.technique for checked in steps)
    counts = {each.id: used[each.id] for each in all_techniques() if each.id in used} | (
        {"search": 1} if searched else {}
    )
    if counts:
        rows = [Item(f"{count:>5} ", words.technique(id)) for id, count in counts.items()]
        yield Section([*rows, checked_note(steps, words, searched)], words.say("report.used"))


def checked_note(steps: Sequence[CheckedStep], words: Words, searched: bool = False) -> Note:
    say, count = words.say, len(steps)
    checked = say("report.checked-before-search", count=count) if searched else say.counted("report.checked", count)
    unique = [say("report.assumes-unique")] * any(step.shown.assumed_unique for step in steps)
    return Note(words.sentences([checked, *unique]))
