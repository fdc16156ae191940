"""Cells and digits as the forums run them together: r45c9, r1c23,r2c1, b5p13, and 57 for 5 and 7."""

import re

from whydoku.grid.bits import CandidateMask, mask_of
from whydoku.grid.errors import InputError
from whydoku.grid.layout import Layout
from whydoku.grid.rules import SYMBOLS

_RUN = r"(?:r\d+c\d+|b\d+p\d+)"
CELLS = rf"{_RUN}(?:\s*[,/.、]?\s*{_RUN})*"


def read_cells(text: str, layout: Layout) -> list[int]:
    """Above 9x9 nothing runs together, since r12 is a row."""
    size, cells = layout.size, list[int]()
    for run in re.findall(_RUN, text.lower()):
        houses = layout.rows if run[0] == "r" else layout.boxes
        firsts, seconds = (list(map(int, part if size <= 9 else [part[:9]])) for part in re.findall(r"\d+", run))
        if not all(1 <= number <= len(houses) for number in firsts + seconds):
            raise InputError("why.claim.cell", name=run[:40], last=layout.cell_names[-1])
        cells += [houses[first - 1].cells[second - 1] for first in firsts for second in seconds]
    return list(dict.fromkeys(cells))


def read_digits(text: str, layout: Layout) -> list[int]:
    size, digits = layout.size, list[int]()
    for word in re.findall(r"[^\W_]+", text.upper()):
        if len(word) == 2 and word.isdecimal() and 9 < int(word) <= size:
            digits.append(int(word))
        elif all(symbol in SYMBOLS[:size] for symbol in word):
            digits += [SYMBOLS.index(symbol) + 1 for symbol in word]
        else:
            raise InputError("why.claim.digit", value=word[:40], last=layout.symbol(size))
    if not digits:
        raise InputError("why.claim.digit", value=text[:40], last=layout.symbol(size))
    return list(dict.fromkeys(digits))


def candidates_of(cells: list[int], digits: list[int], layout: Layout) -> CandidateMask:
    return mask_of(layout.candidate(cell, digit) for cell in cells for digit in digits)
