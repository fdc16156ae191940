"""Formats with a syntax of their own, which may run over many lines: TOML, JSON and lists in program code."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from whydoku.grid.errors import InputError
from whydoku.grid.formats.links import is_shared_table, read_shared_table
from whydoku.grid.formats.patterns import deferred
from whydoku.grid.formats.readers.cells import from_cells
from whydoku.grid.formats.readers.coach import from_coach_table, is_coach_table
from whydoku.grid.formats.readers.feed import Feed, Numbered, Record, attempt, failed
from whydoku.grid.formats.readers.foreign import refuse, rules_among
from whydoku.grid.formats.readers.lines import read_cells, read_line
from whydoku.grid.formats.readers.saved import cell_objects, from_cell_objects
from whydoku.grid.formats.sources import LONGEST_RECORD
from whydoku.grid.formats.symbols import SIZES
from whydoku.grid.puzzle import Puzzle

_FILE_KEYS = (
    "size|boxes|givens|houses|cages|clues|variables|regions|variants?|targets|categories|cryptarithm|entries|removed"
)
TOML_START = deferred(r"""\s*(?:["']?[A-Za-z_][\w.-]*["']?\s*=\s*(?:["'\[{\d]|true|false)|\[\[?\s*[a-z]+\s*\])""")
_TOML_SIGN = deferred(rf"""\s*(?:["']?(?:{_FILE_KEYS})["']?\s*[=.]|\[\[?\s*(?:{_FILE_KEYS})\s*\])""")
_FORUM_TAG = deferred(r"\s*(?:\[/?(?:code|quote)\]|```\w*)\s*")
JSON_START = deferred(r"""(?:[\w\s\[\]<>:]{1,60}=|ipuz\()?\s*([\[{])\s*(?:[\[{"']|$)""")
_STRING = deferred(r'"(?:[^"\\]|\\.)*+"?')
_PUZZLE_KEYS = ("puzzle", "puzzles", "quiz", "quizzes", "question", "mission", "sudoku", "board", "grid", "grids")
_DEFINING_KEYS = {"size", "givens", "variables", "categories", "cryptarithm", "clues"}
_OTHER_KEY = deferred("solution|solved|answer")


def toml_record(first: Numbered, feed: Feed) -> Record | None:
    """The rest of the input as a puzzle file. If it has none of a file's keys, its lines are given back."""
    lines, length = [first], 0
    for numbered in feed:
        lines.append(numbered)
        length += len(numbered[1]) + 1
        if length > LONGEST_RECORD:
            break
    if not any(_TOML_SIGN.match(text) for _, text in lines):
        feed.give_back(lines[1:])
        return None
    if length > LONGEST_RECORD:
        for _ in feed:
            pass
        return failed(first[0], InputError("read.too-long", limit=LONGEST_RECORD))
    # Blank lines in front keep the parser's line numbers true.
    text = "\n" * (first[0] - 1) + "\n".join("" if _FORUM_TAG.fullmatch(text) else text for _, text in lines)
    try:
        return Record(first[0], _described(_toml(text)))
    except InputError as error:
        return Record(first[0], error)
    except (ValueError, RecursionError) as error:
        return Record(first[0], InputError("read.toml", cause=str(error)[:200]))


def _toml(text: str) -> dict[str, Any]:
    """Web pages and word processors put in no-break spaces and curly quotes, which count only if they must."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        for typed in ("\xa0\u3000", "\xa0\u3000“”＝，"):
            with suppress(tomllib.TOMLDecodeError):
                return tomllib.loads(text.translate(str.maketrans(typed, '  ""=,'[: len(typed)])))
        raise


def json_records(first: Numbered, start: int, feed: Feed) -> Iterator[Record] | None:
    """The value that opens at column `start`. If it is no JSON, its lines are given back to be read as rows."""
    number, text = first[0], first[1][start:]
    lines, depth, length = [first], _depth(text), len(text)
    while depth > 0 and length <= LONGEST_RECORD and (numbered := next(feed, None)):
        if text.startswith('{"') and numbered[1].startswith("{"):  # the next of some JSON Lines
            feed.give_back([numbered])
            break
        lines.append(numbered)
        depth, length = depth + _depth(numbered[1]), length + len(numbered[1]) + 1
    text = "\n".join([text, *(line for _, line in lines[1:])])
    has_keys = re.search(r'"\s*:', text)
    try:
        value = json.loads(text.rstrip(");, \t") if has_keys else _as_json(text), parse_float=_number)
    except (ValueError, RecursionError) as error:
        if not has_keys:
            feed.give_back(lines[1:])
            return None
        if length > LONGEST_RECORD:
            return iter([failed(number, InputError("read.too-long", limit=LONGEST_RECORD))])
        line = number + getattr(error, "lineno", 1) - 1
        return iter([Record(number, InputError("read.json", line=line, cause=getattr(error, "msg", error)))])
    if _is_row(value) and len(value) < 36:
        feed.give_back(lines[1:])
        return None
    return (attempt(number, _puzzle_in, item) for item in _items(value))


def _number(text: str) -> int | float:
    """Programs that hold a grid as floating-point numbers write 5 as 5.0."""
    return int(number) if (number := float(text)).is_integer() and abs(number) < 1 << 53 else number


def _depth(text: str) -> int:
    text = _STRING.sub("", text)
    return text.count("[") + text.count("{") - text.count("]") - text.count("}")


def _as_json(code: str) -> str:
    """A list as Python, Java or C writes it."""
    code = code.translate(str.maketrans("'{}", '"[]')).replace("None", "null").rstrip(";, \t")
    return re.sub(r",\s*+\]", "]", code)


def _is_row(value: object) -> bool:
    cells = value if isinstance(value, list) else [[]]
    return bool(cells) and all(not isinstance(cell, list | dict) and len(str(cell or "")) < 4 for cell in cells)


def _is_grid(value: list[Any]) -> bool:
    return _is_row(value) or all(
        (_is_row(row) or isinstance(row, str) or _is_row_of_marks(row)) and len(row) < 30 for row in value
    )


def _is_row_of_marks(value: object) -> bool:
    """Lists of candidates differ in length, and the rows of a grid, even a damaged one, hardly do."""
    if not isinstance(value, list) or not all(not cell or _is_row(cell) or type(cell) is int for cell in value):
        return False
    return 2 * sum(not isinstance(cell, list) or len(cell) != len(value) for cell in value) > len(value)


def _items(value: Any) -> Iterator[Any]:
    """The parts of a JSON value that should each be one puzzle."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, list) and not _is_grid(value) and not cell_objects(value):
            waiting += reversed(value)
        elif isinstance(value, dict) and not _is_whole(value) and not is_shared_table(value):
            named = {key.lower(): part for key, part in value.items()}
            parts = [named[key] for key in _PUZZLE_KEYS if key in named][:1]
            parts = parts or [part for key, part in named.items() if not _OTHER_KEY.search(key) and _has_cells(part)]
            if not parts:
                yield value
            waiting += reversed(parts)
        else:
            yield value


def _is_whole(table: dict[str, Any]) -> bool:
    """Whether the object is the puzzle, and not just something that holds one."""
    return _is_description(table) or _is_ipuz(table) or is_coach_table(table) or bool(_rules_beside(table))


def _is_ipuz(table: dict[str, Any]) -> bool:
    return "ipuz.org" in f"{table.get('version')} {table.get('kind')}"


def _rules_beside(table: dict[str, Any]) -> list[str]:
    if "format" in table and isinstance(table.get("puzzle"), dict):  # our own output, whose puzzle has all its rules
        return []
    # Setters' tools write an object for each cell, and name their rules as they please.
    by_cell = any(map(cell_objects, table.values()))
    drawn = [key for key, part in table.items() if by_cell and part and isinstance(part, list) and _is_drawing(part)]
    return rules_among(table.items()) + drawn


def _is_drawing(parts: list[Any]) -> bool:
    return bool(re.search(r"(?i)\br\d+c\d", str(parts)))


def _has_cells(value: object) -> bool:
    """Whether a value under a key that we do not know is a 9x9 grid, or holds one."""
    return len(cell_objects(value) or ()) == 81 or bool(
        re.search(r'(?:(?:[0-9.]|null)[\s",\[\]]*+){81}', json.dumps(value)[:100_000])
    )


def _is_description(table: dict[str, Any]) -> bool:
    return not table.keys() & _PUZZLE_KEYS and bool(table.keys() & _DEFINING_KEYS)


def _puzzle_in(value: Any) -> Puzzle:
    if isinstance(value, dict):
        if is_shared_table(value):
            return read_shared_table(value)
        if _is_ipuz(value):
            from whydoku.grid.formats.readers.ipuz import from_ipuz

            return from_ipuz(value)
        if is_coach_table(value):
            return from_coach_table(value)
        if _is_description(value):
            return _described(value)
        refuse(_rules_beside(value))
    if cells := cell_objects(value):
        return from_cell_objects(cells)
    if isinstance(value, str):
        return (read_line(value) or [read_cells("".join(value.split()))])[0]
    if not isinstance(value, list) or not value:
        raise InputError("read.json-no-puzzle")
    if _is_row(value):
        if len(value) not in [size * size for size in SIZES]:
            raise InputError("read.line-length", found=len(value), wanted=81)
        return from_cells([_cell(cell) for cell in value])
    widths = [len(row) for row in value]
    size = next((size for size in (max(widths, key=widths.count), len(value)) if size in SIZES), 9)
    for row, width in enumerate(widths, 1):
        if width != size:
            raise InputError("read.row-length", row=row, found=width, wanted=size)
    if len(value) != size:
        raise InputError("read.row-count", found=len(value), wanted=size)
    return from_cells([_cell(cell) for row in value for cell in row])


def _cell(value: object) -> str:
    if isinstance(value, list):
        return "".join(map(str, value))
    return "" if value is None or value == -1 or str(value) == "nan" else str(value).strip()


def _described(table: dict[str, Any]) -> Puzzle:
    from whydoku.grid.formats.description import puzzle_from  # a line of digits does without it

    return puzzle_from(table)
