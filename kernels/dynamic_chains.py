"""Sudoku Explainer's chains on a 9x9 grid, and the length that it counts for them. For rating: there are no proofs.

A literal is 2 * candidate for "it is false", and one more for "it is true". Each literal in turn is supposed and
followed breadth-first, which leaves a run of *nodes*, each with the parents that it first followed from. A literal is
proved if the run of its opposite ends in a contradiction, or if it is in the run of every case of a split. The length
of the argument is the number of ancestors of each of its ends, plus the length of each distinct lemma among them.

A position is nine bits for each unit, for the candidates that it has left. A *rule* finds lemmas in one. A lemma is
(rank, literal, length, fingerprint, grounds); a ground is 512 * unit + the bits whose absence the lemma relies on.
"""

from array import array
from collections.abc import Callable

Lemma = tuple[int, int, int, int, list[int]]
Rule = Callable[["array[int]"], list[Lemma]]

PLAIN = 0  # a chain of links that the position has as it stands, from a literal to its opposite
MULTIPLE = 1  # such a chain from each candidate of a unit
NISHIO = 2  # a contradiction on one digit, in which what has become false makes new links
DYNAMIC = 3  # the same on all digits, and splits

_CELLS = 81
_UNITS = 324
_LITERALS = 1458
_LEMMA = 1459  # in place of a literal, in the node that stands for a lemma
_ALL = 511
_NONE = 1 << 30
# Between arguments of one length, Explainer's order.
_BOTH_WAYS = 0
_CELL = 1
_HOUSE = 2
_CONTRADICTION = 3


