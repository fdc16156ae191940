from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from whydoku.api.arguments import type_checked
from whydoku.grid.formats.cluefile import LARGEST_DOMAIN
from whydoku.grid.formats.description import puzzle_from
from whydoku.grid.puzzle import Puzzle


@type_checked
def clue_puzzle(
    variables: Mapping[str, str | int | Iterable[int] | Iterable[str]] | None = None,
    clues: Iterable[str | tuple[str, str] | Mapping[str, str]] = (),
    *,
    categories: Mapping[str, str | Iterable[str] | Iterable[int]] | None = None,
    cryptarithm: str | None = None,
    title: str | None = None,
    ask: str | Sequence[str] | Mapping[str, Any] | None = None,
    words: Mapping[str, Mapping[str, Any]] | None = None,
) -> Puzzle:
    """Builds the puzzle that a file with these keys holds. Values may be ranges, and a clue may be (rule, text).

    >>> from whydoku import solve
    >>> solve(clue_puzzle({"A, B": range(1, 10)}, ["A + B == 10", ("A == 4 * B", "A is four times B.")])).values
    {'A': 8, 'B': 2}
    """
    table: dict[str, Any] = {"clues": clues if isinstance(clues, str) else list(map(_clue, clues)), "title": title}
    for key, section in (("variables", variables), ("categories", categories)):
        if section is not None:
            table[key] = (
                {name: _values(values) for name, values in section.items()} if isinstance(section, Mapping) else section
            )
    if cryptarithm is not None:
        table["cryptarithm"] = cryptarithm
    table |= {key: value for key, value in (("ask", ask), ("words", words)) if value is not None}
    return puzzle_from(table)


def _clue(clue: object) -> object:
    if isinstance(clue, tuple) and len(clue) == 2:
        return {"rule": clue[0], "text": clue[1]}
    return dict(clue) if isinstance(clue, Mapping) else clue


def _values(values: object) -> object:
    return (
        list(islice(values, LARGEST_DOMAIN + 1))
        if isinstance(values, Iterable) and not isinstance(values, str | Mapping)
        else values
    )
