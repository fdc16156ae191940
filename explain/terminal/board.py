"""Draws a grid, a line to a row where that fits, so that a step and its reason share an 80x24 screen."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from whydoku.explain.markup import Role, tint
from whydoku.explain.story import Picture
from whydoku.explain.terminal.lattice import Lattice, centred
from whydoku.explain.terminal.overlay import overlay_of
from whydoku.explain.terminal.screen import padded, width_of
from whydoku.grid.bits import members
from whydoku.grid.state import State

# Colour is never the only marker. As on the forums, removed candidates follow a minus sign at the end of the cell.
MARKS = {
    Role.PATTERN: "[{}]",
    Role.FIN: "{{{}}}",
    Role.SECOND: "({})",
    Role.THIRD: "<{}>",
    Role.REMOVED: "-{}",
    Role.PLACED: "={}",
}
_LAST = {Role.REMOVED: 1, Role.PLACED: 2}
_UNICODE = "─│┌┬┐├┼┤└┴┘"
_ASCII = "-|+++++++++"
_LEAST_FOLDED = 4  # a large grid is cut into panels rather than folded narrower than this
_Cells = Sequence[list[str]]


def marked(text: str, role: Role) -> str:
    return tint(MARKS[role].format(text), role)


def draw_board(state: State, picture: Picture, *, width: int, ascii: bool, candidates: bool = True) -> list[str]:
    """Without `candidates`, an empty cell is a dot. Above 6x6, so is one that may hold any digit.

    A large grid that is too wide comes as panels of columns.
    """
    layout, size = state.layout, state.layout.size
    overlay = overlay_of(layout)
    shades, latticed = {cell: tint(mark[ascii], Role.FAINT) for cell, mark in overlay.before.items()}, overlay.latticed
    lefts, rights = (
        {f"r{cell // size + 1}": text for (at, cell), text in overlay.outside.items() if at == side}
        for side in ("left", "right")
    )
    tops, bottoms = (
        {cell % size: tint(text, Role.STRONG) for (at, cell), text in overlay.outside.items() if at == side}
        for side in ("top", "bottom")
    )
    height, across = layout.rules.box or (size, size)
    beside, behind = (max((len(text) + 1 for text in side.values()), default=0) for side in (lefts, rights))
    named = len(f"r{size} ")
    margin = named + beside + behind

    def cells_within(longest: int) -> _Cells:
        cells = [_pieces(state, picture, cell, candidates, longest) for cell in range(layout.cell_count)]
        return [[shades[at], *cell] if latticed and at in shades else cell for at, cell in enumerate(cells)]

    def room(columns: range) -> int:
        return width - margin - len(columns) - 1 - (0 if latticed else 2 * -(-len(columns) // across))

    cells = cells_within(size)
    wanted = [max(width_of("".join(cell)) for cell in cells[column::size]) for column in range(size)]
    least = [max(width_of(tops.get(column, "")), width_of(bottoms.get(column, "")), 1) for column in range(size)]
    for cell, target in overlay.targets.items():
        least[cell % size] = max(least[cell % size], len(target) + ((cell - size, cell) in overlay.signs))
    panels = [range(size)]
    if size > 9:
        needed = [max(low, min(high, _LEAST_FOLDED)) for low, high in zip(least, wanted, strict=True)]
        panels = next(
            (cut for cut in _cuts(size, across) if all(sum(needed[p.start : p.stop]) <= room(p) for p in cut)), panels
        )
    unbroken = [max(width_of(piece) for cell in cells[column::size] for piece in cell) for column in range(size)]
    if any(sum(max(unbroken[c], min(wanted[c], _LEAST_FOLDED)) for c in panel) > room(panel) for panel in panels):
        cells = cells_within(max(room(panels[0]) // len(panels[0]) - 2, 2))

    lines: list[str] = []
    for columns in panels:
        widths = _widths(cells, size, columns, room(columns), least, 2 if latticed else 0)
        by_row = [cells[row * size : (row + 1) * size] for row in range(size)]
        rows = [_folded_row(row, widths) for row in by_row]
        footings = [{column: bottoms.get(column, "") for column in columns}] if bottoms else []
        if latticed:
            lattice = Lattice(overlay, size, columns, widths, ascii)
            body = _latticed(lattice, rows, columns, widths, _headings(columns, widths, tops), footings)
        else:
            stacks = [range(left, min(left + across, columns.stop)) for left in columns[::across]]
            if any(len(row) > 1 for row in rows) and (shared := _shared(by_row, stacks, least, room(columns))):
                widths, rows = shared, [[["".join(cell) for cell in row]] for row in by_row]
            elif (
                any(len(row) > 1 for row in rows) and size <= 9 and any("#" in each for each in picture.labels.values())
            ):
                # The text names every cell of a chain, so a crowded grid can spare its numbers.
                return draw_board(state, replace(picture, labels={}), width=width, ascii=ascii, candidates=candidates)
            _spread(widths, cells, stacks, room(columns))
            body = _boxed(rows, stacks, height, widths, shades, ascii, _headings(columns, widths, tops), footings)
        lines += [""] * bool(lines) + [
            tint(label.ljust(named), Role.FAINT)
            + tint(f"{lefts.get(label, '')} ".rjust(beside)[:beside], Role.STRONG)
            + text
            + (tint(f" {rights[label]}", Role.STRONG) if label in rights and columns.stop == size else "")
            for label, text in body
        ]
    return lines


def _cuts(size: int, across: int) -> Iterator[list[range]]:
    """Ways to cut the columns into panels, fewest first, between boxes if there are any."""
    step = across if across < size else 1
    for count in range(1, size // step + 1):
        wide = -(-size // step // count) * step
        yield [range(left, min(left + wide, size)) for left in range(0, size, wide)]


def _widths(cells: _Cells, size: int, columns: range, room: int, least: Sequence[int], padding: int) -> list[int]:
    """By column: as wide as it needs, then the widest are narrowed until all fit. Padding is the first to go."""
    widths, floors = [0] * size, [0] * size
    for column in columns:
        floors[column] = max(least[column], *(width_of(piece) for cell in cells[column::size] for piece in cell))
        widths[column] = max(least[column], *(width_of("".join(cell)) for cell in cells[column::size]))
    if sum(max(floors[column], len(f"c{column + 1}")) for column in columns) <= room or size <= 9:
        for column in columns:
            floors[column] = max(floors[column], len(f"c{column + 1}"))
            widths[column] = max(widths[column], floors[column])
    even = max(widths) + padding
    if padding and even * len(columns) <= room:
        return [even] * size
    for _ in range(padding):
        if sum(widths) + len(columns) <= room:
            widths = [wide and wide + 1 for wide in widths]
    while sum(widths) > room and (spare := [column for column in columns if widths[column] > floors[column]]):
        widths[max(spare, key=widths.__getitem__)] -= 1
    return widths


def _shared(rows: Sequence[_Cells], stacks: list[range], least: Sequence[int], room: int) -> list[int] | None:
    """Widths with which no cell is folded, if a wide one may take room from its neighbours in the box."""
    widths = [0] * len(rows)
    for stack in stacks:
        lengths = [{c: max(width_of("".join(row[c])), least[c]) for c in stack} for row in rows]
        for column in stack:
            widths[column] = max(len(f"c{column + 1}"), *(row[column] for row in lengths))
        needed = max(sum(len(f"c{column + 1}") for column in stack), *(sum(row.values()) for row in lengths))
        while sum(widths[column] for column in stack) > needed:
            widths[max(stack, key=widths.__getitem__)] -= 1
    return widths if sum(widths) <= room else None


def _borrowed(texts: Sequence[str] | dict[int, str], stack: range, widths: Sequence[int]) -> dict[int, int]:
    """The widths of a box's columns in one line. What is too wide takes from the nearest cells that can spare it."""
    own = {column: max(widths[column], width_of(texts[column])) for column in stack}
    for wide in stack:
        for _ in range(width_of(texts[wide]) - widths[wide]):
            if spare := [column for column in stack if own[column] > width_of(texts[column])]:
                own[min(spare, key=lambda column: (abs(column - wide), -column))] -= 1
    return own


