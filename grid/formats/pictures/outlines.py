"""Guesses where a grid may be. Any square in the picture may be the grid, its middle box, or one of its cells or boxes.

So a grid is still found without an outer border, with broken lines, or as loose tiles. `rulings` tests the guesses.
"""

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np

from whydoku.grid.formats.pictures.arrays import UNIT_SQUARE, Array, Pixels, Quad, projected, shrunk

_LONGEST_SIDES = (1800, 900, 450)  # thin lines on a large screen need the first, and a blurred photo the last
_SMALLEST_CELL = 10  # pixels
_MOST_SQUARES = 500
_MOST_LARGE = 6
_MOST_LATTICES = 4
_MOST_WINDOWS = 9


def guesses(pixels: Pixels) -> Iterator[Quad]:
    height, width = pixels.shape[:2]
    if 0.7 < width / height < 1.4:
        yield UNIT_SQUARE * (width, height)
    for side in sorted({min(side, max(width, height)) for side in _LONGEST_SIDES}, reverse=True):
        pixels, factor = shrunk(pixels, side / max(pixels.shape[:2])), side / max(width, height)
        for lines in _line_masks(pixels):
            squares = _squares(lines)
            for quad in (*_from_large(squares), *_from_lattices(squares)):
                yield quad / factor


def _line_masks(pixels: Pixels) -> Iterator[Array]:
    """Any change of colour, for a screenshot; then what is darker or lighter than its surroundings, for a photo."""
    change = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    yield cv2.bitwise_not(cv2.inRange(change, np.zeros(3), np.full(3, 5.0)))
    grey = cv2.GaussianBlur(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), (3, 3), 0)
    for sheet in (grey, cv2.bitwise_not(grey)):
        yield cv2.adaptiveThreshold(sheet, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 15, 3)


def _squares(lines: Array) -> Array:
    """The outlines that are roughly square, as quads, largest first."""
    found = []
    for contour in cv2.findContours(lines, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        _, _, width, height = cv2.boundingRect(contour)
        if min(width, height) < max(_SMALLEST_CELL, 0.55 * max(width, height)):
            continue
        hull = cv2.convexHull(contour)
        area = cv2.contourArea(hull)
        if len(hull) < 4 or area < 0.45 * width * height:
            continue
        corners = cv2.approxPolyN(hull, 4, ensure_convex=True).reshape(-1, 2).astype(np.float32)
        if len(corners) == 4 and area > 0.88 * cv2.contourArea(corners):
            found.append((area, _clockwise(corners)))
    found.sort(key=lambda each: -each[0])
    return np.array([quad for _, quad in found[:_MOST_SQUARES]], np.float32).reshape(-1, 4, 2)


def _clockwise(corners: Array) -> Quad:
    x, y = (corners - corners.mean(axis=0)).T
    return corners[np.argsort(np.arctan2(y, x))]


def _from_large(squares: Array) -> Iterator[Quad]:
    for quad in squares[:_MOST_LARGE]:
        yield quad
        yield projected(UNIT_SQUARE * 3 - 1, cv2.getPerspectiveTransform(UNIT_SQUARE, quad))


def _from_lattices(squares: Array) -> Iterator[Quad]:
    """Squares of one size that stand side by side give a lattice. The grid is its fullest 9x9 or 3x3 window."""
    centres = squares.mean(axis=1)
    for places in sorted(_groups(squares, centres), key=len, reverse=True)[:_MOST_LATTICES]:
        seen = np.array(list(places.values()), np.float32)
        if np.linalg.matrix_rank(seen - seen[0]) < 2:
            continue
        if (fitted := _extended(seen, list(places), squares, centres)) is None:
            continue
        homography, taken = fitted
        for size in (9, 3) if len(places) <= 24 else (9,):
            for corner in _windows(taken, size):
                yield projected(UNIT_SQUARE * size + corner - 0.5, homography)


def _groups(squares: Array, centres: Array) -> Iterator[dict[int, Array]]:
    """Squares that are joined through neighbours, each with its column and row."""
    first, second, third, fourth = squares.transpose(1, 0, 2)
    axes = np.stack([second - first + third - fourth, fourth - first + third - second], axis=1) / 2
    sides = np.sqrt(np.abs(np.linalg.det(axes)))
    offsets = (centres[None] - centres[:, None]) @ np.linalg.pinv(axes)  # from each square, in its own sides
    x, y = np.abs(offsets[..., 0]), np.abs(offsets[..., 1])
    beside = (np.abs(np.maximum(x, y) - 1.2) < 0.3) & (np.minimum(x, y) < 0.2)
    beside &= np.abs(np.log(sides[None] / sides[:, None])) < 0.2
    left = set(range(len(squares)))
    while left:
        queue = [min(left)]
        places = {queue[0]: np.zeros(2)}
        for square in queue:
            left.discard(square)
            for other in np.flatnonzero(beside[square]).tolist():
                if other in left and other not in places:
                    places[other] = places[square] + np.rint(offsets[square, other] / 1.2)
                    queue.append(other)
        if len(places) >= 4:
            yield places


def _extended(seen: Array, members: list[int], squares: Array, centres: Array) -> tuple[Array, Array] | None:
    """Fits the lattice, and takes in like squares ever further out. Gives its homography and the places taken."""
    found, low, high = centres[members], seen.min(axis=0), seen.max(axis=0)
    for reach in (2, 4, 8, 8):
        if len(seen) >= 9 and np.ptp(seen, axis=0).min() >= 2:
            homography = cv2.findHomography(seen, found)[0]
        else:  # too few to show perspective
            affine = np.linalg.lstsq(np.c_[seen, np.ones(len(seen))], found, rcond=None)[0]
            homography = np.vstack([affine.T, [0, 0, 1]])
        if homography is None or abs(np.linalg.det(homography)) < 1:
            return None
        corners = projected(squares, np.linalg.inv(homography))
        middles = corners.mean(axis=1)
        places, sizes = np.rint(middles), np.ptp(corners, axis=1)
        fits = (np.abs(middles - places) < 0.2) & (np.abs(sizes - 0.9) < 0.3)
        fits = (fits & (places >= low - reach) & (places <= high + reach)).all(axis=1)
        if fits.sum() < 4:
            return None
        seen, found = places[fits], centres[fits]
    return homography, np.unique(seen, axis=0)


def _windows(taken: Array, size: int) -> list[Array]:
    """The first column and row of the windows that hold the most places, or nearly."""
    low, high = taken.min(axis=0).astype(int), taken.max(axis=0).astype(int) - size + 1
    corners = np.array(list(product(*(range(min(ends), max(ends) + 1) for ends in zip(low, high, strict=True)))))
    within = taken[None] - corners[:, None]
    counts = ((within >= 0) & (within < size)).all(axis=2).sum(axis=1)
    best = np.argsort(-counts, kind="stable")[:_MOST_WINDOWS]
    return [corners[at] for at in best if counts[at] >= max(0.85 * counts.max(), size)]
