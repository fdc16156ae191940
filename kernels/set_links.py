"""The strong links of almost locked sets. Nodes are numbered as in `strong_links`, and sets of digits are masks."""

from array import array
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from whydoku.kernels.tally import Tally


class SetLinks:
    def __init__(self, tally: "Tally", size: int) -> None:
        self.size = size
        self.starts = tally.unit_starts
        self.members = tally.members
        self.counts = tally.counts
        self.digits = tally.places
        self.candidate_starts = tally.candidate_starts
        self.candidate_units = tally.candidate_units
        self.nodes = array("i", [0]) * size  # of the set in hand, by digit
        self.held = array("i", [0]) * size  # one digit's candidates in it
        self.taken = array("q", [0]) * (size * size)  # by cell outside its house: the digits that it may take away
        self.ends: list[int] = []
        self.owners: list[tuple[int, tuple[int, ...]]] = []

    def links(
        self, sets: list[tuple[int, tuple[int, ...]]], numbers: dict[tuple[int, ...], int]
    ) -> tuple[list[int], list[tuple[int, tuple[int, ...]]]]:
        """The ends of the links of these (house, cells), and the same for each link. New groups get `numbers`.

        Any two digits of a set are linked, and so is a digit to each cell that the set forces without it.
        """
        self.ends, self.owners = [], []
        for als in sets:
            house, cells = als
            digits = 0
            for cell in range(self.size * self.size):
                self.taken[cell] = 0
            for cell in cells:
                digits |= self.digits[cell]
            for digit in range(self.size):
                if digits >> digit & 1:
                    self._group(house, cells, digit, numbers)
            for digit in range(self.size):
                for other in range(digit + 1, self.size if digits >> digit & 1 else 0):
                    if digits >> other & 1:
                        self._add(self.nodes[digit], self.nodes[other], als)
            for cell in range(self.size * self.size - 1, -1, -1):
                if self.taken[cell] & (self.taken[cell] - 1):
                    self._force(cell, digits, (house, (*cells, cell)))
        return self.ends, self.owners

    def _group(self, house: int, cells: tuple[int, ...], digit: int, numbers: dict[tuple[int, ...], int]) -> None:
        """Numbers the set's candidates for a digit, and notes the cells that share another house with them all."""
        one = 1
        count = 0
        for cell in cells:
            self.held[count] = cell * self.size + digit
            count += self.digits[cell] >> digit & 1
        self.nodes[digit] = self.held[0]
        if count > 1:
            group = tuple(sorted([self.held[index] for index in range(count)]))
            self.nodes[digit] = numbers.setdefault(group, len(self.candidate_starts) - 1 + len(numbers))
        own = (self.size + house) * self.size + digit
        for at in range(self.candidate_starts[self.held[0]] + 1, self.candidate_starts[self.held[0] + 1]):
            unit = self.candidate_units[at]
            index = 1
            while index < count and self._holds(unit, self.held[index]):
                index += 1
            if index == count and unit != own:
                for item in range(self.starts[unit], self.starts[unit] + self.counts[unit]):
                    if not self._holds(own, self.members[item]):
                        self.taken[self.members[item] // self.size] |= one << digit

    def _force(self, cell: int, digits: int, owner: tuple[int, tuple[int, ...]]) -> None:
        """A cell with two candidates is a link by itself."""
        taken = self.taken[cell]
        left = self.digits[cell] ^ taken
        if self.counts[cell] > 2 and not left & (left - 1):
            for on in range(self.size):
                for off in range(self.size if (left or taken) >> on & 1 else 0):
                    if digits >> off & 1 and (off == on or not taken >> off & 1):
                        self._add(self.nodes[off], cell * self.size + on, owner)

    def _add(self, one: int, other: int, owner: tuple[int, tuple[int, ...]]) -> None:
        self.ends.append(one)
        self.ends.append(other)
        self.owners.append(owner)

    def _holds(self, unit: int, candidate: int) -> bool:
        at = self.candidate_starts[candidate]
        while at < self.candidate_starts[candidate + 1] and self.candidate_units[at] != unit:
            at += 1
        return at < self.candidate_starts[candidate + 1]
