"""Draws a grid whose lines may run between any two cells: jigsaw regions, cages and inequality signs."""

from collections.abc import Sequence

from whydoku.explain.markup import Role, tint
from whydoku.explain.terminal.overlay import Overlay
from whydoku.explain.terminal.screen import width_of
from whydoku.grid.glyphs import BLACK_DOT, WHITE_DOT

# DOTTED is a box's border where it passes through a cage.
NONE, LIGHT, HEAVY, DOTTED = range(4)
# Indexed by the weights of the arms (up, right, down, left) as a number in base 3.
_JOINTS = " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋"
_ACROSS = {False: " ─━╍", True: " -=."}
_DOWN = {False: " │┃╏", True: " |#:"}
_SIGNS = {"<": "<∧<^", ">": ">∨>v", WHITE_DOT: "○○oo", BLACK_DOT: "●●@@"}  # across and upright, then the same in ASCII


class Lattice:
    """Some neighbouring `columns` of a grid. `widths` holds the room inside each, by column number."""

    def __init__(self, overlay: Overlay, size: int, columns: range, widths: Sequence[int], ascii: bool) -> None:
        self._overlay = overlay
        self._size = size
        self._columns = columns
        self._widths = widths
        self._ascii = ascii

    def rule(self, row: int) -> str | None:
        """The line above a row, with the targets of its cages; None if there is nothing on it but upright lines."""
        size, overlay = self._size, self._overlay
        parts, needed = [], False
        for column in self._columns:
            cell, width = row * size + column, self._widths[column]
            weight = self._weight(row - 1, column, row, column)
            stroke = _ACROSS[self._ascii][weight]
            target = overlay.targets.get(cell, "")
            sign = self._sign(cell - size, cell, upright=True)
            before = max((width - len(sign)) // 2 - len(target), 0) if sign else 0
            after = width - len(target) - before - len(sign)
            parts += [self._joint(row, column), target, _faint(stroke * before), sign, _faint(stroke * after)]
            needed |= bool(weight or sign or target)
        return "".join(parts) + self._joint(row, self._columns.stop) if needed else None

    def line(self, row: int, texts: Sequence[str], first: bool) -> str:
        """One line of a row's cells. Signs stand on the `first`."""
        parts = []
        for column in range(self._columns.start, self._columns.stop + 1):
            cell = row * self._size + column
            sign = self._sign(cell - 1, cell, upright=False) if first else ""
            parts.append(sign or _faint(_DOWN[self._ascii][self._weight(row, column - 1, row, column)]))
            if column in self._columns:
                parts.append(centred(texts[column], self._widths[column]))
        return "".join(parts)

    def _sign(self, first: int, second: int, upright: bool) -> str:
        sign = self._overlay.signs.get((first, second), "")
        return _SIGNS[sign][2 * self._ascii + upright] if sign in _SIGNS else sign

    def _weight(self, row: int, column: int, next_row: int, next_column: int) -> int:
        """Of the line between two neighbouring cells, either of which may lie outside the grid."""
        size, overlay = self._size, self._overlay
        inside = [r * size + c for r, c in ((row, column), (next_row, next_column)) if 0 <= r < size and 0 <= c < size]
        border = HEAVY if overlay.cage else LIGHT
        if len(inside) < 2:
            return border if inside else NONE
        first, second = inside
        fenced = overlay.cage.get(first) != overlay.cage.get(second)
        if overlay.area.get(first) == overlay.area.get(second):
            return LIGHT if fenced else NONE
        return border if fenced or first not in overlay.cage else DOTTED

    def _joint(self, row: int, column: int) -> str:
        """At the top left corner of a cell."""
        up, right, down, left = (
            min(weight, HEAVY)
            for weight in (
                self._weight(row - 1, column - 1, row - 1, column),
                self._weight(row - 1, column, row, column),
                self._weight(row, column - 1, row, column),
                self._weight(row - 1, column - 1, row, column - 1),
            )
        )
        if not self._ascii:
            return _faint(_JOINTS[27 * up + 9 * right + 3 * down + left])
        if (up or down) and (left or right):
            return _faint("+")
        return _faint(_DOWN[True][max(up, down)] if up or down else _ACROSS[True][max(left, right)])


def centred(text: str, width: int) -> str:
    spare = width - width_of(text)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)


def _faint(text: str) -> str:
    return tint(text, Role.FAINT) if text.strip() else text
