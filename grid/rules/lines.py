"""Lines whose cells are related two at a time: whispers, palindromes, entropic and modular lines, nabner."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from random import Random
from typing import ClassVar, Self

from whydoku.grid.constraints import Constraint, Pair, Phrase
from whydoku.grid.geometry import paths_where
from whydoku.grid.glyphs import Glyph, Stroke
from whydoku.grid.rules import SYMBOLS, Distinct, Rule, Rules
from whydoku.grid.rules.fields import Number, Trail


@dataclass(frozen=True)
class LineRule(Rule):
    """A closed loop has its first cell again at the end."""

    letter: ClassVar[str]
    shortest: ClassVar[int] = 2
    cells: Trail

    def flaw(self, size: int) -> str | None:
        return "short" if len(self.cells) < self.shortest else None

    def glyphs(self, rules: Rules) -> list[Glyph]:
        return [Stroke(self.cells, "line", self.letter)]

    @classmethod
    def sample(cls, digit: Sequence[int], rules: Rules, rng: Random) -> list[Self]:
        return list(map(cls, paths_where(rules.size, rng, lambda path: cls(path).holds(digit, rules))))


def about(key: str, a: int, b: int) -> Phrase:
    return Phrase(key, {"a": (a,), "b": (b,)})


@dataclass(frozen=True)
class Whisper(LineRule):
    kind, key, letter = "whisper", "whispers", "w"
    gap: Number = 0  # by default half the size, rounded up

    def least(self, size: int) -> int:
        return self.gap or (size + 1) // 2

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        return all(abs(digit[a] - digit[b]) >= self.least(rules.size) for a, b in pairwise(self.cells))

    def constraints(self, rules: Rules) -> Iterator[Constraint]:
        for a, b in pairwise(self.cells):
            yield Pair(a, b, f"abs(a - b) >= {self.least(rules.size)}", about("apart", a, b))

    def shown_whole(self, rules: Rules) -> bool:
        return len({rule.least(rules.size) for rule in rules.stated if isinstance(rule, Whisper)}) == 1

    def notes(self, rules: Rules) -> list[str]:
        return ["note" if self.shown_whole(rules) else "mixed"]

    def fields(self, rules: Rules) -> dict[str, object]:
        return super().fields(rules) | {"gap": self.least(rules.size)}


@dataclass(frozen=True)
class Palindrome(LineRule):
    kind, key, letter = "palindrome", "palindromes", "p"

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        digits = [digit[cell] for cell in self.cells]
        return digits == digits[::-1]

    def constraints(self, rules: Rules) -> Iterator[Constraint]:
        for a, b in zip(self.cells[: len(self.cells) // 2], self.cells[::-1], strict=False):
            if a != b:
                yield Pair(a, b, "a == b", about("same", a, b))


@dataclass(frozen=True)
class Nabner(LineRule):
    kind, key, letter = "nabner", "nabners", "n"

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        return all(abs(digit[a] - digit[b]) > 1 for a, b in combinations(set(self.cells), 2))

    def constraints(self, rules: Rules) -> Iterator[Distinct | Constraint]:
        cells = tuple(dict.fromkeys(self.cells))
        yield Distinct(cells)
        for a, b in combinations(cells, 2):
            yield Pair(a, b, "abs(a - b) > 1", about("apart", a, b))


@dataclass(frozen=True)
class Cycle(LineRule):
    """The digits fall into three classes, and any three cells in a row hold one of each. So the classes repeat."""

    def class_of(self, digit: int, size: int) -> int:
        raise NotImplementedError

    def formula(self, name: str, size: int) -> str:
        """The same, in the clue language."""
        raise NotImplementedError

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        classes = [self.class_of(digit[cell], rules.size) for cell in self._round()]
        return all(len(set(classes[at : at + 3])) == len(classes[at : at + 3]) for at in range(len(classes)))

    def constraints(self, rules: Rules) -> Iterator[Constraint]:
        cells, (first, second) = self._round(), (self.formula(name, rules.size) for name in "ab")
        pairs = {
            (cells[at], b, far == 3) for at in range(len(cells)) for far, b in enumerate(cells[at + 1 : at + 4], 1)
        }
        for a, b, alike in sorted(pairs, key=lambda pair: (cells.index(pair[0]), cells.index(pair[1]), pair[2])):
            if a != b:
                yield Pair(
                    a, b, f"{first} {'==' if alike else '!='} {second}", about("alike" if alike else "unlike", a, b)
                )

    def flaw(self, size: int) -> str | None:
        cells = self._round()
        return "doubles-back" if any(a == b for a, b in zip(cells, cells[2:], strict=False)) else super().flaw(size)

    def _round(self) -> tuple[int, ...]:
        return self.cells + self.cells[1:2] if self.cells[0] == self.cells[-1] else self.cells


@dataclass(frozen=True)
class Entropic(Cycle):
    kind, key, letter = "entropic", "entropic_lines", "e"

    def class_of(self, digit: int, size: int) -> int:
        return 0 if digit <= _third(size) else 2 if digit > size - _third(size) else 1

    def formula(self, name: str, size: int) -> str:
        return f"({name} > {_third(size)}) + ({name} > {size - _third(size)})"

    def fields(self, rules: Rules) -> dict[str, object]:
        low, high = _third(rules.size), rules.size - _third(rules.size) + 1
        return super().fields(rules) | {"low": SYMBOLS[low - 1], "high": SYMBOLS[high - 1]}


def _third(size: int) -> int:
    """How many digits are low, and how many high."""
    return (size + 1) // 3


@dataclass(frozen=True)
class Modular(Cycle):
    kind, key, letter = "modular", "modular_lines", "m"

    def class_of(self, digit: int, size: int) -> int:
        return digit % 3

    def formula(self, name: str, size: int) -> str:
        return f"{name} % 3"
