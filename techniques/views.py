"""Views of a state that several families share."""

from whydoku.grid.bits import DigitMask, as_bytes
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.state import State, view
from whydoku.kernels.tally import Tally


@per_layout()
def _tally(layout: Layout) -> Tally:
    return Tally(*layout.flat_units)


@view
def counts(state: State) -> bytearray:
    """By unit: how many open candidates it has, up to 255."""
    return _tally(state.layout).counts(as_bytes(state.open, state.layout.candidate_count))


def units_with(state: State, count: int) -> list[int]:
    """The exact units that have this many open candidates: 1 for singles, 2 for strong links."""
    tallied, exact = counts(state), state.layout.exact
    found = []
    unit = tallied.find(count)
    while unit >= 0:
        if exact[unit]:
            found.append(unit)
        unit = tallied.find(count, unit + 1)
    return found


@view
def places(state: State) -> list[DigitMask]:
    """Grids only. By unit: a cell's open digits (bit 0 is digit 1), or where a digit fits a house (by `cells`)."""
    return _tally(state.layout).places(as_bytes(state.open, state.layout.candidate_count))
