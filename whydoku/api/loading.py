"""From whatever names a puzzle (its text, a file, a bundled name) to puzzles."""

import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import islice
from numbers import Integral
from typing import IO, Any

from whydoku.api.picture_warning import warned
from whydoku.grid.errors import InputError, wrong_type
from whydoku.grid.formats.pictures import HEAD, is_picture, scan
from whydoku.grid.formats.readers import Record, read_records
from whydoku.grid.formats.readers.cells import plain_layout
from whydoku.grid.formats.sources import decoded_lines, file_lines, opened, peekable
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import SYMBOLS
from whydoku.puzzles import bundled

Rows = Iterable[str] | Iterable[Iterable[int | str | None]]
Source = str | os.PathLike[str] | Puzzle | IO[str] | IO[bytes] | Rows

_LONGEST_NAME = 140  # shorter than a line of 12x12


def records(source: Source) -> Iterator[Record]:
    """Streams every puzzle of a source. A file wins over a bundled puzzle of the same name."""
    if isinstance(source, Puzzle):
        yield Record(1, source)
    elif not isinstance(source, str | os.PathLike):
        yield from _records_of(source)
    elif isinstance(source, os.PathLike) or os.path.exists(source):
        with opened(source) as stream:
            yield from stream_records(stream, os.fspath(source))
    elif source in bundled():
        yield from records_in(file_lines(bundled()[source]), source)
    elif _is_name(source):
        from difflib import get_close_matches

        if near := get_close_matches(source.lower(), bundled(), n=1, cutoff=0.7):
            raise InputError("usage.no-source-near", name=source, near=near[0])
        if re.search(r"[./\\]", source):
            raise InputError("usage.no-file", name=source)
        raise InputError("usage.no-source", name=source, known=", ".join(bundled()))
    else:
        yield from records_in(_split(source))


def _split(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))


def _records_of(source: Any) -> Iterator[Record]:
    """Of an open file, which is left open, or of a grid's rows."""
    if isinstance(source, io.TextIOBase):
        return records_in(line.removeprefix("\ufeff").rstrip("\r\n") for line in source)
    if hasattr(source, "read"):
        content = source.read()
        return records_in(_split(content)) if isinstance(content, str) else stream_records(io.BytesIO(content))
    if isinstance(source, bytes | bytearray | Mapping | Set) or not isinstance(source, Iterable):
        raise wrong_type("puzzle", source, "str | Path | Puzzle | file | list")
    rows = list(source)
    if all(isinstance(row, Integral) or row is None for row in rows):
        rows = [rows] if rows else []  # all the cells in one list
    return records_in([row if isinstance(row, str) else _row_text(row) for row in rows])


def _row_text(row: object) -> str:
    if isinstance(row, bytes | Mapping | Set) or not isinstance(row, Iterable):
        raise wrong_type("row", row, "str | list")
    cells = list(row)
    for cell in cells:
        if isinstance(cell, bool) or not (cell is None or isinstance(cell, Integral | str)):
            raise wrong_type("cell", cell, "int | str | None")
        if (isinstance(cell, Integral) and not 0 <= int(cell) <= len(SYMBOLS)) or (
            isinstance(cell, str) and len(cell.strip()) > 1 and not cell.strip().isdecimal()
        ):
            raise InputError("usage.cell", cell=cell)
    return " ".join(str(cell or "").strip() or "0" for cell in cells)


def _is_name(text: str) -> bool:
    """Whether some text was meant as a file or a bundled name, and not as a puzzle."""
    if len(text) > _LONGEST_NAME or re.search(r"[\n=]|://|^SCv|^S9B|[\d.]{16}|[\d.]{9}/[\d.]{9}", text):
        return False
    return bool(re.fullmatch(r"[\w~./\\:-]+|.*\.[A-Za-z]{2,10}", text) and re.search(r"[^\W\d_xX]{2}|^\D*/", text))


def stream_records(stream: IO[bytes], name: str | None = None) -> Iterator[Record]:
    """The puzzles of a text, or the one in a picture."""
    buffered = peekable(stream)
    if is_picture(head := buffered.peek(HEAD)):
        reading = scan(buffered, name)
        yield Record(1, reading.puzzle, reading)
    else:  # asked again, a terminal would wait for a second end of input
        yield from records_in(decoded_lines(buffered) if head else [], name)


def records_in(lines: Iterable[str], name: str | None = None) -> Iterator[Record]:
    found = False
    for record in read_records(lines):
        found = True
        if isinstance(record.content, InputError):
            record.content.source = name
        yield record
    if not found:
        error = InputError("usage.no-puzzle")
        error.source = name
        raise error


def read(source: Source) -> Iterator[Puzzle]:
    """The puzzles in a text, a file or a bundled name, one at a time. Raises InputError at a bad record."""
    for record in map(warned, records(source)):
        if isinstance(record.content, InputError):
            raise record.content
        yield record.content


def parse(text: str) -> Puzzle:
    """The one puzzle in a text. It is never taken for the name of a file or of a bundled puzzle."""
    if not isinstance(text, str):
        raise wrong_type("text", text, "str")
    return load(_split(text))


def load(source: Source) -> Puzzle:
    """The one puzzle of a source."""
    if isinstance(source, Puzzle):
        return source
    first, *more = islice(read(source), 2)
    if more:
        raise InputError("usage.several-puzzles")
    return first


def load_position(source: Source, givens: Source | None) -> Puzzle:
    """With `givens`, every other digit is the player's, and the rules are those of whichever has more."""
    position = load(source)
    if givens is None:
        return position
    start = load(givens)
    layout = start.layout if position.layout is plain_layout(position.layout.size or 9) else position.layout
    if start.layout is not position.layout and not 0 < start.layout.size == position.layout.size:
        raise InputError("usage.givens-size")
    entries = (position.givens | position.entries) & ~start.givens
    for cell in layout.cells_of(entries):
        if start.givens & layout.unit_mask[cell]:
            raise InputError("usage.givens-differ", cell=layout.cell_names[cell])
    return Puzzle(layout, start.givens, entries, position.removed & ~start.givens, start.title or position.title)
