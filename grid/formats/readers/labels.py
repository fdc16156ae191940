"""The names of a grid's rows and columns."""

import re
from collections.abc import Sequence
from itertools import pairwise

from whydoku.grid.formats.patterns import deferred
from whydoku.grid.formats.symbols import LETTERS, SIZES

COLUMN_NAMES = deferred(r"(?:[\s|,;]*+(?:(?:c|col|column) ?\d+|\[,\d+\])){4,}[\s|,;]*", re.IGNORECASE)
_LEFT = deferred(
    r"\s*(?:(?:row|r)\s*(\d{1,2})\s*(?:=|-(?= )|:)|\[(\d{1,2}),\]"
    r"|(?:\|\s*)?(?:(?:row|r)\s*)?(\d{1,2}|[a-z])(?:[.:)](?=\s)|:|(?=[\s|])|[,;]))\t?",
    re.IGNORECASE,
)
# A bare digit at the end of an unruled row could be a cell too many.
_RIGHT = deferred(r"(?:(?<=\|)\s*r?(\d{1,2}|[a-z])|\s+r(\d{1,2}))\s*$", re.IGNORECASE)


def names_columns(text: str) -> bool:
    """True for "c1 c2 ..." and "A B ... I", which no row can be."""
    letters = "".join(_words(text))
    return bool(COLUMN_NAMES.fullmatch(text)) or letters in (*(LETTERS[:size] for size in SIZES[:3]), "ABCDEFGHJ")


def counts_columns(text: str) -> bool:
    """True for "1 2 ... 9", which may be a row or a heading."""
    words = _words(text)
    numbers = [str(number) for number in range(len(words) + 1)]
    counts = len(words) in SIZES and words in (numbers[1:], numbers[:-1], list(LETTERS[: len(words)]))
    return counts or "".join(words) == "123456789"


def unlabelled(texts: Sequence[str]) -> list[str] | None:
    """The rows without their labels, if each has one on its left, its right or both, and the labels count."""
    rows = list(texts)
    if left := _counting([_LEFT.match(text) for text in rows]):
        rows = [text[label.end() :] for text, label in zip(rows, left, strict=True)]
    if right := _counting([_RIGHT.search(text[:1000]) for text in rows]):
        rows = [text[: label.start()] for text, label in zip(rows, right, strict=True)]
    return rows if left or right else None


def _counting(labels: Sequence[re.Match[str] | None]) -> list[re.Match[str]] | None:
    """The labels, if they count up from the first, or down to 1 as on a chessboard. Some skip the letter I."""
    found = [label for label in labels if label]
    if not found or len(found) < len(labels):
        return None
    names = ["".join(label.groups("")).upper() for label in found]
    order = [int(name) if name.isdecimal() else ord(name) - ord("A") + 1 for name in names]
    rising = all(0 < after - before <= 2 or after == 1 for before, after in pairwise(order))
    upwards = rising and order[0] <= 1 and (len(order) == 1 or order[1] > order[0])
    return found if upwards or order == list(range(len(order), 0, -1)) else None


def _words(text: str) -> list[str]:
    return re.sub('[|,;"]', " ", text).upper().split()
