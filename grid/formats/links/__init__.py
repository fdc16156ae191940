"""Variant Sudoku as people share it: f-puzzles and SudokuPad links, their JSON, and killer strings."""

import json
import re
from typing import Any

from whydoku.grid.errors import InputError
from whydoku.grid.puzzle import Puzzle

_DATA = r"([A-Za-z0-9+/= ]+)"
_FPUZZLES = re.compile(rf"(?:[?&]load=|(?:^|[\s/=])fpuz(?:zles)?|^(?=N4Ig))(?=N4){_DATA}")
_PICTURE = re.compile(rf"(?:^|[\s/=])(?:scl|ctc)(?=N4){_DATA}")
_SHORT = re.compile(
    r"(?:sudokupad\.app|crackingthecryptic\.com|cracking-the-cryptic\.web\.app)/(?!scf)\w", re.IGNORECASE
)


def read_shared(line: str) -> Puzzle | None:
    """The puzzle in a line of text; None if it has none of these forms."""
    from urllib.parse import unquote

    from whydoku.grid.formats.links.killer import read_killer
    from whydoku.grid.formats.links.packing import unpacked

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
    rows = [row for row in rows if isinstance(row, list)] if isinstance(rows, list) else []
    keys = [cell.keys() for row in rows for cell in row if isinstance(cell, dict)]
    # Other programs also write a cell as an object with a value. There, a value needs no flag to be a given.
    flagged = any("given" in each for each in keys) or not any("value" in each for each in keys)
    return bool(keys) and (flagged or "size" not in table or not table.keys() <= {"size", "grid"})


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
