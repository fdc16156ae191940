"""Finds n cells with n digits of which only one can repeat: the search behind XY-, XYZ- and WXYZ-Wings."""

from array import array
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from whydoku.kernels.tally import Tally

_LARGEST = 4


class BentSets:
    def __init__(self, tally: "Tally", cell_count: int, sees: bytes) -> None:
        """Cell c shares a house with d if sees[c * cell_count + d]."""
        self.digits = tally.places
        self.counts = tally.counts
        self.cell_count = cell_count
        self.sees = sees
        self.size = 0
        self.chosen = array("i", [0]) * _LARGEST
        # For each depth in turn: the cells that go with those chosen, and the digit that could then repeat.
        self.usable = array("i", [0]) * (_LARGEST * cell_count + 1)
        self.repeats = array("q", [0]) * (_LARGEST * cell_count + 1)

    def find(self, size: int) -> list[tuple[list[int], int]]:
        """Every (cells, the bit of the digit that can repeat). Each digit is in two of the cells or more, and
        some other cell has the repeating one and sees all its places.
        """
        found: list[tuple[list[int], int]] = []
        self.size = size
        count = 0
        for cell in range(self.cell_count):
            self.usable[count] = cell
            self.repeats[count] = 0
            count += 2 <= self.counts[cell] <= size
        self._extend(0, 0, count, 0, 0, found)
        return found

    def _extend(
        self, depth: int, start: int, stop: int, once: int, twice: int, found: list[tuple[list[int], int]]
    ) -> None:
        for index in range(start, stop - (self.size - 1 - depth)):
            cell = self.chosen[depth] = self.usable[index]
            digits = self.digits[cell]
            loose = self.repeats[index]
            if depth + 1 == self.size:
                every = once | digits
                if loose and every == twice | once & digits and not _at_most(every, depth) and self._removes(loose):
                    found.append(([self.chosen[earlier] for earlier in range(self.size)], loose))
                continue
            end = stop
            for later in range(index + 1, stop):
                other = self.usable[later]
                shared = digits & self.digits[other] & self.sees[cell * self.cell_count + other] - 1
                self.usable[end] = other
                self.repeats[end] = repeats = loose | self.repeats[later] | shared
                end += _at_most(repeats, 1) & _at_most(once | digits | self.digits[other], self.size)
            self._extend(depth + 1, stop, end, once | digits, twice | once & digits, found)

    def _removes(self, digit: int) -> bool:
        for cell in range(self.cell_count):
            if self.digits[cell] & digit:
                depth = 0
                while depth < self.size and (
                    self.sees[cell * self.cell_count + self.chosen[depth]]
                    or not self.digits[self.chosen[depth]] & digit
                ):
                    depth += 1
                if depth == self.size:
                    return True
        return False


def _at_most(mask: int, bits: int) -> bool:
    for _ in range(bits):
        mask &= mask - 1
    return mask == 0
