"""The functions that let a clue be written as it is told. Each stands for a formula in the core language."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from whydoku.grid.clues.expression import is_truth

if TYPE_CHECKING:
    from whydoku.grid.clues.parser import Parsed, Parser

Items = Sequence["Parsed"]


def _truth(parser: "Parser", statement: "Parsed") -> "Parsed":
    plain = is_truth(statement.node) or (statement.span[0] >= 0 and statement.span[1] <= 1)
    return statement if plain else parser.made("!=", [statement, parser.constant(0)])


def _among(parser: "Parser", item: "Parsed", items: Items) -> "Parsed":
    return parser.gathered("or", [parser.made("==", [item, each]) for each in items])


def _occurrences(parser: "Parser", item: "Parsed", items: Items) -> "Parsed":
    return parser.gathered("+", [parser.made("==", [each, item]) for each in items])


def _count(parser: "Parser") -> "Parsed":
    """count(P, Q) is how many of the statements are true, and count([A, B], x) how many of the list are x."""
    if parser.token != "[":
        return parser.gathered("+", [_truth(parser, each) for each in parser.listed(")")])
    items = parser.bracketed()
    parser.expect(",")
    item = parser.expression(0)
    parser.expect(")")
    return _occurrences(parser, item, items)


def _number(parser: "Parser") -> "Parsed":
    *higher, units = parser.listed(")")
    terms = [parser.made("*", [parser.constant(10 ** (len(higher) - at)), digit]) for at, digit in enumerate(higher)]
    return parser.gathered("+", [*terms, units])


def _says(parser: "Parser") -> "Parsed":
    speaker = parser.expression(0)
    if speaker.span[0] < 0 or speaker.span[1] > 1:
        raise parser.error("speaker")
    parser.expect(",")
    statement = parser.expression(0)
    parser.expect(")")
    return parser.made("==", [speaker, _truth(parser, statement)])


def _two_lists(parser: "Parser") -> tuple[Items, Items]:
    """The second may be written as digits side by side: 082."""
    first = parser.bracketed()
    parser.expect(",")
    digits = parser.token.isascii() and parser.token.isdecimal()
    second = [parser.constant(int(digit)) for digit in parser.take()] if digits else parser.bracketed()
    if len(first) != len(second):
        raise parser.error("lengths", first=len(first), second=len(second))
    parser.expect(")")
    return first, second


def _placed(parser: "Parser") -> "Parsed":
    return parser.gathered("+", [parser.made("==", list(pair)) for pair in zip(*_two_lists(parser), strict=True)])


def _right(parser: "Parser") -> "Parsed":
    """As in Mastermind, a value that is guessed twice counts twice only if the code has it twice."""
    code, guess = _two_lists(parser)
    if any(each.node.op != "int" for each in guess):
        raise parser.error("guess")
    terms = [
        _among(parser, value, code)
        if times == 1
        else parser.made("min", [parser.constant(times), _occurrences(parser, value, code)])
        for value, times in Counter(guess).items()
    ]
    return parser.gathered("+", terms)


def _same(parser: "Parser") -> "Parsed":
    """These are those in some order: each value occurs as often in one list as in the other."""
    these, those = _two_lists(parser)
    if len(these) == 2:
        orders = (zip(these, order, strict=True) for order in (those, those[::-1]))
        return parser.made("or", [parser.made("and", [parser.made("==", [*pair]) for pair in o]) for o in orders])
    for fixed, other in ((these, those), (those, these)):
        if len({each.node for each in fixed if each.node.op == "int"}) == len(fixed):
            return parser.gathered("and", [_among(parser, value, other) for value in fixed])
        if all(each.node.op == "int" for each in fixed):
            times = Counter(fixed)
            often = [parser.made("==", [_occurrences(parser, v, other), parser.constant(n)]) for v, n in times.items()]
            return parser.made("and", [*(_among(parser, item, list(times)) for item in other), *often])
    # The counts say it all, but what a solver uses is mostly that each is one of the others.
    members = [_among(parser, item, other) for own, other in ((these, those), (those, these)) for item in own]
    counts = [parser.made("==", [_occurrences(parser, item, side) for side in (these, those)]) for item in these]
    return parser.made("and", members + counts)


SHORTHANDS: dict[str, Callable[["Parser"], "Parsed"]] = {
    "count": _count,
    "number": _number,
    "says": _says,
    "right": _right,
    "placed": _placed,
    "same": _same,
}
