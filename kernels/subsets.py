"""Searches over tables of candidates: a house's cells by its values, or one digit's rows by its columns.

Subsets and basic fish are both n rows of such a table whose candidates lie in only n of its columns.
"""

from array import array

_WIDEST = 62


class Tables:
    """Each table is a list of rows, each a list of candidates or -1. There are at most 62 rows, of 62 entries."""

    def __init__(self, tables: list[list[list[int]]]) -> None:
        self.count = len(tables)
        self.heights = array("i", [len(table) for table in tables] + [0])
        self.widths = array("i", [len(table[0]) for table in tables] + [0])
        self.entries = array("i", [entry for table in tables for row in table for entry in row] + [0])
        self.rows = array("q", bytes(8 * _WIDEST))  # of the table in hand: where each row has an open candidate
        self.found: list[tuple[int, ...]] = []

    def _load(self, mask: bytes, table: int, at: int) -> int:
        """Reads the table that starts at entry `at`, and returns where the next one starts."""
        one = 1
        for row in range(self.heights[table]):
            bits = 0
            for column in range(self.widths[table]):
                candidate = self.entries[at]
                at += 1
                if candidate >= 0:
                    bits |= (mask[candidate >> 3] >> (candidate & 7) & one) << column
            self.rows[row] = bits
        return at

    def locked(self, mask: bytes, smallest: int, largest: int) -> list[tuple[int, ...]]:
        """Each (size, table, rows, columns) where the rows lie in as many columns, and another row enters those.

        Rows with fewer than two candidates in the mask are passed over, since they are singles.
        """
        self.found = []
        at = 0
        for table in range(self.count):
            at = self._load(mask, table, at)
            self._extend(table, 0, 0, 0, 0, smallest, largest)
        return self.found

    def _extend(self, table: int, start: int, size: int, chosen: int, together: int, least: int, most: int) -> None:
        one = 1
        if size >= least and _bit_count(together) == size:
            for row in range(self.heights[table]):
                if self.rows[row] & together and not chosen >> row & 1:
                    self.found.append((size, table, chosen, together))
                    break
        if size < most:
            for row in range(start, self.heights[table]):
                bits = self.rows[row]
                if bits & (bits - 1) and _bit_count(together | bits) <= most:
                    self._extend(table, row + 1, size + 1, chosen | one << row, together | bits, least, most)

    def grown_corners(self, mask: bytes, height: int, width: int) -> list[tuple[int, ...]]:
        """Each (table, first row, second row, column of A, column of B) of an extended rectangle with a target.

        Boxes have this height and width in the even tables, and lie the other way in the odd ones.
        """
        self.found = []
        at = 0
        for table in range(self.count):
            at = self._load(mask, table, at)
            for first in range(self.heights[table]):
                if _bit_count(self.rows[first]) == 2:
                    low = _bit_count((self.rows[first] & -self.rows[first]) - 1)
                    high = _bit_count((self.rows[first] & (self.rows[first] - 1)) - 1)
                    self._grow(table, first, low, high, height, width)
                    self._grow(table, first, high, low, height, width)
            height, width = width, height
        return self.found

    def _grow(self, table: int, first: int, at_a: int, at_b: int, height: int, width: int) -> None:
        one = 1
        segment = (one << width) - 1 << at_a // width * width
        for second in range(self.heights[table]):
            # C is the only place outside D, and D is more than the plain X-Wing's corner.
            if self.rows[second] & ~segment == one << at_b and self.rows[second] & segment & ~(one << at_a):
                top = second // height * height
                for row in range(top, top + height):
                    if row != first and row != second and self.rows[row] >> at_a & 1:
                        self.found.append((table, first, second, at_a, at_b))
                        break


def _bit_count(mask: int) -> int:
    count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count
