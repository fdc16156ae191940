"""How the cells of a grid lie to each other."""

from collections.abc import Callable, Iterable
from random import Random


def neighbours(cell: int, size: int, *, corners: bool = False) -> list[int]:
    """The cells that share a side with this one, or also a corner."""
    row, column = divmod(cell, size)
    return [
        down * size + across
        for down in range(max(row - 1, 0), min(row + 2, size))
        for across in range(max(column - 1, 0), min(column + 2, size))
        if (down == row) != (across == column) or (corners and down != row)
    ]


def connected(cells: Iterable[int], size: int) -> bool:
    left = set(cells)
    reached = [left.pop()]
    for cell in reached:
        found = left.intersection(neighbours(cell, size))
        reached += found
        left -= found
    return not left


def random_paths(size: int, rng: Random, allows: Callable[[list[int]], bool]) -> list[list[int]]:
    """Paths of touching cells that share no cell. Each grows for as long as a longer one is allowed."""
    paths, free = [], set(range(size * size))
    for first in rng.sample(range(size * size), size * size):
        path = [first]
        while first in free:
            near = (cell for cell in neighbours(path[-1], size, corners=True) if cell in free and cell not in path)
            if not (onward := [cell for cell in near if allows([*path, cell])]):
                break
            path.append(rng.choice(onward))
        if len(path) > 2:
            paths.append(path)
            free -= set(path)
    return paths
