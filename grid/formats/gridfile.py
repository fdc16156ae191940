"""The keys of a grid's puzzle file, read and written. What is written uses none of the friendlier spellings."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from whydoku.grid.bits import mask_of
from whydoku.grid.constraints import Constraint, Either
from whydoku.grid.diagrams import diagram_of
from whydoku.grid.errors import InputError, wrong_type
from whydoku.grid.formats.cagefile import read_cages
from whydoku.grid.formats.gridtext import read_givens, read_map
from whydoku.grid.layout import Layout, layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import LARGEST_SIZE, SMALLEST_SIZE, Cells, Rules, listed_kinds, usual_box
from whydoku.grid.rules.cage import Cage
from whydoku.grid.rules.clue import describe_clues, with_clues
from whydoku.grid.rules.fields import read_cells, read_rule, spell_cells, write_rule
from whydoku.grid.rules.houses import VARIANTS, ExtraHouse, HouseRule, house_rules
from whydoku.grid.tables import TooMany, digit_sets, loose_ways, rows

_OWN_KEYS = ("size", "boxes", "givens", "houses", "cages", "clues", "variant", "regions", "targets")
_ALIASES = {"x": "diagonal", "hyper": "windoku", "antiknight": "anti-knight", "antiking": "anti-king"}
_ALIASES |= {"disjoint-groups": "disjoint", "disjointgroups": "disjoint"}


def describe_rules(rules: Rules) -> dict[str, Any]:
    """The keys that a grid has beyond its size, boxes and givens."""
    size, stated = rules.size, rules.stated
    optional = {
        "houses": [
            spell_cells(cells, size) for rule in stated if isinstance(rule, HouseRule) for cells in rule.houses(rules)
        ],
        "cages": [vars(rule) | {"cells": spell_cells(rule.cells, size)} for rule in stated if isinstance(rule, Cage)],
        **{key: [write_rule(rule, size) for rule in stated if rule.key == key] for key in listed_kinds()},
        "clues": describe_clues(rules),
    }
    return {key: value for key, value in optional.items() if value}


def _check_keys(table: Mapping[str, Any]) -> None:
    if not table.keys() <= {*_OWN_KEYS, *listed_kinds()}:
        from whydoku.grid.plugins import load_installed_plugins

        load_installed_plugins()  # one may bring the rule
    known = (*_OWN_KEYS, *listed_kinds())
    for key in table:
        if key not in known:
            from difflib import get_close_matches

            if near := get_close_matches(str(key).lower(), (*known, "title"), n=1):
                raise InputError("gridfile.unknown-key-near", key=key, near=near[0])
            raise InputError("gridfile.unknown-key", key=key, known=", ".join(("title", *known)))


def read_grid_table(table: Mapping[str, Any]) -> Puzzle:
    try:
        repr(table)
    except ValueError:  # Python refuses to write out a number of thousands of digits
        raise InputError("gridfile.huge-number") from None
    _check_keys(table)
    if (size := table.get("size")) is None:
        raise InputError("gridfile.no-size")
    if not isinstance(size, int) or not SMALLEST_SIZE <= size <= LARGEST_SIZE:
        raise InputError("gridfile.size", smallest=SMALLEST_SIZE, largest=LARGEST_SIZE)
    regions = _regions(table["regions"], size) if "regions" in table else []
    plain = Rules(size, _box(table.get("boxes", "none" if len(regions) == size else None), size))
    houses = list(house_rules(regions + _houses(_list(table, "houses"), plain), plain))
    killer = plain.box is not None or any(
        house.kind == "region" for rule in houses for house in rule.constraints(plain)
    )
    cages = read_cages(table.get("cages", []), table.get("targets"), size, killer)
    others = [
        read_rule(kind, written, size, str(number))
        for key, kind in listed_kinds().items()
        for number, written in enumerate(_list(table, key), 1)
    ]
    rules = with_clues(replace(plain, stated=(*houses, *cages.values(), *others)), table.get("clues", []))
    if "variant" in table:
        rules = _with_variants(rules, ",".join(_texts(table["variant"], "variant")))
    layout = layout_of(rules)
    _check_possible(layout, list(cages))
    return Puzzle(layout, read_givens(table["givens"], size) if "givens" in table else 0)


def with_variant(puzzle: Puzzle, name: str) -> Puzzle:
    """The same givens under a variant's rules too. Several names may be joined by commas."""
    if not isinstance(puzzle, Puzzle):
        raise wrong_type("puzzle", puzzle, "Puzzle")
    if not isinstance(name, str):
        raise wrong_type("name", name, "str")
    if not puzzle.layout.size:
        raise InputError("gridfile.variant-needs-grid", name=name)
    return replace(puzzle, layout=layout_of(_with_variants(puzzle.layout.rules, name)))


