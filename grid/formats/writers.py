"""A puzzle as text that the readers take back. A format may lose a player's marks, but it never loses a rule."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from whydoku.grid.bits import members
from whydoku.grid.errors import InputError
from whydoku.grid.formats.description import describe
from whydoku.grid.formats.symbols import NO_CANDIDATE, SIZES
from whydoku.grid.layout import Layout
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import plain_grid

_BASE_36 = "0123456789abcdefghijklmnopqrstuvwxyz"


def write_line(puzzle: Puzzle) -> str:
    return _plain(puzzle, "line").symbols(puzzle.givens | puzzle.entries)


def write_grid(puzzle: Puzzle) -> str:
    return ruled_grid(_plain(puzzle, "grid"), write_line(puzzle))


def write_pencil(puzzle: Puzzle) -> str:
    layout, shown = _plain(puzzle, "pencil"), _shown(puzzle)
    cells = [layout.values_of(shown & layout.unit_mask[cell]) for cell in range(layout.cell_count)]
    return ruled_grid(layout, ["".join(map(layout.symbol, values)) or NO_CANDIDATE for values in cells])


def write_sukaku(puzzle: Puzzle) -> str:
    layout = _plain(puzzle, "sukaku")
    marks = ["."] * layout.candidate_count
    for candidate in members(_shown(puzzle)):
        marks[candidate] = layout.symbol(layout.value_of[candidate])
    return "".join(marks)


def library_grid(puzzle: Puzzle) -> str:
    """The grid field of a library line."""
    cells = zip(puzzle.layout.symbols(puzzle.givens), puzzle.layout.symbols(puzzle.entries), strict=True)
    return "".join(given if entry == "." else f"+{entry}" for given, entry in cells)


def library_candidates(layout: Layout, candidates: int) -> str:
    """A field of a library line, where 436 is digit 4 in r3c6."""
    return " ".join(sorted(f"{value}{cell[1]}{cell[3]}" for cell, value in layout.pairs(candidates)))


def write_library(puzzle: Puzzle) -> str:
    layout = _classic(puzzle, "library")
    return f":0000:x:{library_grid(puzzle)}:{library_candidates(layout, puzzle.removed)}::"


def write_sudokuwiki(puzzle: Puzzle) -> str:
    layout, state, codes = _classic(puzzle, "sudokuwiki"), puzzle.start(), []
    for cell in range(layout.cell_count):
        given, entry, marks = (mask >> 9 * cell & 511 for mask in (puzzle.givens, puzzle.entries, state.open))
        if given or entry:
            codes.append(given.bit_length() or 9 + entry.bit_length())
        elif puzzle.removed & layout.unit_mask[cell] and not marks:
            raise InputError("read.write.no-candidate", format="sudokuwiki", cell=layout.cell_names[cell])
        else:
            codes.append(18 + marks if marks and puzzle.removed else 0)
    return "S9B" + "".join(_BASE_36[code // 36] + _BASE_36[code % 36] for code in codes)


def write_toml(puzzle: Puzzle) -> str:
    import tomli_w

    description = _without_none(describe(puzzle))
    text = tomli_w.dumps(dict(sorted(description.items(), key=lambda entry: entry[0] != "title")), indent=2)
    # TOML allows these controls as they are, and a terminal would obey them.
    return re.sub("[\x80-\x9f]", lambda found: f"\\u{ord(found[0]):04x}", text).removesuffix("\n")


def write_link(puzzle: Puzzle) -> str:
    from whydoku.grid.formats.links.writer import write_fpuzzles

    return write_fpuzzles(puzzle)


WRITERS: dict[str, Callable[[Puzzle], str]] = {
    "line": write_line,
    "grid": write_grid,
    "pencil": write_pencil,
    "sukaku": write_sukaku,
    "library": write_library,
    "sudokuwiki": write_sudokuwiki,
    "toml": write_toml,
    "fpuzzles": write_link,
}


def _plain(puzzle: Puzzle, format: str) -> Layout:
    layout = puzzle.layout
    if layout.size not in SIZES or layout.rules != plain_grid(layout.size):
        raise InputError("read.write.rules", format=format)
    return layout


def _classic(puzzle: Puzzle, format: str) -> Layout:
    if _plain(puzzle, format).size != 9:
        raise InputError("read.write.size", format=format)
    return puzzle.layout


def _shown(puzzle: Puzzle) -> int:
    """Digits that clash are not live, but they are still on the page."""
    state = puzzle.start()
    return state.live | state.placed


def ruled_grid(layout: Layout, cells: Sequence[str]) -> str:
    size = layout.size
    height, width = layout.rules.box or (size, size)
    widths = [max(len(cells[cell]) for cell in column.cells) for column in layout.columns]
    stacks = [range(left, left + width) for left in range(0, size, width)]
    rule = "+" + "+".join("-" * (sum(widths[column] + 1 for column in stack) + 1) for stack in stacks) + "+"
    lines = [rule]
    for row in range(size):
        parts = (" ".join(cells[row * size + column].ljust(widths[column]) for column in stack) for stack in stacks)
        lines.append("| " + " | ".join(parts) + " |")
        if (row + 1) % height == 0:
            lines.append(rule)
    return "\n".join(lines)


def _without_none(value: Any) -> Any:
    """TOML has no null: the key is left out."""
    if isinstance(value, dict):
        return {key: _without_none(item) for key, item in value.items() if item is not None}
    return list(map(_without_none, value)) if isinstance(value, list | tuple) else value
