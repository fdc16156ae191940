"""Drops the steps that a solve does not need.

The checker reports the earlier eliminations that each proof relies on. A step can go if, without it, singles and the
remaining steps whose needs are still met reach the solution all the same.
"""

from collections.abc import Sequence

from whydoku.grid.state import State
from whydoku.solving.paths.walk import after_singles
from whydoku.solving.step_checker import CheckedStep
from whydoku.techniques.registry import technique_by_id


def pruned(start: State, steps: Sequence[CheckedStep]) -> list[CheckedStep]:
    """`steps` solve the puzzle together with singles, and so does the result. The hardest are tried first."""
    kept = list(steps)
    for doubted in sorted(steps, key=_difficulty)[::-1]:
        if any(step is doubted for step in kept):
            shorter = _used_to_solve(start, [step for step in kept if step is not doubted])
            kept = kept if shorter is None else shorter
    return kept


def _used_to_solve(state: State, steps: Sequence[CheckedStep]) -> list[CheckedStep] | None:
    used = []
    state = after_singles(state)
    for checked in steps:
        if not checked.shown.needs & state.live:
            used.append(checked)
            state = after_singles(state.after(checked.step.placements, checked.step.eliminations))
    return used if state.solved else None


def _difficulty(checked: CheckedStep) -> float:
    technique = technique_by_id(checked.step.technique)
    return technique.difficulty if technique else 0.0