class DynamicChains:
    def __init__(self, members: "array[int]", units: "array[int]", bits: "array[int]") -> None:
        """Nine `members` for each unit. For each candidate, its cell, box, row and column, and its bit in each."""
        self.members = members
        self.units = units
        self.bits = bits
        self.lowest = array("i", [(mask & -mask).bit_length() - 1 for mask in range(_ALL + 1)])
        self.position = array("i", [0]) * _UNITS
        self.left = array("i", [0]) * _UNITS  # under the supposition
        self.rules: tuple[Rule, ...] = ()
        self.dynamic = self.one_digit = False
        self.count = self.first = self.stamp = self.length = self.distinct = 0
        # By node. These grow.
        self.literal = array("i", [0]) * _LITERALS
        self.cause = array("i", [0]) * _LITERALS  # the unit that made it true; a lemma's place in `lemmas`
        self.depth = array("i", [0]) * _LITERALS  # a lower bound on its ancestors, itself included
        self.seen = array("i", [0]) * _LITERALS
        self.edges = array("i", [0]) * _LITERALS  # its parents are parents[edges[node] : edges[node + 1]]
        self.parents = array("i", [0]) * _LITERALS
        self.lemmas: list[Lemma] = []
        # By literal.
        self.node = array("i", [0]) * (_LEMMA + 1)  # the latest
        self.run_start = array("i", [0]) * _LITERALS
        self.run_end = array("i", [0]) * _LITERALS
        self.harmless = array("i", [0]) * (_LEMMA + 1)
        self.tally = array("i", [0]) * (_LEMMA + 1)  # in how many cases of the split at hand it is
        self.ends = array("i", [0]) * (9 * (_LEMMA + 1))  # of the argument at hand
        self.rank = array("i", [0]) * _LITERALS  # of the best argument: 4 * length + its kind
        self.best_ends = array("i", [0]) * (10 * _LITERALS)  # ended by -1
        self.best_unit = array("i", [0]) * _LITERALS
        # Scratch space.
        self.cases = array("i", [0]) * 9
        self.queue = array("i", [0]) * (2 * _LITERALS)
        self.counted = array("i", [0]) * (5 * _LITERALS)  # fingerprints

    def lengths(self, mask: bytes, form: int, rules: tuple[Rule, ...]) -> list[tuple[int, int]]:
        """(length, literal) for all that is proved among these open candidates. Rules apply when singles run dry."""
        for unit in range(_UNITS):
            self.position[unit] = 0
        for at in range(2 * _LITERALS):
            if mask[at >> 5] >> (at >> 2 & 7) & 1:
                self.position[self.units[at]] |= self.bits[at]
        self._scan(form, rules)
        found = []
        for literal in range(_LITERALS):
            if self.rank[literal] != _NONE:
                found.append((self.rank[literal] >> 2, literal))
        return found

    def find_lemmas(self, form: int, rules: tuple[Rule, ...], position: "array[int]") -> list[Lemma]:
        """As a rule for other chains: the shortest first."""
        for unit in range(_UNITS):
            self.position[unit] = position[unit]
        self._scan(form, rules)
        found = []
        for literal in range(_LITERALS):
            if self.rank[literal] != _NONE:
                found.append(self._as_lemma(literal))
        found.sort()
        return found

    def _scan(self, form: int, rules: tuple[Rule, ...]) -> int:
        """Finds the best argument for each literal."""
        self.dynamic = form >= NISHIO
        self.one_digit = form == NISHIO
        self.rules = rules
        self.lemmas = []
        self.count = self.stamp = 0
        splits = form in (MULTIPLE, DYNAMIC)
        for unit in range(_UNITS):
            self.left[unit] = self.position[unit]
        for literal in range(_LITERALS):
            self.node[literal] = -1
            self.run_start[literal] = self.run_end[literal] = self.tally[literal] = self.harmless[literal] = 0
            self.rank[literal] = _NONE
        for start in range(_LITERALS):
            digits = self.position[start // 18]
            if digits & (digits - 1) and digits & self.bits[4 * (start >> 1)] and not self.harmless[start]:
                if splits:
                    if start & 1 or self.dynamic:
                        self._suppose(start)
                elif not self._suppose(start):
                    # What a harmless supposition leads to is harmless too.
                    for node in range(self.first, self.count):
                        self.harmless[self.literal[node]] = 1
        if splits:
            for unit in range(_UNITS):
                self._split_unit(unit)
        return 0

    def _suppose(self, start: int) -> int:
        """Makes the run of a literal. Returns 1 if it ends in a contradiction."""
        self._make_room(0)
        self.first = head = self.count
        self._add(start, -1, 0)
        clash = self._block(head) if start & 1 else 0
        while not clash:
            while head < self.count and not clash:
                if not self.literal[head] & 1:
                    clash = self._force(head)
                head += 1
            if clash or not self.rules or not self._apply_rules():
                break
        self.run_start[start] = self.first
        self.run_end[start] = self.count - clash
        for node in range(self.first, head):
            literal = self.literal[node]
            if not literal & 1:
                for at in range(2 * literal, 2 * literal + 4):
                    self.left[self.units[at]] = self.position[self.units[at]]
        if clash:
            self.ends[9 * (start ^ 1)] = self.count - 1
            self.ends[9 * (start ^ 1) + 1] = self.node[self.literal[self.count - 1] ^ 1]
            self._offer(start ^ 1, 2 if self.dynamic else 1, _CONTRADICTION, -1)
        return clash

    def _add(self, literal: int, cause: int, parents: int) -> int:
        """A node, whose parents have been written. Returns 1 if it is a contradiction."""
        node = self.count
        self.count = node + 1
        edge = self.edges[node]
        self.edges[node + 1] = edge + parents
        self.literal[node] = literal
        self.cause[node] = cause
        self.depth[node] = self.depth[self.parents[edge]] + (literal != _LEMMA) if parents else 1
        self.seen[node] = 0
        self.node[literal] = node
        if not self.dynamic:
            return literal ^ 1 == self.literal[self.first]
        return self.node[literal ^ 1] >= self.first

    def _block(self, node: int) -> int:
        """A true candidate makes the rest of its units false."""
        candidate = self.literal[node] >> 1
        for at in range(4 * candidate + self.one_digit, 4 * candidate + 4):
            unit = self.units[at]
            rest = self.left[unit] & ~self.bits[at]
            while rest:
                literal = 2 * self.members[9 * unit + self.lowest[rest]]
                rest &= rest - 1
                if self.node[literal] < self.first:
                    self.parents[self.edges[self.count]] = node
                    if self._add(literal, -1, 1):
                        return 1
        return 0

    def _force(self, node: int) -> int:
        """A false candidate leaves its units, and the last candidate of one is true."""
        candidate = self.literal[node] >> 1
        before = self.count
        for at in range(4 * candidate + self.one_digit, 4 * candidate + 4):
            unit = self.units[at]
            rest = self.left[unit] & ~self.bits[at]
            if self.dynamic:
                self.left[unit] = rest
            if rest and not rest & (rest - 1):
                literal = 2 * self.members[9 * unit + self.lowest[rest]] + 1
                if self.node[literal] < self.first:
                    self.parents[self.edges[self.count]] = node
                    if self._add(literal, unit, self._cite(unit, ~(rest | self.bits[at]), 1)):
                        return 1
        for forced in range(before, self.count):
            if self._block(forced):
                return 1
        return 0

    def _cite(self, unit: int, gone: int, parents: int) -> int:
        """Writes these false candidates of a unit as further parents of the next node. Returns how many it has."""
        gone &= self.position[unit]
        while gone:
            literal = 2 * self.members[9 * unit + self.lowest[gone]]
            self.parents[self.edges[self.count] + parents] = self.node[literal]
            gone &= gone - 1
            parents += 1
        return parents

    def _apply_rules(self) -> int:
        """Takes all the lemmas of the first rule that has any. Returns 1 if there was one."""
        before = self.count
        for rule in self.rules:
            for lemma in rule(self.left):
                self._take(lemma)
            if self.count > before:
                return 1
        return 0

    def _take(self, lemma: Lemma) -> int:
        """Only eliminations are taken: a true candidate clears its cell."""
        literal = lemma[1]
        cell = self.units[4 * (literal >> 1)]
        bit = self.bits[4 * (literal >> 1)]
        rest = self.left[cell] & ~bit if literal & 1 else bit
        node = -1
        while rest:
            literal = 2 * self.members[9 * cell + self.lowest[rest]]
            rest &= rest - 1
            if self.node[literal] < self.first:
                if node < 0:
                    self._make_room(9 * len(lemma[4]))
                    parents = 0
                    for ground in lemma[4]:
                        parents = self._cite(ground >> 9, ground & ~self.left[ground >> 9], parents)
                    node = self.count
                    self._add(_LEMMA, len(self.lemmas), parents)
                    self.lemmas.append(lemma)
                self.parents[self.edges[self.count]] = node
                self._add(literal, -1, 1)
        return 0

    def _make_room(self, parents: int) -> int:
        """For the rest of a run, and so many more parents."""
        while self.count + 2 * _LITERALS > len(self.literal):
            self.literal = array("i", bytes(self.literal) * 2)
            self.cause = array("i", bytes(self.cause) * 2)
            self.depth = array("i", bytes(self.depth) * 2)
            self.seen = array("i", bytes(self.seen) * 2)
            self.edges = array("i", bytes(self.edges) * 2)
        while self.edges[self.count] + parents + 5 * _LITERALS > len(self.parents):
            self.parents = array("i", bytes(self.parents) * 2)
        return 0

    def _split_unit(self, unit: int) -> int:
        """On a unit's candidates; and, in a cell with more than two, on whether each is true."""
        count = 0
        rest = self.position[unit]
        while rest:
            self.cases[count] = 2 * self.members[9 * unit + self.lowest[rest]] + 1
            rest &= rest - 1
            count += 1
        if count < 2:
            return 0
        # Without dynamic links, Explainer passes over a unit whose first candidate is in a cell of two.
        rest = self.position[self.cases[0] // 18]
        rest &= rest - 1
        if self.dynamic or rest & (rest - 1):
            self._split(count, _CELL if unit < _CELLS else _HOUSE, unit)
        if count > 2 and unit < _CELLS and self.dynamic:
            rest = self.position[unit]
            while rest:
                self.cases[0] = 2 * self.members[9 * unit + self.lowest[rest]]
                self.cases[1] = self.cases[0] + 1
                rest &= rest - 1
                self._split(2, _BOTH_WAYS, -1)
        return 0

    def _split(self, count: int, kind: int, unit: int) -> int:
        """Offers each literal that is in the runs of all the `cases`."""
        self.stamp += 10
        stamp = self.stamp  # `tally` counts on from here
        for case in range(count):
            common = 0
            for node in range(self.run_start[self.cases[case]], self.run_end[self.cases[case]]):
                literal = self.literal[node]
                if case == 0 or self.tally[literal] == stamp + case:
                    self.tally[literal] = stamp + case + 1
                    self.ends[9 * literal + case] = node
                    common = 1
                    if case == count - 1 and literal != _LEMMA:
                        self._offer(literal, count, kind, unit)
            if not common:
                break
        return 0

    def _offer(self, literal: int, count: int, kind: int, unit: int) -> int:
        """Keeps the argument whose `ends` are at hand, if it is the best so far for its literal."""
        least = 0
        for at in range(9 * literal, 9 * literal + count):
            least += self.depth[self.ends[at]]
        if 4 * least + kind < self.rank[literal]:
            self.length = self.distinct = 0
            for at in range(9 * literal, 9 * literal + count):
                self._trace(self.ends[at])
            if 4 * self.length + kind < self.rank[literal]:
                self.rank[literal] = 4 * self.length + kind
                self.best_unit[literal] = unit
                for at in range(count):
                    self.best_ends[10 * literal + at] = self.ends[9 * literal + at]
                self.best_ends[10 * literal + count] = -1
        return 0

    def _trace(self, end: int) -> int:
        """Puts a node's ancestors in `queue`, adds them to `length`, and returns how many there are."""
        self.stamp += 1
        stamp = self.stamp
        self.queue[0] = end
        head = 0
        count = 1
        while head < count:
            node = self.queue[head]
            head += 1
            if self.literal[node] == _LEMMA:
                self._count_lemma(self.lemmas[self.cause[node]])
            for edge in range(self.edges[node], self.edges[node + 1]):
                parent = self.parents[edge]
                if self.seen[parent] != stamp:
                    self.seen[parent] = stamp
                    self.queue[count] = parent
                    count += 1
        self.length += count
        return count

    def _count_lemma(self, lemma: Lemma) -> int:
        """Once in an argument, however many of its branches use it."""
        self.length -= 1  # its node is not one of Explainer's
        fingerprint = lemma[3]
        for at in range(self.distinct):
            if self.counted[at] == fingerprint:
                return 0
        self.counted[self.distinct] = fingerprint
        self.distinct += 1
        length = lemma[2]
        self.length += length
        return 0

    def _as_lemma(self, literal: int) -> Lemma:
        """It relies on the units that it splits, or in which it forces a candidate."""
        grounds = []
        if self.best_unit[literal] >= 0:
            grounds.append(self.best_unit[literal] << 9 | _ALL)
        fingerprint = self.distinct = 0
        at = 10 * literal
        while self.best_ends[at] >= 0:
            for head in range(self._trace(self.best_ends[at])):
                node = self.queue[head]
                fingerprint = (fingerprint * 1461 + self.literal[node]) % 2147483647
                if self.literal[node] == _LEMMA:
                    grounds += self.lemmas[self.cause[node]][4]
                elif self.cause[node] >= 0:
                    grounds.append(self.cause[node] << 9 | _ALL)
            at += 1
        return self.rank[literal], literal, self.rank[literal] >> 2, fingerprint, grounds
