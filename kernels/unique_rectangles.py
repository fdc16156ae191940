"""Finds the rectangles and loops of a grid that could end up holding just two digits. Sets of digits are masks.

A pattern's *roof* is its cells that have other digits too, the *extras*.
"""

from array import array
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from whydoku.kernels.tally import Tally

# What a rectangle's roof offers to argue from.
ONE_CELL = 1
ONE_DIGIT = 2
SUBSET = 4  # along one side, its extras lock with other cells of a house
TIED_ROOF = 8  # along one side, and some house has one of the two digits only there
CROSSWISE = 16  # on a diagonal, and two parallel lines have one of the two digits only in the corners
TIED_CORNER = (
    32  # both lines through a corner have one of the digits only in the corners, and the far one has no extras
)
_MOST_PARTNERS = 6


class Rectangles:
    def __init__(self, tally: "Tally", size: int, corners: "array[int]") -> None:
        """Four cells for each rectangle, going round it and starting along a row."""
        self.size = size
        self.corners = corners
        self.starts = tally.unit_starts
        self.items = tally.unit_items
        self.counts = tally.counts
        self.digits = tally.places
        self.candidate_starts = tally.candidate_starts
        self.candidate_units = tally.candidate_units
        self.live = array("q", [0]) * (size * size)  # by cell
        self.allowed = -1  # the mask that `allow` was last given, for the caller to keep
        self.usable = array("i", [0]) * (len(corners) // 4 + 1)  # the rectangles that it left
        self.common = array("q", [0]) * len(self.usable)  # and the digits that it allows in all their corners
        self.usable_count = 0
        self.every = False
        self.others = array("q", [0]) * size
        self.found: list[tuple[int, int, int, int]] = []

    def allow(self, allowed: bytes) -> None:
        """From now on, patterns keep to these candidates."""
        self._read(allowed)
        self.usable_count = 0
        for rectangle in range(len(self.corners) // 4):
            common = -1
            for at in range(4 * rectangle, 4 * rectangle + 4):
                common &= self.live[self.corners[at]]
            self.usable[self.usable_count] = rectangle
            self.common[self.usable_count] = common
            self.usable_count += common & (common - 1) != 0

    def deadly(self, live: bytes, every: bool) -> list[tuple[int, int, int, int]]:
        """Each (rectangle, two digits, corners with one candidate, what its roof offers) where one of the digits is
        still live in each corner, and some corner has no other. Unless `every`, the roof offers something.
        """
        self.found = []
        self.every = every
        self._read(live)
        for index in range(self.usable_count):
            firsts = self.common[index]
            while firsts:
                first = firsts & -firsts
                firsts ^= first
                seconds = firsts
                while seconds:
                    self._examine(self.usable[index], first | seconds & -seconds)
                    seconds &= seconds - 1
        return self.found

    def _read(self, mask: bytes) -> None:
        one = 1
        for cell in range(self.size * self.size):
            first = cell * self.size
            bits = 0
            for byte in range(first + self.size - 1 >> 3, (first >> 3) - 1, -1):
                bits = bits << 8 | mask[byte]
            self.live[cell] = bits >> (first & 7) & (one << self.size) - 1

    def _examine(self, rectangle: int, pair: int) -> None:
        roof = settled = extras = 0
        for corner in range(4):
            digits = self.live[self.corners[4 * rectangle + corner]]
            if not digits & pair:
                return
            roof |= (digits & ~pair != 0) << corner
            extras |= digits & ~pair
            settled += not digits & (digits - 1)
        if 0 < roof < 15 and settled != 1:
            offers = ONE_CELL if not roof & (roof - 1) else 0 if extras & (extras - 1) else ONE_DIGIT
            if not settled and offers != ONE_CELL:
                offers |= self._ties(4 * rectangle, pair, roof, extras)
            if offers or self.every:
                self.found.append((rectangle, pair, settled, offers))

    def _ties(self, first: int, pair: int, roof: int, extras: int) -> int:
        """What the houses along the sides of an empty rectangle offer."""
        offers = 0
        for digit in range(self.size):
            if not pair >> digit & 1:
                continue
            lines = 0
            for side in range(4):
                one, other = self.corners[first + side], self.corners[first + (side + 1) % 4]
                inside = (self.digits[one] >> digit & 1) + (self.digits[other] >> digit & 1)
                held = self.digits[one] | self.digits[other]
                is_roof = roof == (3 << side | 3 >> 4 - side) & 15
                one, other = one * self.size + digit, other * self.size + digit
                line = self.candidate_units[self.candidate_starts[one] + 1 + side % 2]
                lines |= (self.counts[line] == inside) << side
                for at in range(self.candidate_starts[one] + 1, self.candidate_starts[one + 1] if is_roof else 0):
                    unit = self.candidate_units[at]
                    if self._holds(unit, other):
                        offers |= TIED_ROOF if self.counts[unit] == inside and held & pair & ~(1 << digit) else 0
                        if (
                            extras & (extras - 1)
                            and not pair >> digit + 1
                            and self._has_subset(unit, one, other, extras)
                        ):
                            offers |= SUBSET
            if roof in (5, 10) and (lines & 5 == 5 or lines & 10 == 10):
                offers |= CROSSWISE
            for corner in range(4):
                tied = lines >> corner & lines >> (corner + 3) % 4 & ~roof >> (corner + 2) % 4 & 1
                if tied and self.digits[self.corners[first + corner]] & pair & ~(1 << digit):
                    offers |= TIED_CORNER
        return offers

    def _holds(self, unit: int, candidate: int) -> bool:
        at = self.candidate_starts[candidate]
        while at < self.candidate_starts[candidate + 1] and self.candidate_units[at] != unit:
            at += 1
        return at < self.candidate_starts[candidate + 1]

    def _has_subset(self, unit: int, one: int, other: int, extras: int) -> bool:
        """In the house of a unit, leaving out the cells of two of its candidates."""
        count = 0
        for at in range(self.starts[unit], self.starts[unit + 1]):
            digits = self.digits[self.items[at] // self.size]
            if digits & (digits - 1) and self.items[at] != one and self.items[at] != other:
                self.others[count] = digits
                count += 1
        return self._locks(extras, 1, 0, count)

    def _locks(self, digits: int, cells: int, start: int, count: int) -> bool:
        """Whether more of the `others`, though not all, bring these cells to as many as their digits."""
        for index in range(start, count if cells < count else 0):
            together = spare = digits | self.others[index]
            for _ in range(cells + 1):
                spare &= spare - 1
            if not spare or (cells < _MOST_PARTNERS and self._locks(together, cells + 1, index + 1, count)):
                return True
        return False


class Loops:
    def __init__(self, tally: "Tally", size: int, free: bytes, longest: int) -> None:
        """A loop has at most `longest` cells, all of them `free`."""
        self.size = size
        self.free = free
        self.longest = longest
        self.starts = tally.unit_starts
        self.members = tally.members
        self.counts = tally.counts
        self.digits = tally.places
        self.candidate_starts = tally.candidate_starts
        self.candidate_units = tally.candidate_units
        self.loop = array("i", [0]) * longest  # the candidates of the pair's lower digit
        self.sides = array("i", [0]) * len(
            self.counts
        )  # by unit: a bit for each of the two digits that the loop gives it
        self.pair = self.left = 0
        self.found: list[tuple[int, list[int]]] = []

    def find(self, nodes: int) -> list[tuple[int, list[int]]]:
        """Each (two digits, six or more cells), two in every house that has any. `left` is negative if it gave up."""
        self.found = []
        self.left = nodes
        for unit in range(len(self.sides)):
            self.sides[unit] = 0
        for cell in range(self.size * self.size):
            if self.counts[cell] == 2 and self.free[cell] and self._is_common(self.digits[cell]):
                self.pair = self.digits[cell]
                self._extend(self.members[self.starts[cell]], 0, 1, 0, 0)
        return self.found

    def _is_common(self, pair: int) -> bool:
        """Might it fill a useful loop? Four cells have just the pair, or six do but for one extra digit."""
        plain = once = twice = thrice = nearly = 0
        for cell in range(self.size * self.size):
            if self.digits[cell] & pair == pair and self.counts[cell] <= 3:
                extra = self.digits[cell] ^ pair
                plain += not extra
                nearly += 1
                thrice |= twice & extra
                twice |= once & extra
                once |= extra
        return plain >= 4 or (thrice != 0 and nearly >= 6)

    def _extend(self, candidate: int, length: int, side: int, roof: int, extras: int) -> None:
        """Adds a cell, which gives its houses the digit of this side. Every house must get both, or neither."""
        extra = self.digits[candidate // self.size] ^ self.pair
        extras |= extra
        roof += extra != 0
        # No argument copes with extras in more than two cells, unless they are all one digit.
        if roof > 2 and extras & (extras - 1):
            return
        first, stop = self.candidate_starts[candidate] + 1, self.candidate_starts[candidate + 1]
        for at in range(first, stop):
            if self.sides[self.candidate_units[at]] & side:
                return
        self.left -= 1
        self.loop[length] = candidate
        for at in range(first, stop):
            self.sides[self.candidate_units[at]] ^= side
        unit = self._unmatched(length + 1)
        if unit < 0 and length >= 4:
            self.found.append((self.pair, sorted([self.loop[at] // self.size for at in range(length + 1)])))
        elif unit >= 0 and length + 1 < self.longest and self.left >= 0:
            for at in range(self.starts[unit], self.starts[unit] + self.counts[unit]):
                if self._may_join(self.members[at], length + 1):
                    self._extend(self.members[at], length + 1, 3 - self.sides[unit], roof, extras)
        for at in range(first, stop):
            self.sides[self.candidate_units[at]] ^= side

    def _unmatched(self, length: int) -> int:
        """The first unit that has only one of the digits, or -1."""
        best = -1
        for index in range(length):
            for at in range(self.candidate_starts[self.loop[index]] + 1, self.candidate_starts[self.loop[index] + 1]):
                unit = self.candidate_units[at]
                if self.sides[unit] != 3 and (best < 0 or unit < best):
                    best = unit
        return best

    def _may_join(self, candidate: int, length: int) -> bool:
        """A loop starts at its first cell without extras."""
        digits = self.digits[candidate // self.size]
        if digits & self.pair != self.pair or not self.free[candidate // self.size]:
            return False
        index = 0
        while index < length and self.loop[index] != candidate:
            index += 1
        return index == length and (digits != self.pair or candidate > self.loop[0])
