"""SK loop and multi-sector locked set: naked subsets that spread over many houses.

Cover each digit's places among n cells with houses. If that takes n houses in all, each puts its digit in the cells.
"""

from collections.abc import Container, Iterator
from itertools import combinations
from typing import NamedTuple

from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.clock import check_time
from whydoku.grid.layout import House, Layout
from whydoku.grid.state import State
from whydoku.kernels.msls import SectorSearch
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.budget import Budget
from whydoku.techniques.cover import open_in_any, sole_count
from whydoku.techniques.exotic.covers import least_covers
from whydoku.techniques.exotic.shapes import homes
from whydoku.techniques.step import Step
from whydoku.techniques.views import places

SK_LOOP, MSLS = "sk-loop", "msls"
MOST_FILLED = 2  # of the pattern's cells
_SHORTEST, _LONGEST, _SMALLEST = 3, 5, 12  # a rectangle's sides, and its crossings
_OPERATIONS = 400_000  # rectangles and sets of rows


class LockedSet(NamedTuple):
    held: int  # the candidates of the cells
    cover: tuple[int, ...]  # units
    houses: tuple[int, ...]  # a loop's, in order; or a rectangle's rows and columns

    @property
    def size(self) -> int:
        return len(self.cover)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        return [write.count(state.layout.cells_of(self.held), self.cover, false=step.eliminations)]


def sk_loops(state: State) -> Iterator[Step]:
    layout, size = state.layout, state.layout.size
    arms = [_arms(state, cell) for cell in range(layout.cell_count)]
    sides = _apart(layout, layout.columns)
    for top, bottom in _apart(layout, layout.rows):
        check_time()
        for left, right in sides:
            corners = (top * size + right, bottom * size + right, bottom * size + left, top * size + left)
            a, b, c, d = (arms[corner] for corner in corners)
            if a.filled + b.filled + c.filled + d.filled > MOST_FILLED:
                continue
            pools = (a.row, a.column, b.column, b.row, c.row, c.column, d.column, d.row)
            empty = a.empty + b.empty + c.empty + d.empty
            if all(pools) and sum(map(int.bit_count, pools)) <= 2 * empty and _links_needed(pools, size) == empty:
                lines = (top, size + right, bottom, size + left)
                ring = tuple(
                    house
                    for pair in zip(lines, corners, strict=True)
                    for house in (pair[0], _box(layout, pair[1]).index)
                )
                yield from _steps(SK_LOOP, state, a.held | b.held | c.held | d.held, ring, ring)


class _Arms(NamedTuple):
    """The other cells of a corner's row and column within its box."""

    row: int  # masks of digits
    column: int
    held: int  # their candidates
    empty: int
    filled: int


def _arms(state: State, corner: int) -> _Arms:
    digits = places(state)
    row, column, box = state.layout.houses_of[corner][:3]
    along, down = (members(line.cell_mask & box.cell_mask ^ 1 << corner) for line in (row, column))
    empty = [cell for cell in along + down if digits[cell]]
    pools = (union(digits[cell] for cell in cells) for cells in (along, down))
    return _Arms(next(pools), next(pools), open_in_any(state, empty), len(empty), len(along + down) - len(empty))


def _apart(layout: Layout, lines: tuple[House, ...]) -> list[tuple[int, int]]:
    """The pairs of parallel lines that share no box, numbered from 0."""
    boxes = [_box(layout, line.cells[0]) for line in lines]
    return [(one, other) for one, other in combinations(range(len(lines)), 2) if boxes[one] is not boxes[other]]


def _box(layout: Layout, cell: int) -> House:
    return layout.houses_of[cell][2]


