"""The hardest technique on our own path, read off the rounds.

A technique is the hardest if the easier ones get stuck and, with it, they do not. That hardly depends on the order of
the steps, so the rounds, which take several at once, will do.
"""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from whydoku.grid.state import State
from whydoku.solving.paths.choice import left_after
from whydoku.solving.paths.listing import easiest_steps
from whydoku.solving.paths.walk import after_singles, easiest, end_of_walk, walk
from whydoku.solving.rating.rounds import STEPS_AT_ONCE, Rounds, Stall
from whydoku.techniques.registry import Technique, known_technique
from whydoku.techniques.singles import SinglesLevel

_SINGLES = ("full-house", "hidden-single", "naked-single")


class Grade(NamedTuple):
    solved: bool
    hardest: Technique | None  # None if there was nothing to do
    stall: State  # where the easier techniques ran out
    one_step: bool  # one step of the hardest technique there leaves only singles


def grade(path: Rounds, enabled: Sequence[Technique]) -> Grade:
    if not all(known_technique(id) in enabled for id in _SINGLES):
        return _graded_stepwise(path.start, enabled)
    if not path.stalls:
        graded = Grade(path.end.solved, None, path.end, False)
        return _graded_singles(path.start) if path.end.solved and path.singles else graded
    stall = max(path.stalls, key=lambda stall: stall.technique.difficulty)
    if path.end.solved and stall.technique.difficulty < known_technique("naked-single").difficulty:
        return _graded_stepwise(path.start, enabled)
    one_step = path.end.solved and stall is path.stalls[-1] and (stall.moves == 1 or _one_step_does(stall))
    return Grade(path.end.solved, stall.technique, stall.state, one_step)


def _one_step_does(stall: Stall) -> bool:
    steps = islice(easiest_steps(stall.state, [stall.technique]), STEPS_AT_ONCE)
    return any(not left_after(step, stall.state) for step in steps)


def _graded_singles(start: State) -> Grade:
    if not (stall := after_singles(start, SinglesLevel.HOUSES)).solved:
        return Grade(True, known_technique("naked-single"), stall, False)
    if not (stall := end_of_walk(start, [known_technique("full-house")])).solved:
        return Grade(True, known_technique("hidden-single"), stall, False)
    return Grade(True, known_technique("full-house"), start, False)


def _graded_stepwise(state: State, techniques: Sequence[Technique]) -> Grade:
    """Where singles cannot be taken for granted: some are left out, or nothing harder than they are is needed."""
    path = list(walk(state, easiest(techniques)))
    grades = (Grade(True, known_technique(step.technique), stall, False) for stall, step in path if step)
    hardest = max(
        grades, key=lambda each: each.hardest.difficulty if each.hardest else 0, default=Grade(True, None, state, False)
    )
    return hardest._replace(solved=path[-1][0].solved)
