"""Parsed clues, and their value for given numbers. Operators mean what they mean in Python."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import prod
from typing import NamedTuple

Values = Sequence[int] | Mapping[int, int]  # by cell
COMPARISONS: dict[str, Callable[[int, int], int]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Node(NamedTuple):
    """`op` is an operator, a function, "neg", or a leaf: "int" with its `number`, or "cell" with the cell's."""

    op: str
    args: tuple["Node", ...] = ()
    number: int = 0

    def cells(self) -> tuple[int, ...]:
        """In order of first mention."""
        if self.op == "cell":
            return (self.number,)
        return tuple(dict.fromkeys(cell for arg in self.args for cell in arg.cells()))

    def size(self) -> int:
        return 1 + sum(arg.size() for arg in self.args)

    def degree(self, cell: int) -> int:
        """As a polynomial in this cell, and more than 1 if it is none."""
        if self.op == "cell":
            return int(self.number == cell)
        degrees = [arg.degree(cell) for arg in self.args]
        return max(degrees) if self.op in ("+", "neg") else sum(degrees) if self.op == "*" else 2 * any(degrees)


def is_truth(node: Node) -> bool:
    """Whether its form alone shows that it is 0 or 1."""
    joined = node.op in ("and", "or") and all(map(is_truth, node.args))
    return joined or node.op in COMPARISONS or node.op in ("not", "distinct")


def membership(node: Node) -> tuple[Node, tuple[Node, ...]] | None:
    """For `thing in (item, ...)`."""
    if node.op == "or" and all(arg.op == "==" and arg.args[0] == node.args[0].args[0] for arg in node.args):
        return node.args[0].args[0], tuple(arg.args[1] for arg in node.args)
    return None


def cell_node(cell: int) -> Node:
    return Node("cell", (), cell)


def number_node(number: int) -> Node:
    return Node("int", (), number)


Term = tuple[int, int | None]  # a coefficient and its cell, or a constant and None


def terms_of(node: Node, scale: int = 1) -> list[Term] | None:
    """A linear expression multiplied out, with its terms as written and not yet collected; None if it is not linear."""
    if node.op in ("int", "cell"):
        return [(scale, node.number)] if node.op == "cell" else [(scale * node.number, None)]
    if node.op == "neg":
        return terms_of(node.args[0], -scale)
    if node.op == "+":
        parts = [terms_of(arg, scale) for arg in node.args]
        return None if None in parts else [term for part in parts for term in part or ()]
    varying = [arg for arg in node.args if arg.cells()]
    try:
        if not varying:
            return [(scale * evaluator(node)(()), None)]
        if node.op == "*" and len(varying) == 1:
            return terms_of(varying[0], scale * prod(evaluator(arg)(()) for arg in node.args if not arg.cells()))
    except ArithmeticError:
        pass
    return None


def _power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise ArithmeticError("a negative power is not a whole number")
    return int(base**exponent)


_BINARY = COMPARISONS | {"//": operator.floordiv, "%": operator.mod, "**": _power}
_OF_TWO: dict[str, Callable[[int, int], int]] = {"+": operator.add, "*": operator.mul}
_UNARY: dict[str, Callable[[int], int]] = {"neg": operator.neg, "abs": abs, "not": operator.not_}
_OF_LIST: dict[str, Callable[[list[int]], int]] = {
    "+": sum,
    "*": prod,
    "min": min,
    "max": max,
    "distinct": lambda values: len(set(values)) == len(values),
}


def _names_a_value(node: Node) -> bool:
    return node.op == "==" and (node.args[0].op, node.args[1].op) == ("cell", "int")


def evaluator(node: Node) -> Callable[[Values], int]:
    """The expression as a function. It raises ArithmeticError where there is no value, as on division by zero."""
    op, number = node.op, node.number
    if op == "int":
        return lambda _: number
    if op == "cell":
        return operator.itemgetter(number)
    if among := membership(node):
        if all(item.op == "int" for item in among[1]):
            thing, numbers = evaluator(among[0]), {item.number for item in among[1]}
            return lambda values: thing(values) in numbers
        if among[1][1:] and all(item.op == "cell" for item in among[1]):
            thing, items = evaluator(among[0]), operator.itemgetter(*(item.number for item in among[1]))
            return lambda values: thing(values) in items(values)
    if op == "+" and node.args[1:] and all(map(_names_a_value, node.args)):
        cells = operator.itemgetter(*(arg.args[0].number for arg in node.args))
        named = [arg.args[1].number for arg in node.args]
        return lambda values: sum(map(operator.eq, cells(values), named))
    args = [evaluator(arg) for arg in node.args]
    first, last = args[0], args[-1]
    if op in _UNARY:
        unary = _UNARY[op]
        return lambda values: unary(first(values))
    if op in _BINARY or (op in _OF_TWO and len(args) == 2):
        binary, right = _BINARY.get(op) or _OF_TWO[op], node.args[1]
        if right.op == "int":
            number = right.number
            return lambda values: binary(first(values), number)
        return lambda values: binary(first(values), last(values))
    if op in _OF_LIST:
        combine = _OF_LIST[op]
        return lambda values: combine([arg(values) for arg in args])
    decisive = op == "or"

    def short_circuit(values: Values) -> int:
        for arg in args:
            if bool(value := arg(values)) == decisive:
                break
        return value

    return short_circuit


def linear_node(terms: Iterable[Term]) -> Node:
    """The sum of some terms, collected."""
    weights: dict[int | None, int] = {}
    for weight, cell in terms:
        weights[cell] = weights.get(cell, 0) + weight
    constant = weights.pop(None, 0)
    nodes = []
    for cell, weight in [*weights.items(), (None, constant)]:
        node = Node("int", (), abs(weight))
        if cell is not None:
            node = Node("cell", (), cell) if abs(weight) == 1 else Node("*", (node, Node("cell", (), cell)))
        if weight:
            nodes.append(node if weight > 0 else Node("neg", (node,)))
    nodes.sort(key=lambda node: node.op == "neg")
    return Node("+", tuple(nodes)) if len(nodes) > 1 else nodes[0] if nodes else Node("int")
