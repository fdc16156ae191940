"""The usual grid of a logic puzzle: a block for each pair of categories, in the shape of a staircase."""

from typing import NamedTuple

from whydoku.grid.layout import Layout
from whydoku.grid.state import State


class Box(NamedTuple):
    """`holds` is None while it is open. Only a box against the first category is a `candidate`."""

    holds: bool | None
    candidate: int | None = None


def across(layout: Layout, down: int) -> list[int]:
    """The categories that head the blocks beside this one, from the left."""
    return [0, *range(len(layout.rules.categories) - 1, down, -1)]


def cells_in(layout: Layout, category: int) -> range:
    size = len(layout.rules.categories[1].things)
    return range((category - 1) * size, category * size)


def things_of(layout: Layout, category: int) -> list[str]:
    own = layout.rules.categories[category]
    return [str(thing).removeprefix(f"{own.name}.") for thing in own.things]


def boxes(state: State, cell: int, category: int) -> list[Box]:
    """Two things are ticked once both are placed together, and crossed once they have no place in common."""
    layout = state.layout
    if category == 0:
        return [
            Box(True if state.placed >> c & 1 else None if state.live >> c & 1 else False, c)
            for c in layout.unit_members[cell]
        ]
    own, found = set(state.values(cell)), []
    for other in cells_in(layout, category):
        both = all(state.placed & layout.unit_mask[each] for each in (cell, other))
        found.append(Box(False if own.isdisjoint(state.values(other)) else both or None))
    return found
