"""Links, and the packed strings of SudokuWiki, Solo and sudoku.coach. Nothing is fetched."""

import json
import re
from collections.abc import Mapping
from typing import Any

from whydoku.grid.errors import InputError
from whydoku.grid.formats.readers.cells import from_cells, plain_layout, with_marks
from whydoku.grid.formats.symbols import SIZES
from whydoku.grid.puzzle import Puzzle

LARGEST_UNPACKED = 1_000_000  # bytes

_VARIANT_WORDS = re.compile(
    r"killer|jigsaw|squiggly|irregular|windoku|hyper|sudoku-?x\b|\bx-?sudoku|diagonal|colou?r-?sudoku|kenken|kendoku"
    r"|futoshiki|kakuro|str8ts|samurai|thermo|sandwich|kropki|anti-?k(?:night|ing)",
    re.IGNORECASE,
)
_VARIANT_SITES = re.compile(r"f-?puzzles|sudokupad|crackingthecryptic|penpa|sudokumaker", re.IGNORECASE)
_WIKI_VARIANTS = {"X": "Sudoku X", "J": "Jigsaw", "W": "Windoku", "L": "Killer", "K": "KenKen"}
_SOLO_VARIANTS = {"x": "Sudoku X", "j": "Jigsaw", "k": "Killer"}
_COACH_READ = ("gridSize", "givenDigits", "userDigits", "userCellCandidates")
_COACH_HARMLESS = re.compile(r"user(?!.*constraint).*|.*(?:colou?r|paint|solution|time).*|meta|title|id", re.IGNORECASE)


def refuse_other_rules(link: str) -> None:
    """A link to a variant holds rules beyond its digits, and those must not be dropped."""
    if site := _VARIANT_SITES.search(link.partition("?")[0][:100]):
        raise InputError("read.link-site", site=site[0])
    if variant := _VARIANT_WORDS.search(re.sub(r"SCv\w+", "", link)):
        raise InputError("read.other-rules", rules=variant[0])


def read_sudokuwiki(text: str) -> Puzzle:
    if text[0] != "S":
        raise InputError("read.other-rules", rules=_WIKI_VARIANTS.get(text[0], text[:3]))
    layout, body = plain_layout(9), text[3:]
    if len(body) != 2 * layout.cell_count:
        raise InputError("read.wiki-length", found=len(body), wanted=2 * layout.cell_count)
    givens, entries, marks = 0, 0, {}
    for cell in range(layout.cell_count):
        pair = body[2 * cell : 2 * cell + 2]
        code = int(pair, 36)
        if code >= 18 + (1 << 9):
            raise InputError("read.cell", text=pair, row=cell // 9 + 1, column=cell % 9 + 1, size=9)
        if code > 18:
            marks[cell] = code - 18 << cell * 9
        elif code > 9:
            entries |= 1 << cell * 9 + code - 10
        elif code:
            givens |= 1 << cell * 9 + code - 1
    return with_marks(layout, givens, entries, marks)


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


def read_coach(text: str) -> Puzzle:
    import base64
    import zlib

    version, body = text[:8], text[8:].upper()
    if version != "SCv7_32_":
        raise InputError("read.coach-version", version=version)
    inflater = zlib.decompressobj()
    try:
        unpacked = inflater.decompress(base64.b32hexdecode(body + "=" * (-len(body) % 8)), LARGEST_UNPACKED + 1)
        if len(unpacked) > LARGEST_UNPACKED:
            raise InputError("read.unpacks-too-far", limit=LARGEST_UNPACKED)
        table = json.loads(unpacked) if inflater.eof else None
    except InputError:
        raise
    except (ValueError, zlib.error, RecursionError):
        table = None
    if not isinstance(table, dict):
        raise InputError("read.coach-damaged")
    return from_coach_table(table)


def from_coach_table(table: Mapping[str, Any]) -> Puzzle:
    for key, value in table.items():
        if value and key not in _COACH_READ and not _COACH_HARMLESS.fullmatch(key):
            listed = value if isinstance(value, list) else []
            kinds = {str(rule["type"]) for rule in listed if isinstance(rule, dict) and "type" in rule}
            raise InputError("read.other-rules", rules=", ".join(sorted(kinds)) or key)
    size = table.get("gridSize", 9)
    if type(size) is not int or size not in SIZES:
        raise InputError("read.coach-field", key="gridSize")
    layout = plain_layout(size)

    def digits(key: str) -> int:
        text = table.get(key) or "0" * layout.cell_count
        if not isinstance(text, str) or len(text) != layout.cell_count:
            raise InputError("read.coach-field", key=key)
        return from_cells(text).givens

    givens = digits("givenDigits")
    filled = layout.candidates_in(sum(1 << cell for cell in layout.cells_of(givens)))
    masks = str(table.get("userCellCandidates") or "0").split("-")
    if masks != ["0"] and (
        len(masks) != layout.cell_count
        or not all(re.fullmatch(r"[0-9]{1,9}", mask) and int(mask) < 2 << size for mask in masks)
    ):
        raise InputError("read.coach-field", key="userCellCandidates")
    marks = {cell: int(mask) >> 1 << cell * size for cell, mask in enumerate(masks) if int(mask) > 1}
    return with_marks(layout, givens, digits("userDigits") & ~filled, marks)
