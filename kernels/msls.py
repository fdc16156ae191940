"""Multi-sector locked sets: where some rows cross some columns, cells whose digits fit in as many houses as cells.

Each digit needs some least number of rows, columns and boxes to cover its places, and is used at most that often.
"""

from array import array


class SectorSearch:
    def __init__(self, digits: list[int], box_of: list[int], size: int, longest: int, most_filled: int) -> None:
        """`digits` and `box_of` are by cell. A rectangle has 3 to `longest` (at most 5) lines each way."""
        self.digits = array("i", digits)
        self.box_of = array("i", box_of)
        self.size = size
        self.longest = longest
        self.most_filled = most_filled
        self.rows = array("i", [0]) * longest
        self.places = array("i", [0]) * size  # by digit, as bits by position in the rectangle
        self.box_cells = array("i", [0]) * size
        self.in_row = array("i", [0]) * 32  # by position: the positions that share its row
        self.in_column = array("i", [0]) * 32
        self.in_box = array("i", [0]) * 32
        self.cell_at = array("i", [0]) * 32
        self.height = self.work = 0

    def locked(self, rows: tuple[int, ...], smallest: int) -> list[int]:
        """The masks of columns that make a locked set of at least `smallest` crossings with these rows."""
        found: list[int] = []
        self.height = len(rows)
        self.smallest = smallest
        self.work = 0
        for index in range(self.height):
            self.rows[index] = rows[index]
        self._widen(0, 0, 0, 0, found)
        return found

    def _widen(self, start: int, columns: int, width: int, filled: int, found: list[int]) -> None:
        count = width * self.height
        if width >= 3 and count >= self.smallest and self._is_locked(width, count - filled):
            found.append(columns)
        if width < self.longest:
            for column in range(start, self.size):
                more = filled
                for index in range(self.height):
                    cell = self.rows[index] * self.size + column
                    self.cell_at[count + index] = cell
                    if not self.digits[cell]:
                        more += 1
                if more <= self.most_filled:
                    self._widen(column + 1, columns | 1 << column, width + 1, more, found)

    def _is_locked(self, width: int, empty: int) -> bool:
        self.work += 1
        count = width * self.height
        first_row = 0
        for column in range(width):
            first_row |= 1 << column * self.height
        for digit in range(self.size):
            self.places[digit] = self.box_cells[digit] = 0
        for position in range(count):
            cell = self.cell_at[position]
            self.box_cells[self.box_of[cell]] |= 1 << position
            for digit in range(self.size):
                self.places[digit] |= (self.digits[cell] >> digit & 1) << position
        for position in range(count):
            row = position % self.height
            self.in_row[position] = first_row << row
            self.in_column[position] = (1 << self.height) - 1 << position - row
            self.in_box[position] = self.box_cells[self.box_of[self.cell_at[position]]]
        spare = empty
        for digit in range(self.size):
            spare -= self._apart(self.places[digit])
        for digit in range(self.size):
            least = self._apart(self.places[digit])
            while spare >= 0 and not self._coverable(self.places[digit], least):
                least += 1
                spare -= 1
        return spare == 0

    def _apart(self, places: int) -> int:
        """Counts some places of which no two share a house: no cover is smaller."""
        count = position = 0
        while places:
            if places >> position & 1:
                places &= ~(self.in_row[position] | self.in_column[position] | self.in_box[position])
                count += 1
            position += 1
        return count

    def _coverable(self, places: int, houses: int) -> bool:
        if not places:
            return True
        if not houses:
            return False
        position = 0
        while not places >> position & 1:
            position += 1
        return (
            self._coverable(places & ~self.in_row[position], houses - 1)
            or self._coverable(places & ~self.in_column[position], houses - 1)
            or self._coverable(places & ~self.in_box[position], houses - 1)
        )
