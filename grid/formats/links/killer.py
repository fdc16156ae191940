"""The two ways in which forums post a 9x9 killer as one line."""

import re
from string import ascii_lowercase, ascii_uppercase, digits

from whydoku.grid.errors import InputError
from whydoku.grid.formats.gridfile import read_grid_table
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules.fields import spell_cells

_NUMBERS = re.compile(r"3x3:(d?):k:([0-9:]*)")
_POINTERS = re.compile(r"(?<!\S)(?=\S*[<>^])[0-9A-Za-j<>^v]{81}(?!\S)")
_TOTALS = digits + ascii_uppercase + ascii_lowercase[:10]
_MOVES = {"<": (0, -1), ">": (0, 1), "^": (-1, 0), "v": (1, 0)}


def read_killer(line: str) -> Puzzle | None:
    if found := _NUMBERS.search(line):
        codes = [int(code[:9]) for code in found[2].split(":") if code]
        if len(codes) != 81:
            raise InputError("links.killer-length", found=len(codes))
        return _caged([divmod(code, 256) for code in codes], diagonals=bool(found[1]))
    if found := _POINTERS.search(line):
        heads = (_head(found[0], cell) for cell in range(81))
        return _caged([(_TOTALS.index(found[0][head]), head) for head in heads], diagonals=False)
    return None


def _head(text: str, cell: int) -> int:
    """The cell that holds the total of this one's cage."""
    row, column = divmod(cell, 9)
    for _ in text:
        if not (0 <= row < 9 and 0 <= column < 9):
            break
        if not (move := _MOVES.get(text[9 * row + column])):
            return 9 * row + column
        row, column = row + move[0], column + move[1]
    raise InputError("links.killer-pointer", cell=spell_cells([cell], 9))


def _caged(cages: list[tuple[int, int]], *, diagonals: bool) -> Puzzle:
    """For each cell, the total and the number of its cage. Cells with the total 0 are in no cage."""
    cells: dict[tuple[int, int], list[int]] = {}
    for cell, cage in enumerate(cages):
        cells.setdefault(cage, []).append(cell)
    listed = [{"cells": spell_cells(own, 9), "target": total} for (total, _), own in cells.items() if total]
    return read_grid_table({"size": 9, "cages": listed} | ({"variant": "diagonal"} if diagonals else {}))
