"""The checker's own working of what several clues of one form say together."""

from collections.abc import Mapping, Sequence

from whydoku.proof.formulas import Formula
from whydoku.proof.limits import Domains, amounts_of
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


def matched(clues: Sequence[Formula], wanted: str, houses: Mapping[str, Sequence[str]]) -> Formula:
    """Each clue puts a thing among the same items. With as many different things as items, they are the same values.

    An item must have a value whatever its variables are, since a clue may hold without its being looked at.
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
            return ("or", *(("==", item, thing) for thing in things))
    raise Rejected("the clues do not put different things among as many items")


def _is_total(formula: Formula) -> bool:
    op, *operands = formula if isinstance(formula, tuple) else ("+",)
    return op in ("+", "*", "abs", "min", "max") and all(map(_is_total, operands))
