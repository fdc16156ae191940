"""What the readers of links share: each builds the table of a grid file, and notes what it could not read."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from whydoku.grid.errors import InputError
from whydoku.grid.formats.gridfile import read_grid_table
from whydoku.grid.layout import layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import SYMBOLS, Cells, Rules
from whydoku.grid.rules.fields import spell_cells
from whydoku.grid.rules.houses import regions_of

Table = dict[str, Any]


def symbol_of(value: object, size: int) -> str:
    if value is None or value == "":
        return "."
    if not str(value).isdecimal() or not 1 <= int(str(value)) <= size:
        raise InputError("links.given", found=str(value)[:20], size=size)
    return SYMBOLS[int(str(value)) - 1]


def region_keys(regions: Sequence[Cells], size: int) -> Table:
    """Boxes if they are that; otherwise a house for each region that is not just a row or a column."""
    for height in range(2, size):
        if size % height == 0 and sorted(regions) == regions_of(Rules(size, (height, size // height))):
            return {"boxes": f"{height}x{size // height}", "houses": []}
    plain = all(1 in (len({c // size for c in cells}), len({c % size for c in cells})) for cells in regions)
    return {"boxes": "none", "houses": [] if plain else [spell_cells(cells, size) for cells in regions]}


def finished(table: Table, about: Mapping[str, Any], drawn: Mapping[str, int], data: str = "") -> Puzzle:
    """`about` may have a title, an author, the rules in words and a solution. `drawn` counts what was not read."""
    table = {key: value for key, value in table.items() if value}
    puzzle = read_grid_table(table)
    texts = {key: str(about[key]).strip() for key in ("title", "author", "rules") if about.get(key)}
    remarks = [{"about": "rules", "text": texts["rules"]}] if texts.get("rules") else []
    if drawn:
        text = ", ".join(f"{name} ({count})" for name, count in drawn.items())
        remarks.append({"about": "drawn", "text": text, "data": data})
    if (digits := _digits(about.get("solution"), table["size"])) and not _obeys(digits, puzzle):
        remarks.append({"about": "solution", "text": "".join(SYMBOLS[digit - 1] for digit in digits)})
    # A classic puzzle stays one, so that every format can hold it.
    if texts.get("author") and (remarks or puzzle.layout.rules.stated):
        remarks.insert(0, {"about": "author", "text": texts["author"]})
    puzzle = read_grid_table(table | {"remarks": remarks}) if remarks else puzzle
    return replace(puzzle, title=texts.get("title") or None)


def _digits(solution: object, size: int) -> list[int] | None:
    """Of a stored solution that fills the grid."""
    if isinstance(solution, str):
        solution = solution.split(",") if "," in solution else [SYMBOLS.find(each) + 1 for each in solution.upper()]
    texts = list(map(str, solution)) if isinstance(solution, list) else []
    whole = len(texts) == size * size and all(text.isdecimal() and 1 <= int(text) <= size for text in texts)
    return list(map(int, texts)) if whole else None


def _obeys(digits: list[int], puzzle: Puzzle) -> bool:
    rules = puzzle.layout.rules
    filling = sum(1 << cell * rules.size + digit - 1 for cell, digit in enumerate(digits))
    houses = not layout_of(Rules(rules.size, rules.box)).ruled_out(filling) & filling
    return houses and not puzzle.givens & ~filling and all(rule.holds(digits, rules) for rule in rules.stated)
