"""The state that sudoku.coach exports: compressed JSON, whose cells count from 0 in reading order."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from whydoku.grid.errors import InputError
from whydoku.grid.formats.patterns import deferred
from whydoku.grid.formats.readers.cells import from_cells, with_marks
from whydoku.grid.formats.readers.foreign import layout_with, named_cells, reading, refuse
from whydoku.grid.layout import Layout
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import LARGEST_SIZE, SMALLEST_SIZE, Cells

LARGEST_UNPACKED = 1_000_000  # bytes

_NAME = "sudoku.coach"
_READ = ("gridSize", "givenDigits", "userDigits", "userCellCandidates", "regions", "givenConstraints")
_HARMLESS = deferred(r"user(?!.*constraint).*|.*(?:colou?r|paint|solution|time).*|meta|title|id", re.IGNORECASE)
_LOOKS = deferred(r".*(?:colou?r|opacity|thickness|size|width).*", re.IGNORECASE)
_MOVES = {"antiKnight": "anti-knight", "antiKing": "anti-king"}
_DIAGONALS = ("diagonalNegative", "diagonalPositive")
_DRAWN = ("cage", "region", "thermometer", "arrow")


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


def is_coach_table(table: Mapping[str, Any]) -> bool:
    return "givenDigits" in table or "givenConstraints" in table


def from_coach_table(table: Mapping[str, Any]) -> Puzzle:
    refuse(key for key, value in table.items() if value and key not in _READ and not _HARMLESS.fullmatch(key))
    size = table.get("gridSize", 9)
    if type(size) is not int or not SMALLEST_SIZE <= size <= LARGEST_SIZE:
        raise InputError("read.field", format=_NAME, key="gridSize")
    layout = _layout(table, size)

    def digits(key: str) -> int:
        text = table.get(key) or "0" * layout.cell_count
        if not isinstance(text, str) or len(text) != layout.cell_count:
            raise InputError("read.field", format=_NAME, key=key)
        return from_cells(text).givens

    givens = digits("givenDigits")
    filled = layout.candidates_in(sum(1 << cell for cell in layout.cells_of(givens)))
    masks = str(table.get("userCellCandidates") or "0").split("-")
    if masks != ["0"] and (
        len(masks) != layout.cell_count
        or not all(re.fullmatch(r"[0-9]{1,9}", mask) and int(mask) < 2 << size for mask in masks)
    ):
        raise InputError("read.field", format=_NAME, key="userCellCandidates")
    marks = {cell: int(mask) >> 1 << cell * size for cell, mask in enumerate(masks) if int(mask) > 1}
    return with_marks(layout, givens, digits("userDigits") & ~filled, marks)


def _layout(table: Mapping[str, Any], size: int) -> Layout:
    """Without the key `regions` a grid has the usual boxes, and with an empty list it has none."""
    regions: dict[object, list[int]] = defaultdict(list)
    with reading(_NAME, "regions"):
        for cell, label in enumerate(table.get("regions") or ()):
            regions[label].append(cell)
        if regions and [len(cells) for cells in regions.values()] != [size] * size:
            raise ValueError
    houses: list[Cells] = list(map(tuple, regions.values()))
    keys: dict[str, list[object]] = defaultdict(list)
    with reading(_NAME, "givenConstraints"):
        listed = table.get("givenConstraints") or []
        refuse(str(rule["type"]) for rule in listed if rule["type"] not in (*_MOVES, *_DIAGONALS, *_DRAWN))
        for rule in listed:
            _add_rule(rule, size, houses, keys)
    return layout_with(size, table.get("regions") is None, houses, keys)


def _add_rule(rule: Mapping[str, Any], size: int, houses: list[Cells], keys: dict[str, list[object]]) -> None:
    kind = rule["type"]
    _refuse_options(kind, rule.get("settings"))
    if kind in _MOVES:
        keys["variant"].append(_MOVES[kind])
    elif kind in _DIAGONALS:
        houses.append(tuple(row * size + (row if kind == _DIAGONALS[0] else size - 1 - row) for row in range(size)))
    for segment in rule["segments"] if kind in _DRAWN else ():
        cells, options = tuple(segment["cells"]), dict(segment.get("parameters") or {})
        total = options.pop("sum", None) if kind == "cage" else None
        _refuse_options(kind, options)
        if not cells or not all(type(cell) is int and 0 <= cell < size * size for cell in cells):
            raise ValueError
        if kind == "thermometer":
            keys["thermos"].append(named_cells(cells, size))
        elif kind == "arrow":
            keys["arrows"].append({"circle": named_cells(cells[:1], size), "cells": named_cells(cells[1:], size)})
        elif total:
            keys["cages"].append({"cells": named_cells(cells, size), "target": total, "distinct": True})
        else:
            houses.append(cells)


def _refuse_options(kind: str, options: Mapping[str, Any] | None) -> None:
    refuse(f"{kind} ({key})" for key, value in (options or {}).items() if value and not _LOOKS.fullmatch(key))
