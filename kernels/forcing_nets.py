"""Follows suppositions by singles, cheapest inference first, and records the reason for each.

Everything done goes on a trail, so that suppositions can nest and be undone. A true candidate remembers the unit that
forced it, and a false one the true candidate that blocked it; one that was denied outright blocks itself.
"""

from array import array

OPEN = 0
TRUE = 1
FALSE = 2
GONE = 3  # not open in the position that was loaded

_EMPTY = -1  # in place of a unit's last candidate
_DEAREST = 1000000
_DECISIVE = 1000000000  # the gain of a denial that ends in a contradiction


class Net:
    def __init__(
        self,
        starts: "array[int]",
        members: "array[int]",
        unit_starts: "array[int]",
        units: "array[int]",
        exact: bytes,
        exclusive: int,
    ) -> None:
        """Takes a layout's flat tables. Units from number `exclusive` on may hold several true candidates."""
        self.unit_count = len(starts) - 1
        self.candidate_count = len(unit_starts) - 1
        self.exclusive = exclusive
        self.starts = starts
        self.all_members = members
        self.unit_starts = unit_starts
        self.units = units
        self.exact = exact
        self.members = array("i", [0]) * (len(members) + 1)  # the open ones, from starts[u] to ends[u]
        self.ends = array("i", [0]) * self.unit_count
        self.left = array("i", [0]) * self.unit_count
        self.idle = array("i", [0]) * self.unit_count  # not 0 if the unit cannot force anything
        self.lone = array("i", [0]) * self.unit_count
        self.status = array("i", [0]) * self.candidate_count
        self.reason = array("i", [0]) * self.candidate_count
        self.cost = array("i", [0]) * self.candidate_count
        self.trail = array("i", [0]) * self.candidate_count
        self.when = array("i", [0]) * self.candidate_count  # its place on the trail
        self.seen = array("q", [0]) * self.candidate_count
        self.harmless = array("q", [0]) * self.candidate_count
        self.waiting = array("i", [0]) * (3 * self.unit_count)
        self.waiting_cost = array("i", [0]) * (3 * self.unit_count)
        self.waiting_candidate = array("i", [0]) * (3 * self.unit_count)
        self.height = self.waiting_count = self.lone_count = 0
        self.stamp = self.work = self.limit = 0
        self.base = 0  # the height at which the latest supposition or denial was made
        self.broken = -1  # the exact unit that has run out of candidates

    def load(self, mask: bytes, first_unit: int, limit: int) -> None:
        """Starts from these open candidates. Only units from `first_unit` on force. Scans end at `limit` of `work`."""
        self.height = self.lone_count = self.work = 0
        self.limit = limit
        self.broken = -1
        for candidate in range(self.candidate_count):
            self.status[candidate] = OPEN if mask[candidate >> 3] >> (candidate & 7) & 1 else GONE
        for unit in range(self.unit_count):
            end = self.starts[unit]
            for index in range(self.starts[unit], self.starts[unit + 1]):
                if self.status[self.all_members[index]] == OPEN:
                    self.members[end] = self.all_members[index]
                    end += 1
            self.ends[unit] = end
            self.left[unit] = end - self.starts[unit]
            self.idle[unit] = 0 if self.exact[unit] and unit >= first_unit else 1
            if self.left[unit] == 1 and not self.idle[unit]:
                self.lone[self.lone_count] = unit
                self.lone_count += 1

    def is_open(self, candidate: int) -> bool:
        return self.status[candidate] == OPEN

    def reason_for(self, candidate: int) -> int:
        return self.reason[candidate]

    def place_of(self, candidate: int) -> int:
        """On the trail."""
        return self.when[candidate]

    def events(self, height: int) -> list[int]:
        """The candidates supposed, forced or denied since the trail had this height; denied ones as ~candidate."""
        found = []
        for index in range(height, self.height):
            candidate = self.trail[index]
            if self.status[candidate] == TRUE:
                found.append(candidate)
            elif self.reason[candidate] == candidate:
                found.append(~candidate)
        return found

    def blocked(self, height: int) -> bytearray:
        """The candidates that became false since the trail had this height, as a mask."""
        mask = bytearray(self.candidate_count // 8 + 1)
        for index in range(height, self.height):
            candidate = self.trail[index]
            if self.status[candidate] == FALSE:
                mask[candidate >> 3] |= 1 << (candidate & 7)
        return mask

    def suppose(self, candidate: int) -> bool:
        """Makes an open candidate true and follows it up. Returns whether that ends in a contradiction."""
        self._begin()
        self._place(candidate, -1, 0)
        return self._follow()

    def deny(self, candidate: int) -> bool:
        """Likewise, but makes it false."""
        self._begin()
        self.cost[candidate] = 0
        self._block(candidate, candidate)
        return self._follow()

    def undo(self, height: int) -> None:
        self.broken = -1
        while self.height > height:
            self.height -= 1
            candidate = self.trail[self.height]
            if self.status[candidate] == TRUE:
                for index in range(self.unit_starts[candidate], self.unit_starts[candidate + 1]):
                    self.idle[self.units[index]] -= 1
            else:
                for index in range(self.unit_starts[candidate], self.unit_starts[candidate + 1]):
                    self.left[self.units[index]] += 1
            self.status[candidate] = OPEN

    def refutation_size(self, candidate: int) -> int:
        """How many inferences lead from a candidate to a contradiction; 0 if none is reached."""
        height = self.height
        size = 0
        if self.suppose(candidate):
            self.stamp += 1
            self._need(self.broken)
            for index in range(self.height - 1, height, -1):
                forced = self.trail[index]
                if self.status[forced] == TRUE and self.seen[forced] == self.stamp:
                    self._need(self.reason[forced])
                    size += 1
            size += 1
        self.undo(height)
        return size

    def gain(self, candidate: int, holds: bool) -> int:
        """How much tighter the position gets. A candidate counts for more the fewer its units are left with."""
        height = self.height
        total = _DECISIVE
        if not (self.suppose(candidate) if holds else self.deny(candidate)):
            total = 1
            for at in range(height, self.height):
                lost = self.trail[at]
                if self.status[lost] == FALSE:
                    for index in range(self.unit_starts[lost], self.unit_starts[lost + 1]):
                        unit = self.units[index]
                        if self.exact[unit]:
                            total += 36 // (self.left[unit] * self.left[unit]) if self.left[unit] > 1 else 9
        self.undo(height)
        return total

    def best_refutable(self) -> int:
        """The candidate whose refutation gains most for its size, or -1."""
        best = -1
        best_gain = 0
        best_size = 1
        for candidate in range(self.candidate_count):
            if self.status[candidate] == OPEN and self.work < self.limit:
                size = self.refutation_size(candidate)
                if size:
                    gain = self.gain(candidate, False)
                    if gain * best_size > best_gain * size:
                        best = candidate
                        best_gain = gain
                        best_size = size
        return best

    def exhaust(self) -> bool:
        """Denies refutable candidates until none is left. Returns whether that ends in a contradiction."""
        candidate = quiet = 0
        self.stamp += 1
        while quiet < self.candidate_count and self.work < self.limit:
            quiet += 1
            if self.status[candidate] == OPEN and self.harmless[candidate] != self.stamp:
                height = self.height
                if self.suppose(candidate):
                    self.undo(height)
                    if self.deny(candidate):
                        return True
                    quiet = 0
                    self.stamp += 1
                else:
                    # What a harmless supposition forces is harmless too.
                    for index in range(height, self.height):
                        if self.status[self.trail[index]] == TRUE:
                            self.harmless[self.trail[index]] = self.stamp
                    self.undo(height)
            candidate = candidate + 1 if candidate + 1 < self.candidate_count else 0
        return False

    def _begin(self) -> None:
        self.base = self.height
        self.waiting_count = 0
        if self.height == 0:
            for index in range(self.lone_count):
                self.waiting[index] = self.lone[index]
            self.waiting_count = self.lone_count

    def _place(self, candidate: int, reason: int, cost: int) -> None:
        self.status[candidate] = TRUE
        self.reason[candidate] = reason
        self.cost[candidate] = cost
        self.when[candidate] = self.height
        self.trail[self.height] = candidate
        self.height += 1
        for index in range(self.unit_starts[candidate], self.unit_starts[candidate + 1]):
            self.idle[self.units[index]] += 1
        for index in range(self.unit_starts[candidate], self.unit_starts[candidate + 1]):
            unit = self.units[index]
            if unit < self.exclusive and self.left[unit] > 1:
                for at in range(self.starts[unit], self.ends[unit]):
                    if self.status[self.members[at]] == OPEN:
                        self._block(self.members[at], candidate)

    def _block(self, candidate: int, blocker: int) -> None:
        self.work += 1
        self.status[candidate] = FALSE
        self.reason[candidate] = blocker
        self.when[candidate] = self.height
        self.trail[self.height] = candidate
        self.height += 1
        for index in range(self.unit_starts[candidate], self.unit_starts[candidate + 1]):
            unit = self.units[index]
            self.left[unit] -= 1
            if self.left[unit] <= 1 and not self.idle[unit]:
                self.waiting[self.waiting_count] = unit
                self.waiting_count += 1

    def _follow(self) -> bool:
        priced = 0
        while True:
            cheapest = _DEAREST + 1
            for index in range(priced, self.waiting_count):
                self._price(index)
                if self.waiting_candidate[index] == _EMPTY and self.waiting_cost[index] < cheapest:
                    cheapest = self.waiting_cost[index]
                    self.broken = self.waiting[index]
            if self.broken >= 0:
                return True
            priced = 0
            best = -1
            for index in range(self.waiting_count):
                if self.waiting_candidate[index] >= 0 and self.status[self.waiting_candidate[index]] == OPEN:
                    self.waiting[priced] = self.waiting[index]
                    self.waiting_cost[priced] = self.waiting_cost[index]
                    self.waiting_candidate[priced] = self.waiting_candidate[index]
                    if self.waiting_cost[priced] < cheapest:
                        cheapest = self.waiting_cost[priced]
                        best = priced
                    priced += 1
            if best < 0:
                return False
            self.waiting_count = priced
            self._place(self.waiting_candidate[best], self.waiting[best], cheapest)

    def _price(self, index: int) -> None:
        """Finds a waiting unit's last candidate, and estimates the inferences behind it since the supposition."""
        unit = self.waiting[index]
        last = _EMPTY
        previous = -1
        cost = 1
        for at in range(self.starts[unit], self.ends[unit]):
            candidate = self.members[at]
            if self.status[candidate] != FALSE:
                last = candidate
            elif self.when[candidate] >= self.base and self.reason[candidate] != previous:
                previous = self.reason[candidate]
                cost = min(cost + self.cost[previous], _DEAREST)
        self.waiting_candidate[index] = last
        self.waiting_cost[index] = cost

    def _need(self, unit: int) -> None:
        for at in range(self.starts[unit], self.ends[unit]):
            if self.status[self.members[at]] == FALSE:
                self.seen[self.reason[self.members[at]]] = self.stamp
