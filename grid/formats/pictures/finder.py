"""Finds the 9x9 grids in a picture."""

import cv2
import numpy as np

from whydoku.grid.errors import InputError
from whydoku.grid.formats.pictures.arrays import UNIT_SQUARE, Array, Nodes, Pixels, projected
from whydoku.grid.formats.pictures.outlines import guesses
from whydoku.grid.formats.pictures.rulings import Rulings, Sheet, cell_side

SMALLEST_CELL = 14  # pixels
_CROSSINGS = np.stack(np.meshgrid(np.arange(10), np.arange(10)), axis=-1) / 9
_WORTH_FITTING = 0.4  # of its segments must show in a guess
_MOST_FITTED = 5  # guesses at one place
_MOST_PLACES = 4


def find_grids(pixels: Pixels) -> list[Rulings]:
    """Largest first. Raises InputError if there is none that can be read."""
    sheet = Sheet(pixels)
    tried = (Rulings(sheet, nodes) for nodes in _distinct_guesses(pixels))
    left = sorted((each for each in tried if each.share >= _WORTH_FITTING), key=lambda each: -each.merit)
    grids = []
    for _ in range(_MOST_PLACES):
        if here := [each for each in left if _overlap(each.nodes, left[0].nodes)]:
            grids.append(max((each.fitted().fitted() for each in here[:_MOST_FITTED]), key=lambda each: each.merit))
            left = [each for each in left if each not in here]
    grids = sorted((each for each in grids if each.is_grid), key=lambda each: -cell_side(each.nodes))
    if not grids:
        raise InputError("pictures.no-grid")
    if grids[0].runs_on:
        raise InputError("pictures.other-size")
    side = cell_side(grids[0].nodes)
    if side < SMALLEST_CELL:
        raise InputError("pictures.too-small", found=round(side), least=SMALLEST_CELL)
    if _overhang(grids[0].nodes, pixels) > 0.4 * side:
        raise InputError("pictures.cut-off")
    return grids


def _distinct_guesses(pixels: Pixels) -> list[Nodes]:
    found: list[Nodes] = []
    for quad in guesses(pixels):
        nodes = projected(_CROSSINGS, cv2.getPerspectiveTransform(UNIT_SQUARE, quad.astype(np.float32)))
        side = cell_side(nodes)
        plausible = side > SMALLEST_CELL / 2 and _overhang(nodes, pixels) < 3 * side
        if plausible and (not found or np.abs(np.array(found) - nodes).max(axis=(1, 2, 3)).min() > 0.08 * side):
            found.append(nodes)
    return found


def _overhang(nodes: Nodes, pixels: Pixels) -> float:
    """How far the grid reaches out of the picture."""
    return float(np.maximum(-nodes, nodes - pixels.shape[1::-1]).max())


def _overlap(first: Nodes, second: Nodes) -> bool:
    apart: Array = first.mean(axis=(0, 1)) - second.mean(axis=(0, 1))
    return bool(np.abs(apart).max() < 3.5 * (cell_side(first) + cell_side(second)))
