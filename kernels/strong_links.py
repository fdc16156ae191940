"""Finds the strong links of a position, and the short chains of them that have names of their own."""

from array import array
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from whydoku.kernels.tally import Tally


class StrongLinks:
    def __init__(self, tally: "Tally", cell_count: int) -> None:
        self.starts = tally.unit_starts
        self.members = tally.members
        self.counts = tally.counts
        self.candidate_starts = tally.candidate_starts
        self.candidate_units = tally.candidate_units
        self.exact = tally.exact
        self.unit_count = tally.unit_count
        self.cell_count = cell_count
        self.linking = array("b", [0]) * self.unit_count  # see `_find_links`
        self.marks = array("q", [0]) * len(self.candidate_starts)
        self.mark = 0
        # Each is held twice: compiled code fills the first, and only the second can be copied out.
        self.ends = self.all_ends = array("i", [0]) * (2 * self.unit_count)
        self.units = self.all_units = array("i", [0]) * self.unit_count
        self.entered = array("i", [0]) * (2 * len(self.members))
        self.cells = array("i", [0]) * (cell_count + 1)  # a queue, with each one's parent in it and length of path
        self.parents = array("i", [0]) * (cell_count + 1)
        self.lengths = array("i", [0]) * (cell_count + 1)

    def pairs(self, first: int, stop: int) -> tuple["array[int]", "array[int]"]:
        """(ends, units) of the links in this range of units. A link is two neighbours in `ends`."""
        count = 0
        self._find_links(first, stop)
        for unit in range(first, stop):
            if self.linking[unit]:
                self.ends[2 * count] = self.members[self.starts[unit]]
                self.ends[2 * count + 1] = self.members[self.starts[unit] + 1]
                self.units[count] = unit
                count += 1
        return self.all_ends[: 2 * count], self.all_units[:count]

    def turbots(self) -> list[tuple[int, int, int, int]]:
        """(house, other house, and the end of each that sees the other) for two links that remove something."""
        found = []
        self._find_links(self.cell_count, self.unit_count)
        for house in range(self.cell_count, self.unit_count):
            for side in range(2 * self.linking[house]):
                inner = self.members[self.starts[house] + side]
                outer = self._partner(house, inner)
                looked = False
                for index in range(self._enter(inner, outer, 0)):
                    near = self.entered[index]
                    for at in range(self.candidate_starts[near] + 1, self.candidate_starts[near + 1]):
                        other = self.candidate_units[at]
                        if other > house and self.linking[other]:
                            far = self._partner(other, near)
                            if not looked:
                                self._look_from(outer)
                                looked = True
                            if far != inner and far != outer and self._also_seen(far, inner, near):
                                found.append((house, other, inner, near))
        return found

    def bridged_cells(self) -> list[tuple[int, int, int, int]]:
        """W-Wings: (a candidate of one cell, its value in a later cell, the house that bridges them, its first end).

        Each cell has one other candidate. Those two do not see each other, and some candidate sees them both.
        """
        found = []
        self._find_links(self.cell_count, self.unit_count)
        for house in range(self.cell_count, self.unit_count):
            if self.linking[house]:
                one, other = self.members[self.starts[house]], self.members[self.starts[house] + 1]
                middle = self._enter(one, -1, 0)
                stop = self._enter(other, -1, middle)
                for index in range(middle):
                    near = self.entered[index]
                    if self.counts[self._cell(near)] != 2:
                        continue
                    start = self._partner(self._cell(near), near)
                    self._look_from(start)
                    for at in range(middle, stop):
                        far = self.entered[at]
                        if self.counts[self._cell(far)] == 2 and far != near:
                            end = self._partner(self._cell(far), far)
                            if self.marks[end] != self.mark and self._also_seen(end, -1, -1):
                                found.append((near, far, house, one) if near < far else (far, near, house, other))
        return found

    def remote_paths(self) -> list[list[int]]:
        """The shortest paths of 4, 6, ... cells with the same two values, each sharing a house with the next."""
        found = []
        for first in range(self.cell_count):
            if self.counts[first] != 2:
                continue
            self.mark += 1
            self.marks[self.members[self.starts[first]]] = self.mark
            self.cells[0] = first
            self.lengths[0] = count = 1
            head = 0
            while head < count:
                low = self.members[self.starts[self.cells[head]]]
                for index in range(self._enter(low, -1, 0)):
                    cell = self._cell(self.entered[index])
                    if self.counts[cell] == 2 and self.marks[self.entered[index]] != self.mark:  # noqa: SIM102
                        if self._share_a_unit(
                            self.members[self.starts[cell] + 1], self._partner(self.cells[head], low)
                        ):
                            self.marks[self.entered[index]] = self.mark
                            self.cells[count], self.parents[count] = cell, head
                            self.lengths[count] = self.lengths[head] + 1
                            count += 1
                if self.lengths[head] >= 4 and self.lengths[head] % 2 == 0 and self.cells[head] > first:
                    path, index = [self.cells[head]], head
                    while index:
                        index = self.parents[index]
                        path.append(self.cells[index])
                    found.append(path[::-1])
                head += 1
        return found

    def splits(self) -> tuple[list[int], list[int], list[tuple[int, ...]]]:
        """(ends, units, groups) of the exact units of houses whose three or more candidates fall into two
        parts, each a lone candidate or within one other unit. Groups are numbered after the candidates.
        """
        ends: list[int] = []
        units = []
        numbers: dict[tuple[int, ...], int] = {}
        for unit in range(self.cell_count, self.unit_count):
            if not 3 <= self.counts[unit] <= 30 or not self.exact[unit]:
                continue
            parts: list[int] = []
            everything = (1 << self.counts[unit]) - 1
            for index in range(self.counts[unit]):
                candidate = self.members[self.starts[unit] + index]
                for position in range(self.candidate_starts[candidate] + 1, self.candidate_starts[candidate + 1]):
                    part = self._part_in(self.candidate_units[position], unit)
                    rest = everything ^ part
                    # Each split is met at the first candidate of its part.
                    if rest and not part & (1 << index) - 1 and self._is_node(rest, unit):
                        part = min(part, rest)
                        if part not in parts:
                            parts.append(part)
                            ends.append(self._node(part, unit, numbers))
                            ends.append(self._node(everything ^ part, unit, numbers))
                            units.append(unit)
        return ends, units, list(numbers)

    def hinges(self, size: int) -> list[tuple[int, int, int, int, int]]:
        """Grids only. (line, far, near, box, outwards) for each empty rectangle that removes something.

        The line has two candidates. The box's lie in the line that crosses at `near` and in the unit `outwards`.
        """
        found: list[tuple[int, int, int, int, int]] = []
        for line in range(size * size, 3 * size * size):
            along = 1 if line < 2 * size * size else 2  # where a candidate's units list the one of this kind
            for side in range(2 if self.counts[line] == 2 else 0):
                near = self.members[self.starts[line] + side]
                far = self._partner(line, near)
                inwards = self.candidate_units[self.candidate_starts[near] + 3 - along]
                beyond = self.candidate_units[self.candidate_starts[far] + 3 - along]
                for item in range(self.starts[inwards], self.starts[inwards] + self.counts[inwards]):
                    arm = self.members[item]
                    for position in range(self.candidate_starts[arm] + 3, self.candidate_starts[arm + 1]):
                        box = self.candidate_units[position]
                        if self.exact[box] and not self._holds(box, near) and not self._holds(box, far):
                            outwards = self._other_arm(box, inwards, along)
                            if outwards >= 0 and self._cross(outwards, beyond, box):
                                hinge = line, far, near, box, outwards
                                if hinge not in found:
                                    found.append(hinge)
        return found

    def _find_links(self, first: int, stop: int) -> None:
        """Sets `linking` for the exact units with two candidates. Of several with the same two, only the first."""
        for unit in range(first, stop):
            self.linking[unit] = 0
            if self.counts[unit] == 2 and self.exact[unit]:
                self.linking[unit] = 1
                one, other = self.members[self.starts[unit]], self.members[self.starts[unit] + 1]
                for position in range(self.candidate_starts[one], self.candidate_starts[one + 1]):
                    earlier = self.candidate_units[position]
                    if first <= earlier < unit and self.linking[earlier] and self._partner(earlier, one) == other:
                        self.linking[unit] = 0

    def _partner(self, unit: int, candidate: int) -> int:
        return self.members[self.starts[unit]] + self.members[self.starts[unit] + 1] - candidate

    def _cell(self, candidate: int) -> int:
        return self.candidate_units[self.candidate_starts[candidate]]

    def _enter(self, candidate: int, but: int, count: int) -> int:
        """Adds to the first `count` of `entered` what shares a house with a candidate, and returns the new count."""
        for at in range(self.candidate_starts[candidate] + 1, self.candidate_starts[candidate + 1]):
            unit = self.candidate_units[at]
            for item in range(self.starts[unit], self.starts[unit] + self.counts[unit]):
                self.entered[count] = self.members[item]
                count += self.members[item] != candidate and self.members[item] != but
        return count

    def _look_from(self, candidate: int) -> None:
        """Marks what shares a house with it."""
        self.mark += 1
        for at in range(self.candidate_starts[candidate] + 1, self.candidate_starts[candidate + 1]):
            unit = self.candidate_units[at]
            for item in range(self.starts[unit], self.starts[unit] + self.counts[unit]):
                self.marks[self.members[item]] = self.mark
        self.marks[candidate] = 0

    def _also_seen(self, candidate: int, but: int, nor: int) -> bool:
        """Whether it shares a house with a marked candidate other than these two."""
        for at in range(self.candidate_starts[candidate] + 1, self.candidate_starts[candidate + 1]):
            unit = self.candidate_units[at]
            for item in range(self.starts[unit], self.starts[unit] + self.counts[unit]):
                other = self.members[item]
                if self.marks[other] == self.mark and other != candidate and other != but and other != nor:
                    return True
        return False

    def _other_arm(self, box: int, inwards: int, along: int) -> int:
        """The one line that holds all of the box's candidates outside `inwards`, or -1."""
        line = -1
        for item in range(self.starts[box], self.starts[box] + self.counts[box]):
            first = self.candidate_starts[self.members[item]]
            if self.candidate_units[first + 3 - along] != inwards:
                if line >= 0 and self.candidate_units[first + along] != line:
                    return -1
                line = self.candidate_units[first + along]
        return line

    def _cross(self, line: int, other: int, box: int) -> bool:
        """Whether two lines cross at a candidate outside the box."""
        for item in range(self.starts[line], self.starts[line] + self.counts[line]):
            if self._holds(other, self.members[item]):
                return not self._holds(box, self.members[item])
        return False

    def _holds(self, unit: int, candidate: int) -> bool:
        position = self.candidate_starts[candidate]
        while position < self.candidate_starts[candidate + 1] and self.candidate_units[position] != unit:
            position += 1
        return position < self.candidate_starts[candidate + 1]

    def _share_a_unit(self, one: int, other: int) -> bool:
        position = self.candidate_starts[one]
        while position < self.candidate_starts[one + 1] and not self._holds(self.candidate_units[position], other):
            position += 1
        return position < self.candidate_starts[one + 1]

    def _part_in(self, other: int, unit: int) -> int:
        """Those of a unit's candidates that another holds too, as bits by position."""
        part = 0
        for index in range(self.counts[unit]):
            if self._holds(other, self.members[self.starts[unit] + index]):
                part |= 1 << index
        return part

    def _is_node(self, part: int, unit: int) -> bool:
        if not part & (part - 1):
            return True
        index = 0
        while not part >> index & 1:
            index += 1
        candidate = self.members[self.starts[unit] + index]
        for position in range(self.candidate_starts[candidate] + 1, self.candidate_starts[candidate + 1]):
            other = self.candidate_units[position]
            if other != unit and not part & ~self._part_in(other, unit):
                return True
        return False

    def _node(self, part: int, unit: int, numbers: dict[tuple[int, ...], int]) -> int:
        members = []
        for index in range(self.counts[unit]):
            if part >> index & 1:
                members.append(self.members[self.starts[unit] + index])
        if len(members) == 1:
            return members[0]
        return numbers.setdefault(tuple(members), len(self.candidate_starts) - 1 + len(numbers))