def _spread(widths: list[int], cells: _Cells, stacks: list[range], room: int) -> None:
    """A second space between cells, as far as there is room: with one, marks run into their neighbours."""
    size = len(widths)
    for column in (column for stack in stacks for column in stack[:-1]):
        if sum(widths) < room and any(width_of("".join(cell)) == widths[column] > 1 for cell in cells[column::size]):
            widths[column] += 1


def _headings(columns: range, widths: Sequence[int], tops: dict[int, str]) -> list[dict[int, str]]:
    """Column names; where they do not fit, the tens above the units. Then any labels above the grid."""
    labels = [{column: tops.get(column, "") for column in columns}] if tops else []
    if all(len(f"c{column + 1}") <= widths[column] for column in columns):
        return [{column: f"c{column + 1}" for column in columns}, *labels]
    return [{column: f"{column + 1:2}"[place] for column in columns} for place in range(2)] + labels


def _folded_row(cells: _Cells, widths: Sequence[int]) -> list[list[str]]:
    """The lines of a row, each a text by column."""
    folded = [_folded(cell, wide) if wide else [] for cell, wide in zip(cells, widths, strict=True)]
    return [[parts[depth] if depth < len(parts) else "" for parts in folded] for depth in range(max(map(len, folded)))]


def _boxed(
    rows: Sequence[_Cells],
    stacks: list[range],
    height: int,
    widths: Sequence[int],
    shades: dict[int, str],
    ascii: bool,
    headings: list[dict[int, str]],
    footings: list[dict[int, str]],
) -> Iterator[tuple[str, str]]:
    """(row name, line), with lines only around the boxes. A shade takes the place of the space before its cell."""
    dash, bar, *joints = list(_ASCII if ascii else _UNICODE)
    size = len(rows)

    def rule(left: str, middle: str, right: str) -> str:
        runs = (dash * (sum(widths[column] + 1 for column in stack) + 1) for stack in stacks)
        return tint(left + middle.join(runs) + right, Role.FAINT)

    def line(texts: Sequence[str] | dict[int, str], edge: str, row: int = -1) -> str:
        fitted = (_borrowed(texts, stack, widths).items() for stack in stacks)
        parts = ("".join(shades.get(row * size + c, " ") + padded(texts[c], wide) for c, wide in s) for s in fitted)
        return edge + "".join(f"{part} {edge}" for part in parts)

    for heading in headings:
        yield "", tint(line(heading, " "), Role.FAINT)
    yield "", rule(*joints[:3])
    for row, folded in enumerate(rows):
        for depth, texts in enumerate(folded):
            yield "" if depth else f"r{row + 1}", line(texts, tint(bar, Role.FAINT), -1 if depth else row)
        if (row + 1) % height == 0:
            yield "", rule(*(joints[3:6] if row + 1 < size else joints[6:]))
    for footing in footings:
        yield "", line(footing, " ")


