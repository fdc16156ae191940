"""Finds the rectangles of a grid that could end up holding just two digits. Sets of digits are masks."""

from array import array


class Rectangles:
    def __init__(self, size: int, corners: "array[int]") -> None:
        """Four cells for each rectangle."""
        self.size = size
        self.corners = corners
        # By cell: the digits that it may still take, and those that the puzzle as set allows it.
        self.live = array("i", bytes(4 * size * size))
        self.allowed = array("i", bytes(4 * size * size))
        self.found: list[tuple[int, int, int]] = []

    def deadly(self, live: bytes, allowed: bytes) -> list[tuple[int, int, int]]:
        """Each (rectangle, two digits, corners with one candidate) where both digits are allowed in every corner, one
        is still live in each, and some corner has no other.
        """
        self.found = []
        for cell in range(self.size * self.size):
            self.live[cell] = self.allowed[cell] = 0
            for digit in range(self.size):
                candidate = cell * self.size + digit
                self.live[cell] |= (live[candidate >> 3] >> (candidate & 7) & 1) << digit
                self.allowed[cell] |= (allowed[candidate >> 3] >> (candidate & 7) & 1) << digit
        for rectangle in range(len(self.corners) // 4):
            firsts = -1
            for at in range(4 * rectangle, 4 * rectangle + 4):
                firsts &= self.allowed[self.corners[at]]
            while firsts:
                first = firsts & -firsts
                firsts ^= first
                seconds = firsts
                while seconds:
                    self._examine(rectangle, first | seconds & -seconds)
                    seconds &= seconds - 1
        return self.found

    def _examine(self, rectangle: int, pair: int) -> None:
        plain = settled = 0
        for at in range(4 * rectangle, 4 * rectangle + 4):
            digits = self.live[self.corners[at]]
            if not digits & pair:
                return
            plain += not digits & ~pair
            settled += not digits & (digits - 1)
        if 0 < plain < 4:
            self.found.append((rectangle, pair, settled))
