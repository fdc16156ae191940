"""Suppose: assume something, follow the listed lines, and conclude.

Assuming that one of X is true and reaching a contradiction shows that all of X are false. Assuming that all of X are
false and reaching one of Y shows that one of X and Y is true; with a contradiction, one of X.
"""

from whydoku.proof.scope import Scope
from whydoku.proof.terms import Line, Rejected


def check(line: Line, scope: Scope) -> None:
    if len(line.branches) != 1:
        raise Rejected("a supposition has exactly one branch")
    [branch] = line.branches
    if branch.one_of is not None:
        if line.one_of is not None or line.false & ~branch.one_of:
            raise Rejected("supposing that a candidate is true can only show that it is false")
        if scope.explore(branch) is not None:
            raise Rejected("the supposition reaches no contradiction")
        return
    if line.one_of is None:
        raise Rejected("supposing that candidates are false can only show that one of some is true")
    scope.require_false(branch.false & ~line.one_of)
    scope.require_reached(branch, line.one_of, 0)
