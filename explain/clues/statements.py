"""Tells what follows from a statement that is true just if its speaker is a knight."""

from itertools import product
from typing import NamedTuple

from whydoku.explain.clues.phrases import Phrases
from whydoku.explain.story import Story
from whydoku.grid.clues.expression import Node, is_truth
from whydoku.grid.constraints import Constraint
from whydoku.techniques.clues.model import domains_of, trials

_MOST_TRIED = 1_000


class Claim(NamedTuple):
    speaker: int  # a cell that is 1 or 0
    statement: Node


def claim_of(phrases: Phrases, constraint: Constraint) -> Claim | None:
    if constraint.node.op != "==" or phrases.layout.size:
        return None
    speaker, statement = constraint.node.args
    two_valued = speaker.op == "cell" and list(phrases.layout.variables[speaker.number].values) == [0, 1]
    stated = is_truth(statement) or statement.op in ("and", "or")
    return Claim(speaker.number, statement) if two_valued and stated else None


def tell_claim(story: Story, phrases: Phrases, constraint: Constraint, removed: int, gone: int) -> bool:
    """It relies on the candidates `gone`. False, with nothing said, if the constraint is of another form."""
    claim, domains, layout = claim_of(phrases, constraint), domains_of(story.state), story.state.layout
    if claim is None or trials(constraint.cells, domains) > _MOST_TRIED:
        return False
    speaker = claim.speaker
    lost = layout.values_of(removed & layout.unit_mask[speaker])
    kinds = [value for value in domains[speaker] if value not in lost]
    settled = _is_settled(claim, constraint, phrases)
    if len(kinds) != 1 or (lost and not settled and speaker not in claim.statement.cells()):
        return False
    truth = "true" if kinds[0] else "false"
    if known := phrases.premises(gone & ~layout.unit_mask[speaker]):
        story.say("clues.known", known=known)
    if lost and settled:
        story.say(f"clues.claim.is-{truth}")
    elif lost:
        story.say(f"clues.claim.cannot-be-{truth}", fact=phrases.fact("is", [speaker], lost))
    if removed & ~layout.unit_mask[speaker]:
        key = f"clues.claim.{'then' if lost else 'since'}-{truth}"
        story.say(key, fact=phrases.fact("is", [speaker], kinds), result=phrases.outcome(story.step, but=speaker))
    else:
        phrases.conclude(story)
    return True


def _is_settled(claim: Claim, constraint: Constraint, phrases: Phrases) -> bool:
    """Whether the statement is true, or else false, whoever makes it."""
    domains, statement = domains_of(phrases.state), Constraint(claim.statement)
    fillings = product(*(domains[cell] for cell in constraint.cells))
    return len({statement.holds(dict(zip(constraint.cells, each, strict=True))) for each in fillings}) == 1
