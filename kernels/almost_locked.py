"""Lists the almost locked sets of a grid, smallest first, and the tables that the searches among them read.

A *group* is the cells of a set that have one digit; many sets share a group. Digits count from 0. A set of cells is
`width` words of 62 bits, and entry n of a table of such sets starts at n * width.
"""

from array import array

_BITS = bytes([bin(mask).count("1") for mask in range(1024)])
_WORD = 62
_FIELD = 28  # bits for each part of a packed set: its house, and its cells by position in the house


class AlmostLocked:
    def __init__(
        self,
        digits: list[int],
        size: int,
        starts: "array[int]",
        cells: "array[int]",
        largest: int,
        shared: "array[int]",
    ) -> None:
        """`digits` is by cell, 0 if filled. House h has cells[starts[h] : starts[h + 1]].

        A set is left to the first house that has it: beside each entry of `cells`, `shared` has a bit for every earlier
        house that meets this one and holds that cell.
        """
        self.digits = array("q", digits)
        self.size = size
        self.cell_count = len(digits)
        self.width = self.cell_count // _WORD + 1
        self.house_start = starts
        self.house_cells = cells
        self.shared = shared
        self.largest = largest
        self.packed: list[int] = []
        for house in range(len(starts) - 1):
            self._grow(house, self.house_start[house], 0, 0, 0, -1)
        self.packed.sort()
        self.count = len(self.packed)

    def _grow(self, house: int, start: int, chosen: int, size: int, digits: int, shared: int) -> None:
        one = 1
        for index in range(start, self.house_start[house + 1]):
            if self.digits[self.house_cells[index]]:
                together = digits | self.digits[self.house_cells[index]]
                more = chosen | one << index - self.house_start[house]
                count = _bit_count(together)
                if count == size + 2 and not shared & self.shared[index]:
                    self.packed.append((one * (size + 1) << _FIELD | house) << _FIELD | more)
                if count <= self.largest + 1 and size + 1 < self.largest:
                    self._grow(house, index + 1, more, size + 1, together, shared & self.shared[index])

    def described(self, als: int, candidates: list[int], by_digit: list[int]) -> tuple[int, int, tuple[int, ...]]:
        """A set's house, its candidates, and those of each digit, from masks of any width by cell and by digit."""
        packed = self.packed[als]
        house = packed >> _FIELD & (1 << _FIELD) - 1
        held = digits = 0
        for index in range(self.house_start[house], self.house_start[house + 1]):
            if packed >> index - self.house_start[house] & 1:
                held |= candidates[self.house_cells[index]]
                digits |= self.digits[self.house_cells[index]]
        groups = []
        for digit in range(self.size):
            if digits >> digit & 1:
                groups.append(held & by_digit[digit])
        return house, held, tuple(groups)

    def with_several_cells(self) -> list[tuple[int, tuple[int, ...]]]:
        """The house and the cells of each such set."""
        found = []
        for packed in self.packed:
            if packed >> 2 * _FIELD > 1:
                house = packed >> _FIELD & (1 << _FIELD) - 1
                cells = []
                for index in range(self.house_start[house], self.house_start[house + 1]):
                    if packed >> index - self.house_start[house] & 1:
                        cells.append(self.house_cells[index])
                found.append((house, tuple(cells)))
        return found

    def tabulate(self, peers: "array[int]", most: int) -> None:
        """Fills in the tables for the first `most` sets. `peers` gives the set of cells that each cell sees."""
        width = self.width
        self.peers = peers
        self.set_count = min(most, self.count)
        room = self.set_count * (self.largest + 1) + 1
        self.set_cells = array("q", [0]) * (self.set_count * width + 1)
        self.set_start = array("i", [0]) * (self.set_count + 1)  # its groups are set_groups[start : next start]
        self.set_groups = array("i", [0]) * room
        self.group_in = array("i", [-1]) * (self.set_count * self.size + 1)  # by set and digit
        self.group_digit = array("i", [0]) * room
        self.group_cells = array("q", [0]) * (room * width)
        self.seen = array("q", [0]) * (room * width)  # the cells with the digit that see the whole group
        self.latest = array("i", [-1]) * self.size  # the groups of a digit: its latest, then each one's `previous`
        self.previous = array("i", [0]) * room
        self.places = array("q", [0]) * (self.size * width)  # by digit
        self.group_count = 0
        one = 1
        for cell in range(self.cell_count):
            for digit in range(self.size):
                self.places[digit * width + cell // _WORD] |= (self.digits[cell] >> digit & 1) << cell % _WORD
        end = 0
        for als in range(self.set_count):
            packed = self.packed[als]
            house = packed >> _FIELD & (1 << _FIELD) - 1
            digits = 0
            for index in range(self.house_start[house], self.house_start[house + 1]):
                if packed >> index - self.house_start[house] & 1:
                    cell = self.house_cells[index]
                    self.set_cells[als * width + cell // _WORD] |= one << cell % _WORD
                    digits |= self.digits[cell]
            for digit in range(self.size):
                if digits >> digit & 1:
                    group = self._group(als, house, digit)
                    self.set_groups[end] = self.group_in[als * self.size + digit] = group
                    end += 1
            self.set_start[als + 1] = end

    def _group(self, als: int, house: int, digit: int) -> int:
        """The number of a set's group, which is new unless an earlier set has the same."""
        width = self.width
        new = self.group_count
        for word in range(width):
            self.group_cells[new * width + word] = (
                self.set_cells[als * width + word] & self.places[digit * width + word]
            )
        group = self.latest[digit]
        while group >= 0:
            word = 0
            while word < width and self.group_cells[group * width + word] == self.group_cells[new * width + word]:
                word += 1
            if word == width:
                return group
            group = self.previous[group]
        self.group_count += 1
        self.group_digit[new] = digit
        self.previous[new] = self.latest[digit]
        self.latest[digit] = new
        for word in range(width):
            self.seen[new * width + word] = self.places[digit * width + word]
        for index in range(self.house_start[house], self.house_start[house + 1]):
            cell = self.house_cells[index]
            if self.group_cells[new * width + cell // _WORD] >> cell % _WORD & 1:
                for word in range(width):
                    self.seen[new * width + word] &= self.peers[cell * width + word]
        return new

    def watchers(self, als: int) -> list[int]:
        """The candidates that see all of a set's places for their digit."""
        found = []
        for at in range(self.set_start[als], self.set_start[als + 1]):
            group = self.set_groups[at]
            for word in range(self.width):
                bits = self.seen[group * self.width + word]
                cell = word * _WORD
                while bits:
                    if bits & 1:
                        found.append(cell * self.size + self.group_digit[group])
                    bits >>= 1
                    cell += 1
        return found


def _bit_count(mask: int) -> int:
    count = 0
    while mask:
        count += _BITS[mask & 1023]
        mask >>= 10
    return count
