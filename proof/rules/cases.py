"""Cases: split a set that holds a true candidate. What every branch reaches, unless it is contradicted, is so."""

from whydoku.proof.scope import Scope
from whydoku.proof.terms import Line, Rejected


def check(line: Line, scope: Scope) -> None:
    if len(line.at_least) != 1:
        raise Rejected("cases split on exactly one set")
    [split] = line.at_least
    scope.require_one_of(split)
    uncovered = split.mask
    for branch in line.branches:
        if branch.one_of is None:
            raise Rejected("a case must assume that one of some candidates is true")
        uncovered &= ~branch.one_of
        scope.require_reached(branch, line.one_of, line.false)
    scope.require_false(uncovered)
