"""SudokuPad's own JSON describes a picture. Its givens, regions and cages are data; the rest is only drawn."""

import json
import re
from typing import Any

from whydoku.grid.errors import InputError
from whydoku.grid.formats.links.tables import finished, region_keys, symbol_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import LARGEST_SIZE, SMALLEST_SIZE, Cells
from whydoku.grid.rules.fields import spell_cells

_LONG_KEYS = {"ca": "cages", "ce": "cells", "re": "regions", "v": "value", "t": "title"}
_LONG_KEYS |= {"a": "arrows", "o": "overlays", "u": "underlays", "l": "lines"}
_DRAWINGS = ("lines", "arrows", "overlays", "underlays")
_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[^\s\[\]{},:'"]+|\S""", re.DOTALL)
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,8})(?:\.[0-9]+)?")
_METADATA = re.compile(r"(\w+):\s*(.*)", re.DOTALL)


def unzipped(text: str) -> str:
    """JSON, from the short spelling: bare keys, single quotes, t and f, and nothing for an empty object in a list."""
    tokens, written = _TOKEN.findall(text), []
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        if (before, token) in (("[", ","), (",", ","), (",", "]")):
            written.append("{}")
        if token[0] == "'":
            token = re.sub(r"""\\.|\"""", lambda found: {"\\'": "'", '"': '\\"'}.get(found[0], found[0]), token[1:-1])
            written.append(f'"{token}"')
        elif token[0] in '[]{},:"':
            written.append(token)
        elif after == ":":
            written.append(json.dumps(_LONG_KEYS.get(token, token)))
        else:
            plain = {"t": "true", "f": "false", "null": "null"}.get(token)
            written.append(plain or (token if _NUMBER.fullmatch(token) else json.dumps(token)))
    return "".join(written)


def read_picture(data: dict[str, Any]) -> Puzzle:
    rows, about = data["cells"], dict(data.get("metadata") or {})
    size = len(rows)
    if any(len(row) != size for row in rows):
        raise InputError("links.not-square")
    if not SMALLEST_SIZE <= size <= LARGEST_SIZE:
        raise InputError("links.size", smallest=SMALLEST_SIZE, largest=LARGEST_SIZE)
    regions = [_cells(region, size) for region in data.get("regions") or () if region]
    table = {"size": size, **region_keys(sorted(regions), size), "cages": [], "blank_cages": []}
    table["givens"] = "".join(symbol_of((cell or {}).get("value"), size) for row in rows for cell in row)
    drawn = {name: len(data[name]) for name in _DRAWINGS if data.get(name)}
    for cage in data.get("cages") or ():
        label = str(cage.get("value", ""))
        if not cage.get("cells"):
            about |= {found[1].lower(): found[2]} if (found := _METADATA.fullmatch(label)) else {}
            continue
        cells, unique = _cells(cage["cells"], size), cage.get("unique")
        total, spelled = str(cage.get("sum") or label), spell_cells(cells, size)
        if total.isdecimal() and cage.get("style", "killer") == "killer":
            distinct = bool(unique) or (unique is None and len(cells) <= size)
            table["cages"].append({"cells": spelled, "target": total, "distinct": distinct})
        elif unique and not label:
            if not cage.get("hidden"):
                table["blank_cages"].append(spelled)
            elif cells not in regions and len({c // size for c in cells}) > 1 < len({c % size for c in cells}):
                table["houses"].append(spelled)
        elif label not in ("FOW", "FOGLIGHT"):
            drawn["cages"] = drawn.get("cages", 0) + 1
    return finished(table, about, drawn | ({"bgimage": 1} if about.get("bgimage") else {}))


def _cells(places: list[list[int]], size: int) -> Cells:
    if not all(0 <= at < size for place in places for at in place):
        raise InputError("links.not-square")
    return tuple(sorted({row * size + column for row, column in places}))
