"""The strong links of a state, as the kernels read them: node c is the candidate c, and groups are numbered after."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, combinations
from typing import NamedTuple

from whydoku.grid.bits import lowest, mask_of, members
from whydoku.grid.layout import Layout, LazyTable
from whydoku.grid.state import State, view
from whydoku.kernels.strong_links import StrongLinks
from whydoku.kernels.tally import Tally
from whydoku.techniques.als.sets import Als, almost_locked_sets
from whydoku.techniques.chains.chain import Strong
from whydoku.techniques.views import on_tally


class LinkList(NamedTuple):
    """Link i joins the nodes ends[2 * i] and ends[2 * i + 1]. `units` and `almost` are those of a Strong."""

    ends: list[int]
    units: list[int]
    groups: list[tuple[int, ...]]
    almost: dict[int, int]  # by link, for those that have one

    def pairs(self) -> list[Strong]:
        """Only for links between single candidates."""
        return list(map(pair, self.ends[::2], self.ends[1::2], self.units))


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
    return LinkList(*link_finder(state).pairs(0, state.layout.cell_count), [], {})


@view
def in_houses(state: State) -> LinkList:
    """Where a line and a box give the same link, it is the line's."""
    layout = state.layout
    return LinkList(*link_finder(state).pairs(layout.cell_count, layout.unit_count), [], {})


def plain_links(state: State) -> LinkList:
    cells, houses = in_cells(state), in_houses(state)
    return LinkList(cells.ends + houses.ends, cells.units + houses.units, [], {})


@view
def with_groups(state: State) -> LinkList:
    """Adds the houses in which a value's places fall into two parts, each a lone cell or shared with another house."""
    plain = plain_links(state)
    ends, units, groups = link_finder(state).splits()
    return LinkList(plain.ends + ends, plain.units + units, groups, {})


def with_almost_locked_sets(state: State) -> LinkList:
    """Adds a link between any two digits of a set, and from a digit to each cell that the set forces without it."""
    layout, grouped = state.layout, with_groups(state)
    ends, units, groups = list(grouped.ends), list(grouped.units), list(grouped.groups)
    almost: dict[int, int] = {}

    def number(node: int) -> int:
        if node.bit_count() == 1:
            return lowest(node)
        groups.append(tuple(members(node)))
        return layout.candidate_count + len(groups) - 1

    def add(nodes: list[int], unit: int, candidates: int) -> None:
        ends.extend(chain.from_iterable(combinations(nodes, 2)))
        almost.update(dict.fromkeys(range(len(units), len(ends) // 2), candidates))
        units.extend([unit] * (len(ends) // 2 - len(units)))

    numbers = LazyTable(number)
    numbers.update((mask_of(group), layout.candidate_count + index) for index, group in enumerate(groups))
    reach = LazyTable(lambda group: _beside(state, group))
    for als in almost_locked_sets(state):
        if als.size > 1:
            unit = layout.houses[als.house].units[0]
            add([numbers[group] for group in als.groups], unit, als.candidates)
            for off, on, cell in _forced_cells(state, als, reach):
                add([numbers[off], numbers[on]], unit, als.candidates | cell)
    return LinkList(ends, units, groups, almost)


def _beside(state: State, group: int) -> int:
    """The candidates in other cells that share a house with all of a group."""
    layout, beside = state.layout, 0
    for unit in layout.units_of[group.bit_length() - 1][1:]:
        if not group & ~layout.unit_mask[unit]:
            beside |= layout.unit_mask[unit]
    return beside & state.open & ~group


def _forced_cells(state: State, als: Als, reach: LazyTable[int]) -> Iterator[tuple[int, int, int]]:
    """(group, candidate, its cell's candidates): without the group, the set leaves the cell only that candidate.

    Cells in the set's own house make a larger set, and cells with two candidates are links by themselves.
    """
    layout, reached = state.layout, 0
    for group in als.groups:
        reached |= reach[group]
    reached &= ~layout.house_mask[als.house]
    while reached & (reached - 1):
        held = state.open & layout.unit_mask[layout.cell_of[reached.bit_length() - 1]]
        taken = held & reached
        reached ^= taken
        if taken.bit_count() > 1 and 2 < held.bit_count() <= taken.bit_count() + 1:
            for on in [1 << candidate for candidate in members(held ^ taken or held)]:
                yield from ((off, on, held) for off in als.groups if not reach[off] & taken & ~on)
