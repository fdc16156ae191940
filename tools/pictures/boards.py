"""Draws a position in a theme, and records where everything went."""

from dataclasses import dataclass, field, replace
from itertools import pairwise
from random import Random

import cv2
import numpy as np

from tools.pictures.glyphs import printed, written
from tools.pictures.themes import Colour, Ink, Theme, mixed, shade

_CORNERS = (0, 2, 6, 8, 1, 7, 3, 5, 4)  # the order in which corner marks fill a cell's nine places
_SHIFT = 4  # OpenCV draws in sixteenths of a pixel


@dataclass
class Position:
    digits: list[int]  # by cell; 0 is none
    entries: set[int]
    marks: list[list[int]]


@dataclass
class Board:
    """A picture, and the truth about it."""

    pixels: np.ndarray
    nodes: np.ndarray  # (10, 10, 2): where the lines cross
    position: Position
    theme: Theme
    spots: list[tuple[int, int, float, float]] = field(default_factory=list)  # each mark's cell, digit, x and y
    lone: dict[int, tuple[int, float]] = field(default_factory=dict)  # a digit alone in the middle, and its height
    caged: set[int] = field(default_factory=set)
    lined: set[int] = field(default_factory=set)

    def moved(self, pixels: np.ndarray, matrix: np.ndarray) -> "Board":
        """The same board in another picture. `matrix` is the homography from this one."""

        def move(points: np.ndarray) -> np.ndarray:
            return cv2.perspectiveTransform(points.reshape(-1, 1, 2).astype(float), matrix).reshape(points.shape)

        places = move(np.array([spot[2:] for spot in self.spots])) if self.spots else []
        spots = [(cell, digit, x, y) for (cell, digit, _, _), (x, y) in zip(self.spots, places, strict=True)]
        return replace(self, pixels=pixels, nodes=move(self.nodes), spots=spots)


def random_position(random: Random, marked: float) -> Position:
    """Any digits anywhere: nothing can be learnt from the rules. `marked` is the share of empty cells with marks."""
    cells = random.sample(range(81), 81)
    givens = random.randint(20, 30)
    filled = givens + random.choice([0, random.randint(1, 20)])
    digits, marks = [0] * 81, [[] for _ in range(81)]
    for cell in cells[:filled]:
        digits[cell] = random.randint(1, 9)
    for cell in cells[filled:]:
        if random.random() < marked:
            marks[cell] = sorted(random.sample(range(1, 10), random.choice([1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 9])))
    return Position(digits, set(cells[givens:filled]), marks)


def draw(position: Position, theme: Theme, side: int, random: Random, rules: str = "") -> Board:
    """`side` is a cell's, in pixels. `rules` is "cages", "lines", "regions" or nothing."""
    painter = _Painter(position, theme, side, random)
    painter.backgrounds()
    painter.rulings(rules == "regions")
    if rules == "cages":
        painter.cages()
    if rules == "lines":
        painter.lines()
    for cell in range(81):
        painter.digit(cell)
        painter.marks(cell)
    return painter.board


def stamp(pixels: np.ndarray, shape: np.ndarray, colour: Colour, x: float, y: float, tall: float, wide: float) -> None:
    """Paints a glyph of this size in pixels, centred on x and y."""
    size = max(round(wide), 1), max(round(tall), 1)
    left, top = round(x - size[0] / 2), round(y - size[1] / 2)
    under = pixels[max(top, 0) : top + size[1], max(left, 0) : left + size[0]]
    if under.shape[:2] == size[::-1]:
        cover = cv2.resize(shape, size, interpolation=cv2.INTER_AREA)[..., None] * np.float32(1 / 255)
        under[:] = under + (np.array(colour, np.float32) - under) * cover


