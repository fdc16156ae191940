"""Sentences that open and close the answer to a claim."""

from collections.abc import Sequence

from whydoku.explain.markup import Role, plain, tint
from whydoku.explain.words import Words
from whydoku.grid.bits import lowest
from whydoku.grid.formats.claims import Claim, Fact, Match
from whydoku.solving.hints.claims import Judgement


def tell_verdict(judged: Judgement, words: Words, *, spoiling: bool = True) -> str:
    """Without `spoiling`, it does not say what is true instead of a false claim."""
    say, claim = words.say, judged.claim
    told = [say("why.undone", cells=words.cells(judged.mistakes, Role.REMOVED))] if judged.mistakes else []
    if judged.holds is None:
        return words.sentences([*told, say("why.differ", fact=_stated(claim, True, words))])
    if judged.holds is False and (isinstance(claim, list) or not (spoiling or claim.equal)):
        told.append(say("why.no"))
    else:
        told.append(say("why.true" if judged.holds else "why.false", fact=_fact(judged, words)))
    if len(judged.surveyed.solutions) > 1:
        told.append(say("why.in-all"))
    if judged.steps:
        told.append(say.counted("why.steps", len(judged.steps)))
    return words.sentences(told)


def tell_closing(judged: Judgement, words: Words) -> str | None:
    """What ties the last step, or the position itself, to the fact. None if the step already states it."""
    if judged.holds is None:
        return None
    if judged.steps is None:
        return words.say("why.searched")
    say, layout, claim = words.say, words.layout, judged.claim
    if isinstance(claim, list):
        return None if judged.steps else say("why.plain")
    if isinstance(claim, Match):
        return _close_match(judged, claim, words)
    candidate, cell, placed = claim.candidate(layout), words.cell_number(claim.cell), judged.surveyed.start.placed
    for checked in judged.steps:
        if (checked.step.placements | checked.step.eliminations) & candidate:
            return None
        placed |= checked.step.placements
    if not candidate:
        return say("why.not-a-value", cell=cell, value=claim.value)
    if placed & candidate:
        return say("why.given" if judged.position.givens & candidate else "why.entered")
    rivals = placed & layout.conflicts[lowest(candidate)]
    if not rivals:
        return say("why.unmarked", cell=cell)
    rival = rivals & layout.unit_mask[claim.cell] or rivals & -rivals
    unit, fact = layout.shared_unit(rival | candidate), _fact(judged, words)
    if unit is None or unit == claim.cell or not layout.size:
        return say("why.since", reason=words.placement(rival), fact=fact)
    return say("why.seen", house=words.unit(unit), digit=words.digits(rival), rival=words.cells(rival), fact=fact)


def _close_match(judged: Judgement, claim: Match, words: Words) -> str:
    layout, placed = words.layout, judged.surveyed.start.placed
    for checked in judged.steps or ():
        placed |= checked.step.placements
    one, other = sorted(claim[:2], key=lambda cell: not placed & layout.unit_mask[cell])
    [value] = layout.values_of(placed & layout.unit_mask[one])
    first = _stated(Claim(one, value, True), True, words)
    second = _stated(Claim(other, value, True), claim.equal == judged.holds, words)
    return words.say("why.since-both", first=first, second=second, fact=_fact(judged, words))


def _fact(judged: Judgement, words: Words) -> str:
    """The claim if it holds, and else its opposite."""
    if isinstance(judged.claim, list):
        return tint(stated_facts(judged.claim, words), Role.STRONG)
    true = judged.claim.equal == judged.holds
    return tint(_stated(judged.claim, true, words), Role.PLACED if true else Role.REMOVED)


def stated_facts(facts: Sequence[Fact], words: Words) -> str:
    def stated(candidates: int, equal: bool) -> str:
        if not equal:
            return plain(words.result(0, candidates))
        return words.say(
            "common.is", cell=words.cells(candidates, join="or"), digit=words.digits(candidates, join="or")
        )

    return words.clauses([stated(*fact) for fact in facts])


def _stated(claim: Claim | Match | list[Fact], equal: bool, words: Words) -> str:
    if isinstance(claim, list):
        return stated_facts(claim, words)
    cell = words.cell_number(claim.cell)
    if isinstance(claim, Match):
        return words.say("why.together" if equal else "why.apart", one=cell, other=words.cell_number(claim.other))
    digit = words.value(claim.value)
    return (
        words.say("common.is", cell=cell, digit=digit)
        if equal
        else words.say("common.is-not.one", cells=cell, digits=digit)
    )
