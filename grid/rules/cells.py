"""Marks on one cell: odd, even, a list of digits, the cells of a fortress, and indexers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

from whydoku.grid.clues.expression import Node, cell_node, number_node
from whydoku.grid.constraints import Alternative, Constraint, Either, Formula, Machine, Pair, Phrase, any_of, compared
from whydoku.grid.geometry import neighbours
from whydoku.grid.glyphs import Badge, Glyph
from whydoku.grid.rules import SYMBOLS, Cells, Rule, Rules
from whydoku.grid.rules.fields import Cell, Digits, GridLine
from whydoku.grid.rules.houses import regions_of


@dataclass(frozen=True)
class CellRule(Rule):
    cell: Cell

    @classmethod
    def sample(cls, digit: Sequence[int], rules: Rules, rng: Random) -> list[Self]:
        every = [rule for cell in range(len(digit)) if (rule := cls((cell,))).holds(digit, rules)]
        return [every[at] for at in sorted(rng.sample(range(len(every)), min(len(every), 3 * rules.size // 2)))]


@dataclass(frozen=True)
class Odd(CellRule):
    kind, key = "odd", "odd"

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        return digit[self.cell[0]] % 2 == (self.kind == "odd")

    def constraints(self, rules: Rules) -> Iterator[Constraint]:
        remainder = Node("%", (cell_node(self.cell[0]), number_node(2)))
        yield Formula(Node("==", (remainder, number_node(int(self.kind == "odd")))), Phrase("stated", {}))

    def glyphs(self, rules: Rules) -> list[Glyph]:
        return [Badge((self.cell[0],), "circle", "o") if self.kind == "odd" else Badge((self.cell[0],), "square", "=")]


@dataclass(frozen=True)
class Even(Odd):
    kind, key = "even", "even"


@dataclass(frozen=True)
class Allowed(Rule):
    """Pencil marks that the setter gives."""

    kind, key = "allowed", "allowed"
    cell: Cell
    digits: Digits

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        return digit[self.cell[0]] in self.digits

    def constraints(self, rules: Rules) -> Iterator[Constraint]:
        yield Formula(any_of([compared(self.cell[0], "==", digit) for digit in self.digits]), Phrase("stated", {}))

    def fields(self, rules: Rules) -> dict[str, object]:
        return super().fields(rules) | {"digits": {"or": self.digits}}

    @classmethod
    def sample(cls, digit: Sequence[int], rules: Rules, rng: Random) -> list[Self]:
        cells = sorted(rng.sample(range(len(digit)), len(digit) // 3))
        return [cls((cell,), tuple(sorted({digit[cell], rng.randint(1, rules.size)}))) for cell in cells]


@dataclass(frozen=True)
class Maximum(CellRule):
    """Greater than each neighbour that has not the same mark."""

    kind, key = "maximum", "maximum"
    swept = True

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        return all(digit[low] < digit[high] for low, high in self._orders(rules))

    def constraints(self, rules: Rules) -> Iterator[Constraint]:
        for low, high in self._orders(rules):
            yield Pair(low, high, "a < b", Phrase("rises", {"low": (low,), "high": (high,)}))

    def glyphs(self, rules: Rules) -> list[Glyph]:
        cell = (self.cell[0],)
        return [Badge(cell, "outward", "H") if self.kind == "maximum" else Badge(cell, "inward", "L")]

    def _orders(self, rules: Rules) -> list[tuple[int, int]]:
        [cell] = self.cell
        others = (near for near in neighbours(cell, rules.size) if type(self)((near,)) not in rules.stated)
        return [(near, cell) if self.kind == "maximum" else (cell, near) for near in others]


@dataclass(frozen=True)
class Minimum(Maximum):
    kind, key = "minimum", "minimum"


@dataclass(frozen=True)
class ColumnIndexer(CellRule):
    """Its digit is the place, in its house, of the digit that names its own place."""

    kind, key = "columnindexer", "column_indexers"

    def house(self, rules: Rules) -> Cells:
        return GridLine("row", self.cell[0] // rules.size + 1).cells(rules.size)

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        house, [cell] = self.house(rules), self.cell
        return digit[house[digit[cell] - 1]] == house.index(cell) + 1

    def constraints(self, rules: Rules) -> Iterator[Constraint]:
        house, [cell] = self.house(rules), self.cell
        own = house.index(cell) + 1
        cases = [
            Alternative(Phrase("points", {"place": SYMBOLS[at - 1], "there": (there,)}), {cell: at, there: own})
            for at, there in enumerate(house, 1)
        ]
        yield Either(house, cases, Phrase("stated", {}), Machine(_points, (own, rules.size), (0, 0)))

    def glyphs(self, rules: Rules) -> list[Glyph]:
        return [Badge((self.cell[0],), "diamond", {"c": "i", "r": "j", "b": "k"}[self.kind[0]])]

    def fields(self, rules: Rules) -> dict[str, object]:
        return super().fields(rules) | {"digit": SYMBOLS[self.house(rules).index(self.cell[0])]}


def _points(own: int, size: int, state: tuple[int, int], place: int, digit: int) -> tuple[int, int] | None:
    """The state is the indexer's digit and the place of the digit `own`, each 0 until it is read."""
    index, found = state
    if digit == own and found:
        return None
    index, found = digit if place + 1 == own else index, place + 1 if digit == own else found
    return (index, found) if place < size - 1 or index == found else None


@dataclass(frozen=True)
class RowIndexer(ColumnIndexer):
    kind, key = "rowindexer", "row_indexers"

    def house(self, rules: Rules) -> Cells:
        return GridLine("column", self.cell[0] % rules.size + 1).cells(rules.size)


@dataclass(frozen=True)
class BoxIndexer(ColumnIndexer):
    kind, key = "boxindexer", "box_indexers"

    def house(self, rules: Rules) -> Cells:
        return next((cells for cells in regions_of(rules) if self.cell[0] in cells), None) or super().house(rules)
