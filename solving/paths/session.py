"""A solve that someone steers: the other steps at each point, taking one, and going back."""

from collections.abc import Sequence
from contextlib import suppress

from whydoku.grid.clock import OutOfTime, time_limit
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.solving.faults import UnsoundStep
from whydoku.solving.paths.listing import list_steps
from whydoku.solving.paths.path import Path, find_path
from whydoku.solving.step_checker import CheckedStep, StepChecker
from whydoku.solving.survey import survey
from whydoku.techniques.registry import Technique

_LISTING_SECONDS = 5.0


class Session:
    """An index counts the steps of `path` that have been taken. `timeout` limits each new search for steps."""

    def __init__(
        self, puzzle: Puzzle, path: Path, techniques: Sequence[Technique], timeout: float | None = None
    ) -> None:
        self.puzzle, self.path = puzzle, path
        self._techniques, self._timeout = techniques, timeout
        self._earlier: list[tuple[Path, int]] = []  # the paths left by taking another step, and where

    def state_at(self, index: int) -> State:
        return self.path.steps[index].state if index < len(self.path.steps) else self.path.end

    def others(self, index: int) -> tuple[list[CheckedStep], bool]:
        """The checked steps that the path could have taken here, and whether there may be more."""
        steps, state = self.path.steps, self.state_at(index)
        with time_limit(self._timeout or _LISTING_SECONDS):
            listing = list_steps(state, () if state.solved else self._techniques, last_resorts=False)
        checker = StepChecker(self.puzzle, survey(self.puzzle).unique)
        for checked in steps[:index]:
            checker.retake(checked)
        enabled, others = {technique.id for technique in self._techniques}, []
        for step in listing.steps:
            if enabled.isdisjoint(step.also_called) and all(step != own.step for own in steps[index : index + 1]):
                with suppress(UnsoundStep):
                    others.append(checker.check(step, state))
        return others, bool(listing.unfinished)

    def branch(self, index: int, chosen: CheckedStep) -> Path:
        """The path that leaves this one by one of `others`, and solves on from there."""
        after = chosen.state.after(chosen.step.placements, chosen.step.eliminations)
        position = self.puzzle.at(after)
        try:
            with time_limit(self._timeout):
                rest = find_path(position, survey(position), self._techniques)
        except OutOfTime:
            rest = Path([], after, True, [])
        return rest._replace(steps=[*self.path.steps[:index], chosen, *rest.steps])

    def take(self, index: int, branch: Path) -> None:
        self._earlier.append((self.path, index))
        self.path = branch

    def undo(self) -> int | None:
        """Returns to the path last left, and says where it was left. None if there is none."""
        if not self._earlier:
            return None
        self.path, index = self._earlier.pop()
        return index
