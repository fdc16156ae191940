"""What a setter wants to know of a puzzle that may be unfinished. All of it comes from search."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

from whydoku.grid.bits import CandidateMask, lowest, members, union
from whydoku.grid.clock import OutOfTime
from whydoku.grid.layout import layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import RuleId
from whydoku.search.completion import first_solutions, has_solution, search

_SAMPLE = 200  # solutions in which a rule is given the chance to be broken, where there are too many to compare


@dataclass
class Findings:
    """Filled in stage by stage, so that what is known survives a time limit."""

    solutions: list[CandidateMask] = field(default_factory=list)
    exhausted: bool = False  # they are all that there are
    possible: CandidateMask | None = None  # true in some solution
    spare_givens: CandidateMask = 0
    spare_rules: list[RuleId] = field(default_factory=list)
    undecided: list[RuleId] = field(default_factory=list)
    finished: bool = False


def analysed(puzzle: Puzzle, limit: int) -> Findings:
    """It counts up to `limit` solutions. A given or a rule is spare if the puzzle has the same solutions without it."""
    found = Findings()
    with suppress(OutOfTime):
        for solution in () if puzzle.clashes() else search(puzzle.start()).solutions():
            if len(found.solutions) == limit:
                break
            found.solutions.append(solution)
        else:
            found.exhausted = True
        found.possible = _possible(puzzle, found)
        for given in members(puzzle.givens) if found.solutions else ():
            others = replace(puzzle, givens=puzzle.givens ^ 1 << given).start().after(0, 1 << given)
            found.spare_givens |= (others.empty_unit() is not None or not has_solution(others)) << given
        for id, without in _each_without_a_rule(puzzle) if found.solutions else ():
            if found.exhausted:
                same = set(first_solutions(without.start(), len(found.solutions) + 1)) == set(found.solutions)
                found.spare_rules += [id] * same
            elif not _is_broken_without(puzzle, id, without):
                found.undecided.append(id)
        found.finished = True
    return found


def _possible(puzzle: Puzzle, found: Findings) -> CandidateMask:
    state, possible = puzzle.start(), union(found.solutions)
    while not found.exhausted and (unseen := state.open & ~possible):
        candidate = 1 << lowest(unseen)
        if solutions := first_solutions(state.after(candidate), 1):
            possible |= solutions[0]
        else:
            state = state.after(0, candidate)
    return possible


def _each_without_a_rule(puzzle: Puzzle) -> Iterator[tuple[RuleId, Puzzle]]:
    rules = puzzle.layout.rules
    for at, (id, rule) in enumerate(rules.numbered()):
        if rule.kind not in ("remark", "jigsaw"):
            others = replace(rules, stated=rules.stated[:at] + rules.stated[at + 1 :])
            yield id, replace(puzzle, layout=layout_of(others))


def _is_broken_without(puzzle: Puzzle, id: RuleId, without: Puzzle) -> bool:
    """Whether some filling that is at hand obeys all the other rules, and not this one."""
    layout, state = puzzle.layout, without.start()
    own = [cell for each in layout.constraints if each.source == id for cell in each.cells]
    tries = (state.after(1 << candidate) for cell in own[:2] for candidate in members(state.open_in(cell)))
    for start in (state, *tries):
        for solution in islice(search(start).solutions(), _SAMPLE if start is state else 3):
            if not layout.stated[id].holds([layout.value_of[c] for c in members(solution)], layout.rules):
                return True
    return False
