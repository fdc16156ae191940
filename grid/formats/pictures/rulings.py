"""Measures the lines of a supposed grid, and bends the supposition to fit them.

A segment is one cell's side. Arrays of them are indexed by direction (upright lines, then level ones), by line, and by
the band of cells that the segment is in. Bands run from one before the grid to one after it.
"""

from functools import cached_property
from itertools import product

import cv2
import numpy as np

from whydoku.grid.formats.pictures.arrays import Array, Nodes, Pixels

_CELL = 32  # pixels of a cell in the flattened grid
_PLAY = 4  # how far a line may be from its place
_REACH = 9  # and how far it is looked for
_CELL_LINES, _BOX_LINES = [1, 2, 4, 5, 7, 8], [3, 6]


def _weights(places: Array) -> Array:
    """For each place, counted in cells, the share of each of the ten lines: linear between them, and beyond."""
    before = np.clip(np.floor(places), 0, 8).astype(int)
    part = (places - before)[:, None]
    weights: Array = (np.eye(10)[before] * (1 - part) + np.eye(10)[before + 1] * part).astype(np.float32)
    return weights


_SAMPLES = _weights(np.arange(11 * _CELL) / _CELL - 1)


def _bends() -> tuple[Array, Array]:
    """Each course that a line may take, as its offsets at the middles of the bands and at the ten crossings."""
    shifts, tilts, bows = range(-_REACH, _REACH + 1), range(-8, 9, 2), range(-8, 9, 2)
    terms = np.array(list(product(shifts, tilts, bows)))
    middles, crossings = (terms @ np.vander(at / 4.5 - 1, 3, True).T for at in (np.arange(9) + 0.5, np.arange(10)))
    near = np.abs(middles).max(axis=1) <= _REACH
    return np.rint(middles[near]).astype(int), crossings[near]


_BENDS, _BENDS_AT_CROSSINGS = _bends()


class Sheet:
    """A picture in grey, at every size from which a grid may have to be sampled."""

    def __init__(self, pixels: Pixels) -> None:
        self._levels: list[Array] = [cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)]
        while min(self._levels[-1].shape) > 9 * _CELL:
            self._levels.append(cv2.pyrDown(self._levels[-1]))

    def flattened(self, nodes: Nodes) -> Array:
        """The grid made square, with a cell's width around it."""
        level = int(np.clip(np.log2(cell_side(nodes) / _CELL + 1e-9) + 0.3, 0, len(self._levels) - 1))
        x, y = (_interpolated(((nodes[..., axis] - 0.5) / 2**level).astype(np.float32)) for axis in (0, 1))
        return cv2.remap(self._levels[level], x, y, cv2.INTER_LINEAR, borderValue=(128,))


def _interpolated(values: Array) -> Array:
    """The operator @ would start BLAS threads, which spin for seconds on a busy machine."""
    result: Array = np.einsum("ij,jk->ik", np.einsum("ij,jk->ik", _SAMPLES, values), _SAMPLES.T.copy())
    return result


def cell_side(nodes: Nodes) -> float:
    return float(np.sqrt(cv2.contourArea(nodes[[0, 0, 9, 9], [0, 9, 9, 0]].astype(np.float32)))) / 9