class _Painter:
    def __init__(self, position: Position, theme: Theme, side: int, random: Random) -> None:
        self.position, self.theme, self.side, self.random = position, theme, side, random
        self.widths = [max(1, round(side * (theme.thin_width if at % 3 else theme.thick_width))) for at in range(10)]
        self.starts = [side // 2 + at * side + sum(self.widths[: at + 1]) for at in range(10)]  # of each column
        middles = np.array(self.starts) - np.array(self.widths) / 2
        whole = self.starts[-1] + side // 2
        self.pixels = np.full((whole, whole, 3), theme.page, np.uint8)
        self.board = Board(self.pixels, np.stack(np.meshgrid(middles, middles), axis=-1), position, theme)
        self.stretch = random.uniform(0.82, 1.12)
        self.offset = random.gauss(0, 0.015), random.gauss(0, 0.035)
        self.spread = random.uniform(
            max(0.23, theme.mark.height + 0.03), min(0.36, 0.47 - theme.mark.height / 2)
        )  # from mark to mark
        self.tracking, self.per_line = random.uniform(0.06, 0.4), random.choice([3, 4, 5, 5, 9])
        self.chosen = random.randint(1, 9) if theme.highlights and random.random() < 0.5 else 0
        self.emphasis = random.choice(["cell", "cell", "disc", "solid", "ring", "marks", "marks", "marks"])
        self.strong = shade(random, (0.3, 0.45) if sum(theme.paper) > 380 else (0.55, 0.75), (0.6, 1))

    def at(self, cell: int, x: float = 0.5, y: float = 0.5) -> tuple[float, float]:
        return self.starts[cell % 9] + x * self.side, self.starts[cell // 9] + y * self.side

    def line(self, start: tuple[float, float], end: tuple[float, float], colour: Colour, width: float) -> None:
        """With `start` equal to `end`, a disc."""
        ends = [(round((x - 0.5) * 2**_SHIFT), round((y - 0.5) * 2**_SHIFT)) for x, y in (start, end)]
        cv2.line(self.pixels, *ends, colour, max(1, round(width * self.side)), cv2.LINE_AA, _SHIFT)

    def fill(self, cell: int, colour: Colour, rounding: int) -> None:
        left, top = self.starts[cell % 9], self.starts[cell // 9]
        far = self.side - 1 - rounding
        corners = (left + rounding, top + rounding), (left + far, top + far)
        cv2.rectangle(self.pixels, *corners, colour, cv2.FILLED)
        if rounding:
            cv2.rectangle(self.pixels, *corners, colour, 2 * rounding)

    def backgrounds(self) -> None:
        theme, random = self.theme, self.random
        colours = [theme.paper] * 81
        if random.random() < 0.15:  # boxes as a chequerboard
            other = mixed(theme.paper, random.choice([theme.thick, self.strong]), random.uniform(0.05, 0.2))
            colours = [other if (cell // 27 + cell % 9 // 3) % 2 else theme.paper for cell in range(81)]
        selected = random.randrange(81) if theme.highlights and random.random() < 0.7 else None
        for cell, digit in enumerate(self.position.digits):
            if selected is not None and any(of(cell) == of(selected) for of in _HOUSES):
                colours[cell] = theme.highlights[0]
            if digit and theme.given_shade and cell not in self.position.entries:
                colours[cell] = theme.given_shade
            if digit and digit == self.chosen and self.emphasis in ("cell", "marks"):
                colours[cell] = theme.highlights[1]
        if selected is not None:
            colours[selected] = theme.highlights[2]
        rounding = round(self.side * random.uniform(0, 0.15)) if theme.rulings == "tiles" else 0
        if theme.rulings != "tiles":
            self.pixels[self.starts[0] : self.starts[9], self.starts[0] : self.starts[9]] = theme.paper
        for cell, colour in enumerate(colours):
            self.fill(cell, colour, rounding)
        if selected is not None and random.random() < 0.4:
            frame = [self.at(selected, x, y) for x, y in ((0.02, 0.02), (0.98, 0.02), (0.98, 0.98), (0.02, 0.98))]
            for start, end in pairwise([*frame, frame[0]]):
                self.line(start, end, self.strong, 0.04)

    def rulings(self, jigsaw: bool) -> None:
        theme, starts, widths = self.theme, self.starts, self.widths
        if theme.rulings == "tiles":
            return
        regions = np.arange(9)[:, None] // 3 * 3 + np.arange(9) // 3
        if jigsaw:  # pairs of boxes trade a corner
            for top in (0, 3, 6):
                regions[top, 3], regions[top + 2, 2] = regions[top, 2], regions[top + 2, 3]
            regions[3, 6], regions[2, 8] = regions[2, 6], regions[3, 8]
        short = self.side // 6 if theme.rulings == "dashes" else -widths[1]
        for heavy in (False, True):
            for sheet, areas in ((self.pixels, regions), (self.pixels.transpose(1, 0, 2), regions.T)):
                for at in range(1, 9) if theme.rulings == "open" else range(10):
                    for along in range(9):
                        if heavy == (at in (0, 9) or areas[at - 1, along] != areas[at, along]):
                            wide, trim = (widths[0], -widths[0]) if heavy else (widths[1], short)
                            top = starts[at] - (widths[at] + wide) // 2
                            run = slice(starts[along] + trim, starts[along] + self.side - trim)
                            sheet[top : top + wide, run] = theme.thick if heavy else theme.thin

    def cages(self) -> None:
        random, cage_of = self.random, {}
        for first in range(81):
            cell = first
            for _ in range(random.randint(2, 4)):
                if cell < 81 and cage_of.setdefault(cell, first) == first:
                    cell += random.choice([1, 9]) if cell % 9 < 8 else 9
        colour = mixed(self.theme.paper, random.choice([self.theme.given.colour, self.strong]), random.uniform(0.45, 1))
        inset, dashes, tall = random.uniform(0.05, 0.11), random.randint(5, 10), random.uniform(0.13, 0.23)
        cuts = np.linspace(inset, 1 - inset, 2 * dashes)
        pieces = cuts.reshape(-1, 2) if random.random() < 0.7 else list(pairwise(cuts))  # dashed or solid
        within = inset + 0.03 if random.random() < 0.4 else 0  # the sum stands inside the outline, or breaks it
        for cell, cage in cage_of.items():
            for step, edge in ((-9, inset), (9, 1 - inset), (-1, inset), (1, 1 - inset)):
                for ends in pieces if cage_of.get(cell + step) != cage else ():
                    start, end = (self.at(cell, *((edge, cut) if abs(step) == 1 else (cut, edge))) for cut in ends)
                    if within or cell != cage or step > 0 or ends[0] > 0.08 + tall * (1.6 if step == -9 else 1):
                        self.line(start, end, colour, 0.015)
            for place, digit in enumerate(str(random.randint(3, 30)) if cell == cage else ""):
                ink = Ink(self.theme.given.font, colour, tall)
                corner = within or 0.04
                self.glyph(int(digit), ink, *self.at(cell, corner + tall * (0.4 + 0.75 * place), corner + tall / 2))
        self.board.caged = set(range(81))

    def lines(self) -> None:
        """Diagonals, thermometers and the like, or dots between cells."""
        random = self.random
        colour = mixed(
            self.theme.paper, random.choice([self.theme.given.colour, self.strong]), random.uniform(0.2, 0.5)
        )
        kind, width = random.choice(["diagonals", "paths", "paths", "dots"]), random.choice([0.03, 0.05, 0.12, 0.25])
        if kind == "diagonals":
            self.line(self.at(0, 0, 0), self.at(80, 1, 1), colour, min(width, 0.05))
            self.line(self.at(8, 1, 0), self.at(72, 0, 1), colour, min(width, 0.05))
            self.board.lined = {*range(0, 81, 10), *range(8, 73, 8)}
            return
        for _ in range(random.randint(6, 14) if kind == "dots" else random.randint(3, 6)):
            path = [random.randrange(8) * 9 + random.randrange(8)]
            if kind == "dots":
                step, place = random.choice([(1, (1.02, 0.5)), (9, (0.5, 1.02))])
                dot = self.at(path[0], *place)
                self.line(dot, dot, self.theme.given.colour, 0.24)
                self.line(dot, dot, random.choice([self.theme.paper, self.theme.given.colour]), 0.18)
                self.board.lined |= {path[0], path[0] + step}
                continue
            for _ in range(random.randint(3, 6)):
                row, column = path[-1] // 9 + random.randint(-1, 1), path[-1] % 9 + random.randint(-1, 1)
                if 0 <= row < 9 and 0 <= column < 9 and row * 9 + column not in path:
                    path.append(row * 9 + column)
            for start, end in pairwise(path):
                self.line(self.at(start), self.at(end), colour, width)
                self.board.lined |= {start, end}
            if path[1:] and width > 0.2:
                self.line(self.at(path[0]), self.at(path[0]), colour, 0.75)

    def shape(self, digit: int, ink: Ink) -> np.ndarray:
        return printed(ink.font, digit) if ink.font else written(digit, self.random)

    def glyph(self, digit: int, ink: Ink, x: float, y: float) -> None:
        shape, tall = self.shape(digit, ink), ink.height * self.side
        stamp(self.pixels, shape, ink.colour, x, y, tall, tall * self.stretch * shape.shape[1] / shape.shape[0])

    def digit(self, cell: int) -> None:
        if not (digit := self.position.digits[cell]):
            return
        ink = self.theme.entry if cell in self.position.entries else self.theme.given
        x, y = (0.5 + offset + (0 if ink.font else self.random.gauss(0, 0.05)) for offset in self.offset)
        emphasis = self.emphasis if digit == self.chosen else None
        if emphasis in ("disc", "ring"):
            self.line(self.at(cell), self.at(cell), self.strong, 0.9)
        if emphasis == "ring":
            self.line(self.at(cell), self.at(cell), self.theme.paper, 0.82)
        if emphasis == "solid":
            self.fill(cell, self.strong, 0)
        if emphasis in ("disc", "solid"):
            ink = replace(ink, colour=self.theme.paper)
        if self.theme.highlights and self.random.random() < 0.01:  # an app's sign for a clash
            dot = self.at(cell, 0.82, self.random.choice([0.18, 0.82]))
            self.line(dot, dot, (230, 60, 50), 0.18)
        self.glyph(digit, ink, *self.at(cell, x, y))
        self.board.lone[cell] = digit, ink.height

    def marks(self, cell: int) -> None:
        digits, ink = self.position.marks[cell], self.theme.mark
        if not digits:
            return
        places, tall = self.mark_places(digits)
        for digit, (x, y) in zip(digits, places, strict=True):
            own = replace(ink, height=tall)
            if cell in self.board.caged:  # room for the sum
                x, y, own = 0.55 + (x - 0.5) * 0.75, 0.6 + (y - 0.5) * 0.7, replace(ink, height=max(tall * 0.75, 0.13))
            if not ink.font:
                x, y = x + self.random.gauss(0, 0.015), y + self.random.gauss(0, 0.015)
            place = self.at(cell, x, y)
            if digit == self.chosen and self.emphasis == "marks" and self.theme.mark_layout != "centred":
                solid = self.tracking > 0.2
                colour, reach = self.strong if solid else self.theme.highlights[2], own.height * 0.6
                if self.per_line == 5:
                    corners = [tuple(map(round, self.at(cell, x + way, y + way))) for way in (-reach, reach)]
                    cv2.rectangle(self.pixels, *corners, colour, cv2.FILLED)
                else:
                    self.line(place, place, colour, own.height * 1.35)
                own.colour = self.theme.paper if solid else self.strong
            self.glyph(digit, own, *place)
            self.board.spots.append((cell, digit, *place))
            if len(digits) == 1 and max(abs(x - 0.5), abs(y - 0.5)) < 0.15:
                self.board.lone[cell] = digit, own.height

    def mark_places(self, digits: list[int]) -> tuple[list[tuple[float, float]], float]:
        """Each mark's centre, and their height, as parts of the cell."""
        ink, layout = self.theme.mark, self.theme.mark_layout
        if layout != "centred":
            slots = {
                "phone": [digit - 1 for digit in digits],
                "keypad": [(digit - 1) % 3 + 6 - (digit - 1) // 3 * 3 for digit in digits],
                "packed": range(len(digits)),
                "corners": sorted(_CORNERS[: len(digits)]),
            }[layout]
            places = [(0.5 + (slot % 3 - 1) * self.spread, 0.5 + (slot // 3 - 1) * self.spread) for slot in slots]
            return places, ink.height
        eight = printed(ink.font, 8).shape if ink.font else (10, 7)
        advance = self.stretch * eight[1] / eight[0] * (1 + self.tracking)
        across = min(self.per_line, len(digits), max(int(0.9 / (0.14 * advance)), 3))
        rows = [digits[start : start + across] for start in range(0, len(digits), across)]
        tall = min(ink.height, 0.9 / (across * advance), 0.72 / len(rows))
        top = 0.5 - (len(rows) - 1) * tall * 0.625 if self.spread < 0.31 else 0.07 + tall / 2
        return [
            (0.5 + (place - (len(row) - 1) / 2) * advance * tall, top + depth * tall * 1.25)
            for depth, row in enumerate(rows)
            for place in range(len(row))
        ], tall


_HOUSES = (lambda cell: cell // 9, lambda cell: cell % 9, lambda cell: (cell // 27, cell % 9 // 3))
