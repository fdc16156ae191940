"""What was read from a picture."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from whydoku.grid.bits import mask_of
from whydoku.grid.errors import InputError
from whydoku.grid.formats.readers.cells import plain_layout, with_marks
from whydoku.grid.puzzle import Puzzle

_FIX = re.compile(r"r([1-9])c([1-9])=(?:(\+?)([1-9])|\{([1-9]+)\}|([1-9]{2,9})|[.0]?)", re.IGNORECASE)


class Cell(NamedTuple):
    digit: int = 0  # a large one
    entry: bool = False  # the player placed it
    marks: tuple[int, ...] = ()
    doubtful: bool = False

    def __str__(self) -> str:
        """As a correction spells it."""
        if self.digit:
            return f"+{self.digit}" if self.entry else str(self.digit)
        listed = "".join(map(str, self.marks))
        return f"{{{listed}}}" if len(listed) == 1 else listed or "."


@dataclass(frozen=True)
class Reading:
    """A 9x9 position as a picture shows it, mistakes and all."""

    _cells: tuple[Cell, ...]
    unread: tuple[str, ...] = ()  # what else was seen: "cages", "lines", "regions" or "grids"

    @property
    def puzzle(self) -> Puzzle:
        cells = list(enumerate(self._cells))
        placed = mask_of(9 * at + cell.digit - 1 for at, cell in cells if cell.digit)
        entries = mask_of(9 * at + cell.digit - 1 for at, cell in cells if cell.entry)
        layout, marks = plain_layout(9), self._marks
        by_cell = {at: marks & layout.unit_mask[at] for at, cell in cells if cell.marks}
        return with_marks(layout, placed & ~entries, entries, by_cell)

    @property
    def _marks(self) -> int:
        return mask_of(9 * at + mark - 1 for at, cell in enumerate(self._cells) for mark in cell.marks)

    @property
    def digits(self) -> str:
        """The large digits in row order, with a dot for each other cell."""
        return "".join(str(cell.digit or ".") for cell in self._cells)

    @property
    def cells(self) -> dict[str, str]:
        """Each cell by name: "5" is a given, "+5" an entry, "239" or "{2}" marks, and "." is empty."""
        return dict(zip(plain_layout(9).cell_names, map(str, self._cells), strict=True))

    @property
    def doubtful(self) -> list[str]:
        return [name for name, cell in zip(self.cells, self._cells, strict=True) if cell.doubtful]

    def fixed(self, fixes: str | Iterable[str]) -> "Reading":
        """With corrections such as "r1c2=5 r4c4=.". A corrected cell is no longer doubtful."""
        cells = list(self._cells)
        text = fixes if isinstance(fixes, str) else " ".join(fixes)
        for fix in re.findall(r"[^\s,;]+", text):
            if not (found := _FIX.fullmatch(fix)):
                raise InputError("pictures.bad-fix", fix=fix[:20])
            row, column, plus, digit, braced, bare = found.groups("")
            marks = tuple(sorted(set(map(int, braced or bare))))
            cells[9 * int(row) + int(column) - 10] = Cell(int(digit or 0), bool(plus), marks)
        return replace(self, _cells=tuple(cells))

    def to_json(self) -> dict[str, Any]:
        return {"digits": self.digits, "cells": self.cells, "doubtful": self.doubtful, "unread": list(self.unread)}
