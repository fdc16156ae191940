"""Marks between two cells (kropki dots, X and V), and the negative rules for the cells that have none between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Annotated, Self

from whydoku.grid.constraints import Constraint, Pair, Phrase
from whydoku.grid.geometry import edges, neighbours
from whydoku.grid.glyphs import BLACK_DOT, WHITE_DOT, EdgeMark, Glyph
from whydoku.grid.rules import Rule, Rules
from whydoku.grid.rules.fields import Number, Path, choice
from whydoku.grid.rules.lines import about


@dataclass(frozen=True)
class EdgeRule(Rule):
    cells: Path

    def mark(self) -> str:
        raise NotImplementedError

    def flaw(self, size: int) -> str | None:
        return None if len(self.cells) == 2 and self.cells[1] in neighbours(self.cells[0], size) else "not-neighbours"

    def glyphs(self, rules: Rules) -> list[Glyph]:
        return [EdgeMark((min(self.cells), max(self.cells)), self.mark())]

    def shown_whole(self, rules: Rules) -> bool:
        return len(self.mark()) == 1

    def notes(self, rules: Rules) -> list[str]:
        return ["note"] if self.shown_whole(rules) else []

    @classmethod
    def every(cls, digit: Sequence[int], rules: Rules) -> list[Self]:
        return [rule for rule in map(cls, edges(rules.size)) if rule.holds(digit, rules)]

    @classmethod
    def sample(cls, digit: Sequence[int], rules: Rules, rng: Random) -> list[Self]:
        every = cls.every(digit, rules)
        return [rule for rule in every if rng.random() < 0.7] or every


@dataclass(frozen=True)
class WhiteDot(EdgeRule):
    kind, key = "white", "white_dots"
    difference: Number = 1

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        return abs(digit[self.cells[0]] - digit[self.cells[1]]) == self.difference

    def constraints(self, rules: Rules) -> Iterator[Constraint]:
        yield Pair(self.cells[0], self.cells[1], f"abs(a - b) == {self.difference}", Phrase("stated", {}))

    def mark(self) -> str:
        return WHITE_DOT if self.difference == 1 else f"{WHITE_DOT}{self.difference}"


@dataclass(frozen=True)
class BlackDot(EdgeRule):
    kind, key = "black", "black_dots"
    ratio: Number = 2

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        low, high = sorted(digit[cell] for cell in self.cells)
        return high == low * self.ratio

    def constraints(self, rules: Rules) -> Iterator[Constraint]:
        says = Phrase("double" if self.ratio == 2 else "stated", {})
        yield Pair(self.cells[0], self.cells[1], _in_ratio(self.ratio), says)

    def mark(self) -> str:
        return BLACK_DOT if self.ratio == 2 else f"{BLACK_DOT}{self.ratio}"


def _in_ratio(ratio: int) -> str:
    return f"a == {ratio} * b or b == {ratio} * a"


@dataclass(frozen=True)
class SumMark(EdgeRule):
    def total(self) -> int:
        return {"x": 10, "v": 5}[self.kind]

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        return sum(digit[cell] for cell in self.cells) == self.total()

    def constraints(self, rules: Rules) -> Iterator[Constraint]:
        yield Pair(self.cells[0], self.cells[1], f"a + b == {self.total()}", Phrase("stated", {}))

    def mark(self) -> str:
        return self.kind.upper()


@dataclass(frozen=True)
class XMark(SumMark):
    kind, key = "x", "x_marks"


@dataclass(frozen=True)
class VMark(SumMark):
    kind, key = "v", "v_marks"


@dataclass(frozen=True)
class Negative(Rule):
    """Neighbours with no dot of either colour are not consecutive, or not in a ratio; with no X or V, make neither."""

    kind, key = "negative", "negative"
    relation: Annotated[str, choice("consecutive", "ratio", "xv")]

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        pairs = (sorted((digit[a], digit[b])) for a, b in self._unmarked(rules))
        if self.relation == "ratio":
            return not any(high == low * ratio for low, high in pairs for ratio in _ratios(rules))
        return not any(low + high in (5, 10) if self.relation == "xv" else high - low == 1 for low, high in pairs)

    def constraints(self, rules: Rules) -> Iterator[Constraint]:
        test = {
            "consecutive": "abs(a - b) != 1",
            "ratio": f"not ({' or '.join(map(_in_ratio, _ratios(rules)))})",
            "xv": "not (a + b == 5 or a + b == 10)",
        }[self.relation]
        for a, b in self._unmarked(rules):
            yield Pair(a, b, test, about(f"{self._wording(rules)}-pair", a, b))

    def notes(self, rules: Rules) -> list[str]:
        return [self._wording(rules)]

    def fields(self, rules: Rules) -> dict[str, object]:
        return {"first": (), "ratios": ", ".join(f"1:{ratio}" for ratio in _ratios(rules))}

    @classmethod
    def sample(cls, digit: Sequence[int], rules: Rules, rng: Random) -> list[Rule]:
        if rng.random() < 0.4:
            return [cls("xv"), *VMark.every(digit, rules), *XMark.every(digit, rules)]
        white = WhiteDot.every(digit, rules)
        black = [dot for dot in BlackDot.every(digit, rules) if WhiteDot(dot.cells) not in white]
        return [*black, cls("consecutive"), cls("ratio"), *white]

    def _wording(self, rules: Rules) -> str:
        undotted = self.relation == "consecutive" and len(self._unmarked(rules)) == len(edges(rules.size))
        return "never" if undotted else self.relation

    def _unmarked(self, rules: Rules) -> list[tuple[int, int]]:
        kinds = SumMark if self.relation == "xv" else (WhiteDot, BlackDot)
        marked = {tuple(sorted(rule.cells)) for rule in rules.stated if isinstance(rule, kinds)}
        return [edge for edge in edges(rules.size) if edge not in marked]


def _ratios(rules: Rules) -> list[int]:
    return sorted({rule.ratio for rule in rules.stated if isinstance(rule, BlackDot)}) or [2]
