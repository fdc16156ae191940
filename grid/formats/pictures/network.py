"""Runs the small network that says what is in each cell. tools/pictures/train.py makes it."""

import os
from typing import NamedTuple

import cv2
import numpy as np

from whydoku.grid.formats.pictures.arrays import Array
from whydoku.grid.formats.pictures.crops import inputs

MODEL = os.path.join(os.path.dirname(__file__), "cells.onnx")


class Beliefs(NamedTuple):
    """Probabilities, by cell."""

    digits: Array  # (81, 10): no digit alone in the middle, then each digit
    turned: Array  # something that is no upright digit
    marks: Array  # (81, 9)
    handwritten: Array
    caged: Array
    lined: Array
    heights: Array  # no probability: the lone digit's height, as a part of the cell


class Network:
    def __init__(self) -> None:
        # From bytes, since OpenCV cannot open every path on Windows.
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(MODEL, np.uint8))

    def __call__(self, cells: Array) -> Beliefs:
        self._net.setInput(inputs(cells))
        facts, spots = self._net.forward(["facts", "marks"])
        odds = np.exp(facts[:, :11] - facts[:, :11].max(axis=1, keepdims=True))
        classes = odds / odds.sum(axis=1, keepdims=True)
        marks, (handwritten, caged, lined) = _chance(spots.max(axis=(2, 3))), _chance(facts[:, 11:14]).T
        return Beliefs(classes[:, :10], classes[:, 10], marks, handwritten, caged, lined, np.exp(facts[:, 14] - 1))


def _chance(logits: Array) -> Array:
    chances: Array = (1 + np.tanh(logits / 2)) / 2
    return chances
