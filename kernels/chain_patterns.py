"""The patterns that Sudoku Explainer uses inside a dynamic chain, as a rule for `dynamic_chains`.

They are one idea: the candidates of one or two *base* units all lie in as many *cover* units, which lose their others.
"""

from array import array

_UNITS = 324
_ALL = 511
# A candidate's units, in the order of the table.
_CELL = 0
_BOX = 1
_ROW = 2
_COLUMN = 3


class ChainPatterns:
    def __init__(self, members: "array[int]", units: "array[int]", bits: "array[int]") -> None:
        """Takes the tables of `DynamicChains`."""
        self.members = members
        self.units = units
        self.bits = bits
        self.lowest = array("i", [(mask & -mask).bit_length() - 1 for mask in range(_ALL + 1)])
        self.size = array("i", [mask.bit_count() for mask in range(_ALL + 1)])
        kinds = {unit: at & 3 for at, unit in enumerate(units)}
        self.kind = array("i", [kinds[unit] for unit in range(_UNITS)])
        self.left = array("i", [0]) * _UNITS
        self.twos = array("i", [0]) * _UNITS  # the units with two candidates
        self.two_count = 0
        self.found: list[tuple[int, int, int, int, list[int]]] = []

    def find_lemmas(self, position: "array[int]") -> list[tuple[int, int, int, int, list[int]]]:
        """All of the first kind that there is: intersections, hidden pairs, naked pairs, X-Wings."""
        self.left = position
        self.found = []
        self.two_count = 0
        for unit in range(_UNITS):
            size = self.size[position[unit]]
            self.twos[self.two_count] = unit
            self.two_count += size == 2
            if 2 <= size <= 3 and self.kind[unit] != _CELL:
                self._intersections(unit)
        if not self.found:
            self._pairs(_BOX, _COLUMN, _CELL, _CELL)
        if not self.found:
            self._pairs(_CELL, _CELL, _BOX, _COLUMN)
        if not self.found:
            self._pairs(_ROW, _COLUMN, _ROW, _COLUMN)
        return self.found

    def _intersections(self, base: int) -> int:
        left = self.left[base]
        first = self._first(base, left)
        second = self._first(base, left & (left - 1))
        for kind in range(_BOX, _COLUMN + 1):
            cover = self.units[4 * first + kind]
            if cover == self.units[4 * second + kind] and self.size[self.left[cover]] > self.size[left]:
                inside = kept = 0
                for place in range(9):
                    at = 4 * self.members[9 * base + place] + kind
                    if self.units[at] == cover:
                        inside |= 1 << place
                        kept |= self.bits[at]
                if not left & ~inside:
                    self._clear(cover, kept, base << 9 | _ALL ^ inside, -1)
        return 0

    def _pairs(self, first_base: int, last_base: int, first_cover: int, last_cover: int) -> int:
        """Between these kinds of unit."""
        for index in range(self.two_count):
            base = self.twos[index]
            if first_base <= self.kind[base] <= last_base:
                left = self.left[base]
                one = 4 * self._first(base, left)
                other = 4 * self._first(base, left & (left - 1))
                for kind in range(first_cover, last_cover + 1):
                    if kind != self.kind[base]:
                        self._pair(base, one + kind, other + kind)
        return 0

    def _pair(self, base: int, one: int, other: int) -> int:
        """`one` and `other` are where the tables have the covers of the base's two candidates."""
        rest = self.left[self.units[one]] & ~self.bits[one]
        while rest:
            near = 4 * self._first(self.units[one], rest)
            rest &= rest - 1
            partner = self.units[near + self.kind[base]]
            if partner > base and self.size[self.left[partner]] == 2:
                far = 4 * self._first(partner, self.left[partner] & ~self.bits[near + self.kind[base]]) + (one & 3)
                if self.units[far] == self.units[other]:
                    grounds = base << 9 | _ALL
                    self._clear(self.units[one], self.bits[one] | self.bits[near + (one & 3)], grounds, partner)
                    self._clear(self.units[far], self.bits[other] | self.bits[far], grounds, partner)
        return 0

    def _first(self, unit: int, mask: int) -> int:
        return self.members[9 * unit + self.lowest[mask]]

    def _clear(self, cover: int, kept: int, ground: int, partner: int) -> int:
        """A lemma for each other candidate of a cover. `partner` is the second base, or -1."""
        rest = self.left[cover] & ~kept
        while rest:
            grounds = [ground] if partner < 0 else [ground, partner << 9 | _ALL]
            self.found.append((0, 2 * self._first(cover, rest), 0, 0, grounds))
            rest &= rest - 1
        return 0
