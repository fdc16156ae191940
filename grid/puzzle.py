"""A puzzle, or a position in one, as it was handed to us."""

from dataclasses import dataclass, field
from typing import NamedTuple

from whydoku.grid.bits import CandidateMask, members
from whydoku.grid.layout import Layout
from whydoku.grid.state import State


class Written(NamedTuple):
    """Pencil marks as they stood on the page. Only these can tell notes from full lists, or show a stale mark."""

    marks: CandidateMask
    lone: CandidateMask = 0  # bare digits, each alone in its cell, which may be placed or may be marks
    braced: bool = False  # lone marks were put in braces, so the bare digits are placed


@dataclass(frozen=True)
class Puzzle:
    """Rules plus three masks of candidates.

    Where a format cannot tell givens from a player's digits, all are `givens`. Solving takes `entries` and `removed`
    as true; they are kept apart so that a player's work can be checked, and for uniqueness arguments.
    """

    layout: Layout
    givens: CandidateMask = 0
    entries: CandidateMask = 0  # digits that the player placed
    removed: CandidateMask = 0  # candidates missing from the pencil marks
    title: str | None = None
    written: Written | None = field(default=None, repr=False, compare=False)

    def start(self) -> State:
        placed = self.givens | self.entries
        return State(self.layout, self.layout.everything & ~self.layout.ruled_out(placed) & ~self.removed, placed)

    def bare(self) -> "Puzzle":
        """The givens alone."""
        return Puzzle(self.layout, self.givens, title=self.title)

    def at(self, state: State) -> "Puzzle":
        """This puzzle with the progress of `state` as the player's work."""
        filled = Puzzle(self.layout, self.givens, state.placed & ~self.givens)
        return Puzzle(self.layout, self.givens, filled.entries, filled.start().live & ~state.live, self.title)

    def svg(self, lang: str = "en") -> str:
        from whydoku.explain.svg.render import puzzle_svg

        return puzzle_svg(self, lang)

    def _repr_svg_(self) -> str:
        return self.svg()

    def clashes(self) -> list[tuple[int, int]]:
        """(unit, candidates) wherever filled cells break a rule by themselves. Each clash is listed once."""
        layout, placed = self.layout, self.givens | self.entries
        found: dict[int, int] = {}
        for candidate in members(placed):
            if layout.conflicts[candidate] & placed:
                for unit in layout.units_of[candidate]:
                    together = layout.unit_mask[unit] & placed
                    if together.bit_count() > 1:
                        found.setdefault(together, unit)
        return [(unit, together) for together, unit in found.items()]
