"""Finds the candidates of a grid that are in no template: no way to place their digit in every complete house."""

from array import array

_HOUSES = 62  # what a mask holds


class Templates:
    def __init__(self, size: int, starts: "array[int]", houses: "array[int]", complete: bytes) -> None:
        """Cell c lies in houses[starts[c] : starts[c + 1]]. `complete` has a flag for each house."""
        self.size = size
        self.starts = starts
        self.houses = houses
        self.complete = complete
        # Of the digit in hand: a bit for each house where it is open, and each open cell with the bits of its houses.
        self.bits = array("q", bytes(8 * len(complete)))
        self.cells = array("i", bytes(4 * size * size))
        self.homes = array("q", bytes(8 * size * size))
        self.fitted = bytearray(size * size)
        self.count = self.exact = self.left = 0

    def in_no_template(self, mask: bytes, nodes: int) -> list[list[int] | None]:
        """By digit: the candidates in the mask for which `nodes` steps find no template. None if it is too spread."""
        result: list[list[int] | None] = []
        for digit in range(self.size):
            if not self._load(mask, digit):
                result.append(None)
                continue
            unfit = []
            for at in range(self.count):
                self.left = nodes
                if not self.fitted[at] and not self._complete(self.homes[at]):
                    unfit.append(self.cells[at] * self.size + digit)
            result.append(unfit)
        return result

    def _load(self, mask: bytes, digit: int) -> bool:
        """Houses that are not complete are left out if there are too many."""
        for house in range(len(self.complete)):
            self.bits[house] = 0
        self.count = self.exact = total = needed = 0
        for cell in range(self.size * self.size):
            candidate = cell * self.size + digit
            if mask[candidate >> 3] >> (candidate & 7) & 1:
                self.cells[self.count] = cell
                self.fitted[self.count] = 0
                self.count += 1
                for index in range(self.starts[cell], self.starts[cell + 1]):
                    self.bits[self.houses[index]] = 1
        for house in range(len(self.complete)):
            total += self.bits[house]
            needed += self.bits[house] * self.complete[house]
        if needed > _HOUSES:
            return False
        bit = 1
        for house in range(len(self.complete)):
            if self.bits[house] and (self.complete[house] or total <= _HOUSES):
                self.bits[house] = bit
                self.exact |= bit * self.complete[house]
                bit <<= 1
            else:
                self.bits[house] = 0
        for at in range(self.count):
            self.homes[at] = 0
            for index in range(self.starts[self.cells[at]], self.starts[self.cells[at] + 1]):
                self.homes[at] |= self.bits[self.houses[index]]
        return True

    def _complete(self, used: int) -> bool:
        wanted = self.exact & ~used
        if not wanted:
            return True
        self.left -= 1
        if self.left < 0:
            return False
        once = twice = thrice = 0
        for at in range(self.count):
            home = self.homes[at]
            if not home & used:
                thrice |= twice & home
                twice |= once & home
                once |= home
        if wanted & ~once:
            return False
        house = wanted & ~twice or wanted & ~thrice or wanted
        house &= -house
        for at in range(self.count):
            home = self.homes[at]
            if home & house and not home & used and self._complete(used | home):
                self.fitted[at] = 1
                return True
        return False
