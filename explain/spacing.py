"""Spaces in Chinese. A template cannot know whether its field begins with a cell's name or with a Chinese word."""

import re

_HAN, _STOPS, _LATIN, _TINTS = "[\u4e00-\u9fff]", "[，。：；、（）？]", "[A-Za-z0-9]", "[\ufdd0-\ufdd8]*"
_NEEDLESS = re.compile(f"({_STOPS}{_TINTS}) +| +(?={_TINTS}{_STOPS})|({_HAN}{_TINTS}) +(?={_TINTS}{_HAN})")
_QUOTED = re.compile("(“[^”]*”)")
_MISSING = re.compile(f"{_HAN}(?={_TINTS}{_LATIN})|{_LATIN}{_TINTS}(?={_HAN})")


def spaced(text: str) -> str:
    """One space between Chinese and Latin letters or digits, and none elsewhere. Quotations are left alone."""
    parts = _QUOTED.split(text)
    parts[::2] = [_MISSING.sub(r"\g<0> ", _NEEDLESS.sub(r"\1\2", part)) for part in parts[::2]]
    return "".join(parts)
