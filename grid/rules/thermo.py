"""Thermometers: digits rise strictly from the bulb. On a slow one they only never fall."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import Self

from whydoku.grid.constraints import Constraint, Pair, Phrase
from whydoku.grid.geometry import random_paths
from whydoku.grid.glyphs import Disc, Glyph, Stroke
from whydoku.grid.rules import Distinct, Rule, Rules
from whydoku.grid.rules.fields import Path


@dataclass(frozen=True)
class Thermo(Rule):
    kind, key = "thermo", "thermos"
    cells: Path  # from the bulb

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        return all(digit[low] < digit[high] for low, high in pairwise(self.cells))

    def constraints(self, rules: Rules) -> Iterator[Distinct | Constraint]:
        yield Distinct(self.cells)
        for low, high in pairwise(self.cells):
            yield Pair(low, high, "a < b", Phrase("rises", {"low": (low,), "high": (high,)}))

    def glyphs(self, rules: Rules) -> list[Glyph]:
        return [Stroke(self.cells, "wide"), Disc(self.cells[:1], filled=True)]

    @classmethod
    def sample(cls, digit: Sequence[int], rules: Rules, rng: Random) -> list[Self]:
        paths = random_paths(rules.size, rng, lambda path: 0 < digit[path[-1]] - digit[path[-2]] <= 2)
        return [cls(tuple(path)) for path in paths]


@dataclass(frozen=True)
class SlowThermo(Rule):
    kind, key = "slowthermo", "slow_thermos"
    cells: Path

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        return all(digit[low] <= digit[high] for low, high in pairwise(self.cells))

    def constraints(self, rules: Rules) -> Iterator[Constraint]:
        for low, high in pairwise(self.cells):
            # Two cells of a row or column cannot be equal, and a chain of bounds should know it.
            strict = any(a == b for a, b in zip(divmod(low, rules.size), divmod(high, rules.size), strict=True))
            says = Phrase("rises" if strict else "stays", {"low": (low,), "high": (high,)})
            yield Pair(low, high, "a < b" if strict else "a <= b", says)

    def glyphs(self, rules: Rules) -> list[Glyph]:
        return [Stroke(self.cells, "line", "s")]

    @classmethod
    def sample(cls, digit: Sequence[int], rules: Rules, rng: Random) -> list[Self]:
        paths = random_paths(rules.size, rng, lambda path: 0 <= digit[path[-1]] - digit[path[-2]] <= 1)
        return [cls(tuple(path)) for path in paths]
