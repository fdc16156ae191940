"""The checker's own working of what several clues of one form say together."""

from collections.abc import Mapping, Sequence

from whydoku.proof.formulas import Formula
from whydoku.proof.limits import Domains, amounts_of, weights_of
from whydoku.proof.terms import Rejected


def added_counts(multiples: Sequence[tuple[int, Formula]], domains: Domains) -> Formula:
    """Equations added up. A variable's terms become one linear term if they can, or else a term for each value."""
    equations = all(isinstance(each, tuple) and each[0] == "==" for _, each in multiples)
    gaps = [("*", times, ("+", each[1], ("*", -1, each[2]))) for times, each in multiples] if equations else []
    if not gaps or not (amounts := amounts_of(("==", ("+", *gaps), 0), domains)):
        raise Rejected("only equations whose terms are each about one variable can be added up")
    constant, terms = amounts.pop("")[0], list[Formula]()
    for cell, own in amounts.items():
        first, last = min(own), max(own)
        slope = (own[last] - own[first]) // max(1, last - first)
        if all(amount == own[first] + slope * (value - first) for value, amount in own.items()):
            constant += own[first] - slope * first
            terms += [("*", slope, cell)] if slope else []
        else:
            terms += [("*", amount, ("==", cell, value)) for value, amount in own.items() if amount]
    return ("==", ("+", constant, *terms), 0)


def matched(
    clues: Sequence[Formula], wanted: str, houses: Mapping[str, Sequence[str]], chain: Sequence[tuple[str, str]]
) -> Formula:
    """Each clue puts a thing among the same items. With as many different things as items, they are the same values.

    An item must have a value whatever its variables are, since a clue may hold without its being looked at. A
    `chain` has pairs of a variable and one that is no smaller. It is to fix the rank of the item that is `wanted`.
    """
    among: list[Formula] = [clue[1:] if isinstance(clue, tuple) and clue[0] == "or" else [0] for clue in clues]
    if all(isinstance(test, tuple) and test[0] == "==" and test[1] == own[0][1] for own in among for test in own):
        things, items = [own[0][1] for own in among], [test[2] for test in among[0]]
        differ = all(isinstance(thing, int) for thing in things) or any({*things} <= {*own} for own in houses.values())
        same = all([test[2] for test in own] == items for own in among) and all(map(_is_total, items))
        if differ and same and len({*things}) == len(things) == len(items):
            if wanted == "sum":
                return ("==", ("+", *items), ("+", *things))
            item = items[int(wanted.removeprefix("item")) - 1]
            if chain:
                return ("==", item, _of_rank(item, items, things, chain))
            return ("or", *(("==", item, thing) for thing in things))
    raise Rejected("the clues do not put different things among as many items")


def _of_rank(item: Formula, items: list[Formula], things: list[Formula], chain: Sequence[tuple[str, str]]) -> int:
    """The items all differ, so if k of them are at most this one and n + 1 - k are at least it, it is the kth."""
    below = sum(_is_at_most(other, item, chain) for other in items)
    above = sum(_is_at_most(item, other, chain) for other in items)
    if not below or below + above != len(items) + 1 or not all(isinstance(thing, int) for thing in things):
        raise Rejected("the order of the variables does not fix the rank of this item")
    return int(sorted(things)[below - 1])


def _is_at_most(lesser: Formula, greater: Formula, chain: Sequence[tuple[str, str]]) -> bool:
    """Whether the difference is a number that is not negative, once some steps up the chain are taken from it."""
    if (rest := weights_of(("==", greater, lesser))) is None:
        return False
    for low, high in [*chain, *chain[::-1]]:
        if (times := -rest[low]) > 0:
            rest[low], rest[high] = 0, rest[high] - times
    return rest.pop("", 0) >= 0 and not any(rest.values())


def _is_total(formula: Formula) -> bool:
    op, *operands = formula if isinstance(formula, tuple) else ("+",)
    return op in ("+", "*", "abs", "min", "max") and all(map(_is_total, operands))
