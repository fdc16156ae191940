"""Reads a whole number for each cell."""

import os
import re
from collections.abc import Iterable, Iterator
from operator import index
from typing import SupportsIndex

from whydoku.grid.errors import InputError
from whydoku.grid.formats.readers.cuts import field
from whydoku.grid.formats.sources import file_lines
from whydoku.grid.formats.tidy import tidy
from whydoku.grid.layout import Layout

Weights = str | os.PathLike[str] | Iterable[int] | Iterable[Iterable[int]]

MOST_DIGITS = 100
_NUMBER = re.compile(r"[-+]?[0-9]+")
_FIGURES = re.compile(r"[-+]?[0-9][0-9.,']*")
_POINTS = re.compile(r"[-+]?[1-9][0-9]{0,2}(?:[.'][0-9]{3})+")
_COMMAS = re.compile(r"""(?<![^\s;|"])[-+]?[1-9][0-9]{0,2}(?:,[0-9]{3}){1,3}(?![^\s;|"])""")
_RULE = re.compile(r"[-+=|:\s]*")
_COMMENT = re.compile(r"#(?!DIV/0!|N/A|VALUE!|REF!|NUM!|NAME\?).*")  # a spreadsheet's error is no comment
_LONGEST_QUOTE = 20


def weight_rows(weights: Weights) -> list[list[int]]:
    """From a file, a flat list or a list of rows."""
    if isinstance(weights, str | os.PathLike):
        path = os.fspath(weights)
        try:
            return list(_rows_in(file_lines(path)))
        except InputError as error:
            error.source = None if error.line is None else path
            raise
    entries = list(weights)
    rows = [list(entry) for entry in entries if isinstance(entry, Iterable)]
    return [list(map(_checked, row)) for row in rows] if len(rows) == len(entries) else [list(map(_checked, entries))]


def fitted(rows: list[list[int]], layout: Layout) -> tuple[int, ...]:
    """A weight for each cell. They may all stand in one row."""
    flat = tuple(weight for row in rows for weight in row)
    if layout.size and len(rows) == layout.size:
        for number, row in enumerate(rows, 1):
            if len(row) != layout.size:
                raise InputError("score.error.row", row=number, found=len(row), wanted=layout.size)
    if len(flat) != layout.cell_count:
        raise InputError("score.error.count", found=len(flat), wanted=layout.cell_count)
    return flat


def _rows_in(lines: Iterable[str]) -> Iterator[list[int]]:
    """Titles and headings may stand above the numbers."""
    started = False
    for number, line in enumerate(lines, 1):
        text = _COMMENT.sub("", tidy(line))
        apart = "[;|\\s]+" if ";" in text else "[,|\\s]+"  # beside semicolons, a comma is a decimal point
        written = [] if _RULE.fullmatch(text) else [word.strip('"') for word in re.split(apart, text) if word]
        words = [field(word) or word for word in written]
        numbers = sum(bool(_FIGURES.fullmatch(word)) for word in words)
        if words and (started or 2 * numbers > len(words) or numbers > 3):
            started = True
            _refuse_thousands(text, written, number)
            yield _parsed(words, number)


def _refuse_thousands(text: str, words: list[str], line: int) -> None:
    """1.000 may be one or a thousand. Only a program that gives every number three decimals surely means one."""
    from_program = ";" not in text and all(word.endswith(".000") for word in words)
    if not from_program and (pointed := next(filter(_POINTS.fullmatch, words), None)):
        raise InputError("read.weight-points", line=line, text=pointed[:_LONGEST_QUOTE])
    if (grouped := _COMMAS.search(text)) and grouped[0] != text.strip():
        raise InputError("read.weight-commas", line=line, text=grouped[0])


def _parsed(words: list[str], number: int) -> list[int]:
    for word in words:
        if not _NUMBER.fullmatch(word):
            raise InputError("score.error.number", line=number, text=word[:_LONGEST_QUOTE])
        if len(word.lstrip("+-")) > MOST_DIGITS:
            raise InputError("score.error.long", line=number, limit=MOST_DIGITS)
    return list(map(int, words))


def _checked(weight: object) -> int:
    if not isinstance(weight, SupportsIndex):
        raise InputError("score.error.number", text=str(weight)[:_LONGEST_QUOTE])
    if abs(index(weight)) >= 10**MOST_DIGITS:
        raise InputError("score.error.long", limit=MOST_DIGITS)
    return index(weight)
