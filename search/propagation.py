"""Search on a grid with constraints, in the kernel. Each constraint narrows through its own decision diagram."""

from array import array
from collections.abc import Iterator
from itertools import chain, combinations

from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.diagrams import diagram_of
from whydoku.grid.layout import LazyTable, flatten, per_thread
from whydoku.grid.rules import RuleId
from whydoku.grid.state import State
from whydoku.grid.layout import Layout
from whydoku.grid.totals import left_over
from whydoku.kernels.propagation import Diagram, Propagation
from whydoku.search.exact_cover import count_solutions, each_solution

_MOST_LEFT_OVER = 6  # cells of an area whose total is worth a diagram


def kernel_for(layout: Layout, without: frozenset[RuleId] = frozenset()) -> Propagation | None:
    """None if some constraint has no diagram."""
    size, cells = layout.size, range(layout.cell_count)
    houses = [house for house in layout.houses if house.source not in without]
    peers = LazyTable(lambda cell: union(h.cell_mask for h in houses if h.cell_mask >> cell & 1) & ~(1 << cell))
    constraints = [constraint for constraint in layout.constraints if constraint.source not in without]
    totals = [] if without else list(left_over(layout, min(_MOST_LEFT_OVER, size - 1)))
    complete = [house for house in houses if house.complete]
    scopes, diagrams = [house.cells for house in complete], []
    for constraint in (*constraints, *totals):
        if not constraint.cells and constraint.holds(()):
            continue
        if (edges := diagram_of(constraint, size, peers)) is None:
            return None
        scopes.append(constraint.cells)
        diagrams.append(Diagram(array("i", constraint.cells), *edges))
    watchers: list[list[int]] = [[] for _ in cells]
    for number, scope in enumerate(scopes):
        for cell in scope:
            watchers[cell].append(number)
    crossings = array("i")
    for pair in combinations(enumerate(complete), 2):
        if (shared := pair[0][1].cell_mask & pair[1][1].cell_mask).bit_count() > 1:
            for number, house in pair:
                crossings.extend((number, mask_of(at for at, cell in enumerate(house.cells) if shared >> cell & 1)))
    return Propagation(
        size,
        *flatten([members(peers[cell]) for cell in cells]),
        array("i", chain.from_iterable(house.cells for house in complete)),
        *flatten(watchers),
        crossings,
        diagrams,
    )


spare_kernel = per_thread(kernel_for)


class PropagationSearch:
    def __init__(self, state: State, kernel: Propagation, most_nodes: int | None = None) -> None:
        self._kernel, self._most_nodes, size = kernel, most_nodes, state.layout.size
        kernel.start([state.live >> cell * size & (1 << size) - 1 for cell in range(size * size)])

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
