"""Aligned exclusion on a 9x9 grid as Sudoku Explainer has it, where only single cells exclude.

Two or three cells cannot take digits that leave nothing for a cell that sees them all. A candidate goes if that is so
of every filling that it is part of. Digits are sets of nine bits.
"""

from array import array

_CELLS = 81
_ALL = 511


class Aligned:
    def __init__(self, sees: bytes) -> None:
        """`sees` has a row of 81 for each cell: 1 where it shares a house with another."""
        self.sees = sees
        self.digits = array("i", [0]) * _CELLS
        self.small = array("i", [0]) * _CELLS  # not 0 if a cell has few enough candidates to exclude
        self.empty = array("i", [0]) * _CELLS
        self.near = array("i", [0]) * _CELLS  # the small cells that see the first cell
        self.shared = array("i", [0]) * _CELLS  # those that see the second too
        self.excluding = array("i", [0]) * _CELLS  # the digits of those that see all
        self.lost = array("i", [0]) * _CELLS

    def excluded(self, mask: bytes, size: int) -> list[int]:
        """The candidates of the mask that `size` aligned cells exclude."""
        count = self._load(mask, size)
        for i in range(count):
            first = self.empty[i]
            near = 0
            for j in range(count):
                if self.small[self.empty[j]] and self.sees[first * _CELLS + self.empty[j]]:
                    self.near[near] = self.empty[j]
                    near += 1
            for j in range(i + 1, count if near > 1 else 0):
                second = self.empty[j]
                shared = 0
                for at in range(near):
                    self.shared[shared] = self.near[at]
                    shared += self.sees[second * _CELLS + self.near[at]]
                if shared > 1 and size == 2:
                    for at in range(shared):
                        self.excluding[at] = self.digits[self.shared[at]]
                    self._pair(first, second, shared)
                elif shared > 1:
                    for k in range(j + 1, count):
                        self._triplet(first, second, self.empty[k], shared)
        found = []
        for i in range(count):
            first = self.empty[i]
            if self.lost[first]:
                for at in range(9):
                    if self.lost[first] >> at & 1:
                        found.append(9 * first + at)
        return found

    def _load(self, mask: bytes, size: int) -> int:
        count = 0
        for cell in range(_CELLS):
            at = 9 * cell
            digits = (mask[at >> 3] | mask[(at >> 3) + 1] << 8) >> (at & 7) & _ALL
            self.digits[cell] = digits
            self.lost[cell] = 0
            if digits:
                self.empty[count] = cell
                count += 1
                for _ in range(size):
                    digits &= digits - 1
                self.small[cell] = digits == 0
        return count

    def _pair(self, first: int, second: int, count: int) -> None:
        kept = 0
        left = self.digits[first]
        while left:
            digit = left & -left
            left ^= digit
            options = self._beside(digit, second, count) & ~(digit * self.sees[first * _CELLS + second])
            kept |= options
            if not options:
                self.lost[first] |= digit
        self.lost[second] |= self.digits[second] & ~kept

    def _triplet(self, first: int, second: int, third: int, shared: int) -> None:
        count = 0
        for at in range(shared):
            self.excluding[count] = self.digits[self.shared[at]]
            count += self.sees[third * _CELLS + self.shared[at]]
        if count < 2 or not (self._joined(first, second) or self._joined(first, third) or self._joined(second, third)):
            return
        kept_first = kept_second = kept_third = 0
        firsts = self.digits[first]
        while firsts:
            one = firsts & -firsts
            firsts ^= one
            seconds = self.digits[second] & ~(one * self.sees[first * _CELLS + second])
            while seconds:
                two = seconds & -seconds
                seconds ^= two
                taken = one * self.sees[first * _CELLS + third] | two * self.sees[second * _CELLS + third]
                options = self._beside(one | two, third, count) & ~taken
                if options:
                    kept_first |= one
                    kept_second |= two
                    kept_third |= options
        self.lost[first] |= self.digits[first] & ~kept_first
        self.lost[second] |= self.digits[second] & ~kept_second
        self.lost[third] |= self.digits[third] & ~kept_third

    def _joined(self, one: int, other: int) -> bool:
        """Explainer looks only at triplets in which a small cell sees another of the three."""
        return self.sees[one * _CELLS + other] != 0 and (self.small[one] != 0 or self.small[other] != 0)

    def _beside(self, taken: int, cell: int, count: int) -> int:
        """The digits of a cell that, with these taken, leave something for each excluding cell."""
        options = self.digits[cell]
        for at in range(count):
            rest = self.excluding[at] & ~taken
            if not rest & (rest - 1):
                options &= ~rest if rest else 0
        return options
