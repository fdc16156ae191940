"""Takes a planned path: its steps, and the singles between them, under the eye of the checker."""

from collections.abc import Sequence

from whydoku.grid.clock import OutOfTime
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.solving.paths.joining import joined
from whydoku.solving.step_checker import CheckedStep, StepChecker
from whydoku.solving.survey import SolutionCount
from whydoku.techniques.budget import BudgetSpent
from whydoku.techniques.ladder import Cost
from whydoku.techniques.registry import technique_by_id
from whydoku.techniques.singles import run_of_singles
from whydoku.techniques.step import Step


def take(
    puzzle: Puzzle, surveyed: SolutionCount, planned: Sequence[CheckedStep], full_houses: bool
) -> list[CheckedStep]:
    """The planned steps with the singles between them, all checked in one unbroken line from the start."""
    checker = StepChecker(puzzle, surveyed.unique)
    taken, state = checker.take_singles(run_of_singles(surveyed.start, full_houses), surveyed.start)
    waiting = list(planned[::-1])
    while waiting:
        coming = waiting.pop()
        as_planned = coming.state.live == state.live
        step = joined(coming.step if as_planned else _found_again(coming, state), waiting, state)
        checked = checker.retake(coming) if as_planned and step is coming.step else checker.take(step, state)
        state = state.after(checked.step.placements, checked.step.eliminations)
        singles, state = checker.take_singles(run_of_singles(state, full_houses), state)
        taken += [checked, *singles]
    return taken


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
