"""The strong links of a state, as the kernels read them: node c is the candidate c, and groups are numbered after."""

from array import array
from functools import lru_cache
from typing import NamedTuple

from whydoku.grid.layout import Layout
from whydoku.grid.state import State, view
from whydoku.kernels.set_links import SetLinks
from whydoku.kernels.strong_links import StrongLinks
from whydoku.kernels.tally import Tally
from whydoku.techniques.als.sets import found_in
from whydoku.techniques.chains.chain import Strong
from whydoku.techniques.views import on_tally


class LinkList(NamedTuple):
    """Link i joins the nodes ends[2 * i] and ends[2 * i + 1]. The first links lie in `units`, the rest in `sets`."""

    ends: "array[int]"
    units: "array[int]"
    groups: list[tuple[int, ...]]
    sets: list[tuple[int, tuple[int, ...]]]  # (house, cells)

    def pairs(self, within: int = -1) -> list[Strong]:
        """Only for links between single candidates: those that start within a mask."""
        links = zip(self.ends[::2], self.ends[1::2], self.units, strict=True)
        return [pair(off, on, unit) for off, on, unit in links if within >> off & 1]


@lru_cache(maxsize=1 << 14)
def pair(off: int, on: int, unit: int) -> Strong:
    return Strong(1 << off, 1 << on, unit)


@on_tally
def link_finder(layout: Layout, tally: Tally) -> StrongLinks:
    return StrongLinks(tally, layout.cell_count)


def link_from(state: State, off: int, unit: int) -> Strong:
    """The link of a unit with two candidates, starting at one of them."""
    return Strong(1 << off, state.open_in(unit) ^ 1 << off, unit)


@view
def in_cells(state: State) -> LinkList:
    return LinkList(*link_finder(state).pairs(0, state.layout.cell_count), [], [])


@view
def in_houses(state: State) -> LinkList:
    """Where a line and a box give the same link, it is the line's."""
    layout = state.layout
    return LinkList(*link_finder(state).pairs(layout.cell_count, layout.unit_count), [], [])


def plain_links(state: State) -> LinkList:
    cells, houses = in_cells(state), in_houses(state)
    return LinkList(cells.ends + houses.ends, cells.units + houses.units, [], [])


@view
def with_groups(state: State) -> LinkList:
    """Adds the houses in which a value's places fall into two parts, each a lone cell or shared with another house."""
    plain = plain_links(state)
    ends, units, groups = link_finder(state).splits()
    return LinkList(plain.ends + array("i", ends), plain.units + array("i", units), groups, [])


@on_tally
def _set_links(layout: Layout, tally: Tally) -> SetLinks:
    return SetLinks(tally, layout.size)


def with_almost_locked_sets(state: State) -> LinkList:
    """Adds a link between any two digits of a set, and from a digit to each cell that the set forces without it."""
    grouped, sets = with_groups(state), found_in(state).table.with_several_cells()
    numbers = {group: number for number, group in enumerate(grouped.groups, state.layout.candidate_count)}
    ends, owners = _set_links(state).links(sets, numbers)
    return LinkList(grouped.ends + array("i", ends), grouped.units, list(numbers), owners)
