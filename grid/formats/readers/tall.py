"""Boards in which a cell takes more than one line. Each row comes back as one line, with the index of its first."""

import re
from collections.abc import Sequence

from whydoku.grid.formats.readers.labels import COLUMN_NAMES


def unfolded(heading: str, texts: Sequence[str]) -> list[tuple[int, str]] | None:
    """The rows of one of our own boards, each with its index. Long cells go on below, under their column's name."""
    if not texts or not re.match(r"\s*r1 +\| ", texts[0]) or not COLUMN_NAMES.fullmatch(heading):
        return None
    starts = [name.start() for name in re.finditer(r"c\d+", heading)]
    starts = [start - starts[0] + texts[0].index("|") + 2 for start in starts]
    rows: list[tuple[int, list[str]]] = []
    for index, text in enumerate(texts):
        if text.lstrip().startswith("r"):
            rows.append((index, re.split(r"(\s+)", text)))
            continue
        for piece in re.finditer(r"[^\s|]+", text):
            places = [at for at, part in enumerate(rows[-1][1]) if part.strip("| ")][1:]
            if piece.start() not in starts[: len(places)]:
                return None
            rows[-1][1][places[starts.index(piece.start())]] += piece[0]
    return [(index, "".join(parts)) for index, parts in rows]


def keypads(texts: Sequence[str]) -> list[tuple[int, str]] | None:
    """The rows of a board that draws each cell three by three, with a dot for each digit that it lacks."""
    lines = [(index, marks) for index, text in enumerate(texts) if (marks := re.sub(r"[|\s]", "", text))]
    if not lines or len(lines) % 3 or not all(re.fullmatch(r"[1-9.]{27}", marks) for _, marks in lines):
        return None
    rows = []
    for top in range(0, len(lines), 3):
        pads = ["".join(marks[left : left + 3] for _, marks in lines[top : top + 3]) for left in range(0, 27, 3)]
        for pad in pads:
            # A filled cell may have its digit in the middle.
            if pad.count(".") < 8 and any(mark not in (".", str(digit)) for digit, mark in enumerate(pad, 1)):
                return None
        rows.append((lines[top][0], " ".join(pad.replace(".", "") or "." for pad in pads)))
    return rows
