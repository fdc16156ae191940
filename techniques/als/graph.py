"""The almost locked sets of a position, indexed for the searches that join them."""

from array import array
from collections.abc import Mapping
from typing import NamedTuple

from whydoku.grid.bits import mask_of
from whydoku.grid.layout import Layout, LazyTable, per_layout
from whydoku.grid.state import State, view
from whydoku.kernels.almost_locked import AlmostLocked
from whydoku.kernels.als_graph import AlsGraph
from whydoku.techniques.als.sets import WORD, Als, found_in
from whydoku.techniques.budget import BudgetSpent

MOST_SETS = 800  # the smallest ones are kept


class Index(NamedTuple):
    table: AlmostLocked
    sets: Mapping[int, Als]  # by number
    watchers: Mapping[int, int]  # by number: the candidates that see all of the set's places for their digit

    @property
    def numbers(self) -> range:
        return range(self.table.set_count)

    def finish(self) -> None:
        """Ends a search, which cannot claim to be complete if it left sets out."""
        if self.table.set_count < self.table.count:
            raise BudgetSpent


@per_layout()
def _peers(layout: Layout) -> "array[int]":
    starts = range(0, layout.cell_count + 1, WORD)
    return array(
        "q", [layout.peers[cell] >> start & (1 << WORD) - 1 for cell in range(layout.cell_count) for start in starts]
    )


@view
def index_of(state: State) -> Index:
    found = found_in(state)
    table = found.table
    table.tabulate(_peers(state.layout), MOST_SETS)
    return Index(table, LazyTable(found.als), LazyTable(lambda number: mask_of(table.watchers(number))))


@view
def graph_of(state: State) -> AlsGraph:
    return AlsGraph(index_of(state).table)
