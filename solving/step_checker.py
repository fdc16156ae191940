"""Hands the engine's steps to the independent checker, in the very form in which they are saved."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from whydoku.grid.formats.description import describe
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.proof.checker import Checker, VerifiedStep
from whydoku.proof.terms import Rejected
from whydoku.solving.faults import UnsoundStep
from whydoku.techniques.registry import technique_by_id
from whydoku.techniques.step import Step

__all__ = ["CheckedStep", "StepChecker", "UnsoundStep", "check_saved", "saved_form"]


class CheckedStep(NamedTuple):
    step: Step
    state: State  # before the step
    saved: dict[str, Any]  # technique, placements, eliminations and proof, as JSON data
    shown: VerifiedStep  # its masks number the candidates as the engine does


def saved_form(step: Step, state: State) -> dict[str, Any]:
    return {
        "technique": step.technique,
        "placements": state.layout.pairs(step.placements),
        "eliminations": state.layout.pairs(step.eliminations),
        "proof": step.proof(state),
    }


def check_saved(checker: Checker, saved: Mapping[str, Any]) -> VerifiedStep:
    technique = technique_by_id(saved["technique"])
    if technique is None:
        raise Rejected(f"no technique is called {saved['technique']}")
    return checker.check(saved, technique.shape)


class StepChecker:
    """Follows a puzzle from its start. `unique` is that of its SolutionCount."""

    def __init__(self, puzzle: Puzzle, unique: str | None) -> None:
        self._checker = Checker(describe(puzzle), unique)

    def check(self, step: Step, state: State) -> CheckedStep:
        """Checks a step in the position reached so far, which `state` must be."""
        saved = saved_form(step, state)
        try:
            return CheckedStep(step, state, saved, check_saved(self._checker, saved))
        except Rejected as rejection:
            raise UnsoundStep(step.technique, str(rejection)) from rejection

    def take(self, step: Step, state: State) -> CheckedStep:
        """Checks a step, and moves on to the position after it."""
        checked = self.check(step, state)
        self._checker.advance(checked.shown)
        return checked

    def retake(self, checked: CheckedStep) -> CheckedStep:
        """Takes a step that was checked before. It is checked again unless that was in this very position."""
        if (checked.shown.live, checked.shown.placed) != (self._checker.live, self._checker.placed):
            return self.take(checked.step, checked.state)
        self._checker.advance(checked.shown)
        return checked

    def skip_to(self, state: State) -> None:
        """Takes the engine's word for a position. That is for planning: it breaks the line of proofs."""
        self._checker.live, self._checker.placed = state.live, state.placed
