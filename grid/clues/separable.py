"""Comparisons of sums in which each term is about one variable, such as counts of statements like `A == 3`."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from whydoku.grid.clues.expression import Node, evaluator
from whydoku.grid.clues.intervals import is_bounded
from whydoku.grid.constraints import Constraint
from whydoku.grid.layout import Layout, per_layout

MOST_VALUES = 100  # of a variable, for a term to be tried with each

Levels = list[list[tuple[int, int]]]  # for each cell: what it can add, rising, with the mask of the values that do


class Separable(NamedTuple):
    """The constant and what each cell's value `adds` come to 0, or if not `exact`, to 0 at most."""

    constant: int
    adds: dict[int, dict[int, int]]
    exact: bool

    def levels(self, bit: Callable[[int, int], int]) -> Levels:
        """`bit` gives the mask of a cell's value."""
        return [
            [
                (amount, sum(bit(cell, value) for value in own if own[value] == amount))
                for amount in sorted({*own.values()})
            ]
            for cell, own in self.adds.items()
        ]

    def narrowed(self, levels: Levels, masks: Sequence[int]) -> list[int] | None:
        """Without the values that take the sum out of bounds. None if it is out of bounds anyway."""
        left = [[level for level in own if level[1] & mask] for own, mask in zip(levels, masks, strict=True)]
        rise = -self.constant - sum([own[0][0] for own in left])
        fall = self.constant + sum([own[-1][0] for own in left])
        if rise < 0 or (self.exact and fall < 0):
            return None
        kept = list(masks)
        for at, own in enumerate(left):
            low, high = own[-1][0] - fall if self.exact else own[0][0], own[0][0] + rise
            if low > own[0][0] or high < own[-1][0]:
                kept[at] &= sum([mask for amount, mask in own if low <= amount <= high])
        return kept


def _terms(node: Node, times: int) -> Iterator[tuple[int, Node]]:
    if node.op in ("+", "neg"):
        for arg in node.args:
            yield from _terms(arg, -times if node.op == "neg" else times)
    elif node.op == "*" and len(node.args) == 2 and node.args[0].op == "int":
        yield from _terms(node.args[1], times * node.args[0].number)
    else:
        yield times, node


@per_layout(4096)
def separable(layout: Layout, constraint: Constraint) -> Separable | None:
    """None for a linear constraint too, which needs no tables."""
    node, values = constraint.node, {cell: layout.variables[cell].values for cell in constraint.cells}
    if node.op not in ("==", "<", "<=", ">", ">=") or constraint.linear or not is_bounded(node):
        return None
    lesser, greater = node.args[::-1] if node.op[0] == ">" else node.args
    terms = [(times, term, term.cells()) for side in ((lesser, 1), (greater, -1)) for times, term in _terms(*side)]
    if any(cells[1:] for *_, cells in terms) or any(len(own) > MOST_VALUES for own in values.values()):
        return None
    constant, adds = int(node.op in ("<", ">")), {cell: dict.fromkeys(own, 0) for cell, own in values.items()}
    for times, term, cells in terms:
        value_of = evaluator(term)
        if not cells:
            constant += times * value_of(())
        for cell in cells:
            for value in values[cell]:
                adds[cell][value] += times * value_of({cell: value})
    return Separable(constant, adds, node.op == "==")
