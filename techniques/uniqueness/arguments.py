"""What follows once one of a deadly pattern's extras must be true. Rectangles, loops and graves share these."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.layout import House, Layout
from whydoku.grid.state import State
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.cover import open_in_any
from whydoku.techniques.step import Pattern, Step
from whydoku.techniques.uniqueness.deadly import Deadly
from whydoku.techniques.uniqueness.extended import way_out
from whydoku.techniques.views import places

Findings = Iterator[tuple[Pattern, int]]  # each with its eliminations

_MOST_PARTNERS = 4


def _swap(deadly: Deadly, state: State, write: ProofWriter) -> ProofLine:
    if deadly.form == "extended":
        return way_out(deadly, state.layout, write)
    return write.swap(deadly.pattern, one_of=deadly.extras)


def _common_houses(layout: Layout, cells: tuple[int, ...]) -> list[House]:
    wanted = mask_of(cells)
    return [house for house in layout.houses_of[cells[0]] if not wanted & ~house.cell_mask]


def _extra_digits(layout: Layout, deadly: Deadly) -> int:
    """As a mask, in which bit 0 is the digit 1."""
    return union([deadly.extras >> cell * layout.size for cell in deadly.roof]) & (1 << layout.size) - 1


class OneCell(NamedTuple):
    """Type 1: the extras share a cell, so it takes one of them."""

    deadly: Deadly
    cell: int

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        return [_swap(self.deadly, state, write), write.weak(self.deadly.extras, self.cell, step.eliminations)]


def one_cell(state: State, deadly: Deadly) -> Findings:
    cell, *others = deadly.roof
    if not others:
        yield OneCell(deadly, cell), state.open_in(cell) & deadly.pattern


class OneDigit(NamedTuple):
    """Types 2 and 5: the extras are all one digit, so it leaves the cells that see them all."""

    deadly: Deadly

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout, branches = state.layout, []
        for extra in members(self.deadly.extras):
            left, lines = step.eliminations, []
            for unit in layout.units_of[extra]:
                if seen := left & layout.unit_mask[unit]:
                    lines.append(write.weak(1 << extra, unit, seen))
                    left ^= seen
            branches.append(write.branch(lines, one_of=1 << extra))
        return [
            _swap(self.deadly, state, write),
            write.cases(branches, known=self.deadly.extras, false=step.eliminations),
        ]


def one_digit(state: State, deadly: Deadly) -> Findings:
    if len(deadly.roof) == deadly.extras.bit_count() > 1 and _extra_digits(state.layout, deadly).bit_count() == 1:
        yield OneDigit(deadly), state.open & state.layout.seen_by_all(deadly.extras)


def _along_a_side(layout: Layout, deadly: Deadly) -> bool:
    roof = deadly.roof
    return len(roof) == 2 and bool(layout.peers[roof[0]] >> roof[1] & 1)


def one_digit_along(state: State, deadly: Deadly) -> Findings:
    return one_digit(state, deadly) if _along_a_side(state.layout, deadly) else iter(())


def one_digit_across(state: State, deadly: Deadly) -> Findings:
    return iter(()) if _along_a_side(state.layout, deadly) else one_digit(state, deadly)


class ExtraSubset(NamedTuple):
    """Type 3: the extras act as one cell, and make a naked subset with `partners`, over `units` of one house."""

    deadly: Deadly
    partners: tuple[int, ...]
    units: tuple[int, ...]

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        subset = write.count(self.partners, self.units, known=[self.deadly.extras], false=step.eliminations)
        return [_swap(self.deadly, state, write), subset]


def extra_subset(state: State, deadly: Deadly) -> Findings:
    layout, digits = state.layout, places(state)
    roof = deadly.roof
    houses = _common_houses(layout, roof) if len(roof) > 1 else []
    extra_digits = _extra_digits(layout, deadly) if houses else 0
    for house in houses if extra_digits.bit_count() > 1 else ():
        others = [cell for cell in house.cells if digits[cell].bit_count() > 1 and cell not in roof]
        done = 0
        for size in range(extra_digits.bit_count() - 1, min(len(others), _MOST_PARTNERS + 1)):
            fitting = [cell for cell in others if (digits[cell] | extra_digits).bit_count() <= size + 1]
            for partners in combinations(fitting, size):
                together = extra_digits | union(digits[cell] for cell in partners)
                if together.bit_count() == size + 1:
                    units = tuple(house.units[digit] for digit in members(together))
                    removed = open_in_any(state, units) & ~open_in_any(state, partners) & ~deadly.extras
                    if removed & ~done:
                        done |= removed
                        yield ExtraSubset(deadly, partners, units), removed


class LockedDigit(NamedTuple):
    """Type 4: two cells have the extras, and one of them must also take the digit of `unit`. That fills both."""

    deadly: Deadly
    unit: int

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        roof = self.deadly.roof
        filled = write.count([self.unit], roof, known=[self.deadly.extras], false=step.eliminations)
        return [_swap(self.deadly, state, write), filled]


def locked_digit(state: State, deadly: Deadly) -> Findings:
    layout = state.layout
    roof = deadly.roof
    if not _along_a_side(layout, deadly):
        return
    held = open_in_any(state, roof) & deadly.pattern
    for value in layout.values_of(held):
        for house in _common_houses(layout, roof):
            spots = state.open_in(house.unit(value))
            if house.complete and not spots & ~held:
                yield LockedDigit(deadly, house.unit(value)), held & ~spots
                break


def _fill(deadly: Deadly, candidate: int, layout: Layout, write: ProofWriter) -> list[ProofLine]:
    """This corner takes a digit of the pattern, so it takes none of its extras."""
    cell = layout.cell_of[candidate.bit_length() - 1]
    extras = deadly.extras & layout.unit_mask[cell]
    return [write.weak(candidate, cell, extras)] if extras else []


def _refute(deadly: Deadly, target: int, lines: list[ProofLine], write: ProofWriter) -> ProofLine:
    no_extra_left = write.count(known=[deadly.extras], one_of=0)
    return write.suppose(write.branch([*lines, no_extra_left], one_of=target), false=target)


class Crosswise(NamedTuple):
    """Type 6: a digit fits two parallel `lines` only in the corners, so it takes one diagonal or the other."""

    deadly: Deadly
    lines: tuple[int, int]
    across: tuple[int, int]

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout, deadly = state.layout, self.deadly
        mask, proof = layout.unit_mask, [_swap(deadly, state, write)]
        for target in (1 << candidate for candidate in members(step.eliminations)):
            opposite = step.eliminations ^ target
            line = next(unit for unit in self.lines if mask[unit] & opposite)
            across = next(unit for unit in self.across if mask[unit] & target)
            lines = [
                *_fill(deadly, target, layout, write),
                write.weak(target, across, mask[across] & mask[line]),
                write.strong(line, opposite),
                *_fill(deadly, opposite, layout, write),
            ]
            proof.append(_refute(deadly, target, lines, write))
        return proof


def crosswise(state: State, deadly: Deadly) -> Findings:
    layout = state.layout
    roof = deadly.roof
    if len(roof) != 2 or _along_a_side(layout, deadly):
        return
    for value in layout.values_of(deadly.pattern):
        first, second = ([house.unit(value) for house in layout.houses_of[cell][:2]] for cell in roof)
        rows, columns = (first[0], second[0]), (first[1], second[1])
        removed = open_in_any(state, roof) & layout.value_mask[value]
        for lines, across in ((rows, columns), (columns, rows)):
            if removed.bit_count() == 2 and not open_in_any(state, lines) & ~deadly.pattern:
                yield Crosswise(deadly, lines, across), removed
                break


class Hidden(NamedTuple):
    """One digit fits the row and the column of `corner` only in the rectangle, and the far corner has no extras."""

    deadly: Deadly
    corner: int
    lines: tuple[int, int]

    def sides(self, layout: Layout) -> list[int]:
        """The digit's candidate in each corner next to `corner`."""
        return [layout.unit_mask[unit] & self.deadly.pattern & ~layout.unit_mask[self.corner] for unit in self.lines]

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout, deadly, target = state.layout, self.deadly, step.eliminations
        rest = layout.unit_mask[self.corner] & (deadly.pattern | deadly.extras) & ~target
        lines = [write.weak(target, self.corner, rest)]
        for unit, side in zip(self.lines, self.sides(layout), strict=True):
            lines += [write.strong(unit, side), *_fill(deadly, side, layout, write)]
        return [_swap(deadly, state, write), _refute(deadly, target, lines, write)]


def hidden(state: State, deadly: Deadly) -> Findings:
    layout, outside = state.layout, state.open & ~deadly.pattern
    if len(deadly.roof) < 2:
        return
    digits = members(deadly.pattern >> deadly.cells[0] * layout.size & (1 << layout.size) - 1)
    for at, corner in enumerate(deadly.cells):
        if deadly.cells[at - 2] not in deadly.roof:
            row, column = layout.houses_of[corner][:2]
            for digit in digits:
                lines = row.units[digit], column.units[digit]
                crossing = layout.unit_mask[lines[0]] | layout.unit_mask[lines[1]]
                if not outside & crossing and (state.open & crossing & ~layout.unit_mask[corner]).bit_count() == 2:
                    yield Hidden(deadly, corner, lines), state.open_in(corner) & deadly.pattern & ~crossing
