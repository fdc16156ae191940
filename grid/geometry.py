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


def edges(size: int) -> list[tuple[int, int]]:
    """Every two cells that share a side."""
    return [(cell, near) for cell in range(size * size) for near in neighbours(cell, size) if cell < near]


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


def paths_where(
    size: int, rng: Random, holds: Callable[[tuple[int, ...]], bool], longest: int = 6
) -> list[tuple[int, ...]]:
    """Paths that share no cell, for a condition that the start of a good path need not meet."""
    paths, taken = [], set[int]()
    for _ in range(size):
        for path in random_paths(size, rng, lambda path: len(path) <= longest):
            starts = (tuple(path[:length]) for length in range(len(path), 2, -1))
            if good := next((start for start in starts if taken.isdisjoint(start) and holds(start)), None):
                paths.append(good)
                taken.update(good)
    return paths
