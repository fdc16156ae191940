"""The last resort where there are constraints: suppose a value, and follow singles and tables to a dead end."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from whydoku.grid.state import State, view
from whydoku.proof.checker import VerifiedStep
from whydoku.techniques.budget import BudgetSpent
from whydoku.techniques.constraints.shapes import follows_singles
from whydoku.techniques.constraints.trial import ConstraintTrial
from whydoku.techniques.forcing.argument import Narrowing, Refutation
from whydoku.techniques.forcing.nesting import plan
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step

_WORK = 600_000  # looks at a table
_COMPARED = {1: 12, 2: 2}  # by depth


def narrowings(pattern: Refutation) -> Iterator[Narrowing]:
    for line in pattern.lines:
        if isinstance(line, Refutation):
            yield from narrowings(line)
        elif isinstance(line, Narrowing):
            yield line


def refutations(trial: ConstraintTrial, depth: int, most_values: int = 25) -> Iterator[Refutation]:
    """One that cites no constraint is an ordinary net, and is left to that family."""
    candidates = trial.promising(most_values)
    if depth > 1 and trial.state.layout.size:
        gains = trial.gains(candidates, either_way=True)
        candidates.sort(key=gains.__getitem__, reverse=True)
    elif trial.state.layout.size and (likely := trial.likely_refutable()):
        candidates.sort(key=({c: len(likely) for c in candidates} | {c: at for at, c in enumerate(likely)}).__getitem__)
    for candidate in candidates:
        if (found := plan(trial, candidate, depth)) and any(narrowings(pattern := trial.refutation(found))):
            yield pattern


def _technique_for(only_signs: bool) -> str:
    return "inequality-supposition" if only_signs else "cage-supposition"


@view
def _shortest(state: State) -> tuple[list[Refutation], bool]:
    """The first few that work, shortest for their gain first, and whether the budget lasted.

    They nest only if there is no other way.
    """
    trial, found = ConstraintTrial(state, _WORK), list[Refutation]()
    gains: dict[int, float] = {}
    with suppress(BudgetSpent):
        gains = trial.gains(trial.candidates)
        for depth, wanted in _COMPARED.items():
            if depth > 1 and not state.unique_in:  # with several solutions, there may be nothing left to refute
                break
            for pattern in () if found else islice(refutations(trial, depth), wanted):
                found.append(pattern)
    return sorted(found, key=lambda pattern: (pattern.size + 2) / gains[pattern.candidate]), trial.work.left >= 0


def suppositions(technique: str, state: State) -> Iterator[Step]:
    found, whole = _shortest(state)
    for pattern in found:
        if _technique_for(all(line.constraint.order for line in narrowings(pattern))) == technique:
            yield Step(technique, pattern, eliminations=1 << pattern.candidate)
    if not whole:
        raise BudgetSpent


def is_supposition(technique: str, shown: VerifiedStep) -> bool:
    single = len(shown.lines) == shown.eliminations.bit_count() == 1 and shown.lines[0].rule == "suppose"
    plain = bool(shown.cited) and follows_singles(shown)
    return single and plain and _technique_for(all(each.order for each in shown.cited)) == technique


for _id in ("cage-supposition", "inequality-supposition"):
    implement(_id, find=partial(suppositions, _id), shape=partial(is_supposition, _id))
