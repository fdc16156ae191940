"""The texts inside a grid file: the givens, and maps of letters."""

import re
from typing import Any

from whydoku.grid.errors import InputError
from whydoku.grid.formats.symbols import BLANKS, alphabet_of
from whydoku.grid.formats.tidy import tidy
from whydoku.grid.rules import cell_name

_RULE = re.compile(r"[-+=|\s]*(?:--|==)[-+=|\s]*")


def read_map(drawing: object, size: int, key: str) -> dict[str, tuple[int, ...]]:
    """The cells of each label, in order of first appearance. A dot belongs to none."""
    cells: dict[str, list[int]] = {}
    for cell, label in enumerate(_tokens(drawing, size, key)):
        if label != ".":
            cells.setdefault(label, []).append(cell)
    return {label: tuple(found) for label, found in cells.items()}


def read_givens(written: object, size: int) -> int:
    """A mask of candidates. Above 9x9 the alphabet is told from the symbols: 1-9 and letters, 0-F, A-P, or numbers."""
    tokens = ["." if token == "x" and size < 24 else token.upper() for token in _tokens(written, size, "givens")]
    values = alphabet_of(tokens, size, size > 9 and any(len(token) > 1 and token.isdecimal() for token in tokens))
    givens = 0
    for cell, token in enumerate(tokens):
        if token in values:
            givens |= 1 << cell * size + values[token] - 1
        elif token.strip(BLANKS):
            raise InputError("gridfile.symbol", symbol=token, cell=cell_name(cell, size), size=size)
    return givens


def _tokens(written: object, size: int, key: str) -> list[str]:
    """A text for each cell. They stand apart by spaces or commas, or are one character each; rules are skipped."""
    rows: list[Any] = written if isinstance(written, list) else [written]
    if not all(isinstance(row, str | list) for row in rows):
        raise InputError("gridfile.not-text", key=key)
    text = "\n".join(" ".join(map(str, row)) if isinstance(row, list) else row for row in rows)
    lines = [
        words
        for line in (map(tidy, text.splitlines()) if key == "givens" else text.splitlines())
        if not _RULE.fullmatch(line) or (line.count("-") == size and "+" not in line)
        if (words := line.replace("|", " ").replace(",", " ").split())
    ]
    if len(lines) == size:
        tokens: list[str] = []
        for number, words in enumerate(lines, 1):
            found = words if len(words) == size else list("".join(words))
            if len(found) != size:
                count = len(words) if len(words) > size // 2 else len(found)
                raise InputError("gridfile.row-length", key=key, row=number, found=count, size=size)
            tokens += found
        return tokens
    words = [word for line in lines for word in line]
    tokens = words if len(words) == size * size else list("".join(words))
    if len(tokens) != size * size:
        raise InputError("gridfile.cell-count", key=key, found=len(tokens), size=size, cells=size * size)
    return tokens
