"""All that a rule can draw on a grid. The terminal and SVG each draw every glyph, and know nothing of the rules."""

from typing import Literal, NamedTuple

Side = Literal["left", "top", "right", "bottom"]
WHITE_DOT, BLACK_DOT = "○", "●"


class Stroke(NamedTuple):
    """A line through the middles of cells. A faint one marks a house; the others run from the first cell."""

    cells: tuple[int, ...]
    style: Literal["faint", "wide", "arrow", "line"]
    letter: str = ""  # at the start of a line, to tell its kind without colour


class Disc(NamedTuple):
    """Over several cells it is a pill."""

    cells: tuple[int, ...]
    filled: bool


class EdgeMark(NamedTuple):
    """Between a cell and the one right of or below it. < and > are read in that order. A number may follow a dot."""

    cells: tuple[int, int]
    text: str


class CornerMark(NamedTuple):
    """Small text at the top left of a cell."""

    cells: tuple[int]
    text: str


class JointMark(NamedTuple):
    """Text in a circle, where four cells meet: at the top left of this one."""

    cells: tuple[int]
    text: str


class Badge(NamedTuple):
    """A shape behind a cell's digits. A terminal has only room for the letter."""

    cells: tuple[int]
    shape: Literal["circle", "square", "diamond", "outward", "inward"]
    letter: str


class Outline(NamedTuple):
    """A wall, as around a box, or else dashes, as around a cage."""

    cells: tuple[int, ...]
    wall: bool


class Shade(NamedTuple):
    cells: tuple[int, ...]


class OutsideLabel(NamedTuple):
    """Beyond the edge of the grid, next to a cell. Text that ends in a slash or a backslash is for that diagonal."""

    cells: tuple[int]
    side: Side
    text: str


Glyph = Stroke | Disc | EdgeMark | CornerMark | JointMark | Badge | Outline | Shade | OutsideLabel
