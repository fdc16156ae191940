"""Variant Sudoku as people share it: f-puzzles and SudokuPad links, their JSON, and killer strings."""

import json
import re
from typing import Any
from urllib.parse import unquote

from whydoku.grid.errors import InputError
from whydoku.grid.formats.links.packing import unpacked
from whydoku.grid.puzzle import Puzzle

_DATA = r"([A-Za-z0-9+/= ]+)"
_FPUZZLES = re.compile(rf"(?:[?&]load=|(?:^|[\s/=])fpuz(?:zles)?|^(?=N4Ig))(?=N4){_DATA}")
_PICTURE = re.compile(rf"(?:^|[\s/=])(?:scl|ctc)(?=N4){_DATA}")
_SHORT = re.compile(r"(?:sudokupad\.app|crackingthecryptic\.com|cracking-the-cryptic\.web\.app)/(?!scf)\w", re.IGNORECASE)


def read_shared(line: str) -> Puzzle | None:
    """The puzzle in a line of text; None if it has none of these forms."""
    from whydoku.grid.formats.links.killer import read_killer

    line = unquote(line.strip())
    if "sudokumaker" in line[:200].lower():
        return None
    if found := _FPUZZLES.search(line):
        return read_shared_table(_parsed(unpacked(found[1])))
    if found := _PICTURE.search(line):
        from whydoku.grid.formats.links.sudokupad import unzipped

        text = unpacked(found[1])
        return read_shared_table(_parsed(text if text.startswith('{"') else unzipped(text)))
    if re.search(r"f-?puzzles\.com/?\?(?:id|load)=", line):
        raise InputError("links.damaged" if "load=" in line else "links.fpuzzles-id")
    if _SHORT.search(line):
        raise InputError("links.short-id")
    return read_killer(line)


def is_shared_table(table: dict[str, Any]) -> bool:
    """Whether some JSON is f-puzzles' or SudokuPad's own."""
    rows = table.get("grid") if "size" in table else table.get("cells") if "regions" in table else None
    return isinstance(rows, list) and any(isinstance(row, list) and row and isinstance(row[0], dict) for row in rows)


def read_shared_table(table: Any) -> Puzzle:
    from whydoku.grid.formats.links.fpuzzles import read_fpuzzles
    from whydoku.grid.formats.links.sudokupad import read_picture

    try:
        return read_fpuzzles(table) if "size" in table else read_picture(table)
    except InputError:
        raise
    except (AttributeError, IndexError, KeyError, OverflowError, RecursionError, TypeError, ValueError) as error:
        raise InputError("links.malformed", cause=f"{type(error).__name__}: {error}"[:100]) from None


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        raise InputError("links.damaged") from None
