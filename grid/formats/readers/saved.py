"""Games as apps save them, cell by cell: OpenSudoku's export, and JSON with an object for each cell."""

import re
from collections.abc import Mapping, Sequence
from math import isqrt
from typing import Any

from whydoku.grid.errors import InputError
from whydoku.grid.formats.patterns import deferred
from whydoku.grid.formats.readers.cells import plain_layout, with_marks
from whydoku.grid.formats.readers.foreign import reading, refuse
from whydoku.grid.formats.symbols import SIZES
from whydoku.grid.puzzle import Puzzle

OPENSUDOKU = deferred(r"""data=["']version: (\d{1,3})(?:&#10;|&#xa;|\\n|\s|$)+([^"']*)""", re.IGNORECASE)
# A cell is its digit, its marks and whether it can be edited. Version 4 adds more marks, and 5 a colour.
_FIELDS = {"1": 3, "2": 3, "3": 3, "4": 4, "5": 5}

_VALUE = ("val", "value", "digit", "number", "num", "v")
_GIVEN = ("given", "fixed", "readonly", "locked", "initial", "original", "prefilled", "clue")
_MARKS = ("notes", "marks", "pencilmarks", "candidates")
_ROW, _COLUMN = ("row", "r", "y"), ("col", "column", "c", "x")
_HARMLESS = ("id", "index", "box", "block", "solution", "answer", "correct", "valid", "error", "selected", "editable")


def read_opensudoku(version: str, data: str) -> Puzzle:
    givens, entries, marks = 0, 0, {}
    with reading("OpenSudoku", "version"):
        width = _FIELDS[version]
    with reading("OpenSudoku", "data"):
        fields = list(filter(None, data.strip().split("|")))  # version 2 doubles a bar
        if len(fields) != 81 * width:
            raise ValueError
        for cell in range(81):
            digit, noted, *_, editable = fields[cell * width : (cell + 1) * width]
            mask = sum({1 << int(mark) - 1 for mark in re.findall("[1-9]", noted)}) if version == "1" else int(noted)
            if not 0 <= int(digit) <= 9 or not 0 <= mask < 1 << 9:
                raise ValueError
            if int(digit) and editable == "1":
                entries |= 1 << cell * 9 + int(digit) - 1
            elif int(digit):
                givens |= 1 << cell * 9 + int(digit) - 1
            elif mask:
                marks[cell] = mask << cell * 9
    return with_marks(plain_layout(9), givens, entries, marks)


def cell_objects(value: object) -> list[dict[str, Any]] | None:
    """The cells, if this is a list of them or of rows of them."""
    if not isinstance(value, list) or len(value) > SIZES[-1] ** 2:
        return None
    cells = [cell for row in value for cell in (row if isinstance(row, list) else [row])]
    if not cells or not all(isinstance(cell, dict) for cell in cells):
        return None
    has_digits = any(key.lower() in _VALUE for cell in cells for key in cell)
    # A collection's records may be numbered too, but each of those holds a whole grid.
    holds_grids = any(len(re.findall("[0-9.]|None", str(part))) > 15 for cell in cells for part in _parts(cell))
    return cells if has_digits and not holds_grids else None


def _parts(cell: Mapping[str, Any]) -> list[object]:
    return [part for key, part in cell.items() if key.lower() not in (*_MARKS, "id")]


def from_cell_objects(listed: Sequence[Mapping[str, Any]]) -> Puzzle:
    cells = [{re.sub("^is|_", "", key.lower()): value for key, value in cell.items()} for cell in listed]
    known = (*_VALUE, *_GIVEN, *_MARKS, *_ROW, *_COLUMN, *_HARMLESS)
    refuse(key for cell in cells for key, value in cell.items() if value and key not in known)
    if (size := isqrt(len(cells))) not in SIZES or size * size != len(cells):
        raise InputError("read.cell-count", found=len(cells), wanted=81)
    with reading("JSON", "row, column"):
        cells.sort(key=lambda cell: (int(_first(cell, _ROW) or 0), int(_first(cell, _COLUMN) or 0)))
    tells_givens = any(key in cell for cell in cells for key in (*_GIVEN, "editable"))
    givens, entries, marks = 0, 0, {}

    def candidate(at: int, digit: object) -> int:
        if str(digit) not in map(str, range(1, size + 1)):
            raise InputError("read.cell", text=str(digit)[:20], row=at // size + 1, column=at % size + 1, size=size)
        return 1 << at * size + int(str(digit)) - 1

    for at, cell in enumerate(cells):
        if str(digit := _first(cell, _VALUE) or "").strip(" .0-") not in ("", "nan") and digit != -1:
            if not tells_givens or _first(cell, _GIVEN) or cell.get("editable") in (False, 0):
                givens |= candidate(at, digit)
            else:
                entries |= candidate(at, digit)
        elif isinstance(noted := _first(cell, _MARKS), list | str) and noted:
            flags = all(isinstance(mark, bool) for mark in noted)
            digits = [digit for digit, on in enumerate(noted[-size:], 1) if on] if flags else noted
            if mask := sum({candidate(at, digit) for digit in digits}):
                marks[at] = mask
    return with_marks(plain_layout(size), givens, entries, marks)


def _first(cell: Mapping[str, Any], keys: Sequence[str]) -> Any:
    return next((cell[key] for key in keys if key in cell), None)
