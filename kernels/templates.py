"""Finds the candidates of a grid that are in no template: no way to place their digit in every complete house."""

from array import array
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from whydoku.kernels.tally import Tally

_HOUSES = 62  # what a mask holds


class Templates:
    def __init__(self, tally: "Tally", size: int) -> None:
        self.size = size
        self.starts = tally.unit_starts
        self.members = tally.members
        self.counts = tally.counts
        self.places = tally.places
        self.candidate_starts = tally.candidate_starts
        self.candidate_units = tally.candidate_units
        self.complete = tally.exact
        self.unit_count = tally.unit_count
        # Of the digit in hand: a bit for each unit where it is open, and each candidate with the bits of its units.
        self.bits = array("q", [0]) * self.unit_count
        self.candidates = array("i", [0]) * (size * size)
        self.homes = array("q", [0]) * (size * size)
        self.fitted = bytearray(size * size)
        self.count = self.exact = self.left = 0
        # A step leaves most digits alone, so the last result for each is kept, with the rows that it was for.
        self.rows = array("q", [0]) * (size * size)
        self.unfit: list[list[int] | None] = [[] for _ in range(size)]

    def in_no_template(self, nodes: int) -> list[list[int] | None]:
        """By digit: the open candidates for which `nodes` steps find no template. None if it is too spread."""
        size = self.size
        for digit in range(size):
            changed = False
            for line in range(size):
                row = line * size + digit
                changed |= self.rows[row] != self.places[size * size + row]
            if changed:
                self.unfit[digit] = self._unfit(nodes) if self._load(digit) else None
                for line in range(size):
                    self.rows[line * size + digit] = self.places[size * size + line * size + digit]
        return self.unfit.copy()

    def _unfit(self, nodes: int) -> list[int]:
        unfit = []
        for at in range(self.count):
            self.left = nodes
            if not self.fitted[at] and not self._complete(self.homes[at]):
                unfit.append(self.candidates[at])
        return unfit

    def _load(self, digit: int) -> bool:
        """Houses that are not complete are left out if there are too many. Every house has a unit for every digit."""
        first = self.size * self.size + digit
        self.count = self.exact = total = needed = 0
        for house in range((self.unit_count - self.size * self.size) // self.size):
            unit = first + house * self.size
            total += self.counts[unit] > 0
            needed += (self.counts[unit] > 0) * self.complete[unit]
        if needed > _HOUSES:
            return False
        bit = 1
        for house in range((self.unit_count - self.size * self.size) // self.size):
            unit = first + house * self.size
            self.bits[unit] = 0
            if self.counts[unit] and (self.complete[unit] or total <= _HOUSES):
                self.bits[unit] = bit
                self.exact |= bit * self.complete[unit]
                bit <<= 1
        for house in range(self.size):
            unit = first + house * self.size
            for item in range(self.starts[unit], self.starts[unit] + self.counts[unit]):
                candidate = self.candidates[self.count] = self.members[item]
                self.fitted[self.count] = self.homes[self.count] = 0
                for index in range(self.candidate_starts[candidate] + 1, self.candidate_starts[candidate + 1]):
                    self.homes[self.count] |= self.bits[self.candidate_units[index]]
                self.count += 1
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
