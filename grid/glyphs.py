"""All that a rule can draw on a grid. The terminal and SVG each draw every glyph, and know nothing of the rules."""

from typing import Literal, NamedTuple

Side = Literal["left", "top"]


class Stroke(NamedTuple):
    """A line through the middles of cells. A faint one marks a house; the others run from the first cell."""

    cells: tuple[int, ...]
    style: Literal["faint", "wide", "arrow"]


class Disc(NamedTuple):
    """Over several cells it is a pill."""

    cells: tuple[int, ...]
    filled: bool


class EdgeMark(NamedTuple):
    """Between a cell and the one right of or below it. < and > are read in that order."""

    cells: tuple[int, int]
    text: str


class CornerMark(NamedTuple):
    """Small text at the top left of a cell."""

    cells: tuple[int]
    text: str


class Outline(NamedTuple):
    """A wall, as around a box, or else dashes, as around a cage."""

    cells: tuple[int, ...]
    wall: bool


class Shade(NamedTuple):
    cells: tuple[int, ...]


class OutsideLabel(NamedTuple):
    """Beyond the edge of the grid, next to a cell."""

    cells: tuple[int]
    side: Side
    text: str


Glyph = Stroke | Disc | EdgeMark | CornerMark | Outline | Shade | OutsideLabel
