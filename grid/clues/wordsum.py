"""Turns "SEND + MORE = MONEY" into the variables and clues of a puzzle file."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

from whydoku.grid.errors import InputError

LONGEST_WORD = 60
_WORD = re.compile(r"[^\W_]+")
_RAISED = re.compile("[\u2070\xb9\xb2\xb3\u2074-\u2079]+")
_SIDE = r"\s*[^\W_]+\s*(?:(?:\*\*|[-+*^\xd7])\s*[^\W_]+\s*)*"
_EQUATION = re.compile(f"{_SIDE}==?{_SIDE}")
_RULED = re.compile(r"[-=_\u2500\u2014]{2,}")
_ROW = re.compile(r"(?:([-+*=\xd7]|x(?= |[A-Z]))\s*)?([^\W_]+|[^\W_](?: [^\W_])+)\s*([-+*\xd7])?")
_TIMES = str.maketrans("x\xd7", "**")


def with_carets(text: str) -> str:
    """A raised digit is an exponent, and neither a letter nor the next digit of its word."""
    return _RAISED.sub(lambda raised: "^" + unicodedata.normalize("NFKC", raised[0]), text)


def is_word_sum(text: str) -> bool:
    return bool(_EQUATION.fullmatch(unicodedata.normalize("NFC", text))) and any(map(str.isalpha, text))


def equations_in(text: str) -> list[str]:
    """One written on a line, several parted by semicolons, or those of a sum set out in columns. None if it is none."""
    found = in_columns(text.splitlines()) or [each for each in text.split(";") if each.strip()]
    return found if all(map(is_word_sum, found)) else []


def is_ruled(line: str) -> bool:
    return bool(_RULED.fullmatch(line))


def is_row(line: str) -> bool:
    return bool(_ROW.fullmatch(line))


def in_columns(lines: Iterable[str], *, signed: bool = False) -> list[str]:
    """Rows above and below a ruled line. Between two lines stand the partial products of a long multiplication.

    A sign stands before its row or after the one above, and a lone one goes for all. With `signed`, one is needed.
    """
    blocks: list[list[re.Match[str]]] = [[]]
    for line in filter(None, map(str.strip, lines)):
        if is_ruled(line):
            blocks.append([])
        elif row := _ROW.fullmatch(line):
            blocks[-1].append(row)
        else:
            return []
    blocks = [block for block in blocks if block]
    if len(blocks) not in (2, 3) or len(blocks[-1]) != 1 or len(blocks[0]) < 2:
        return []
    written = {sign.translate(_TIMES) for row in blocks[0] for sign in (row[1], row[3]) if sign}
    if (signed and not written) or blocks[0][0][1] not in (None, "+") or blocks[-1][0][1] not in (None, "="):
        return []
    usual = written.pop() if len(written) == 1 else "+"
    signs = [(row[1] or above[3] or usual).translate(_TIMES) for above, row in pairwise(blocks[0])]
    (first, *rest), partials, (total,) = ([row[2].replace(" ", "") for row in blocks[at]] for at in (0, 1, -1))
    if len(blocks) == 2:
        whole = " ".join([first, *(f"{sign} {word}" for sign, word in zip(signs, rest, strict=True)), "=", total])
        return [whole] if is_word_sum(whole) else []
    digits = [(place, digit) for place, digit in enumerate(rest[0][::-1]) if digit != "0"]
    if signs != ["*"] or len(digits) != len(partials):
        return []
    shifted = " + ".join(word + "0" * place for (place, _), word in zip(digits, partials, strict=True))
    products = [f"{first} * {digit} = {word}" for (_, digit), word in zip(digits, partials, strict=True)]
    return [*filter(is_word_sum, [*products, f"{shifted} = {total}"])]


def word_sum_table(text: object) -> tuple[dict[str, str], list[object]]:
    """Letters are different digits, in alphabetical order. A word of several letters does not start with 0."""
    if not isinstance(text, str) or not (equations := list(map(_tidied, equations_in(text)))):
        raise InputError("cluefile.cryptarithm")
    words = _WORD.findall(" ".join(equations))
    if max(map(len, words)) > LONGEST_WORD:
        raise InputError("cluefile.long-word", limit=LONGEST_WORD)
    letters = sorted({symbol for word in words for symbol in word if symbol not in "0123456789"})
    leading = {word[0] for word in words if len(word) > 1}
    clues: list[object] = [f"distinct({', '.join(letters)})"] if len(letters) > 1 else []
    for equation in equations:
        rule = _WORD.sub(_number, equation.replace("\xd7", "*")).replace("=", "==").replace("^", "**")
        clues.append({"rule": rule, "text": equation})
    return {letter: "1..9" if letter in leading else "0..9" for letter in letters}, clues


def _tidied(equation: str) -> str:
    text = with_carets(unicodedata.normalize("NFC", equation))
    return " ".join(re.sub(r"([-+*^\xd7]|=+)", r" \1 ", text.replace("**", "^")).replace("==", "=").split())


def _number(match: re.Match[str]) -> str:
    word = match[0]
    if len(word) == 1 or word.isdecimal():
        return word
    terms = [f"{10 ** (len(word) - at)}*{symbol}" for at, symbol in enumerate(word[:-1], 1)]
    return f"({' + '.join([*terms, word[-1]])})"
