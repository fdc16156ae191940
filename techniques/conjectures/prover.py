"""Derives the proof of a claimed step from the cells and houses that it names.

For each candidate to be removed, search first finds which of those are needed. The plainest argument from them is then
taken: a count, a split into cases, a count with fins, and last a supposition, which with nesting can show anything.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from whydoku.grid.bits import lowest, members
from whydoku.grid.layout import Layout
from whydoku.grid.state import State
from whydoku.techniques.budget import Budget, BudgetSpent
from whydoku.techniques.conjectures.claims import Grounds
from whydoku.techniques.conjectures.entailment import premises
from whydoku.techniques.conjectures.patterns import Derived, Part, Shortfall
from whydoku.techniques.conjectures.trial import ConfinedConstraintTrial, ConfinedTrial, refutation
from whydoku.techniques.cover import Cover, open_in_any
from whydoku.techniques.forcing.argument import Split
from whydoku.techniques.step import Step
from whydoku.techniques.uniqueness import arguments, deadly
from whydoku.techniques.uniqueness.deadly import Deadly

_MOST_CASES = 3
_COVER_NODES = 5_000


def proved(step: Step, state: State, unique: bool) -> Step | None:
    """The claimed step with a proof, if one is found. Only if `unique` may that assume one solution."""
    assert isinstance(step.pattern, Grounds)
    claim, layout = step.pattern, state.layout
    if step.placements & ~state.open:
        return None
    parts, last = _parts(state, claim, step.eliminations, unique), []
    if parts is None:
        return None
    settled = step.eliminations
    for candidate in members(step.placements):
        own = [unit for unit in layout.units_of[candidate] if unit < layout.cell_count or unit in claim.units]
        for unit in sorted(own, key=lambda unit: state.open_in(unit).bit_count()):
            rivals = state.open_in(unit) & ~settled & ~(1 << candidate)
            if (more := _parts(state, claim, rivals, unique)) is not None:
                parts, settled = parts + more, settled | rivals
                last.append((unit, candidate))
                break
        else:
            return None
    return step._replace(pattern=Derived(tuple(parts), tuple(last)))


def deadly_patterns(state: State, claim: Grounds) -> Iterator[Deadly]:
    """Those that lie in the cells that a claim names."""
    if len(claim.cells) >= 4 and state.unique_in and state.layout.size:
        larger = chain(deadly.bug_patterns(state), deadly.loops(state)) if len(claim.cells) >= 6 else ()
        with suppress(BudgetSpent):
            for found in chain(deadly.rectangles(state), deadly.rectangles(state, avoidable=True), larger):
                if {*found.cells} <= {*claim.cells}:
                    yield found


def _parts(state: State, claim: Grounds, targets: int, unique: bool) -> list[Part] | None:
    parts = []
    while targets:
        try:
            part = _part(state, claim, targets, unique)
        except BudgetSpent:
            return None
        if part is None:
            return None
        parts.append(part)
        targets &= ~part.eliminations
    return parts


def _part(state: State, claim: Grounds, targets: int, unique: bool) -> Part | None:
    """An argument against the first of the targets, and any others that fall to it."""
    target, layout = lowest(targets), state.layout
    if units := premises(state, claim.units, target):
        return _by_houses(state, tuple(units), targets)
    for pattern in deadly_patterns(state, claim) if unique else ():
        if (units := premises(state, claim.units, target, pattern.extras)) is not None:
            return _by_uniqueness(state, claim, pattern, tuple(units), targets)
    if layout.constraints:
        cells = {*claim.cells, layout.cell_of[target]}
        if found := refutation(ConfinedConstraintTrial(state, claim.units, cells), target):
            return Part(found, 1 << target)
    return None


def _by_houses(state: State, units: tuple[int, ...], targets: int) -> Part | None:
    target = lowest(targets)
    counted = _count(state, units, targets)
    if counted and isinstance(counted.pattern, Cover):
        return counted
    trial = ConfinedTrial(state, units, targets)
    if part := _split(trial, units, targets) or counted:
        return part
    found = refutation(trial, target)
    return Part(found, 1 << target, units) if found else None


def _count(state: State, base: tuple[int, ...], targets: int) -> Part | None:
    layout, target, held = state.layout, lowest(targets), open_in_any(state, base)
    if held >> target & 1 or held.bit_count() < sum(state.open_in(unit).bit_count() for unit in base):
        return None  # one true candidate could serve two units of the base
    with suppress(BudgetSpent):
        budget = Budget(_COVER_NODES)
        for own in layout.units_of[target]:
            if (rest := _cover(layout, held & ~layout.unit_mask[own], len(base) - 1, base, budget)) is not None:
                whole = Cover(base, tuple(sorted([own, *rest])))
                return Part(whole, targets & whole.excess(state), base)
        if (rest := _cover(layout, held & ~layout.conflicts[target], len(base) - 1, base, budget)) is not None:
            fins = held & ~open_in_any(state, rest)
            if fins:
                return Part(Shortfall(base, tuple(sorted(rest)), fins), targets & layout.seen_by_all(fins), base)
    return None


def _cover(layout: Layout, candidates: int, size: int, base: Sequence[int], budget: Budget) -> list[int] | None:
    """Just so many units outside the base that hold all the candidates."""
    if not candidates or not size:
        return None if candidates or size else []
    budget.spend()
    options = [unit for unit in layout.units_of[lowest(candidates)] if unit not in base]
    for unit in sorted(options, key=lambda unit: -(candidates & layout.unit_mask[unit]).bit_count()):
        if (rest := _cover(layout, candidates & ~layout.unit_mask[unit], size - 1, base, budget)) is not None:
            return [unit, *rest]
    return None


def _split(trial: ConfinedTrial, units: tuple[int, ...], targets: int) -> Part | None:
    """On the unit whose cases remove the most, and of those the one whose longest case is shortest."""
    options = []
    for unit in units:
        if 1 < len(cases := members(trial.state.open_in(unit))) <= _MOST_CASES:
            blocked = targets
            for candidate in cases:
                blocked &= trial.blocked_by(candidate) or 0
            if blocked & targets & -targets:
                split = Split(unit, tuple(trial.case_against(candidate, blocked) for candidate in cases))
                rank = -blocked.bit_count(), max(len(case.lines) for case in split.cases), split.size, unit
                options.append((rank, Part(split, blocked, units)))
    return min(options)[1] if options else None


def _by_uniqueness(state: State, claim: Grounds, pattern: Deadly, units: tuple[int, ...], targets: int) -> Part | None:
    """The family's own arguments read best, where they need nothing that the claim does not name."""
    target = lowest(targets)
    for argument in (arguments.one_cell, arguments.one_digit, arguments.locked_digit, arguments.extra_subset):
        for found, removed in argument(state, pattern):
            needed = {found.unit} if isinstance(found, arguments.LockedDigit) else {*getattr(found, "partners", ())}
            if removed >> target & 1 and needed <= {*claim.units}:
                return Part(found, targets & removed)
    trapped = ConfinedTrial(state, units, pattern.extras | 1 << target).no_way_out(pattern, target)
    return Part(trapped, 1 << target, units) if trapped else None
