"""Tells a sum by the least and the most that its cells can make."""

from collections.abc import Sequence

from whydoku.explain.clues.phrases import Phrases
from whydoku.explain.markup import Role
from whydoku.explain.narrate import narrator
from whydoku.explain.story import Story
from whydoku.explain.ways import cells_of, conclude, derive, times
from whydoku.grid.bits import CandidateMask, mask_of
from whydoku.grid.combinations import NOTHING, Sum
from whydoku.grid.constraints import Constraint
from whydoku.techniques.constraints.squeeze import Extremes, Group, Squeeze

_MOST_ONE_BY_ONE = 4  # cells of a sum whose limits are each worked out


@narrator("cages", Squeeze)
def squeeze(pattern: Squeeze, story: Story) -> None:
    layout, each = story.state.layout, pattern.sum
    for way, role in ((1, Role.PATTERN), (-1, Role.SECOND)):
        story.mark(layout.candidates_in(mask_of(c for c, weight in each.weights.items() if weight * way > 0)), role)
    story.legend |= {Role.PATTERN: "cages.legend.low", Role.SECOND: "cages.legend.high"}
    if len(each.terms) > 1:
        derive(story, each, Role.PATTERN)
    else:
        story.add(Phrases(story.words, story.state).says(pattern.constraint))
    _to_spare(story, each, pattern.groups)
    conclude(story)


def out_of_bounds(story: Story, constraint: Constraint, within: CandidateMask) -> CandidateMask:
    """Tells those of the step's eliminations that the extremes of an equation account for, and returns them."""
    layout, linear, told = story.state.layout, constraint.linear, 0
    if not linear or linear.op != "==":
        return 0
    extremes, whole = Extremes(layout, within), Sum(linear.weights, -linear.constant, {})
    for each in (whole, NOTHING.plus(whole, -1)):
        groups = extremes.groups(each.weights)
        beyond = mask_of(layout.candidate(*pair) for pair in extremes.beyond(each, groups))
        if removed := beyond & story.step.eliminations & ~told:
            told |= removed
            if len(each.weights) > _MOST_ONE_BY_ONE or max(map(abs, each.weights.values())) > 1:
                _to_spare(story, each, groups)
                continue
            alike: dict[object, tuple[list[int], list[Group]]] = {}
            for cell in layout.cells_of(removed):
                rests = (([other for other in group.cells if other != cell], group.house) for group in groups)
                others = [extremes.group(rest, each.weights, house) for rest, house in rests if rest]
                key = tuple(_joined(side).digits for side in _sides(others))
                alike.setdefault(key, ([], others))[0].append(cell)
            for cells, others in alike.values():
                _limit(story, each, cells, others)
    return told


def _limit(story: Story, each: Sum, cells: Sequence[int], others: Sequence[Group]) -> None:
    """For cells of one side that have the same limit for the same reason. `others` are those beside the first."""
    words, clauses, weight = story.words, [], each.weights[cells[0]]
    for key, side, way in zip(("least", "most"), _sides(others), (1, -1), strict=True):
        if side:
            joined = _joined(side)
            form = ("sum" if joined.cells[1:] else "cell") + ("-other" if cells[1:] and way == weight else "")
            fields = {"cells": cells_of(words, joined.cells), "made": _made(story, each, joined)}
            clauses.append(words.say(f"cages.limit.{key}-{form}", **fields))
    limit = (each.total - sum(group.least for group in others)) * weight
    key = f"cages.limit.{'at-most' if weight > 0 else 'at-least'}{'-each' if cells[1:] else ''}"
    story.say(key, others=words.listed(clauses), cell=cells_of(words, cells, Role.PATTERN), limit=limit)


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
    cells, digits = [cell for each in groups for cell in each.cells], [d for each in groups for d in each.digits]
    return Group(tuple(cells), tuple(digits), sum(each.least for each in groups), None)


def _made(story: Story, each: Sum, group: Group) -> str:
    terms = [times(story.words, abs(each.weights[c]), str(d)) for c, d in zip(group.cells, group.digits, strict=True)]
    return " + ".join(terms) + (f" = {abs(group.least)}" if terms != [str(abs(group.least))] else "")
