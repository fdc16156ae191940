"""The solve path: planned quickly, pruned, and then taken step by step under the eye of the checker."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from whydoku.grid.clock import OutOfTime
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.solving.faults import UnsoundStep
from whydoku.solving.paths.choice import SoundChooser
from whydoku.solving.paths.prune import pruned
from whydoku.solving.paths.walk import after_singles, beyond_singles, walk
from whydoku.solving.step_checker import CheckedStep, StepChecker
from whydoku.solving.survey import SolutionCount
from whydoku.techniques.budget import BudgetSpent
from whydoku.techniques.ladder import Cost
from whydoku.techniques.registry import Technique, known_technique, technique_by_id
from whydoku.techniques.singles import easiest_single
from whydoku.techniques.step import Step


class Path(NamedTuple):
    steps: list[CheckedStep]
    end: State
    timed_out: bool
    rejected: list[UnsoundStep]  # each of these techniques was left out from its fault on


def find_path(puzzle: Puzzle, surveyed: SolutionCount, techniques: Sequence[Technique], *, prune: bool = True) -> Path:
    """Goes as far as the techniques and the time limit allow."""
    if len(surveyed.solutions) > 1:
        # They would search to the end of their budgets for what cannot be proved.
        techniques = [technique for technique in techniques if not technique.last_resort]
    harder = beyond_singles(techniques)
    if harder is None:
        return _plan(puzzle, surveyed, techniques, skip_singles=False)
    plan = _plan(puzzle, surveyed, harder, skip_singles=True)
    full_houses = technique_by_id("full-house") in techniques
    if prune and plan.end.solved:
        try:
            hardest_first = sorted(plan.steps, key=lambda each: known_technique(each.step.technique).difficulty)[::-1]
            needed = pruned(surveyed.start, plan.steps, hardest_first, lambda end: end.solved, after_singles)
            return plan._replace(steps=list(_take(puzzle, surveyed, needed, full_houses)))
        except UnsoundStep:
            pass  # with more candidates around it, some pattern no longer deserves its name
    return plan._replace(steps=list(_take(puzzle, surveyed, plan.steps, full_houses)))


def _plan(puzzle: Puzzle, surveyed: SolutionCount, techniques: Sequence[Technique], *, skip_singles: bool) -> Path:
    chooser, end = SoundChooser(StepChecker(puzzle, surveyed.unique), techniques), surveyed.start
    steps: list[CheckedStep] = []

    def checked_step(state: State) -> Step | None:
        nonlocal end
        end, checked = state, chooser.choose(state)
        steps.extend([checked] if checked else [])
        state.views.clear()  # the result keeps this state, and its views can run to megabytes
        return checked.step if checked else None

    try:
        *_, (end, _) = walk(surveyed.start, checked_step, after_singles if skip_singles else None)
    except OutOfTime:
        return Path(steps, end, True, chooser.rejected)
    return Path(steps, end, False, chooser.rejected)


def _take(
    puzzle: Puzzle, surveyed: SolutionCount, planned: Sequence[CheckedStep], full_houses: bool
) -> Iterator[CheckedStep]:
    """The planned steps with the singles between them, all checked in one unbroken line from the start."""
    checker, state = StepChecker(puzzle, surveyed.unique), surveyed.start
    for coming in [*planned, None]:
        for before, single in walk(state, partial(easiest_single, with_full_houses=full_houses)):
            state = before
            if single:
                yield checker.take(single, state)
        if coming:
            step = coming.step if coming.state.live == state.live else _found_again(coming, state)
            yield checker.retake(coming) if coming.state.live == state.live else checker.take(step, state)
            state = state.after(step.placements, step.eliminations)


def _found_again(planned: CheckedStep, state: State) -> Step:
    """Where pruning has left more candidates standing, the same pattern may remove more, and a player would."""
    step, technique = planned.step, technique_by_id(planned.step.technique)
    if technique and technique.default and technique.cost is Cost.QUICK and "classic" in state.layout.features:
        try:
            for again in technique.find(state):
                if again.pattern == step.pattern and not step.eliminations & ~again.eliminations:
                    # What the plan still had at this point stays, because later patterns may use it.
                    return again if not again.eliminations & ~step.eliminations & planned.state.live else step
        except (BudgetSpent, OutOfTime):
            pass
    return step
