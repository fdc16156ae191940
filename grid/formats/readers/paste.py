"""Gathers rows into grids, and the grids and moves of one paste into one position."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from whydoku.grid.errors import InputError
from whydoku.grid.formats.patterns import deferred
from whydoku.grid.formats.readers.cells import from_digits, with_marks
from whydoku.grid.formats.readers.feed import Numbered, Record, attempt, failed
from whydoku.grid.formats.readers.grids import Reading, as_lines, reading_of
from whydoku.grid.formats.readers.labels import counts_columns
from whydoku.grid.formats.readers.rows import PLAIN_ROW
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import SYMBOLS

MOVE = deferred(r"I(\d\d)(\d)|E(\d\d)(\d\d\d)")
_LONGEST_RUN = 3600  # rows held at once; every size divides it
_SHORTEST_STRAY = 8  # a lone line with fewer cells is a title, such as a year


class Paste:
    """Every method yields the records that are now certain to be finished."""

    def __init__(self) -> None:
        self.run: list[Numbered] = []  # rows with no gap between them
        self.stray: InputError | None = None  # what to say if the input turns out to hold nothing else
        self._part: list[Numbered] = []  # earlier runs, such as bands, that are too few rows for a grid
        self._held: list[Record] = []  # grids that a later one may turn out to continue
        self._marked_at = 0  # the line of the first pencil grid
        self._continues = False
        self._simple_sudoku = False

    @property
    def busy(self) -> bool:
        return bool(self.run or self._part or self._held)

    def row(self, row: Numbered) -> Iterator[Record]:
        self.run.append(row)
        if len(self.run) == _LONGEST_RUN:
            yield from self.gap()

    def border(self, text: str) -> None:
        self._simple_sudoku |= text.strip().startswith("*--")

    def state_follows(self) -> Iterator[Record]:
        """At the `[State]` line of an .sdk file."""
        yield from self._close_grid()
        self._continues = True

    def mark(self, line: int, rows: Sequence[str]) -> Iterator[Record]:
        """At the `[PencilMarks]` section of an .sdk file."""
        yield from self._amend(line, _marked, rows)

    def refuse(self, line: int, rule: str) -> Iterator[Record]:
        """At a section that states a rule."""
        yield from self._close_grid()
        self._held[-1:] = [failed(line, InputError("read.other-rules", rules=rule))]

    def move(self, line: int, text: str) -> Iterator[Record]:
        yield from self._amend(line, _moved, text)

    def _amend(self, line: int, change: Callable[..., Puzzle], how: object) -> Iterator[Record]:
        yield from self._close_grid()
        if self._held and isinstance(last := self._held[-1].content, Puzzle):
            self._held[-1] = Record(self._held[-1].line, attempt(line, change, last, how).content)

    def gap(self) -> Iterator[Record]:
        run, self.run = self.run, []
        if not run:
            return
        plain = not self._part and len(run) % 9 == 0 and all(PLAIN_ROW.fullmatch(text) for _, text in run)
        if plain and "123456789" not in (run[0][1].replace(" ", ""), run[-1][1].replace(" ", "")):
            for top in range(0, len(run), 9):
                digits = "".join([text for _, text in run[top : top + 9]]).replace(" ", "")
                yield from self._hold(Record(run[top][0], from_digits(digits)), marked=False)
            return
        if self._part:
            both = reading_of(self._part + run)
            if len(both.rows) > both.size or (len(run) > 3 and len(both.rows) > len(run) == reading_of(run).size):
                yield from self._close_part()
        if not self._part and (lines := as_lines(run)):
            yield from self.end()
            yield from lines
            return
        self._part += run
        reading = reading_of(self._part)
        # Under what may be a heading, one more row can still come.
        if len(reading.rows) >= reading.size + counts_columns(self._part[0][1]) or len(self._part) >= _LONGEST_RUN:
            yield from self._close_part(reading)

    def end(self) -> Iterator[Record]:
        """At anything that is no part of a grid."""
        yield from self._close_grid()
        yield from self._release()
        self._continues = self._simple_sudoku = False

    def joined(self, first: Record, second: Record) -> Record | None:
        """One position, if these are a puzzle and the first pencil grid, in either order, and they agree."""
        givens, marks = (second, first) if first.line == self._marked_at else (first, second)
        if marks.line == self._marked_at and _continues(givens.content, marks.content):
            return Record(first.line, _stacked(givens, marks).content)
        return None

    def _close_grid(self) -> Iterator[Record]:
        yield from self.gap()
        yield from self._close_part()

    def _close_part(self, reading: Reading | None = None) -> Iterator[Record]:
        part, self._part = self._part, []
        if not part or not (reading := reading or reading_of(part)).rows:
            return
        cells = [cell for row in reading.cells for cell in row]
        if not reading.whole and (
            not any(cells)
            or (len(reading.rows) == 1 and (len("".join(cells)) < _SHORTEST_STRAY or counts_columns(part[0][1])))
        ):
            error = next(reading.records()).content
            self.stray = self.stray or (error if isinstance(error, InputError) else None)
            return
        for record in reading.records():
            yield from self._hold(record, marked=reading.size <= 9 and sum(len(cell) > 1 for cell in cells) > 1)

    def _hold(self, record: Record, *, marked: bool) -> Iterator[Record]:
        """Simple Sudoku and HoDoKu copy a position as the givens, then the current digits, then the marks."""
        self._marked_at = self._marked_at or record.line * marked
        if self._continues and self._held and (position := _with_state(self._held[-1], record)):
            self._held[-1], self._continues = position, False
            return
        if not self._held or not _continues(self._held[-1].content, record.content):
            yield from self._release()
        elif marked:
            self._held = [_stacked(self._held[0], record)]
            yield from self._release()
            return
        elif len(self._held) == 2:
            yield self._held.pop(0)
        self._held.append(record)
        if marked:
            yield from self._release()

    def _release(self) -> Iterator[Record]:
        held, self._held = self._held, []
        if len(held) == 2 and self._simple_sudoku and _is_progress(held[0].content, held[1].content):
            held = [_stacked(*held)]
        yield from held


def is_solution(puzzle: Record, filled: Record, *, announced: bool) -> bool:
    """Unless a word has announced it, a filled grid after another filled one is a record of its own."""
    before, after = puzzle.content, filled.content
    if isinstance(before, InputError) or isinstance(after, InputError):
        return False
    if not announced and not before.givens.bit_count() < after.givens.bit_count() == after.layout.cell_count:
        return False
    return _continues(before.bare(), after) and after.start().solved


def _continues(before: Puzzle | InputError, after: Puzzle | InputError) -> bool:
    if isinstance(before, InputError) or isinstance(after, InputError):
        return False
    return (
        before.layout is after.layout
        and bool(before.givens)
        and not before.givens & ~after.givens
        and not before.removed
    )


def _is_progress(before: Puzzle | InputError, after: Puzzle | InputError) -> bool:
    """The same grid again, or its solution, is no position in it."""
    return isinstance(after, Puzzle) and before != after and after.givens.bit_count() < after.layout.cell_count


def _stacked(first: Record, last: Record) -> Record:
    if isinstance(first.content, InputError) or isinstance(last.content, InputError):
        return last
    givens, position = first.content.givens, last.content
    return Record(first.line, replace(position, givens=givens, entries=(position.givens | position.entries) & ~givens))


def _with_state(puzzle: Record, state: Record) -> Record | None:
    """A saved state may repeat the givens or leave them out, but it cannot change them."""
    before, after = puzzle.content, state.content
    if isinstance(before, InputError) or isinstance(after, InputError):
        return puzzle if isinstance(before, InputError) else state
    if before.layout is not after.layout:
        return None
    for cell in before.layout.cells_of(after.givens & ~before.givens):
        if before.givens & before.layout.unit_mask[cell]:
            return failed(state.line, InputError("usage.givens-differ", cell=before.layout.cell_names[cell]))
    return _stacked(puzzle, state)


def _marked(puzzle: Puzzle, rows: Sequence[str]) -> Puzzle:
    """A field of digits for each cell, apart by commas."""
    layout, size = puzzle.layout, puzzle.layout.size
    fields = [[field.strip() for field in row.split(",")] for row in rows]
    cells = [field for row in fields for field in row[:size]]
    is_square = len(fields) == size and all(len(row) >= size and not any(row[size:]) for row in fields)
    if not is_square or not set("".join(cells)) <= set(SYMBOLS[:size]):
        raise InputError("read.field", format=".sdk", key="[PencilMarks]")
    marks = {cell: sum({1 << cell * size + SYMBOLS.index(mark) for mark in text}) for cell, text in enumerate(cells)}
    return with_marks(layout, puzzle.givens, puzzle.entries, {cell: mask for cell, mask in marks.items() if mask})


def _moved(puzzle: Puzzle, text: str) -> Puzzle:
    """`I045` places 5 in cell 04, and `I040` clears that cell. `E18002` removes 2 from cell 18."""
    layout, move = puzzle.layout, MOVE.fullmatch(text)
    cell, digit = (int(move[1] or move[3]), int(move[2] or move[4])) if move else (layout.cell_count, 0)
    if cell >= layout.cell_count or digit > layout.size or layout.unit_mask[cell] & puzzle.givens:
        raise InputError("read.move", move=text)
    candidate = 1 << layout.candidate(cell, digit) if digit else 0
    if text[0] == "E":
        return replace(puzzle, removed=puzzle.removed | candidate)
    entries = puzzle.entries & ~layout.unit_mask[cell] | candidate
    return replace(puzzle, entries=entries, removed=puzzle.removed & ~candidate)
