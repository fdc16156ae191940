"""Places singles until none is left, without recording why."""

from array import array

_from_bytes = int.from_bytes


class Singles:
    def __init__(
        self, starts: "array[int]", members: "array[int]", unit_starts: "array[int]", units: "array[int]", kinds: bytes
    ) -> None:
        """`starts` cuts `members` into each unit's candidates, and `unit_starts` cuts `units` into each one's units.

        `kinds` says how hard a single is to see in each unit, from 1 to 3; it is 0 if the unit is not exact.
        """
        self.starts = starts
        self.members = members
        self.unit_starts = unit_starts
        self.units = units
        self.kinds = kinds
        self.count = array("i", [0]) * len(kinds)  # of open candidates
        self.total = array("q", [0]) * len(kinds)  # their sum, which is the single itself when one is left
        self.queue = array("i", [0]) * (len(kinds) + 1)
        self.waiting = 0
        self.is_open = array("b", [0]) * len(unit_starts)
        self.met = array("b", [0]) * len(unit_starts)  # a bit for each kind of single that a candidate is
        self.round = array("i", [0]) * (len(kinds) + 1)

    def close(self, live: int, placed: int, hardest: int) -> tuple[int, int]:
        """The two masks once no single is left of the kinds up to `hardest`."""
        self._load(live, placed)
        while self.waiting:
            self.waiting -= 1
            unit = self.queue[self.waiting]
            if self.count[unit] == 1 and 0 < self.kinds[unit] <= hardest:
                self._place(self.total[unit])
        return self._masks() if self.changed else (live, placed)

    def rounds(self, live: int, placed: int, found: list[tuple[int, int, int]]) -> tuple[int, int]:
        """Likewise, but each round takes all of the plainest kind. `found` gets how many of each kind it had."""
        self._load(live, placed)
        while True:
            first = second = third = kept = size = 0
            for index in range(self.waiting):
                unit = self.queue[index]
                if self.count[unit] == 1 and self.kinds[unit]:
                    self.queue[kept] = unit
                    kept += 1
                    candidate = self.round[size] = self.total[unit]
                    size += not self.met[candidate]
                    self.met[candidate] |= 1 << self.kinds[unit] - 1
            self.waiting = kept
            if not size:
                return self._masks() if self.changed else (live, placed)
            for index in range(size):
                first += self.met[self.round[index]] & 1
                second += self.met[self.round[index]] >> 1 & 1
                third += self.met[self.round[index]] >> 2
            found.append((first, second, third))
            for index in range(size):
                candidate = self.round[index]
                if self.met[candidate] & (1 if first else 2 if second else 4) and self.is_open[candidate]:
                    self._place(candidate)
                self.met[candidate] = 0

    def _masks(self) -> tuple[int, int]:
        return _from_bytes(self.live, "little"), _from_bytes(self.placed, "little")

    def _load(self, live_mask: int, placed_mask: int) -> None:
        self.changed = False
        live = self.live = bytearray(live_mask.to_bytes(len(self.is_open) // 8 + 1, "little"))
        placed = self.placed = bytearray(placed_mask.to_bytes(len(live), "little"))
        for unit in range(len(self.count)):
            self.count[unit] = self.total[unit] = 0
        for candidate in range(len(self.is_open)):
            self.is_open[candidate] = 0
        for byte in range(len(live)):
            bits = live[byte] & ~placed[byte]
            while bits:
                bit = bits & -bits
                bits ^= bit
                candidate = 8 * byte + 4 * (bit > 8) + 2 * (bit & 0xCC > 0) + (bit & 0xAA > 0)
                self.is_open[candidate] = 1
                for at in range(self.unit_starts[candidate], self.unit_starts[candidate + 1]):
                    self.count[self.units[at]] += 1
                    self.total[self.units[at]] += candidate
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
                if self.is_open[other]:
                    self.live[other >> 3] ^= 1 << (other & 7)
                    self._shut(other)

    def _shut(self, candidate: int) -> None:
        self.is_open[candidate] = 0
        for at in range(self.unit_starts[candidate], self.unit_starts[candidate + 1]):
            unit = self.units[at]
            self.count[unit] -= 1
            self.total[unit] -= candidate
            self.queue[self.waiting] = unit
            self.waiting += self.count[unit] == 1
