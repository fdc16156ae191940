"""Cuts a clue puzzle's path down to what its goal uses: whole steps, and within a step the single eliminations."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from whydoku.grid.bits import union
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.solving.faults import UnsoundStep
from whydoku.solving.paths.path import Path
from whydoku.solving.step_checker import CheckedStep, StepChecker
from whydoku.solving.survey import SolutionCount
from whydoku.techniques.clues.links import Tied
from whydoku.techniques.step import Step


def trimmed(puzzle: Puzzle, surveyed: SolutionCount, path: Path, goal: int) -> Path:
    """`goal` is some of the candidates that the path places."""

    def retaken(checked: list[CheckedStep], wanted: list[Step]) -> list[CheckedStep]:
        unchanged = wanted == [each.step for each in checked]
        return checked if unchanged else list(_retaken(StepChecker(puzzle, surveyed.unique), wanted, surveyed.start))

    for within_steps in (True, False):
        with suppress(UnsoundStep):  # with more candidates around it, some pattern may no longer deserve its name
            used = _used(StepChecker(puzzle, surveyed.unique), path.steps, goal, within_steps)
            steps = retaken(path.steps, used)
            with suppress(UnsoundStep):
                steps = retaken(steps, _gathered(steps))
            end = steps[-1].state.after(steps[-1].step.placements, steps[-1].step.eliminations) if steps else path.end
            return path._replace(steps=steps, end=end)
    return path


def _used(checker: StepChecker, steps: Sequence[CheckedStep], goal: int, within_steps: bool) -> list[Step]:
    """From the last step back, `wanted` is what the steps kept so far need to be gone."""
    kept, wanted = [], 0
    for checked in steps[::-1]:
        step, state = checked.step, checked.state
        blocked = state.layout.ruled_out(step.placements)
        if step.placements & goal or wanted & state.live & (blocked | step.eliminations):
            if within_steps and (less := _only(step, state, wanted)) != step:
                checker.skip_to(state)
                checked = checker.check(less, state)
            kept.append(checked.step)
            wanted = wanted & ~blocked & ~checked.step.eliminations | checked.needs
    return kept[::-1]


def _only(step: Step, state: State, wanted: int) -> Step:
    """A pattern that has `only` can be cut down to some of what it removes."""
    layout, only = state.layout, getattr(step.pattern, "only", None)
    if only is None or not step.eliminations & ~wanted:
        return step
    rivals = union(layout.unit_mask[cell] for cell in layout.cells_of(step.placements))
    pattern = only(wanted & step.eliminations | rivals, state)
    return step._replace(pattern=pattern, eliminations=pattern.removed & step.eliminations)


def _gathered(steps: Sequence[CheckedStep]) -> list[Step]:
    """Tied things that share crosses twice do so once, at the later time, if no step between needs the first."""
    gathered: list[tuple[Step, int]] = []
    for checked in steps:
        step, needs, between = checked.step, checked.needs, 0
        for at in reversed(range(len(gathered))):
            earlier, its_needs = gathered[at]
            if not earlier.eliminations & between and (both := _joined(earlier, step)):
                step, needs = both, needs | its_needs
                del gathered[at]
                break
            between |= its_needs
        gathered.append((step, needs))
    return [step for step, _ in gathered]


def _joined(earlier: Step, later: Step) -> Step | None:
    first, second = earlier.pattern, later.pattern
    if earlier.technique != later.technique or earlier.placements or later.placements:
        return None
    if not isinstance(first, Tied) or not isinstance(second, Tied) or first.cells.isdisjoint(second.cells):
        return None
    return Step(later.technique, Tied(first.parts + second.parts), 0, earlier.eliminations | later.eliminations)


def _retaken(checker: StepChecker, steps: Sequence[Step], state: State) -> Iterator[CheckedStep]:
    for planned in steps:
        step = planned._replace(eliminations=planned.eliminations & state.live)
        try:
            yield checker.take(step, state)
        except UnsoundStep:
            if step.technique != "full-house":
                raise
            yield checker.take(step._replace(technique="hidden-single"), state)
        state = state.after(step.placements, step.eliminations)
