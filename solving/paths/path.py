"""The solve path: planned quickly, pruned, and then taken step by step under the eye of the checker."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from whydoku.grid.clock import OutOfTime
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.solving.faults import UnsoundStep
from whydoku.solving.paths.choice import SoundChooser
from whydoku.solving.paths.effort import BASIC_FAMILIES, effort, is_advanced
from whydoku.solving.paths.planner import FEWEST_STEPS, LEAST_TO_READ, THROUGH_NETS, Planner, can_plan
from whydoku.solving.paths.prune import pruned
from whydoku.solving.paths.taking import take
from whydoku.solving.paths.walk import after_singles, beyond_singles, walk
from whydoku.solving.step_checker import CheckedStep, StepChecker
from whydoku.solving.survey import SolutionCount
from whydoku.techniques.registry import Technique, for_several_solutions, known_technique, technique_by_id
from whydoku.techniques.step import Step


class Path(NamedTuple):
    steps: list[CheckedStep]
    end: State
    timed_out: bool
    rejected: list[UnsoundStep]  # each of these techniques was left out from its fault on


class Way(Enum):
    """What a path is planned for."""

    PLANNED = auto()  # least to read, with nothing harder than the walk needs
    SHORTEST = auto()  # fewest advanced steps


_FEW_NETS = 3
_FIRST_NET = "contradiction-net"


def find_path(
    puzzle: Puzzle,
    surveyed: SolutionCount,
    techniques: Sequence[Technique],
    *,
    prune: bool = True,
    way: Way | None = None,
) -> Path:
    """Walks by the easiest steps, as far as the techniques and the time limit allow. Then it prunes, and plans."""
    if len(surveyed.solutions) > 1:
        techniques = for_several_solutions(techniques)
    harder = beyond_singles(techniques, surveyed.start)
    if harder is None:
        return _walked(puzzle, surveyed, techniques, {}, skip_singles=False)
    path = _walked(puzzle, surveyed, harder, {}, skip_singles=True)
    drafts = [path.steps]
    if prune and path.end.solved:
        drafts.append(_needed(surveyed.start, path.steps))
        if way and can_plan(surveyed.start):
            for each in (Way.PLANNED, Way.SHORTEST)[: 1 + (way is Way.SHORTEST)]:
                if moves := _replanned(drafts[-2], drafts[-1], techniques, each):
                    planned = _walked(puzzle, surveyed, harder, moves, path.steps, skip_singles=True)
                    if planned.end.solved:
                        drafts += [planned.steps, _needed(surveyed.start, planned.steps)]
    full_houses = technique_by_id("full-house") in techniques
    for draft in drafts[:0:-1]:
        with suppress(UnsoundStep):  # with more candidates around it, some pattern may no longer deserve its name
            return path._replace(steps=list(take(puzzle, surveyed, draft, full_houses)))
    return path._replace(steps=list(take(puzzle, surveyed, path.steps, full_houses)))


def _needed(start: State, steps: Sequence[CheckedStep]) -> list[CheckedStep]:
    hardest_first = sorted(steps, key=lambda each: _difficulty(each.step.technique))[::-1]
    return pruned(start, steps, hardest_first, lambda end: end.solved, after_singles)


def _difficulty(id: str) -> float:
    return known_technique(id).difficulty


def _replanned(
    walked: Sequence[CheckedStep], needed: Sequence[CheckedStep], techniques: Sequence[Technique], way: Way
) -> dict[int, Step]:
    """A better way than the `needed` steps of a walk, if one is found: steps by the live candidates before each."""
    nets = [at for at, each in enumerate(walked) if _difficulty(each.step.technique) >= _difficulty(_FIRST_NET)]
    # Weighing nets against each other takes seconds, so the usual path is planned only from the last one on.
    kept = nets[-1] + 1 if nets and way is Way.PLANNED else 0
    rest = {id(each) for each in walked[kept:]}
    advanced = [each for each in needed if id(each) in rest and is_advanced(each.step)]
    if not advanced:
        return {}
    aim, hardest = LEAST_TO_READ, max(_difficulty(each.step.technique) for each in advanced)
    if way is Way.SHORTEST:
        aim = THROUGH_NETS if len(nets) > _FEW_NETS else FEWEST_STEPS
    allowed = [
        each
        for each in techniques
        if each.difficulty <= hardest or each.family in BASIC_FAMILIES or (way is Way.SHORTEST and _is_no_net(each))
    ]
    cost = sum(aim.cost(effort(each.step, each.state)) for each in advanced)
    route = Planner(allowed, aim).best(walked[kept].state, lambda end: end.solved, cost)
    return {each.state.live: each.step for each in walked[:kept]} | route.by_position if route else {}


def _is_no_net(technique: Technique) -> bool:
    return technique.difficulty < _difficulty(_FIRST_NET) and technique.id != "nishio"


def _walked(
    puzzle: Puzzle,
    surveyed: SolutionCount,
    techniques: Sequence[Technique],
    moves: Mapping[int, Step],
    earlier: Sequence[CheckedStep] = (),
    *,
    skip_singles: bool,
) -> Path:
    """By the easiest steps, except in the positions that `moves` has a step for. An `earlier` walk saves work."""
    known = {each.state.live: each for each in earlier}
    chooser, end = SoundChooser(StepChecker(puzzle, surveyed.unique), techniques), surveyed.start
    steps: list[CheckedStep] = []

    def checked_step(state: State) -> Step | None:
        nonlocal end
        end = state
        checked, planned = known.get(state.live), moves.get(state.live)
        if checked is None or planned not in (None, checked.step):
            checked = chooser.choose(state, planned)
        steps.extend([checked] if checked else [])
        state.views.clear()  # the result keeps this state, and its views can run to megabytes
        return checked.step if checked else None

    try:
        *_, (end, _) = walk(surveyed.start, checked_step, after_singles if skip_singles else None)
    except OutOfTime:
        return Path(steps, end, True, chooser.rejected)
    return Path(steps, end, False, chooser.rejected)
