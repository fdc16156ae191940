"""Undoes what keyboards, word processors, terminals and forums do to a line."""

import re
import unicodedata

from whydoku.grid.formats.patterns import deferred

_DRESSING = deferred(
    r"\x1b\[[\d;]{0,40}m|\[/?(?:code|quote|color|b|i|u|size|font|url)(?:=[^\]]{0,80})?\]|</?(?:pre|code|br ?/?)>"
    r"|^(?:> ?)+|^```\w*|```$|\\(?=[_*])",
    re.IGNORECASE,
)
_BOLD_CELL = deferred(r"(?<=\|)( *)\*\*(\w+)\*\*(?= *\|)")
_CHINESE_ROW = deferred(r"^\s*第\s*([1-9一二三四五六七八九])\s*行\s*:?")
_PLAIN = str.maketrans(
    dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+")
    | dict.fromkeys("─━┄┅┈┉╌╍═–—−‐―", "-")
    | dict.fromkeys("│┃┆┇┊┋╎╏║¦", "|")
    | dict.fromkeys("·•∙⋅・。□◻☐○口⬜⬛▢", ".")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\u20e3", "")
    | {"、": ",", "×": "x", "〇": "0"}
)


def tidy(line: str) -> str:
    """Spaces and tabs at the ends stay, because they may be blank cells."""
    if not line.isascii():
        if "=" in line:
            from whydoku.grid.clues.wordsum import with_carets

            line = with_carets(line)
        line = unicodedata.normalize("NFKC", line)
        line = (line.replace("×", "*") if "=" in line else line).translate(_PLAIN)  # in an equation it multiplies
        line = re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), line)
        line = _CHINESE_ROW.sub(lambda row: f"r{'一二三四五六七八九'.find(row[1]) + 1 or row[1]}: ", line)
    if line.count("|") > 9:
        line = _BOLD_CELL.sub(r"\1\2", line)
    return _DRESSING.sub("", line.rstrip("\r\n\x1a")).replace("&nbsp;", " ")
