"""Puzzles that take one line, whatever stands around them: a number, a rating, a solution, a link."""

import re
from collections.abc import Sequence
from math import isqrt

from whydoku.grid.errors import InputError
from whydoku.grid.formats.patterns import deferred
from whydoku.grid.formats.readers import packed
from whydoku.grid.formats.readers.cells import from_cells, from_digits, from_marks, plain_layout
from whydoku.grid.formats.readers.coach import read_coach
from whydoku.grid.formats.readers.cuts import is_marked_row
from whydoku.grid.formats.readers.library import read_position
from whydoku.grid.formats.symbols import BLANKS, SIZES
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import SYMBOLS

PLAIN_LINE = deferred(r"([0-9.]{81})(?:[ \t][^:0-9.]{0,20}(?:[0-9.]{1,12}[^:0-9.]{1,20}){0,6}[0-9.]{0,12})?\s*")
# Each digit stands only in its own place, which in a puzzle would make every column a clash.
SUKAKU_ROW = deferred("(?:" + "".join(f"[.0{digit}]" for digit in range(1, 10)) + "){9}")
_SHORTEST = 30  # a longer run of cells is a puzzle or a damaged one, and never a row
_CELLS = [size * size for size in SIZES]
_LINK = deferred(
    r"(?:https?://|www\.|(?<![\w.-])(?:[a-z][a-z0-9-]{0,60}\.){1,4}[a-z]{2,10}/(?=\S*[?#=]|\w+/|\w{5}))[^\s\"'<>\]]+"
)
_SHARED = deferred(r"N4[IS]|f-?puzzles|sudokupad|crackingthecryptic|3x3:d?:k:|[<>^][<>^v\w]{60}")
_WIKI = deferred(r"(?<![A-Za-z0-9])(?:S[469]B[0-9a-zA-Z]*|[A-Za-z](?:9[Bb][0-9a-zA-Z]{160,}|6[BbCc][0-9a-zA-Z]{72,}))")
_FIRST_WIKI = deferred(r"(?<![A-Za-z0-9.])(?=\d*[a-v])[0-9a-v]{162}(?![A-Za-z0-9.])")
_EXCHANGE = deferred(r"sudokuexchange\.com/\S*?[?&]s=(?=\d*[A-Za-z])([0-9A-Za-z]+)")
_LISTED_IN_LINK = deferred(r"(?<==)\d(?:,\d){30,}")
_COACH = deferred(r"SCv\d+_\w*")
_SOLO = deferred(r"(?<![^\s#])(?:([2-5])x([2-5])|\d+(?=j))([a-z]*):((?=\w*[a-z])[0-9a-z_,]{8,})(?!\S)")
_LIBRARY = deferred(r"(?:^|:)((?:\+?[0-9.]){30,}[^:\s]*):([^:]*)")
_WORD = deferred(r"[^\s,;|\"'`=:#&/<>()\[\]{}]+")
# What a sentence puts against a puzzle. A full stop can be told from a blank only where the blanks are zeros.
_DRESSED = deferred(r"(?:\*\*|[^\x00-\x7f]*)([0-9.]{30,})(?:\*\*|!*|[^\x00-\x7f]*)")
_ENDS_SENTENCE = deferred(r"(?<=[A-Za-z:] )(\d{30,})[.?]+(?!\S)")
_SIGN_BY_A_WORD = deferred(r"[^\W\d]\d*\s*[-+*/^]\*?\s*\w|\w\s*[-+*^]\*?\s*\d*[^\W\d]")
_CELL_CHARACTER = deferred(r"[0-9.*_xX?+-]")


