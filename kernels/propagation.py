"""Search on a grid whose constraints are decision diagrams. A cell's domain is a mask, with digit d as bit d - 1."""

from array import array

EXHAUSTED, FOUND, PAUSED = 0, 1, 2  # as in dlx.py
_LONGEST_MEMORY = 1e60
_FIRST_PATIENCE = 200  # nodes


class Diagram:
    def __init__(
        self,
        cells: "array[int]",
        layers: "array[int]",
        tails: "array[int]",
        heads: "array[int]",
        digits: "array[int]",
        node_count: int,
    ) -> None:
        self.cells = cells
        self.length = len(cells)
        self.layers = layers
        self.tails = tails
        self.heads = heads
        self.digits = digits
        self.node_count = node_count
        self.domains = array("i", [0]) * len(cells)  # by place: what `narrow` is given, and then what it keeps
        self.marks = array("q", [0]) * node_count
        self.stamp = 0
        self.usable = array("i", [0]) * (len(tails) + 1)
        self.ends = array("i", [0]) * (len(cells) + 1)

    def narrow(self) -> bool:
        """Keeps the digits that lie on some path. False if there is none."""
        self.stamp += 2
        reached, alive, count = self.stamp, self.stamp + 1, 0
        self.marks[0] = reached
        for place in range(self.length):
            domain = self.domains[place]
            for edge in range(self.layers[place], self.layers[place + 1]):
                if self.digits[edge] & domain and self.marks[self.tails[edge]] == reached:
                    self.marks[self.heads[edge]] = reached
                    self.usable[count] = edge
                    count += 1
            if count == self.ends[place]:
                return False
            self.ends[place + 1] = count
        self.marks[self.node_count - 1] = alive
        for place in range(self.length - 1, -1, -1):
            domain = 0
            for at in range(self.ends[place], self.ends[place + 1]):
                edge = self.usable[at]
                if self.marks[self.heads[edge]] == alive:
                    self.marks[self.tails[edge]] = alive
                    domain |= self.digits[edge]
            self.domains[place] &= domain
        return True

    def supported(self, domains: list[int]) -> list[int] | None:
        for place in range(self.length):
            self.domains[place] = domains[place]
        return list(self.domains) if self.narrow() else None

    def path_count(self) -> float:
        """After `narrow`: the number of ways."""
        paths = array("d", [0.0]) * self.node_count
        paths[0] = 1.0
        for place in range(self.length):
            for at in range(self.ends[place], self.ends[place + 1]):
                edge = self.usable[at]
                paths[self.heads[edge]] += paths[self.tails[edge]] * _count(self.digits[edge] & self.domains[place])
        return paths[self.node_count - 1]

    def live_edges(self, place: int) -> list[tuple[int, int, int]]:
        """After `narrow`: (tail, head, digits) for the edges of a cell that lie on some path."""
        found = []
        for at in range(self.ends[place], self.ends[place + 1]):
            edge = self.usable[at]
            if self.marks[self.heads[edge]] == self.stamp + 1:
                found.append((self.tails[edge], self.heads[edge], self.digits[edge] & self.domains[place]))
        return found


def _count(mask: int) -> int:
    count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count


