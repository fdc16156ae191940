"""The table of a constraint in a position, and the pattern that argues from it. A way is a mask of candidates."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import prod
from typing import NamedTuple

from whydoku.grid import tables
from whydoku.grid.bits import CandidateMask, holders_by_bit, mask_of, members, union
from whydoku.grid.constraints import Arithmetic, Constraint, Either
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.state import State, view
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.constraints.paths import paths_of
from whydoku.techniques.step import Step

_MOST_PATHS = 1_500
_MOST_UNLISTED = 10  # open cells


class Remaining(NamedTuple):
    """A constraint with some cells `filled`. `plain` is what the other `cells` must then make, if it is that simple."""

    constraint: Constraint
    cells: tuple[int, ...]
    span: CandidateMask  # every candidate of those cells
    filled: CandidateMask
    plain: Arithmetic | None
    whole: bool = False  # a choice of cases is taken way by way, which is finer and harder to follow

    @property
    def by_cases(self) -> bool:
        return isinstance(self.constraint, Either) and not self.whole

    @property
    def minus(self) -> int:
        return self.plain.minus if self.plain else 0


def remaining(state: State, constraint: Constraint) -> Remaining:
    return _remaining(state.layout, constraint, state.placed & span_of(state.layout, constraint))


@per_layout(8192)
def span_of(layout: Layout, constraint: Constraint) -> CandidateMask:
    return layout.candidates_in(mask_of(constraint.cells))


@per_layout(4096)
def _remaining(layout: Layout, constraint: Constraint, filled: CandidateMask) -> Remaining:
    """A pair that is no sum or product keeps both its cells, since each is told by the other."""
    plain = constraint.arithmetic
    filled = filled if plain or len(constraint.cells) != 2 else 0
    cells = tuple(cell for cell in constraint.cells if not filled & layout.unit_mask[cell])
    if plain and filled:
        digits, minus = digits_of(layout, plain.minus, filled), plain.minus & mask_of(cells)
        target = plain.target - sum(digits) if plain.op == "+" else plain.target // (prod(digits) or 1)
        plain = Arithmetic("+", -target) if minus == mask_of(cells) else Arithmetic(plain.op, target, minus)
    return Remaining(constraint, cells, layout.candidates_in(mask_of(cells)), filled, plain)


class WayTable:
    """There are no `ways` if they are too many to list, so nothing follows from that unless it is `listed`.

    The candidates that are `used` may be known all the same.
    """

    def __init__(self, layout: Layout, part: Remaining, live: CandidateMask, work: int) -> None:
        self.layout, self.part, self.listed = layout, part, True
        self.loose: list[tables.LooseWay] = []
        self.ways: list[CandidateMask] = []
        self._killers: dict[int, int] = {}
        constraint, live, used = part.constraint, live | part.filled, 0
        try:
            if isinstance(constraint, Either) and not part.whole:
                self.loose = list(tables.loose_ways(layout, constraint, live))
                self.ways = [way.allows & part.span for way in self.loose]
            elif constraint.says and len(part.cells) > max(layout.size, _MOST_UNLISTED):
                raise tables.TooMany  # a long arrow, which would take long to find that out
            elif paths := paths_of(layout, constraint):
                used = paths.used(live) & part.span
                self.ways = [way & part.span for way in paths.ways(min(work, _MOST_PATHS))] if used else []
            else:
                self.ways = [way & part.span for way in tables.ways(layout, constraint, live, work)]
        except tables.TooMany:
            self.listed = False
        self.used = union(self.ways) if self.listed else used if is_checkable(layout, part, live) else 0

    @cached_property
    def kills(self) -> list[CandidateMask]:
        """By way: what it rules out."""
        return [way.rules_out for way in self.loose] or [ruled_out(self.layout, way) for way in self.ways]

    @cached_property
    def certain(self) -> CandidateMask:
        """Ruled out by every way."""
        certain = self.layout.everything
        for kill in self.kills if self.loose else (ruled_out(self.layout, way) for way in self.ways):
            if not (certain := certain & kill):
                break
        return certain

    @cached_property
    def reach(self) -> CandidateMask:
        """Ruled out by some way."""
        return union(self.kills) if self.loose else self.layout.ruled_out(self.used)

    @cached_property
    def holders(self) -> dict[int, int]:
        """By candidate, as a mask of its own: the ways that have it, as a mask of their places in `ways`."""
        return holders_by_bit(self.ways)

    def killers(self, candidate: int) -> int:
        """The ways that rule a candidate out, likewise. They must not be loose."""
        if candidate not in self._killers:
            rivals = self.layout.conflicts[candidate] & self.used
            self._killers[candidate] = union([self.holders[1 << rival] for rival in members(rivals)])
        return self._killers[candidate]

    @cached_property
    def row_count(self) -> int:
        """How many rows a reader would be shown."""
        return len({repr(way.case.label) for way in self.loose} or by_combination(self.layout, self.part, self.ways))


def is_checkable(layout: Layout, part: Remaining, live: CandidateMask) -> bool:
    """Whether the checker can go through ways that are too many to list. Cages are told by their sets of digits."""
    open_cells = sum((live & layout.unit_mask[cell]).bit_count() > 1 for cell in part.cells)
    return bool(part.constraint.says) and part.constraint.source.kind != "cage" and open_cells <= _MOST_UNLISTED


def table_of(layout: Layout, part: Remaining, live: CandidateMask, work: int = tables.WORK) -> WayTable:
    return _table(layout, part, live & part.span, work)


_table = per_layout(8192)(WayTable)
ruled_out = per_layout(8192)(Layout.ruled_out)


def ways(layout: Layout, part: Remaining, live: CandidateMask) -> list[CandidateMask]:
    return table_of(layout, part, live).ways


def digits_of(layout: Layout, minus: int, way: CandidateMask) -> tuple[int, ...]:
    """A way's combination: its digits in rising order, those of the cells `minus` being negative."""
    value_of, cell_of = layout.value_of, layout.cell_of
    return tuple(sorted([-value_of[c] if minus >> cell_of[c] & 1 else value_of[c] for c in members(way)]))


