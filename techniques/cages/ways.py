"""The ways to fill a cage, a total or a sign, and the pattern that argues from them. A way is a mask of candidates."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.cages import Relation, TooMany, cages_of, fillings, signs_of
from whydoku.grid.layout import Layout
from whydoku.grid.state import State, view
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.rules.fill import demands_of
from whydoku.proof.terms import Line
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.step import Step

_WORK = 12_000  # digits tried for one list of ways


class Fit(NamedTuple):
    """Filled from `within`, and so as to leave each of the `units` a candidate, the relations force the result."""

    relations: tuple[Relation, ...]
    within: int
    units: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        """Only patterns with as many parts are equally easy to see."""
        return len(self.relations) + len(self.units) + sum(len(r.cells) for r in self.relations)

    def line(self, layout: Layout, write: ProofWriter, *, false: int = 0, one_of: int | None = None) -> ProofLine:
        return {
            "rule": "fill",
            "cites": [relation.name for relation in self.relations],
            "within": write.names(self.within | union(relation.filled for relation in self.relations)),
            "at_least": [layout.unit_name[unit] for unit in self.units],
            **write.claim(false, one_of),
        }

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        return [self.line(state.layout, write, false=step.eliminations, one_of=step.placements or None)]


def fit(state: State, *relations: Relation, units: Iterable[int] = ()) -> Fit:
    layout, cited = state.layout, tuple(units)
    reach = union(span(layout, relation) for relation in relations) | union(layout.unit_mask[unit] for unit in cited)
    return Fit(relations, state.live & reach, cited)


@lru_cache(maxsize=4096)
def span(layout: Layout, relation: Relation) -> int:
    """Every candidate of its cells."""
    return layout.candidates_in(mask_of(relation.cells))


def ways(layout: Layout, relation: Relation, live: int) -> Sequence[int]:
    """Empty if there are too many to list. Nothing is concluded from an empty list."""
    return _ways(layout, relation, live & span(layout, relation))


@lru_cache(maxsize=4096)
def _ways(layout: Layout, relation: Relation, live: int) -> tuple[int, ...]:
    try:
        return tuple(fillings(layout, relation, live, _WORK))
    except TooMany:
        return ()


@lru_cache(maxsize=8192)
def ruled_out(layout: Layout, way: int) -> int:
    return union(layout.conflicts[candidate] for candidate in members(way))


def digits_of(layout: Layout, relation: Relation, way: int) -> tuple[int, ...]:
    """A way's combination: its digits in rising order, those that are taken away being negative."""
    value_of, cell_of = layout.value_of, layout.cell_of
    return tuple(sorted(-value_of[c] if relation.minus >> cell_of[c] & 1 else value_of[c] for c in members(way)))


def by_combination(layout: Layout, relation: Relation, some_ways: Iterable[int]) -> dict[tuple[int, ...], int]:
    """The candidates that each combination uses."""
    used: dict[tuple[int, ...], int] = {}
    for way in some_ways:
        digits = digits_of(layout, relation, way)
        used[digits] = used.get(digits, 0) | way
    return dict(sorted(used.items()))


def table_rows(
    layout: Layout, relation: Relation, some_ways: Sequence[int], using: int = 0
) -> list[tuple[tuple[int, ...], int]]:
    """A row for each combination. With candidates to be `using`, rows for each of them, to show where the rest go."""
    groups = [[way for way in some_ways if way >> candidate & 1] for candidate in members(using)] or [list(some_ways)]
    return [row for group in groups for row in by_combination(layout, relation, group).items()]


@view
def open_cages(state: State) -> list[Relation]:
    """The unfinished cages, those with the fewest empty cells first. Sums and products keep only their empty cells."""
    layout, found = state.layout, []
    for cage in cages_of(layout):
        filled = state.placed & span(layout, cage)
        if filled.bit_count() == len(cage.cells):
            continue
        if filled and cage.op in "+*":
            digits = [layout.value_of[candidate] for candidate in members(filled)]
            target = cage.target - sum(digits) if cage.op == "+" else cage.target // prod(digits)
            if cage.op == "*" and target * prod(digits) != cage.target:
                continue
            cells = tuple(cell for cell in cage.cells if not filled & layout.unit_mask[cell])
            cage = Relation(cage.name, cells, cage.op, target, filled=filled)
        found.append(cage)
    return sorted(found, key=lambda cage: len(cage.cells))


@view
def open_signs(state: State) -> list[Relation]:
    return [sign for sign in signs_of(state.layout) if state.open & span(state.layout, sign)]


def empty_cells(state: State, relation: Relation) -> int:
    return len(relation.cells) - (state.placed & span(state.layout, relation)).bit_count()


def cited_kind(name: str) -> str:
    return "sign" if ":" in name else "total" if "-" in name else "cage"


def sole_fill(shown: VerifiedStep, *kinds: str, cites: int = 1, units: bool = False) -> Line | None:
    """For shape tests: the proof's only line, if it fills this many things of these kinds, with units or without."""
    line = shown.lines[0]
    if len(shown.lines) != 1 or line.rule != "fill" or bool(line.at_least) != units:
        return None
    cited = line.source["cites"]
    return line if len(set(cited)) == cites and all(cited_kind(name) in kinds for name in cited) else None


def filled_cells(shown: VerifiedStep, line: Line) -> dict[str, int]:
    """For shape tests: the weights of the cells that a line fills."""
    return {cell: weight for demand in demands_of(line, shown.book) for cell, weight in demand.weights.items()}


def undecided(shown: VerifiedStep, line: Line) -> dict[str, int]:
    """For shape tests: those of `filled_cells` that are still empty."""
    cells = filled_cells(shown, line)
    return {cell: weight for cell, weight in cells.items() if not shown.book.fact(cell).mask & shown.placed}


def acts_inside(shown: VerifiedStep, line: Line) -> bool:
    return shown.book.cells(shown.placements | shown.eliminations) <= filled_cells(shown, line).keys()