def read_line(text: str) -> list[Puzzle]:
    """The puzzles in a line; none if it is prose or a row of a grid."""
    if _SHARED.search(text):
        from whydoku.grid.formats.links import read_shared

        if puzzle := read_shared(text):
            return [puzzle]
    if "=" in text and _SIGN_BY_A_WORD.search(text) and not re.search(r"[.:|]|\d{16}", text):
        from whydoku.grid.formats.cryptarithm import read_cryptarithm

        if puzzle := read_cryptarithm(text):
            return [puzzle]
    if len(text) < 16:
        return []
    if link := _LINK.search(text):
        from urllib.parse import unquote

        packed.refuse_other_rules(link[0])
        text = _LISTED_IN_LINK.sub(lambda cells: cells[0].replace(",", ""), unquote(text))
        if short := _EXCHANGE.search(text):
            return [packed.read_exchange(short[1])]
    if coach := _COACH.search(text):
        return [read_coach(coach[0])]
    if first := _FIRST_WIKI.search(text):
        return [packed.read_first_sudokuwiki(first[0])]
    if (wiki := _WIKI.search(text)) and (link or wiki[0][:3] == "S9B" or len(wiki[0]) in (35, 75, 165)):
        return [packed.read_sudokuwiki(wiki[0])]
    if solo := _SOLO.search(text):
        return [packed.read_solo(*solo.groups(""))]
    library = _LIBRARY.search(text.strip()) if ":" in text and not link else None
    if library and (text.count(":") > 4 or re.fullmatch(r"\s*(?:\d{3}\b.*)?", library[2])):
        return [read_position(library[1], library[2])]
    text = _ENDS_SENTENCE.sub(r"\1", text).replace("\\n", " ")
    text = re.sub(r"(?<![\d.-])(?:[0-9.]{9}-){8}[0-9.]{9}(?![\d.-])", lambda rows: rows[0].replace("-", ""), text)
    words = [word for word in _WORD.findall(text) if len(word) >= _SHORTEST]
    words = [dressed[1] if (dressed := _DRESSED.fullmatch(word)) else word for word in words]
    words = list(filter(_is_cells, words))
    if link and not words:
        return []
    return _among(words, text) if words else _separated(text.strip())


def link_without_puzzle(text: str) -> InputError | None:
    link = _LINK.search(text)
    return InputError("read.link-id", link=link[0][:80]) if link else None


def read_cells(word: str) -> Puzzle:
    """A run of cells with nothing between them."""
    if "+" in word:
        return read_position(word)
    if len(word) == 81 and not word.strip(BLANKS + SYMBOLS[:9]):
        return from_digits(word)
    for size in SIZES:
        if len(word) == size**3 and (size == 9 or _misplaced(word, size) is None):
            return _sukaku(word, size)
    # A 9x9 line that lost cells may have the length of a smaller grid, but it does not have its digits.
    if len(word) in _CELLS and (len(word) >= 81 or not set(word) & set(SYMBOLS[isqrt(len(word)) : 9])):
        return from_cells(word)
    lengths = [81, 729, *([144, 256, 625] if re.search("[A-P]", word) else [])]
    raise InputError("read.line-length", found=len(word), wanted=min(lengths, key=lambda n: abs(n - len(word))))


def _is_cells(word: str) -> bool:
    """Tells a run of cells, even a damaged one, from a hash, a long word or a line drawn across the page."""
    if not word.strip(".-+*_~") and word.strip("."):
        return False
    if len(word) > 100:
        return sum(map(str.isalnum, word)) + sum(map(word.count, ".-*_+")) > 0.9 * len(word) and word.isascii()
    if re.fullmatch(r"[0-9a-f-]+", word, re.IGNORECASE) and len(re.findall("[a-fA-F]", word)) > 3:
        return False
    return len(_CELL_CHARACTER.findall(word)) > 0.8 * len(word)


