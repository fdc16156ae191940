"""The parts of a whole solve in the terminal: the puzzle, its solutions, and the techniques used."""

from collections import Counter
from collections.abc import Sequence

from whydoku.explain.markup import Role, clean, tint
from whydoku.explain.rules import rule_notes
from whydoku.explain.terminal.position import clue_lines, position_lines, solution_lines
from whydoku.explain.terminal.screen import Screen
from whydoku.explain.words import Words
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.step_checker import CheckedStep
from whydoku.techniques.registry import all_techniques


def print_puzzle(screen: Screen, puzzle: Puzzle, words: Words) -> None:
    screen.heading(clean(puzzle.title) if puzzle.title else words.say("report.puzzle"))
    screen.lines(position_lines(screen, puzzle.start(), candidates=bool(puzzle.removed)))
    for note in rule_notes(words):
        screen.paragraph(note)
    if clues := clue_lines(screen, words):
        screen.lines(["", tint(words.say["clues.view.clues"], Role.STRONG), *clues])
    screen.gap()


def print_solutions(screen: Screen, solutions: Sequence[int], words: Words) -> None:
    """Of several solutions, each has its differences from the others marked."""
    common = words.layout.everything
    for solution in solutions:
        common &= solution
    for number, solution in enumerate(solutions, 1):
        screen.heading(words.say("report.solution-number" if len(solutions) > 1 else "report.solution", number=number))
        screen.lines([*solution_lines(screen, words, solution, solution & ~common, "report.differences"), ""])


def print_summary(screen: Screen, steps: Sequence[CheckedStep], searched: bool, words: Words) -> None:
    used = Counter(checked.step.technique for checked in steps)
    ids = [technique.id for technique in all_techniques() if technique.id in used]
    if searched:
        used["search"] = 1
        ids.append("search")
    if not ids:
        return
    screen.heading(words.say("report.used"))
    screen.lines(f"{used[id]:>5}  {words.technique(id)}" for id in ids)
    say, count = words.say, len(steps)
    notes = [say("report.checked-before-search", count=count) if searched else say.counted("report.checked", count)]
    if any(checked.shown.assumed_unique for checked in steps):
        notes.append(say("report.assumes-unique"))
    screen.paragraph(tint(words.sentences(notes), Role.FAINT))
