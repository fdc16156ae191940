"""A sum in letters, written in a column as on paper."""

import re
from itertools import pairwise

from whydoku.grid.formats.readers.feed import Feed, Numbered
from whydoku.grid.formats.tidy import tidy

_TERM = re.compile(r"(?:([-+*]|x(?= |[A-Z]))\s*)?((?:[^\W_] ?){1,60}?)\s*([-+*])?")
_RULE = re.compile(r"[-=_]{2,}")
_MOST_TERMS = 50


def column_sum(first: str, feed: Feed) -> str | None:
    """The sum in one line, if one starts here. Otherwise the lines that were looked at are given back."""
    if len(first) > 130 or not (term := _TERM.fullmatch(first)) or not any(map(str.isalpha, first)):
        return None
    terms, seen = [term], list[Numbered]()

    def following() -> str:
        if (numbered := next(feed, None)) is None:
            return ""
        seen.append(numbered)
        return tidy(numbered[1][:200]).strip()

    while (term := _TERM.fullmatch(text := following())) and len(terms) < _MOST_TERMS:
        terms.append(term)
    signs = {(sign or "").replace("x", "*") for term in terms for sign in (term[1], term[3])} - {""}
    result = _TERM.fullmatch(following().lstrip("= ")) if signs and terms[1:] and _RULE.fullmatch(text) else None
    # More words below would be the partial products of a long multiplication, which must not be left out.
    if not result or result[1] or not any(map(str.isalpha, result[2])) or _is_more(following()):
        feed.give_back(seen)
        return None
    feed.give_back(seen[-1:] if len(seen) > len(terms) + 1 else [])
    usual = signs.pop() if len(signs) == 1 else "+"
    words = [term[2].replace(" ", "") for term in terms]
    joins = [(term[1] or above[3] or usual).replace("x", "*") for above, term in pairwise(terms)]
    rest = "".join(f" {sign} {word}" for sign, word in zip(joins, words[1:], strict=True))
    return f"{words[0]}{rest} = {result[2].replace(' ', '')}"


def _is_more(text: str) -> bool:
    return bool(_RULE.fullmatch(text)) or (text.isupper() and bool(_TERM.fullmatch(text)))
