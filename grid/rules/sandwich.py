"""Sandwiches: in a row or column, the digits between the lowest and the highest, its crusts, have a given total."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import Self

from whydoku.grid.constraints import Alternative, Constraint, Either, Linear, Machine, Phrase
from whydoku.grid.glyphs import Glyph, OutsideLabel, Side
from whydoku.grid.rules import SYMBOLS, Rule, Rules
from whydoku.grid.rules.fields import GridLine, Line, Number

_BEFORE, _AFTER = -1, -2


@dataclass(frozen=True)
class Sandwich(Rule):
    kind, key = "sandwich", "sandwiches"
    line: Line
    total: Number

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        return _between_crusts([digit[cell] for cell in self.line.cells(rules.size)]) == self.total

    def constraints(self, rules: Rules) -> Iterator[Constraint]:
        size, cells, cases = rules.size, self.line.cells(rules.size), []
        for (at, first), (to, last) in combinations(enumerate(cells), 2):
            between = cells[at + 1 : to]
            if sum(range(2, 2 + len(between))) <= self.total <= sum(range(size - len(between), size)):
                filling = Linear(dict.fromkeys(between, 1), "==", self.total) if between else None
                label = Phrase("crusts", {"crusts": (first, last)})
                cases += [Alternative(label, {first: a, last: b}, filling) for a, b in ((1, size), (size, 1))]
        yield Either(
            cells, cases, Phrase("sum" if self.total else "empty", {}), Machine(_step, (size, self.total), _BEFORE)
        )

    def glyphs(self, rules: Rules) -> list[Glyph]:
        side: Side = "left" if self.line.kind == "row" else "top"
        return [OutsideLabel((self.line.cells(rules.size)[0],), side, str(self.total))]

    def fields(self, rules: Rules) -> dict[str, object]:
        return vars(self) | {"top": SYMBOLS[rules.size - 1]}

    @classmethod
    def sample(cls, digit: Sequence[int], rules: Rules, rng: Random) -> list[Self]:
        lines = [GridLine(kind, number + 1) for kind in ("row", "column") for number in range(rules.size)]
        chosen = sorted(rng.sample(lines, 3 * len(lines) // 4))
        return [cls(line, _between_crusts([digit[cell] for cell in line.cells(rules.size)])) for line in chosen]


def _between_crusts(digits: list[int]) -> int:
    first, last = sorted((digits.index(1), digits.index(len(digits))))
    return sum(digits[first + 1 : last])


def _step(size: int, total: int, left: int, place: int, digit: int) -> int | None:
    """Between the crusts, the state is what is left of the total."""
    if digit in (1, size):
        after = {_BEFORE: total, 0: _AFTER}.get(left)
    else:
        after = left if left < 0 else left - digit if digit <= left else None
    return after if place < size - 1 or after == _AFTER else None
