"""Proofs as the checker holds them once read. docs/proofs.md gives the JSON that they are read from."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

new = tuple.__new__  # `new(Line, fields)` takes half the time of `Line(*fields)`


class Rejected(Exception):
    """The proof does not show what it claims. The reason is an English template, by which it is also translated."""

    def __init__(self, reason: str, /, **fields: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.fields = fields

    def __str__(self) -> str:
        return self.reason.format_map(self.fields)


class Fact(NamedTuple):
    """A set of candidates: a unit of the puzzle, or an at-least-one set that the proof derived."""

    kind: str  # cell, row, column, box, house, or the kind of a rule such as cage; or derived
    place: str  # the cell's or the house's name; empty if derived
    value: int | None  # None unless it is a value in a house
    mask: int
    exact: bool  # one of them must be true


class Branch(NamedTuple):
    """An assumption, `one_of` or `false`, and what follows from it."""

    one_of: int | None
    false: int
    lines: tuple["Line", ...]


class Line(NamedTuple):
    """One use of a rule. It concludes that some candidates are `false`, or that `one_of` some is true.

    One of a single candidate makes it true. One of none (0) is a contradiction.
    """

    rule: str
    at_least: tuple[Fact, ...]
    at_most: tuple[Fact, ...]
    branches: tuple[Branch, ...]
    one_of: int | None
    false: int
    source: Mapping[str, Any]  # as written, for keys that belong to one rule


def every_line(lines: tuple[Line, ...]) -> Iterator[Line]:
    """The lines of a proof in reading order, nested ones included."""
    for line in lines:
        yield line
        for branch in line.branches:
            yield from every_line(branch.lines)
