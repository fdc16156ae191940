"""Where each glyph goes among the characters of a board."""

from dataclasses import dataclass, field
from itertools import pairwise

from whydoku.explain.rules import drawn
from whydoku.grid.glyphs import (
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
from whydoku.grid.layout import Layout, per_layout

# Each mark is followed by its ASCII form. A line shows the way to its next cell.
_ONWARD = [["↖\\", "↑^", "↗/"], ["←<", "•*", "→>"], ["↙/", "↓v", "↘\\"]]
_FALLING, _RISING, _CROSSING, _SHADED, _END, _BULB, _CIRCLE = "╲\\", "╱/", "╳X", "░~", "•*", "●@", "○O"


@dataclass
class Overlay:
    """A border runs between neighbours whose `area` differs, and a cage's edge where `cage` does."""

    area: dict[int, int] = field(default_factory=dict)  # by cell: its box or jigsaw region
    cage: dict[int, int] = field(default_factory=dict)
    targets: dict[int, str] = field(default_factory=dict)  # above a cell, at its left
    signs: dict[tuple[int, int], str] = field(default_factory=dict)  # by (cell, the cell right of or below it)
    before: dict[int, str] = field(default_factory=dict)  # the mark that stands before a cell
    outside: dict[tuple[str, int], str] = field(default_factory=dict)  # by side, and the cell next to it
    latticed: bool = False  # lines may run between any two cells

    def add(self, glyph: Glyph, size: int) -> None:
        self.latticed |= isinstance(glyph, Outline | EdgeMark | CornerMark | JointMark)
        match glyph:
            case Outline(cells, wall):
                (self.area if wall else self.cage).update(dict.fromkeys(cells, cells[0]))
            case CornerMark((cell,), text):
                self.targets[cell] = f"{self.targets.get(cell, '')} {text}".lstrip()
            case JointMark((cell,), text):
                self.targets[cell] = f"({text}){self.targets.get(cell, '')}"
            case EdgeMark(cells, text):
                self.signs[cells] = text[0]
            case OutsideLabel((cell,), side, text):
                self.outside[side, cell] = text
            case Badge((cell,), _, letter):
                self.before[cell] = 2 * letter
            case Shade(cells):
                self.before = dict.fromkeys(cells, _SHADED) | self.before
            case Disc(cells, filled):
                self.before |= dict.fromkeys(cells, _BULB if filled else _CIRCLE)
            case Stroke(cells, "faint"):
                own = _FALLING if cells[0] % size < cells[1] % size else _RISING
                self.before |= {c: _CROSSING if self.before.get(c) in (_FALLING, _RISING) else own for c in cells}
            case Stroke(cells, _, letter):
                for cell, onward in pairwise(cells[1:]):
                    down, right = (_sign(b - a) for a, b in zip(divmod(cell, size), divmod(onward, size), strict=True))
                    self.before[cell] = _ONWARD[down + 1][right + 1]
                self.before.setdefault(cells[-1], _END)
                self.before |= {cells[0]: 2 * letter} if letter else {}


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


@per_layout()
def overlay_of(layout: Layout) -> Overlay:
    overlay = Overlay({cell: box.index for box in layout.boxes for cell in box.cells})
    for glyph in drawn(layout).glyphs:
        overlay.add(glyph, layout.size)
    return overlay
