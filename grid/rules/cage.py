"""The cages of killer Sudoku and KenKen. They are read in formats/cagefile.py, which also takes a map of letters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod

from whydoku.grid.clues.expression import Node, cell_node, number_node
from whydoku.grid.constraints import Constraint, Formula, Linear, Pair, Phrase
from whydoku.grid.geometry import connected
from whydoku.grid.glyphs import CornerMark, Glyph, Outline
from whydoku.grid.rules import Cells, Distinct, Rule, Rules

_FORMS = {"+": "sum", "*": "product", "-": "difference", "/": "quotient"}


@dataclass(frozen=True)
class Cage(Rule):
    kind = "cage"
    cells: Cells
    op: str
    target: int
    distinct: bool

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        held, target = [digit[cell] for cell in self.cells], self.target
        low, high = min(held), max(held)
        makes = {
            "+": sum(held) == target,
            "*": prod(held) == target,
            "-": high - low == target,
            "/": high == low * target,
        }
        return makes[self.op] and (not self.distinct or len(set(held)) == len(held))

    def constraints(self, rules: Rules) -> Iterator[Distinct | Constraint]:
        cells, target = self.cells, self.target
        says = Phrase(_FORMS[self.op] if cells[1:] else "one-cell", {})
        if self.distinct:
            yield Distinct(cells)
        if self.op == "+":
            yield Linear(dict.fromkeys(cells, 1), "==", target, says)
        elif self.op == "*":
            yield Formula(Node("==", (Node("*", tuple(map(cell_node, cells))), number_node(target))), says)
        else:
            test = f"abs(a - b) == {target}" if self.op == "-" else f"a == {target} * b or b == {target} * a"
            yield Pair(cells[0], cells[1], test, says, symbol=self.op)

    def glyphs(self, rules: Rules) -> list[Glyph]:
        drawn: list[Glyph] = [Outline(self.cells, wall=False), CornerMark((self.cells[0],), self._label(rules))]
        return drawn if connected(self.cells, rules.size) else []

    def notes(self, rules: Rules) -> list[str]:
        repeats = {cage.distinct for cage in _cages(rules) if cage.cells[1:]}
        both = ["some-distinct"] if len(repeats) > 1 else ["distinct" if each else "repeats" for each in repeats]
        return ["sums" if _only_sums(rules) else "operations", *both]

    def fields(self, rules: Rules) -> dict[str, object]:
        distinct = tuple(cage.cells[0] for cage in _cages(rules) if cage.distinct)
        return super().fields(rules) | {"label": self._label(rules), "distinct": distinct}

    def _label(self, rules: Rules) -> str:
        """As printed puzzles have it: the operation is left out where it goes without saying."""
        return f"{self.target}{self.op if self.cells[1:] and not _only_sums(rules) else ''}"


def _cages(rules: Rules) -> list[Cage]:
    return [rule for rule in rules.stated if isinstance(rule, Cage)]


def _only_sums(rules: Rules) -> bool:
    return all(cage.op == "+" for cage in _cages(rules))
