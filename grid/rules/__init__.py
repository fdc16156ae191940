"""What a puzzle's author states, as plain hashable values. Each module in this folder is one kind of rule."""

import os
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from math import isqrt
from random import Random
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from whydoku.grid.glyphs import Glyph

if TYPE_CHECKING:
    from whydoku.grid.constraints import Constraint, Phrase

SYMBOLS = "123456789ABCDEFGHIJKLMNOP"
SMALLEST_SIZE = 4
LARGEST_SIZE = len(SYMBOLS)

Cells = tuple[int, ...]


@dataclass(frozen=True)
class Variable:
    name: str
    values: Sequence[int]  # rising; a range or a tuple


@dataclass(frozen=True)
class Category:
    """Things of one kind in a logic grid. The first category gives the values; the things of the rest are variables."""

    name: str
    things: tuple[str, ...] | tuple[int, ...]


class RuleId(NamedTuple):
    """Rules are numbered from 1, kind by kind."""

    kind: str
    number: int

    def __str__(self) -> str:
        return f"{self.kind}{self.number}"


class Distinct(NamedTuple):
    """The constraint that makes a house. One without a `kind` of its own goes by the name of its rule."""

    cells: Cells
    kind: str = ""


# The digits that a rule's cells can still take in some way, if these cells had these digits for candidates.
Fitting = Callable[[Mapping[int, Iterable[int]]], dict[int, list[int]]]


class Reason(NamedTuple):
    says: "Phrase"
    rules_out: dict[int, Container[int]]  # digits, by cell


class Rule:
    """Subclasses are frozen dataclasses. Their words are under `[kind]` in the catalogue rules.toml.

    A grid file lists them under `key`, and the types of their fields (see fields.py) say how they are written there.
    """

    kind: ClassVar[str]  # one word, if it has constraints: proofs cite them by it
    key: ClassVar[str] = ""
    swept: ClassVar[bool] = False  # like ones are told together, though they are comparisons or have over two cells

    def __init_subclass__(cls) -> None:
        listed_kinds.cache_clear()  # a plugin may come after the first puzzle

    def holds(self, digit: Sequence[int], rules: "Rules") -> bool:
        """The plain specification, given each cell's digit. Tests compare the constraints and the checker with it."""
        raise NotImplementedError

    def constraints(self, rules: "Rules") -> Iterable["Distinct | Constraint"]:
        """All that techniques, search and the checker learn of the rule."""
        raise NotImplementedError

    def glyphs(self, rules: "Rules") -> list[Glyph]:
        """A rule that has none is spelled out under the grid."""
        return []

    def notes(self, rules: "Rules") -> list[str]:
        """The keys of the sentences that explain its kind to a reader. With none, each rule is stated by itself."""
        return ["note"] if self.glyphs(rules) else []

    def shown_whole(self, rules: "Rules") -> bool:
        """If its glyphs leave something out, it is also spelled out under the grid."""
        return True

    def why(self, fitting: "Fitting", rules: "Rules") -> list["Reason"]:
        """For a rule whose ways are too many to list: a solver's own arguments for what its cells cannot be."""
        return []

    def flaw(self, size: int) -> str | None:
        """Why its fields make no sense together, as a key under [rule] in the catalogue gridfile.toml."""
        return None

    def fields(self, rules: "Rules") -> dict[str, object]:
        """What its messages may mention. A tuple is told as a list of cells, and {"or": digits} as a list of digits."""
        return vars(self) | {"first": next((value[:1] for value in vars(self).values() if type(value) is tuple), ())}

    @classmethod
    def sample(cls, digit: Sequence[int], rules: "Rules", rng: Random) -> Sequence["Rule"]:
        """Some random rules of this kind that a filled grid obeys, for `validate` and the tests."""
        raise NotImplementedError


@dataclass(frozen=True)
class Rules:
    """A grid has a `size` and its cells are the variables; a clue puzzle has `variables` and size 0."""

    size: int = 0
    box: tuple[int, int] | None = None  # rows by columns
    variables: tuple[Variable, ...] = ()
    categories: tuple[Category, ...] = ()
    stated: tuple[Rule, ...] = ()  # beyond rows, columns, boxes and categories

    def numbered(self) -> Iterator[tuple[RuleId, Rule]]:
        counted: Counter[str] = Counter()
        for rule in self.stated:
            counted[rule.kind] += 1
            yield RuleId(rule.kind, counted[rule.kind]), rule


@cache
def listed_kinds() -> dict[str, type[Rule]]:
    """By `key`. Adding a module to this folder is enough."""
    for file in sorted(os.listdir(os.path.dirname(__file__))):
        if file.endswith(".py") and not file.startswith("_"):
            import_module(f"{__name__}.{file.removesuffix('.py')}")
    kinds = Rule.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
    return {kind.key: kind for kind in sorted(kinds, key=lambda kind: kind.key) if kind.key}


def usual_box(size: int) -> tuple[int, int] | None:
    """The squarest box, wider than tall. A prime size has none."""
    height = max(rows for rows in range(1, isqrt(size) + 1) if size % rows == 0)
    return (height, size // height) if height > 1 else None


def plain_grid(size: int = 9) -> Rules:
    return Rules(size, usual_box(size))


def cell_name(cell: int, size: int) -> str:
    return f"r{cell // size + 1}c{cell % size + 1}"
