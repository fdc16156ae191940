"""Searches over tables of candidates: a house's cells by its values, or one digit's rows by its columns.

Subsets and basic fish are both n rows of such a table whose candidates lie in only n of its columns.
"""

from array import array
from itertools import accumulate
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from whydoku.kernels.tally import Tally

_WIDEST = 62
_BITS = bytes([bin(mask).count("1") for mask in range(1024)])


class Tables:
    def __init__(self, tally: "Tally", tables: list[list[int]], columns: list[list[int]]) -> None:
        """A table's rows are units: at most 62, with at most 62 columns.

        For each row of each table in turn, `columns` has those of its candidates, or nothing if they are 0, 1, 2, ...
        """
        self.places = tally.places
        self.count = len(tables)
        self.starts = _starts(tables)
        self.units = array("i", [unit for table in tables for unit in table] + [0])
        self.column_starts = _starts(columns)
        self.columns = array("i", [column for row in columns for column in row] + [0])
        self.all_rows = array("q", [0]) * len(self.units)  # as last read: where each row has an open candidate
        self.barren = array("i", [0]) * (self.count + 1)  # the sizes for which those rows were searched in vain
        self.rows = array("q", [0]) * _WIDEST  # of the table in hand
        self.usable = array("i", [0]) * _WIDEST
        self.height = self.usable_count = 0
        self.found: list[tuple[int, ...]] = []

    def _load(self, table: int) -> None:
        self.height = self.starts[table + 1] - self.starts[table]
        for row in range(self.height):
            at = self.starts[table] + row
            bits = self.places[self.units[at]]
            if self.column_starts[at] < self.column_starts[at + 1]:
                moved = 0
                for index in range(self.column_starts[at], self.column_starts[at + 1]):
                    moved |= (bits >> index - self.column_starts[at] & 1) << self.columns[index]
                bits = moved
            if bits != self.all_rows[at]:
                self.all_rows[at] = bits
                self.barren[table] = 0
            self.rows[row] = bits

    def locked(self, smallest: int, largest: int) -> list[tuple[int, ...]]:
        """Each (size, table, rows, columns) where the rows lie in as many columns, and another row enters those.

        Rows with fewer than two open candidates are passed over, since they are singles.
        """
        self.found = []
        sizes = smallest * _WIDEST + largest
        for table in range(self.count):
            self._load(table)
            if self.barren[table] != sizes:  # a step leaves most tables as they were
                self.usable_count = 0
                for row in range(self.height):
                    self.usable[self.usable_count] = row
                    self.usable_count += 2 <= _bit_count(self.rows[row]) <= largest
                before = len(self.found)
                self._extend(table, 0, 1, 0, 0, smallest, largest)
                self.barren[table] = sizes if len(self.found) == before else 0
        return self.found

    def _extend(self, table: int, start: int, size: int, chosen: int, together: int, least: int, most: int) -> None:
        """Tries each row from `start` on as the one that brings the set to this size."""
        one = 1
        for index in range(start, self.usable_count):
            columns = together | self.rows[self.usable[index]]
            width = _bit_count(columns)
            if width <= most:
                rows = chosen | one << self.usable[index]
                if width == size >= least:
                    for row in range(self.height):
                        if self.rows[row] & columns and not rows >> row & 1:
                            self.found.append((size, table, rows, columns))
                            break
                if size < most and width < size + self.usable_count - index:
                    self._extend(table, index + 1, size + 1, rows, columns, least, most)

    def grown_corners(self, height: int, width: int) -> list[tuple[int, ...]]:
        """Each (table, first row, second row, column of A, column of B) of an extended rectangle with a target.

        Boxes have this height and width in the even tables, and lie the other way in the odd ones.
        """
        self.found = []
        for table in range(self.count):
            self._load(table)
            for first in range(self.height):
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
        for second in range(self.height):
            # C is the only place outside D, and D is more than the plain X-Wing's corner.
            if self.rows[second] & ~segment == one << at_b and self.rows[second] & segment & ~(one << at_a):
                top = second // height * height
                for row in range(top, top + height):
                    if row != first and row != second and self.rows[row] >> at_a & 1:
                        self.found.append((table, first, second, at_a, at_b))
                        break


def _starts(lists: list[list[int]]) -> "array[int]":
    return array("i", accumulate(map(len, lists), initial=0))


def _bit_count(mask: int) -> int:
    count = 0
    while mask:
        count += _BITS[mask & 1023]
        mask >>= 10
    return count
