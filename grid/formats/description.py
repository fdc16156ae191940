"""A puzzle as plain data: what a saved solve holds, and all that the checker is told.

It has the keys of a puzzle file, plus `entries` and `removed` for a player's work, as lists of "r1c5=3".
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from whydoku.grid.bits import members
from whydoku.grid.errors import InputError
from whydoku.grid.layout import Layout
from whydoku.grid.puzzle import Puzzle

_WORK = ("entries", "removed")


def describe(puzzle: Puzzle) -> dict[str, Any]:
    rules = puzzle.layout.rules
    description: dict[str, Any]
    if rules.size:
        boxes = "{}x{}".format(*rules.box) if rules.box else "none"
        description = {"size": rules.size, "boxes": boxes, "givens": puzzle.layout.symbols(puzzle.givens)}
        if rules.stated:  # a classic grid does without the rules' modules
            from whydoku.grid.formats.gridfile import describe_rules

            description |= describe_rules(rules)
    else:
        from whydoku.grid.formats.cluefile import describe_clue_puzzle

        description = describe_clue_puzzle(puzzle)
    for key, candidates in zip(_WORK, (puzzle.entries, puzzle.removed), strict=True):
        if candidates:
            description[key] = [puzzle.layout.candidate_name[candidate] for candidate in members(candidates)]
    if puzzle.title:
        description["title"] = puzzle.title
    return description


def puzzle_from(description: Mapping[str, Any]) -> Puzzle:
    """Reads a description, or the table of a puzzle file."""
    rules = {key: value for key, value in description.items() if key not in (*_WORK, "title")}
    if "size" in rules or rules.keys() & {"givens", "boxes", "houses", "cages"}:
        from whydoku.grid.formats.gridfile import read_grid_table

        puzzle = read_grid_table(rules)
    else:
        from whydoku.grid.formats.cluefile import read_clue_table

        puzzle = read_clue_table(rules)
    title = description.get("title")
    if not isinstance(title, str | None):
        raise InputError("description.not-text", key="title")
    entries, removed = (_candidates(puzzle.layout, key, description.get(key, [])) for key in _WORK)
    return replace(puzzle, entries=entries, removed=removed, title=title)


def _candidates(layout: Layout, key: str, names: object) -> int:
    if not isinstance(names, list):
        raise InputError("description.not-list", key=key)
    mask = 0
    for name in names:
        cell, _, value = str(name).rpartition("=")
        try:
            mask |= 1 << layout.candidate(layout.cell_named[cell], int(value))
        except (KeyError, ValueError):
            raise InputError("description.no-candidate", key=key, name=name) from None
    return mask
