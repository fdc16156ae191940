"""The arrays that pass between the stages."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Pixels = Array  # (height, width, 3): red, green and blue bytes
Quad = Array  # (4, 2): corners as x and y, clockwise from the top left
Nodes = Array  # (10, 10, 2): where a grid's lines cross, by row and column

UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)


def projected(points: Array, homography: Array) -> Array:
    return cv2.perspectiveTransform(points.reshape(-1, 1, 2).astype(np.float32), homography).reshape(points.shape)


def shrunk(pixels: Pixels, factor: float) -> Pixels:
    """Averaged down, so that no thin line is lost between samples. It is never enlarged."""
    if factor >= 1:
        return pixels
    size = max(round(pixels.shape[1] * factor), 1), max(round(pixels.shape[0] * factor), 1)
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
