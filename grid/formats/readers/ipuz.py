"""The Sudoku kinds of ipuz, an open JSON format for puzzles. Its places are [column, row]."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from whydoku.grid.errors import InputError
from whydoku.grid.formats.readers.cells import with_marks
from whydoku.grid.formats.readers.foreign import layout_with, named_cells, names_rule, reading, refuse
from whydoku.grid.layout import Layout
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import LARGEST_SIZE, SMALLEST_SIZE, SYMBOLS, Cells, cell_name

_NAME = "ipuz"
_VARIANTS = {"diagonalsudoku": "diagonal", "hypersudoku": "windoku"}
_UNBOXED = {"latinsquare", "jigsawsudoku", "calcudoku"}
_NEEDS = {"jigsawsudoku": "zones", "killersudoku": "cages", "calcudoku": "cages"}
_KINDS = {"sudoku", "wordoku", *_VARIANTS, *_UNBOXED, *_NEEDS}
_KNOWN = re.compile(
    "version|kind|puzzle|saved|solution|charset|displaycharset|boxes|zones|cages|showoperators|cageborder|dimensions"
    "|copyright|publisher|publication|url|uniqueid|title|intro|explanation|annotation|author|editor|date|notes"
    "|difficulty|origin|block|empty|styles|checksum|volatile"
)
_PLAIN_STYLES = re.compile("colou?r.*|highlight|named")


def from_ipuz(table: Mapping[str, Any]) -> Puzzle:
    with reading(_NAME, "kind"):
        listed = [table["kind"]] if isinstance(table["kind"], str) else table["kind"]
        kinds = {kind.partition("#")[0].rstrip("/").rpartition("/")[2] for kind in listed}
    if others := sorted(kinds - _KINDS):
        raise InputError("read.ipuz-kind", kind=others[0][:40])
    refuse(key for key, value in table.items() if value and not _is_harmless(key))
    with reading(_NAME, "puzzle"):
        size = len(table["puzzle"])
        if not SMALLEST_SIZE <= size <= LARGEST_SIZE:
            raise ValueError
    with reading(_NAME, "charset"):
        charset = table.get("charset") or SYMBOLS[:size]
        if len(set(charset)) < size:
            raise ValueError
        values = {str(at + 1): at for at in range(size) if size > 9 and not set(charset) & {"0"}}
        values |= {symbol: at for at, symbol in enumerate(charset[:size])}
    layout, givens, entries, marks = _layout(table, kinds, size), 0, 0, {}
    with reading(_NAME, "puzzle"):
        for cell, value in _filled(table, "puzzle", size, values):
            givens |= 1 << cell * size + values[str(value)]
    with reading(_NAME, "saved"):
        for cell, value in _filled(table, "saved", size, values) if table.get("saved") else ():
            if isinstance(value, list):
                marks[cell] = sum({1 << cell * size + values[str(mark)] for mark in value})
            elif not givens & layout.unit_mask[cell]:
                entries |= 1 << cell * size + values[str(value)]
    title = html.unescape(re.sub("<[^<>]*>", "", str(table.get("title") or "")))
    return replace(with_marks(layout, givens, entries, marks), title=title or None)


def _is_harmless(key: str) -> bool:
    """An extension's key starts with its maker's domain."""
    extension = re.split("[.:]", key)
    return bool(_KNOWN.fullmatch(key)) or (len(extension) > 1 and not names_rule(extension[-1]))


def _filled(table: Mapping[str, Any], key: str, size: int, values: Mapping[str, int]) -> Iterator[tuple[int, Any]]:
    if [len(row) for row in table[key]] != [size] * size:
        raise ValueError
    blanks = {str(table.get("empty", 0)), *({"", "0", ".", "[]", "None"} - values.keys())}
    for cell, value in enumerate(value for row in table[key] for value in row):
        if isinstance(value, dict):
            _refuse_style(table, value.get("style"), cell_name(cell, size))
            refuse(name for name in value if name not in ("given", "guess", "value", "cell", "style"))
            value = next((held for name, held in value.items() if name != "style"), None)
        if str(value) not in blanks:
            yield cell, value


def _refuse_style(table: Mapping[str, Any], style: Any, place: str) -> None:
    """A sign, a bar or a shape in a cell stands for a rule."""
    style = table["styles"][style] if isinstance(style, str) else style or {}
    refuse(f"{name} ({place})" for name, value in style.items() if value and not _PLAIN_STYLES.fullmatch(name))


def _layout(table: Mapping[str, Any], kinds: set[str], size: int) -> Layout:
    for kind in kinds & _NEEDS.keys():
        if not table.get(_NEEDS[kind]):
            raise InputError("read.field", format=_NAME, key=_NEEDS[kind])
    places = {}
    for key in ("zones", "cages"):
        with reading(_NAME, key):
            places[key] = [_places(group) for group in table.get(key) or ()]
    # Some writers count from 0, and show it wherever a group touches the top or the left edge.
    first = 0 if any(0 in place for groups in places.values() for group in groups for place in group) else 1
    with reading(_NAME, "zones"):
        zones = [_cells(group, first, size) for group in places["zones"]]
    with reading(_NAME, "cages"):
        groups = zip(table.get("cages") or (), places["cages"], strict=True)
        cages = [_cage(cage, _cells(group, first, size), size, "calcudoku" in kinds) for cage, group in groups]
    boxed = not kinds & _UNBOXED if table.get("boxes") is None else bool(table["boxes"])
    variants = [name for kind, name in _VARIANTS.items() if kind in kinds]
    layout = layout_with(size, boxed, zones, {"cages": cages, "variant": variants})
    if zones and variants and layout.rules != layout_with(size, boxed, zones, {"cages": cages}).rules:
        raise InputError("read.field", format=_NAME, key="zones")  # they are not where the kind says
    return layout


def _places(group: Mapping[str, Any]) -> list[tuple[int, int]]:
    places = [(int(column), int(row)) for column, row in group.get("cells") or ()]
    if group.get("rect"):
        left, top, right, bottom = (min(max(int(edge), -1), LARGEST_SIZE + 1) for edge in group["rect"])
        places += [(column, row) for row in range(top, bottom + 1) for column in range(left, right + 1)]
    return places


def _cells(places: Sequence[tuple[int, int]], first: int, size: int) -> Cells:
    if not places or not all(0 <= at - first < size for place in places for at in place):
        raise ValueError
    return tuple(dict.fromkeys((row - first) * size + column - first for column, row in places))


def _cage(cage: Mapping[str, Any], cells: Cells, size: int, calcudoku: bool) -> dict[str, Any]:
    if calcudoku and not cage.get("operator") and len(cells) > 1:
        refuse(["calcudoku (no operator)"])
    table = {"cells": named_cells(cells, size), "target": cage["value"], "op": cage.get("operator") or "+"}
    return table | {"distinct": not calcudoku and table["op"] == "+"}
