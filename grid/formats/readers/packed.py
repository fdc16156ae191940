"""Links, and the packed strings of SudokuWiki, Sudoku Exchange and Solo. Nothing is fetched."""

import re
from string import ascii_lowercase, ascii_uppercase, digits

from whydoku.grid.errors import InputError
from whydoku.grid.formats.readers.cells import from_cells, from_digits, from_marks, plain_layout, with_marks
from whydoku.grid.formats.readers.foreign import VARIANT_WORDS
from whydoku.grid.puzzle import Puzzle

_VARIANT_SITES = re.compile(r"f-?puzzles|sudokupad|crackingthecryptic|penpa|sudokumaker", re.IGNORECASE)
_WIKI_VARIANTS = {"X": "Sudoku X", "J": "Jigsaw", "W": "Windoku", "L": "Killer", "K": "KenKen"}
_WIKI_VARIANTS |= {"C": "Colour Sudoku", "M": "Killer Jigsaw"}
_SOLO_VARIANTS = {"x": "Sudoku X", "j": "Jigsaw", "k": "Killer"}
_BASE_60 = (digits + ascii_uppercase + ascii_lowercase)[:60]


def refuse_other_rules(link: str) -> None:
    """A link to a variant holds rules beyond its digits, and those must not be dropped."""
    if site := _VARIANT_SITES.search(link.partition("?")[0][:100]):
        raise InputError("read.link-site", site=site[0])
    if variant := VARIANT_WORDS.search(re.sub(r"SCv\w+", "", link)):
        raise InputError("read.other-rules", rules=variant[0])


def read_sudokuwiki(text: str) -> Puzzle:
    """A letter for the rules, the size and B; then for each cell a given, an entry or marks, in base 36."""
    header, body, size = text[:3].upper(), text[3:], int(text[1])
    if header[0] != "S":
        raise InputError("read.other-rules", rules=_WIKI_VARIANTS.get(header[0], header))
    layout = plain_layout(size)
    if len(body) != 2 * layout.cell_count:
        raise InputError("read.wiki-length", header=header, found=len(body), wanted=2 * layout.cell_count)
    codes = [int(body[at : at + 2], 36) for at in range(0, len(body), 2)]
    givens = sum(1 << cell * size + code - 1 for cell, code in enumerate(codes) if 0 < code <= size)
    entries = sum(1 << cell * size + code - size - 1 for cell, code in enumerate(codes) if size < code <= 2 * size)
    noted = {cell: code for cell, code in enumerate(codes) if code > 2 * size}
    # The masks follow the entries' codes. Below 9x9 some writers still start them at 18, which their fit shows.
    readings = []
    for offset in {2 * size, 18}:
        if all(0 < code - offset < 1 << size for code in noted.values()):
            readings.append({cell: code - offset << cell * size for cell, code in noted.items()})
    if not readings:
        cell = max(noted, key=noted.__getitem__)
        place = {"row": cell // size + 1, "column": cell % size + 1, "size": size}
        raise InputError("read.cell", line=None, text=body[2 * cell : 2 * cell + 2], **place)
    possible = Puzzle(layout, givens, entries).start().open
    marks = min(readings, key=lambda marks: (sum(marks.values()) & ~possible).bit_count())
    return with_marks(layout, givens, entries, marks)


def read_first_sudokuwiki(text: str) -> Puzzle:
    """The form without a header: for each cell its digits as bits, above a bit that marks a given, in base 32."""
    codes = [int(text[at : at + 2], 32) for at in range(0, len(text), 2)]
    for cell, code in enumerate(codes):
        if code & 1 and (code >> 1).bit_count() > 1:
            pair = text[2 * cell : 2 * cell + 2]
            raise InputError("read.cell", text=pair, row=cell // 9 + 1, column=cell % 9 + 1, size=9)
    givens = sum(code >> 1 << cell * 9 for cell, code in enumerate(codes) if code & 1)
    marks = {cell: code >> 1 << cell * 9 for cell, code in enumerate(codes) if code > 1 and not code & 1}
    entries = from_marks(plain_layout(9), marks).givens
    return with_marks(plain_layout(9), givens, entries, marks)


def read_exchange(text: str) -> Puzzle:
    """Sudoku Exchange's short form. A character is a number: its units are a cell, and its tens the blanks after it."""
    if stray := next((character for character in text if character not in _BASE_60), None):
        raise InputError("read.symbol", symbol=stray)
    cells = "".join(f"{code % 10}{'0' * (code // 10)}" for code in map(_BASE_60.index, text))
    if len(cells) != 81:
        raise InputError("read.cell-count", found=len(cells), wanted=81)
    return from_digits(cells)


def read_solo(height: str, width: str, options: str, body: str) -> Puzzle:
    """A game ID of Simon Tatham's Solo. Letters are runs of blanks, and `_` parts two numbers."""
    if named := [name for letter, name in _SOLO_VARIANTS.items() if letter in options]:
        raise InputError("read.other-rules", rules=", ".join(named))
    cells: list[str] = []
    for piece in re.findall(r"\d+|[a-z]", body):
        cells += [piece] if piece.isdecimal() else [""] * (ord(piece) - ord("a") + 1)
    box = int(height), int(width)
    if len(cells) != (wanted := (box[0] * box[1]) ** 2):
        raise InputError("read.line-length", found=len(cells), wanted=wanted)
    return from_cells(cells, box)
