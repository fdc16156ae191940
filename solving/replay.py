"""Replays a saved solve.

The checker follows the steps without any solution. Only afterwards are the claims that no proof backs (how many
solutions there are, and a part filled in by search) tested against the rules and by a fresh count.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from whydoku.grid.errors import InputError
from whydoku.grid.formats.description import puzzle_from
from whydoku.proof.checker import Checker, well_formed
from whydoku.proof.terms import Rejected
from whydoku.solving.step_checker import check_saved
from whydoku.solving.survey import survey

SEARCH = "search"  # stands in the place of a technique for the part that search filled in


class Replay(NamedTuple):
    proved_steps: int
    searched: bool
    assumes_unique: bool


def replay(saved: Mapping[str, Any]) -> Replay:
    """Raises Rejected unless every step and the stated outcome hold."""
    with well_formed("the saved solve"):
        if missing := [key for key in ("status", "searched", "puzzle", "steps") if key not in saved]:
            raise Rejected(f"this is not a solve as `solve --json` writes it: it has no `{missing[0]}`")
        status, steps = saved["status"], list(saved["steps"])
        if status not in ("solved", "multiple", "unsolvable", "stuck"):
            raise Rejected(f"a solve cannot have the status {status}")
        try:
            puzzle = puzzle_from(saved["puzzle"])
        except InputError as error:
            raise Rejected(f"the puzzle cannot be read: {error}") from error
        checker = Checker(saved["puzzle"], saved.get("unique"))
        by_search = steps.pop() if steps and steps[-1]["technique"] == SEARCH else None
        assumes_unique = _follow(checker, steps)
        _check_outcome(checker, saved, by_search)
        if assumes_unique or by_search or status == "unsolvable":
            surveyed = survey(puzzle)
            if status == "unsolvable" and surveyed.solutions:
                raise Rejected("the puzzle does have a solution")
            if by_search and surveyed.unique is None:
                raise Rejected("the puzzle has more than one solution")
            if assumes_unique and surveyed.unique not in ("givens", saved["unique"]):
                raise Rejected("a step assumes a single solution, and the puzzle does not have just one")
    return Replay(len(steps), bool(saved["searched"]), assumes_unique)


def _follow(checker: Checker, steps: list[Mapping[str, Any]]) -> bool:
    assumes_unique = False
    for number, step in enumerate(steps, 1):
        try:
            with well_formed("it"):
                shown = check_saved(checker, step)
        except Rejected as rejection:
            raise Rejected(f"step {number}: {rejection}") from rejection
        checker.advance(shown)
        assumes_unique |= shown.assumed_unique
    return assumes_unique


def _check_outcome(checker: Checker, saved: Mapping[str, Any], by_search: Mapping[str, Any] | None) -> None:
    if by_search and (saved["status"] != "solved" or by_search["eliminations"] or saved["searched"] is not True):
        raise Rejected("search may only finish a solved puzzle, and `searched` must say so")
    if saved["status"] == "solved":
        filled = checker.placed | (checker.stated(by_search["placements"]) if by_search else 0)
        if filled.bit_count() < len(checker.book.domains):
            raise Rejected("the steps stop before the puzzle is solved")
        if _solution(checker, saved["solution" if "solution" in saved else "values"]) != filled:
            raise Rejected("the stated solution is not the one that the steps reach")
    elif saved["status"] == "multiple" and len({_solution(checker, stated) for stated in saved["solutions"]}) < 2:
        raise Rejected("it claims several solutions and does not give two")


def _solution(checker: Checker, stated: str | Mapping[str, int]) -> int:
    filling = checker.book.filled(stated) if isinstance(stated, str) else checker.stated(stated.items())
    checker.book.check_solution(filling)
    if outside := filling & ~checker.live:
        raise Rejected(f"the solution uses {checker.book.spell(outside)}, which the puzzle or a step rules out")
    return filling
