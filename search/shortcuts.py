"""Stronger propagators, for a search whose tree nobody looks at. Each is built only where that is cheap."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence

from whydoku.grid.clues.elimination import eliminating, unknowns
from whydoku.grid.clues.expression import Node, linear_node
from whydoku.grid.constraints import Constraint, Either
from whydoku.grid.state import State
from whydoku.grid.tables import TooMany, digit_sets, loose_ways, rows
from whydoku.search.narrowing import Narrow, Scale, by_rows, by_sets

_WORK = 400_000  # rows tried, over all of a puzzle's constraints
_WORK_EACH = 60_000
_BLIND_TRIALS = 8_000
_WIDEST_DOMAIN = 64
_MOST_EQUATIONS = 60


class Shortcuts:
    def __init__(self, state: State, scale: Scale, domains: list[int], peers: Mapping[int, int]) -> None:
        self.state, self.scale, self.domains, self.peers = state, scale, domains, peers
        self.work = _WORK

    def drop_non_factors(self, constraint: Constraint) -> None:
        if constraint.product and constraint.product[1].op == "int" and (total := constraint.product[1].number):
            for cell in constraint.product[0]:
                self.domains[cell] = self.scale.keep(self.domains[cell], lambda value: value and total % value == 0)

    def exact(self, constraint: Constraint) -> Narrow | None:
        """A propagator that lists the ways to meet the constraint, if there are few."""
        layout, live, cells, linear = self.state.layout, self.state.live, constraint.cells, constraint.linear
        too_wide = not cells or max(self.domains[cell].bit_count() for cell in cells) > _WIDEST_DOMAIN
        if too_wide or self.work < 0 or constraint.node.op == "!=" or (linear and linear.op != "=="):
            return None
        bit = {value: 1 << rank for rank, value in enumerate(self.scale)}
        work = _WORK_EACH if linear or constraint.arithmetic else _BLIND_TRIALS
        try:
            if isinstance(constraint, Either):
                loose = (way.allows for way in loose_ways(layout, constraint, live))
                return by_rows([[(way & layout.unit_mask[c]) >> c * layout.size for c in cells] for way in loose])
            as_stated = self.peers is layout.peers
            if len(cells) > 4 and as_stated and (sets := digit_sets(layout, constraint, live)) is not None:
                return by_sets([sum(map(bit.__getitem__, digits)) for digits in sets])
            found = rows(constraint, [self.scale.values(self.domains[cell]) for cell in cells], self.peers, work)
        except TooMany:
            self.work -= work
            return None
        self.work -= len(found)
        return by_rows([list(map(bit.__getitem__, row)) for row in found])


def linear_consequences(constraints: Sequence[Constraint]) -> Iterator[Constraint]:
    """What linear constraints say together. Their bounds alone would creep through a wide domain value by value.

    An inequality joins in as an equation with a slack, which is not negative. Its key is the constraint.
    """
    equations: dict[str, list[dict[int | Constraint | None, int]]] = {"==": [], "<=": [], "!=": []}
    for constraint in constraints:
        if (linear := constraint.linear) and len(equations[linear.op]) < _MOST_EQUATIONS:
            slack = [(constraint, 1)] * (linear.op == "<=")
            equations[linear.op].append(dict([*linear.weights.items(), (None, linear.constant), *slack]))
    reduced = equations["=="].copy()
    deque(eliminating(reduced), maxlen=0)
    limits = (row for row in eliminating(reduced + equations["<="]) if len(unknowns(row)) < 2)
    for row in [*(row for row in reduced if row not in equations["=="]), *limits]:
        ops = {"<=" if weight > 0 else ">=" for key, weight in row.items() if isinstance(key, Constraint)}
        if len(ops) < 2:
            terms = linear_node((weight, key) for key, weight in row.items() if not isinstance(key, Constraint))
            yield Constraint(Node(min(ops, default="=="), (terms, Node("int"))))
