"""The types of a rule's fields. Each says how a grid file writes it, and what to say when it is written wrongly."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING, fields
from functools import partial
from typing import Annotated, Any, NamedTuple

from whydoku.grid.errors import InputError
from whydoku.grid.rules import Cells, Rule, cell_name

_CELL = re.compile(r"r([0-9]{1,6})c([0-9]{1,6})", re.IGNORECASE)
_LINE = re.compile(r"\s*(r|row|c|col|column)\s*([0-9]{1,6})\s*", re.IGNORECASE)


class FieldType(NamedTuple):
    read: Callable[[object, int, str, str], Any]  # what is written, the grid's size, and the rule's kind and number
    write: Callable[[Any, int], object]


class GridLine(NamedTuple):
    kind: str  # row or column
    number: int

    def cells(self, size: int) -> Cells:
        at = self.number - 1
        return tuple(range(at * size, (at + 1) * size) if self.kind == "row" else range(at, size * size, size))


def spell_cells(cells: Iterable[int], size: int) -> str:
    return " ".join(cell_name(cell, size) for cell in cells)


def read_cells(written: object, size: int, kind: str, name: str, *, again: bool = False) -> Cells:
    """In the order written, from "r1c1 r1c2" or a list of names. With `again`, a cell may come twice."""
    text = " ".join(map(str, written)) if isinstance(written, list) else str(written)
    cells: list[int] = []
    for word in text.replace(",", " ").split():
        match = _CELL.fullmatch(word)
        if not match:
            raise InputError("gridfile.rule.not-cell", kind=kind, name=name, cell=word)
        row, column = int(match[1]) - 1, int(match[2]) - 1
        if not (0 <= row < size and 0 <= column < size):
            raise InputError("gridfile.rule.outside", kind=kind, name=name, cell=word, size=size)
        if row * size + column in cells and (not again or cells[-1] == row * size + column or len(cells) > size * size):
            raise InputError("gridfile.rule.twice", kind=kind, name=name, cell=word)
        cells.append(row * size + column)
    if not cells:
        raise InputError("gridfile.rule.empty", kind=kind, name=name)
    return tuple(cells)


def _read_line(written: object, size: int, kind: str, name: str) -> GridLine:
    match = _LINE.fullmatch(str(written))
    if not match or not 1 <= int(match[2]) <= size:
        raise InputError("gridfile.rule.not-line", kind=kind, name=name, found=written, size=size)
    return GridLine("row" if match[1][0] in "rR" else "column", int(match[2]))


def _read_number(written: object, size: int, kind: str, name: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", str(written).strip()):
        raise InputError("gridfile.rule.not-number", kind=kind, name=name, found=written)
    return int(str(written))


def _read_digits(written: object, size: int, kind: str, name: str) -> tuple[int, ...]:
    words = written if isinstance(written, list) else str(written).replace(",", " ").split()
    digits = sorted(_read_number(word, size, kind, name) for word in words)
    if not digits or not 1 <= digits[0] <= digits[-1] <= size:
        raise InputError("gridfile.rule.not-digits", kind=kind, name=name, found=written, size=size)
    return tuple(digits)


def _read_cell(written: object, size: int, kind: str, name: str) -> Cells:
    if (cells := read_cells(written, size, kind, name))[1:]:
        raise InputError("gridfile.rule.one-cell", kind=kind, name=name)
    return cells


def _read_text(written: object, size: int, kind: str, name: str) -> str:
    if not isinstance(written, str):
        raise InputError("gridfile.rule.not-text", kind=kind, name=name)
    return written


def choice(*words: str) -> FieldType:
    def read(written: object, size: int, kind: str, name: str) -> str:
        if (word := str(written).strip().lower()) not in words:
            raise InputError("gridfile.rule.not-choice", kind=kind, name=name, found=written, known=", ".join(words))
        return word

    return FieldType(read, lambda word, _: word)


Cell = Annotated[Cells, FieldType(_read_cell, spell_cells)]  # just one
Path = Annotated[Cells, FieldType(read_cells, spell_cells)]
Trail = Annotated[Cells, FieldType(partial(read_cells, again=True), spell_cells)]  # may cross itself, or close
Line = Annotated[GridLine, FieldType(_read_line, lambda line, _: f"{line.kind}{line.number}")]
Number = Annotated[int, FieldType(_read_number, lambda number, _: number)]
Digits = Annotated[tuple[int, ...], FieldType(_read_digits, lambda digits, _: list(digits))]
Text = Annotated[str, FieldType(_read_text, lambda text, _: text)]


def _field_types(kind: Any) -> dict[str, FieldType]:
    return {field.name: field.type.__metadata__[0] for field in fields(kind)}  # type: ignore[union-attr]


def _defaults(kind: Any) -> dict[str, object]:
    return {field.name: field.default for field in fields(kind) if field.default is not MISSING}


def read_rule(kind: type[Rule], written: object, size: int, name: str) -> Rule:
    """From a table of its fields. A rule that needs just one field may be written as that field."""
    types = _field_types(kind)
    needed = types.keys() - _defaults(kind).keys()
    table = written if isinstance(written, Mapping) or len(needed) > 1 else dict.fromkeys(needed, written)
    if not isinstance(table, Mapping) or not needed <= table.keys() <= types.keys():
        found = ", ".join(map(str, table)) if isinstance(table, Mapping) else table
        raise InputError("gridfile.rule.keys", kind=kind.kind, name=name, known=", ".join(types), found=found)
    rule = kind(**{key: types[key].read(value, size, kind.kind, name) for key, value in table.items()})
    if flaw := rule.flaw(size):
        raise InputError(f"gridfile.rule.{flaw}", kind=kind.kind, name=name)
    return rule


def write_rule(rule: Rule, size: int) -> object:
    defaults = _defaults(type(rule))
    table = {
        key: field.write(getattr(rule, key), size)
        for key, field in _field_types(type(rule)).items()
        if getattr(rule, key) != defaults.get(key)
    }
    return table if len(table) > 1 else table.popitem()[1]