def _with_variants(rules: Rules, names: str) -> Rules:
    stated = [rule for rule in rules.stated if isinstance(rule, HouseRule)]
    for name in names.split(","):
        spelled = "-".join(name.lower().replace("_", " ").split())
        variant = VARIANTS.get(_ALIASES.get(spelled, spelled))
        if variant is None:
            raise InputError("gridfile.variant", name=name.strip(), known=", ".join(VARIANTS))
        if not (own := set(map(ExtraHouse, variant.houses(rules)))):
            raise InputError("gridfile.variant-needs-boxes", name=name.strip())
        if variant not in stated:
            stated = [*(rule for rule in stated if rule not in own), variant]
    return replace(rules, stated=(*stated, *(rule for rule in rules.stated if not isinstance(rule, HouseRule))))


def _list(table: Mapping[str, Any], key: str) -> list[object]:
    if not isinstance(listed := table.get(key, []), list):
        raise InputError("gridfile.not-list", key=key)
    return listed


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


def _houses(listed: list[object], plain: Rules) -> list[Cells]:
    size = plain.size
    houses = [tuple(sorted(read_cells(cells, size, "house", str(number)))) for number, cells in enumerate(listed, 1)]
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


def _check_possible(layout: Layout, cage_labels: list[str]) -> None:
    """A drawn rule that no digits can meet by itself is a slip in the file, and not just a puzzle with no solution."""
    size = layout.size
    impossible = [house.source for house in layout.houses if house.source and len(house.cells) > size]
    for constraint in layout.constraints:
        with suppress(TooMany):  # then search decides
            if constraint.says and not _can_hold(layout, constraint):
                impossible.append(constraint.source)
    for id in impossible:
        if isinstance(cage := layout.stated[id], Cage):
            fields = {"cells": spell_cells(cage.cells, size), "target": cage.target, "op": cage.op}
            raise InputError("gridfile.cage-impossible", line=None, name=cage_labels[id.number - 1], **fields)
        if id.kind != "clue":
            raise InputError("gridfile.rule.impossible", kind=id.kind, name=id.number, size=size)


def _can_hold(layout: Layout, constraint: Constraint) -> bool:
    if isinstance(constraint, Either):
        return any(loose_ways(layout, constraint, layout.everything))
    if constraint.source.kind != "cage":
        # Search decides on a very long one.
        edges = diagram_of(constraint, layout.size, layout.peers) if len(constraint.cells) <= layout.size else None
        return edges is None or bool(edges.tails)
    if (sets := digit_sets(layout, constraint, layout.everything)) is not None:
        return bool(sets)
    cells, plain, size = constraint.cells, constraint.arithmetic, layout.size
    if plain and plain.op == "+" and not plain.minus and layout.shared_unit(mask_of(cell * size for cell in cells)):
        return sum(range(len(cells) + 1)) <= plain.target <= sum(range(size, size - len(cells), -1))
    return bool(rows(constraint, [range(1, size + 1)] * len(cells), layout.peers))
