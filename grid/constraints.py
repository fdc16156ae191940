"""Constraints: what every rule lowers to, besides houses, and all that techniques, search and the checker see of it.

Each is a formula, and is reasoned about by its form alone, so a sum is the same whether a cage or a clue states it.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from whydoku.grid.bits import CellMask, mask_of
from whydoku.grid.clues.expression import (
    COMPARISONS,
    Node,
    Values,
    cell_node,
    evaluator,
    linear_node,
    number_node,
    terms_of,
)
from whydoku.grid.clues.intervals import Span, Spans, spanner
from whydoku.grid.clues.parser import Names, Parsed, parse
from whydoku.grid.rules import LARGEST_SIZE, Cells, RuleId


class Phrase(NamedTuple):
    """A message among those of a rule, and its fields beyond the rule's own."""

    key: str
    fields: Mapping[str, object]


class LinearForm(NamedTuple):
    """The sum of weight * cell, plus the constant, compared with 0 by `op`: "==", "<=" or "!="."""

    weights: dict[int, int]
    constant: int
    op: str


class Order(NamedTuple):
    """The cell `high` exceeds `low` by at least `gap`, which is 1 or 0."""

    low: int
    high: int
    gap: int


class Arithmetic(NamedTuple):
    """The cells multiply (`*`) or add up (`+`) to the target, those in `minus` being taken away."""

    op: str
    target: int
    minus: CellMask = 0


class Machine(NamedTuple):
    """Reads a constraint's cells in order: `step(*settings, state, place, digit)` is the next state, or None to fail.

    The engine uses it where the fillings are too many to try. The checker still reads the formula.
    """

    step: Callable[..., Any]
    settings: tuple[Hashable, ...]
    start: Hashable = 0


class Constraint:
    """`says` states it in the words of its rule; a written clue is quoted instead."""

    source = RuleId("", 0)  # the rule that it comes from; a layout fills this in
    name = ""  # as proofs cite it: cage7, or thermo1:part2 where the rule has several
    symbol = ""  # how a player would join the digits of a combination, if not by + or *
    machine: Machine | None = None

    def __init__(self, node: Node, says: Phrase | None = None) -> None:
        self.node = node
        self.says = says
        self.cells: Cells = node.cells()

    @cached_property
    def _evaluate(self) -> Callable[[Values], int]:
        return evaluator(self.node)

    def holds(self, values: Values) -> bool:
        try:
            return bool(self._evaluate(values))
        except ArithmeticError:
            return False

    @cached_property
    def span(self) -> Callable[[Spans], Span]:
        """It gives FALSE if the condition cannot hold within these bounds."""
        return spanner(self.node)

    @cached_property
    def linear(self) -> LinearForm | None:
        op = self.node.op
        if op not in COMPARISONS:
            return None
        left, right = self.node.args[::-1] if op[0] == ">" else self.node.args
        terms = terms_of(Node("+", (left, Node("neg", (right,)))))
        if terms is None:
            return None
        weights = dict.fromkeys(self.cells, 0)
        for weight, cell in terms:
            if cell is not None:
                weights[cell] += weight
        constant = sum(weight for weight, cell in terms if cell is None) + (op in ("<", ">"))
        kept = {cell: weight for cell, weight in weights.items() if weight}
        return LinearForm(kept, constant, op if op in ("==", "!=") else "<=")

    @cached_property
    def order(self) -> Order | None:
        """For a plain comparison of two cells, such as an inequality sign."""
        op, cells = self.node.op, self.cells
        if op[0] not in "<>" or len(cells) != 2 or any(arg.op != "cell" for arg in self.node.args):
            return None
        low, high = cells if op[0] == "<" else cells[::-1]
        return Order(low, high, int("=" not in op))

    @cached_property
    def arithmetic(self) -> Arithmetic | None:
        """For a plain sum or product, in which each cell stands once."""
        linear = self.linear
        if linear and linear.op == "==" and self.cells and all(linear.weights.get(c) in (1, -1) for c in self.cells):
            sign = max(linear.weights.values())
            return Arithmetic("+", -sign * linear.constant, mask_of(c for c in self.cells if linear.weights[c] != sign))
        if self.product and self.product[1].op == "int" and self.product[1].number > 0:
            factors = [arg for side in self.node.args for arg in side.args]
            if factors == list(map(cell_node, self.cells)):
                return Arithmetic("*", self.product[1].number)
        return None

    @cached_property
    def solvable(self) -> tuple[int, ...]:
        """For an equation: the cells in which it is of the first degree."""
        if self.linear:
            return tuple(self.linear.weights) if self.node.op == "==" else ()
        both = Node("+", self.node.args)
        return tuple(cell for cell in self.cells if both.degree(cell) == 1) if self.node.op == "==" else ()

    @cached_property
    def _gap(self) -> Callable[[Values], int]:
        return evaluator(Node("+", (self.node.args[0], Node("neg", self.node.args[1:]))))

    def line_in(self, cell: int, values: Mapping[int, int]) -> tuple[int, int]:
        """(a, b) such that, with these values of the others, the equation is a * cell == b. The cell is `solvable`."""
        try:
            at_0, at_1 = (self._gap({**values, cell: value}) for value in (0, 1))
        except ArithmeticError:
            return 0, 1
        return at_1 - at_0, -at_0

    @cached_property
    def product(self) -> tuple[tuple[int, ...], Node] | None:
        """For `a * b * ... == total`: the cells that stand as factors, and the total."""
        if self.node.op == "==" and self.linear is None:
            for side, total in (self.node.args, self.node.args[::-1]):
                if side.op == "*":
                    return tuple(dict.fromkeys(arg.number for arg in side.args if arg.op == "cell")), total
        return None


