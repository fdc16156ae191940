"""Places singles until none is left: in any order, in rounds, or one at a time."""

from array import array

_from_bytes = int.from_bytes


class Singles:
    def __init__(
        self,
        units: tuple["array[int]", "array[int]"],
        candidates: tuple["array[int]", "array[int]"],
        kinds: bytes,
        ranks: "array[int]",
        houses: tuple["array[int]", "array[int]"],
    ) -> None:
        """The first two tables are (starts, items): the candidates of each unit, and the units of each candidate.

        The rest are by unit. `kinds` says how hard a single is to see there, from 1 to 3, or is 0 if the unit is not
        exact; `ranks` orders the units more finely; `houses` has the (first, stop) units of its house, or (0, 0).
        """
        self.starts, self.members = units
        self.unit_starts, self.units = candidates
        self.kinds = kinds
        self.ranks = ranks
        self.house_first, self.house_stop = houses
        self.count = array("i", [0]) * len(kinds)  # of open candidates
        self.total = array("q", [0]) * len(kinds)  # their sum, which is the single itself when one is left
        self.queue = array("i", [0]) * (len(kinds) + 1)
        self.waiting = 0
        self.busy = False
        self.open = bytearray(len(self.unit_starts) // 8 + 1)
        self.met = array("b", [0]) * len(self.unit_starts)  # a bit for each kind of single that a candidate is
        self.round = array("i", [0]) * (len(kinds) + 1)

    def close(self, live: int, placed: int, hardest: int) -> tuple[int, int]:
        """The two masks once no single is left of the kinds up to `hardest`."""
        self._load(live, placed)
        while self.waiting:
            self.waiting -= 1
            unit = self.queue[self.waiting]
            if self.count[unit] == 1 and 0 < self.kinds[unit] <= hardest:
                self._place(self.total[unit])
        return self._masks(live, placed)

    def rounds(self, live: int, placed: int, found: list[tuple[int, int, int]]) -> tuple[int, int]:
        """Likewise, but each round takes all of the plainest kind. `found` gets how many of each kind it had."""
        self._load(live, placed)
        while self._tidy():
            first = second = third = size = 0
            for index in range(self.waiting):
                candidate = self.round[size] = self.total[self.queue[index]]
                size += not self.met[candidate]
                self.met[candidate] |= 1 << self.kinds[self.queue[index]] - 1
            for index in range(size):
                first += self.met[self.round[index]] & 1
                second += self.met[self.round[index]] >> 1 & 1
                third += self.met[self.round[index]] >> 2
            found.append((first, second, third))
            for index in range(size):
                candidate = self.round[index]
                if self.met[candidate] & (1 if first else 2 if second else 4) and self._is_open(candidate):
                    self._place(candidate)
                self.met[candidate] = 0
        return self._masks(live, placed)

    def run(self, live: int, placed: int, full_houses: bool, most: int) -> list[int]:
        """Always the first full house, or else the single of the lowest rank.

        Each is given as twice its place among the units' candidates, plus 1 if it is a full house.
        """
        found: list[int] = []
        self._load(live, placed)
        while len(found) < most and self._tidy():
            full = -1
            unit = self.queue[0]
            for index in range(self.waiting):
                other = self.queue[index]
                if self.ranks[other] < self.ranks[unit]:
                    unit = other
                if full_houses and not 0 <= full < other and self._is_last(other):
                    full = other
            unit = unit if full < 0 else full
            index = self.starts[unit]
            while self.members[index] != self.total[unit]:
                index += 1
            found.append(2 * index + (full >= 0))
            self._place(self.members[index])
        self.busy = False
        return found

    def _tidy(self) -> int:
        """Leaves in the queue only the units that have a single, and returns how many they are."""
        kept = 0
        for index in range(self.waiting):
            unit = self.queue[kept] = self.queue[index]
            kept += (self.count[unit] == 1) & (self.kinds[unit] > 0)
        self.waiting = kept
        return kept

    def _is_last(self, unit: int) -> bool:
        """Whether no other unit of its house is open."""
        other = self.house_first[unit]
        while other < self.house_stop[unit] and (other == unit or not self.count[other]):
            other += 1
        return other == self.house_stop[unit] != 0

    def _masks(self, live: int, placed: int) -> tuple[int, int]:
        self.busy = False
        if not self.changed:
            return live, placed
        return _from_bytes(self.live, "little"), _from_bytes(self.placed, "little")

    def _load(self, live_mask: int, placed_mask: int) -> None:
        """The tables follow from the last position to this one, which seldom differs much."""
        if self.busy:  # interpreted code can be interrupted half-way
            for unit in range(len(self.count)):
                self.count[unit] = self.total[unit] = 0
            self.open = bytearray(len(self.open))
            self.met = array("b", [0]) * len(self.met)
        self.busy, self.changed = True, False
        live = self.live = bytearray(live_mask.to_bytes(len(self.open), "little"))
        placed = self.placed = bytearray(placed_mask.to_bytes(len(self.open), "little"))
        for byte in range(len(live)):
            now = live[byte] & ~placed[byte]
            bits = now ^ self.open[byte]
            self.open[byte] = now
            while bits:
                bit = bits & -bits
                bits ^= bit
                candidate = 8 * byte + 4 * (bit > 8) + 2 * (bit & 0xCC > 0) + (bit & 0xAA > 0)
                change = 1 if now & bit else -1
                for at in range(self.unit_starts[candidate], self.unit_starts[candidate + 1]):
                    self.count[self.units[at]] += change
                    self.total[self.units[at]] += change * candidate
        waiting = 0
        for unit in range(len(self.count)):
            self.queue[waiting] = unit
            waiting += self.count[unit] == 1
        self.waiting = waiting

    def _place(self, candidate: int) -> None:
        self.changed = True
        self.placed[candidate >> 3] |= 1 << (candidate & 7)
        self._shut(candidate)
        for at in range(self.unit_starts[candidate], self.unit_starts[candidate + 1]):
            unit = self.units[at]
            index = self.starts[unit]
            while self.count[unit]:
                other = self.total[unit] if self.count[unit] == 1 else self.members[index]
                index += 1
                if self._is_open(other):
                    self.live[other >> 3] ^= 1 << (other & 7)
                    self._shut(other)

    def _is_open(self, candidate: int) -> bool:
        return self.open[candidate >> 3] >> (candidate & 7) & 1 != 0

    def _shut(self, candidate: int) -> None:
        self.open[candidate >> 3] ^= 1 << (candidate & 7)
        for at in range(self.unit_starts[candidate], self.unit_starts[candidate + 1]):
            unit = self.units[at]
            self.count[unit] -= 1
            self.total[unit] -= candidate
            self.queue[self.waiting] = unit
            self.waiting += self.count[unit] == 1