class Rulings:
    def __init__(self, sheet: Sheet, nodes: Nodes) -> None:
        self.sheet, self.nodes = sheet, nodes
        flat = sheet.flattened(nodes).astype(np.float32)
        # An edge counts as far as it runs through all six pieces of a segment, which a digit's strokes seldom do.
        pieces = np.stack([cv2.resize(each, (11 * _CELL, 88), interpolation=cv2.INTER_AREA) for each in (flat, flat.T)])
        self._pieces = pieces.reshape(2, 11, 8, -1)[:, :, 1:-1]
        slopes = np.roll(self._pieces, -1, axis=3) - np.roll(self._pieces, 1, axis=3)
        self._edges = _around_lines(np.maximum(slopes.min(axis=2), -slopes.max(axis=2)).clip(0))
        self._noise = 1 + float(np.percentile(np.abs(slopes[:, 1:-1, ::2, _CELL:-_CELL:3]), 35))
        self._present = self._edges[..., _REACH - _PLAY : _REACH + _PLAY + 1].max(axis=3) > 1.5 * self._noise

    @cached_property
    def share(self) -> float:
        """Of the segments inside the grid, those that are there."""
        return float(self._present[:, 1:-1, 1:-1].mean())

    @cached_property
    def merit(self) -> float:
        """A border and heavy box lines tell the grid from a window that is one cell off."""
        return self.share + 0.1 * float(self._present[:, ::9, 1:-1].mean()) + 0.1 * float(self._boxed.mean())

    @property
    def is_grid(self) -> bool:
        """Faint lines vanish in shaded boxes, so fewer will do where all the box lines are heavy."""
        return self.share >= (0.55 if self._boxed.all() else 0.7)

    @property
    def runs_on(self) -> bool:
        """Whether this is only a part of a larger grid. A Sudoku on squared paper has its boxes to show for itself."""
        beyond = self._present[:, 1:-1, ::10].mean(axis=1) > 0.7
        return bool(beyond.any(axis=1).all() and not self._boxed.all())

    @property
    def irregular(self) -> bool:
        """Whether the heavy lines enclose regions of nine cells that are no boxes, as in a jigsaw."""
        inner = self._heaviness[:, 1:-1]
        upright, level = inner < np.percentile(inner, (30, 85)).mean()
        joined = np.zeros((17, 17), np.uint8)  # the cells, and between them the light segments
        joined[::2, ::2], joined[::2, 1::2], joined[1::2, ::2] = 1, upright.T, level
        regions = cv2.connectedComponents(joined, connectivity=4)[1][::2, ::2]
        shapes = (np.argwhere(regions == region) for region in np.unique(regions))
        return sum(len(cells) == 9 and np.ptp(cells, axis=0).max() > 2 for cells in shapes) >= 3

    @cached_property
    def _heaviness(self) -> Array:
        """The ink across each segment of the grid, beyond the colours of the cells on its two sides."""
        across = _around_lines(np.median(self._pieces, axis=2))[:, :, 1:-1]
        sides = np.stack([across[..., _REACH - 6], across[..., _REACH + 6]])[..., None]
        line = across[..., _REACH - 5 : _REACH + 6]
        ink: Array = np.abs(line - line.clip(sides.min(axis=0), sides.max(axis=0))).sum(axis=3)
        return ink

    @cached_property
    def _boxed(self) -> Array:
        """Whether each of the four box lines is heavier than the cell lines."""
        lines = np.median(self._heaviness, axis=2)
        boxed: Array = lines[:, _BOX_LINES] > 1.25 * np.median(lines[:, _CELL_LINES], axis=1, keepdims=True)
        return boxed

    def fitted(self) -> "Rulings":
        """Moves each line to the gentle curve along which it shows best. Paper is seldom flat."""
        edges = self._edges[:, :, 1:-1]
        seen = edges / (edges + 3 * self._noise + 0.3 * np.median(edges.max(axis=3)))
        # Blurred, so that the two edges of a heavy line make one peak.
        offsets = np.arange(-_REACH, _REACH + 1)
        seen = seen @ np.exp(-((offsets[:, None] - offsets) ** 2) / 18)
        support = seen[:, :, np.arange(9), _BENDS + _REACH].mean(axis=3) - 0.03 * np.abs(_BENDS).mean(axis=1)
        upright, level = _BENDS_AT_CROSSINGS[support.argmax(axis=2)] / _CELL
        down, across = np.gradient(self.nodes, axis=(0, 1))
        return Rulings(self.sheet, self.nodes + across * upright.T[..., None] + down * level[..., None])


def _around_lines(profiles: Array) -> Array:
    """From (direction, band, pixel) to (direction, line, band, offset from the line)."""
    columns = (np.arange(10)[:, None] + 1) * _CELL + np.arange(-_REACH, _REACH + 1)
    return profiles[:, :, columns].transpose(0, 2, 1, 3)
