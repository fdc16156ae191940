"""What is known at one point of a proof. It holds what the lines state, and works nothing out by itself."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from whydoku.proof.rulebook import Rulebook
from whydoku.proof.terms import Branch, Fact, Line, Rejected

if TYPE_CHECKING:
    from whydoku.proof.constraints import Constraint

RULES = ("count", "suppose", "cases", "swap", "fill", "clue")


@cache
def _rule_named(name: str) -> Callable[[Line, "Scope"], None]:
    """Each is a module of rules/, whose `check` raises Rejected unless the line follows."""
    if name not in RULES:
        raise Rejected("there is no rule called {name}", name=name)
    check: Callable[[Line, Scope], None] = import_module(f"whydoku.proof.rules.{name}").check
    return check


class Scope:
    def __init__(self, book: Rulebook, live: int, unique_in: int) -> None:
        self.book = book
        self.live = live  # in the position, before this proof
        self.unique_in = unique_in  # the candidates among which one solution may be assumed
        self.false = 0  # shown or assumed false by this proof
        self.known: dict[int, None] = {}  # masks shown or assumed to hold a true candidate, oldest first
        self.needs = 0  # the earlier eliminations that the proof has relied on
        self.assumed_unique = False
        self.cited: dict[Constraint, None] = {}  # in the order of first use

    def follow(self, lines: tuple[Line, ...]) -> None:
        for line in lines:
            _rule_named(line.rule)(line, self)
            self._learn(line.one_of, line.false)

    def explore(self, branch: Branch) -> int | None:
        """What is false at the end of a branch, or None after a contradiction. Outside it, all that is forgotten."""
        false, known_count = self.false, len(self.known)
        self._learn(branch.one_of, branch.false)
        self.follow(branch.lines)
        inside, self.false = None if 0 in self.known else self.false, false
        while len(self.known) > known_count:
            self.known.popitem()
        return inside

    def require_false(self, mask: int) -> None:
        """Every rule leans on a candidate being false through here, so that `needs` is complete."""
        earlier = mask & ~self.false
        if earlier & self.live:
            raise Rejected(
                "it overlooks {candidates}, which may still be true", candidates=self.book.spell(earlier & self.live)
            )
        self.needs |= earlier

    def require_one_of(self, fact: Fact) -> None:
        if fact.kind != "derived":
            if not fact.exact:
                raise Rejected("{house} need not hold {value}", house=fact.place, value=fact.value)
        elif fact.mask not in self.known:
            if fact.mask.bit_count() != 1:
                raise Rejected(
                    "nothing has shown that one of {candidates} is true", candidates=self.book.spell(fact.mask)
                )
            # A filled cell may be cited without a line of its own.
            [(cell, _)] = self.book.pairs(fact.mask)
            self.require_false(self.book.fact(cell).mask & ~fact.mask)

    def require_reached(self, branch: Branch, one_of: int | None, false: int) -> None:
        """The branch comes to a contradiction, or to this claim."""
        if (false_inside := self.explore(branch)) is None:
            return
        if one_of is None:
            self.require_false(false & ~false_inside)
            return
        last = branch.lines[-1].one_of if branch.lines else branch.one_of
        if last is None:
            raise Rejected("a branch ends without reaching its conclusion")
        self.require_false(last & ~one_of & ~false_inside)

    def _learn(self, one_of: int | None, false: int) -> None:
        if one_of is None:
            self.false |= false
        else:
            self.known[one_of] = None
