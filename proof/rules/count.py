"""Count: n sets that hold at least one true candidate each, against m that hold at most one.

Weigh a candidate by the at-most sets that hold it, minus the at-least sets that hold it. The weights of the true
candidates then add up to at most m - n. So once every candidate of negative weight is false, one heavier than m - n is
false too; and if m < n, one of those of negative weight must be true.
"""

from whydoku.proof.scope import Scope
from whydoku.proof.terms import Fact, Line, Rejected


def check(line: Line, scope: Scope) -> None:
    for fact in line.at_least:
        scope.require_one_of(fact)
    at_least, at_most = _layers(line.at_least), _layers(line.at_most)
    slack = len(line.at_most) - len(line.at_least)
    negative = _ahead(at_least, at_most, 1)
    if line.one_of is not None:
        if slack >= 0:
            raise Rejected("the count leaves room for all of its candidates to be false")
        scope.require_false(negative & ~line.one_of)
        return
    if slack < 0:
        raise Rejected("the count has fewer at-most-one sets than at-least-one sets, so it removes nothing")
    scope.require_false(negative)
    if spared := line.false & ~_ahead(at_most, at_least, slack + 1):
        raise Rejected("the count does not rule out {candidates}", candidates=scope.book.spell(spared))


def _layers(facts: tuple[Fact, ...]) -> list[int]:
    """Layer k holds the candidates that lie in more than k of the sets."""
    if len(facts) == 1:
        return [facts[0].mask]
    layers: list[int] = []
    for fact in facts:
        carry = fact.mask
        for depth, layer in enumerate(layers):
            layers[depth], carry = layer | carry, layer & carry
        if carry:
            layers.append(carry)
    return layers


def _ahead(first: list[int], second: list[int], margin: int) -> int:
    """The candidates that lie in at least `margin` more of the first sets than of the second."""
    if not second:
        return first[margin - 1] if margin <= len(first) else 0
    result = 0
    for depth, layer in enumerate(first[margin - 1 :]):
        result |= layer & ~second[depth] if depth < len(second) else layer
    return result
