"""Which of several equally easy steps to take: the one that gets furthest."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from whydoku.grid.clock import OutOfTime
from whydoku.grid.state import State
from whydoku.solving.paths.listing import easiest_steps
from whydoku.solving.paths.walk import after_singles
from whydoku.techniques.registry import Technique, technique_by_id
from whydoku.techniques.step import Step

_STEPS_COMPARED = 12


def best_step(state: State, techniques: Sequence[Technique]) -> Step | None:
    steps = easiest_steps(state, techniques)
    first = next(steps, None)
    technique = first and technique_by_id(first.technique)
    if first is None or technique is None or technique.last_resort or technique.family == "singles":
        return first
    if "variables" in state.layout.features:
        # The finders have put the plainest step first. If it only trims some values, a small table may do better.
        trims = technique.trims and not first.placements
        return next(filter(None, (each.short_cut(state) for each in techniques if trims and each.short_cut)), first)
    return min(_peers(first, steps), key=lambda step: _left_after(step, state))


def _peers(first: Step, rest: Iterator[Step]) -> Iterator[Step]:
    """A pattern that has a `size`, such as a chain's length, is as easy only as others of that size."""
    yield first
    with suppress(OutOfTime):
        for step in islice(rest, _STEPS_COMPARED - 1):
            if (
                getattr(step.pattern, "size", 0) != getattr(first.pattern, "size", 0)
                or step.also_called != first.also_called
            ):
                return
            yield step


def _left_after(step: Step, state: State) -> int:
    return after_singles(state.after(step.placements, step.eliminations)).open.bit_count()
