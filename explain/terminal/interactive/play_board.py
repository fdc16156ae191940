"""The board that a player writes on. Every cell has the same size, so that nothing shifts as marks come and go."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby
from math import isqrt

from whydoku.explain.markup import Role, tint
from whydoku.explain.story import Picture
from whydoku.explain.terminal.board import MARKS
from whydoku.explain.terminal.interactive.mode import Patch, Room
from whydoku.explain.terminal.lattice import Lattice, centred
from whydoku.explain.terminal.overlay import overlay_of
from whydoku.grid.bits import members
from whydoku.grid.layout import Layout

_LEAST_BESIDE, _LEAST_BELOW = 34, 5  # the columns or the lines that the text needs
_WIDEST, _NARROWEST = 7, 2  # of a cell that has one line
_GAP = 2


@dataclass(frozen=True)
class Ink:
    """What is on the board, as masks of candidates."""

    givens: int
    entries: int
    marks: int
    cursor: int | None = None  # a cell
    lit: int = 0
    lit_cells: int = 0  # a mask of cells
    wrong: int = 0
    picture: Picture = field(default_factory=Picture)


class PlayBoard:
    """With `across`, marks stand in rows of that many, each in its own place. Without, they share one line."""

    def __init__(self, layout: Layout, wide: int, across: int, ruled: bool, ascii: bool) -> None:
        size, overlay = layout.size, overlay_of(layout)
        self._layout, self.wide, self.across, self._ascii = layout, wide, across, ascii
        self._high = -(-size // across) if across else 1
        self._ruled = ruled = ruled and not overlay.cage  # a cage's edges would be lost among such lines
        self._before = {cell: tint(mark[ascii], Role.FAINT) for cell, mark in overlay.before.items()}
        if ruled:
            overlay = replace(overlay, cage={cell: cell for cell in range(size * size)})
        self._lattice = Lattice(overlay, size, range(size), [wide] * size, ascii)
        lefts = [overlay.outside.get(("left", row * size), "") for row in range(size)]
        tops = [overlay.outside.get(("top", column), "") for column in range(size)]
        named, beside = len(f"r{size} "), max(len(f"{text} ") if text else 0 for text in lefts)
        self._margin = named + beside
        self._lefts = [
            tint(f"r{row + 1}".ljust(named), Role.FAINT) + tint(f"{text} ".rjust(beside)[:beside], Role.STRONG)
            for row, text in enumerate(lefts)
        ]
        names = [f"c{column + 1}"[-wide:] for column in range(size)]
        self._headings = [
            tint(" " * self._margin + "".join(f" {centred(text, wide)}" for text in texts), role)
            for texts, role in ((names, Role.FAINT), (tops, Role.STRONG))
            if any(texts)
        ]
        self._rules = [self._lattice.rule(row) for row in range(size + 1)]
        self._tops = [
            len(self._headings) + row * self._high + sum(map(bool, self._rules[: row + 1])) for row in range(size + 1)
        ]
        self.width, self.height = self._margin + size * (wide + 1) + 1, self._tops.pop()
        self._drawn_row = lru_cache(maxsize=4 * size)(self._row)

    def fits_beside(self, room: Room) -> bool:
        return self.height <= room.height and self.width + _GAP + _LEAST_BESIDE <= room.width

    def text_width(self, room: Room) -> int:
        return room.width - self.width - _GAP if self.fits_beside(room) else room.width

    def draw(self, ink: Ink) -> tuple[list[str], list[Patch]]:
        size, lines, patches = self._layout.size, list(self._headings), list[Patch]()
        for row, rule in enumerate(self._rules):
            lines += [" " * self._margin + rule] if rule else []
            if row < size:
                cells = tuple(self._cell(ink, cell) for cell in range(row * size, (row + 1) * size))
                lines += self._drawn_row(row, cells)
        for cell in range(size * size):
            patches += self._patches(ink, cell)
        return lines, patches

    def at(self, x: int, y: int) -> tuple[int, int | None] | None:
        """The cell at a point, and the digit whose place in the cell that is."""
        size, (column, inside) = self._layout.size, divmod(x - self._margin - 1, self.wide + 1)
        row = next((row for row, top in enumerate(self._tops) if 0 <= y - top < self._high), None)
        if row is None or not 0 <= column < size or inside == self.wide:
            return None
        digit = (y - self._tops[row]) * self.across + inside // 2 + 1
        return row * size + column, digit if self.across and inside % 2 and digit <= size else None

    def _row(self, row: int, cells: tuple[tuple[str, ...], ...]) -> list[str]:
        middle = (self._high - 1) // 2
        return [
            (self._lefts[row] if depth == middle else " " * self._margin)
            + self._lattice.line(row, texts, depth == middle)
            for depth, texts in enumerate(zip(*cells, strict=True))
        ]

    def _cell(self, ink: Ink, cell: int) -> tuple[str, ...]:
        """Its lines. A rule's glyph stands at the left of the middle one."""
        layout, own, middle = self._layout, self._layout.unit_mask[cell], (self._high - 1) // 2
        grid = [[" "] * self.wide for _ in range(self._high)]
        grid[middle][0] = self._before.get(cell, " ")
        roles = ink.picture.marks
        if placed := (ink.givens | ink.entries) & own:
            digit = placed.bit_length() - 1
            role = Role.REMOVED if placed & ink.wrong else roles.get(digit)
            self._put(grid[middle], self.wide // 2, digit, role, Role.STRONG if placed & ink.givens else None)
            if placed & ink.wrong:
                grid[middle][self.wide // 2 - 1] = tint("!", role)
        elif not ink.marks & own:
            grid[middle][self.wide // 2] = " " if self._ruled else tint(".", Role.FAINT)
        elif self.across:
            for at, candidate in enumerate(layout.unit_members[cell]):
                line, column = grid[at // self.across], 2 * (at % self.across) + 1
                if ink.marks >> candidate & 1:
                    self._put(line, column, candidate, roles.get(candidate), None)
                else:
                    line[column] = tint("." if self._ascii else "·", Role.FAINT)
        else:
            start, symbols = self._listed(ink.marks & own, cell)
            grid[0][start : start + len(symbols)] = (tint(text, roles.get(c, Role.FAINT)) for text, c in symbols)
        if self.across and len(label := ink.picture.labels.get(cell, "")) == 1:
            grid[-1][-1] = tint(label, Role.STRONG)
        return tuple(map("".join, grid))

    def _put(self, line: list[str], column: int, candidate: int, role: Role | None, otherwise: Role | None) -> None:
        """The signs of a role go in the spaces around its digit."""
        line[column] = tint(self._layout.symbol(self._layout.value_of[candidate]), role or otherwise)
        if role:
            opening, _, closing = MARKS[role].format(" ").partition(" ")
            line[column - 1] = tint(opening, role)
            if closing and column + 1 < len(line):
                line[column + 1] = tint(closing, role)

    def _listed(self, marks: int, cell: int) -> tuple[int, list[tuple[str, int]]]:
        """Where one line of marks starts, and each character with its candidate, or -1.

        A lone mark is in braces, as in a file. Where they do not fit, runs are shortened: 1-69.
        """
        layout, glyph = self._layout, cell in self._before
        room, candidates = self.wide - glyph, members(marks)
        symbols = [(layout.symbol(layout.value_of[candidate]), candidate) for candidate in candidates]
        if len(symbols) == 1:
            symbols = [("{", -1), *symbols, ("}", -1)][:room] if room > 1 else symbols
        elif len(symbols) > room:
            runs = (
                [symbol for _, symbol in run] for _, run in groupby(enumerate(symbols), lambda at: at[1][1] - at[0])
            )
            short = [each for run in runs for each in ([run[0], ("-", -1), run[-1]] if run[3:] else run)]
            symbols = short if len(short) <= room else [*symbols[: room - 1], ("+", -1)]
        return max((self.wide - len(symbols)) // 2, glyph), symbols

    def _patches(self, ink: Ink, cell: int) -> Iterator[Patch]:
        layout, own = self._layout, self._layout.unit_mask[cell]
        row, column = divmod(cell, layout.size)
        x, y = self._margin + 1 + column * (self.wide + 1), self._tops[row]
        middle, centre = y + (self._high - 1) // 2, x + self.wide // 2
        placed = (ink.givens | ink.entries) & own
        if placed & ink.entries & ~ink.wrong and placed.bit_length() - 1 not in ink.picture.marks:
            yield Patch(middle, centre, centre + 1, "entry")
        if cell == ink.cursor:
            yield from (Patch(y + depth, x, x + self.wide, "cursor") for depth in range(self._high))
        elif ink.lit_cells >> cell & 1:
            yield from (Patch(y + depth, x, x + self.wide, "lit") for depth in range(self._high))
        elif placed & ink.lit:
            yield Patch(middle, centre - 1, centre + 2, "lit")
        elif lit := ink.lit & ink.marks & own:
            at = lit.bit_length() - 1 - layout.first_candidate[cell]
            if self.across:
                yield Patch(y + at // self.across, (left := x + 2 * (at % self.across) + 1), left + 1, "lit")
            else:
                start, symbols = self._listed(ink.marks & own, cell)
                places: Mapping[int, int] = {candidate: x + start + i for i, (_, candidate) in enumerate(symbols)}
                first = places.get(lit.bit_length() - 1)
                yield Patch(y, x if first is None else first, x + self.wide if first is None else first + 1, "lit")


@lru_cache(maxsize=4)
def board_for(layout: Layout, room: Room) -> PlayBoard:
    """The roomiest that leaves space for the text."""
    across = isqrt(layout.size - 1) + 1
    for ruled in (True, False):
        board = PlayBoard(layout, 2 * across + 1, across, ruled, room.ascii)
        if board.fits_beside(room) or (board.width <= room.width and board.height + _LEAST_BELOW <= room.height):
            return board
    boards = (PlayBoard(layout, wide, 0, False, room.ascii) for wide in range(_WIDEST, _NARROWEST, -1))
    fitting = next((board for board in boards if board.width <= room.width), None)
    return fitting or PlayBoard(layout, _NARROWEST, 0, False, room.ascii)
