"""Makes a grid of a run of rows, or says what is wrong with it. It never pads a row and never drops a cell."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whydoku.grid.bits import members, union
from whydoku.grid.errors import InputError
from whydoku.grid.formats.readers.cells import from_cells
from whydoku.grid.formats.readers.cuts import Cells, cuts
from whydoku.grid.formats.readers.feed import Numbered, Record, attempt, failed
from whydoku.grid.formats.readers.labels import counts_columns, names_columns, unlabelled
from whydoku.grid.formats.readers.lines import read_cells
from whydoku.grid.formats.readers.rows import stroke_of
from whydoku.grid.formats.readers.tall import keypads, unfolded
from whydoku.grid.formats.symbols import SIZES
from whydoku.grid.puzzle import Puzzle


class Reading(NamedTuple):
    size: int
    rows: Sequence[Numbered]
    cells: Cells

    @property
    def whole(self) -> bool:
        """Whether the rows come to one grid or several, whatever is in them."""
        return bool(self.rows) and len(self.rows) % self.size == 0

    @property
    def fitting(self) -> int:
        return sum(len(row) == self.size for row in self.cells)

    def records(self) -> Iterator[Record]:
        first = self.rows[0][0]
        if not self.whole:
            yield failed(first, self._fault())
            return
        for top in range(0, len(self.rows), self.size):
            yield attempt(self.rows[top][0], self._grid, slice(top, top + self.size))

    def _fault(self) -> InputError:
        if len(self.rows) == 1 and not self.fitting:
            return InputError("read.line-length", found=len("".join(self.cells[0])), wanted=81)
        key = "read.one-row" if len(self.rows) == 1 else "read.row-count"
        return InputError(key, found=len(self.rows), wanted=self.size)

    def _grid(self, part: slice) -> Puzzle:
        rows, cells = self.rows[part], self.cells[part]
        for row, ((line, _), found) in enumerate(zip(rows, cells, strict=True), 1):
            if len(found) != self.size:
                raise InputError("read.row-length", line=line, row=row, found=len(found), wanted=self.size)
        box = _drawn_box([text for _, text in rows], self.size)
        puzzle = from_cells([cell for row in cells for cell in row], box, [line for line, _ in rows])
        for row in (0, self.size - 1):
            if counts_columns(rows[row][1]) and _is_foreign(puzzle, row):
                raise InputError("read.heading", line=rows[row][0], found=self.size - 1, wanted=self.size)
        return puzzle


def reading_of(rows: Sequence[Numbered]) -> Reading:
    """The rows as they stand if that makes whole grids, or else without the lines around them that are not rows."""
    rows = _without_borders(rows)
    if len(rows) > 1 and (board := unfolded(rows[0][1], [text for _, text in rows[1:]])):
        rows = [(rows[index + 1][0], text) for index, text in board]
    elif board := keypads([text for _, text in rows]):
        rows = [(rows[index][0], text) for index, text in board]
    rows = [row for row in rows if not names_columns(row[1])]
    if len(rows) > 1 and all("|" in text for _, text in rows[1:]) and "|" not in rows[0][1]:
        rows = rows[counts_columns(rows[0][1]) :]  # outside the bars, "1 2 ... 9" can only be a heading
    if not rows:
        return Reading(9, [], [])
    plain = _best_cut(rows)
    if plain.whole and plain.fitting == len(rows):
        return plain
    for fewer in _trimmings(rows, plain):
        if 0 < len(fewer) < len(rows) and (reading := _best_cut(fewer)).whole:
            return reading
    if len(rows) > 1 and counts_columns(rows[0][1]) and unlabelled([text for _, text in rows[1:]]):
        return _best_cut(rows[1:])
    return plain


def as_lines(rows: Sequence[Numbered]) -> list[Record] | None:
    """Rows that are really lines: 4x4 puzzles of 16 cells each, or one long line that was wrapped."""
    words = [text.split()[0] if text.strip() else "" for _, text in rows]
    if all(re.fullmatch(r"[0-4.*_x-]{16}", word) for word in words) and (
        len(rows) != 16 or all(re.search("[1-4]", word) for word in words)
    ):
        return [attempt(line, read_cells, word) for (line, _), word in zip(rows, words, strict=True)]
    if len(rows) == 1 and re.fullmatch(r"\s*(?:[0-4.] *){16}|\s*(?:[0-6.]{6} *){6}", rows[0][1]):
        return [attempt(rows[0][0], read_cells, "".join(rows[0][1].split()))]
    joined = "".join(text.strip() for _, text in rows)
    if len(rows) < 6 and re.fullmatch(r"[0-9.]{81}", joined) and len(set(map(len, words[:-1]))) == 1:
        return [attempt(rows[0][0], read_cells, joined)]
    return None


def _is_foreign(puzzle: Puzzle, row: int) -> bool:
    """Whether this is the only full row, and clashes with the others more often than one slip would explain."""
    layout, size = puzzle.layout, puzzle.layout.size
    others = [puzzle.givens & layout.candidates_in((1 << size) - 1 << top) for top in range(0, size * size, size)]
    own = others.pop(row)
    clashing = union(layout.conflicts[digit] for digit in members(own)) & puzzle.givens & ~own
    return clashing.bit_count() > 1 and all(other.bit_count() < size for other in others)


def _without_borders(rows: Sequence[Numbered]) -> Sequence[Numbered]:
    """A line of dashes is a row only among rows whose blanks are dashes."""
    strokes = [stroke_of(text) for _, text in rows]
    others = "".join(text for (_, text), stroke in zip(rows, strokes, strict=True) if stroke is None)
    if not others:
        return rows if len(rows) in SIZES else []
    return [
        row
        for row, stroke in zip(rows, strokes, strict=True)
        if stroke is None or (stroke in others.replace("||", " ") and not re.search(r"\.|(?<!\d)0", others))
    ]


def _trimmings(rows: Sequence[Numbered], plain: Reading) -> Iterator[Sequence[Numbered]]:
    def is_heading(index: int) -> bool:
        return counts_columns(rows[index][1])

    def is_title(index: int) -> bool:
        if re.match(r"(?:[^,;|\t]*[,;|\t]){3}.*\d", rows[index][1]):  # a title would stand in the first field
            return False
        return 2 * len("".join(plain.cells[index])) <= plain.size + 1 and len(plain.cells[index]) != plain.size

    top, bottom = is_heading(0) or is_title(0), is_heading(-1) or is_title(-1)
    if top:
        yield rows[1:]
    if bottom:
        yield rows[:-1]
    if top and bottom:
        yield rows[1:-1]
    yield [row for row in rows if row[1].strip(". ") or row[1].count(".") < 2 * plain.size]  # borders of dots
    empty = [not text.strip(',;|\t" ') or bool(stroke_of(text)) for _, text in rows]
    if len(rows) == 11 and empty[3] and empty[7]:
        yield [*rows[:3], *rows[4:7], *rows[8:]]  # spacers between the bands
    if any(empty) and len(rows) > plain.size:
        # Only if every empty row has to go is there no doubt about which do.
        filled = [row for row, is_empty in zip(rows, empty, strict=True) if not is_empty]
        yield filled
        if filled and counts_columns(filled[0][1]):
            yield filled[1:]
        if empty[0] != empty[-1] and len(rows) < 2 * plain.size:
            kept = slice(-plain.size, None) if empty[0] else slice(plain.size)
            if empty[kept].count(False) == len(filled):
                yield rows[kept]


def _best_cut(rows: Sequence[Numbered]) -> Reading:
    texts = [text for _, text in rows]
    readings = []
    for labelled, version in enumerate(filter(None, (texts, unlabelled(texts)))):
        for cells in cuts(version):
            width, count = Counter(map(len, cells)).most_common(1)[0]
            size = width if width in SIZES else len(rows) if len(rows) in SIZES else 9
            reading = Reading(size, [(line, text) for (line, _), text in zip(rows, version, strict=True)], cells)
            off = sum(abs(len(row) - size) for row in cells)
            fit = (2 * count > len(rows) and width in SIZES, len(rows) == size, reading.whole, reading.fitting)
            readings.append(((*fit, -off, -labelled), reading))
    return max(readings, key=lambda scored: scored[0])[1]


def _drawn_box(texts: Sequence[str], size: int) -> tuple[int, int] | None:
    """The boxes that the bars in the rows mark out. Bars that wander from row to row draw a jigsaw."""
    shapes = set()
    if len({tuple(bar.start() for bar in re.finditer(r"\|", text)) for text in texts}) == 1:
        texts = [text for text in texts if ":" not in text]  # straight bars; these would count as cells
    for text in texts:
        parts = text.strip().strip("|").split("|")
        spaced = [len(part.split()) for part in parts]
        counts = spaced if sum(spaced) == size else [len("".join(part.split())) for part in parts]
        if len(parts) > 1 and sum(counts) == size:
            shapes.add(tuple(filter(None, counts)))
    if len(shapes) > 2:
        raise InputError("read.drawn-regions")
    shape = shapes.pop() if len(shapes) == 1 else ()
    return (len(shape), shape[0]) if len(set(shape)) == 1 and 1 < len(shape) < size else None
