"""Writes a formula in the clue language."""

from collections.abc import Callable
from functools import partial

from whydoku.grid.clues.expression import COMPARISONS, Node, membership

_TIGHTNESS = {"or": 0, "and": 1, "not": 2, "+": 4, "*": 5, "//": 5, "%": 5, "neg": 6, "**": 7}
_TIGHTNESS |= dict.fromkeys(COMPARISONS, 3)


def spelled(node: Node, name: Callable[[int], str], around: int = 0, *, words: bool = False) -> str:
    """A formula as a person writes it. It gets brackets if it binds less tightly than `around`.

    With `words`, 10*A + B is written AB.
    """
    op, args = node.op, node.args
    spell = partial(spelled, name=name, words=words)
    if op in ("int", "cell"):
        text = name(node.number) if op == "cell" else str(node.number)
        return f"({text})" if around > _TIGHTNESS["+"] and text.startswith("-") else text
    if op not in _TIGHTNESS:
        return f"{op}({', '.join(map(spell, args))})"
    if words and (digits := _digits_of(node)):
        return "".join(map(spell, digits))
    if args[1:] and (among := membership(node)):
        text = f"{spell(among[0], around=_TIGHTNESS['+'])} in ({', '.join(map(spell, among[1]))})"
        return f"({text})" if around > _TIGHTNESS["=="] else text
    level = _TIGHTNESS[op]
    text = spell(args[0], around=level + (op == "**" or op in COMPARISONS))
    if op in ("neg", "not"):
        text = f"-{text}" if op == "neg" else f"not {text}"
    for arg in args[1:]:
        minus = op == "+" and arg.op == "neg"
        close = op == "**" or (op == "*" and args[0].op == "int" and arg.op != "int")
        sign = " - " if minus else op if close else f" {op} "
        text += sign + spell(arg.args[0] if minus else arg, around=level + 1)
    return f"({text})" if level < around else text


def _digits_of(node: Node) -> list[Node]:
    """Those of a number that is written out digit by digit. Otherwise none."""
    if node.op != "+" or not node.args[1:]:
        return []
    *tens, units = node.args
    for place, term in enumerate(tens[::-1], 1):
        if term.op != "*" or term.args[:-1] != (Node("int", (), 10**place),):
            return []
    digits = [*(term.args[1] for term in tens), units]
    return digits if all(d.op == "cell" or (d.op == "int" and d.number < 10) for d in digits) else []
