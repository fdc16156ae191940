"""Places singles one at a time, always the easiest, and lists them."""

from array import array


class SingleRuns:
    def __init__(
        self,
        starts: "array[int]",
        members: "array[int]",
        unit_starts: "array[int]",
        units: "array[int]",
        order: "array[int]",
        house_of: "array[int]",
    ) -> None:
        """The first four are as for `Singles`. `order` has the exact units, the easiest to see first.

        `house_of` gives each unit's house, counted from 1, or 0 for a cell.
        """
        self.starts = starts
        self.members = members
        self.unit_starts = unit_starts
        self.units = units
        self.order = order
        self.house_of = house_of
        self.count = array("i", [0]) * len(house_of)  # by unit: its open candidates
        self.missing = array("i", [0]) * (max(house_of) + 1)  # by house: its units that have an open candidate

    def run(self, mask: bytearray, full_houses: bool, most: int) -> list[tuple[int, int, bool]]:
        """(unit, candidate, whether it fills its house) for each, from a mask of open candidates, which is used up."""
        self._count(mask)
        found: list[tuple[int, int, bool]] = []
        while len(found) < most:
            first = full = -1
            for index in range(len(self.order)):
                unit = self.order[index]
                if self.count[unit] == 1:
                    if first < 0:
                        first = unit
                    house = self.house_of[unit]
                    if full_houses and house and self.missing[house] == 1 and (full < 0 or unit < full):
                        full = unit
            if first < 0:
                break
            unit = first if full < 0 else full
            index = self.starts[unit]
            while not mask[self.members[index] >> 3] >> (self.members[index] & 7) & 1:
                index += 1
            found.append((unit, self.members[index], full >= 0))
            self._place(self.members[index], mask)
        return found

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
