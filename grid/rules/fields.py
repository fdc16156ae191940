"""The types of a rule's fields. Each says how a grid file writes it, and what to say when it is written wrongly."""

import re
from collections.abc import Callable, Iterable, Mapping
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


def read_cells(written: object, size: int, kind: str, name: str) -> Cells:
    """In the order written, from "r1c1 r1c2" or a list of names."""
    text = " ".join(map(str, written)) if isinstance(written, list) else str(written)
    cells: dict[int, None] = {}
    for word in text.replace(",", " ").split():
        match = _CELL.fullmatch(word)
        if not match:
            raise InputError("gridfile.rule.not-cell", kind=kind, name=name, cell=word)
        row, column = int(match[1]) - 1, int(match[2]) - 1
        if not (0 <= row < size and 0 <= column < size):
            raise InputError("gridfile.rule.outside", kind=kind, name=name, cell=word, size=size)
        if row * size + column in cells:
            raise InputError("gridfile.rule.twice", kind=kind, name=name, cell=word)
        cells[row * size + column] = None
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


Path = Annotated[Cells, FieldType(read_cells, spell_cells)]
Line = Annotated[GridLine, FieldType(_read_line, lambda line, _: f"{line.kind}{line.number}")]
Number = Annotated[int, FieldType(_read_number, lambda number, _: number)]


def _field_types(kind: type[Rule]) -> dict[str, FieldType]:
    return {name: annotation.__metadata__[0] for name, annotation in kind.__annotations__.items()}


def read_rule(kind: type[Rule], written: object, size: int, name: str) -> Rule:
    """From a table of its fields. A rule with just one field may be written as that field."""
    types = _field_types(kind)
    table = written if isinstance(written, Mapping) or len(types) > 1 else dict.fromkeys(types, written)
    if not isinstance(table, Mapping) or table.keys() != types.keys():
        found = ", ".join(map(str, table)) if isinstance(table, Mapping) else table
        raise InputError("gridfile.rule.keys", kind=kind.kind, name=name, known=", ".join(types), found=found)
    return kind(**{key: field.read(table[key], size, kind.kind, name) for key, field in types.items()})


def write_rule(rule: Rule, size: int) -> object:
    table = {key: field.write(getattr(rule, key), size) for key, field in _field_types(type(rule)).items()}
    return table if len(table) > 1 else table.popitem()[1]
