"""What a player's pencil marks mean: full lists of what is left in each cell, or notes about some digits.

It goes by the look of the marks and never by the solution, so a slip cannot talk full lists into being notes.
"""

from dataclasses import replace
from typing import NamedTuple

from whydoku.grid.bits import CandidateMask, mask_of, members, union
from whydoku.grid.errors import InputError
from whydoku.grid.puzzle import Puzzle, Written

MODES = ("auto", "full", "partial")


class Marked(NamedTuple):
    puzzle: Puzzle  # notes remove nothing from it
    kind: str | None  # "full" or "partial"; None without marks
    marks: CandidateMask = 0  # as written, if that is known


def read_marks(puzzle: Puzzle, mode: str = "auto", givens: CandidateMask = 0) -> Marked:
    """`givens` are digits that are known to be placed."""
    if mode not in MODES:
        raise InputError("hint.marks.mode", mode=mode, known=", ".join(MODES))
    written, layout = puzzle.written, puzzle.layout
    if written is None and layout.size and not puzzle.removed:
        return _without_lists(puzzle, mode, givens)
    if written is None or not layout.size:  # the format lists what was removed
        kind = None if not puzzle.removed else "partial" if mode == "partial" else "full"
        return Marked(replace(puzzle, removed=0) if kind == "partial" else puzzle, kind)
    marks = written.marks & ~givens
    doubtful = 0 if written.braced else written.lone & ~givens & ~puzzle.entries
    placed = (puzzle.givens | written.lone) & ~puzzle.entries
    noted = _twins(puzzle, doubtful, marks, givens)
    as_notes = replace(puzzle, givens=placed & ~noted, removed=0, written=None)
    if mode == "partial" or (mode == "auto" and _are_notes(as_notes, marks | noted)):
        return Marked(as_notes, "partial", marks | noted)
    unplaced = _unplaced(puzzle, written, doubtful & ~puzzle.givens)
    filled = replace(puzzle, givens=placed & ~unplaced, removed=0, written=None)
    return Marked(replace(filled, removed=puzzle.removed & filled.start().open), "full", marks | unplaced)


def _without_lists(puzzle: Puzzle, mode: str, givens: CandidateMask) -> Marked:
    """Where no cell has two digits, a repeat in a box is a slip, unless it fills just the places left for it."""
    noted = _twins(puzzle, puzzle.givens & ~givens, 0, givens)
    if not noted or mode == "full":
        return Marked(puzzle, None)
    filled = replace(puzzle, givens=puzzle.givens & ~noted)
    left = filled.start().open
    if mode == "partial" or all(left & area == noted & area for area in _areas(puzzle) if noted & area):
        return Marked(filled, "partial", noted)
    return Marked(puzzle, None)


def stale_marks(puzzle: Puzzle, marks: CandidateMask) -> CandidateMask:
    """The marks in empty cells that a placed digit rules out."""
    layout, placed = puzzle.layout, puzzle.givens | puzzle.entries
    return marks and marks & layout.ruled_out(placed) & ~layout.candidates_in(mask_of(layout.cells_of(placed)))


def _areas(puzzle: Puzzle) -> list[CandidateMask]:
    """Each digit in each box, which is how notes are made."""
    layout = puzzle.layout
    return [layout.unit_mask[unit] for house in layout.boxes or layout.rows for unit in house.units]


def _twins(puzzle: Puzzle, lone: CandidateMask, marks: CandidateMask, givens: CandidateMask) -> CandidateMask:
    """Lone digits that are written again in their box, as a note is."""
    return union(lone & area for area in _areas(puzzle) if ((lone | marks) & area & ~givens).bit_count() > 1)


def _are_notes(filled: Puzzle, marks: CandidateMask) -> bool:
    """Full lists leave no cell unmarked and no digit out of a box. One slip makes one such gap, and notes make more."""
    layout, start = filled.layout, filled.start()
    blank = [cell for cell in layout.cells_of(start.open) if not marks & layout.unit_mask[cell]]
    areas = _areas(filled)
    left_out = [(start.open & area).bit_count() for area in areas if not (marks | start.placed) & area]
    if len(blank) + sum(places > 1 for places in left_out) > 1:
        return True
    # Snyder's notes: no digit is noted more than twice in a box, and one with more places is left out.
    return all((marks & area).bit_count() <= 2 for area in areas) and any(places > 2 for places in left_out)


def _unplaced(puzzle: Puzzle, written: Written, contested: CandidateMask) -> CandidateMask:
    """Among full lists, the lone digits that are a cell's last mark, since its peers have not been cleared of them.

    One that has been rubbed out of at least as many peers as still list it was placed, and those marks are stale.
    """
    layout, start = puzzle.layout, replace(puzzle, removed=0).start()
    marked = layout.candidates_in(mask_of(layout.cells_of(written.marks))) & start.open
    unplaced = 0
    for lone in members(contested):
        peers = layout.conflicts[lone] & marked
        if (peers & written.marks).bit_count() > (peers & ~written.marks).bit_count():
            unplaced |= 1 << lone
    return unplaced
