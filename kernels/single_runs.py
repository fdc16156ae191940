"""Places singles one at a time, always the easiest, and lists them."""

from array import array
from bisect import bisect_right


class SingleRuns:
    def __init__(
        self,
        starts: "array[int]",
        members: "array[int]",
        unit_starts: "array[int]",
        units: "array[int]",
        exact: bytes,
        order: "array[int]",
        house_starts: "array[int]",
    ) -> None:
        """The first five are as for `Singles`. `order` has the units, the easiest to see first.

        `house_starts` cuts the units into those of each house. The cells come first, as house 0.
        """
        self.starts = starts
        self.members = members
        self.unit_starts = unit_starts
        self.units = units
        self.exact = exact
        self.order = order
        self.house_starts = house_starts
        self.count = array("i", [0]) * len(exact)  # by unit: its open candidates
        self.missing = array("i", [0]) * (len(house_starts) - 1)  # by house: its units that have an open candidate
        self.house_of = array("i", [bisect_right(house_starts, unit) - 1 for unit in range(len(exact))])

    def run(self, mask: bytearray, full_houses: bool, most: int) -> list[int]:
        """From a mask of open candidates, which is used up.

        A single is given as twice its place in `members`, which tells the unit too, plus 1 if it is a full house.
        """
        self._count(mask)
        found: list[int] = []
        while len(found) < most:
            full = self._last_in_a_house() if full_houses else -1
            unit = full if full >= 0 else self._first_in_order()
            if unit < 0:
                break
            index = self.starts[unit]
            while not mask[self.members[index] >> 3] >> (self.members[index] & 7) & 1:
                index += 1
            found.append(2 * index + (full >= 0))
            self._place(self.members[index], mask)
        return found

    def _last_in_a_house(self) -> int:
        for house in range(1, len(self.missing)):
            if self.missing[house] == 1:
                for unit in range(self.house_starts[house], self.house_starts[house + 1]):
                    if self.count[unit] == 1 and self.exact[unit]:
                        return unit
        return -1

    def _first_in_order(self) -> int:
        for index in range(len(self.order)):
            if self.count[self.order[index]] == 1 and self.exact[self.order[index]]:
                return self.order[index]
        return -1

    def _count(self, mask: bytearray) -> None:
        for house in range(len(self.missing)):
            self.missing[house] = 0
        for unit in range(len(self.count)):
            self.count[unit] = 0
        for byte in range(len(mask)):
            bits, candidate = mask[byte], 8 * byte
            while bits:
                if bits & 1:
                    for at in range(self.unit_starts[candidate], self.unit_starts[candidate + 1]):
                        unit = self.units[at]
                        if self.count[unit] == 0:
                            self.missing[self.house_of[unit]] += 1
                        self.count[unit] += 1
                bits >>= 1
                candidate += 1

    def _place(self, candidate: int, mask: bytearray) -> None:
        """Closes it, and all that shares a unit with it."""
        for at in range(self.unit_starts[candidate], self.unit_starts[candidate + 1]):
            for index in range(self.starts[self.units[at]], self.starts[self.units[at] + 1]):
                other = self.members[index]
                if mask[other >> 3] >> (other & 7) & 1:
                    mask[other >> 3] ^= 1 << (other & 7)
                    for each in range(self.unit_starts[other], self.unit_starts[other + 1]):
                        unit = self.units[each]
                        self.count[unit] -= 1
                        if self.count[unit] == 0:
                            self.missing[self.house_of[unit]] -= 1
