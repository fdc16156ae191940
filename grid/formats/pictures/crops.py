"""Cuts a grid into upright cells, and prepares them for the network. Training uses the same code."""

import cv2
import numpy as np

from whydoku.grid.formats.pictures.arrays import UNIT_SQUARE, Array, Nodes, Pixels, shrunk

SIDE = 48  # pixels of a crop
MIDDLE = slice(7, SIDE - 7)  # clear of the grid's lines
_MARGIN = 0.02  # of the neighbours
_FAINTEST = 0.2  # of the board's usual ink. Anything fainter is not amplified in full: it may be noise.


def cell_maps(nodes: Nodes) -> list[Array]:
    """For each cell, the homography from the picture to its crop."""
    target = ((UNIT_SQUARE + _MARGIN) * (SIDE / (1 + 2 * _MARGIN))).astype(np.float32)
    corners = np.stack([nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, 1:], nodes[1:, :-1]], axis=2).reshape(81, 4, 2)
    return [cv2.getPerspectiveTransform(quad, target) for quad in corners.astype(np.float32)]


def reduced(pixels: Pixels, nodes: Nodes) -> tuple[Pixels, Nodes]:
    """The picture at the size from which crops are cut, and the grid's place in it."""
    small = shrunk(pixels, 1.2 * SIDE / float(np.linalg.norm(nodes[4, 4] - nodes[4, 5])))
    return small, nodes * np.divide(small.shape[1::-1], pixels.shape[1::-1])


def crops(small: Pixels, nodes: Nodes) -> Array:
    """(81, SIDE, SIDE, 3), from a `reduced` picture."""
    maps = cell_maps(nodes - 0.5)  # OpenCV counts from the middle of a pixel, and nodes from its corner
    cut = (
        cv2.warpPerspective(small, each, (SIDE, SIDE), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
        for each in maps
    )
    return np.stack(list(cut))


def backgrounds(cells: Array) -> Array:
    """(81, 3): the colour of each cell. The rim counts too, since a bold digit can fill half of the middle."""
    found: Array = np.median(cells[:, 3:-3:2, 3:-3:2].reshape(len(cells), -1, 3), axis=1).astype(np.float32)
    return found


def inputs(cells: Array) -> Array:
    """(81, 2, SIDE, SIDE), between -1 and 1, and alike for light and dark themes.

    The first plane is each pixel's distance from its cell's colour, scaled to the cell's own ink. The second is its
    lightness, scaled to the board's ink: it tells a faint stain from print, and a camera's halo from a stroke.
    """
    difference = cells - backgrounds(cells)[:, None, None]
    distance = np.sqrt(np.einsum("nyxc,nyxc->nyx", difference, difference) / 3)
    lightness = difference @ np.array([0.3, 0.55, 0.15], np.float32)
    ink = distance[:, MIDDLE, MIDDLE].max(axis=(1, 2))
    usual = max(float(np.percentile(ink, 88)), 12.0)
    polarity = np.sign(np.sum(lightness[:, MIDDLE, MIDDLE] ** 3))
    own = distance / np.maximum(ink, _FAINTEST * usual)[:, None, None]
    planes: Array = np.stack([own, lightness * (polarity / usual)], axis=1)
    return np.tanh(planes * 1.2, dtype=np.float32)
