"""Weak links from constraints on two cells: two candidates that a sign, a dot or a clue does not allow together."""

from typing import TYPE_CHECKING

from whydoku.grid.bits import mask_of, members
from whydoku.grid.layout import Layout, flatten, per_layout, per_thread, units_by_candidate
from whydoku.grid.rules import LARGEST_SIZE
from whydoku.kernels.tally import Tally

if TYPE_CHECKING:
    from whydoku.grid.constraints import Constraint

_MOST_PAIRS = 2_000


@per_layout()
def forbidden_pairs(layout: Layout) -> dict[int, dict[int, "Constraint"]]:
    """For each candidate: those that only a constraint sets against it, each with the first such constraint."""
    found: dict[int, dict[int, Constraint]] = {}
    for constraint in [each for each in layout.constraints if len(each.cells) == 2][:_MOST_PAIRS]:
        first, second = (layout.unit_members[cell] for cell in constraint.cells)
        for a, b in ((a, b) for a in first for b in second) if max(len(first), len(second)) <= LARGEST_SIZE else ():
            values = {layout.cell_of[c]: layout.value_of[c] for c in (a, b)}
            if not layout.conflicts[a] >> b & 1 and not constraint.holds(values):
                found.setdefault(a, {}).setdefault(b, constraint)
                found.setdefault(b, {}).setdefault(a, constraint)
    return found


@per_thread
def tally_with_pairs(layout: Layout) -> Tally:
    """It has one more unit for each forbidden pair."""
    pairs = forbidden_pairs(layout)
    units = [*layout.unit_members, *((a, b) for a, others in pairs.items() for b in others if a < b)]
    return Tally(flatten(units), units_by_candidate(units, layout.candidate_count), bytes(len(units)))


def weakly_linked(layout: Layout, node: int) -> int:
    """The candidates that are false whichever of these is true, by a house or by a pair."""
    pairs, seen = forbidden_pairs(layout), layout.everything
    for candidate in members(node):
        seen &= layout.conflicts[candidate] | mask_of(pairs.get(candidate, ()))
    return seen


def by_pairs(layout: Layout, true: int, false: int) -> dict["Constraint", int]:
    """Those of `false` that no house sets against all of `true`, by the constraint that is needed."""
    found: dict[Constraint, int] = {}
    pairs = forbidden_pairs(layout)
    for target in members(false & ~layout.seen_by_all(true)) if pairs else ():
        for constraint in [pairs[target][each] for each in members(true) if each in pairs.get(target, ())]:
            found[constraint] = found.get(constraint, 0) | 1 << target
    return found
