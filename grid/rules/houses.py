"""Rules that only add houses: diagonals, windows, knight's and king's moves, jigsaw regions and any other cells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

from whydoku.grid.geometry import connected
from whydoku.grid.glyphs import Glyph, Outline, Shade, Stroke
from whydoku.grid.rules import Cells, Distinct, Rule, Rules, cell_name

_MOVES = {"knight": (1, 2), "king": (1, 1)}


class HouseRule(Rule):
    def houses(self, rules: Rules) -> list[Cells]:
        raise NotImplementedError

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        return all(len({digit[cell] for cell in cells}) == len(cells) for cells in self.houses(rules))

    def constraints(self, rules: Rules) -> list[Distinct]:
        return [Distinct(cells, _kind_by_shape(cells, rules)) for cells in self.houses(rules)]

    def glyphs(self, rules: Rules) -> list[Glyph]:
        houses = self.constraints(rules)
        strokes: list[Glyph] = [Stroke(cells, "faint") for cells, kind in houses if kind.endswith("diagonal")]
        return strokes + [Shade(cells) for cells, kind in houses if kind in ("window", "region")]


@dataclass(frozen=True)
class ExtraHouse(HouseRule):
    kind = "house"
    cells: Cells

    def houses(self, rules: Rules) -> list[Cells]:
        return [self.cells]

    def notes(self, rules: Rules) -> list[str]:
        return ["diagonal" if isinstance(glyph, Stroke) else "shaded" for glyph in self.glyphs(rules)]


@dataclass(frozen=True)
class Jigsaw(HouseRule):
    kind = "jigsaw"
    regions: tuple[Cells, ...]

    def houses(self, rules: Rules) -> list[Cells]:
        return list(self.regions)

    def glyphs(self, rules: Rules) -> list[Glyph]:
        return [Outline(cells, wall=True) for cells in self.regions]

    def shown_whole(self, rules: Rules) -> bool:
        return all(connected(cells, rules.size) for cells in self.regions)

    def fields(self, rules: Rules) -> dict[str, object]:
        broken = (cells for cells in self.regions if not connected(cells, rules.size))
        return {"broken": "; ".join(" ".join(cell_name(cell, rules.size) for cell in cells) for cells in broken)}


@dataclass(frozen=True)
class Diagonals(HouseRule):
    kind = "diagonal"

    def houses(self, rules: Rules) -> list[Cells]:
        size = rules.size
        return [tuple(range(0, size * size, size + 1)), tuple(range(size - 1, size * size - 1, size - 1))]


@dataclass(frozen=True)
class Windoku(HouseRule):
    kind = "windoku"

    def houses(self, rules: Rules) -> list[Cells]:
        """Box-shaped, one cell in from the edge, with a line between each two. Only square boxes have them."""
        if not rules.box or rules.box[0] != rules.box[1]:
            return []
        size, side = rules.size, rules.box[0]
        corners = range(1, size - side, side + 1)
        return [
            tuple((top + row) * size + left + column for row in range(side) for column in range(side))
            for top in corners
            for left in corners
        ]

    def constraints(self, rules: Rules) -> list[Distinct]:
        return [Distinct(cells, "window") for cells in self.houses(rules)]


@dataclass(frozen=True)
class AntiKnight(HouseRule):
    kind = "anti-knight"

    def houses(self, rules: Rules) -> list[Cells]:
        return _joined_by(_MOVES[self.kind.removeprefix("anti-")], rules.size, rules.box or (1, 1))

    def notes(self, rules: Rules) -> list[str]:
        return ["note"]


@cache
def _joined_by(move: tuple[int, int], size: int, box_shape: tuple[int, int]) -> list[Cells]:
    """The pairs of cells that a move joins, and that no box does."""
    height, width = box_shape
    pairs = ((a, b) for a in range(size * size) for b in range(a, min(a + 3 * size, size * size)))
    box = [(cell // size // height, cell % size // width) for cell in range(size * size)]
    return [(a, b) for a, b in pairs if box[a] != box[b] and _move(a, b, size) == move]


@dataclass(frozen=True)
class AntiKing(AntiKnight):
    kind = "anti-king"


@dataclass(frozen=True)
class DisjointGroups(HouseRule):
    kind = "disjoint"

    def houses(self, rules: Rules) -> list[Cells]:
        return list(zip(*regions_of(rules), strict=True)) if rules.box else []

    def glyphs(self, rules: Rules) -> list[Glyph]:
        return []

    def notes(self, rules: Rules) -> list[str]:
        return ["note"]


VARIANTS = {rule.kind: rule for rule in (Diagonals(), Windoku(), AntiKnight(), AntiKing(), DisjointGroups())}


def regions_of(rules: Rules) -> list[Cells]:
    """The boxes, or else the regions of a jigsaw, each in reading order."""
    size = rules.size
    if not rules.box:
        return next((list(rule.regions) for rule in rules.stated if isinstance(rule, Jigsaw)), [])
    height, width = rules.box
    return [
        tuple((top + row) * size + left + column for row in range(height) for column in range(width))
        for top in range(0, size, height)
        for left in range(0, size, width)
    ]


def house_rules(houses: Sequence[Cells], rules: Rules) -> Iterator[HouseRule]:
    """A description spells every house out. This gives the rules that they came from, in the same order."""
    variants: list[tuple[HouseRule, list[Cells]]] = (
        [(rule, rule.houses(rules)) for rule in VARIANTS.values()] if houses else []
    )
    at = 0
    while at < len(houses):
        rule = next((rule for rule, own in variants if own and own == houses[at : at + len(own)]), None)
        regions = tuple(houses[at : at + rules.size])
        if not rules.box and len(set(chain(*regions))) == rules.size**2:
            rule = Jigsaw(regions)
        rule = rule or ExtraHouse(houses[at])
        yield rule
        at += len(rule.houses(rules))


def _kind_by_shape(cells: Cells, rules: Rules) -> str:
    size = rules.size
    if len(cells) == 2:
        return next((piece for piece, move in _MOVES.items() if _move(cells[0], cells[1], size) == move), "group")
    diagonals = dict(zip(Diagonals().houses(rules), ("diagonal", "antidiagonal"), strict=True))
    return diagonals.get(cells, "region" if len(cells) == size and connected(cells, size) else "group")


def _move(a: int, b: int, size: int) -> tuple[int, int]:
    down, across = abs(a // size - b // size), abs(a % size - b % size)
    return min(down, across), max(down, across)
