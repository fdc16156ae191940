"""Mistakes, conflicts and cells in doubt in the terminal."""

from collections.abc import Mapping

from whydoku.explain.diagnosis import tell_conflict, tell_dead_end, tell_doubt
from whydoku.explain.markup import Role
from whydoku.explain.narrate import narrate
from whydoku.explain.story import Picture
from whydoku.explain.terminal.position import legend_lines, position_lines
from whydoku.explain.terminal.screen import Screen
from whydoku.explain.terminal.steps import print_steps
from whydoku.explain.words import Words
from whydoku.grid.bits import members
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.solving.hints.diagnosis import Conflict, Doubt


def print_digits(screen: Screen, puzzle: Puzzle, words: Words, marked: Mapping[Role, tuple[int, str]]) -> None:
    """The filled cells of a grid. Each role has the digits that it marks, and a catalogue key for its meaning."""
    picture = Picture({digit: role for role, (digits, _) in marked.items() for digit in members(digits)})
    if puzzle.layout.size and picture.marks:
        placed, meanings = puzzle.givens | puzzle.entries, {role: key for role, (_, key) in marked.items()}
        lines = position_lines(screen, State(puzzle.layout, placed, placed), picture, candidates=False)
        screen.lines([*lines, *legend_lines(screen, words, picture, meanings), ""])


def print_finding(
    screen: Screen, puzzle: Puzzle, finding: Conflict | Doubt, words: Words, *, reasoning: bool = True
) -> None:
    if isinstance(finding, Doubt):
        _print_doubt(screen, puzzle, finding, words)
        return
    culprits = finding.clashing or finding.culprits
    marked = {
        Role.PATTERN: (culprits.givens | culprits.entries, "hint.legend.conflict"),
        Role.REMOVED: (finding.suspects, "hint.legend.suspect"),
    }
    print_digits(screen, puzzle, words, marked)
    screen.paragraph(tell_conflict(finding, words))
    if not reasoning:
        return
    if finding.steps:
        alone = finding.basis == finding.culprits and puzzle.layout.size
        screen.gap()
        screen.heading(words.say("hint.conflict.why-alone" if alone else "hint.conflict.why"))
        stories = [narrate(checked.step, checked.state, words.lang) for checked in finding.steps]
        print_steps(screen, stories, unfolded=True)
    if dead_end := tell_dead_end(finding, words):
        screen.paragraph(dead_end)


def _print_doubt(screen: Screen, puzzle: Puzzle, doubt: Doubt, words: Words) -> None:
    """The board is left out when every empty cell is in doubt."""
    layout, placed = puzzle.layout, puzzle.givens | puzzle.entries
    if layout.size and len(doubt.cells) < layout.cell_count - placed.bit_count():
        picture = Picture(labels=dict.fromkeys(doubt.cells, "?"))
        lines = position_lines(screen, puzzle.start(), picture, candidates=False)
        screen.lines([*lines, "   " + words.say("hint.legend.doubt"), ""])
    screen.paragraph(tell_doubt(doubt, words))
