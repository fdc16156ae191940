"""What the structured formats of other programs share: their rules become a puzzle file's table, or are refused."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from whydoku.grid.errors import InputError
from whydoku.grid.formats.patterns import deferred
from whydoku.grid.layout import Layout
from whydoku.grid.rules import Cells, Rules, usual_box

VARIANT_WORDS = deferred(
    r"killer|jigsaw|squiggly|irregular|windoku|hyper(?!link|text)|sudoku[-_ ]?x\b|\bx[-_ ]?sudoku|diagonal"
    r"|colou?r-?sudoku|kenken|kendoku|calcudoku|futoshiki|kakuro|str8ts|samurai|thermo|sandwich|kropki"
    r"|anti[-_ ]?k(?:night|ing)|non[-_ ]?consecutive",
    re.IGNORECASE,
)
_RULE_NAME = deferred(
    r"(?:cage|region|constraint|(?<![a-z])(?:house|arrow)|^zone|^odd|^even)s?$"
    r"|inequalit|disjoint|renban|whisper|palindrom",
    re.IGNORECASE,
)
_SAYS_KIND = deferred(r"(?:puzzle|game|sudoku)?[-_ ]?(?:variant|variation|type|kind|mode|rule)s?", re.IGNORECASE)
_NOTHING = ("", "0", "false", "no", "none", "null", "n/a", "[]", "{}")


def names_rule(key: str) -> bool:
    return bool(_RULE_NAME.search(key) or VARIANT_WORDS.search(key)) and "symmetr" not in key.lower()


def may_state_rule(key: str) -> bool:
    return names_rule(key) or bool(_SAYS_KIND.fullmatch(key))


def rules_among(fields: Iterable[tuple[str, object]]) -> list[str]:
    """The further rules that the keys or columns beside a grid speak of."""
    found = []
    for key, value in fields:
        if names_rule(key) and str(value).strip().lower() not in _NOTHING:
            found.append(key)
        elif _SAYS_KIND.fullmatch(key):
            found += VARIANT_WORDS.findall(str(value)) or ["Sudoku X"] * (value in ("x", "X"))
    return found


def refuse(rules: Iterable[str]) -> None:
    if named := ", ".join(dict.fromkeys(rules)):
        raise InputError("read.other-rules", rules=named[:200])


@contextmanager
def reading(format: str, key: str) -> Iterator[None]:
    """Whatever has the wrong shape under this key is one error, which names the key."""
    try:
        yield
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError):
        raise InputError("read.field", format=format, key=key) from None


def named_cells(cells: Iterable[int], size: int) -> str:
    from whydoku.grid.rules.fields import spell_cells

    return spell_cells(cells, size)


def layout_with(size: int, boxed: bool, houses: Sequence[Cells], keys: Mapping[str, Any]) -> Layout:
    """`keys` are those of a puzzle file. Houses that spell out boxes, diagonals or windows get those names back."""
    from whydoku.grid.formats.gridfile import read_grid_table
    from whydoku.grid.rules.houses import VARIANTS

    left = list(dict.fromkeys(tuple(sorted(house)) for house in houses))

    def take(wanted: Sequence[Cells]) -> bool:
        found = bool(wanted) and set(wanted) <= set(left)
        left[:] = [house for house in left if not (found and house in wanted)]
        return found

    shapes = [(rows, size // rows) for rows in range(2, size) if size % rows == 0]
    box = next((shape for shape in shapes if take(_boxes(size, *shape))), usual_box(size) if boxed else None)
    variants = [name for name in ("diagonal", "windoku") if take(VARIANTS[name].houses(Rules(size, box)))]
    table = {key: value for key, value in keys.items() if value}
    if variants:
        table["variant"] = [*variants, *table.get("variant", ())]
    table |= {"size": size, "boxes": "{}x{}".format(*box) if box else "none"}
    return read_grid_table(table | {"houses": [named_cells(house, size) for house in left]}).layout


def _boxes(size: int, height: int, width: int) -> list[Cells]:
    return [
        tuple((top + row) * size + left + column for row in range(height) for column in range(width))
        for top in range(0, size, height)
        for left in range(0, size, width)
    ]
