"""From the text of single cells to a puzzle: blanks, alphabets and pencil marks."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from math import isqrt

from whydoku.grid.bits import mask_of, members
from whydoku.grid.errors import InputError
from whydoku.grid.formats.patterns import deferred
from whydoku.grid.formats.symbols import BLANKS, NO_CANDIDATE, alphabet_of
from whydoku.grid.layout import Layout, layout_of
from whydoku.grid.puzzle import Puzzle, Written
from whydoku.grid.rules import SYMBOLS, Rules, plain_grid

_LABEL = deferred(r"^.*:(?=.)")  # as in "A:2369" on our own boards
_NOTES = deferred(r"[*#@+=%^&$~'\"`/\\,<>(){}\[\] -]")


@cache
def plain_layout(size: int) -> Layout:
    return layout_of(plain_grid(size))


@cache
def _bits(size: int) -> dict[int, str]:
    """For each character, the candidates of a cell that it stands for, in binary."""
    bits = dict.fromkeys(BLANKS, 0) | {symbol: 1 << index for index, symbol in enumerate(SYMBOLS[:size])}
    return {ord(symbol): f"{bit:0{size}b}" for symbol, bit in bits.items()}


def from_digits(text: str, size: int = 9) -> Puzzle:
    """The quick way, for a grid of at most nine digits whose characters are known to be digits or blanks."""
    return Puzzle(plain_layout(size), int(text[::-1].translate(_bits(size)), 2))


def from_cells(cells: Sequence[str], box: tuple[int, int] | None = None, lines: Sequence[int] = ()) -> Puzzle:
    """Each cell is a blank, a symbol, a number or pencil marks. `lines` gives each row's line, for errors."""
    size = isqrt(len(cells))
    layout = layout_of(Rules(size, box)) if box else plain_layout(size)
    numbers = size > 9 and _are_numbers(cells, size)
    alphabet = alphabet_of(cells, size, numbers)
    if cells.count("-1") > 1 and all(text == "-1" or text in alphabet for text in cells):
        cells = ["" if text == "-1" else text for text in cells]  # a program's blank
    entries, marks, plussed, braced = 0, {}, 0, 0
    for cell, text in enumerate(cells):
        values = _values(text, size, alphabet, numbers)
        if values is None:
            row, column = divmod(cell, size)
            place = {"row": row + 1, "column": column + 1, "size": size}
            raise InputError("read.cell", line=lines[row] if lines else None, text=text[:20], **place)
        listed = mask_of(cell * size + value - 1 for value in values)
        if len(values) == 1 and text[0] == "u":
            entries |= listed
        elif listed or text == NO_CANDIDATE:
            marks[cell] = listed
            plussed |= listed if text[0] == "+" else 0
            braced |= listed if text[0] == "{" else 0
    puzzle = from_marks(layout, marks, entries, braced)
    plussed &= puzzle.givens
    return replace(puzzle, givens=puzzle.givens & ~plussed, entries=entries | plussed)


def from_marks(layout: Layout, marks: dict[int, int], entries: int = 0, pencilled: int = 0) -> Puzzle:
    """A lone digit is placed, unless it is known to be `pencilled` or a pencil mark in a peer still lists it."""
    several = sum(listed for listed in marks.values() if listed.bit_count() > 1)
    givens = bare = sum(listed for listed in marks.values() if listed.bit_count() == 1) & ~pencilled
    if several:
        givens = mask_of(lone for lone in members(givens) if not layout.conflicts[lone] & several)
    written = Written(several | pencilled, bare, bool(pencilled)) if several | pencilled else None
    return replace(with_marks(layout, givens, entries, marks), written=written)


def with_marks(layout: Layout, givens: int, entries: int, marks: dict[int, int]) -> Puzzle:
    """`marks` holds the candidates of each marked cell. Any other cell is not marked yet, and keeps all of its own."""
    filled = Puzzle(layout, givens, entries)
    unlisted = sum(layout.unit_mask[cell] & ~listed for cell, listed in marks.items() if not listed & givens)
    pencilled = sum(marks.values()) & ~givens & ~entries
    written = Written(pencilled) if pencilled else None
    return Puzzle(layout, givens, entries, unlisted & filled.start().open, written=written) if marks else filled


def _are_numbers(cells: Sequence[str], size: int) -> bool:
    wide = [text for text in cells if len(text) > 1 and text.strip(BLANKS)]
    if not wide or any(character.isalpha() for text in cells for character in text.strip("xX")):
        return False
    return 2 * sum(len(text) == 2 and text.isdecimal() and int(text) <= size for text in wide) > len(wide)


def _values(text: str, size: int, alphabet: dict[str, int], numbers: bool) -> list[int] | None:
    """None if the text is no cell."""
    # In a large grid x is a blank, unless the alphabet is A-Y and it is a capital.
    if text != "x" and text.upper() in alphabet:
        return [alphabet[text.upper()]]
    if text in ("", NO_CANDIDATE, "00", "{}") or (text[0] in BLANKS and text == text[0] * len(text) and len(text) < 3):
        return []
    if numbers:
        return None
    # People note their patterns inside the cells: "*236", "a26", "38-9", "346(+8)".
    symbols = _NOTES.sub("", _LABEL.sub("", text))
    if " " in text and re.search("[A-Za-z]", text):
        return None
    symbols = re.sub("[A-Za-z]", "", symbols) if size <= 9 else symbols.removeprefix("u").upper()
    values = [alphabet.get(symbol, 0) for symbol in symbols]
    return values if values and all(values) and len(set(values)) == len(values) else None
