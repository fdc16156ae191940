"""Replays a saved solve.

The checker follows the steps without any solution. Only afterwards are the claims that no proof backs (how many
solutions there are, a part filled in by search, a diagnosis) tested against the rules and by fresh searches.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from whydoku.grid.bits import union
from whydoku.grid.errors import InputError
from whydoku.grid.formats.description import describe, puzzle_from
from whydoku.grid.puzzle import Puzzle
from whydoku.proof.checker import Checker, well_formed
from whydoku.proof.terms import Rejected
from whydoku.search.completion import first_solutions
from whydoku.solving.step_checker import check_saved, checker_for
from whydoku.solving.survey import survey
from whydoku.techniques.registry import known_technique

SEARCH = "search"  # stands in the place of a technique for the part that search filled in
_OWN_STATUS = {
    "solution": "solved",
    "values": "solved",
    "witness": "solved",
    "solutions": "multiple",
    "doubt": "multiple",
    "conflict": "unsolvable",
}


class Replay(NamedTuple):
    proved_steps: int
    searched: bool
    assumes_unique: bool
    trusted: tuple[str, ...]
    by_search: tuple[str, ...]


def replay(saved: Mapping[str, Any]) -> Replay:
    """Raises Rejected unless every step and every other claim holds."""
    with well_formed():
        if missing := [key for key in ("status", "searched", "puzzle", "steps") if key not in saved]:
            raise Rejected("this is not a solve as `solve --json` writes it: it has no `{key}`", key=missing[0])
        status, steps, unique = saved["status"], list(saved["steps"]), saved.get("unique")
        if status not in ("solved", "multiple", "unsolvable", "stuck"):
            raise Rejected("a solve cannot have the status {status}", status=status)
        if stray := [key for key, own in _OWN_STATUS.items() if key in saved and status != own]:
            raise Rejected("a solve with the status {status} cannot have `{key}`", status=status, key=stray[0])
        puzzle = _puzzle(saved["puzzle"], [*steps, *saved.get("conflict", {}).get("steps", ())])
        finish = steps.pop() if steps and steps[-1]["technique"] == SEARCH else None
        checker, assumes_unique = _follow(puzzle, unique, steps)
        _check_outcome(checker, puzzle, saved, finish)
        trusted = tuple(key for key in ("entries", "removed") if getattr(puzzle, key))
        # Steps that reach a solution from the givens, and assume nothing, have shown it to be the only one.
        filled = checker.placed.bit_count() == puzzle.layout.cell_count
        shown_unique = (
            status == "solved" and filled and not (finish or assumes_unique or (trusted and unique == "givens"))
        )
        evident = puzzle.clashes() or puzzle.start().empty_unit() is not None
        claims = {
            "solution": finish,
            "unique": unique and not shown_unique,
            "unsolvable": status == "unsolvable" and not evident,
            "conflict": "conflict" in saved,
            "doubt": "doubt" in saved,
        }
        by_search = tuple(claim for claim, made in claims.items() if made)
        for claim in by_search:
            _search_again(claim, puzzle, saved)
    searched = bool(saved["searched"]) or "unsolvable" in by_search
    return Replay(len(steps), searched, assumes_unique, trusted, by_search)


def _puzzle(description: Mapping[str, Any], steps: Sequence[Mapping[str, Any]]) -> Puzzle:
    if isinstance(description.get("categories"), Mapping):
        description = {**description, "categories": _in_cited_order(description["categories"], steps)}
    return _read(description)


def _read(description: Mapping[str, Any]) -> Puzzle:
    try:
        return puzzle_from(description)
    except InputError as error:
        raise Rejected("the puzzle cannot be read: {cause}", cause=error) from error


def _in_cited_order(categories: Mapping[str, Any], steps: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Proofs cite a category by its place, which is lost if a tool sorts the keys. The lines that cite one tell it."""
    owner = {thing: name for name, things in categories.items() for thing in things if isinstance(thing, str)}
    variables = {owner.get(cell) for step in steps for cell, _ in (*step["placements"], *step["eliminations"])}
    places: dict[str, int] = {}
    for line in (line for step in steps for line in _lines(step["proof"].get("lines", ()))):
        concluded = [owner.get(name.rpartition("=")[0]) for name in line.get("one_of", line.get("false"))[:1]]
        for number in re.findall(r"'category(\d+):", str([line.get("at_least"), line.get("at_most")]))[:1]:
            places |= {name: int(number) - 1 for name in concluded if name and name not in places}
    # The category that gives the values comes first: it holds numbers, or else no step is about its things.
    order = sorted(categories, key=lambda name: (name in owner.values(), name in variables))
    order[1:] = [name for name in categories if name != order[0] and name not in places]
    for name in sorted(places, key=places.__getitem__):
        order.insert(places[name], name)
    return {name: categories[name] for name in order}


def _lines(lines: Sequence[Mapping[str, Any]]) -> Iterator[Mapping[str, Any]]:
    for line in lines:
        yield line
        yield from (inner for branch in line.get("branches", ()) for inner in _lines(branch["then"]))


