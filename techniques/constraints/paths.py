"""The ways of a long constraint, as the paths of its decision diagram."""

from array import array

from whydoku.grid.bits import CandidateMask, members
from whydoku.grid.constraints import Constraint
from whydoku.grid.diagrams import Edges, diagram_of
from whydoku.grid.layout import Layout, per_thread
from whydoku.grid.tables import TooMany
from whydoku.kernels.propagation import Diagram

_LONGEST_TRIED = 3  # cells of a constraint whose ways are quicker to try one by one


class Paths:
    def __init__(self, layout: Layout, constraint: Constraint, edges: Edges) -> None:
        self._layout, self._shifts = layout, [cell * layout.size for cell in constraint.cells]
        self._diagram = Diagram(array("i", constraint.cells), *edges)

    def used(self, live: CandidateMask) -> CandidateMask:
        """The candidates of the ways that lie among these."""
        digits = (1 << self._layout.size) - 1
        kept = self._diagram.supported([live >> shift & digits for shift in self._shifts])
        return sum([domain << shift for domain, shift in zip(kept or (), self._shifts, strict=False)])

    def ways(self, most: int) -> list[CandidateMask]:
        """Those that the last call of `used` found."""
        if self._diagram.path_count() > most:
            raise TooMany
        reaching, conflicts = {0: [0]}, self._layout.conflicts
        for place, shift in enumerate(self._shifts):
            onward: dict[int, list[int]] = {}
            for tail, head, digits in self._diagram.live_edges(place):
                for candidate in members(digits << shift):
                    bit, rivals = 1 << candidate, conflicts[candidate]
                    onward.setdefault(head, []).extend([way | bit for way in reaching[tail] if not way & rivals])
            reaching = onward
        return sorted(way for ways in reaching.values() for way in ways)


@per_thread
def _known(layout: Layout) -> dict[Constraint, Paths | None]:
    return {}


def paths_of(layout: Layout, constraint: Constraint) -> Paths | None:
    """For the rules that have words of their own. A cage is worked by its sets of digits instead."""
    if (
        not constraint.says
        or constraint.source.kind == "cage"
        or not _LONGEST_TRIED < len(constraint.cells) <= max(layout.size, 12)
    ):
        return None
    if constraint not in (known := _known(layout)):
        edges = diagram_of(constraint, layout.size, layout.peers)
        known[constraint] = edges and Paths(layout, constraint, edges)
    return known[constraint]
