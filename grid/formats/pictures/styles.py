"""What colours and strokes mean: above all, which large digits are the player's entries.

Where the look is not clear, a digit counts as given, as it does in a text format that cannot tell them apart.
"""

import cv2
import numpy as np

from whydoku.grid.formats.pictures.arrays import Array
from whydoku.grid.formats.pictures.crops import MIDDLE, backgrounds

FEWEST_GIVENS = 17  # no Sudoku with one solution has fewer
_MOST_OF_THE_GIVENS = 12  # a few may be restyled by a highlight


def entries(cells: Array, digits: Array, handwritten: Array) -> Array:
    """By cell, from the crops, their large digits (0 for none) and whether each looks handwritten."""
    filled = np.flatnonzero(digits)
    found = np.zeros(len(digits), bool)
    if len(filled) <= FEWEST_GIVENS:
        return found
    grounds = backgrounds(cells)
    inks, weights = _inks(cells[filled], grounds[filled])
    shaded, unshaded = _by_shade(grounds, digits)
    differing = np.zeros(len(filled), bool)
    for sign in (
        unshaded[filled],
        _by_colour(inks, grounds[filled], digits[filled]),
        _by_hand(handwritten[filled]),
        _by_weight(weights),
    ):
        if (~(differing | sign)).sum() >= FEWEST_GIVENS:
            differing |= sign
    found[filled] = differing & ~shaded[filled]  # a given may turn red in a clash, but it keeps its shade
    return found


def shaded_diagonals(cells: Array) -> bool:
    """Whether both diagonals have a colour of their own, as some apps show that variant."""
    groups = _groups(backgrounds(cells), 3)
    diagonal = (np.eye(9) + np.eye(9)[::-1]).ravel() > 0
    return bool((~np.isin(groups[diagonal], groups[~diagonal])).sum() >= 14 and len(set(groups[diagonal])) <= 4)


def _inks(cells: Array, grounds: Array) -> tuple[Array, Array]:
    """Each digit's colour, from the cores of its strokes, and the width of those strokes."""
    colours, weights = [], []
    for cell, ground in zip(cells[:, MIDDLE, MIDDLE], grounds, strict=True):
        distance = np.linalg.norm(cell - ground, axis=2)
        cover = distance / max(float(distance.max()), 1)
        colours.append(cell[cover >= 0.85 * cover.max()].mean(axis=0))
        outline = np.hypot(*np.gradient(cover)).sum()
        weights.append(2 * cover.sum() / max(outline, 1))
    return np.array(colours, np.float32), np.array(weights)


def _by_shade(grounds: Array, digits: Array) -> tuple[Array, Array]:
    """The cells in a shade that only filled cells have, and those in a colour that many empty cells have.

    Both are none if there is no such shade. A cell under a highlight is neither.
    """
    groups = _groups(grounds, 3)
    empties = np.bincount(groups[digits == 0], minlength=len(groups))[groups]
    kinds = np.array([len(set(digits[groups == group])) for group in groups])
    shaded = (empties == 0) & (kinds > 4)  # with fewer kinds of digit, it highlights a selection
    shaded &= shaded.sum() >= _MOST_OF_THE_GIVENS
    return shaded, (3 * empties > (digits == 0).sum()) & shaded.any()


def _by_colour(inks: Array, grounds: Array, digits: Array) -> Array:
    """The digits whose ink is not the givens'. Of the inks that enough digits have, theirs is the plainest."""
    colours = cv2.cvtColor(inks[None] / 255, cv2.COLOR_RGB2Lab)[0]
    # Thin strokes are paler than the ink, so lightness has to differ by more than hue does.
    groups = _groups(colours * (0.5, 1, 1), 9)
    common = [group for group in np.unique(groups) if (groups == group).sum() >= _MOST_OF_THE_GIVENS]
    if not common:
        return np.zeros(len(inks), bool)
    plainness = 0.1 * np.linalg.norm(inks - grounds, axis=1) - np.hypot(colours[:, 1], colours[:, 2])
    found: Array = groups != max(common, key=lambda group: plainness[groups == group].mean())
    for copies in (digits == digit for digit in np.unique(digits)):
        # An app may give every copy of the selected digit an ink of its own, given or not.
        if copies.sum() >= 2 and np.array_equal(copies, groups == groups[copies][0]):
            found &= ~copies
    return found


def _by_hand(handwritten: Array) -> Array:
    """A digit or two may just be blurred."""
    found: Array = (handwritten > 0.5) & ((handwritten > 0.9).sum() >= 3)
    return found


def _by_weight(weights: Array) -> Array:
    """The light digits among bold ones, if a gap parts them that is wider than either kind varies."""
    ordered = np.sort(np.log(weights + 1e-6))
    split = int(np.diff(ordered).argmax()) + 1
    light, bold = ordered[:split], ordered[split:]
    clear = bold[0] - light[-1] > max(0.12, 2 * bold.std(), 2 * light.std())
    found: Array = (np.log(weights + 1e-6) <= light[-1]) & clear
    return found


def _groups(points: Array, reach: float) -> Array:
    """A label for each point, shared by those that steps of at most `reach` join."""
    near = np.linalg.norm(points[:, None] - points, axis=2) <= reach
    labels = np.arange(len(points))
    while not np.array_equal(labels, lowest := np.where(near, labels, len(points)).min(axis=1)):
        labels = lowest
    return labels
