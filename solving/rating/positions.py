"""Our own path and Explainer's stall in many of the same positions. Given the same State, they share its views."""

from whydoku.grid.layout import Layout, per_thread
from whydoku.grid.state import State

_MOST_KEPT = 24


@per_thread
def _recent(layout: Layout) -> dict[tuple[int, int, int], State]:
    return {}


def shared(state: State) -> State:
    """A recent State of this very position, if there is one."""
    recent = _recent(state.layout)
    if len(recent) > _MOST_KEPT:
        del recent[next(iter(recent))]
    return recent.setdefault((state.live, state.placed, state.unique_in), state)
