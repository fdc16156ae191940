"""Reads f-puzzles' JSON, by turning it into the table of a grid file. A key that is not known is refused."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from whydoku.grid.errors import InputError
from whydoku.grid.formats.links import keys
from whydoku.grid.formats.links.tables import Table, finished, region_keys, symbol_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import LARGEST_SIZE, SMALLEST_SIZE, Rules, cell_name, usual_box
from whydoku.grid.rules.fields import spell_cells
from whydoku.grid.rules.houses import Diagonals

_DRAWINGS = ("line", "circle", "rectangle", "text", "cage")
_OTHER_RULES = ("killercage", "extraregion", "littlekillersum", "arrow", "xv", "quadruple", "clone")
_LISTS = (*keys.LINES, *keys.MARKS, *keys.INDEXERS, *keys.DOTS, *keys.OUTSIDE, *_OTHER_RULES)
_SWITCHES = ("diagonal+", "diagonal-", "nonconsecutive", "negative", *keys.VARIANTS)
# Settings, and fog, which only hides clues until they are earned.
_NO_RULES = ("disabledlogic", "truecandidatesoptions", "highlightConflicts", "fogofwar", "foglight", "triggereffect")
_KNOWN = {"size", "grid", "title", "author", "ruleset", "solution", *_DRAWINGS, *_LISTS, *_SWITCHES, *_NO_RULES}
_CELL_KEYS = {"value", "given", "region", "givenPencilMarks", "c", "cArray", "highlight", "highlightArray"}
_CELL_KEYS |= {"centerPencilMarks", "cornerPencilMarks", "candidates"}
_METADATA = re.compile(r"(title|author|rules|solution|msg\w+|source):\s*(.*)", re.DOTALL | re.IGNORECASE)


def read_fpuzzles(data: dict[str, Any]) -> Puzzle:
    size = data["size"]
    if type(size) is not int or not SMALLEST_SIZE <= size <= LARGEST_SIZE:
        raise InputError("links.size", smallest=SMALLEST_SIZE, largest=LARGEST_SIZE)
    if len(data["grid"]) != size or any(len(row) != size for row in data["grid"]):
        raise InputError("links.not-square")
    cells = [cell or {} for row in data["grid"] for cell in row]
    unknown = [key for key, value in data.items() if value and key not in _KNOWN]
    unknown += sorted({key for cell in cells for key, value in cell.items() if value and key not in _CELL_KEYS})
    unknown += [f"negative: {name}" for name in data.get("negative") or () if name not in ("ratio", "xv", "foglight")]
    if unknown:
        raise InputError("links.unknown-rule", keys=", ".join(unknown)[:200])
    table: Table = defaultdict(list, _grid(data, cells, size))
    unread: dict[str, list[Any]] = defaultdict(list)
    for name in _LISTS:
        for entry in data.get(name) or ():
            try:
                for key, rule in _rules(name, entry, size):
                    table[key].append(rule)
            except _Unread:
                unread[name].append(entry)
    about = {"title": data.get("title"), "author": data.get("author"), "rules": data.get("ruleset")}
    about["solution"] = data.get("solution")
    for name, entry in _unmatched(data):
        if name == "cage" and (found := _METADATA.fullmatch(str(entry.get("value")))):
            about[found[1].lower()] = about.get(found[1].lower()) or found[2]
        else:
            unread[name].append(entry)
    drawn = {name: len(entries) for name, entries in sorted(unread.items())}
    return finished(table, about, drawn, json.dumps(unread, sort_keys=True, separators=(",", ":")))


def _grid(data: dict[str, Any], cells: list[dict[str, Any]], size: int) -> Table:
    """The givens, and the rules that are about the whole grid."""
    height, width = usual_box(size) or (1, size)
    regions: dict[object, list[int]] = {}
    for at, cell in enumerate(cells):
        region = cell.get("region", at // size // height * height + at % size // width)
        if region is not None:
            regions.setdefault(region, []).append(at)
    groups = sorted(map(tuple, regions.values()))
    if [len(group) for group in groups] != [size] * size:
        # These take their meaning from the regions, and a grid file has only whole ones.
        needy = [key for key in ("regionsumline", "boxindexer", "disjointgroups") if data.get(key)]
        if needy and groups:
            raise InputError("links.partial-regions", keys=", ".join(needy))
    table = {"size": size, **region_keys(groups, size)}
    table["givens"] = "".join(symbol_of(cell.get("value") if cell.get("given") else None, size) for cell in cells)
    table["variant"] = [name for key, name in keys.VARIANTS.items() if data.get(key)]
    if "disjoint" in table["variant"] and table["boxes"] == "none":
        table["variant"].remove("disjoint")
        table["houses"] += [spell_cells(group, size) for group in zip(*groups, strict=True)]
    diagonals = zip(("diagonal-", "diagonal+"), Diagonals().houses(Rules(size)), strict=True)
    table["houses"] += [spell_cells(diagonal, size) for key, diagonal in diagonals if data.get(key)]
    table["negative"] = ["consecutive"] if data.get("nonconsecutive") else []
    table["negative"] += [name for name in ("ratio", "xv") if name in (data.get("negative") or ())]
    table["allowed"] = [
        {"cell": cell_name(at, size), "digits": digits}
        for at, cell in enumerate(cells)
        if (digits := cell.get("givenPencilMarks"))
    ]
    return table


class _Unread(Exception):
    """A clue whose value is no number, such as "?" or "<10". Only the rules text can say what it means."""


def _value(entry: dict[str, Any]) -> int | None:
    text = "" if entry.get("value") is None else str(entry["value"]).strip()
    if text and not re.fullmatch("[0-9]{1,9}", text):
        raise _Unread
    return int(text) if text else None


def _rules(name: str, entry: dict[str, Any], size: int) -> Iterator[tuple[str, object]]:
    """(key of a grid file, one of its entries)."""
    cells = entry.get("cells") or []
    if name in keys.LINES:
        gap = _value(entry) if name == "whispers" else None
        for line in (line for line in entry["lines"] if line[1:]):
            yield keys.LINES[name], {"cells": line, "gap": gap} if gap and gap != (size + 1) // 2 else line
    elif name in keys.MARKS:
        yield keys.MARKS[name], entry["cell"]
    elif name in keys.INDEXERS:
        yield from ((keys.INDEXERS[name], cell) for cell in cells)
    elif name in keys.DOTS:
        (key, field), value = keys.DOTS[name], _value(entry)
        yield key, cells if value is None else {"cells": cells, field: value}
    elif name in keys.OUTSIDE or name == "littlekillersum":
        if (value := _value(entry)) is None:
            raise _Unread
        yield _outside(name, entry, value, size)
    elif name == "killercage":
        total = _value(entry)
        yield ("cages", {"cells": cells, "target": total, "distinct": True}) if total else ("blank_cages", cells)
    elif name == "arrow":
        lines = [line[1:] for line in entry["lines"] if line[1:]]
        yield from (("arrows", {"circle": sorted(cells, key=_place), "cells": line}) for line in lines)
    elif name == "xv":
        if (letter := str(entry.get("value") or "").lower()) not in ("x", "v"):
            raise _Unread
        yield f"{letter}_marks", cells
    elif name == "quadruple" and entry.get("values"):
        yield "quadruples", {"cells": cells, "digits": entry["values"]}
    elif name == "clone":
        yield "clones", {"cells": cells, "copy": entry["cloneCells"]}
    elif name == "extraregion":
        yield "houses", cells


def _place(name: str) -> tuple[int, int]:
    row, column = name.upper().removeprefix("R").split("C")
    return int(row), int(column)


def _outside(name: str, entry: dict[str, Any], value: int, size: int) -> tuple[str, object]:
    row, column = _place(entry["cell"])
    if name == "littlekillersum":
        down, right = keys.HEADINGS[entry["direction"]]
        places = ((row + down * at, column + right * at) for at in range(1, size + 1))
        cells = [f"r{r}c{c}" for r, c in places if 1 <= r <= size and 1 <= c <= size]
        return "little_killers", {"cells": cells, "total": value}
    sides = {"left": column == 0, "right": column == size + 1, "top": row == 0, "bottom": row == size + 1}
    [side] = [side for side, there in sides.items() if there]
    key, field = keys.OUTSIDE[name]
    rule = {"line": f"row{row}" if side in ("left", "right") else f"column{column}", field: value}
    return key, rule if name == "sandwichsum" else rule | {"side": side}


def _unmatched(data: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """The drawings that are not just a second copy of some rules, for the sites that do not know those."""
    copied = [name for name in _LISTS if name in (*keys.LINES, *keys.INDEXERS, "xsum", "skyscraper")]
    lines = {tuple(line) for name in copied for entry in data.get(name) or () for line in entry.get("lines", ())}
    marked = {
        cell for name in copied for entry in data.get(name) or () for cell in entry.get("cells") or [entry.get("cell")]
    }
    marked |= {line[end] for entry in data.get("doublearrow") or () for line in entry["lines"] for end in (0, -1)}
    marked |= {line[0] for entry in data.get("slowthermometer") or () for line in entry["lines"]}
    for name in _DRAWINGS:
        for entry in data.get(name) or ():
            if name == "line":
                matched = all(tuple(line) in lines or tuple(line[::-1]) in lines for line in entry["lines"])
            else:
                matched = bool(entry.get("cells")) and marked.issuperset(entry["cells"])
            if not matched and entry.get("value") not in ("FOW", "FOGLIGHT"):
                yield name, entry
