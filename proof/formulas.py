"""The checker's own reading of a constraint's text, and of what it means."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from math import prod
from typing import Any

from whydoku.proof.terms import Rejected

Formula = Any  # a number, a variable's name, or (operator, operand, ...)

RELATIONS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_LOOSEST_FIRST = [["or"], ["and"], ["not"], list(RELATIONS), ["+", "-"], ["*", "//", "%"]]
_MOST_BITS = 1_000_000


def read_formula(text: str, names: Mapping[str, Formula], phrases: Sequence[str] = ()) -> Formula:
    """`phrases` are the names that are not one plain word, longest first."""
    known = "".join(rf"{re.escape(phrase)}(?!\w)|" for phrase in phrases)
    tokens = ["", *re.findall(known + r"\w+|\*\*|//|[=!<>]=|\S", text)[::-1]]

    def takes(token: str) -> bool:
        return tokens[-1] == token and tokens.pop() == token

    def level(depth: int) -> Formula:
        if depth == len(_LOOSEST_FIRST):
            return signed()
        if _LOOSEST_FIRST[depth] == ["not"]:
            return ("not", level(depth)) if takes("not") else level(depth + 1)
        operands, ops = [level(depth + 1)], []
        if "==" in _LOOSEST_FIRST[depth] and (tokens[-1] == "in" or tokens[-2:] == ["in", "not"]):
            join, relation = ("and", "!=") if takes("not") else ("or", "==")
            tokens.pop()
            tests = [(relation, operands[0], item) for item in items({"(": ")", "[": "]", "{": "}"}[tokens.pop()])]
            return (join, *tests) if len(tests) > 1 else tests[0]
        while tokens[-1] in _LOOSEST_FIRST[depth]:
            ops.append(tokens.pop())
            operands.append(level(depth + 1))
        return _chain(ops, operands) if ops else operands[0]

    def signed() -> Formula:
        if tokens[-1] in ("+", "-"):
            return ("*", -1 if tokens.pop() == "-" else 1, signed())
        base = atom()
        return ("**", base, signed()) if takes("**") else base

    def atom() -> Formula:
        token = tokens.pop()
        if token in names or token[:1].isdigit():
            return names[token] if token in names else int(token)
        if token in ("True", "False"):
            return int(token == "True")
        if token == "(" or (token in ("abs", "min", "max", "sum", "distinct") and takes("(")):
            inner = items(")")
            if len(inner) == 1 or token not in ("(", "abs"):
                return inner[0] if token == "(" else ("+" if token == "sum" else token, *inner)
        raise Rejected("a clue cannot be read at {token}", token=repr(token))

    def items(closer: str) -> list[Formula]:
        inner = [level(0)]
        while takes(",") and tokens[-1] != closer:
            inner.append(level(0))
        if not takes(closer):
            raise Rejected("a clue cannot be read at {token}", token=repr(tokens[-1]))
        return inner

    formula = level(0)
    if tokens != [""]:
        raise Rejected("a clue cannot be read at {token}", token=repr(tokens[-1]))
    return formula


def _chain(ops: list[str], operands: list[Formula]) -> Formula:
    first, *rest = operands
    if ops[0] in RELATIONS:
        links = [(op, *pair) for op, pair in zip(ops, pairwise(operands), strict=True)]
        return links[0] if len(links) == 1 else ("and", *links)
    if ops[0] in ("+", "-"):
        return ("+", first, *(term if op == "+" else ("*", -1, term) for op, term in zip(ops, rest, strict=True)))
    if "//" not in ops and "%" not in ops:
        return (ops[0], *operands)
    for op, operand in zip(ops, rest, strict=True):
        first = (op, first, operand)
    return first


def _power(base: int, exponent: int) -> Any:
    if exponent < 0:
        raise ZeroDivisionError
    if base.bit_length() * exponent > _MOST_BITS:
        raise Rejected("a power in a clue is too large")
    return base**exponent


_MEANING: dict[str, Callable[..., Any]] = {op: getattr(operator, name) for op, name in RELATIONS.items()} | {
    "+": lambda *terms: sum(terms),
    "*": lambda *factors: prod(factors),
    "//": operator.floordiv,
    "%": operator.mod,
    "**": _power,
    "abs": abs,
    "not": operator.not_,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "distinct": lambda *values: len(set(values)) == len(values),
}


def value_of(formula: Formula, values: Mapping[str, int]) -> int:
    if not isinstance(formula, tuple):
        return values[formula] if isinstance(formula, str) else int(formula)
    op, *operands = formula
    if op not in ("and", "or"):
        return int(_MEANING[op](*[value_of(operand, values) for operand in operands]))
    for operand in operands:
        value = value_of(operand, values)
        if (value == 0) == (op == "and"):
            break
    return value


def holds(formula: Formula, values: Mapping[str, int]) -> bool:
    try:
        return value_of(formula, values) != 0
    except ZeroDivisionError:
        return False


def variables(formula: Formula) -> list[str]:
    """In order of first mention."""
    if isinstance(formula, tuple):
        return list(dict.fromkeys(name for operand in formula[1:] for name in variables(operand)))
    return [formula] if isinstance(formula, str) else []


def substituted(formula: Formula, name: str, value: int) -> Formula:
    """With a number in the place of a variable. The numbers of a sum or a product are gathered into one."""
    if not isinstance(formula, tuple):
        return value if formula == name else formula
    op, operands = formula[0], [substituted(operand, name, value) for operand in formula[1:]]
    if op not in ("+", "*"):
        return (op, *operands)
    number = _MEANING[op](*[operand for operand in operands if isinstance(operand, int)])
    rest = [operand for operand in operands if not isinstance(operand, int)]
    return (op, number, *rest) if rest else number


def conjuncts(formula: Formula) -> Iterator[Formula]:
    """Formulas that all hold exactly when this one does."""
    if isinstance(formula, tuple) and formula[0] == "and":
        for operand in formula[1:]:
            yield from conjuncts(operand)
    elif isinstance(formula, tuple) and formula[0] == "distinct" and len(formula) > 2:
        yield from (("!=", *pair) for pair in combinations(formula[1:], 2))
    else:
        yield formula


def difference(formula: Formula) -> list[tuple[int, str]] | None:
    """Left minus right of a linear comparison, as (coefficient, variable) terms. A constant's variable is ""."""
    if not isinstance(formula, tuple) or formula[0] not in RELATIONS:
        return None
    try:
        return list(_terms(("+", formula[1], ("*", -1, formula[2])), 1))
    except ArithmeticError:
        return None


def _terms(formula: Formula, factor: int) -> Iterator[tuple[int, str]]:
    if isinstance(formula, str):
        yield factor, formula
    elif isinstance(formula, tuple) and formula[0] == "+":
        for operand in formula[1:]:
            yield from _terms(operand, factor)
    elif not variables(formula):
        yield factor * value_of(formula, {}), ""
    elif formula[0] == "*" and len(varying := [part for part in formula[1:] if variables(part)]) == 1:
        yield from _terms(varying[0], factor * prod(value_of(part, {}) for part in formula[1:] if not variables(part)))
    else:
        raise ArithmeticError("not linear")
