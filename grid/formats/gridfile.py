"""The keys of a grid's puzzle file, read and written. What is written uses none of the friendlier spellings."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from whydoku.grid.cages import TooMany, cages_of, fillings
from whydoku.grid.errors import InputError
from whydoku.grid.formats.cagefile import read_cages
from whydoku.grid.formats.gridtext import read_cells, read_givens, read_map, spell_cells
from whydoku.grid.formats.writers import symbols
from whydoku.grid.layout import Layout, layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import LARGEST_SIZE, SMALLEST_SIZE, Group, Rules, cell_name, usual_box
from whydoku.grid.variants import Cells, extra_houses, named_houses, with_variant

KEYS = ("size", "boxes", "givens", "houses", "cages", "clues", "variant", "regions", "targets")
_CAGE_WORK = 20_000  # after which a cage gets the benefit of the doubt, and search decides


def describe_grid(puzzle: Puzzle) -> dict[str, Any]:
    rules = puzzle.layout.rules
    size = rules.size
    optional = {
        "houses": [spell_cells(group.cells, size) for group in extra_houses(rules)],
        "cages": [
            {"cells": spell_cells(cage.cells, size), "op": cage.op, "target": cage.target, "distinct": cage.distinct}
            for cage in rules.cages
        ],
        "clues": [clue.rule if clue.text is None else {"rule": clue.rule, "text": clue.text} for clue in rules.clues],
    }
    return {
        "size": size,
        "boxes": "{}x{}".format(*rules.box) if rules.box else "none",
        "givens": symbols(puzzle.layout, puzzle.givens),
        **{key: value for key, value in optional.items() if value},
    }


def read_grid_table(table: Mapping[str, Any]) -> Puzzle:
    try:
        repr(table)
    except ValueError:  # Python refuses to write out a number of thousands of digits
        raise InputError("gridfile.huge-number") from None
    for key in table:
        if key not in KEYS:
            from difflib import get_close_matches

            if near := get_close_matches(str(key).lower(), (*KEYS, "title"), n=1):
                raise InputError("gridfile.unknown-key-near", key=key, near=near[0])
            raise InputError("gridfile.unknown-key", key=key, known=", ".join(("title", *KEYS)))
    if (size := table.get("size")) is None:
        raise InputError("gridfile.no-size")
    if not isinstance(size, int) or not SMALLEST_SIZE <= size <= LARGEST_SIZE:
        raise InputError("gridfile.size", smallest=SMALLEST_SIZE, largest=LARGEST_SIZE)

    regions = _regions(table["regions"], size) if "regions" in table else []
    jigsaw = len(regions) == size
    plain = Rules(size, _box(table.get("boxes", "none" if jigsaw else None), size))
    houses = named_houses(plain, regions + _houses(table.get("houses", []), plain))
    killer = plain.box is not None or any(house.kind == "region" for house in houses)
    labelled = read_cages(table.get("cages", []), table.get("targets"), size, killer)
    cages = tuple(labelled.values())
    distinct = [Group(f"cage{n}", "cage", n, cage.cells) for n, cage in enumerate(cages, 1) if cage.distinct]
    rules = replace(plain, groups=(*houses, *distinct), cages=cages)
    if "clues" in table:
        from whydoku.grid.clues.reading import with_clues  # most grids have none, and can do without the parser

        rules = with_clues(rules, table["clues"])

    layout = layout_of(rules)
    puzzle = Puzzle(layout, read_givens(table["givens"], size) if "givens" in table else 0)
    if "variant" in table:
        puzzle = with_variant(puzzle, ",".join(_texts(table["variant"], "variant")))
    _check_targets(puzzle.layout, list(labelled))
    return puzzle


def _box(shape: object, size: int) -> tuple[int, int] | None:
    if shape is None:
        return usual_box(size)
    spelled = "".join(str(shape).lower().replace("×", "x").split())
    if spelled in ("none", "false"):
        return None
    shapes = {f"{rows}x{size // rows}": (rows, size // rows) for rows in range(2, size) if size % rows == 0}
    if spelled not in shapes:
        raise InputError("gridfile.boxes", shape=shape, size=size, known=", ".join([*shapes, "none"]))
    return shapes[spelled]


def _regions(drawing: object, size: int) -> list[Cells]:
    regions = read_map(drawing, size, "regions")
    # An oversized region shows the slip better than the neighbour that it took a cell from.
    for label, cells in sorted(regions.items(), key=lambda region: -len(region[1])):
        if len(cells) != size:
            raise InputError("gridfile.region-size", name=label, found=len(cells), size=size)
    return list(regions.values())


def _houses(listed: object, plain: Rules) -> list[Cells]:
    if not isinstance(listed, list):
        raise InputError("gridfile.not-list", key="houses")
    size = plain.size
    houses = [read_cells(cells, size, "house", str(number)) for number, cells in enumerate(listed, 1)]
    for number, cells in enumerate(houses, 1):
        if len(cells) > size:
            raise InputError("gridfile.house-size", name=number, found=len(cells), size=size)
    # A house may be short, but not in what is plainly a jigsaw.
    apart = len({cell for cells in houses for cell in cells}) == sum(map(len, houses))
    if plain.box is None and len(houses) == size and apart and sum(len(cells) == size for cells in houses) > size // 2:
        for number, cells in enumerate(houses, 1):
            if len(cells) < size:
                raise InputError("gridfile.jigsaw-size", name=number, found=len(cells), size=size)
    return houses


def _texts(value: object, key: str) -> list[str]:
    texts: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise InputError("gridfile.not-text", key=key)
    return texts


def _check_targets(layout: Layout, labels: list[str]) -> None:
    for label, cage, stated in zip(labels, cages_of(layout), layout.rules.cages, strict=True):
        count, size = len(cage.cells), layout.size
        slack = count * (count - 1) // 2 if stated.distinct else 0
        possible = cage.op != "+" or count + slack <= cage.target <= count * size - slack
        with suppress(TooMany):
            possible = possible and any(fillings(layout, cage, layout.everything, _CAGE_WORK))
        if not possible:
            cells = " ".join(cell_name(cell, size) for cell in cage.cells)
            raise InputError("gridfile.cage-impossible", name=label, cells=cells, target=cage.target, op=cage.op)
