"""Links: clues such as `Tea == Ukrainian` tie things together, wherever they turn out to be.

Things that are tied share their crosses. And if two of them cannot go together, nor can anything tied to them.
"""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from whydoku.grid.bits import mask_of
from whydoku.grid.constraints import Constraint
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.state import State
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.budget import Budget
from whydoku.techniques.clues.cases import EMPTY, Cases, extended
from whydoku.techniques.clues.model import concluded, gain, model_of, open_cells, placing
from whydoku.techniques.clues.support import Support, in_turn, is_tie, unsupported
from whydoku.techniques.step import Step

_MOST_CELLS = 4
_LONGEST_LINK = 3  # clues
_WORK = 400_000

Route = tuple[Constraint, ...]


class Tied(Support):
    """The parts are ties that join some things into one."""

    @property
    def cells(self) -> set[int]:
        return {cell for tie, _ in self.parts for cell in tie.cells}


class Link(NamedTuple):
    """By the clues of the `route`, two cells are the same or differ. Then `ends` are the two that are known to."""

    cells: tuple[int, int]
    route: Route
    ends: tuple[int, int] | None


class Linked(NamedTuple):
    """One clue, read with what links say about its things. The table joins them for the checker."""

    constraint: Constraint
    links: tuple[Link, ...]
    table: Cases

    @property
    def removed(self) -> int:
        return self.table.removed

    def only(self, wanted: int, state: State) -> "Linked":
        return self._replace(table=self.table.only(wanted, state))

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        return [self.table.line(state, write), *placing(step, state, write)]


@per_layout()
def routes_of(layout: Layout) -> dict[int, dict[int, Route]]:
    """For each cell: all those tied to it, each with the shortest row of ties that leads there."""
    ties: dict[int, list[Constraint]] = {}
    for tie in filter(is_tie, model_of(layout).constraints):
        for cell in tie.cells:
            ties.setdefault(cell, []).append(tie)
    routes: dict[int, dict[int, Route]] = {cell: {cell: ()} for cell in range(layout.cell_count)}
    for start, reached in routes.items():
        queue = [start]
        for cell in queue:
            for tie in ties.get(cell, ()):
                if (other := sum(tie.cells) - cell) not in reached:
                    reached[other] = (*reached[cell], tie)
                    queue.append(other)
    return routes


@per_layout()
def _links(layout: Layout) -> list[tuple[Constraint, tuple[Link, ...]]]:
    routes, constraints = routes_of(layout), model_of(layout).constraints
    apart = {frozenset(each.cells): each for each in constraints if each.node.op == "!=" and _is_bare(each)}

    def link(a: int, b: int) -> Link | None:
        if b in routes[a]:
            return Link((a, b), routes[a][b], None)
        found = []
        for (x, to_x), (y, to_y) in product(routes[a].items(), routes[b].items()):
            if layout.peers[x] >> y & 1:
                found.append(Link((a, b), (*to_x, *to_y), (x, y)))
            elif denial := apart.get(frozenset((x, y))):
                found.append(Link((a, b), (*to_x, *to_y, denial), (x, y)))
        return min(found, key=lambda each: len(each.route), default=None)

    listed = []
    for constraint in constraints:
        if len(constraint.cells) <= _MOST_CELLS and not is_tie(constraint) and constraint not in apart.values():
            links = filter(None, (link(*pair) for pair in combinations(constraint.cells, 2)))
            listed.append((constraint, tuple(each for each in links if 0 < len(each.route) <= _LONGEST_LINK)))
    return [(constraint, links) for constraint, links in listed if links]


def _is_bare(constraint: Constraint) -> bool:
    return all(arg.op == "cell" for arg in constraint.node.args)


def tied_things(state: State) -> Iterator[Step]:
    found, seen = [], set[int]()
    for cell, reached in routes_of(state.layout).items():
        if cell not in seen and len(reached) > 1:
            seen.update(reached)
            parts = in_turn([route[-1] for route in reached.values() if route], state)
            if parts:
                found.append(concluded("linked-clues", Tied(parts), state, Tied(parts).removed))
    return iter(sorted(found, key=lambda step: (not step.placements, -gain(state, step.eliminations))))


def linked_clues(state: State) -> Iterator[Step]:
    yield from tied_things(state)
    layout, budget = state.layout, Budget(_WORK)
    for constraint, links in _links(layout):
        if len(open_cells(constraint, state)) < 2:
            continue
        own = layout.candidates_in(mask_of(constraint.cells))
        for chosen in [*combinations(links, 1), *combinations(links, 2)]:
            table: Cases | None = EMPTY
            for each in dict.fromkeys([constraint, *(tie for link in chosen for tie in link.route)]):
                table = table and extended(table, each, state, budget, most_rows=60)
            if table and table.rows and table.removed & own & ~unsupported(constraint, state):
                pattern = Linked(constraint, chosen, table._replace(removed=table.removed & own))
                yield concluded("linked-clues", pattern, state, pattern.removed)
                break
