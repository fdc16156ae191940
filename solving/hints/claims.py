"""Settles a claim: search says whether it holds, and then reasoning shows why."""

from collections.abc import Sequence
from typing import NamedTuple

from whydoku.grid.bits import mask_of, union
from whydoku.grid.formats.claims import Claim, Fact, Match
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.search.completion import first_solutions
from whydoku.solving.hints.diagnosis import review, without_work
from whydoku.solving.hints.goals import Goal, derive
from whydoku.solving.paths.derivation import Derivation
from whydoku.solving.step_checker import CheckedStep
from whydoku.solving.survey import SolutionCount, survey
from whydoku.techniques.registry import Technique


class Judgement(NamedTuple):
    claim: Claim | Match | list[Fact]
    position: Puzzle  # where the steps start
    surveyed: SolutionCount
    mistakes: int  # in the player's work; they were undone
    holds: bool | None = None
    steps: list[CheckedStep] | None = None  # None if only search can tell
    solutions: Sequence[int] = ()  # if they differ: one for the claim, and one against


def judge(puzzle: Puzzle, claim: Claim | Match | list[Fact], techniques: Sequence[Technique]) -> Judgement:
    if isinstance(claim, Match):
        return _judge_match(puzzle, claim, techniques)
    if isinstance(claim, list):
        return _judge_facts(puzzle, claim, techniques)
    judged = _setting(puzzle, claim, [claim])
    candidate, position, surveyed = claim.candidate(puzzle.layout), judged.position, judged.surveyed
    if not surveyed.solutions:
        return judged
    start, first = surveyed.start, surveyed.solutions[0]
    true = bool(first & candidate)
    if not candidate & start.open:
        return judged._replace(holds=true == claim.equal, steps=[])
    if not surveyed.unique:
        for other in first_solutions(start.after(0, candidate) if true else start.after(candidate), 1):
            return judged._replace(solutions=[first, other] if true == claim.equal else [other, first])
    derivation = Derivation(position, start, surveyed.unique, techniques)
    steps = derive(derivation, Goal(candidate, true), one_solution=surveyed.unique is not None)
    return judged._replace(holds=true == claim.equal, steps=steps)


def _setting(puzzle: Puzzle, claim: Claim | list[Fact], parts: Sequence[Claim]) -> Judgement:
    layout, reviewed = puzzle.layout, review(puzzle)
    surveyed, mistakes = reviewed.surveyed, reviewed.wrong | reviewed.erased
    position = without_work(puzzle, mistakes)
    # A player who asks about a deduction of their own may have written it in already. It is no reason for itself.
    own = position.entries & layout.candidates_in(mask_of(part.cell for part in parts))
    own |= position.removed & union(part.candidate(layout) for part in parts)
    if own and surveyed.unique == "givens":
        position = without_work(position, own)
        surveyed = survey(position)
    return Judgement(claim, position, surveyed, mistakes)


def weigh(puzzle: Puzzle, facts: list[Fact]) -> Judgement:
    """Whether all these facts hold, by search alone."""
    parts = [part for fact in facts for part in fact.claims(puzzle.layout)]
    judged = _setting(puzzle, facts, parts)
    if not judged.surveyed.solutions:
        return judged
    start = judged.surveyed.start
    true, false = (union(p.candidate(puzzle.layout) for p in parts if p.equal == equal) for equal in (True, False))
    meeting = _solution_with(start, true, false)
    against = next(filter(None, (_solution_where(start, part, False) for part in parts)), [])
    return judged._replace(solutions=meeting + against) if meeting and against else judged._replace(holds=not against)


def _judge_facts(puzzle: Puzzle, facts: list[Fact], techniques: Sequence[Technique]) -> Judgement:
    """It proves them all, or else refutes the first that is false."""
    judged, layout = weigh(puzzle, facts), puzzle.layout
    parts = [part for fact in facts for part in fact.claims(layout)]
    if judged.holds:
        goals = [Goal(part.candidate(layout), part.equal) for part in parts]
        return judged._replace(steps=_derive_all(judged, goals, techniques))
    for part in parts if judged.holds is False else ():
        if not _solution_where(judged.surveyed.start, part, True):
            return judge(puzzle, part, techniques)
    return judged


def _solution_where(state: State, claim: Claim, holds: bool) -> list[int]:
    candidate = claim.candidate(state.layout)
    return _solution_with(state, candidate, 0) if claim.equal == holds else _solution_with(state, 0, candidate)


def _judge_match(puzzle: Puzzle, claim: Match, techniques: Sequence[Technique]) -> Judgement:
    """It finds the value of one of the two things, and then shows that the other has it too, or does not."""
    layout, reviewed = puzzle.layout, review(puzzle)
    surveyed, mistakes = reviewed.surveyed, reviewed.wrong | reviewed.erased
    judged = Judgement(claim, without_work(puzzle, mistakes), surveyed, mistakes)
    if not surveyed.solutions:
        return judged
    start, first = surveyed.start, surveyed.solutions[0]
    pairs = [
        [1 << layout.candidate(cell, value) for cell in claim[:2]] for value in layout.variables[claim.cell].values
    ]
    true = any(first & one and first & other for one, other in pairs)
    for one, other in () if surveyed.unique else pairs:
        for opposite in _solution_with(start, one, other) if true else _solution_with(start, one | other, 0):
            return judged._replace(solutions=[first, opposite] if true == claim.equal else [opposite, first])
    orders = [(one, other) for pair in pairs for one, other in (pair, pair[::-1]) if first & one]
    ways = (_derive_all(judged, [Goal(one, True), Goal(other, true)], techniques) for one, other in orders)
    return judged._replace(
        holds=true == claim.equal, steps=min((way for way in ways if way is not None), key=len, default=None)
    )


def _solution_with(state: State, true: int, false: int) -> list[int]:
    after = state.after(true, false)
    return [] if after.placed & ~after.live else first_solutions(after, 1)


def _derive_all(judged: Judgement, goals: Sequence[Goal], techniques: Sequence[Technique]) -> list[CheckedStep] | None:
    """Each goal from where the last one left off. None if one is out of reach, or not true of every solution."""
    state, unique = judged.surveyed.start, judged.surveyed.unique
    steps: list[CheckedStep] = []
    for goal in goals:
        if goal.candidate & state.open:
            if not unique and _solution_with(state, *((0, goal.candidate) if goal.true else (goal.candidate, 0))):
                return None
            derivation = Derivation(judged.position.at(state), state, unique, techniques)
            if (more := derive(derivation, goal, one_solution=unique is not None)) is None:
                return None
            for checked in more:
                state = state.after(checked.step.placements, checked.step.eliminations)
            steps += more
    return steps
