"""A grid with its borders, cages, signs, digits and marks."""

from collections.abc import Iterator
from math import ceil, dist, sqrt

from whydoku.explain.figure import Figure
from whydoku.explain.rules import drawn
from whydoku.explain.svg.shapes import Drawing, Spot, arrows, mark, path, rect, tag, text, text_width, through
from whydoku.grid.bits import members
from whydoku.grid.glyphs import (
    BLACK_DOT,
    WHITE_DOT,
    Badge,
    CornerMark,
    Disc,
    EdgeMark,
    Glyph,
    JointMark,
    Outline,
    OutsideLabel,
    Shade,
    Stroke,
)
from whydoku.grid.layout import House

_MARGIN = 26
_LABEL_ROOM = 40  # for clues outside the grid
_PITCH = 19  # between pencil marks
_INSET = 3.5  # of a cage's dashes
_TARGET_ROOM = 12
_BARB = 9
_TYPESET = str.maketrans("*/-", "×÷−")
_SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))
_OUTWARD = {"left": (-1, 0), "right": (1, 0), "top": (0, -1), "bottom": (0, 1)}
# By a line's letter: the colours that setters use. They are translucent, so they suit light and dark pages.
_LINE_COLOURS = {
    "w": "#2fbf4a",
    "r": "#d957e8",
    "g": "#22aaee",
    "e": "#f59a4a",
    "m": "#18b0a0",
    "z": "#8f6bf0",
    "n": "#d9b300",
}


