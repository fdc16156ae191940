"""Search on a grid with constraints, in the kernel. Each constraint narrows through its own decision diagram."""

from array import array
from collections.abc import Iterator

from whydoku.grid.bits import mask_of, union
from whydoku.grid.combinations import as_constraint, equations, house_sums, short_sums, shortened
from whydoku.grid.constraints import Constraint
from whydoku.grid.diagrams import diagram_of, domains_of, wiring
from whydoku.grid.layout import Layout, LazyTable, per_thread
from whydoku.grid.rules import RuleId
from whydoku.grid.state import State
from whydoku.grid.totals import left_over
from whydoku.kernels.propagation import Diagram, Propagation
from whydoku.search.exact_cover import count_solutions, each_solution

_MOST_LEFT_OVER = 6  # cells of an area whose total is worth a diagram


def kernel_for(layout: Layout, without: frozenset[RuleId] = frozenset()) -> Propagation | None:
    """None if some constraint has no diagram."""
    size, houses = layout.size, [house for house in layout.houses if house.source not in without]
    peers = LazyTable(lambda cell: union(h.cell_mask for h in houses if h.cell_mask >> cell & 1) & ~(1 << cell))
    constraints = [constraint for constraint in layout.constraints if constraint.source not in without]
    scopes, diagrams = [], []
    for constraint in constraints if without else _with_sums(layout):
        if not constraint.cells and constraint.holds(()):
            continue
        if (edges := diagram_of(constraint, size, peers)) is None:
            return None
        scopes.append(constraint.cells)
        diagrams.append(Diagram(array("i", constraint.cells), *edges))
    return Propagation(size, *wiring(size, houses, peers, scopes, locking=True), diagrams)


def _with_sums(layout: Layout) -> list[Constraint]:
    """The constraints, and short sums that follow. A long equation gives way to what is left of it beside houses."""
    houses = house_sums(layout).values()
    long = {
        term: as_constraint(layout, shortened(each, houses))
        for each in equations(layout)
        for term in each.terms
        if len(each.weights) > layout.size
    }
    sums = sorted((each for _, each in short_sums(layout)), key=lambda each: len(each.weights)) if long else []
    return [
        *(long.get(constraint, constraint) for constraint in layout.constraints),
        *left_over(layout, min(_MOST_LEFT_OVER, layout.size - 1)),
        *(as_constraint(layout, each) for each in sums[: 2 * len(long)]),
    ]


spare_kernel = per_thread(kernel_for)


class PropagationSearch:
    def __init__(self, state: State, kernel: Propagation, most_nodes: int | None = None) -> None:
        self._kernel, self._most_nodes = kernel, most_nodes
        kernel.start(domains_of(state.live, state.layout.size))

    @property
    def nodes(self) -> int:
        return self._kernel.nodes

    @property
    def found(self) -> int:
        return self._kernel.found

    def solutions(self) -> Iterator[int]:
        return map(mask_of, each_solution(self._kernel, self._most_nodes))

    def count(self, limit: int | None = None) -> int:
        return count_solutions(self._kernel, limit)
