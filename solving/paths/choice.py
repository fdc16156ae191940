"""Which of several equally easy steps to take: the one that gets furthest."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from whydoku.grid.clock import OutOfTime, check_time
from whydoku.grid.state import State
from whydoku.solving.faults import UnsoundStep
from whydoku.solving.paths.listing import easiest_steps
from whydoku.solving.paths.walk import after_singles
from whydoku.solving.step_checker import CheckedStep, StepChecker
from whydoku.techniques.registry import Technique, technique_by_id
from whydoku.techniques.step import Step

_STEPS_COMPARED = 12


class SoundChooser:
    """Chooses steps that the checker accepts. A technique whose step is rejected is left out from then on."""

    def __init__(self, checker: StepChecker, techniques: Sequence[Technique]) -> None:
        self.techniques = list(techniques)
        self.rejected: list[UnsoundStep] = []
        self._checker = checker

    def check(self, step: Step, state: State) -> CheckedStep:
        check_time()
        self._checker.skip_to(state)
        return self._checker.check(step, state)

    def choose(self, state: State, planned: Step | None = None) -> CheckedStep | None:
        while step := planned or best_step(state, self.techniques):
            planned = None
            try:
                return self.check(step, state)
            except UnsoundStep as fault:
                self.rejected.append(fault)
                sound = [technique for technique in self.techniques if technique.id != step.technique]
                if len(sound) == len(self.techniques):
                    raise
                self.techniques = sound
        return None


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
    return min(_peers(first, steps), key=lambda step: left_after(step, state))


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


def left_after(step: Step, state: State) -> int:
    """The candidates that are open once a step and the singles after it are taken."""
    return after_singles(state.after(step.placements, step.eliminations)).open.bit_count()
