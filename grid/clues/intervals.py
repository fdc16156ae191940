"""The least and greatest value that an expression can have while its cells stay within bounds."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce

from whydoku.grid.clues.expression import COMPARISONS, Node, is_truth

Span = tuple[int, int]
Spans = Mapping[int, Span] | Sequence[Span]  # by cell
FALSE: Span = (0, 0)
TRUE: Span = (1, 1)


def _truth(certain: bool, impossible: bool) -> Span:
    return (1, 1) if certain else FALSE if impossible else (0, 1)


def _times(a: Span, b: Span) -> Span:
    if a[0] >= 0 and b[0] >= 0:
        return a[0] * b[0], a[1] * b[1]
    corners = [x * y for x in a for y in b]
    return min(corners), max(corners)


def _quotient(a: Span, b: Span) -> Span:
    corners = [x // y for x in a for y in (*b, -1, 1) if y and b[0] <= y <= b[1]] or [0]
    return min(corners), max(corners)


def _remainder(a: Span, b: Span) -> Span:
    if b[0] == b[1] != 0 and a[0] // b[0] == a[1] // b[0]:
        return a[0] % b[0], a[1] % b[0]
    return min(0, b[0] + 1), max(0, b[1] - 1)


def _power(a: Span, b: Span) -> Span:
    exponents = [e for e in (b[0], b[0] + 1, b[1] - 1, b[1], 0, 1) if max(b[0], 0) <= e <= b[1]]
    corners = [x**e for x in (*a, 0) if a[0] <= x <= a[1] for e in exponents] or [0]
    return min(corners), max(corners)


def _equal(a: Span, b: Span) -> Span:
    return _truth(a[0] == a[1] == b[0] == b[1], a[1] < b[0] or b[1] < a[0])


def _not(a: Span) -> Span:
    return _truth(a == FALSE, a[0] > 0 or a[1] < 0)


def _and(a: Span, b: Span) -> Span:
    return a if a == FALSE else b if _not(a) == FALSE else (min(0, b[0]), max(0, b[1]))


def _or(a: Span, b: Span) -> Span:
    return b if a == FALSE else a if _not(a) == FALSE else (min(a[0], b[0]), max(a[1], b[1]))


def _distinct(spans: list[Span]) -> Span:
    fixed = [low for low, high in spans if low == high]
    differ = len(set(fixed)) == len(fixed)
    return _truth(differ and len(fixed) == len(spans), not differ)


_UNARY: dict[str, Callable[[Span], Span]] = {
    "neg": lambda a: (-a[1], -a[0]),
    "abs": lambda a: (max(a[0], -a[1], 0), max(-a[0], a[1])),
    "not": _not,
}
_FOLDED: dict[str, Callable[[Span, Span], Span]] = {
    "+": lambda a, b: (a[0] + b[0], a[1] + b[1]),
    "*": _times,
    "//": _quotient,
    "%": _remainder,
    "**": _power,
    "min": lambda a, b: (min(a[0], b[0]), min(a[1], b[1])),
    "max": lambda a, b: (max(a[0], b[0]), max(a[1], b[1])),
    "and": _and,
    "or": _or,
    "==": _equal,
    "!=": lambda a, b: _not(_equal(a, b)),
    "<": lambda a, b: _truth(a[1] < b[0], a[0] >= b[1]),
    "<=": lambda a, b: _truth(a[1] <= b[0], a[0] > b[1]),
    ">": lambda a, b: _truth(a[0] > b[1], a[1] <= b[0]),
    ">=": lambda a, b: _truth(a[0] >= b[1], a[1] < b[0]),
}


def combined(op: str, spans: list[Span]) -> Span:
    """The span of an operator's result. It covers the cases that have a value, so it may leave out division by zero."""
    if op in _UNARY:
        return _UNARY[op](spans[0])
    return _distinct(spans) if op == "distinct" else reduce(_FOLDED[op], spans)


def spanner(node: Node) -> Callable[[Spans], Span]:
    op, number = node.op, node.number
    if op == "int":
        return lambda _: (number, number)
    if op == "cell":
        return lambda spans: spans[number]
    args = [spanner(arg) for arg in node.args]
    if op in _FOLDED and len(args) == 2:
        fold, (first, second) = _FOLDED[op], args
        return lambda spans: fold(first(spans), second(spans))
    return lambda spans: combined(op, [arg(spans) for arg in args])


def is_plain(node: Node) -> bool:
    """Whether it is arithmetic whose bounds can be worked out at a glance."""
    return is_bounded(node, statements=False)


def is_bounded(node: Node, *, statements: bool = True) -> bool:
    """Whether it is made of plain arithmetic and statements, whose bounds the checker can follow."""
    if node.op == "**":
        return node.args[1].op == "int" and is_bounded(node.args[0], statements=statements)
    logical = node.op in COMPARISONS or (node.op in ("and", "or", "not") and all(map(is_truth, node.args)))
    known = node.op in ("int", "cell", "+", "*", "neg", "abs", "min", "max") or (statements and logical)
    return known and all(is_bounded(arg, statements=statements) for arg in node.args)