class Formula(Constraint):
    """Any condition in the clue language."""


class Scan(Constraint):
    """A condition on a row of `cells`, which a machine reads in that order."""

    def __init__(self, cells: Cells, node: Node, machine: Machine, says: Phrase) -> None:
        super().__init__(any_of([node]) if node.op == "and" else node, says)
        self.cells, self.machine = cells, machine


class Run(Constraint):
    """Cells that all differ hold the digits from `low` up, in any order."""

    def __init__(self, cells: Cells, low: int) -> None:
        self.digits = tuple(range(low, low + len(cells)))
        limits = (">=", low), ("<=", self.digits[-1])
        super().__init__(Node("and", tuple(compared(cell, op, limit) for cell in cells for op, limit in limits)))


def compared(cell: int, op: str, number: int) -> Node:
    return Node(op, (cell_node(cell), number_node(number)))


def any_of(cases: Sequence[Node]) -> Node:
    """A lone case gets a false partner, or the checker would take its conjuncts for parts of the rule."""
    return Node("or", tuple(cases) if cases[1:] else (*cases, number_node(0))) if cases else number_node(0)


class Linear(Constraint):
    def __init__(self, weights: Mapping[int, int], op: str, constant: int, says: Phrase | None = None) -> None:
        terms = linear_node((weight, cell) for cell, weight in weights.items())
        super().__init__(Node(op, (terms, number_node(constant))), says)


class Pair(Constraint):
    """`test` is a formula in a and b. Any constraint on just two cells gives chains weak links."""

    def __init__(self, a: int, b: int, test: str, says: Phrase | None = None, symbol: str = "") -> None:
        names = Names({name: Parsed(cell_node(cell), (1, LARGEST_SIZE)) for name, cell in (("a", a), ("b", b))})
        super().__init__(parse(test, names, 0), says)
        self.symbol = symbol
        self.machine = Machine(_pair_step, (test, self.cells[0] != a))


def _pair_step(test: str, swapped: bool, first: int, place: int, digit: int) -> int | None:
    if not place:
        return digit
    return 0 if _pair_test(test)((digit, first) if swapped else (first, digit)) else None


@lru_cache(maxsize=1024)
def _pair_test(test: str) -> Callable[[Values], bool]:
    return Pair(0, 1, test).holds


class Alternative(NamedTuple):
    """One case of an Either: some cells have `fixed` digits, and others meet the `rest`. Cases may share a label."""

    label: Phrase
    fixed: Mapping[int, int]
    rest: Constraint | None = None


class Either(Constraint):
    """One of some cases holds. Its fillings are listed case by case."""

    def __init__(
        self, cells: Cells, cases: Sequence[Alternative], says: Phrase | None = None, machine: Machine | None = None
    ) -> None:
        nodes = []
        for _, fixed, rest in cases:
            parts = [compared(cell, "==", digit) for cell, digit in fixed.items()]
            nodes.append(Node("and", (*parts, rest.node) if rest else tuple(parts)))
        super().__init__(any_of(nodes), says)
        self.cases, self.machine = cases, machine
        self.cells = tuple(cell for cell in cells if cell in self.cells)
