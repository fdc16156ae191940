"""Makes puzzles to order: by symmetry, band or effort, or needing one technique."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from random import Random
from typing import NamedTuple

from whydoku.grid.bits import mask_of, members
from whydoku.grid.clock import check_time
from whydoku.grid.layout import layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import plain_grid
from whydoku.grid.state import State
from whydoku.solving.generation.minimal_puzzles import dig, random_solution
from whydoku.solving.generation.random_variants import kinds_named, random_of_kind, random_with_rules
from whydoku.solving.paths.path import find_path
from whydoku.solving.paths.walk import end_of_walk
from whydoku.solving.rating.bands import BANDS, band_of
from whydoku.solving.rating.effort import effort_of
from whydoku.solving.survey import survey
from whydoku.techniques.registry import Technique, all_techniques, select

_MOST_GIVENS = 32  # more make a dull grid
_LAST = 8
WHOLE_KINDS = ("plain", "latin", "jigsaw", "killer", "kenken", "futoshiki", "diagonal", "anti-knight")
# Each maps (row, column) to the other cells that are filled or empty together with it.
SYMMETRIES: dict[str, Callable[[int, int], list[tuple[int, int]]]] = {
    "none": lambda r, c: [],
    "rotational": lambda r, c: [(_LAST - r, _LAST - c)],
    "quarter-turn": lambda r, c: [(c, _LAST - r), (_LAST - r, _LAST - c), (_LAST - c, r)],
    "mirror": lambda r, c: [(r, _LAST - c)],
    "diagonal": lambda r, c: [(c, r)],
}


class Goal(NamedTuple):
    """A puzzle meets it if the `easier` techniques get stuck, and the `enough` ones finish."""

    easier: Sequence[Technique]
    enough: Sequence[Technique]
    enabled: Sequence[Technique] = ()  # for `solve` and `rate`
    shows: Technique | None = None  # `solve` must tell a step by this name
    effort: tuple[float, float] | None = None  # the least and the most


def goal_within(enabled: Sequence[Technique]) -> Goal:
    return Goal([], _with_singles(enabled), enabled)


def goal_needing(technique: Technique, enabled: Sequence[Technique]) -> Goal:
    easier = [other for other in _with_singles(enabled) if other.difficulty < technique.difficulty]
    # Whatever else is being practised, a player places singles.
    singles = [other for other in select("singles") if other not in easier and technique.family != "singles"]
    solving = {*_with_singles(enabled), *singles, technique}
    return Goal(
        [*easier, *singles], [*easier, *singles, technique], [t for t in all_techniques() if t in solving], technique
    )


def goal_in_band(band: str, enabled: Sequence[Technique]) -> Goal:
    rank = {technique: BANDS.index(band_of(technique.difficulty)) for technique in _with_singles(enabled)}
    wanted = BANDS.index(band)
    return Goal([t for t in rank if rank[t] < wanted], [t for t in rank if rank[t] <= wanted], enabled)


def _with_singles(enabled: Sequence[Technique]) -> Sequence[Technique]:
    """Nothing is finished without any."""
    return enabled if any(technique.family == "singles" for technique in enabled) else [*select("singles"), *enabled]


def make_puzzle(seed: str, symmetry: str = "none", goal: Goal | None = None) -> Puzzle:
    """The same seed gives the same puzzle. It tries until one fits, or raises OutOfTime."""
    layout = layout_of(plain_grid())
    partners = SYMMETRIES[symmetry]
    orbits = sorted({tuple(sorted({cell, *(r * 9 + c for r, c in partners(*divmod(cell, 9)))})) for cell in range(81)})
    for attempt in count():
        check_time()
        rng = Random(f"{seed}:{attempt}")
        solution = random_solution(layout, rng)
        rng.shuffle(orbits)
        puzzle = dig(layout, solution, orbits)
        if goal is None:
            break
        extras = [solution & layout.candidates_in(mask_of(orbit)) for orbit in orbits]
        if fitting := _fitted_to(goal, puzzle, extras):
            return fitting
    return puzzle


def make_of_kind(seed: str, kind: str, size: int, goal: Goal) -> Puzzle:
    """As `make_puzzle`, for one of the `WHOLE_KINDS`, or for names of rules joined by commas."""
    for attempt in count():
        check_time()
        rng = Random(f"{seed}:{attempt}")
        if kind in WHOLE_KINDS:
            puzzle = random_of_kind(rng, kind, size)
        else:
            puzzle = random_with_rules(rng, kinds_named(kind), size)
        extras = [1 << digit for digit in members(survey(puzzle).solutions[0])]
        if fitting := _fitted_to(goal, puzzle, rng.sample(extras, len(extras))):
            break
    return fitting or puzzle


def _fitted_to(goal: Goal, puzzle: Puzzle, extras: Sequence[int]) -> Puzzle | None:
    """The puzzle, perhaps with some of the `extras` as further givens, if it can be made to meet the goal."""
    fitting = _eased_to(goal, puzzle, extras)
    if fitting and goal.effort:
        fitting = _shortened_to(goal, *goal.effort, fitting, extras)
    if fitting and goal.shows:
        # A step may be better known by another name, or lose to one that is as easy and gets further.
        path = find_path(fitting, survey(fitting), goal.enabled)
        if path.timed_out or all(checked.step.technique != goal.shows.id for checked in path.steps):
            return None
    return fitting


def _shortened_to(goal: Goal, least: float, most: float, puzzle: Puzzle, extras: Sequence[int]) -> Puzzle | None:
    """One that takes too long gets more givens."""
    effort = effort_of(_proper_start(puzzle), goal.enabled) or 0
    for extra in extras:
        if effort > most and extra & ~puzzle.givens:
            eased = replace(puzzle, givens=puzzle.givens | extra)
            start = _proper_start(eased)
            if (less := effort_of(start, goal.enabled) or 0) >= least and _meets(goal, eased, start):
                puzzle, effort = eased, less
    return puzzle if least <= effort <= most else None


def _eased_to(goal: Goal, puzzle: Puzzle, extras: Sequence[int]) -> Puzzle | None:
    """The puzzle if it meets the goal. One that is too hard gets more givens, for as long as it stays hard enough."""
    stuck = end_of_walk(_proper_start(puzzle), goal.easier)
    if stuck.solved:
        return None
    if _meets(goal, puzzle, stuck):
        return puzzle
    for extra in extras:
        if extra & ~stuck.placed:
            check_time()
            eased = replace(puzzle, givens=puzzle.givens | extra)
            further = end_of_walk(stuck.after(extra).known_unique_in(eased.start().live), goal.easier)
            if not further.solved:
                if _meets(goal, eased, further):
                    return eased
                puzzle, stuck = (eased, further) if eased.givens.bit_count() <= _MOST_GIVENS else (puzzle, stuck)
    return None


def _meets(goal: Goal, puzzle: Puzzle, stuck: State) -> bool:
    if not end_of_walk(stuck, goal.enough).solved:
        return False
    # Uniqueness patterns come and go with the order of the steps, so the last word is a walk from the start.
    start = _proper_start(puzzle)
    return not end_of_walk(start, goal.easier).solved and end_of_walk(start, goal.enough).solved


def _proper_start(puzzle: Puzzle) -> State:
    start = puzzle.start()
    return start.known_unique_in(start.live)
