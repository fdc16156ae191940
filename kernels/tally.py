"""The open candidates of one position, sorted into their units. The finders' kernels share these tables."""

from array import array

_WORD = 62


class Tally:
    def __init__(
        self, units: tuple["array[int]", "array[int]"], candidates: tuple["array[int]", "array[int]"], exact: bytes
    ) -> None:
        """The tables are (starts, items): the candidates of each unit, and the units of each candidate, rising."""
        self.unit_starts, self.unit_items = units
        self.candidate_starts, self.candidate_units = candidates
        self.exact = exact
        self.unit_count = len(self.unit_starts) - 1
        self.counts = array("i", [0]) * self.unit_count
        self.members = array("i", [0]) * (len(self.unit_items) + 1)  # unit u has counts[u] from unit_starts[u] on
        self.places = array("q", [0]) * self.unit_count  # bit i: is the unit's i-th candidate open? Up to 62.
        self.positions = array("b", [0]) * (len(self.unit_items) + 1)  # beside `candidate_units`
        self.loaded = -1  # the mask, for the caller to keep
        self._locate()

    def _locate(self) -> None:
        for unit in range(self.unit_count):
            for index in range(self.unit_starts[unit], self.unit_starts[unit + 1]):
                at = self.candidate_starts[self.unit_items[index]]
                while self.candidate_units[at] != unit:
                    at += 1
                self.positions[at] = min(index - self.unit_starts[unit], _WORD)

    def load(self, mask: bytes) -> None:
        one = 1
        self.loaded = -1
        for unit in range(self.unit_count):
            self.counts[unit] = 0
            self.places[unit] = 0
        for byte in range(len(mask)):
            bits = mask[byte]
            while bits:
                bit = bits & -bits
                bits ^= bit
                candidate = 8 * byte + 4 * (bit > 8) + 2 * (bit & 0xCC > 0) + (bit & 0xAA > 0)
                for at in range(self.candidate_starts[candidate], self.candidate_starts[candidate + 1]):
                    unit = self.candidate_units[at]
                    self.members[self.unit_starts[unit] + self.counts[unit]] = candidate
                    self.counts[unit] += 1
                    self.places[unit] |= one << self.positions[at]

    def copy_counts(self) -> bytearray:
        """Up to 255."""
        result = bytearray(self.unit_count)
        for unit in range(self.unit_count):
            result[unit] = min(self.counts[unit], 255)
        return result

    def copy_places(self) -> list[int]:
        return [self.places[unit] for unit in range(self.unit_count)]

    def confined(self, first_unit: int) -> list[tuple[int, int]]:
        """(base, cover) among the units from this one on: an exact unit that lies inside another, which has more."""
        found = []
        for base in range(first_unit, self.unit_count):
            if self.counts[base] >= 2 and self.exact[base]:
                first = self.members[self.unit_starts[base]]
                for at in range(self.candidate_starts[first], self.candidate_starts[first + 1]):
                    cover = self.candidate_units[at]
                    if self.counts[cover] > self.counts[base] and cover >= first_unit and self._inside(base, cover):
                        found.append((base, cover))
        return found

    def _inside(self, base: int, cover: int) -> bool:
        at = self.unit_starts[cover]
        stop = at + self.counts[cover]
        for index in range(self.unit_starts[base], self.unit_starts[base] + self.counts[base]):
            while at < stop and self.members[at] < self.members[index]:
                at += 1
            if at == stop or self.members[at] != self.members[index]:
                return False
        return True
