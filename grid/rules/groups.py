"""Rules about a few cells together: quadruples, clones, and cages that have no total."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import Self

from whydoku.grid.clues.expression import Node, number_node
from whydoku.grid.constraints import Alternative, Constraint, Either, Machine, Pair, Phrase, Scan, compared
from whydoku.grid.geometry import connected, edges
from whydoku.grid.glyphs import Glyph, JointMark, Outline, Shade
from whydoku.grid.rules import SYMBOLS, Cells, Distinct, Fitting, Reason, Rule, Rules
from whydoku.grid.rules.fields import Digits, Path
from whydoku.grid.rules.lines import about


@dataclass(frozen=True)
class Quadruple(Rule):
    kind, key = "quadruple", "quadruples"
    swept = True
    cells: Path
    digits: Digits

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        return Counter(self.digits) <= Counter(digit[cell] for cell in self.cells)

    def flaw(self, size: int) -> str | None:
        corner = min(self.cells)
        return None if tuple(sorted(self.cells)) == _square(corner, size) and (corner + 1) % size else "not-square"

    def constraints(self, rules: Rules) -> Iterator[Constraint]:
        """Each digit by itself, which shows where it can go, and then all together."""
        cells, counts = self.cells, Counter(self.digits)
        for digit, count in counts.items():
            named = {"digit": SYMBOLS[digit - 1]}
            cases = [
                Alternative(Phrase("at", named | {"places": places}), dict.fromkeys(places, digit))
                for places in combinations(cells, count)
            ]
            says = Phrase("twice" if count > 1 else "once", named)
            yield Either(cells, cases, says, Machine(_ticking, (), (digit,) * count))
        if len(counts) > 1:
            tallies = (
                Node(">=", (Node("+", tuple(compared(cell, "==", digit) for cell in cells)), number_node(count)))
                for digit, count in counts.items()
            )
            yield Scan(cells, Node("and", tuple(tallies)), Machine(_ticking, (), self.digits), Phrase("stated", {}))

    def why(self, fitting: Fitting, rules: Rules) -> list[Reason]:
        others = set(range(1, rules.size + 1)).difference(self.digits)
        return [Reason(Phrase("full", {}), dict.fromkeys(self.cells, others))] if len(self.digits) == 4 else []

    def glyphs(self, rules: Rules) -> list[Glyph]:
        return [JointMark((max(self.cells),), "".join(SYMBOLS[digit - 1] for digit in self.digits))]

    def fields(self, rules: Rules) -> dict[str, object]:
        return super().fields(rules) | {"digits": {"and": self.digits}}

    @classmethod
    def sample(cls, digit: Sequence[int], rules: Rules, rng: Random) -> list[Self]:
        size = rules.size
        corners = [cell for cell in range(size * size - size) if (cell + 1) % size]
        squares = (_square(corner, size) for corner in sorted(rng.sample(corners, len(corners) // 3)))
        return [cls(cells, tuple(sorted(digit[c] for c in rng.sample(cells, rng.randint(1, 4))))) for cells in squares]


def _square(corner: int, size: int) -> Cells:
    return corner, corner + 1, corner + size, corner + size + 1


def _ticking(missing: tuple[int, ...], place: int, digit: int) -> tuple[int, ...] | None:
    if digit in missing:
        at = missing.index(digit)
        missing = missing[:at] + missing[at + 1 :]
    return missing if len(missing) <= 3 - place else None


@dataclass(frozen=True)
class Clone(Rule):
    kind, key = "clone", "clones"
    cells: Path
    copy: Path

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        return [digit[cell] for cell in self.cells] == [digit[cell] for cell in self.copy]

    def flaw(self, size: int) -> str | None:
        return None if len(self.cells) == len(self.copy) else "lengths"

    def constraints(self, rules: Rules) -> list[Constraint]:
        pairs = zip(self.cells, self.copy, strict=True)
        return [Pair(a, b, "a == b", about("same", a, b)) for a, b in pairs if a != b]

    def glyphs(self, rules: Rules) -> list[Glyph]:
        return [Shade(self.cells), Shade(self.copy)]

    def shown_whole(self, rules: Rules) -> bool:
        return False

    def notes(self, rules: Rules) -> list[str]:
        return []

    @classmethod
    def sample(cls, digit: Sequence[int], rules: Rules, rng: Random) -> list[Self]:
        alike = [
            cls(a, b)
            for a, b in combinations(edges(rules.size), 2)
            if a[1] - a[0] == b[1] - b[0] and cls(a, b).holds(digit, rules)
        ]
        return list({rule.cells[0]: rule for rule in rng.sample(alike, min(len(alike), rules.size // 2))}.values())


@dataclass(frozen=True)
class BlankCage(Rule):
    kind, key = "blankcage", "blank_cages"
    cells: Path

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        return len({digit[cell] for cell in self.cells}) == len(self.cells)

    def constraints(self, rules: Rules) -> list[Distinct]:
        return [Distinct(self.cells)]

    def glyphs(self, rules: Rules) -> list[Glyph]:
        return [Outline(tuple(sorted(self.cells)), wall=False)] if connected(self.cells, rules.size) else []

    @classmethod
    def sample(cls, digit: Sequence[int], rules: Rules, rng: Random) -> list[Self]:
        size = rules.size
        squares = (_square(row * size + column, size) for row in range(1, size - 1, 2) for column in range(size - 1))
        cages: list[Self] = []
        for cage in (cls(cells[:3]) for cells in squares):
            if cage.holds(digit, rules) and not any(set(cage.cells) & set(other.cells) for other in cages):
                cages.append(cage)
        return cages
