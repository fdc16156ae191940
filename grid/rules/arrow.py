"""Arrows: the digits along an arrow add up to the number in its circle, and may repeat."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

from whydoku.grid.constraints import Constraint, Linear, Phrase
from whydoku.grid.geometry import random_paths
from whydoku.grid.glyphs import Disc, Glyph, Stroke
from whydoku.grid.rules import Rule, Rules
from whydoku.grid.rules.fields import Path, Trail


@dataclass(frozen=True)
class Arrow(Rule):
    kind, key = "arrow", "arrows"
    circle: Path  # several cells make a pill, which is read as one decimal number
    cells: Trail

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        number = sum(digit[cell] * 10**place for place, cell in enumerate(reversed(self.circle)))
        return sum(digit[cell] for cell in self.cells) == number

    def constraints(self, rules: Rules) -> Iterator[Constraint]:
        weights = Counter(self.cells)
        weights.subtract({cell: 10**place for place, cell in enumerate(reversed(self.circle))})
        yield Linear(weights, "==", 0, Phrase("pill" if self.circle[1:] else "sum" if self.cells[1:] else "same", {}))

    def glyphs(self, rules: Rules) -> list[Glyph]:
        size, (row, column) = rules.size, divmod(self.cells[0], rules.size)
        start = min(self.circle, key=lambda cell: abs(cell // size - row) + abs(cell % size - column))
        return [Stroke((start, *self.cells), "arrow"), Disc(self.circle, filled=False)]

    def fields(self, rules: Rules) -> dict[str, object]:
        return super().fields(rules) | {"last": self.cells[-1:]}

    @classmethod
    def sample(cls, digit: Sequence[int], rules: Rules, rng: Random) -> list[Self]:
        def room(path: list[int]) -> int:
            return digit[path[0]] - sum(digit[cell] for cell in path[1:])

        paths = random_paths(rules.size, rng, lambda path: room(path) >= (len(path) < 3))
        return [cls((path[0],), tuple(path[1:])) for path in paths if not room(path)]
