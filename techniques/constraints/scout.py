"""Tries suppositions in the propagation kernel, to learn which are worth following. It records no reasons."""

from array import array
from collections.abc import Sequence

from whydoku.grid.bits import CandidateMask
from whydoku.grid.constraints import Constraint
from whydoku.grid.diagrams import Edges, diagram_of, domains_of, wiring
from whydoku.grid.layout import Layout, per_layout
from whydoku.kernels.propagation import Diagram, Propagation
from whydoku.techniques.budget import Budget

_CHANGES_PER_LOOK = 40  # of a domain in the kernel, that take as long as one look at a table


@per_layout(4096)
def _edges(layout: Layout, constraint: Constraint) -> Edges | None:
    return diagram_of(constraint, layout.size, layout.peers)


class Scout:
    def __init__(self, layout: Layout, constraints: Sequence[Constraint], budget: Budget) -> None:
        self._size, self._budget, self._paid = layout.size, budget, 0
        drawn = [(each.cells, edges) for each in constraints if (edges := _edges(layout, each))]
        tables = wiring(layout.size, layout.houses, layout.peers, [cells for cells, _ in drawn], locking=False)
        self._kernel = Propagation(layout.size, *tables, [Diagram(array("i", cells), *edges) for cells, edges in drawn])

    def refutable(self, live: CandidateMask, candidates: Sequence[int]) -> list[int]:
        kernel = self._kernel
        if not self._load(live):
            return list(candidates)
        lengths = {candidate: length for candidate in candidates if (length := kernel.refutation_length(candidate))}
        return sorted(lengths, key=lambda each: (lengths[each] + 20) / (kernel.gain(each, False) + 0.01))

    def gains(self, live: CandidateMask, candidates: Sequence[int], either_way: bool) -> dict[int, float]:
        """What removing each brings. With `either_way`, times what supposing it does."""
        kernel = self._kernel
        if not self._load(live):
            return dict.fromkeys(candidates, 1.0)
        return {c: (kernel.gain(c, False) + 0.01) * (kernel.gain(c, True) if either_way else 1) for c in candidates}

    def is_hopeless(self, live: CandidateMask) -> bool:
        return self._load(live) and self._kernel.is_hopeless(self._size)

    def _load(self, live: CandidateMask) -> bool:
        changes, self._paid = self._kernel.changes - self._paid, self._kernel.changes
        self._budget.spend(changes // _CHANGES_PER_LOOK)
        self._kernel.start(domains_of(live, self._size))
        return self._kernel.settle()
