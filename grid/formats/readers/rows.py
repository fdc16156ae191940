"""Tells the rows of a grid from borders and prose."""

import re
from enum import Enum

from whydoku.grid.formats.patterns import deferred
from whydoku.grid.formats.readers.cuts import BRACKETED, field, is_marked_row
from whydoku.grid.formats.readers.labels import COLUMN_NAMES
from whydoku.grid.formats.symbols import SIZES

PLAIN_ROW = deferred(r"[1-9.]{9}|[0-9]{9}|[0-9.](?: [0-9.]){8}")
_DATE = deferred(r"(?=.*0)\s*(?:\d{4}([-./])\d\d?\1\d\d?|\d\d?([-./])\d\d?\2\d{4})(?:[ T][\d:]+)?[\s,;]*")
_NOT_CELLS = deferred(r"[rR]\d+[cC]\d|[A-Z]{2}=|[^\x00-\x7f].*[^\x00-\x7f]|^\d\d?\.\d/\d\d?\.\d")
_REMARK = deferred(r"\s+(?:#\s|//|<-).*|(?<=\|)\s+[^|]*[a-wyz]{2}[^|]*$")
# What a program has before its first row, and after a row: `A = np.array(`, `" +`, `]).`
_CODE = deferred(
    r"""^\s*[A-Za-z][\w\s.:\[\]<>]{0,60}[=(](?:[\w.\s,]{0,20}\(?)(?=[\[({"'])|(?<=["'])\s*\+$|(?<=\]\))\.$"""
)
# Blanks that also occur in prose and comments, and so count only in what is otherwise a row of nine.
_ODD_BLANKS = deferred(r"[\s|]*(?:[1-9o][\s|]*){9}|[\s|]*(?:[1-9O][\s|]*){9}|[ |]*(?:[1-9#][ |]*){9}")


class Kind(Enum):
    GAP = 1
    BORDER = 2
    ROW = 3
    PROSE = 4


def bare_row(text: str) -> str:
    """Without a remark or the program around it, and with dots for unusual blanks."""
    if len(text) > 1000:
        return text
    if _ODD_BLANKS.fullmatch(text) and (re.search("[1-9]", text) or text.count(" ") > 7 or "#" not in text):
        return re.sub("[oO#]", ".", text)
    return _CODE.sub("", _REMARK.sub("", text))


def kind_of(text: str) -> Kind:
    if text.count("\t") + 1 in SIZES and not text.strip():
        return Kind.ROW
    if not text.strip():
        return Kind.GAP
    if "!---!" in text and not text.strip("-! "):
        return Kind.BORDER
    if not text.strip("-+=*|:.'`_~#\\/ \t"):
        dots = not text.strip(".| \t") or (text.count(".") == 9 and not re.search("--|==", text))
        return Kind.ROW if (dots and text.strip() != "...") or stroke_of(text) else Kind.BORDER
    if (text.count(";") > 2 and not text.strip('; "')) or _has_blank_spaces(text):
        return Kind.ROW
    if re.match(r" *(?:#(?!\d+\s.*\d)|//)", text) or _DATE.fullmatch(text) or not text.strip("[]{};= \t"):
        return Kind.PROSE
    if COLUMN_NAMES.fullmatch(text) or not text.strip(',; \t"'):
        return Kind.ROW
    if _is_sheet_row(text) or is_marked_row(text):
        return Kind.ROW
    body = re.sub(r"(?i)^\s*row\s*\d+", "", text)
    tokens = re.sub(r"[|,;\[\]{}\"']", " ", body).split()
    joined = "".join(tokens)
    numeric = len(re.findall(r"[0-9.*_xX?!-]", joined))
    if _NOT_CELLS.search(joined):
        return Kind.PROSE
    letters = re.findall("[A-WYZ]", joined.upper())
    large = len(joined) in SIZES[3:] and len(set(letters)) >= len(letters) - 1
    if re.search("[a-wyz]{2}|[A-Z][a-wyz]", body):
        annotated = len(tokens) >= 9 and sum(any(map(str.isdigit, token)) for token in tokens) >= len(tokens) - 1
        lower_case = large and joined.islower() and max(letters) <= "P" and len(set(map(len, tokens))) == 1
        return Kind.ROW if annotated or lower_case else Kind.PROSE
    ruled = max(map(body.count, "|,;\t")) >= 3 and (numeric > 0 or max(map(len, tokens), default=0) < 2)
    spread = len(tokens) >= 9 and max(map(len, tokens)) <= 2
    worded = any(len(token) > 1 and token.isalpha() and token.strip("xX") for token in tokens)
    is_row = ruled or spread or large or (not worded and len(joined) >= 4 and 2 * numeric >= len(joined))
    return Kind.ROW if is_row else Kind.PROSE


def _is_sheet_row(text: str) -> bool:
    """Fields that are nearly all cells, so that a stray word among them is reported in its place."""
    fields = list(map(field, text.split(max(",;\t", key=text.count))))
    words = sum(not cell.replace(" ", "").isdecimal() for cell in fields if cell)
    return len(fields) >= 9 and words <= 1 and (not words or not fields[0] or any(map(str.isdecimal, fields)))


def _has_blank_spaces(text: str) -> bool:
    if len(BRACKETED.findall(text)) > 3 and not BRACKETED.sub("", text).strip("| "):
        return True
    return not text.strip("123456789| ") and (len(text) == 9 or text.count("|") == 2)


def stroke_of(text: str) -> str | None:
    """The one character of a line that could be a border as well as an empty row; a space if it has only bars."""
    rest = re.sub(r"[|\s]", "", text)
    if not rest:
        return " " if "|" in text else None
    return rest[0] if rest[0] in "-*_" and rest == rest[0] * len(rest) and len(rest) in SIZES else None
