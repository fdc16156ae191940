"""Lines whose digits lie in a range: a renban holds a run of digits, and a between line lies between its ends."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from whydoku.grid.clues.expression import Node, cell_node
from whydoku.grid.constraints import Alternative, Constraint, Either, Machine, Pair, Phrase, Run, Scan, any_of
from whydoku.grid.glyphs import Disc, Glyph
from whydoku.grid.rules import SYMBOLS, Distinct, Fitting, Reason, Rules
from whydoku.grid.rules.lines import LineRule


@dataclass(frozen=True)
class Renban(LineRule):
    kind, key, letter = "renban", "renbans", "r"

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        digits = sorted(digit[cell] for cell in set(self.cells))
        return digits == list(range(digits[0], digits[0] + len(digits)))

    def constraints(self, rules: Rules) -> Iterator[Distinct | Constraint]:
        cells = tuple(dict.fromkeys(self.cells))
        count, says = len(cells), Phrase("run", {})
        yield Distinct(cells)
        if count == 2:
            yield Pair(cells[0], cells[1], "abs(a - b) == 1", says)
        elif count < rules.size:
            cases = [
                Alternative(
                    Phrase("from", {"low": SYMBOLS[at], "high": SYMBOLS[at + count - 1]}), {}, Run(cells, at + 1)
                )
                for at in range(rules.size - count + 1)
            ]
            yield Either(cells, cases, says, Machine(_within, (count,), (rules.size, 1)))


def _within(count: int, ends: tuple[int, int], place: int, digit: int) -> tuple[int, int] | None:
    low, high = min(ends[0], digit), max(ends[1], digit)
    return (low, high) if high - low < count else None


@dataclass(frozen=True)
class Between(LineRule):
    kind, key, letter, shortest = "between", "between_lines", "b", 3

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        low, high = sorted((digit[self.cells[0]], digit[self.cells[-1]]))
        return all(low < digit[cell] < high for cell in self.cells[1:-1])

    def flaw(self, size: int) -> str | None:
        ends = self.cells[0], self.cells[-1]
        return super().flaw(size) or (
            "doubles-back" if sum(map(ends.__contains__, self.cells)) > 2 or ends[0] == ends[1] else None
        )

    def constraints(self, rules: Rules) -> Iterator[Constraint]:
        ends, inner = (self.cells[0], self.cells[-1]), tuple(dict.fromkeys(self.cells[1:-1]))
        cases = [
            Node("and", tuple(_less(*pair) for cell in inner for pair in ((low, cell), (cell, high))))
            for low, high in (ends, ends[::-1])
        ]
        yield Scan(ends + inner, any_of(cases), Machine(_between, (), ()), Phrase("inside", {"inner": inner}))

    def why(self, fitting: Fitting, rules: Rules) -> list[Reason]:
        (first, *inner, last), top, kept = self.cells, rules.size, fitting({})
        digits = range(1, top + 1)
        below = max(fitting({first: digits, last: [top]})[first]) + 1
        above = min(fitting({first: [1], last: digits})[last]) - 1
        limits = {"below": SYMBOLS[below - 1], "above": SYMBOLS[above - 1]}
        circles = Reason(Phrase("circles", limits), dict.fromkeys((first, last), range(below, above + 1)))
        reasons = [circles]
        for low, high in ((first, last), (last, first)):
            if kept[low][-1] < below and kept[high][0] > above and kept[low][-1] < kept[high][0]:
                says = Phrase("lower", limits | {"low": (low,), "high": (high,)})
                reasons = [Reason(says, {low: range(below, top + 1), high: range(1, above + 1)})]
        least, most = min(kept[first] + kept[last]), max(kept[first] + kept[last])
        beyond = [digit for digit in digits if not least < digit < most]
        says = Phrase("within", {"least": SYMBOLS[least - 1], "most": SYMBOLS[most - 1]})
        return [*reasons, Reason(says, dict.fromkeys(inner, beyond))]

    def glyphs(self, rules: Rules) -> list[Glyph]:
        return [Disc(self.cells[:1], filled=False), Disc(self.cells[-1:], filled=False), *super().glyphs(rules)]

    def fields(self, rules: Rules) -> dict[str, object]:
        return super().fields(rules) | {"ends": (self.cells[0], self.cells[-1])}


def _less(low: int, high: int) -> Node:
    return Node("<", (cell_node(low), cell_node(high)))


def _between(ends: tuple[int, ...], place: int, digit: int) -> tuple[int, ...] | None:
    if place < 2:
        return tuple(sorted((*ends, digit)))
    return ends if ends[0] < digit < ends[1] else None
