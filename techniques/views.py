"""Views of a state that several families share."""

from collections.abc import Callable
from typing import Any, TypeVar

from whydoku.grid.bits import DigitMask, as_bytes
from whydoku.grid.layout import Layout, per_thread
from whydoku.grid.state import State, view
from whydoku.kernels.tally import Tally

K = TypeVar("K")
_VAST = 1_000  # values a cell
_LARGEST_SUBSET = 4


def is_wide_open(state: State) -> bool:
    """Whether a few variables have too many values for a single or a subset, and for a kernel to be worth it."""
    layout = state.layout
    if layout.candidate_count < _VAST * layout.cell_count or any(house.complete for house in layout.houses):
        return False
    return not any(0 < state.open_in(cell).bit_count() <= _LARGEST_SUBSET for cell in range(layout.cell_count))


@per_thread
def shared_tally(layout: Layout) -> Tally:
    return Tally(layout.flat_units, layout.flat_candidates, bytes(layout.exact))


def on_tally(
    make: Callable[[Layout, Tally], K], tally_in: Callable[[Layout], Tally] = shared_tally
) -> Callable[[State], K]:
    """Decorates the maker of a kernel that reads the tally. Given a state, the result is that kernel, ready for it.

    The kernels of a thread share one tally, so use the kernel at once: the next state replaces this one.
    """

    def ready(state: State) -> K:
        kernel: K
        own: dict[Any, Any] = state.layout.scratch.__dict__
        tally, kernel = own.get(ready) or own.setdefault(ready, made(state.layout))
        if tally.loaded != state.open:
            tally.load(as_bytes(state.open, state.layout.candidate_count))
            tally.loaded = state.open
        return kernel

    def made(layout: Layout) -> tuple[Tally, K]:
        return tally_in(layout), make(layout, tally_in(layout))

    return ready


@on_tally
def tally_of(layout: Layout, tally: Tally) -> Tally:
    return tally


@view
def counts(state: State) -> bytearray:
    """By unit: how many open candidates it has, up to 255."""
    return tally_of(state).copy_counts()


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
    return tally_of(state).copy_places()
