"""A game in progress: the player's digits and marks after each move, and what they needed help with."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from whydoku.grid.bits import CandidateMask, mask_of, members
from whydoku.grid.errors import InputError
from whydoku.grid.puzzle import Puzzle, Written
from whydoku.solving.hints.marks import Marked, read_marks


class Page(NamedTuple):
    """Marks that a placed digit rules out are only hidden, so they come back when a wrong digit is rubbed out."""

    entries: CandidateMask = 0
    marks: CandidateMask = 0
    full: bool = False  # the marks are known to be full lists


@dataclass
class Game:
    puzzle: Puzzle  # the givens alone
    pages: list[Page] = field(default_factory=lambda: [Page()])  # the first is where the game began
    at: int = 0  # the pages after this one were undone
    helped: Counter[str] = field(default_factory=Counter)  # hints, by technique

    @classmethod
    def starting(cls, marked: Marked) -> "Game":
        puzzle, full = marked.puzzle, marked.kind == "full"
        if not puzzle.layout.size:
            raise InputError("play.needs-grid")
        marks = puzzle.layout.everything & ~puzzle.removed if full else marked.marks
        return cls(puzzle.bare(), [Page(puzzle.entries, marks, full)])

    @property
    def page(self) -> Page:
        return self.pages[self.at]

    @property
    def placed(self) -> CandidateMask:
        return self.puzzle.givens | self.page.entries

    @property
    def open(self) -> CandidateMask:
        """What no placed digit rules out."""
        return _open(self.puzzle, self.page.entries)

    @property
    def marks(self) -> CandidateMask:
        return self.page.marks & self.open

    @property
    def finished(self) -> bool:
        """Every cell is filled, and every rule is met."""
        layout, placed = self.puzzle.layout, self.placed
        if placed.bit_count() != layout.cell_count or self.filled.clashes():
            return False
        values = {layout.cell_of[candidate]: layout.value_of[candidate] for candidate in members(placed)}
        return all(constraint.holds(values) for constraint in layout.constraints)

    @property
    def filled(self) -> Puzzle:
        return replace(self.puzzle, entries=self.page.entries)

    def position(self) -> tuple[Puzzle, str]:
        """The position, and the mode in which to read its marks."""
        layout, marks = self.puzzle.layout, self.marks
        removed = layout.candidates_in(mask_of(layout.cells_of(marks))) & self.open & ~marks
        written = Written(marks) if marks else None
        return replace(self.filled, removed=removed, written=written), "full" if self.page.full else "auto"

    def change(self, *, place: int = 0, erase: int = 0, mark: int = 0, unmark: int = 0) -> bool:
        """One move, with masks of candidates. False if it changes nothing."""
        layout, page = self.puzzle.layout, self.page
        replaced = layout.candidates_in(mask_of(layout.cells_of(place)))
        return self._turn(Page(page.entries & ~erase & ~replaced | place, page.marks & ~unmark | mark, page.full))

    def fill_marks(self) -> bool:
        """Notes give way to full lists. Full lists keep what was struck from them."""
        layout, marked = self.puzzle.layout, read_marks(*self.position())
        kept = layout.candidates_in(mask_of(layout.cells_of(self.marks))) if marked.kind == "full" else 0
        struck = kept & ~self.page.marks if self.page.full else marked.puzzle.removed
        return self._turn(self.page._replace(marks=layout.everything & ~struck, full=True))

    def clear_marks(self) -> bool:
        return self._turn(Page(self.page.entries))

    def go(self, moves: int) -> bool:
        """Undoes with -1, and redoes with 1."""
        if possible := 0 <= self.at + moves < len(self.pages):
            self.at += moves
        return possible

    def _turn(self, page: Page) -> bool:
        if changed := page != self.page:
            self.at += 1
            self.pages[self.at :] = [page]
        return changed


@lru_cache(maxsize=2)
def _open(puzzle: Puzzle, entries: CandidateMask) -> CandidateMask:
    return replace(puzzle, entries=entries).start().open
