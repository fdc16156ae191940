"""Junior exocet: two base cells whose digits must appear again in two target cells.

Said for a band. Three cross lines, columns, run through the targets and through the base's box. Outside the band each
base digit fits them only within two houses, so one of its three copies is inside the band. If it is in the base too,
that copy can only be in a target. The base holds two different digits, so the targets hold those two.

    B B . | . . . | . . .
    . . . | T . . | o . .    o: no base digit
    . . . | o . . | T . .
        |   |       |
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from whydoku.grid.bits import members, union
from whydoku.grid.layout import House, Layout
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import every_line
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.exotic.covers import least_covers
from whydoku.techniques.exotic.shapes import homes
from whydoku.techniques.step import Step
from whydoku.techniques.views import places

EXOCET = "junior-exocet"


class Exocet(NamedTuple):
    base: int  # the candidates of its two cells
    line: int  # houses: the base's line and box
    box: int
    cross: tuple[int, ...]  # houses: through the base's box, then through each target
    targets: tuple[int, int]  # cells
    values: tuple[int, ...]  # the base's
    covers: tuple[tuple[int, ...], ...]  # by value: the units that hold it outside the band
    absent: tuple[int, ...]  # the values that neither target has

    @property
    def scarce(self) -> tuple[int, ...]:
        """The other values that cannot be in the base: with fewer than two covers, they would take both targets."""
        pairs = zip(self.values, self.covers, strict=True)
        return tuple(value for value, cover in pairs if len(cover) < 2 and value not in self.absent)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout, removed = state.layout, step.eliminations
        first, second = layout.cells_of(self.base)
        branches = []
        for one in members(self.base & layout.unit_mask[first]):
            inner = [
                write.branch(
                    [
                        *self._in_base(layout, write, other, removed),
                        self._both(layout, write, 1 << one | 1 << other, removed),
                    ],
                    one_of=1 << other,
                )
                for other in members(self.base & layout.unit_mask[second] & ~layout.conflicts[one])
            ]
            lines = [*self._in_base(layout, write, one, removed), write.cases(inner, unit=second, false=removed)]
            branches.append(write.branch(lines, one_of=1 << one))
        return [write.cases(branches, unit=first, false=removed)]

    def _in_base(self, layout: Layout, write: ProofWriter, candidate: int, removed: int) -> list[ProofLine]:
        """A true candidate of the base clears its cell, line and box."""
        units = [layout.houses[house].unit(layout.value_of[candidate]) for house in (self.line, self.box)]
        lines = [write.weak(1 << candidate, unit, layout.unit_mask[unit] ^ 1 << candidate) for unit in units]
        cell = layout.cell_of[candidate]
        if others := removed & layout.unit_mask[cell] & ~(1 << candidate):
            lines.append(write.weak(1 << candidate, cell, others))
        return lines

    def _both(self, layout: Layout, write: ProofWriter, pair: int, removed: int) -> ProofLine:
        """The cross lines need six of the base's two digits, and only their covers and the targets have room."""
        values = layout.values_of(pair)
        if absent := [value for value in values if value in self.absent]:
            values = absent[:1]
        needed = [layout.houses[house].unit(value) for value in values for house in self.cross]
        room = [unit for value in values for unit in self.covers[self.values.index(value)]]
        room += () if absent else self.targets
        if len(room) < len(needed):
            return write.count(needed, room, one_of=0)
        return write.count(needed, room, false=removed & ~self.base)


def band_of(layout: Layout, line: House) -> int:
    """The cells of the boxes that a line passes through."""
    return union(box.cell_mask for box in layout.boxes if box.cell_mask & line.cell_mask)


def exocets(state: State) -> Iterator[Step]:
    layout, digits = state.layout, places(state)
    for lines, across in ((layout.rows, layout.columns), (layout.columns, layout.rows)):
        for line in lines:
            for box in layout.boxes:
                empty = [cell for cell in members(line.cell_mask & box.cell_mask) if digits[cell]]
                for first, second in combinations(empty, 2):
                    if 3 <= (digits[first] | digits[second]).bit_count() <= 4:
                        base = state.open_in(first) | state.open_in(second)
                        yield from _of_base(state, base, line, box, across)


def _of_base(state: State, base: int, line: House, box: House, across: tuple[House, ...]) -> Iterator[Step]:
    layout, values = state.layout, state.layout.values_of(base)
    wanted = state.live & union(layout.value_mask[value] for value in values)
    band = layout.candidates_in(band_of(layout, line))
    beside = wanted & band & ~layout.house_mask[line.index]
    near, far = [], []
    for cross in across:
        inside = layout.house_mask[cross.index]
        if cross.cell_mask & box.cell_mask:
            if not inside & base:
                near.append(cross)
        elif len(cells := layout.cells_of(beside & inside)) == 1 and state.open_in(cells[0]):
            far.append((cross, cells[0]))
    for (second, one), (third, other) in combinations(far, 2):
        if layout.houses_of[one][2] is layout.houses_of[other][2]:
            continue
        targets = state.open_in(one) | state.open_in(other)
        absent = tuple(value for value in values if not targets & layout.value_mask[value])
        for first in near:
            lines = (first.index, second.index, third.index)
            outside = wanted & ~band & union(layout.house_mask[house] for house in lines)
            options = [least_covers(layout, outside & layout.value_mask[value], 2) for value in values]
            if all(options):
                covers = tuple(covers[0] for covers in options)
                pattern = Exocet(base, line.index, box.index, lines, (one, other), tuple(values), covers, absent)
                possible = union(layout.value_mask[value] for value in values if value not in absent + pattern.scarce)
                # If the base cannot be filled the position has no solution, and that is for others to show.
                fillable = len(layout.values_of(base & possible)) > 1 and len(layout.cells_of(base & possible)) > 1
                if fillable and (removed := (base | targets) & ~possible):
                    yield Step(EXOCET, pattern, eliminations=removed)


def is_exocet(shown: VerifiedStep) -> bool:
    book = shown.book
    if len(shown.lines) != 1 or shown.lines[0].rule != "cases":
        return False
    lines = list(every_line(shown.lines))
    base = {line.at_least[0].place for line in lines if line.rule == "cases" and line.at_least[0].kind == "cell"}
    counts = [line for line in lines if line.rule == "count" and len(line.at_least) > 1]
    cross = {(fact.kind, fact.place) for line in counts for fact in line.at_least}
    targets = {fact.place for line in counts for fact in line.at_most if fact.kind == "cell"}
    kinds = [kind for kind, _ in cross]
    if len(base) != 2 or len(targets) != 2 or kinds not in (["row"] * 3, ["column"] * 3):
        return False
    along = 1 if kinds[0] == "row" else 0
    segments = {(homes(book, cell)[along], homes(book, cell)[2]) for cell in base}
    band = {homes(book, cell)[2] for cell in book.houses[min(segments)[0]]}
    boxes = {homes(book, cell)[2] for cell in base | targets}
    return len(segments) == 1 and len(boxes) == 3 and boxes <= band