def _links_needed(pools: tuple[int, ...], size: int) -> int:
    """A house of the ring covers a digit in two neighbouring arms, so a run of k arms takes half of k, rounded up."""
    total = 0
    for digit in range(size):
        before, _, after = "".join(["01"[pool >> digit & 1] for pool in pools]).partition("0")
        total += sum([(len(run) + 1) // 2 for run in (after + before).split("0")])
    return total


def multi_sector_sets(state: State) -> Iterator[Step]:
    """Those with the fewest rows come first."""
    layout, budget = state.layout, Budget(_OPERATIONS)
    box_of = [_box(layout, cell).number - 1 for cell in range(layout.cell_count)]
    search = SectorSearch(places(state)[: layout.cell_count], box_of, layout.size, _LONGEST, MOST_FILLED)
    regular, done = range(3 * layout.size), 0
    for height in range(_SHORTEST, _LONGEST + 1):
        for rows in combinations(range(layout.size), height):
            for columns in map(members, search.locked(rows, _SMALLEST)):
                cells = mask_of(row * layout.size + column for row in rows for column in columns)
                lines = (*rows, *(layout.size + column for column in columns))
                for step in _steps(MSLS, state, state.open & layout.candidates_in(cells), lines, regular):
                    if step.eliminations & ~done:
                        done |= step.eliminations
                        yield step
            budget.spend(search.work + 1)


def _steps(technique: str, state: State, held: int, houses: tuple[int, ...], allowed: Container[int]) -> Iterator[Step]:
    """A digit may have several smallest covers. The first step takes the best of each, and later ones what is left."""
    layout, left = state.layout, state.open
    options = [
        [(cover, _excess(state, held, cover)) for cover in least_covers(layout, held & digit, _LONGEST, allowed)]
        for digit in map(layout.value_mask.__getitem__, layout.values_of(held))
    ]
    while True:
        chosen = [_best(covers, left) for covers in options]
        removed = union(excess for _, excess in chosen)
        if not removed & left:
            return
        left &= ~removed
        units = tuple(unit for cover, _ in chosen for unit in cover)
        yield Step(technique, LockedSet(held, units, houses), eliminations=removed)


def _best(covers: list[tuple[tuple[int, ...], int]], wanted: int) -> tuple[tuple[int, ...], int]:
    return max(covers, key=lambda option: (option[1] & wanted).bit_count())


def _excess(state: State, held: int, cover: tuple[int, ...]) -> int:
    """The cover's candidates outside the cells, and those inside that would use up two of its houses at once."""
    twice = union(state.open_in(one) & state.open_in(other) for one, other in combinations(cover, 2))
    return open_in_any(state, cover) & ~held | twice


def _locked_cells(shown: VerifiedStep) -> tuple[set[str], set[str]]:
    """The cells and the houses of a proof that counts cells against digits in houses; else both empty."""
    line = sole_count(shown, len(shown.lines[0].at_least))
    if line is None or any(fact.kind != "cell" for fact in line.at_least):
        return set(), set()
    if any(fact.kind not in ("row", "column", "box") for fact in line.at_most):
        return set(), set()
    return {fact.place for fact in line.at_least}, {fact.place for fact in line.at_most}


def is_sk_loop(shown: VerifiedStep) -> bool:
    book = shown.book
    cells, cited = _locked_cells(shown)
    rows, columns, boxes = ({homes(book, cell)[kind] for cell in cells} for kind in range(3))
    if len(boxes) != 4:
        return False
    area = {cell for box in boxes for cell in book.houses[box]}
    for across in combinations(rows, 2):
        for down in combinations(columns, 2):
            in_rows, in_columns = ({cell for line in lines for cell in book.houses[line]} for lines in (across, down))
            loop = (in_rows ^ in_columns) & area
            if (
                {homes(book, corner)[2] for corner in in_rows & in_columns} == boxes
                and cited <= {*across, *down, *boxes}
                and _all_but_filled(cells, loop)
            ):
                return True
    return False


def is_msls(shown: VerifiedStep) -> bool:
    book = shown.book
    cells, _ = _locked_cells(shown)
    rows, columns = ({homes(book, cell)[kind] for cell in cells} for kind in range(2))
    crossings = {cell for row in rows for cell in book.houses[row] if homes(book, cell)[1] in columns}
    return min(len(rows), len(columns)) >= _SHORTEST and _all_but_filled(cells, crossings)


def _all_but_filled(cells: set[str], frame: set[str]) -> bool:
    """The cells are those of the frame, less a few. On a shortened path those few may not be filled yet."""
    return cells <= frame and len(frame - cells) <= MOST_FILLED
