"""Deadly patterns: cells whose digits could all be swapped for others, with no rule able to tell.

A puzzle with one solution holds none, so one of the pattern's *extras*, the other candidates of its cells, is true.
"""

from array import array
from collections.abc import Iterator
from itertools import chain, combinations
from typing import Literal, NamedTuple

from whydoku.grid.bits import as_bytes, mask_of, members
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.state import State, view
from whydoku.kernels.tally import Tally
from whydoku.kernels.unique_rectangles import Loops, Rectangles
from whydoku.techniques.budget import BudgetSpent
from whydoku.techniques.views import counts, on_tally, units_with

Form = Literal["rectangle", "avoidable", "loop", "bug", "extended"]

_LONGEST_LOOP = 14
_LOOP_BUDGET = 20_000
_MOST_GRAVE_EXTRAS = 8


class Deadly(NamedTuple):
    form: Form
    cells: tuple[int, ...]  # those of a rectangle go round it, starting along a row
    pattern: int  # two candidates in each cell, not all of them live; in an extended rectangle, up to three live ones
    extras: int
    roof: tuple[int, ...]  # the cells that have extras


@per_layout()
def houses_by_cell(layout: Layout) -> list[int]:
    return [mask_of(house.index for house in layout.houses_of[cell]) for cell in range(layout.cell_count)]


@per_layout()
def unclued(layout: Layout) -> int:
    """The cells that only houses speak of. A constraint might tell two fillings apart."""
    return (1 << layout.cell_count) - 1 & ~mask_of(
        cell for constraint in layout.constraints for cell in constraint.cells
    )


@on_tally
def _rectangle_search(layout: Layout, tally: Tally) -> tuple[Rectangles, list[tuple[int, ...]]]:
    """The kernel, and the corners of each rectangle of which every house holds one whole side or nothing."""
    size, houses, free = layout.size, houses_by_cell(layout), unclued(layout)
    found: list[tuple[int, ...]] = []
    for top, bottom in combinations(range(0, size * size, size), 2):
        for left, right in combinations(range(size), 2):
            corners = a, b, c, d = top + left, top + right, bottom + right, bottom + left
            by_sides = houses[a] ^ houses[b] == houses[c] ^ houses[d]
            if by_sides and not (houses[a] & houses[c] or houses[b] & houses[d] or mask_of(corners) & ~free):
                found.append(corners)
    return Rectangles(tally, size, array("i", chain.from_iterable(found))), found


def with_extras(state: State, form: Form, cells: tuple[int, ...], pattern: int) -> Deadly:
    unit_mask, outside = state.layout.unit_mask, state.live & ~pattern
    roof = sorted([cell for cell in cells if outside & unit_mask[cell]])
    return Deadly(form, cells, pattern, sum([outside & unit_mask[cell] for cell in roof]), tuple(roof))


def is_applicable(state: State, deadly: Deadly) -> bool:
    """The puzzle as set allows both fillings, and there is a way out."""
    return bool(deadly.extras) and not deadly.pattern & ~state.unique_in


def _with_pair(state: State, form: Form, cells: tuple[int, ...], pair: int) -> Deadly:
    size = state.layout.size
    return with_extras(state, form, cells, sum([pair << cell * size for cell in cells]))


def _rectangle_hits(state: State, every: bool) -> list[tuple[tuple[int, ...], int, int, int]]:
    """(corners, two digits, how many corners are down to one candidate, what the roof offers)."""
    kernel, corners = _rectangle_search(state)
    count = state.layout.candidate_count
    if kernel.allowed != state.unique_in:
        kernel.allow(as_bytes(state.unique_in, count))
        kernel.allowed = state.unique_in
    hits = kernel.deadly(as_bytes(state.live, count), every)
    return [(corners[at], pair, settled, offers) for at, pair, settled, offers in hits]


@view
def promising_rectangles(state: State) -> list[tuple[tuple[int, ...], int, int, int]]:
    return _rectangle_hits(state, False)


def rectangles(state: State, wanted: int = 0, avoidable: bool = False) -> list[Deadly]:
    """One or more corners have just the two digits. If anything is `wanted`, the roof offers some of that.

    All the corners are empty; or if it is `avoidable`, two or three are filled, though not by givens.
    """
    found = []
    for corners, pair, settled, offers in promising_rectangles(state) if wanted else _rectangle_hits(state, True):
        if (offers & wanted or not wanted) and bool(settled) == avoidable:
            deadly = _with_pair(state, "avoidable" if avoidable else "rectangle", corners, pair)
            if not avoidable or (deadly.pattern & state.placed).bit_count() > 1:
                found.append(deadly)
    if len(found) > 1 and not avoidable:  # those with all eight candidates are easier to see
        found.sort(key=lambda deadly: (deadly.pattern & ~state.live).bit_count())
    return found


@on_tally
def _loop_search(layout: Layout, tally: Tally) -> Loops:
    free = unclued(layout)
    return Loops(tally, layout.size, bytes(free >> cell & 1 for cell in range(layout.cell_count)), _LONGEST_LOOP)


def loops(state: State) -> list[Deadly]:
    """Six or more cells with the same two digits, two in every house that has any. Shortest first."""
    kernel = _loop_search(state)
    hits = sorted(kernel.find(_LOOP_BUDGET), key=lambda hit: (len(hit[1]), hit[0]))
    if kernel.left < 0:
        raise BudgetSpent
    found = [_with_pair(state, "loop", tuple(cells), pair) for pair, cells in hits]
    return [deadly for deadly in found if is_applicable(state, deadly)]


@view
def bug_patterns(state: State) -> list[Deadly]:
    """Bivalue universal graves: but for a few extras, every unit in the grid has two open candidates or none."""
    layout = state.layout
    surplus = state.open.bit_count() - 2 * (layout.cell_count - state.placed.bit_count())
    if not 0 < surplus <= _MOST_GRAVE_EXTRAS or units_with(state, 1):
        return []
    tally = list(counts(state))
    empty = tuple(cell for cell in range(layout.cell_count) if tally[cell])
    if mask_of(empty) & ~unclued(layout):
        return []
    trimmings = _trimmings(state, [cell for cell in empty if tally[cell] > 2], tally)
    found = (with_extras(state, "bug", empty, state.open & ~extras) for extras in trimmings)
    return [deadly for deadly in found if is_applicable(state, deadly)]


def _trimmings(state: State, crowded: list[int], tally: list[int]) -> Iterator[int]:
    """Each choice of candidates from the crowded cells that brings every unit's tally down to two."""
    if not crowded:
        if set(tally) <= {0, 2}:
            yield 0
        return
    units_of, cell = state.layout.units_of, crowded[0]
    spare = [c for c in members(state.open_in(cell)) if all(tally[unit] > 2 for unit in units_of[c])]
    for chosen in combinations(spare, tally[cell] - 2):
        left = tally.copy()
        for candidate in chosen:
            for unit in units_of[candidate]:
                left[unit] -= 1
        yield from (mask_of(chosen) | rest for rest in _trimmings(state, crowded[1:], left))
