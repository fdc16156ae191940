"""Whether some units alone rule a candidate out. This is search: it picks the premises, and proves nothing."""

from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from whydoku.grid.bits import as_bytes, members
from whydoku.grid.layout import Layout
from whydoku.grid.state import State
from whydoku.kernels.dlx import EXHAUSTED, Links

T = TypeVar("T")

_MOST_NODES = 20_000


def as_many_as(items: Sequence[T], allowed: Callable[[list[T]], bool]) -> list[T]:
    """As many of the items as are allowed together, earlier ones first. Halving finds k bad ones in k log n tests."""
    taken: list[T] = []
    waiting = [items] if items else []
    while waiting:
        some = waiting.pop()
        if allowed([*taken, *some]):
            taken += some
        elif half := len(some) // 2:
            waiting += [some[half:], some[:half]]
    return taken


def only_exact(layout: Layout, units: Collection[int]) -> bytes:
    """For a kernel: these units need a true candidate, and the others merely allow no second one."""
    exact = bytearray(layout.unit_count)
    for unit in units:
        exact[unit] = 1
    return bytes(exact)


def rules_out(state: State, units: Collection[int], target: int, one_of: int | None = None) -> bool:
    """Whether the units cannot all be filled if the target is true, and with it `one_of` some candidates."""
    layout, supposed = state.layout, state.after(1 << target)
    links = Links(*layout.flat_candidates, only_exact(layout, units))
    for case in (
        [supposed] if one_of is None else [supposed.after(1 << each) for each in members(one_of & supposed.live)]
    ):
        links.start(as_bytes(case.live, layout.candidate_count))
        if links.run(1, _MOST_NODES) != EXHAUSTED:
            return False
    return True


def premises(state: State, units: Sequence[int], target: int, one_of: int | None = None) -> list[int] | None:
    """Units that rule the target out with none to spare, earlier ones for choice. None if all of them do not."""
    if not rules_out(state, units, target, one_of):
        return None
    spare = as_many_as(units[::-1], lambda dropped: rules_out(state, {*units} - {*dropped}, target, one_of))
    return [unit for unit in units if unit not in spare]
