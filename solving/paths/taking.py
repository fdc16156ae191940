"""Takes a planned path: its steps, and the singles between them, under the eye of the checker."""

from collections.abc import Iterator, Sequence
from functools import partial

from whydoku.grid.clock import OutOfTime
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.solving.paths.walk import walk
from whydoku.solving.step_checker import CheckedStep, StepChecker
from whydoku.solving.survey import SolutionCount
from whydoku.techniques.budget import BudgetSpent
from whydoku.techniques.ladder import Cost
from whydoku.techniques.registry import technique_by_id
from whydoku.techniques.singles import easiest_single
from whydoku.techniques.step import Step


def take(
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