class GridDrawer:
    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.layout = figure.state.layout
        self.size = self.layout.size
        self.glyphs = [*(Outline(box.cells, wall=True) for box in self.layout.boxes), *drawn(self.layout).glyphs]
        kinds = set(map(type, self.glyphs))
        # Without boxes or regions, as in KenKen, the heavy lines are free for the cages.
        self.cages_are_walls = not any(isinstance(glyph, Outline) and glyph.wall for glyph in self.glyphs)
        self.margin = _MARGIN + (_LABEL_ROOM if OutsideLabel in kinds else 0)
        # The clue of a rising diagonal may stand beyond the top right or the bottom left corner.
        labels = (glyph for glyph in self.glyphs if isinstance(glyph, OutsideLabel))
        far = any(label.side in ("right", "bottom") or label.text.endswith("/") for label in labels)
        self.far_margin = 6 + (_LABEL_ROOM if far else 0)
        self.columns = max(ceil(sqrt(self.size)), 3)
        self.rows = ceil(self.size / self.columns)
        self.headroom = _TARGET_ROOM if CornerMark in kinds else 0
        padding = 30 if JointMark in kinds else 18 if EdgeMark in kinds else 10 if CornerMark in kinds else 5
        self.side = max(self.columns * _PITCH, self.rows * _PITCH + self.headroom) + padding

    def draw(self) -> Drawing:
        figure, whole = self.figure, self.size * self.side
        spots = {candidate: self._spot(candidate) for candidate in members(figure.drawn)}
        marks = figure.picture.marks
        parts = [
            *self._backdrop(),
            *self._drawn(Shade, Badge, Stroke, Disc),
            *(path(self._outline(house), "band") for house in figure.picture.houses),
            *self._lines(),
            *self._drawn(Outline, CornerMark, EdgeMark, JointMark, OutsideLabel),
            *self._letters(),
            *self._slashes(),
            *arrows(figure.picture.links, spots),
            *(mark(spots[candidate], role) for candidate, role in marks.items() if candidate in spots),
            *(self._digit(candidate, spot) for candidate, spot in spots.items()),
            *(self._label(cell, label) for cell, label in figure.picture.labels.items()),
        ]
        return Drawing(self.margin + whole + self.far_margin, self.margin + whole + self.far_margin, parts)

    def _corner(self, cell: int) -> tuple[float, float]:
        return self.margin + cell % self.size * self.side, self.margin + cell // self.size * self.side

    def _centre(self, cell: int) -> tuple[float, float]:
        x, y = self._corner(cell)
        return x + self.side / 2, y + self.side / 2

    def _beside(self, cell: int, right: int, down: int) -> int | None:
        row, column = cell // self.size + down, cell % self.size + right
        return row * self.size + column if 0 <= row < self.size and 0 <= column < self.size else None

    def _slot(self, cell: int, slot: int) -> tuple[float, float]:
        (x, y), (row, column) = self._centre(cell), divmod(slot, self.columns)
        return x + (column - (self.columns - 1) / 2) * _PITCH, y + (
            row - (self.rows - 1) / 2
        ) * _PITCH + self.headroom / 2

    def _spot(self, candidate: int) -> Spot:
        cell, filled = self.layout.cell_of[candidate], self.figure.state.placed >> candidate & 1
        if filled or self.figure.large:
            x, y = self._centre(cell)
            radius = 21 if filled else 17
            return Spot(x, y + self.headroom / 3, radius, radius)
        return Spot(*self._slot(cell, self.layout.value_of[candidate] - 1), 9, 9)

    def _digit(self, candidate: int, spot: Spot) -> str:
        figure, symbol = self.figure, self.layout.symbol(self.layout.value_of[candidate])
        if figure.state.placed >> candidate & 1:
            style = "given" if figure.givens >> candidate & 1 else "" if candidate in figure.picture.marks else "entry"
            return text(spot.x, spot.y, symbol, 34, style)
        style = "bold" if candidate in figure.picture.marks else "soft" if figure.picture.marks else ""
        return text(spot.x, spot.y, symbol, 24 if figure.large else 16, style)

    def _label(self, cell: int, label: str) -> str:
        """In the place of pencil marks that the cell lacks, if there is room; otherwise on its upper edge."""
        x, y = self._corner(cell)
        if self.figure.large:
            return tag(x + 11, y + 11 + self.headroom, label, 15)
        label = f"[{label}]" if label[0].isdigit() else label  # or it could pass for a candidate
        taken = {value - 1 for value in self.layout.values_of(self.figure.drawn & self.layout.unit_mask[cell])}
        wide = ceil(text_width(label, 12) / (_PITCH + 2))
        slots = range(self.rows * self.columns)
        for first in sorted(slots, key=lambda slot: (slot % self.columns == 1) + (slot // self.columns == 1)):
            if first % self.columns + wide <= self.columns and taken.isdisjoint(range(first, first + wide)):
                x, y = self._slot(cell, first)
                return tag(x + (wide - 1) * _PITCH / 2, y, label)
        return tag(x + self.side / 2, y - 3, label)

    def _backdrop(self) -> Iterator[str]:
        for index in range(self.size):
            middle = self.margin + (index + 0.5) * self.side
            yield text(middle, _MARGIN / 2, f"c{index + 1}", 14, "soft")
            yield text(_MARGIN / 2 - 1, middle, f"r{index + 1}", 14 if self.size < 10 else 12, "soft")

    def _outline(self, house: House) -> str:
        """One rectangle if the house fills it; otherwise one for each cell."""
        corners = [self._corner(cell) for cell in house.cells]
        (left, top), (right, bottom) = (map(pick, zip(*corners, strict=True)) for pick in (min, max))
        whole = (right - left + self.side) * (bottom - top + self.side) == len(corners) * self.side**2
        boxes = [(left, top, right, bottom)] if whole else [(x, y, x, y) for x, y in corners]
        near, far = 1.5, self.side - 1.5
        return "".join(
            through((x + near, y + near), (u + far, y + near), (u + far, v + far), (x + near, v + far)) + "Z"
            for x, y, u, v in boxes
        )

    def _lines(self) -> Iterator[str]:
        near, far = self.margin, self.margin + self.size * self.side
        rules = (near + index * self.side for index in range(1, self.size))
        yield path("".join(f"M{at} {near}V{far}M{near} {at}H{far}" for at in rules), "thin")
        yield path(f"M{near} {near}H{far}V{far}H{near}Z", "thick")

    def _drawn(self, *layers: type) -> Iterator[str]:
        return (part for kind in layers for glyph in self.glyphs if type(glyph) is kind for part in self._glyph(glyph))

    def _glyph(self, glyph: Glyph) -> Iterator[str]:
        centres, (left, top), side = list(map(self._centre, glyph.cells)), self._corner(glyph.cells[0]), self.side
        match glyph:
            case Shade(cells):
                yield from (rect(*self._corner(cell), side, side, "shade") for cell in cells)
            case Stroke(_, "faint"):
                yield path(through(centres[0], centres[-1]), "diagonal")
            case Stroke(_, "wide"):
                yield path(through(*centres), "tube")
            case Stroke(_, "line", letter):
                look = f"stroke:{_LINE_COLOURS.get(letter, '#8a93a0')};stroke-width:12;opacity:.38"
                yield f'<path d="{through(*centres)}" class="tube" style="{look}"/>'
            case Stroke():
                yield _shaft(centres, _BARB)
            case Badge(_, shape, _):
                yield _badge(*centres[0], side / 2, shape)
            case JointMark(_, label):
                yield rect(left - 17, top - 17, 34, 34, "paper ring", 17)
                rows = [label[:2], label[2:]] if label[2:] else [label]
                yield from (
                    text(left, top + 12 * at - 6 * (len(rows) - 1), row, 13, "bold") for at, row in enumerate(rows)
                )
            case EdgeMark(_, label) if label[0] in (WHITE_DOT, BLACK_DOT):
                (x, y), radius = ((a + b) / 2 for a, b in zip(*centres, strict=True)), 9 if label[1:] else 6.5
                fill, ink = ("#fff", "#000") if label[0] == WHITE_DOT else ("#000", "#fff")
                yield f'<circle cx="{x:g}" cy="{y:g}" r="{radius}" fill="{fill}" stroke="#777" stroke-width="1.5"/>'
                if label[1:]:
                    yield text(x, y, label[1:], 13, "bold").replace("<text", f'<text style="fill:{ink}"')
            case Disc(_, filled):
                (x, y), (far_x, far_y), radius = min(centres), max(centres), 0.43 * side
                wide, high = far_x - x + 2 * radius, abs(far_y - y) + 2 * radius
                yield rect(x - radius, min(y, far_y) - radius, wide, high, "bulb" if filled else "paper ring", radius)
            case Outline(cells, wall) if wall or self.cages_are_walls:
                yield path("".join(self._edge(cells, cell, *way, 0) for cell in cells for way in _SIDES), "thick")
            case Outline(cells):
                yield path("".join(self._edge(cells, cell, *way, _INSET) for cell in cells for way in _SIDES), "cage")
            case CornerMark(cells, label):
                left += 17 * any(isinstance(other, JointMark) and other.cells == cells for other in self.glyphs)
                if not self.cages_are_walls:
                    yield rect(left + 2, top + 2, text_width(label, 14) + 3, 14, "paper")
                yield text(left + 3.5, top + 9.5, label.translate(_TYPESET), 14, "start bold")
            case EdgeMark((first, second), label):
                x, y = ((a + b) / 2 for a, b in zip(*centres, strict=True))
                point = -5 if label == "<" else 5
                corners = (
                    (x + a, y + b) if second == first + 1 else (x + b, y + a)
                    for a, b in ((-point, -7), (point, 0), (-point, 7))
                )
                yield rect(x - 8, y - 8, 16, 16, "paper", 8)
                yield path(through(*corners), "sign") if label in "<>" else text(x, y, label, 15, "bold")
            case OutsideLabel(_, where, label):
                yield from self._outside(*centres[0], *_OUTWARD[where], label)

    def _outside(self, x: float, y: float, right: int, down: int, label: str) -> Iterator[str]:
        half = self.side / 2
        if label[-1] not in "\\/":
            yield text(x + right * (half + _LABEL_ROOM / 2), y + down * (half + _LABEL_ROOM / 2), label, 21, "bold")
            return
        slope = 1 if label[-1] == "\\" else -1
        right, down = right or down * slope, down or right * slope
        tail, tip, middle = ((x + right * (half + away), y + down * (half + away)) for away in (14, 3, 26))
        yield _shaft([tail, tip], 4)
        yield text(*middle, label[:-1], 19, "bold")

    def _letters(self) -> Iterator[str]:
        """The same letters as in a terminal, so that one note explains both."""
        letters: dict[int, dict[str, None]] = {}
        for glyph in self.glyphs:
            if isinstance(glyph, Stroke | Badge) and glyph.letter:
                letters.setdefault(glyph.cells[0], {})[glyph.letter] = None
        for cell, own in letters.items():
            x, y = self._corner(cell)
            yield text(x + self.side - 3 - 3.5 * len(own), y + self.side - 8, "".join(own), 11, "soft bold")

    def _edge(self, cells: tuple[int, ...], cell: int, right: int, down: int, inset: float) -> str:
        """An outline along one side of a cell. Its ends stop short at an outer corner and run on at an inner one."""

        def inside(dx: int, dy: int) -> bool:
            return self._beside(cell, dx, dy) in cells

        if inside(right, down) or (not inset and self._beside(cell, right, down) is None):  # the frame is there already
            return ""
        (x, y), half, ends = self._centre(cell), self.side / 2, []
        for dx, dy in ((down, right), (-down, -right)):
            reach = half + (-inset if not inside(dx, dy) else inset if inside(dx + right, dy + down) else 0)
            ends.append((x + right * (half - inset) + dx * reach, y + down * (half - inset) + dy * reach))
        return through(*ends)

    def _slashes(self) -> Iterator[str]:
        for cell in self.layout.cells_of(self.figure.absent if self.figure.large else 0):
            yield slash(*self._centre(cell))


def _shaft(points: list[tuple[float, float]], barb: float) -> str:
    (x, y), (tip_x, tip_y) = points[-2:]
    dx, dy = ((a - b) * barb / (dist(*points[-2:]) or 1) for a, b in ((x, tip_x), (y, tip_y)))
    barbs = through((tip_x + dx + dy, tip_y + dy - dx), points[-1], (tip_x + dx - dy, tip_y + dy + dx))
    return path(through(*points) + barbs, "shaft")


def _badge(x: float, y: float, half: float, shape: str) -> str:
    reach = 0.8 * half
    if shape in ("circle", "square"):
        return rect(x - reach, y - reach, 2 * reach, 2 * reach, "bulb", reach if shape == "circle" else 0)
    if shape == "diamond":
        return path(through((x - half, y), (x, y - half), (x + half, y), (x, y + half)) + "Z", "shaft")
    point, wings = (half - 2, half - 8) if shape == "outward" else (half - 8, half - 2)
    chevrons = (
        through(
            *((x + dx * out + dy * off, y + dy * out + dx * off) for out, off in ((wings, -7), (point, 0), (wings, 7)))
        )
        for dx, dy in _SIDES
    )
    return rect(x - half, y - half, 2 * half, 2 * half, "shade") + path("".join(chevrons), "shaft")


def slash(x: float, y: float) -> str:
    return path(through((x - 5, y + 8), (x + 5, y - 8)), "slash")
