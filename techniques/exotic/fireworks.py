"""Fireworks: a digit that leaves a box along a row at one cell only, and along a column at one cell only.

The box has room for it once, so it is in one of those two *wings* or at the *corner*, where the row and column meet.
Three such digits fill the three cells. So do two pairs of them four cells, if opposite corners share the wings.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from whydoku.grid.layout import Layout
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.cover import open_in_any, sole_count
from whydoku.techniques.exotic.shapes import homes
from whydoku.techniques.step import Step

FIREWORKS = "fireworks"


class Burst(NamedTuple):
    corner: int  # a cell
    values: tuple[int, ...]

    def units(self, layout: Layout) -> tuple[list[int], list[int]]:
        """The digits in the row and the column, and in the box."""
        row, column, box = layout.houses_of[self.corner][:3]
        return [*map(row.unit, self.values), *map(column.unit, self.values)], [*map(box.unit, self.values)]


class Fireworks(NamedTuple):
    bursts: tuple[Burst, ...]
    wings: tuple[int, ...]  # two cells

    @property
    def cells(self) -> list[int]:
        return [*(burst.corner for burst in self.bursts), *self.wings]

    def units(self, layout: Layout) -> tuple[list[int], list[int]]:
        """Those that must hold a true candidate, and as many that can hold only one."""
        base, cover = [], self.cells
        for burst in self.bursts:
            lines, boxes = burst.units(layout)
            base += lines
            cover += boxes
        return base, cover

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        return [write.count(*self.units(state.layout), false=step.eliminations)]


def fireworks(state: State) -> Iterator[Step]:
    for pattern in sorted(_patterns(state), key=lambda pattern: len(pattern.bursts)):
        base, cover = pattern.units(state.layout)
        if removed := open_in_any(state, cover) & ~open_in_any(state, base):
            yield Step(FIREWORKS, pattern, eliminations=removed)


def _patterns(state: State) -> Iterator[Fireworks]:
    for wings, corners in _sparks(state).items():
        for corner, values in corners.items():
            yield from (Fireworks((Burst(corner, three),), wings) for three in combinations(values, 3))
        for (one, first), (other, second) in combinations(corners.items(), 2):
            for pair in combinations(first, 2):
                for rest in combinations([value for value in second if value not in pair], 2):
                    yield Fireworks((Burst(one, pair), Burst(other, rest)), wings)


def _sparks(state: State) -> dict[tuple[int, ...], dict[int, list[int]]]:
    """By wings, then by corner: the digits."""
    layout = state.layout
    found: dict[tuple[int, ...], dict[int, list[int]]] = {}
    for corner in layout.cells_of(state.open):
        row, column, box = layout.houses_of[corner][:3]
        outside = state.open & ~layout.house_mask[box.index]
        along, down = outside & layout.house_mask[row.index], outside & layout.house_mask[column.index]
        for value in range(1, layout.size + 1):
            digit = layout.value_mask[value]
            if (along & digit).bit_count() == 1 == (down & digit).bit_count():
                wings = tuple(layout.cells_of((along | down) & digit))
                found.setdefault(wings, {}).setdefault(corner, []).append(value)
    return found


def is_fireworks(shown: VerifiedStep) -> bool:
    book = shown.book
    line = sole_count(shown, len(shown.lines[0].at_least))
    if line is None:
        return False
    cells = {fact.place for fact in line.at_most if fact.kind == "cell"}
    boxes = [fact for fact in line.at_most if fact.kind == "box"]
    if len(cells) not in (3, 4) or not len({box.value for box in boxes}) == len(cells) == len(line.at_most) // 2:
        return False
    for box in boxes:
        houses = {fact.place for fact in (*line.at_least, box) if fact.value == box.value}
        if not any(houses == set(homes(book, cell)) for cell in cells):
            return False
    return len({box.place for box in boxes}) == len(cells) - 2