def _latticed(
    lattice: Lattice,
    rows: Sequence[_Cells],
    columns: range,
    widths: Sequence[int],
    headings: list[dict[int, str]],
    footings: list[dict[int, str]],
) -> Iterator[tuple[str, str]]:
    def outside(texts: dict[int, str]) -> tuple[str, str]:
        return "", tint("".join(" " + centred(texts[column], widths[column]) for column in columns), Role.FAINT)

    yield from map(outside, headings)
    for row, folded in enumerate([*rows, []]):
        if rule := lattice.rule(row):
            yield "", rule
        for depth, texts in enumerate(folded):
            yield "" if depth else f"r{row + 1}", lattice.line(row, texts, first=not depth)
    yield from map(outside, footings)


def _pieces(state: State, picture: Picture, cell: int, candidates: bool, longest: int) -> list[str]:
    """A cell's text, in the pieces between which it may be folded. A mark holds `longest` digits at most."""
    layout = state.layout
    filled = state.placed & layout.unit_mask[cell]
    marked_here = any(candidate in picture.marks for candidate in members(state.open_in(cell)))
    untouched = state.open_in(cell) == layout.unit_mask[cell] and layout.size > 6 and cell not in picture.labels
    if not filled and not marked_here and (untouched or not candidates):
        return [tint(picture.labels[cell], Role.PATTERN) if cell in picture.labels else tint(".", Role.FAINT)]
    shown = [c for c in members(filled or state.open_in(cell)) if candidates or filled or c in picture.marks]
    shown.sort(key=lambda c: _LAST.get(picture.marks.get(c, Role.FAINT), 0))
    label = f"{picture.labels[cell]}:" if cell in picture.labels else ""
    pieces = [tint(part, Role.STRONG) for part in re.findall("[^,]+,?", label)]
    for role, run in groupby(shown, picture.marks.get):
        symbols = [layout.symbol(layout.value_of[candidate]) for candidate in run]
        if role is None:
            pieces += [tint(symbol, Role.STRONG if filled else None) for symbol in symbols]
        else:
            pieces += [marked("".join(symbols[at : at + longest]), role) for at in range(0, len(symbols), longest)]
    return pieces or [tint("!", Role.REMOVED)]


def _folded(pieces: list[str], width: int) -> list[str]:
    lines = [""]
    for piece in pieces:
        if lines[-1] and width_of(lines[-1] + piece) > width:
            lines.append("")
        lines[-1] += piece
    return lines
