"""Reads a sum in letters, such as "SEND + MORE = MONEY"."""

from dataclasses import replace

from whydoku.grid.clues.wordsum import equations_in
from whydoku.grid.formats.cluefile import read_clue_table
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules.clue import clues_of

_LONGEST_TITLE = 78


def read_cryptarithm(text: str) -> Puzzle | None:
    """None if the text is something else."""
    if not equations_in(text):
        return None
    puzzle = read_clue_table({"cryptarithm": text})
    title = "; ".join(clue.text for clue in clues_of(puzzle.layout.rules) if clue.text)
    return replace(puzzle, title=title if len(title) <= _LONGEST_TITLE else None)