class Propagation:
    """Depth-first search that narrows by singles, locked candidates and diagrams, and branches where it fails most.

    Houses and diagrams are *propagators*, numbered in that order. The domains of each depth follow those before.
    """

    def __init__(
        self,
        size: int,
        peer_starts: "array[int]",
        peers: "array[int]",
        houses: "array[int]",
        watcher_starts: "array[int]",
        watchers: "array[int]",
        crossings: "array[int]",
        diagrams: list[Diagram],
    ) -> None:
        """`houses` has the cells of the complete ones. A crossing is two of them, and each one's shared places."""
        self.size = size
        self.cell_count = size * size
        self.peer_starts = peer_starts
        self.peers = peers
        self.houses = houses
        self.house_count = len(houses) // size
        self.watcher_starts = watcher_starts
        self.watchers = watchers
        self.crossings = crossings
        self.crossing_count = len(crossings) // 4
        self.diagrams = diagrams
        self.room = self.house_count + len(diagrams) + 1
        self.domains = array("i", [0]) * (self.cell_count * (self.cell_count + 2))
        self.branched = array("i", [0]) * (self.cell_count + 2)  # by depth: the cell that has changed, or -1 for all
        self.singles = array("i", [0]) * (self.cell_count + 1)
        self.queue = array("i", [0]) * self.room
        self.queued = array("i", [0]) * self.room
        self.failures = array("d", [0.0]) * self.cell_count
        self.depth = -1
        self.base = self.single_count = self.first = self.last = 0
        self.nodes = self.found = self.changes = self.patience = self.first_tried = 0
        self.bump = 1.0

    def start(self, domains: list[int]) -> None:
        for cell in range(self.cell_count):
            self.domains[cell] = domains[cell]
            self.failures[cell] = 1 + self.watcher_starts[cell + 1] - self.watcher_starts[cell]
        self.depth = self.nodes = self.found = 0
        self.branched[0] = -1
        self.patience = _FIRST_PATIENCE
        self.bump = 1.0

    def run(self, stop_at: int, most_nodes: int) -> int:
        """Goes on until `found` is `stop_at`, or for this many nodes."""
        while self.depth >= 0:
            if most_nodes <= 0:
                return PAUSED
            most_nodes -= 1
            self.nodes += 1
            if self.nodes > self.patience and self.depth and not self.found:
                self._restart()
            self.base = self.depth * self.cell_count
            cell = self.branched[self.depth]
            if not self._propagate(cell):
                if cell >= 0:
                    self._blame(cell)
                self.depth -= 1
                continue
            cell = self._choose()
            if cell < 0:
                self.found += 1
                self.depth -= 1
                if self.found == stop_at:
                    return FOUND
                continue
            self._branch(cell, self.domains[self.base + cell] & -self.domains[self.base + cell])
        return EXHAUSTED

    def solution(self) -> list[int]:
        """The candidates of the one just found."""
        return [cell * self.size + _count(self.domains[self.base + cell] - 1) for cell in range(self.cell_count)]

    def settle(self) -> bool:
        """For suppositions instead of search: narrows the domains that it was started with."""
        self.base = 0
        return self._propagate(-1)

    def refutation_length(self, candidate: int) -> int:
        """After `settle`: how many changes lead from supposing it to a contradiction. 0 if none do."""
        before = self.changes
        return 0 if self._holds_with(candidate // self.size, 1 << candidate % self.size) else self.changes - before

    def gain(self, candidate: int, supposed: bool) -> float:
        """Likewise, how far the domains shrink if it is true, or false: each by the fraction that it loses."""
        digit, gain = 1 << candidate % self.size, 0.0
        if not self._holds_with(candidate // self.size, digit if supposed else ~digit):
            return float(self.cell_count)
        for cell in range(self.cell_count):
            gain += 1.0 - 1.0 * _count(self.domains[self.base + cell]) / _count(self.domains[cell])
        return gain

    def is_hopeless(self, widest: int) -> bool:
        """Whether refuting candidates one by one, in cells with this many at most, ends without a contradiction."""
        cell = quiet = 0
        while quiet < self.cell_count:
            quiet += 1
            left = self.domains[cell] if 1 < _count(self.domains[cell]) <= widest else 0
            while left:
                digit = left & -left
                if not self._holds_with(cell, digit):
                    self.base = quiet = 0
                    self.domains[cell] ^= digit
                    if not self._propagate(cell):
                        return False
                left &= self.domains[cell] & ~digit
            cell = (cell + 1) % self.cell_count
        return True

    def _holds_with(self, cell: int, digits: int) -> bool:
        """Narrows a copy of the first domains, in the place of the second."""
        self.base = self.cell_count
        for other in range(self.cell_count):
            self.domains[self.base + other] = self.domains[other]
        self.domains[self.base + cell] &= digits
        return self._propagate(cell)

    def _branch(self, cell: int, digit: int) -> None:
        """The next depth tries the digit. This one will go on without it."""
        for other in range(self.base, self.base + self.cell_count):
            self.domains[other + self.cell_count] = self.domains[other]
        self.domains[self.base + cell] ^= digit
        self.domains[self.base + self.cell_count + cell] = digit
        self.branched[self.depth] = self.branched[self.depth + 1] = cell
        if not self.depth:
            self.first_tried = digit
        self.depth += 1

    def _restart(self) -> None:
        """An early bad choice can cost for ever. Until there is a solution to repeat, it starts again, wiser."""
        self.domains[self.branched[0]] |= self.first_tried
        self.depth = 0
        self.patience = 2 * self.nodes

    def _blame(self, cell: int) -> None:
        """Later failures count for more."""
        self.failures[cell] += self.bump
        self.bump *= 1.0005
        if self.bump > _LONGEST_MEMORY:
            for other in range(self.cell_count):
                self.failures[other] /= self.bump
            self.bump = 1.0

    def _choose(self) -> int:
        best, highest = -1, -1.0
        for cell in range(self.cell_count):
            count = _count(self.domains[self.base + cell])
            if count > 1:
                score = self.failures[cell] / (count * count)
                if score > highest:
                    best, highest = cell, score
        return best

    def _propagate(self, changed: int) -> bool:
        while self.first != self.last:  # left by a failure
            self.queued[self.queue[self.first]] = 0
            self.first = (self.first + 1) % self.room
        self.single_count = 0
        for cell in range(max(changed, 0), changed + 1 if changed >= 0 else self.cell_count):
            if not self._set(cell, self.domains[self.base + cell]):
                return False
        while True:
            while self.single_count:
                self.single_count -= 1
                cell = self.singles[self.single_count]
                digit = self.domains[self.base + cell]
                for at in range(self.peer_starts[cell], self.peer_starts[cell + 1]):
                    domain = self.domains[self.base + self.peers[at]]
                    if domain & digit and not self._set(self.peers[at], domain ^ digit):
                        return False
            if self.first != self.last:
                number = self.queue[self.first]
                self.first = (self.first + 1) % self.room
                if number < self.house_count:
                    self.queued[number] = 0
                    holds = self._hidden_singles(number)
                else:
                    holds = self._narrow(self.diagrams[number - self.house_count])
                    self.queued[number] = 0  # only now, as its own changes can teach it nothing
                if not holds:
                    return False
            else:
                before = self.changes
                if not self._locked_candidates():
                    return False
                if self.changes == before:
                    return True

    def _set(self, cell: int, domain: int) -> bool:
        self.domains[self.base + cell] = domain
        self.changes += 1
        if not domain:
            self.failures[cell] += self.bump
            return False
        if not domain & (domain - 1):
            self.singles[self.single_count] = cell
            self.single_count += 1
        for at in range(self.watcher_starts[cell], self.watcher_starts[cell + 1]):
            number = self.watchers[at]
            if not self.queued[number]:
                self.queued[number] = 1
                self.queue[self.last] = number
                self.last = (self.last + 1) % self.room
        return True

    def _narrow(self, diagram: Diagram) -> bool:
        for place in range(diagram.length):
            diagram.domains[place] = self.domains[self.base + diagram.cells[place]]
        if not diagram.narrow():
            for place in range(diagram.length):
                self.failures[diagram.cells[place]] += self.bump / diagram.length
            return False
        for place in range(diagram.length):
            if diagram.domains[place] != self.domains[self.base + diagram.cells[place]]:
                self._set(diagram.cells[place], diagram.domains[place])
        return True

    def _hidden_singles(self, house: int) -> bool:
        once = twice = 0
        for at in range(house * self.size, (house + 1) * self.size):
            domain = self.domains[self.base + self.houses[at]]
            twice |= once & domain
            once |= domain
        if once != (1 << self.size) - 1:
            for at in range(house * self.size, (house + 1) * self.size):
                self.failures[self.houses[at]] += self.bump / self.size
            return False
        for at in range(house * self.size, (house + 1) * self.size):
            domain = self.domains[self.base + self.houses[at]]
            own = domain & ~twice
            if own & (own - 1):
                return False
            if own and own != domain:
                self._set(self.houses[at], own)
        return True

    def _locked_candidates(self) -> bool:
        """What two houses do not share holds the same digits in each."""
        for at in range(0, 4 * self.crossing_count, 4):
            first = self._digits_outside(self.crossings[at], self.crossings[at + 1])
            second = self._digits_outside(self.crossings[at + 2], self.crossings[at + 3])
            if first & ~second and not self._keep_outside(self.crossings[at], self.crossings[at + 1], second):
                return False
            if second & ~first and not self._keep_outside(self.crossings[at + 2], self.crossings[at + 3], first):
                return False
        return True

    def _digits_outside(self, house: int, shared: int) -> int:
        digits = 0
        for place in range(self.size):
            if not shared >> place & 1:
                digits |= self.domains[self.base + self.houses[house * self.size + place]]
        return digits

    def _keep_outside(self, house: int, shared: int, digits: int) -> bool:
        for place in range(self.size):
            cell = self.houses[house * self.size + place]
            domain = self.domains[self.base + cell]
            if not shared >> place & 1 and domain & ~digits and not self._set(cell, domain & digits):
                return False
        return True
