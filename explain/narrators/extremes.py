"""Tells a sum by the least and the most that its cells can make."""

from collections.abc import Sequence

from whydoku.explain.clues.phrases import Phrases
from whydoku.explain.markup import Role
from whydoku.explain.narrate import narrator
from whydoku.explain.story import Story
from whydoku.explain.ways import cells_of, conclude, derive, times
from whydoku.grid.bits import CandidateMask, mask_of, members
from whydoku.grid.combinations import NOTHING, Combination, Sum
from whydoku.grid.constraints import Constraint
from whydoku.techniques.constraints.squeeze import Extremes, Group, Squeeze

_MOST_ONE_BY_ONE = 4  # cells of a sum whose limits are each worked out


@narrator("cages", Squeeze)
def squeeze(pattern: Squeeze, story: Story) -> None:
    layout, each = story.state.layout, pattern.sum
    for way, role in ((1, Role.PATTERN), (-1, Role.SECOND)):
        story.mark(layout.candidates_in(mask_of(c for c, weight in each.weights.items() if weight * way > 0)), role)
    story.legend |= {Role.PATTERN: "cages.legend.low", Role.SECOND: "cages.legend.high"}
    if isinstance(pattern.constraint, Combination):
        derive(story, each, Role.PATTERN)
    else:
        story.add(Phrases(story.words, story.state).says(pattern.constraint))
    _to_spare(story, each, pattern.groups)
    conclude(story)


def out_of_bounds(
    story: Story, constraint: Constraint, within: CandidateMask, doomed: CandidateMask, filled: CandidateMask = 0
) -> CandidateMask:
    """Tells those of the `doomed` that the extremes of an equation account for, and returns them.

    The `filled` cells have been taken into its total already.
    """
    layout, linear, told = story.state.layout, constraint.linear, 0
    if not linear or linear.op != "==":
        return 0
    known = {layout.cell_of[candidate]: layout.value_of[candidate] for candidate in members(filled)}
    total = -linear.constant - sum(linear.weights[cell] * digit for cell, digit in known.items())
    whole = Sum({cell: weight for cell, weight in linear.weights.items() if cell not in known}, total, {})
    extremes = Extremes(layout, within)
    for each in (whole, NOTHING.plus(whole, -1)):
        groups = extremes.groups(each.weights)
        beyond = mask_of(layout.candidate(*pair) for pair in extremes.beyond(each, groups))
        if removed := beyond & doomed & ~told:
            told |= removed
            if len(each.weights) > _MOST_ONE_BY_ONE or max(map(abs, each.weights.values())) > 1:
                _to_spare(story, each, groups)
                continue
            alike: dict[object, tuple[list[int], list[Group]]] = {}
            for cell in layout.cells_of(removed):
                rests = (([other for other in group.cells if other != cell], group.house) for group in groups)
                others = [extremes.group(rest, each.weights, house) for rest, house in rests if rest]
                key = tuple(tuple(sorted(_joined(side).digits)) for side in _sides(others))
                alike.setdefault(key, ([], others))[0].append(cell)
            for cells, others in alike.values():
                _limit(story, each, cells, others)
    return told


def _limit(story: Story, each: Sum, cells: Sequence[int], others: Sequence[Group]) -> None:
    """For cells of one side that have the same limit for the same reason. `others` are those beside the first."""
    words, clauses, weight = story.words, [], each.weights[cells[0]]
    for key, side in zip(("least", "most"), _sides(others), strict=True):
        if side:
            joined = _joined(side)
            form = "sum" if joined.cells[1:] else "cell"
            fields = {"cells": cells_of(words, joined.cells), "made": _made(story, each, joined)}
            clauses.append(words.say(f"cages.limit.{key}-{form}", **fields))
    limit = (each.total - sum(group.least for group in others)) * weight
    key = f"cages.limit.{'at-most' if weight > 0 else 'at-least'}{'-each' if cells[1:] else ''}"
    first, rest = words.cell_number(cells[0], Role.PATTERN), cells[1:] and cells_of(words, cells[1:], Role.PATTERN)
    story.say(key, others=words.listed(clauses), cell=first, rest=rest, limit=limit)


def wrong_parity(story: Story, constraint: Constraint, within: CandidateMask, doomed: CandidateMask) -> CandidateMask:
    """Likewise where all cells of an equation but one are known to be odd or even, or count an even number of times."""
    words, layout, linear = story.words, story.state.layout, constraint.linear
    if not linear or linear.op != "==":
        return 0
    parities = {
        cell: {digit % 2 for digit in layout.values_of(within & layout.unit_mask[cell])}
        for cell, weight in linear.weights.items()
        if weight % 2
    }
    unknown = [cell for cell, own in parities.items() if len(own) > 1]
    if len(unknown) != 1:
        return 0
    odd, even = ([cell for cell, own in parities.items() if own == {parity}] for parity in (1, 0))
    parity, own = (linear.constant + len(odd)) % 2, layout.unit_mask[unknown[0]]
    if told := mask_of(c for c in members(doomed & own) if layout.value_of[c] % 2 != parity):
        clauses = [words.say["cages.parity.doubled"]] if len(parities) < len(linear.weights) else []
        for key, cells in (("odd", odd), ("even", even)):
            if cells:
                clauses.append(words.say.counted(f"cages.parity.{key}", len(cells), cells=cells_of(words, cells)))
        key = "cages.parity.so-odd" if parity else "cages.parity.so-even"
        story.say(key, reasons=words.clauses(clauses), cell=words.cell_number(unknown[0], Role.PATTERN))
    return told


def _to_spare(story: Story, each: Sum, groups: Sequence[Group]) -> None:
    words, sides = story.words, _sides(groups)
    for key, side in zip(("least", "most"), sides, strict=True):
        loose = [group for group in side if not group.house]
        for group in [group for group in side if group.house] + ([_joined(loose)] if loose else []):
            form = "apart" if group.house else "several" if group.cells[1:] else "one"
            fields = {"cells": cells_of(words, group.cells), "house": words.house(group.house) if group.house else ""}
            story.add(words.say(f"cages.squeeze.{key}-{form}", made=_made(story, each, group), **fields), depth=1)
    low, high = (abs(sum(group.least for group in side)) for side in sides)
    low, high = low + max(-each.total, 0), high + max(each.total, 0)
    story.say(f"cages.squeeze.{'both' if all(sides) else 'least' if sides[0] else 'most'}", low=low, high=high)
    story.say("cages.squeeze.spare" if high > low else "cages.squeeze.tight", spare=high - low)


def _sides(groups: Sequence[Group]) -> list[list[Group]]:
    """Those that are added, and those that are taken away."""
    return [[group for group in groups if (group.least > 0) == added] for added in (True, False)]


def _joined(groups: Sequence[Group]) -> Group:
    groups = sorted(groups, key=lambda group: group.cells)
    cells, digits = [cell for each in groups for cell in each.cells], [d for each in groups for d in each.digits]
    return Group(tuple(cells), tuple(digits), sum(each.least for each in groups), None)


def _made(story: Story, each: Sum, group: Group) -> str:
    terms = [times(story.words, abs(each.weights[c]), str(d)) for c, d in zip(group.cells, group.digits, strict=True)]
    return " + ".join(terms) + (f" = {abs(group.least)}" if terms != [str(abs(group.least))] else "")
