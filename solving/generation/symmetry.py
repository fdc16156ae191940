"""Equivalent copies of a plain grid: digits relabelled, lines shuffled, perhaps transposed."""

from random import Random

from whydoku.grid.bits import mask_of, members
from whydoku.grid.layout import Layout
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import Rules


def can_shuffle(layout: Layout) -> bool:
    return layout.rules == Rules(layout.size, layout.rules.box)


class Shuffle:
    def __init__(self, layout: Layout, rng: Random) -> None:
        size = layout.size
        height, width = layout.rules.box or (size, size)
        rows, columns = _lines(size, height, rng), _lines(size, width, rng)
        digits = rng.sample(range(size), size)
        transposed = height == width and rng.random() < 0.5
        cells = [column * size + row if transposed else row * size + column for row in rows for column in columns]
        self._image = [cell * size + digit for cell in cells for digit in digits]

    def candidates(self, mask: int) -> int:
        return mask_of(self._image[candidate] for candidate in members(mask))

    def puzzle(self, puzzle: Puzzle) -> Puzzle:
        givens, entries, removed = map(self.candidates, (puzzle.givens, puzzle.entries, puzzle.removed))
        return Puzzle(puzzle.layout, givens, entries, removed)


def _lines(size: int, per_band: int, rng: Random) -> list[int]:
    bands = rng.sample(range(0, size, per_band), size // per_band)
    return [first + offset for first in bands for offset in rng.sample(range(per_band), per_band)]
