"""The exact cover of a layout, with the arithmetic of killer cages built in for search and for bounds.

A cage without repeats has an item for each digit, which need not be covered. Give it one more item, and an option for
each set of digits that meets its target, covering the digits *not* in the set. Now all its items must be covered, and
that leaves its cells exactly the digits of one such set.
"""

from array import array
from itertools import combinations
from math import comb, prod

from whydoku.grid.layout import Layout, per_layout
from whydoku.search.relaxation import Cover

_MOST_SETS = 5_000


@per_layout()
def cover_with_cages(layout: Layout) -> Cover:
    """The options after the layout's candidates are sets of digits. The items after its units are those cages."""
    starts, items = (array("i", part) for part in layout.flat_candidates)
    primary = bytearray(layout.exact)
    houses = {frozenset(house.cells): house for house in layout.houses if not house.complete}
    for constraint in layout.constraints:
        plain = constraint.arithmetic
        house = houses.pop(frozenset(constraint.cells), None) if plain and not plain.minus else None
        if plain is None or house is None or comb(len(house.values), len(house.cells)) > _MOST_SETS:
            continue
        for digits in combinations(house.values, len(house.cells)):
            if (sum(digits) if plain.op == "+" else prod(digits)) == plain.target:
                items.extend([len(primary), *(house.unit(value) for value in house.values if value not in digits)])
                starts.append(len(items))
        primary.append(1)
        for unit in house.units:
            primary[unit] = 1
    return starts, items, bytes(primary)


def covers_every_constraint(layout: Layout) -> bool:
    return len(cover_with_cages(layout)[2]) - layout.unit_count == len(layout.constraints)
