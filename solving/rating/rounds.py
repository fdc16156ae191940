"""The one walk behind the grade and the effort. It writes no proofs.

The imagined player works in rounds. In each they make all the moves of the plainest kind that is open: hidden singles
in boxes, then those in lines, then naked singles, then steps of the easiest other technique.
"""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from whydoku.grid.bits import union
from whydoku.grid.state import State
from whydoku.solving.paths.listing import easiest_steps
from whydoku.solving.paths.walk import beyond_singles, walk
from whydoku.techniques.chains.link_graph import grouped_graph, plain_graph, two_value_graph
from whydoku.techniques.registry import Technique, known_technique
from whydoku.techniques.singles import singles_kernel

STEPS_AT_ONCE = 12
# Chains are many and slow to spell out. A round takes all that they remove, and counts each candidate as a move.
_CHAINS = {"xy-chain": two_value_graph, "aic": plain_graph, "grouped-aic": grouped_graph}
_FIRST_DEAR = 7.0  # from this difficulty on, the views of a state can run to megabytes
SinglesRound = tuple[int, int, int]  # how many singles are open: in boxes, in lines, naked


class Stall(NamedTuple):
    """A round in which no single is open."""

    state: State
    technique: Technique
    moves: int
    placements: int
    eliminations: int
    singles: list[SinglesRound]  # the rounds that follow it


class Rounds(NamedTuple):
    start: State
    singles: list[SinglesRound]  # before the first stall
    stalls: list[Stall]
    end: State


def rounds(start: State, enabled: Sequence[Technique]) -> Rounds:
    """As far as the techniques go. Whatever is enabled, a player places singles."""
    with_singles = (known_technique("hidden-single"), known_technique("naked-single"), *enabled)
    harder, kernel = beyond_singles(with_singles, start) or [], singles_kernel(start.layout)
    opening: list[SinglesRound] = []
    stalls: list[Stall] = []

    def singles(state: State) -> State:
        live, placed = kernel.rounds(state.live, state.placed, stalls[-1].singles if stalls else opening)
        return State(state.layout, live, placed, state.unique_in)

    def stall(state: State) -> Stall | None:
        found = easiest_steps(state, harder)
        if (first := next(found, None)) is None:
            return None
        if graph := _CHAINS.get(first.technique):
            placements, eliminations = 0, first.eliminations | graph(state).removable()
            moves = min(eliminations.bit_count(), STEPS_AT_ONCE)
        else:
            results = {(step.placements, step.eliminations) for step in (first, *islice(found, STEPS_AT_ONCE - 1))}
            placements, eliminations = map(union, zip(*results, strict=True))
            moves = len(results)
        stalls.append(Stall(state, known_technique(first.technique), moves, placements, eliminations, []))
        if stalls[-1].technique.difficulty >= _FIRST_DEAR:
            state.views.clear()
        return stalls[-1]

    *_, (end, _) = walk(start, stall, singles)
    return Rounds(start, opening, stalls, end)
