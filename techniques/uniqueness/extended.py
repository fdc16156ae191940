"""Extended rectangle: three pairs of cells, side by side in two lines, that cannot hold just three digits.

Each line would have all three, so the two cells of every pair could trade digits. This is a uniqueness pattern, and has
nothing to do with extended rectangle vertex deletion, which is a fish.
"""

from collections.abc import Iterator
from itertools import combinations, permutations

from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.state import State
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.als.sets import weak_links
from whydoku.techniques.uniqueness.deadly import Deadly, houses_by_cell, unclued, with_extras
from whydoku.techniques.views import places

_FEWEST_PLAIN = 4  # cells without an extra candidate


@per_layout()
def _ladders(layout: Layout) -> list[tuple[int, ...]]:
    """Three cells of one line and then those beside them, such that every house holds one side, one pair or nothing."""
    houses, found = houses_by_cell(layout), list[tuple[int, ...]]()
    for lines in (layout.rows, layout.columns):
        for one, other in combinations(lines, 2):
            alike: dict[tuple[int, int], list[tuple[int, int]]] = {}
            for a, b in zip(one.cells, other.cells, strict=True):
                alike.setdefault((houses[a] & ~houses[b], houses[b] & ~houses[a]), []).append((a, b))
            for pairs in (pairs for group in alike.values() for pairs in combinations(group, 3)):
                shared = [houses[a] & houses[b] for a, b in pairs]
                cells = tuple(cell for side in zip(*pairs, strict=True) for cell in side)
                if sum(shared) == union(shared) and not mask_of(cells) & ~unclued(layout):
                    found.append(cells)
    return found


def extended_rectangles(state: State) -> Iterator[Deadly]:
    layout, digits = state.layout, places(state)
    for cells in _ladders(layout):
        if all(digits[cell].bit_count() > 1 for cell in cells):
            plain = {union(digits[cell] for cell in some) for some in combinations(cells, _FEWEST_PLAIN)}
            for three in sorted(each for each in plain if each.bit_count() == 3):
                pattern = state.live & sum(three << cell * layout.size for cell in cells)
                deadly = with_extras(state, "extended", cells, pattern)
                swaps = [_traded(layout, cells, filling) for filling in _fillings(layout, cells, pattern)]
                if deadly.extras and swaps and not union(swaps) & ~state.unique_in:
                    yield deadly


def _fillings(layout: Layout, cells: tuple[int, ...], pattern: int) -> Iterator[int]:
    orders = list(permutations(layout.values_of(pattern)))
    for first, second in ((a, b) for a in orders for b in orders if all(map(int.__ne__, a, b))):
        filling = mask_of(map(layout.candidate, cells, first + second))
        if not filling & ~pattern:
            yield filling


def _traded(layout: Layout, cells: tuple[int, ...], filling: int) -> int:
    """A filling together with the one in which each pair has traded digits."""
    values = [layout.values_of(filling & layout.unit_mask[cell])[0] for cell in cells]
    return filling | mask_of(map(layout.candidate, cells, values[3:] + values[:3]))


def way_out(deadly: Deadly, layout: Layout, write: ProofWriter) -> ProofLine:
    """Shows that an extra is true: every filling without one could be swapped."""

    def filled(chosen: int) -> ProofLine:
        if chosen.bit_count() == len(deadly.cells):
            return write.swap(_traded(layout, deadly.cells, chosen), one_of=0)
        cell, left = deadly.cells[chosen.bit_count()], deadly.pattern & ~layout.ruled_out(chosen)
        branches = [
            write.branch(
                [*weak_links(write, layout, one, left & layout.seen_by_all(one)), filled(chosen | one)], one_of=one
            )
            for one in (1 << candidate for candidate in members(left & layout.unit_mask[cell]))
        ]
        return write.cases(branches, unit=cell, one_of=0) if branches else write.strong(cell, 0)

    return write.suppose(write.branch([filled(0)], false=deadly.extras), one_of=deadly.extras)