def _follow(puzzle: Puzzle, unique: str | None, steps: Sequence[Mapping[str, Any]]) -> tuple[Checker, bool]:
    """Gives the checker after the steps, and whether one of them assumed a single solution."""
    checker, assumes_unique = checker_for(puzzle, unique), False
    features = puzzle.layout.features_if_unique if unique else puzzle.layout.features
    for number, step in enumerate(steps, 1):
        try:
            with well_formed():
                shown = check_saved(checker, step)
            if not known_technique(step["technique"]).needs <= features:
                raise Rejected("{name} does not apply to this kind of puzzle", name=step["technique"])
        except Rejected as rejection:
            raise Rejected("step {number}: {cause}", number=number, cause=rejection) from rejection
        checker.advance(shown)
        assumes_unique |= shown.assumed_unique
    return checker, assumes_unique


def _check_outcome(
    checker: Checker, puzzle: Puzzle, saved: Mapping[str, Any], finish: Mapping[str, Any] | None
) -> None:
    if finish and (saved["status"] != "solved" or finish["eliminations"] or saved["searched"] is not True):
        raise Rejected("search may only finish a solved puzzle, and `searched` must say so")
    if saved["status"] == "solved":
        filled = checker.placed | (checker.book.stated(finish["placements"]) if finish else 0)
        if "witness" in saved:
            _check_answer(checker, puzzle, saved, filled)
            return
        if filled.bit_count() < len(checker.book.domains):
            raise Rejected("the steps stop before the puzzle is solved")
        stated = [saved[key] for key in ("solution", "values") if key in saved] or [saved["solution"]]
        if any(_solution(checker, each) != filled for each in stated):
            raise Rejected("the stated solution is not the one that the steps reach")
    elif saved["status"] == "multiple" and len({_solution(checker, stated) for stated in saved["solutions"]}) < 2:
        raise Rejected("it claims several solutions and does not give two")


def _check_answer(checker: Checker, puzzle: Puzzle, saved: Mapping[str, Any], filled: int) -> None:
    """Anything follows from clues that cannot be met, so a `witness` shows that they can."""
    from whydoku.grid.clues.wording import question_of

    question, witness = question_of(puzzle.layout.rules), _solution(checker, saved["witness"])
    answer = union(question.answers(puzzle.layout, filled) if question else ())
    if not answer or checker.book.stated(saved["values"].items()) != answer or filled & ~witness or "solution" in saved:
        raise Rejected("the steps do not reach the stated answer")


def _solution(checker: Checker, stated: str | Mapping[str, int]) -> int:
    filling = checker.book.filled(stated) if isinstance(stated, str) else checker.book.stated(stated.items())
    checker.book.check_solution(filling)
    if outside := filling & ~checker.live:
        raise Rejected(
            "the solution uses {candidates}, which the puzzle or a step rules out",
            candidates=checker.book.spell(outside),
        )
    return filling


def _search_again(claim: str, puzzle: Puzzle, saved: Mapping[str, Any]) -> None:
    if claim in ("solution", "unique"):
        givens = claim == "unique" and saved["unique"] == "givens"
        if len(first_solutions((puzzle.bare() if givens else puzzle).start())) > 1:
            raise (
                Rejected("the givens have more than one solution")
                if givens
                else Rejected("the puzzle has more than one solution")
            )
    elif claim == "unsolvable" and survey(puzzle).solutions:
        raise Rejected("the puzzle does have a solution")
    elif claim == "doubt":
        _check_doubt(puzzle, saved["doubt"])
    elif claim == "conflict":
        _check_conflict(puzzle, saved["conflict"])


def _check_doubt(puzzle: Puzzle, doubt: Mapping[str, Any]) -> None:
    """A search that runs out of budget cannot gainsay a claim."""
    from whydoku.solving.hints.diagnosis import find_doubt

    found = find_doubt(survey(puzzle))
    count, cells = len(found.solutions), {puzzle.layout.cell_names[cell] for cell in found.cells}
    too_few = (doubt["all_counted"] and doubt["count"] < count) or (
        doubt["all_cells"] and not cells <= {*doubt["cells"]}
    )
    too_many = (not found.more and doubt["count"] > count) or (found.settled and not cells >= {*doubt["cells"]})
    if too_few or too_many:
        raise Rejected("a fresh search does not bear out its `{key}`", key="doubt")


def _check_conflict(puzzle: Puzzle, conflict: Mapping[str, Any]) -> None:
    from whydoku.solving.hints.diagnosis import conflict_holds

    # Its puzzle has the same rules and fewer digits, so its categories are in the same order too.
    layout, stated = puzzle.layout, checker_for(puzzle).book.stated
    order = {"categories": describe(puzzle).get("categories")}
    basis = _read({**conflict["puzzle"], **(order if order["categories"] else {})})
    digits, removed, suspects = (stated(conflict[key]) for key in ("entries", "removed", "suspects"))
    culprits = replace(puzzle, givens=digits, entries=0, removed=removed)
    own = all(
        not (part.givens | part.entries) & ~(puzzle.givens | puzzle.entries) and not part.removed & ~puzzle.removed
        for part in (basis, culprits)
    )
    _follow(basis, None, conflict["steps"])
    rules = [id for id in layout.stated if str(id) in conflict["clues"]]
    if (
        not own
        or basis.layout.rules != layout.rules
        or not conflict_holds(puzzle, culprits, rules, conflict["minimal"], suspects)
    ):
        raise Rejected("a fresh search does not bear out its `{key}`", key="conflict")
