"""What one constraint says about its own cells: a candidate stays only if some way has it."""

from collections.abc import Iterator
from functools import partial

from whydoku.grid import tables
from whydoku.grid.bits import union
from whydoku.grid.constraints import Constraint
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.state import State, view
from whydoku.proof.checker import VerifiedStep
from whydoku.techniques.constraints.shapes import acts_inside, is_named, sole_fill, undecided
from whydoku.techniques.constraints.sweep import is_swept
from whydoku.techniques.constraints.ways import (
    Fit,
    Remaining,
    by_combination,
    empty_cells,
    fit,
    is_general,
    open_constraints,
    open_wholes,
    table_of,
    ways,
)
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step


@view
def _open_cages(state: State) -> list[Remaining]:
    """Cages, and whatever else is worked like one."""
    return [part for part in open_constraints(state) if not part.constraint.order and not is_general(part.constraint)]


@view
def _unswept(state: State) -> list[Remaining]:
    return [part for part in _open_cages(state) if not is_swept(state.layout, part.constraint)]


def settled(technique: str, state: State, part: Remaining) -> Iterator[Step]:
    """The step, if any, that keeps only what the ways of a constraint use. It fills a last empty cell."""
    if used := table_of(state.layout, part, state.live).used:
        left = used & state.open
        if left.bit_count() == empty_cells(state, part) == 1:
            # A last term follows from the filled cells alone, whatever the pencil marks say.
            yield Step(technique, Fit(part, part.span) if part.plain else fit(state, part), placements=left)
        elif removed := state.open & part.span & ~used:
            yield Step(technique, fit(state, part), eliminations=removed)


def remainders(state: State) -> Iterator[Step]:
    for part in _open_cages(state):
        if empty_cells(state, part) == 1:
            swept = is_swept(state.layout, part.constraint)  # then a sweep tells what it only removes
            yield from (step for step in settled("cage-remainder", state, part) if step.placements or not swept)


def arrangements(state: State) -> Iterator[Step]:
    layout = state.layout
    for part in _unswept(state) + open_wholes(state):
        for step in settled("cage-arrangement", state, part) if empty_cells(state, part) > 1 else ():
            table = table_of(layout, part, state.live)
            if part.whole and table.used == table_of(layout, part._replace(whole=False), state.live).used:
                continue
            lost = set(layout.values_of(step.eliminations))
            if is_choice(part.constraint) or not lost.isdisjoint(layout.values_of(table.used)):
                yield step


def is_choice(constraint: Constraint) -> bool:
    return constraint.node.op == "or" and len(constraint.cells) > 2


def unused_digits(state: State) -> Iterator[Step]:
    """What arithmetic alone rules out comes before what depends on the pencil marks."""
    layout = state.layout
    parts = [part for part in _unswept(state) if empty_cells(state, part) > 1]
    done = dict.fromkeys((part for part in parts if not is_choice(part.constraint)), 0)
    for marks in (layout.everything, state.live):
        for part in done:
            within = marks & unmarked(layout, part)
            removed = state.open & _unused(layout, part, within)
            if removed & ~done[part]:
                done[part] = removed
                yield Step("cage-combination", Fit(part, within), eliminations=removed)


def unmarked(layout: Layout, part: Remaining) -> int:
    """The candidates of a constraint's empty cells when nothing outside it is taken into account."""
    return part.span & ~layout.ruled_out(part.filled)


@per_layout(8192)
def _unused(layout: Layout, part: Remaining, within: int) -> int:
    if (sets := tables.digit_sets(layout, part.constraint, within | part.filled)) is None:
        used = set(layout.values_of(table_of(layout, part, within).used))
    else:
        used = {digit for digits in sets for digit in digits}.difference(layout.values_of(part.filled))
    return part.span & ~union(layout.value_mask[digit] for digit in used) if used else 0


def combinations_of(layout: Layout, part: Remaining, within: int) -> list[tuple[int, ...]]:
    """Those that fit. Where no digit can repeat they are tried set by set, as the ways may be too many."""
    if (sets := tables.digit_sets(layout, part.constraint, within | part.filled)) is None:
        return list(by_combination(layout, part, ways(layout, part, within)))
    filled = layout.values_of(part.filled)
    return [tuple(digit for digit in digits if digit not in filled) for digits in sets]


def is_remainder(shown: VerifiedStep) -> bool:
    return sole_fill(shown, "cage") is not None and acts_inside(shown) and len(undecided(shown)) == 1


def is_unsupported(used_elsewhere: bool, shown: VerifiedStep) -> bool:
    """An arrangement removes a digit that some way has in another cell. A choice of cases is always told as one."""
    from whydoku.proof.rules.fill import fillable

    line, book = sole_fill(shown, "cage"), shown.book
    if line is None or shown.placements or not acts_inside(shown):
        return False
    if is_named(shown.cited[0]) and len(shown.cited[0].cells) <= 2:  # a sweep
        return False
    if shown.cited[0].formula[0] == "or" and len(shown.cited[0].cells) > 2:
        return used_elsewhere
    digits, within = book.values(shown.eliminations), book.mask(line.source["within"])
    alike = union(book.candidate(cell, digit) for cell in undecided(shown) for digit in digits)
    return fillable(book, shown.cited, within, [alike & within]) == used_elsewhere


implement("cage-remainder", find=remainders, shape=is_remainder)
implement("cage-combination", find=unused_digits, shape=partial(is_unsupported, False))
implement("cage-arrangement", find=arrangements, shape=partial(is_unsupported, True))
