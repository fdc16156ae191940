"""Writes a playable f-puzzles link. A rule that the format has no key for is refused."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from whydoku.grid.bits import members
from whydoku.grid.errors import InputError
from whydoku.grid.formats.links import keys
from whydoku.grid.formats.links.packing import packed
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import SYMBOLS, Rules, usual_box
from whydoku.grid.rules.houses import Diagonals, HouseRule, regions_of
from whydoku.grid.rules.remark import remarks_of

_NAMES = {key: name for table in (keys.LINES, keys.MARKS, keys.INDEXERS) for name, key in table.items()}
_VALUED = {key: (name, field) for table in (keys.DOTS, keys.OUTSIDE) for name, (key, field) in table.items()}
# f-puzzles itself lacks these lines, so each is written again as a drawing, in its usual colour.
_COLOURS = {
    "slowthermometer": "#C0C0C0",
    "renban": "#F067F0",
    "whispers": "#67F067",
    "regionsumline": "#2ECBFF",
    "entropicline": "#FFCCAA",
    "modularline": "#33BBAA",
    "zipperline": "#CBA6F7",
    "doublearrow": "#AAAAAA",
    "nabner": "#E6C200",
}


def write_fpuzzles(puzzle: Puzzle) -> str:
    text = json.dumps(fpuzzles_table(puzzle), separators=(",", ":"), ensure_ascii=False)
    return f"https://f-puzzles.com/?load={packed(text)}"


def fpuzzles_table(puzzle: Puzzle) -> dict[str, Any]:
    rules, size = puzzle.layout.rules, puzzle.layout.size
    if not size:
        raise InputError("links.write.no-grid")
    data: dict[str, Any] = defaultdict(list, size=size, grid=_grid(puzzle))
    for rule in rules.stated:
        for name, entry in _entries(rule, rules):
            if entry is True:
                data[name] = True
            else:
                data[name].append(entry)
    remarks = remarks_of(rules)
    texts = {"title": puzzle.title} | {about: remark.text for about, remark in remarks.items()}
    for about, name in (("title", "title"), ("author", "author"), ("rules", "ruleset")):
        data |= {name: texts[about]} if texts.get(about) else {}
    if "solution" in remarks:
        data["solution"] = [SYMBOLS.find(symbol) + 1 for symbol in remarks["solution"].text]
    if "drawn" in remarks:
        try:
            for name, entries in json.loads(remarks["drawn"].data).items():
                data[name] += entries
        except (AttributeError, RecursionError, TypeError, ValueError):
            raise InputError("links.write.drawings", drawings=remarks["drawn"].text) from None
    return dict(data)


def _grid(puzzle: Puzzle) -> list[list[dict[str, Any]]]:
    rules, size = puzzle.layout.rules, puzzle.layout.size
    cells: list[dict[str, Any]] = [{} for _ in range(size * size)]
    for candidate in members(puzzle.givens | puzzle.entries):
        cells[candidate // size] = {"value": candidate % size + 1, "given": bool(puzzle.givens >> candidate & 1)}
    if rules.box != usual_box(size) or (regions_of(rules) and not rules.box):
        region = {cell: number for number, own in enumerate(regions_of(rules)) for cell in own}
        for at, cell in enumerate(cells):
            cell["region"] = region.get(at)
    for rule in rules.stated:
        if rule.kind == "allowed":
            [at], digits = vars(rule).values()
            cells[at]["givenPencilMarks"] = [d for d in digits if d in cells[at].get("givenPencilMarks", digits)]
    return [cells[first : first + size] for first in range(0, size * size, size)]


def _entries(rule: Any, rules: Rules) -> Iterator[tuple[str, object]]:
    """(key, one entry of its list), or (key, True) for a switch."""
    size, name = rules.size, _NAMES.get(rule.key, "")

    def named(cells: Iterable[int]) -> list[str]:
        return [f"R{cell // size + 1}C{cell % size + 1}" for cell in cells]

    if isinstance(rule, HouseRule):
        yield from _houses(rule, rules, named)
    elif name in keys.LINES:
        lines = [named(rule.cells)]
        yield name, {"lines": lines} | ({"value": str(rule.gap)} if getattr(rule, "gap", 0) else {})
        if name in _COLOURS:
            yield "line", {"lines": lines, "outlineC": _COLOURS[name], "width": 0.25, "fromConstraint": name}
        for end in {"doublearrow": (0, -1), "slowthermometer": (0,)}.get(name, ()):
            ring = {"baseC": "#FFFFFF", "outlineC": _COLOURS[name], "width": 0.8, "height": 0.8}
            yield "circle", {"cells": [lines[0][end]], **ring, "fromConstraint": name}
    elif name in keys.INDEXERS:
        yield name, {"cells": named(rule.cell)}
        yield "cage", {"cells": named(rule.cell), "outlineC": "#C77C7C", "fontC": "#C77C7C", "fromConstraint": name}
    elif name:
        yield name, {"cell": named(rule.cell)[0]}
    elif rule.key in _VALUED:
        yield from _valued(rule, size, named)
    elif rule.kind == "negative":
        yield ("nonconsecutive", True) if rule.relation == "consecutive" else ("negative", rule.relation)
    elif rule.kind == "cage" and rule.op == "+" and (rule.distinct or not rule.cells[1:]):
        yield "killercage", {"cells": named(rule.cells), "value": str(rule.target)}
    elif rule.kind == "blankcage":
        yield "killercage", {"cells": named(rule.cells)}
    elif rule.kind == "arrow" and list(rule.circle) == sorted(rule.circle):
        yield "arrow", {"cells": named(rule.circle), "lines": [named(rule.glyphs(rules)[0].cells)]}
    elif rule.kind in ("x", "v"):
        yield "xv", {"cells": named(rule.cells), "value": rule.kind.upper()}
    elif rule.kind == "quadruple":
        yield "quadruple", {"cells": named(rule.cells), "values": list(rule.digits)}
    elif rule.kind == "clone":
        yield "clone", {"cells": named(rule.cells), "cloneCells": named(rule.copy)}
    elif rule.kind == "littlekiller":
        (down, right), (row, column) = rule.heading(size), divmod(rule.cells[0], size)
        direction = next(word for word, heading in keys.HEADINGS.items() if heading == (down, right))
        clue = {"cell": f"R{row + 1 - down}C{column + 1 - right}", "cells": named(rule.cells)}
        yield "littlekillersum", clue | {"direction": direction, "value": str(rule.total)}
    elif rule.kind not in ("allowed", "remark"):
        raise InputError("links.write.rule", kind=rule.kind)


def _houses(rule: HouseRule, rules: Rules, named: Any) -> Iterator[tuple[str, object]]:
    switches = {kind: name for name, kind in keys.VARIANTS.items()}
    diagonals = dict(zip(Diagonals().houses(rules), ("diagonal-", "diagonal+"), strict=True))
    if rule.kind in switches:
        yield switches[rule.kind], True
    elif rule.kind != "jigsaw":
        for cells in rule.houses(rules):
            yield (diagonals[cells], True) if cells in diagonals else ("extraregion", {"cells": named(cells)})


def _valued(rule: Any, size: int, named: Any) -> Iterator[tuple[str, object]]:
    name, field = _VALUED[rule.key]
    value = getattr(rule, field)
    if name in keys.DOTS:
        yield (
            name,
            {"cells": named(rule.cells)} | ({} if value == getattr(type(rule), field) else {"value": str(value)}),
        )
        return
    beyond = size + 1 if getattr(rule, "side", "") in ("right", "bottom") else 0
    cell = f"R{rule.line.number}C{beyond}" if rule.line.kind == "row" else f"R{beyond}C{rule.line.number}"
    yield name, {"cell": cell, "value": str(value)}
    if name != "sandwichsum":
        yield "text", {"cells": [cell], "value": str(value), "fontC": "#000000", "size": 0.7, "fromConstraint": name}
