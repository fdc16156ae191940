"""Tridagon: twelve cells that three digits cannot fill, so that one of their other candidates, a *guardian*, is true.

Four boxes in a rectangle each have three of the cells, on the same three rows as the box beside and the same three
columns as the box above. Read as a cycle, three digits have two orders. Boxes side by side must have the same order
from top to bottom, and boxes above each other from left to right. Within a box the two readings agree if its cells lie
on a falling diagonal, wrapping round, and differ on a rising one. With an odd number rising, the order reverses on the
way round.
"""

from collections.abc import Iterator, Mapping
from itertools import combinations, product
from typing import NamedTuple

from whydoku.grid.bits import mask_of, union
from whydoku.grid.layout import Layout
from whydoku.grid.state import State, view
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import every_line
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.als.sets import weak_links
from whydoku.techniques.als.shapes import is_weak
from whydoku.techniques.budget import Budget
from whydoku.techniques.exotic.shapes import homes
from whydoku.techniques.step import Step
from whydoku.techniques.views import places

TRIDAGON = "tridagon"
MOST_GUARDIANS = 8
_OPERATIONS = 300_000  # boxes, diagonals and their combinations


class Diagonal(NamedTuple):
    """Three cells of a box, top to bottom, in different rows and columns."""

    cells: tuple[int, ...]
    rising: bool
    guardians: int  # how many


class Tridagon(NamedTuple):
    diagonals: tuple[Diagonal, ...]  # top left, top right, bottom left, bottom right
    values: tuple[int, ...]
    guardians: int

    @property
    def cells(self) -> list[int]:
        return [cell for diagonal in self.diagonals for cell in diagonal.cells]

    def guardian_line(self, layout: Layout, write: ProofWriter) -> ProofLine:
        """Shows that a guardian is true, by trying every filling without one."""
        fillings = _no_filling(layout, write, self.values, {cell: {} for cell in self.cells})
        return write.suppose(write.branch(fillings, false=self.guardians), one_of=self.guardians)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        line = self.guardian_line(state.layout, write)
        return (
            [line] if step.placements else [line, *weak_links(write, state.layout, self.guardians, step.eliminations)]
        )


def _no_filling(
    layout: Layout, write: ProofWriter, values: tuple[int, ...], blocked: Mapping[int, Mapping[int, tuple[int, int]]]
) -> list[ProofLine]:
    """`blocked` gives, for each empty cell and each value ruled out there, a true candidate and the unit they share."""
    cell = max(blocked, key=lambda each: len(blocked[each]))
    options = [layout.candidate(cell, value) for value in values if value not in blocked[cell]]
    reasons = blocked[cell].values()
    line = write.count(
        [cell], [unit for _, unit in reasons], known=[1 << by for by, _ in reasons], one_of=mask_of(options)
    )
    sequels = []
    for candidate in options:
        value, rest = layout.value_of[candidate], {other: blocked[other] for other in blocked if other != cell}
        for house in layout.houses_of[cell][:3]:
            for other in rest.keys() & house.cells:
                rest[other] = {value: (candidate, house.unit(value)), **rest[other]}
        sequels.append(_no_filling(layout, write, values, rest))
    if len(options) < 2:
        return [line, *(later for sequel in sequels for later in sequel)]
    branches = [write.branch(sequel, one_of=1 << option) for option, sequel in zip(options, sequels, strict=True)]
    return [line, write.cases(branches, known=mask_of(options), one_of=0)]


@view
def patterns(state: State) -> list[Tridagon]:
    """Fewest guardians first. Every cell has at least two of the three digits."""
    layout, budget = state.layout, Budget(_OPERATIONS)
    found: dict[int, Tridagon] = {}
    for digits in combinations(range(layout.size), 3):
        values = tuple(digit + 1 for digit in digits)
        others = state.open & ~union(layout.value_mask[value] for value in values)
        for diagonals in _rectangles(_diagonals(state, mask_of(digits), budget), budget):
            guardians = others & union(layout.unit_mask[cell] for each in diagonals for cell in each.cells)
            if guardians:
                found.setdefault(guardians, Tridagon(diagonals, values, guardians))
    return sorted(found.values(), key=lambda pattern: pattern.guardians.bit_count())


_Frames = dict[tuple[frozenset[int], frozenset[int]], list[Diagonal]]


def _diagonals(state: State, wanted: int, budget: Budget) -> _Frames:
    """By their rows and columns."""
    size, digits = state.layout.size, places(state)
    found: _Frames = {}
    for box in state.layout.boxes:
        budget.spend()
        cells = [cell for cell in box.cells if (digits[cell] & wanted).bit_count() >= 2]
        for three in combinations(cells, 3):
            a, b, c = three
            if a // size < b // size < c // size and len(columns := {a % size, b % size, c % size}) == 3:
                budget.spend()
                rising = (a % size > b % size) ^ (b % size > c % size) ^ (a % size > c % size)
                guardians = sum((digits[cell] & ~wanted).bit_count() for cell in three)
                if guardians <= MOST_GUARDIANS:
                    frame = frozenset(cell // size for cell in three), frozenset(columns)
                    found.setdefault(frame, []).append(Diagonal(three, rising, guardians))
    return found


def _rectangles(frames: _Frames, budget: Budget) -> Iterator[tuple[Diagonal, ...]]:
    for (top, left), (bottom, right) in combinations(frames, 2):
        budget.spend()
        corners = [(top, left), (top, right), (bottom, left), (bottom, right)]
        if min(top) < min(bottom) and min(left) < min(right) and all(corner in frames for corner in corners):
            for diagonals in product(*(frames[corner] for corner in corners)):
                budget.spend()
                if (
                    sum(each.rising for each in diagonals) % 2
                    and sum(each.guardians for each in diagonals) <= MOST_GUARDIANS
                ):
                    yield diagonals


def tridagons(state: State) -> Iterator[Step]:
    """Where the guardians settle something by themselves: there is only one, or a candidate conflicts with them all."""
    for pattern in patterns(state):
        if pattern.guardians.bit_count() == 1:
            yield Step(TRIDAGON, pattern, placements=pattern.guardians)
        elif removed := state.layout.seen_by_all(pattern.guardians) & state.open:
            yield Step(TRIDAGON, pattern, eliminations=removed)


def opens_with_tridagon(shown: VerifiedStep) -> bool:
    """The first line shows that twelve cells, three to a box and two to a line, do not hold just three digits."""
    opening = shown.lines[0]
    if opening.rule != "suppose" or not opening.one_of:
        return False
    inner = list(every_line(opening.branches[0].lines))
    cells = {fact.place for line in inner for fact in line.at_least if fact.kind == "cell"}
    values = {fact.value for line in inner for fact in line.at_most}
    for kind, count in enumerate((2, 2, 3)):
        houses = [homes(shown.book, cell)[kind] for cell in cells]
        if any(houses.count(house) != count for house in houses):
            return False
    return len(cells) == 12 and len(values) == 3 and shown.book.cells(opening.one_of) <= cells


def is_tridagon(shown: VerifiedStep) -> bool:
    return opens_with_tridagon(shown) and all(map(is_weak, shown.lines[1:]))
