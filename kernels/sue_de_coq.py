"""Sue de Coq, where two houses cross. A cell is given as a mask of its digits, 0 if it is filled.

A core of shared cells has more digits than cells. A wing, in either house, *gains* its cells less the digits that it
adds to the core's. Two wings that share no digit of the core, and gain the whole excess, lock it.
"""

from array import array
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from whydoku.kernels.tally import Tally

_BITS = bytes([bin(mask).count("1") for mask in range(1024)])
_Hit = tuple[int, int, int, int]


class Crossings:
    def __init__(self, tally: "Tally", largest: int) -> None:
        """A wing has at most `largest` cells."""
        self.digits = tally.places
        self.largest = largest
        self.first = array("q", [0] * 64)
        self.second = array("q", [0] * 64)

    def locked(self, crossings: "array[int]", length: int) -> list[_Hit]:
        """Every (crossing, core, first wing, second wing) that removes something, with cells as bits by position.

        Each crossing is the number of shared cells, then the `length` cells of each house with the shared ones first.
        """
        found: list[_Hit] = []
        self.length = length
        for crossing in range(len(crossings) // (2 * length + 1)):
            self.crossing = crossing
            start = crossing * (2 * length + 1)
            for position in range(length):
                self.first[position] = self.digits[crossings[start + 1 + position]]
                self.second[position] = self.digits[crossings[start + 1 + length + position]]
            self._cores(crossings[start], found)
        return found

    def _cores(self, shared: int, found: list[_Hit]) -> None:
        filled = 0
        for position in range(shared):
            if not self.first[position]:
                filled |= 1 << position
        for core in range(3, 1 << shared):
            if core & filled or not core & (core - 1):
                continue
            self.core = core
            self.core_digits = 0
            for position in range(shared):
                if core >> position & 1:
                    self.core_digits |= self.first[position]
            self.excess = _bit_count(self.core_digits) - _bit_count(core)
            self.shared = (1 << shared) - 1
            if self.excess >= 2:
                self._first_wings(0, 0, 0, 0, found)

    def _first_wings(self, start: int, wing: int, size: int, digits: int, found: list[_Hit]) -> None:
        gain = size - _bit_count(digits & ~self.core_digits)
        if _bit_count(self.core_digits & ~digits) < 2:
            return
        # A wing within the crossing would leave all the cells in one house: a naked subset.
        if 0 < gain < self.excess and wing & ~self.shared:
            self.wing = wing
            self.wing_digits = digits
            self._second_wings(0, 0, 0, 0, self.excess - gain, found)
        if size < self.largest:
            for position in range(start, self.length):
                if self.first[position] and not self.core >> position & 1:
                    together = digits | self.first[position]
                    self._first_wings(position + 1, wing | 1 << position, size + 1, together, found)

    def _second_wings(self, start: int, wing: int, size: int, digits: int, wanted: int, found: list[_Hit]) -> None:
        if (
            size - _bit_count(digits & ~self.core_digits) == wanted
            and wing & ~self.shared
            and self._removes(wing, digits)
        ):
            found.append((self.crossing, self.core, self.wing, wing))
        if size < self.largest:
            taken = self.core | self.wing & self.shared
            for position in range(start, self.length):
                cell = self.second[position]
                if cell and not cell & self.wing_digits & self.core_digits and not taken >> position & 1:
                    self._second_wings(position + 1, wing | 1 << position, size + 1, digits | cell, wanted, found)

    def _removes(self, wing: int, digits: int) -> bool:
        in_first = self.wing_digits | self.core_digits & ~digits
        in_second = digits | self.core_digits & ~self.wing_digits
        taken = self.core | (self.wing | wing) & self.shared
        for position in range(self.length):
            if self.first[position] & in_first and not (taken | self.wing) >> position & 1:
                return True
            if self.second[position] & in_second and not (taken | wing) >> position & 1:
                return True
        return False


def _bit_count(mask: int) -> int:
    count = 0
    while mask:
        count += _BITS[mask & 1023]
        mask >>= 10
    return count
