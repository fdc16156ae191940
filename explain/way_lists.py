"""Lists the ways to fill a constraint: one by one, by combination or case, or as a table."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from whydoku.explain.markup import Role, tint
from whydoku.explain.rules import says
from whydoku.explain.story import Story, Table
from whydoku.explain.ways import cells_of, digits_in, whole_cells
from whydoku.explain.words import Words
from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.combinations import Combination
from whydoku.grid.constraints import Alternative, Constraint, Either
from whydoku.grid.tables import LooseWay
from whydoku.techniques.constraints.neighbours import MOST_SPELLED
from whydoku.techniques.constraints.ways import (
    Remaining,
    WayTable,
    digits_of,
    table_of,
    ways,
)

_MOST_LONE_PLACES = 4


def combination(words: Words, part: Remaining, digits: Sequence[int]) -> str:
    """As a player would jot it down: 1+5+9, 6/2, 2+3=5, or just the digits: {1, 6}."""
    added, taken = ([words.value(abs(digit)) for digit in digits if (digit < 0) == side] for side in (False, True))
    if not part.plain:
        return part.constraint.symbol.join(added[::-1]) if part.constraint.symbol else f"{{{', '.join(added)}}}"
    if part.plain.target < 0:  # as the sum was stated
        added, taken = taken[::-1], added
    if taken and not part.plain.target:
        return f"{'+'.join(added)}={'+'.join(taken)}"
    return "-".join([part.plain.op.join(added), *taken])


def by_row(words: Words, part: Remaining, some: Iterable[int]) -> dict[str, list[int]]:
    """Ways under the name of their combination, or of their case where the rule has cases."""
    layout, constraint, rows = words.layout, part.constraint, dict[str, list[int]]()
    for way in sorted(some, key=lambda way: digits_of(layout, part.minus, way)):
        name = combination(words, part, digits_of(layout, part.minus, way))
        if isinstance(constraint, Either) and constraint.says:
            held = {layout.cell_of[c]: layout.value_of[c] for c in members(way | part.filled)}
            met = (case for case in constraint.cases if case.fixed.items() <= held.items())
            case = next(case for case in met if not case.rest or case.rest.holds(held))
            digits = sorted(held[cell] for cell in case.rest.cells) if case.rest else []
            name = _case_name(words, constraint, case, [digits])
        rows.setdefault(name, []).append(way)
    return rows


def _case_name(words: Words, constraint: Constraint, case: Alternative, sets: Iterable[Sequence[int]]) -> str:
    label = says(words, constraint, phrase=case.label)
    if not case.rest or not case.fixed:
        return label
    spelled = dict.fromkeys("+".join(map(words.value, digits)) for digits in sets)
    fields = {"sets": words.listed(spelled, "or"), "cells": _stretch(words, case.rest.cells)}
    return words.say("cages.cases.row", case=label, **fields)


def show_cases(story: Story, table: WayTable) -> None:
    """The loose ways of a choice of cases, a line for each label."""
    words, constraint, alike = story.words, table.part.constraint, dict[str, list[LooseWay]]()
    for way in table.loose:
        alike.setdefault(repr(way.case.label), []).append(way)
    rows = [_case_name(words, constraint, own[0].case, (way.digits for way in own)) for own in alike.values()]
    if not any(way.case.rest and way.case.fixed for way in table.loose):
        story.say("cages.sets.marks", sets=words.listed(rows, "or"))
    elif len(rows) == 1:
        story.say("cages.cases.lone", case=rows[0])
    else:
        story.say("cages.cases.listed")
        for row in rows:
            story.add(row, depth=1)


def show_lone_places(story: Story, table: WayTable, within: int) -> None:
    """Where a case has a digit that a cell loses all the same: another of its digits needs that cell."""
    words, layout, removed = story.words, story.state.layout, story.step.eliminations
    needs: dict[int, list[str]] = {}
    for way in table.loose:
        cells = way.case.rest.cells if way.case.rest else ()
        own, used = layout.candidates_in(mask_of(cells)), union(layout.value_mask[digit] for digit in way.digits)
        for digit in way.digits if removed & own & used else ():
            places = (within | table.part.filled) & own & layout.value_mask[digit]
            if places.bit_count() == 1 and removed & used & whole_cells(layout, places):
                needs.setdefault(places, []).append(_case_name(words, table.part.constraint, way.case, [way.digits]))
                break
    for place, cases in list(needs.items())[:_MOST_LONE_PLACES]:
        fields = {"digit": words.digits(place), "cell": words.cells(place, Role.PATTERN)}
        story.say("cages.cases.lone-place", cases=words.listed(dict.fromkeys(cases), "or"), **fields)


def _stretch(words: Words, cells: Sequence[int]) -> str:
    """Cells that follow each other in a line, by its ends."""
    steps = {after - before for before, after in pairwise(cells)}
    if cells[2:] and len(steps) == 1 and abs(steps.pop()) in (1, words.layout.size):
        return words.say("cages.stretch", first=words.cell_number(cells[0]), last=words.cell_number(cells[-1]))
    return cells_of(words, cells)


def in_order(words: Words, part: Remaining, way: int) -> str:
    digits = (words.digits(way & words.layout.unit_mask[cell]) for cell in part.cells)
    return f"({', '.join(digits)})"


def name_ways(words: Words, part: Remaining, some: Sequence[int], among: Sequence[int]) -> str:
    """Names a whole combination where `some` has all its ways `among` those in question."""
    if len(some) == len(among):
        return words.say.counted("cages.those", len(some))
    names, every = [], by_row(words, part, among)
    for name, orders in by_row(words, part, some).items():
        if len(among) > MOST_SPELLED and len(orders) == len(every[name]):
            names.append(name)
        elif len(orders) > MOST_SPELLED:
            names.append(words.say("cages.orders", count=len(orders), combination=name))
        else:
            names += [in_order(words, part, way) for way in orders]
    return words.listed(names, "or")


def show_sets(story: Story, part: Remaining, within: int, role: Role = Role.PATTERN, counted: int = -1) -> None:
    """Lists just the combinations, if it makes no difference where a digit goes: all its candidates are `counted`."""
    words, layout = story.words, story.state.layout
    table = table_of(layout, part, within)
    sets = by_row(words, part, table.ways)
    # A case with fixed digits leaves some cells free, so its name does not say what they hold.
    free = isinstance(part.constraint, Either) and any(case.fixed for case in part.constraint.cases)
    if free or table.used & ~counted or len(sets) == len(table.ways) or isinstance(part.constraint, Combination):
        # The many ways of a dot or a whisper are quicker to see than to read.
        if not (part.constraint.says and len(part.constraint.cells) == 2 and len(table.ways) > MOST_SPELLED):
            show_ways(story, part, within, role=role)
    elif len(sets) <= MOST_SPELLED or part.plain or len(part.cells) > 2:
        story.say("cages.sets.marks", sets=words.listed(sets, "or"))


def show_ways(
    story: Story, part: Remaining, within: int, using: int = 0, role: Role = Role.PATTERN, by_sets: bool = False
) -> list[int]:
    """Lists the ways to fill a part, or only those `using` one of some candidates, and returns them."""
    words, layout = story.words, story.state.layout
    found = [way for way in ways(layout, part, within) if way & using or not using]
    found.sort(key=lambda way: [way & layout.unit_mask[cell] for cell in part.cells])
    key = "cages.ways-using" if using else "cages.ways"
    fields = {"using": digits_in(words, using, Role.REMOVED, "or") if using else ""}
    names = [words.cell_number(cell, role) for cell in part.cells]
    sets = by_row(words, part, found)
    if by_sets and len(found) > min(MOST_SPELLED, 2 * len(sets)):
        story.say("cages.ways-using.sets", sets=words.listed(sets, "or"), **fields)
        return found
    if len(found) <= MOST_SPELLED:
        spelled = words.listed((in_order(words, part, way) for way in found), "or")
        story.say(f"{key}.few", cells=f"({', '.join(names)})", ways=spelled, **fields)
        return found
    # With candidates to be `using`, each has rows of its own, to show where the rest go.
    groups = [by_row(words, part, [way for way in found if way >> c & 1]) for c in members(using)] or [sets]
    rows = [
        [name, *("".join(map(layout.symbol, layout.values_of(union(own) & layout.unit_mask[c]))) for c in part.cells)]
        for group in groups
        for name, own in group.items()
    ]
    headings = [words.say["cages.combination"], *(tint(name, role) for name in names)]
    story.add(words.say(f"{key}.table", **fields), table=Table(headings, rows))
    return found
