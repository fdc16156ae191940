"""The sizes, blanks and alphabets that readers and writers agree on."""

from collections.abc import Sequence

from whydoku.grid.rules import SYMBOLS

SIZES = (9, 4, 6, 12, 16, 25)
BLANKS = ".0-*_xX?"
NO_CANDIDATE = "!"
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY"


def alphabet_of(cells: Sequence[str], size: int, numbers: bool) -> dict[str, int]:
    """Where 0 is a digit, as in 0-F, it becomes the highest, so that every other symbol keeps its name."""
    text = "".join(cells).upper()
    used = set(text)
    if numbers:
        alphabet = {spelt: value for value in range(1, size + 1) for spelt in (str(value), f"{value:02}")}
    elif size > 9 and not used & set("123456789") and used & set(LETTERS[size - 9 : min(size, 23)]):
        return {letter: value for value, letter in enumerate(LETTERS[:size], 1)}
    else:
        alphabet = {symbol: value for value, symbol in enumerate(SYMBOLS[:size], 1)}
    if size > 9 and "0" in cells and (str(size) not in cells if numbers else SYMBOLS[size - 1] not in used):
        other_blank = any(not cell.strip(BLANKS.replace("0", "")) for cell in cells)
        if other_blank or cells.count("0") == size:
            alphabet["0"] = size
    return alphabet
