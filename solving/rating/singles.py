"""Places all the singles that a player of some skill can see."""

from enum import Enum
from threading import get_ident

from whydoku.grid.layout import Layout, per_layout, per_thread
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
    return _recent(state.layout, get_ident(), live, placed, state.unique_in)


@per_layout(24)
def _recent(layout: Layout, thread: int, live: int, placed: int, unique_in: int) -> State:
    """The two graders stall in many of the same positions. Given the same State, they share its views."""
    return State(layout, live, placed, unique_in)
