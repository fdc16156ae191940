"""Places all the singles that a player of some skill can see."""

from enum import Enum
from functools import lru_cache
from threading import get_ident

from whydoku.grid.layout import Layout, per_thread
from whydoku.grid.state import State
from whydoku.kernels.singles import Singles
from whydoku.solving.paths.walk import closed_masks


class SinglesLevel(Enum):
    BOXES = "hidden singles in boxes"
    HOUSES = "hidden singles"
    ALL = "hidden and naked singles"


@per_thread
def _kernels(layout: Layout) -> dict[SinglesLevel, Singles]:
    """A kernel takes singles only from the units that it is told are exact."""
    kinds = [house.kind if house else "cell" for house in layout.unit_house]
    seen = {SinglesLevel.BOXES: {"box"}, SinglesLevel.HOUSES: set(kinds) - {"cell"}, SinglesLevel.ALL: set(kinds)}
    return {
        level: Singles(
            *layout.flat_units,
            *layout.flat_candidates,
            bytes(exact and kind in seen[level] for exact, kind in zip(layout.exact, kinds, strict=True)),
        )
        for level in SinglesLevel
    }


def close(state: State, level: SinglesLevel = SinglesLevel.ALL) -> State:
    live, placed = closed_masks(_kernels(state.layout)[level], state)
    return _recent(get_ident(), state.layout, live, placed, state.unique_in)


@lru_cache(maxsize=24)
def _recent(thread: int, layout: Layout, live: int, placed: int, unique_in: int) -> State:
    """The two graders stall in many of the same positions. Given the same State, they share its views."""
    return State(layout, live, placed, unique_in)
