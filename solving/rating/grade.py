"""The hardest technique on our own path, found without the path.

A technique is the hardest if the easier ones get stuck and, with it, they do not. That hardly depends on the order of
the steps. So once a technique has been needed, steps up to its difficulty are taken in bulk, wherever they come
quickest, and the techniques are tried in order only when that gives out.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from whydoku.grid.state import State
from whydoku.kernels.forcing_chains import CHAIN, SPLIT
from whydoku.solving.paths.listing import easiest_steps
from whydoku.solving.paths.walk import easiest, end_of_walk, walk
from whydoku.solving.rating.singles import SinglesLevel, close
from whydoku.techniques.forcing.chains import chains_of, sweep
from whydoku.techniques.registry import Technique, known_technique
from whydoku.techniques.step import Step

_SINGLES = ("full-house", "hidden-single", "naked-single")
# The kernel finds all that some techniques do in a single call: (ids, form, strong links in cells, in houses).
_SWEEPS = (
    (("aic",), CHAIN, True, True),
    (("x-chain",), CHAIN, False, True),
    (("cell-forcing-chain", "house-forcing-chain"), SPLIT, True, True),
)
_LONGEST_SWEPT = 34  # nodes
_STEPS_AT_ONCE = 12


class Grade(NamedTuple):
    solved: bool
    hardest: Technique | None  # None if there was nothing to do
    stall: State  # where the easier techniques ran out
    one_step: bool  # one step of the hardest technique there leaves only singles


def grade(start: State, enabled: Sequence[Technique]) -> Grade:
    techniques = [technique for technique in enabled if technique.family != "singles" and technique.applies(start)]
    if sum(technique.family == "singles" for technique in enabled) < len(_SINGLES):
        return _graded_stepwise(start, enabled)
    hardest: Technique | None = None
    state = stall = close(start)
    one_step = False
    while not state.solved:
        after = _free_progress(state, hardest, techniques) if hardest else None
        if after is None:
            steps = steps_at_once(state, techniques)
            if not steps:
                return Grade(False, hardest, stall, False)
            after, used = _after(state, steps), known_technique(steps[0].technique)
            if hardest is None or used.difficulty > hardest.difficulty:
                hardest, stall = used, state
                one_step = after.solved and any(_after(state, [step]).solved for step in steps)
        state = after
    if start.solved or (hardest and hardest.difficulty >= known_technique("naked-single").difficulty):
        return Grade(True, hardest, stall, one_step)
    return _graded_stepwise(start, enabled) if hardest else _graded_singles(start)


def _free_progress(state: State, hardest: Technique, enabled: Sequence[Technique]) -> State | None:
    for ids, form, in_cells, in_houses in _SWEEPS:
        if all(swept.difficulty <= hardest.difficulty and swept in enabled for swept in map(known_technique, ids)):
            true, false = sweep(chains_of(state), form, in_cells, in_houses, _LONGEST_SWEPT, _LONGEST_SWEPT)
            if true or false:
                return close(state.after(true, false))
    # Of the dear techniques, the one that worked last is the likeliest to work again.
    if hardest.difficulty > known_technique("aic").difficulty and (steps := steps_at_once(state, [hardest])):
        return _after(state, steps)
    return None


def steps_at_once(state: State, techniques: Sequence[Technique]) -> list[Step]:
    """Some steps of the easiest technique. They are kept with the state, as `effort` often stalls in the same one."""
    key = steps_at_once, tuple(techniques)
    if key not in state.views:
        state.views[key] = list(islice(easiest_steps(state, techniques), _STEPS_AT_ONCE))
    steps: list[Step] = state.views[key]
    return steps


def _after(state: State, steps: Iterable[Step]) -> State:
    for step in steps:
        state = state.after(step.placements, step.eliminations)
    return close(state)


def _graded_singles(start: State) -> Grade:
    if not (stall := close(start, SinglesLevel.HOUSES)).solved:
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
