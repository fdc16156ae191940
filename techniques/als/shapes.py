"""What the shape tests of this family share: reading almost locked sets back from a proof."""

from collections.abc import Iterable

from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import Line


def set_of(line: Line, shown: VerifiedStep) -> frozenset[str] | None:
    """The cells of the set whose inner link this line shows, if it is such a line."""
    cells = frozenset(fact.place for fact in line.at_least if fact.kind == "cell")
    if line.rule != "count" or not line.one_of or not len(cells) == len(line.at_least) == len(line.at_most) + 1:
        return None
    held = sum(fact.mask for fact in line.at_least) & shown.live
    in_one_house = any(cells <= set(shown.book.houses[house]) for house in shown.book.houses_of[min(cells)])
    almost_locked = len(shown.book.values(held)) == len(cells) + 1 and not held & shown.placed
    return cells if in_one_house and almost_locked else None


def sets_in(lines: Iterable[Line], shown: VerifiedStep) -> list[frozenset[str]] | None:
    """The sets of a run of lines, or None unless all the others only pass a known group on to those that see it."""
    sets = []
    for line in lines:
        if cells := set_of(line, shown):
            sets.append(cells)
        elif not is_weak(line):
            return None
    return sets


def is_weak(line: Line) -> bool:
    if line.one_of is not None or [fact.kind for fact in line.at_least] != ["derived"]:
        return False
    if line.rule == "count":
        return len(line.at_most) == 1
    return line.rule == "cases" and all(is_weak(inner) for branch in line.branches for inner in branch.lines)