def by_combination(layout: Layout, part: Remaining, some_ways: Iterable[int]) -> dict[tuple[int, ...], CandidateMask]:
    """The candidates that each combination uses."""
    used: dict[tuple[int, ...], int] = {}
    for way in some_ways:
        digits = digits_of(layout, part.minus, way)
        used[digits] = used.get(digits, 0) | way
    return dict(sorted(used.items()))


def table_rows(
    layout: Layout, part: Remaining, some_ways: Sequence[int], using: int = 0
) -> list[tuple[tuple[int, ...], int]]:
    """A row for each combination. With candidates to be `using`, rows for each of them, to show where the rest go."""
    groups = [[way for way in some_ways if way >> candidate & 1] for candidate in members(using)] or [list(some_ways)]
    return [row for group in groups for row in by_combination(layout, part, group).items()]


def is_general(constraint: Constraint) -> bool:
    """In a grid, a written clue that is no pair, equation of sums or product is trimmed by the family `clues`."""
    equation = constraint.linear and constraint.linear.op == "=="
    return not (
        constraint.says
        or equation
        or len(constraint.cells) == 2
        or constraint.arithmetic
        or isinstance(constraint, Either)
    )


@view
def open_constraints(state: State) -> list[Remaining]:
    """Those with an empty cell, the ones with fewest first."""
    unfinished = (each for each in state.layout.constraints if state.open & span_of(state.layout, each))
    return sorted((remaining(state, each) for each in unfinished), key=lambda part: len(part.cells))


@view
def open_wholes(state: State) -> list[Remaining]:
    """The choices of cases again, to be taken way by way, where that may show more."""
    return [
        part._replace(whole=True)
        for part in open_constraints(state)
        if isinstance(part.constraint, Either) and any(case.rest for case in part.constraint.cases)
    ]


@view
def open_signs(state: State) -> list[Remaining]:
    return [part for part in open_constraints(state) if part.constraint.order]


def empty_cells(state: State, part: Remaining) -> int:
    return len(part.cells) - (state.placed & part.span).bit_count()


class Fit(NamedTuple):
    """Filled from `within`, and so as to leave each of the `units` a candidate, a constraint forces the result."""

    part: Remaining
    within: CandidateMask
    units: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        """Only patterns with as many parts are equally easy to see."""
        return len(self.units) + len(self.part.cells)

    def line(self, write: ProofWriter, *, false: int = 0, one_of: int | None = None) -> ProofLine:
        return write.fill(
            self.part.constraint.name, self.within | self.part.filled, self.units, false=false, one_of=one_of
        )

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        return [self.line(write, false=step.eliminations, one_of=step.placements or None)]


def fit(state: State, part: Remaining, units: tuple[int, ...] = ()) -> Fit:
    return Fit(part, state.live & (part.span | union(state.layout.unit_mask[unit] for unit in units)), units)
