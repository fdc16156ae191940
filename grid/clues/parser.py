"""Parses the text of a clue. Nothing in it is ever run as code."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from whydoku.grid.clues.expression import COMPARISONS, Node
from whydoku.grid.clues.intervals import Span, combined
from whydoku.grid.clues.shorthands import SHORTHANDS
from whydoku.grid.errors import InputError

DEEPEST = 40
LARGEST_EXPONENT = 100
MOST_DIGITS = 300
MOST_SYMBOLS = 50_000
FUNCTIONS = ("abs", "min", "max", "sum", "distinct")
RESERVED = (*FUNCTIONS, "and", "or", "not", "in")

_TOKEN = r"\w+|\*\*|//|[=!<>]=|&&|\|\||[-=<]>|=<|\S"
_CLOSER = {"(": ")", "[": "]", "{": "}"}
_LEVELS = (("or",), ("and",), ("not",), tuple(COMPARISONS), ("+", "-"), ("*", "/", "//", "%"), (), ("**",))
_NOT, _COMPARE, _ADD, _SIGN = 2, 3, 4, 6
# After an operand, "not" can only begin "not in".
_LEVEL = {op: level for level, ops in enumerate(_LEVELS) for op in ops} | {"in": _COMPARE, "not": _COMPARE}
_MEANT = {"=": "==", "^": "**", "&&": "and", "&": "and", "||": "or", "|": "or", "!": "not", "\xd7": "*"}
_MEANT |= {"\u2260": "!=", "\u2264": "<=", "\u2265": ">=", "\u2212": "-", "<>": "!=", "=<": "<=", "x": "*"}
_MEANT |= {"AND": "and", "OR": "or", "NOT": "not", "is": "==", "mod": "%", "xor": "!=", "\xf7": "/"}
_ADVICE = dict.fromkeys(("->", "=>", "implies", "if"), "implication")
_TOO_LARGE = 10**MOST_DIGITS


class Parsed(NamedTuple):
    node: Node
    span: Span
    depth: int = 0
    size: int = 1
    over: "Parsed | None" = None  # for a fraction: its denominator, the rest being about its numerator


class Names(dict[str, Parsed]):
    """The variables and constants that clues may mention."""

    @cached_property
    def tokens(self) -> re.Pattern[str]:
        """A name with spaces or signs in it is one token. Where several names fit, the longest is meant."""
        phrases = sorted((name for name in self if not re.fullmatch(r"\w+", name)), key=len, reverse=True)
        return re.compile("".join(rf"{re.escape(phrase)}(?!\w)|" for phrase in phrases) + _TOKEN)


def parse(text: str, names: Names, number: int) -> Node:
    """`number` is that of the clue, for error messages."""
    return Parser(text, names, number).whole()


class Parser:
    def __init__(self, text: str, names: Names, number: int) -> None:
        self.text, self.names, self.number = text, names, number
        self.tokens = [(match[0], match.start()) for match in names.tokens.finditer(text)] + [("", len(text))]
        self.at = self.nesting = 0
        self.expanded = False  # whether a shorthand or a fraction has been written out
        if len(self.tokens) > MOST_SYMBOLS:
            raise self.error("too-long", limit=MOST_SYMBOLS)

    def whole(self) -> Node:
        whole = self.expression(0)
        if whole.over and not self.token:
            raise self.error("division")
        self.expect("")
        return whole.node

    @property
    def token(self) -> str:
        return self.tokens[self.at][0]

    def take(self) -> str:
        self.at += 1
        return self.tokens[self.at - 1][0]

    def error(self, key: str, **fields: object) -> InputError:
        column = self.tokens[self.at][1]
        start = max(0, column - 40)
        rule = "..." * (start > 0) + self.text[start : start + 70] + "..." * (len(self.text) > start + 70)
        return InputError(f"cluefile.{key}", line=None, number=self.number, column=column + 1, rule=rule, **fields)

    def unexpected(self) -> InputError:
        token = self.token
        if token in _ADVICE:
            return self.error(_ADVICE[token], found=token)
        narrow = unicodedata.normalize("NFKC", token)  # of a full-width sign
        if (meant := _MEANT.get(narrow, narrow)) != token and (narrow in _MEANT or not narrow.isalnum()):
            return self.error("meant", found=token, meant=meant)
        if (product := re.fullmatch(r"([0-9]+)(\w+)", token)) and product[2] in self.names:
            return self.error("meant", found=token, meant=f"{product[1]}*{product[2]}")
        column = self.tokens[self.at][1]
        if re.match("[0-9],[0-9]{3}", self.text[max(0, column - 1) :]) and token == ",":
            return self.error("comma-in-number")
        if token == "." and self.tokens[self.at + 1][0].isdecimal():
            return self.error("fraction")
        return self.error("unexpected", found=token[:40]) if token else self.error("unfinished")

    def expect(self, token: str) -> None:
        if self.token != token:
            raise self.error("unclosed") if token and not self.token else self.unexpected()
        self.at += 1

    def expression(self, lowest: int) -> Parsed:
        """Reads on while the operators bind at least as tightly as the level `lowest`."""
        self.nesting += 1
        if self.nesting > 3 * DEEPEST:
            raise self.error("too-deep", limit=DEEPEST)
        left = self.operand(lowest)
        compared = False
        while (level := _LEVEL.get(self.token, -1)) >= lowest:
            if self.token in ("in", "not"):
                if compared:
                    raise self.unexpected()
                left = self.membership(left)
                continue
            compared = level == _COMPARE
            ops, operands = [], [left]
            while self.token in _LEVELS[level]:
                ops.append(self.take())
                operands.append(self.expression(_SIGN if ops[-1] == "**" else level + 1))
            left = self.joined(level, ops, operands)
        self.nesting -= 1
        return left

    def membership(self, member: Parsed) -> Parsed:
        """`A in (1, 2)` is short for `A == 1 or A == 2`."""
        negated = self.take() == "not"
        if negated:
            self.expect("in")
        tests = [self.made("!=" if negated else "==", [member, item]) for item in self.bracketed()]
        if _LEVEL.get(self.token, -1) >= _COMPARE:
            raise self.unexpected()
        return self.gathered("and" if negated else "or", tests)

    def bracketed(self) -> list[Parsed]:
        if self.token not in _CLOSER:
            raise self.error("list")
        return self.listed(_CLOSER[self.take()])

    def gathered(self, op: str, args: list[Parsed]) -> Parsed:
        return self.made(op, args) if args[1:] else args[0]

    def constant(self, value: int) -> Parsed:
        return self.within_limits(Parsed(Node("int", (), value), (value, value)))

    def listed(self, closer: str) -> list[Parsed]:
        items = [self.expression(0)]
        while self.token == ",":
            self.take()
            if self.token != closer:
                items.append(self.expression(0))
        self.expect(closer)
        return items

    def joined(self, level: int, ops: list[str], operands: list[Parsed]) -> Parsed:
        if level == _COMPARE:
            links = [self.made(op, operands[at : at + 2]) for at, op in enumerate(ops)]
            return self.gathered("and", links)
        if level == _ADD:
            signed = zip(["+", *ops], operands, strict=True)
            return self.made("+", [term if op == "+" else self.made("neg", [term]) for op, term in signed])
        if self.nesting == 1 and ops[0] in ("or", "and"):
            self.refuse_elision(ops[0], operands)
        if set(ops) in ({"and"}, {"or"}, {"*"}):
            return self.made(ops[0], operands)
        result = operands[0]
        for op, operand in zip(ops, operands[1:], strict=True):
            result = self.made(op, [result, operand])
        return result

    def refuse_elision(self, op: str, operands: list[Parsed]) -> None:
        """`A == 1 or 2` is always true, and `A != 1 and 2` says nothing of 2. Nobody means that."""
        for test, bare in pairwise(operands):
            always_true = not bare.node.args and not bare.span[0] <= 0 <= bare.span[1]
            if always_true and test.node.op == ("==" if op == "or" else "!="):
                raise self.error(f"bare-{op}")

    def operand(self, lowest: int) -> Parsed:
        token = self.token
        if token == "not" and lowest <= _NOT:
            self.take()
            return self.made("not", [self.expression(_NOT)])
        if token in ("-", "+"):
            self.take()
            return self.made("neg" if token == "-" else "+", [self.expression(_SIGN)])
        if token == "(":
            self.take()
            inner = self.expression(0)
            self.expect(")")
            return self.within_limits(inner._replace(depth=inner.depth + 1))
        if token in FUNCTIONS:
            return self.call()
        if token in SHORTHANDS and self.tokens[self.at + 1][0] == "(":  # without the bracket it may be a name
            self.at += 2
            self.expanded = True
            return SHORTHANDS[token](self)
        if token in self.names:
            return self.names[self.take()]
        if re.fullmatch(r"[0-9]+(_[0-9]+)*", token):
            if len(token) > MOST_DIGITS:
                raise self.error("too-large", limit=MOST_DIGITS)
            column = self.tokens[self.at][1]
            if re.fullmatch("[0-9],0[0-9]{2}", self.text[max(0, column - 2) : column] + token):
                raise self.error("comma-in-number")
            return self.constant(int(self.take()))
        if token in ("True", "False"):
            return self.constant(int(self.take() == "True"))
        if not token.isidentifier() or token in (*RESERVED, "if", "NOT"):
            raise self.unexpected()
        if self.tokens[self.at + 1][0] == "(":
            raise self.error("no-function", name=token[:40], known=", ".join((*FUNCTIONS, *SHORTHANDS)))
        if "r1c1" in self.names and re.fullmatch("r[0-9]+c[0-9]+", token):
            raise self.error("no-cell", name=token[:40])
        if not self.names:
            raise self.error("no-variable", name=token[:40])
        raise self.error("no-variable-near", name=token[:40], near=nearest(token[:40], list(self.names)))

    def call(self) -> Parsed:
        name = self.take()
        self.expect("(")
        if name == "abs":
            args = [self.expression(0)]
            self.expect(")")
        else:
            args = self.listed(")")
        return self.made("+" if name == "sum" else name, args)

    def made(self, op: str, args: list[Parsed]) -> Parsed:
        if op == "/" or any(arg.over for arg in args):
            return self.with_fractions(op, args)
        spans = [arg.span for arg in args]
        if op == "**" and spans[1][1] > LARGEST_EXPONENT:
            raise self.error("exponent", limit=LARGEST_EXPONENT)
        if op == "*" and sum(max(map(abs, span)).bit_length() - 1 for span in spans) > _TOO_LARGE.bit_length():
            raise self.error("too-large", limit=MOST_DIGITS)
        node = Node(op, tuple(arg.node for arg in args))
        depth, size = 1 + max(arg.depth for arg in args), 1 + sum(arg.size for arg in args)
        return self.within_limits(Parsed(node, combined(op, spans), depth, size))

    def with_fractions(self, op: str, args: list[Parsed]) -> Parsed:
        """Division is exact: fractions are kept as such, until a comparison is multiplied out."""
        self.expanded = True
        tops, overs = [arg._replace(over=None) for arg in args], [arg.over for arg in args]

        def times(*factors: Parsed | None) -> Parsed:
            return self.gathered("*", [factor for factor in factors if factor] or [self.constant(1)])

        if op == "/":
            # The divisor's own denominator goes above twice and below once, so that a zero there is not lost.
            low, high = overs[1].span if overs[1] else (1, 1)
            kept = overs[1] if low <= 0 <= high else None
            return times(tops[0], overs[1], kept)._replace(over=times(overs[0], tops[1], kept))
        if op in ("*", "neg"):
            return self.made(op, tops)._replace(over=times(*overs))
        if op != "+" and op not in COMPARISONS:
            raise self.error("division")
        different = [over for over in dict.fromkeys(overs) if over]
        terms = [
            times(*(each for each in different if each != over), top) for top, over in zip(tops, overs, strict=True)
        ]
        common = times(*different)
        if op == "+":
            return self.made("+", terms)._replace(over=common)
        if op not in ("==", "!=") and common.span[0] < 0:
            terms = [times(common, term) for term in terms]  # a square keeps the direction
        defined = [self.made("!=", [over, self.constant(0)]) for over in different if over.span[0] <= 0 <= over.span[1]]
        return self.gathered("and", [*defined, self.made(op, terms)])

    def within_limits(self, parsed: Parsed) -> Parsed:
        if parsed.depth > DEEPEST:
            raise self.error("too-deep", limit=DEEPEST)
        if parsed.size > MOST_SYMBOLS:
            raise self.error("too-long", limit=MOST_SYMBOLS)
        if max(map(abs, parsed.span)) >= _TOO_LARGE:
            raise self.error("too-large", limit=MOST_DIGITS)
        return parsed


def nearest(word: str, known: Sequence[str]) -> str:
    from difflib import SequenceMatcher

    return max(known, key=lambda name: SequenceMatcher(None, word.lower(), name.lower()).ratio())
