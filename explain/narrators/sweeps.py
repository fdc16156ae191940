"""The steps of the family `cages` that take in many cells at once: sweeps and squeezes."""

from itertools import groupby

from whydoku.explain.clues.phrases import Phrases
from whydoku.explain.markup import Role
from whydoku.explain.narrate import narrator
from whydoku.explain.rules import phrase_of, says
from whydoku.explain.story import Story
from whydoku.explain.ways import cells_of, conclude, derive, times
from whydoku.grid.bits import mask_of, union
from whydoku.techniques.constraints.squeeze import Group, Squeeze
from whydoku.techniques.constraints.sweep import Cut, Sweep


@narrator("cages", Sweep)
def sweep(pattern: Sweep, story: Story) -> None:
    words, layout, first = story.words, story.state.layout, pattern.cuts[0]
    lone = len({cut.constraint for cut in pattern.cuts}) == 1
    story.add((not lone and phrase_of(words, first.constraint, "-all", "all")) or says(words, first.constraint))
    if first.source is None:
        if first.constraint.cells[1:] and not first.constraint.order:
            story.say("cages.sweep.never", digits=words.digits(story.step.eliminations, Role.REMOVED, "or"))
        conclude(story)
        return
    rounds = [(source, list(cuts)) for source, cuts in groupby(pattern.cuts, lambda cut: cut.source)]
    live = story.state.live
    for source, cuts in rounds:
        options = cuts[0].within & layout.unit_mask[source or 0]
        story.mark(options)
        key = "cages.sweep.fixed" if options.bit_count() == 1 else "cages.sweep.from"
        fields = {"cell": words.cells(options, Role.PATTERN), "options": words.digits(options, join="or")}
        story.add(words.say(key, result=_outcome(story, cuts, live), **fields), depth=int(len(rounds) > 1))
        live &= ~union(cut.removed for cut in cuts)


def _outcome(story: Story, cuts: list[Cut], live: int) -> str:
    """What the targets lose, or what they keep if that is less."""
    words, layout, removed = story.words, story.state.layout, union(cut.removed for cut in cuts)
    keeping: dict[str, int] = {}
    for own in (layout.unit_mask[cell] for cell in layout.cells_of(removed)):
        if (kept := live & own & ~removed).bit_count() < (removed & own).bit_count():
            digits = words.digits(kept, join="or")
            keeping[digits] = keeping.get(digits, 0) | kept
            removed &= ~own
    clauses = [words.say("cages.only", cells=words.cells(kept), digits=digits) for digits, kept in keeping.items()]
    return words.clauses(clauses + [words.result(0, removed)] * bool(removed))


@narrator("cages", Squeeze)
def squeeze(pattern: Squeeze, story: Story) -> None:
    words, layout, each = story.words, story.state.layout, pattern.sum
    sides = [[group for group in pattern.groups if (group.least > 0) == added] for added in (True, False)]
    for side, role in zip(sides, (Role.PATTERN, Role.SECOND), strict=True):
        story.mark(layout.candidates_in(mask_of(cell for group in side for cell in group.cells)), role)
    story.legend |= {Role.PATTERN: "cages.legend.low", Role.SECOND: "cages.legend.high"}
    if len(each.terms) > 1:
        derive(story, each, Role.PATTERN)
    else:
        story.add(Phrases(words, story.state).says(pattern.constraint))
    for side, key in zip(sides, ("least", "most"), strict=True):
        loose = [group for group in side if not group.house]
        joined = Group(
            *(tuple(item for group in loose for item in group[at]) for at in (0, 1)),  # type: ignore[attr-defined]
            sum(group.least for group in loose),
            None,
        )
        for group in [*(group for group in side if group.house), *[joined] * bool(loose)]:
            terms = [times(words, abs(each.weights[c]), str(d)) for c, d in zip(group.cells, group.digits, strict=True)]
            made = " + ".join(terms) + (f" = {abs(group.least)}" if terms != [str(abs(group.least))] else "")
            form = "apart" if group.house else "several" if group.cells[1:] else "one"
            fields = {"cells": cells_of(words, group.cells), "house": words.house(group.house) if group.house else ""}
            story.add(words.say(f"cages.squeeze.{key}-{form}", made=made, **fields), depth=1)
    low, high = (abs(sum(group.least for group in side)) for side in sides)
    low, high = low + max(-each.total, 0), high + max(each.total, 0)
    form = "both" if all(sides) else "least" if sides[0] else "most"
    spare = words.say("cages.squeeze.spare" if high > low else "cages.squeeze.tight", spare=high - low)
    story.add(words.sentences([words.say(f"cages.squeeze.{form}", low=low, high=high), spare]))
    conclude(story)
