"""Lines whose pieces have equal sums: region sum lines, zippers and double arrows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby
from random import Random
from typing import Self

from whydoku.grid.constraints import Constraint, Linear, Phrase
from whydoku.grid.geometry import paths_where
from whydoku.grid.glyphs import Disc, Glyph
from whydoku.grid.rules import Cells, Rules
from whydoku.grid.rules.houses import regions_of
from whydoku.grid.rules.lines import LineRule


@dataclass(frozen=True)
class EqualSums(LineRule):
    def pieces(self, rules: Rules) -> list[Cells]:
        raise NotImplementedError

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        return len({sum(digit[cell] for cell in piece) for piece in self.pieces(rules)}) == 1

    def constraints(self, rules: Rules) -> Iterator[Constraint]:
        """A piece of one cell shows the sum, and the others are compared with it alone."""
        pieces = sorted(self.pieces(rules), key=len)
        for a, b in combinations(pieces, 2):
            weights = Counter(b)
            weights.subtract(a)
            if any(weights.values()) and (len(a) == 1 or len(pieces[0]) > 1):
                key = "sums" if a[1:] else "total" if b[1:] else "same"
                yield Linear(weights, "==", 0, Phrase(key, {"a": a, "b": b}))

    @classmethod
    def sample(cls, digit: Sequence[int], rules: Rules, rng: Random) -> list[Self]:
        def good(path: Cells) -> bool:
            return len(cls(path).pieces(rules)) > 1 and cls(path).holds(digit, rules)

        return list(map(cls, paths_where(rules.size, rng, good)))


@dataclass(frozen=True)
class RegionSum(EqualSums):
    kind, key, letter = "regionsum", "region_sum_lines", "g"

    def pieces(self, rules: Rules) -> list[Cells]:
        """Without regions, the rows stand in, as they do in f-puzzles."""
        region = {cell: number for number, cells in enumerate(regions_of(rules)) for cell in cells}
        closed = self.cells[0] == self.cells[-1]
        runs = groupby(self.cells, lambda cell: region.get(cell, cell // rules.size))
        pieces = [tuple(cells) for _, cells in runs]
        return [pieces[-1][:-1] + pieces[0], *pieces[1:-1]] if closed and pieces[1:] else pieces


@dataclass(frozen=True)
class Zipper(EqualSums):
    kind, key, letter, shortest = "zipper", "zippers", "z", 3

    def pieces(self, rules: Rules) -> list[Cells]:
        half, odd = divmod(len(self.cells), 2)
        return [*zip(self.cells[:half], self.cells[::-1], strict=False), *[(self.cells[half],)] * odd]


@dataclass(frozen=True)
class DoubleArrow(EqualSums):
    kind, key, letter, shortest = "doublearrow", "double_arrows", "d", 3

    def pieces(self, rules: Rules) -> list[Cells]:
        return [(self.cells[0], self.cells[-1]), self.cells[1:-1]]

    def glyphs(self, rules: Rules) -> list[Glyph]:
        return [Disc(self.cells[:1], filled=False), Disc(self.cells[-1:], filled=False), *super().glyphs(rules)]

    def fields(self, rules: Rules) -> dict[str, object]:
        return super().fields(rules) | {"ends": (self.cells[0], self.cells[-1]), "inner": self.cells[1:-1]}
