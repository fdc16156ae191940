"""Finds a sum in letters that is set out in columns, as on paper, among the other lines of a file."""

from whydoku.grid.clues.wordsum import in_columns, is_row, is_ruled
from whydoku.grid.formats.readers.feed import Feed, Numbered
from whydoku.grid.formats.tidy import tidy

_MOST_LINES = 80


def column_sum(first: str, feed: Feed) -> str | None:
    """Its equations in one line, if one starts here. The lines that are no part of it are given back."""
    if len(first) > 130 or not is_row(first) or not any(map(str.isalpha, first)):
        return None
    lines, seen = [first], list[Numbered]()
    while len(lines) < _MOST_LINES and (numbered := next(feed, None)):
        seen.append(numbered)
        if not (is_row(text := tidy(numbered[1][:200]).strip()) or is_ruled(text)):
            break
        lines.append(text)
    rules = [at for at, line in enumerate(lines) if is_ruled(line)]
    for end in (at + 2 for at in rules[1::-1] if at + 1 < len(lines)):
        # More below would be the rest of a long multiplication, which must not be left out.
        more = lines[end:] and (is_ruled(lines[end]) or lines[end].isupper())
        if not more and (equations := in_columns(lines[:end], signed=True)):
            feed.give_back(seen[end - 1 :])
            return "; ".join(equations)
    feed.give_back(seen)
    return None