def _among(words: Sequence[str], text: str) -> list[Puzzle]:
    """A filled grid beside a puzzle is its solution."""
    if len(words) == 1 and len(words[0]) < 81 and len(joined := "".join(text.split())) == 81:
        return [read_cells(joined)]
    if len(words) > 1:
        words = _without_remarks(words)
    puzzles = [read_cells(word) for word in words]
    unfilled = [puzzle for puzzle in puzzles if (puzzle.givens | puzzle.entries).bit_count() < puzzle.layout.cell_count]
    for word, puzzle in zip(words, puzzles, strict=True):
        size = puzzle.layout.size
        if unfilled and puzzle not in unfilled and len(set(word[:size])) <= size * 2 // 3:
            raise InputError("read.other-rules", rules="Jigsaw")  # no solution repeats so: it is a map of regions
    return unfilled or puzzles[:1]


def _without_remarks(words: Sequence[str]) -> Sequence[str]:
    """Beside a whole puzzle, a run of figures of quite another length is a rating or the like, and no damaged one."""
    if not any(len(word) >= 81 and len(word) in _CELLS and set(word) & set(BLANKS) for word in words):
        return words
    return [word for word in words if any(abs(len(word) - whole) < 9 for whole in (81, 144, 256, 625, 729))]


def _separated(text: str) -> list[Puzzle]:
    """A whole grid with something between its cells or its rows."""
    text = re.sub(r"^[^\W\d]{2}[\w #]{0,40}:\s", "", text)  # a title
    if not re.search(r"[\d.]", text) or re.search(
        "[a-wyz]{2}|---[+.]|[+.]---", text.replace("null", "").replace("None", "")
    ):
        return []
    if is_marked_row(text):
        return []
    text = re.sub(r"^\w+\s*=|null|None|[\[\](){}\"']", "", text).strip(" ")
    delimiter = max(",;\t", key=text.count)
    if text.count(delimiter) > _SHORTEST:
        cells = [cell.strip() for cell in text.split(delimiter)]
        cells = cells[:-1] if len(cells) - 1 in _CELLS and not cells[-1] else cells
    else:
        cells = re.sub(r"[|/,;]", " ", text).split()
    joined = "".join(cells)
    if len(joined) == 729 and len(cells) == 81 and _misplaced(joined, 9) is None:
        return [read_cells(joined)]
    if len(cells) > _SHORTEST:
        if len(cells) in _CELLS:
            return [from_cells(cells)]
        if sum(bool(_CELL_CHARACTER.search(cell)) or not cell for cell in cells) < 0.8 * len(cells):
            return []
        raise InputError("read.line-length", found=len(cells), wanted=min(_CELLS, key=lambda n: abs(n - len(cells))))
    # Groups of marks make a row of a pencil grid. Groups with blanks in them, or as long as rows, make a puzzle.
    rows_of_digits = len(cells) == 9 and all(len(cell) == 9 for cell in cells) and len(set(cells)) == 9
    rows_of_digits = rows_of_digits and sum(cell == "".join(sorted(cell)) for cell in cells) < 2
    if len(joined) > _SHORTEST and not joined.strip(BLANKS + SYMBOLS[:9]):
        has_blanks = sum(len(cell) > 2 and bool(re.search("[.0]", cell)) for cell in cells) > len(cells) / 2
        if has_blanks or rows_of_digits or (len(cells) == 27 and set(map(len, cells)) == {3}):
            return [read_cells(joined)]
    return []


def _misplaced(word: str, size: int) -> int | None:
    """The first character of a sukaku that is neither a blank nor the digit whose place it has."""
    return next((at for at, mark in enumerate(word) if mark not in BLANKS and mark != SYMBOLS[at % size]), None)


def _sukaku(word: str, size: int) -> Puzzle:
    if (at := _misplaced(word, size)) is not None:
        raise InputError("read.sukaku", at=at + 1, found=word[at], wanted=SYMBOLS[at % size])
    layout = plain_layout(size)
    listed = int("".join("0" if mark in BLANKS else "1" for mark in reversed(word)), 2)
    return from_marks(layout, {cell: listed & layout.unit_mask[cell] for cell in range(layout.cell_count)})
