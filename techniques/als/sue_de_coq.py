"""Sue de Coq: n cells of two crossing houses whose digits, each kept to one of the houses, number just n."""

from array import array
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from whydoku.grid.bits import members, union
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.state import State
from whydoku.kernels.sue_de_coq import Crossings
from whydoku.kernels.tally import Tally
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.cover import open_in_any
from whydoku.techniques.step import Step
from whydoku.techniques.views import on_tally

SUE_DE_COQ = "sue-de-coq"
_WIDEST_CROSSING = 6


class SueDeCoq(NamedTuple):
    """Masks of candidates. Each wing keeps its digits to its house; the core's other digits lie in both."""

    houses: tuple[int, int]
    core: int
    wings: tuple[int, int]
    size: int  # cells

    def digits(self, layout: Layout) -> tuple[list[int], list[int], list[int]]:
        """Those of each wing, and those of the core alone."""
        first, second = map(layout.values_of, self.wings)
        return first, second, [value for value in layout.values_of(self.core) if value not in first + second]

    def covers(self, layout: Layout) -> list[list[int]]:
        """The units that the cells fill: two lists, if some digits may be counted in either house."""
        first, second, free = self.digits(layout)
        one, other = (layout.houses[house] for house in self.houses)
        fixed = [*map(one.unit, first), *map(other.unit, second)]
        return [[*fixed, *map(house.unit, free)] for house in ((one, other) if free else (one,))]

    @property
    def held(self) -> int:
        return self.core | sum(self.wings)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        cells = state.layout.cells_of(self.held)
        return [
            write.count(cells, cover, false=step.eliminations & open_in_any(state, cover))
            for cover in self.covers(state.layout)
        ]


class _Crossing(NamedTuple):
    houses: tuple[int, int]
    first: list[int]  # the cells of each house, the shared ones first
    second: list[int]


@per_layout()
def _crossings(layout: Layout) -> tuple[list[_Crossing], "array[int]"]:
    """Also as the kernel reads them."""
    found, flat = [], array("i")
    for one, other in combinations([house for house in layout.houses if len(house.cells) == layout.size], 2):
        shared = members(one.cell_mask & other.cell_mask)
        if 2 <= len(shared) <= _WIDEST_CROSSING:
            first, second = (shared + [cell for cell in house.cells if cell not in shared] for house in (one, other))
            found.append(_Crossing((one.index, other.index), first, second))
            flat.extend([len(shared), *first, *second])
    return found, flat


@on_tally
def _search(layout: Layout, tally: Tally) -> Crossings:
    return Crossings(tally, 5 if layout.size <= 9 else 3)


def sue_de_coqs(state: State) -> Iterator[Step]:
    """Fewest cells first, and one step for each result."""
    layout, results = state.layout, set()
    crossings, flat = _crossings(layout)
    hits = [(sum(map(int.bit_count, parts)), at, parts) for at, *parts in _search(state).locked(flat, layout.size)]
    for size, at, parts in sorted(hits):
        houses, first, second = crossings[at]
        core, near, far = (
            open_in_any(state, [cells[position] for position in members(chosen)])
            for chosen, cells in zip(parts, (first, first, second), strict=True)
        )
        pattern = SueDeCoq(houses, core, (near, far), size)
        removed = union(open_in_any(state, cover) for cover in pattern.covers(layout)) & ~pattern.held
        if removed not in results:
            results.add(removed)
            yield Step(SUE_DE_COQ, pattern, eliminations=removed)


def is_sue_de_coq(shown: VerifiedStep) -> bool:
    first = shown.lines[0]
    cells = {fact.place for fact in first.at_least if fact.kind == "cell" and not fact.mask & shown.placed}
    houses = {fact.place for line in shown.lines for fact in line.at_most}
    if len(shown.lines) > 2 or shown.placements or len(houses) != 2 or not houses <= shown.book.houses.keys():
        return False
    one, other = (cells.intersection(shown.book.houses[house]) for house in houses)
    return (
        len(one & other) >= 2
        and one != cells != other
        and one | other == cells
        and all(
            line.rule == "count"
            and line.at_least == first.at_least
            and len(cells) == len(line.at_least) == len(set(line.at_most)) == len(line.at_most)
            for line in shown.lines
        )
    )
