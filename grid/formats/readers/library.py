"""HoDoKu's library line, `:technique:digits:grid:deleted:eliminations:placements:extra`, or `grid:deleted` alone."""

import re

from whydoku.grid.errors import InputError
from whydoku.grid.layout import layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import plain_grid

SIZE = 9


def read_position(grid: str, deleted: str = "") -> Puzzle:
    """In `grid` a `+` comes before each digit that the player placed."""
    cells = re.findall(r"\+[1-9]|.", grid.strip())
    givens = entries = 0
    for cell, text in enumerate(cells):
        if text[-1] not in "123456789.0":
            raise InputError("read.symbol", symbol=text)
        if text[0] == "+":
            entries |= 1 << cell * SIZE + int(text[1]) - 1
        elif text not in ".0":
            givens |= 1 << cell * SIZE + int(text) - 1
    if len(cells) != SIZE * SIZE:
        raise InputError("read.line-length", found=len(cells), wanted=SIZE * SIZE)
    layout = layout_of(plain_grid(SIZE))
    return Puzzle(layout, givens, entries, read_candidates(deleted) & Puzzle(layout, givens, entries).start().open)


def read_candidates(field: str) -> int:
    """The mask of a field such as "436 519", where 436 is digit 4 in r3c6."""
    mask = 0
    for word in field.split():
        if not re.fullmatch("[1-9]{3}", word):
            raise InputError("read.library-candidate", word=word[:20])
        digit, row, column = (int(character) - 1 for character in word)
        mask |= 1 << (row * SIZE + column) * SIZE + digit
    return mask
