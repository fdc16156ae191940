"""From whatever names a puzzle (its text, a file, a bundled name) to puzzles."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from whydoku.grid.errors import InputError
from whydoku.grid.formats.readers import Record, read_records
from whydoku.grid.formats.readers.cells import plain_layout
from whydoku.grid.formats.sources import file_lines
from whydoku.grid.puzzle import Puzzle
from whydoku.puzzles import bundled

Source = str | os.PathLike[str] | Puzzle

_LONGEST_NAME = 140  # shorter than a line of 12x12


def records(source: Source) -> Iterator[Record]:
    """Streams every puzzle of a source. A file wins over a bundled puzzle of the same name."""
    if isinstance(source, Puzzle):
        yield Record(1, source)
    elif isinstance(source, os.PathLike) or os.path.exists(source):
        yield from records_in(file_lines(os.fspath(source)), os.fspath(source))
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
        yield from records_in(re.split(r"\r\n?|\n", source))


def _is_name(text: str) -> bool:
    """Whether some text was meant as a file or a bundled name, and not as a puzzle."""
    if len(text) > _LONGEST_NAME or re.search(r"[\n=]|://|^SCv|^S9B|[\d.]{16}|[\d.]{9}/[\d.]{9}", text):
        return False
    return bool(re.fullmatch(r"[\w~./\\:-]+|.*\.[A-Za-z]{2,10}", text) and re.search(r"[^\W\d_xX]{2}|^\D*/", text))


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
    for record in records(source):
        if isinstance(record.content, InputError):
            raise record.content
        yield record.content


def load(source: Source) -> Puzzle:
    """The one puzzle of a source."""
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
