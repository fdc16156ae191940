"""From pixels to a reading. Each cell is judged by its looks alone: the rules of Sudoku never choose a digit."""

import numpy as np

from whydoku.grid.errors import InputError
from whydoku.grid.formats.pictures import styles
from whydoku.grid.formats.pictures.arrays import Array, Nodes, Pixels
from whydoku.grid.formats.pictures.crops import crops, reduced
from whydoku.grid.formats.pictures.finder import find_grids
from whydoku.grid.formats.pictures.network import Beliefs, Network
from whydoku.grid.formats.pictures.reading import Cell, Reading

_SURE_OF_DIGIT = 0.9
_SURE_OF_MARK = 0.8
_TALLEST_MARK = 0.33  # of a cell
_MOST_UNSURE = 30  # large digits
# Each cell is cut several times, a little to one side. A chance error seldom survives, and leaves a doubt if it does.
_NUDGES = ((0, 0), (0.03, 0.015), (-0.015, 0.03), (-0.03, -0.015), (0.015, -0.03))


def recognised(pixels: Pixels) -> Reading:
    grid, *others = find_grids(pixels)
    network = Network()
    pixels, nodes = reduced(pixels, grid.nodes)
    nodes = _upright(network, pixels, nodes)
    down, across = np.gradient(nodes, axis=(0, 1))
    looks = [network(crops(pixels, nodes + across * x + down * y)) for x, y in _NUDGES]
    beliefs = Beliefs(*(np.mean(each, axis=0) for each in zip(*looks, strict=True)))

    if (beliefs.digits.max(axis=1) < _SURE_OF_DIGIT).sum() > _MOST_UNSURE:
        raise InputError("pictures.illegible")
    digits, marks, doubtful = _contents(beliefs)
    cut = crops(pixels, nodes)
    entries = styles.entries(cut, digits, beliefs.handwritten)
    cells = (
        Cell(int(digits[at]), bool(entries[at]), tuple((np.flatnonzero(marks[at]) + 1).tolist()), bool(doubtful[at]))
        for at in range(81)
    )
    seen = {
        "cages": (beliefs.caged > 0.9).sum() >= 6,
        "lines": (beliefs.lined > 0.8).sum() >= 4 or styles.shaded_diagonals(cut),
        "regions": grid.irregular,
        "grids": bool(others),
    }
    if not (digits.any() or marks.any() or seen["cages"]):  # a killer needs no digit, and its cages are the news
        raise InputError("pictures.empty")
    return Reading(tuple(cells), tuple(kind for kind, there in seen.items() if there))


def _contents(beliefs: Beliefs) -> tuple[Array, Array, Array]:
    """By cell: the large digit or 0, whether each digit is marked, and whether any of that is in doubt.

    One app's digits are as small as another's marks, so a lone digit is large or small beside the others of its board.
    """
    lone = beliefs.digits.argmax(axis=1)
    tallest = np.sort(beliefs.heights[lone > 0])[-styles.FEWEST_GIVENS :]
    bound = min(_TALLEST_MARK, 0.83 * np.median(tallest)) if len(tallest) > 9 else _TALLEST_MARK
    small = (lone > 0) & (beliefs.heights < bound)
    marks = np.where((lone == 0)[:, None], beliefs.marks > 0.5, small[:, None] & (lone[:, None] == np.arange(1, 10)))
    unsure_mark = (np.maximum(beliefs.marks, 1 - beliefs.marks) < _SURE_OF_MARK).any(axis=1)
    unsure_size = np.abs(beliefs.heights / bound - 1) < 0.05
    doubtful = (beliefs.digits.max(axis=1) < _SURE_OF_DIGIT) | np.where(lone == 0, unsure_mark, unsure_size)
    return np.where(small, 0, lone), marks, doubtful


def _upright(network: Network, pixels: Pixels, nodes: Nodes) -> Nodes:
    """Of the grid's four turns, the one in which the digits stand up."""

    def askew(turned: Array) -> float:
        return float(network(crops(pixels, turned)).turned.sum())

    return nodes if askew(nodes) < 2 else min((np.rot90(nodes, turns) for turns in range(4)), key=askew)
