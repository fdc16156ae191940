"""Mistakes, conflicts and cells in doubt as blocks."""

from collections.abc import Iterator, Mapping

from whydoku.explain.diagnosis import tell_conflict, tell_dead_end, tell_doubt
from whydoku.explain.document.blocks import Block, Illustrated, Paragraph, Section
from whydoku.explain.document.steps import step_blocks
from whydoku.explain.figure import Figure
from whydoku.explain.markup import Role
from whydoku.explain.narrate import narrate
from whydoku.explain.story import Picture
from whydoku.explain.words import Words
from whydoku.grid.bits import members
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.solving.hints.diagnosis import Conflict, Doubt


def marked_digits(puzzle: Puzzle, words: Words, marked: Mapping[Role, tuple[int, str]]) -> Iterator[Block]:
    """The filled cells of a grid. Each role has the digits that it marks, and a catalogue key for its meaning."""
    picture = Picture({digit: role for role, (digits, _) in marked.items() for digit in members(digits)})
    if puzzle.layout.size and picture.marks:
        placed, meanings = puzzle.givens | puzzle.entries, {role: key for role, (_, key) in marked.items()}
        state = State(puzzle.layout, placed, placed)
        yield Illustrated(Figure(state, words, puzzle.givens, picture, meanings, pencil_marks=False))


def finding_blocks(
    puzzle: Puzzle, finding: Conflict | Doubt, words: Words, *, reasoning: bool = True
) -> Iterator[Block]:
    if isinstance(finding, Doubt):
        yield from _doubt(puzzle, finding, words)
        return
    culprits = finding.clashing or finding.culprits
    marked = {
        Role.PATTERN: (culprits.givens | culprits.entries, "hint.legend.conflict"),
        Role.REMOVED: (finding.suspects, "hint.legend.suspect"),
    }
    yield from marked_digits(puzzle, words, marked)
    yield Paragraph(tell_conflict(finding, words))
    if reasoning and finding.steps:
        alone = finding.basis == finding.culprits and puzzle.layout.size
        stories = [narrate(checked.step, checked.state, words.lang) for checked in finding.steps]
        first, *rest = step_blocks(stories, finding.basis.givens, unfolded=True)
        yield Section([first], words.say("hint.conflict.why-alone" if alone else "hint.conflict.why"))
        yield from rest
    if reasoning and (dead_end := tell_dead_end(finding, words)):
        yield Paragraph(dead_end)


def _doubt(puzzle: Puzzle, doubt: Doubt, words: Words) -> Iterator[Block]:
    """The board is left out when every empty cell is in doubt."""
    layout, placed = puzzle.layout, puzzle.givens | puzzle.entries
    if layout.size and len(doubt.cells) < layout.cell_count - placed.bit_count():
        picture, caption = Picture(labels=dict.fromkeys(doubt.cells, "?")), words.say("hint.legend.doubt")
        yield Illustrated(Figure(puzzle.start(), words, puzzle.givens, picture, caption=caption, pencil_marks=False))
    yield Paragraph(tell_doubt(doubt, words))
