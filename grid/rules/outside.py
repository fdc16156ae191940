"""Clues outside the grid that look into it: little killers, X-sums and skyscrapers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from random import Random
from typing import Annotated, Self

from whydoku.grid.clues.expression import Node, cell_node, number_node
from whydoku.grid.constraints import Alternative, Constraint, Either, Linear, Machine, Phrase, Scan
from whydoku.grid.glyphs import Glyph, OutsideLabel, Side
from whydoku.grid.rules import SYMBOLS, Cells, Fitting, Reason, Rule, Rules
from whydoku.grid.rules.fields import GridLine, Line, Number, Path, choice

SIDES: dict[Side, str] = {"left": "row", "right": "row", "top": "column", "bottom": "column"}


@dataclass(frozen=True)
class LittleKiller(Rule):
    kind, key = "littlekiller", "little_killers"
    cells: Path  # from the clue
    total: Number

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        return sum(digit[cell] for cell in self.cells) == self.total

    def constraints(self, rules: Rules) -> Iterator[Constraint]:
        yield Linear(dict.fromkeys(self.cells, 1), "==", self.total, Phrase("sum" if self.cells[1:] else "one", {}))

    def heading(self, size: int) -> tuple[int, int] | None:
        """(down, right), if its cells are a whole diagonal."""
        return next((way for cells, way in diagonals(size) if cells == self.cells), None)

    def flaw(self, size: int) -> str | None:
        return None if self.heading(size) else "not-diagonal"

    def glyphs(self, rules: Rules) -> list[Glyph]:
        size, (down, right) = rules.size, self.heading(rules.size) or (1, 1)
        from_above = not 0 <= self.cells[0] // size - down < size
        side: Side = ("top" if down > 0 else "bottom") if from_above else "left" if right > 0 else "right"
        return [OutsideLabel((self.cells[0],), side, str(self.total) + ("\\" if down == right else "/"))]

    def fields(self, rules: Rules) -> dict[str, object]:
        return super().fields(rules) | {"last": self.cells[-1:]}

    @classmethod
    def sample(cls, digit: Sequence[int], rules: Rules, rng: Random) -> list[Self]:
        inner = [cells for cells, _ in diagonals(rules.size) if cells[0] < cells[-1]]
        chosen = (cells[:: rng.choice((1, -1))] for cells in rng.sample(inner, len(inner) // 2))
        return [cls(cells, sum(digit[cell] for cell in cells)) for cells in chosen]


def diagonals(size: int) -> Iterator[tuple[Cells, tuple[int, int]]]:
    """Each from either end, with its heading."""
    inside = range(size)
    for down, right in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        for row, column in (divmod(cell, size) for cell in range(size * size)):
            if row - down not in inside or column - right not in inside:
                places = ((row + down * at, column + right * at) for at in inside)
                yield tuple(r * size + c for r, c in places if r in inside and c in inside), (down, right)


@dataclass(frozen=True)
class View(Rule):
    """A row or a column, read from one side."""

    line: Line
    side: Annotated[Side, choice(*SIDES)]

    def seen(self, size: int) -> Cells:
        return self.line.cells(size)[:: 1 if self.side in ("left", "top") else -1]

    def flaw(self, size: int) -> str | None:
        return None if SIDES[self.side] == self.line.kind else "side"

    def fields(self, rules: Rules) -> dict[str, object]:
        return vars(self) | {"first": self.seen(rules.size)[:1]}


def _some_views(size: int, rng: Random) -> list[View]:
    views = [View(GridLine(kind, number + 1), side) for side, kind in SIDES.items() for number in range(size)]
    return [views[at] for at in sorted(rng.sample(range(len(views)), len(views) // 2))]


@dataclass(frozen=True)
class XSum(View):
    kind, key = "xsum", "x_sums"
    total: Number

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        return _x_sum([digit[cell] for cell in self.seen(rules.size)]) == self.total

    def constraints(self, rules: Rules) -> Iterator[Constraint]:
        cells, cases = self.seen(rules.size), []
        for count in range(1, rules.size + 1):
            others = [digit for digit in range(1, rules.size + 1) if digit != count]
            if sum(others[: count - 1]) <= self.total - count <= sum(others[::-1][: count - 1]):
                rest = Linear(dict.fromkeys(cells[1:count], 1), "==", self.total - count) if count > 1 else None
                cases.append(Alternative(Phrase("starts", {"count": SYMBOLS[count - 1]}), {cells[0]: count}, rest))
        counts = tuple(case.fixed[cells[0]] for case in cases)
        yield Either(cells, cases, Phrase("stated", {}), Machine(_counted, (counts,), (0, self.total)))

    def glyphs(self, rules: Rules) -> list[Glyph]:
        return [OutsideLabel((self.seen(rules.size)[0],), self.side, f"x{self.total}")]

    @classmethod
    def sample(cls, digit: Sequence[int], rules: Rules, rng: Random) -> list[Self]:
        views = _some_views(rules.size, rng)
        return [cls(view.line, view.side, _x_sum([digit[cell] for cell in view.seen(rules.size)])) for view in views]


def _x_sum(digits: list[int]) -> int:
    return sum(digits[: digits[0]])


def _counted(counts: tuple[int, ...], state: tuple[int, int], place: int, digit: int) -> tuple[int, int] | None:
    """The state is how many cells are still to be added, and what they must make."""
    count, left = state if place else (digit, state[1])
    if not count:
        return state
    fails = digit > left or (count == 1 and digit != left) or (not place and digit not in counts)
    return None if fails else (count - 1, left - digit)


@dataclass(frozen=True)
class Skyscraper(View):
    kind, key = "skyscraper", "skyscrapers"
    count: Number

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        return _visible([digit[cell] for cell in self.seen(rules.size)]) == self.count

    def constraints(self, rules: Rules) -> Iterator[Constraint]:
        cells = self.seen(rules.size)
        nodes = tuple(map(cell_node, cells))
        taller = (
            Node(">", (nodes[at], Node("max", nodes[:at]) if at > 1 else nodes[0])) for at in range(1, len(cells))
        )
        node = Node("==", (Node("+", tuple(taller)), number_node(self.count - 1)))
        yield Scan(cells, node, Machine(_rising, (rules.size,), (0, self.count)), Phrase("stated", {}))

    def why(self, fitting: Fitting, rules: Rules) -> list[Reason]:
        """The cell at a place hides all behind it that are lower, and leaves room for no more than are higher."""
        cells, top = self.seen(rules.size), rules.size
        tallest = top - self.count + 1
        if self.count == 1:
            return [Reason(Phrase("alone", {}), {cells[0]: range(top)} | dict.fromkeys(cells[1:], (top,)))]
        hiding = {cell: range(tallest + at + 1, top + 1) for at, cell in enumerate(cells)}
        return [Reason(Phrase("hides", {"tallest": SYMBOLS[tallest - 1]}), {**hiding})]

    def glyphs(self, rules: Rules) -> list[Glyph]:
        return [OutsideLabel((self.seen(rules.size)[0],), self.side, f"s{self.count}")]

    @classmethod
    def sample(cls, digit: Sequence[int], rules: Rules, rng: Random) -> list[Self]:
        views = _some_views(rules.size, rng)
        return [cls(view.line, view.side, _visible([digit[cell] for cell in view.seen(rules.size)])) for view in views]


def _visible(digits: list[int]) -> int:
    return 1 + sum(before < after for before, after in pairwise(accumulate(digits, max)))


def _rising(size: int, state: tuple[int, int], place: int, digit: int) -> tuple[int, int] | None:
    """The state is the tallest so far, and how many more must be seen. The tallest of all is the last of them."""
    tallest, left = (digit, state[1] - 1) if digit > state[0] else state
    fails = left < 0 or (tallest == size) != (left == 0) or (place == size - 1 and left)
    return None if fails else (tallest, left)
