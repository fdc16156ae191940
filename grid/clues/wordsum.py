"""Turns "SEND + MORE = MONEY" into the variables and clues of a puzzle file."""

import re
import unicodedata

from whydoku.grid.errors import InputError

LONGEST_WORD = 60
_WORD = re.compile(r"[^\W_]+")
_RAISED = re.compile("[\u2070\xb9\xb2\xb3\u2074-\u2079]+")
_SIDE = r"\s*[^\W_]+\s*(?:(?:\*\*|[-+*^\xd7])\s*[^\W_]+\s*)*"
_EQUATION = re.compile(f"{_SIDE}==?{_SIDE}")


def with_carets(text: str) -> str:
    """A raised digit is an exponent, and neither a letter nor the next digit of its word."""
    return _RAISED.sub(lambda raised: "^" + unicodedata.normalize("NFKC", raised[0]), text)


def is_word_sum(text: str) -> bool:
    return bool(_EQUATION.fullmatch(unicodedata.normalize("NFC", text))) and any(map(str.isalpha, text))


def word_sum_table(text: object) -> tuple[dict[str, str], list[object]]:
    """Letters are different digits, in alphabetical order. A word of several letters does not start with 0."""
    if not isinstance(text, str) or not is_word_sum(text):
        raise InputError("cluefile.cryptarithm")
    text = with_carets(unicodedata.normalize("NFC", text))
    text = " ".join(re.sub(r"([-+*^\xd7]|=+)", r" \1 ", text.replace("**", "^")).replace("==", "=").split())
    words = _WORD.findall(text)
    if max(map(len, words)) > LONGEST_WORD:
        raise InputError("cluefile.long-word", limit=LONGEST_WORD)
    letters = sorted({symbol for word in words for symbol in word if symbol not in "0123456789"})
    leading = {word[0] for word in words if len(word) > 1}
    rule = _WORD.sub(_number, text.replace("\xd7", "*")).replace("=", "==").replace("^", "**")
    clues: list[object] = [f"distinct({', '.join(letters)})"] if len(letters) > 1 else []
    return {letter: "1..9" if letter in leading else "0..9" for letter in letters}, [
        *clues,
        {"rule": rule, "text": text},
    ]


def _number(match: re.Match[str]) -> str:
    word = match[0]
    if len(word) == 1 or word.isdecimal():
        return word
    terms = [f"{10 ** (len(word) - at)}*{symbol}" for at, symbol in enumerate(word[:-1], 1)]
    return f"({' + '.join([*terms, word[-1]])})"
