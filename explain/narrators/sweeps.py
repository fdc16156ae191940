"""Tells a rule that is followed through many cells in one step."""

from itertools import groupby

from whydoku.explain.markup import Role
from whydoku.explain.narrate import narrator
from whydoku.explain.rules import phrase_of, says
from whydoku.explain.story import Story
from whydoku.explain.ways import conclude
from whydoku.grid.bits import union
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
    return words.clauses([*clauses, words.result(0, removed)] if removed else clauses)
