"""Seeded random puzzles of every kind of grid, each with one solution."""

from dataclasses import replace
from itertools import combinations
from math import prod
from random import Random

from whydoku.grid.bits import mask_of, members
from whydoku.grid.formats.gridfile import with_variant
from whydoku.grid.geometry import connected, neighbours
from whydoku.grid.layout import layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import Rules, cell_name, listed_kinds, plain_grid
from whydoku.grid.rules.cage import Cage
from whydoku.grid.rules.clue import with_clues
from whydoku.grid.rules.houses import VARIANTS, Jigsaw
from whydoku.search.completion import first_solutions
from whydoku.solving.generation.minimal_puzzles import dig, random_solution

SAMPLED = {kind.kind: kind for kind in listed_kinds().values() if kind.kind != "remark"}
KINDS = ("plain", "latin", *VARIANTS, "jigsaw", "killer", "kenken", "futoshiki", *SAMPLED)
# Windows need square boxes, and no 4x4 grid keeps equal digits from touching.
SMALL_SIZES = dict.fromkeys(KINDS, (4, 6)) | {"windoku": (4,), "anti-king": (6,)}


def random_small_puzzle(rng: Random, kind: str | None = None) -> Puzzle:
    """A 4x4 or 6x6 puzzle of one of the `KINDS`; by default, of any."""
    kind = kind or rng.choice(KINDS)
    return random_of_kind(rng, kind, rng.choice(SMALL_SIZES[kind]))


def random_of_kind(rng: Random, kind: str, size: int, largest_cage: int = 4) -> Puzzle:
    """Killer and KenKen grids have no givens; the others have none to spare."""
    rules = Rules(size) if kind in ("latin", "kenken", "futoshiki") else plain_grid(size)
    if kind in VARIANTS:
        rules = with_variant(Puzzle(layout_of(rules)), kind).layout.rules
    solution = random_solution(layout_of(rules), rng)
    digits = [candidate % size + 1 for candidate in members(solution)]
    if kind in ("killer", "kenken"):
        return _caged(rules, digits, rng, largest_cage)
    if kind == "jigsaw":
        rules = _jigsaw(rules, digits, rng)
    elif kind == "futoshiki":
        rules = with_clues(rules, _signs(digits, size, rng))
    elif kind in SAMPLED:
        rules = replace(rules, stated=tuple(SAMPLED[kind].sample(digits, rules, rng)))
    return dig(layout_of(rules), solution, [[cell] for cell in rng.sample(range(size * size), size * size)])


def _jigsaw(plain: Rules, digits: list[int], rng: Random) -> Rules:
    """Boxes trade cells that hold the same digit, which keeps the solution, as long as each stays in one piece."""
    size, layout = plain.size, layout_of(plain)
    regions = [set(house.cells) for house in layout.boxes or layout.rows]
    for _ in range(size**4):
        first, second = rng.sample(regions, 2)
        digit = rng.randint(1, size)
        traded = {cell for cell in first | second if digits[cell] == digit}
        if connected(first ^ traded, size) and connected(second ^ traded, size):
            first ^= traded
            second ^= traded
    return Rules(size, stated=(Jigsaw(tuple(sorted(tuple(sorted(cells)) for cells in regions))),))


def _signs(digits: list[int], size: int, rng: Random) -> list[str]:
    edges = [(cell, near) for cell in range(size * size) for near in neighbours(cell, size) if cell < near]
    return [
        f"{cell_name(a, size)} {'<' if digits[a] < digits[b] else '>'} {cell_name(b, size)}"
        for a, b in sorted(rng.sample(edges, len(edges) // 3))
    ]


def _caged(rules: Rules, digits: list[int], rng: Random, largest: int) -> Puzzle:
    """Starts from one-cell cages, and joins neighbours as long as the solution stays the only one."""
    size, killer = rules.size, rules.box is not None
    cages = [Cage((cell,), "+", digit, killer) for cell, digit in enumerate(digits)]
    for most in range(2, largest + 1):
        for cell in rng.sample(range(size * size), size * size):
            first = next(cage for cage in cages if cell in cage.cells)
            beside = mask_of(near for own in first.cells for near in neighbours(own, size))
            others = [cage for cage in cages if cage is not first and mask_of(cage.cells) & beside]
            second = min(rng.sample(others, len(others)), key=lambda cage: len(cage.cells))
            cells = tuple(sorted(first.cells + second.cells))
            held = [digits[own] for own in cells]
            wanted = len(first.cells) == 1 or rng.random() < 0.15
            if wanted and len(cells) <= most and not (killer and any(a == b for a, b in combinations(held, 2))):
                joined = [cage for cage in cages if cage not in (first, second)] + [_cage(cells, held, killer, rng)]
                if len(first_solutions(_with_cages(rules, joined).start())) == 1:
                    cages = joined
    return _with_cages(rules, cages)


def _cage(cells: tuple[int, ...], held: list[int], killer: bool, rng: Random) -> Cage:
    targets = {"+": sum(held)}
    if not killer:
        targets["*"] = prod(held)
        if len(held) == 2:
            low, high = sorted(held)
            targets |= {"-": high - low} | ({} if high % low else {"/": high // low})
    return Cage(cells, *rng.choice(list(targets.items())), killer)


def _with_cages(rules: Rules, cages: list[Cage]) -> Puzzle:
    return Puzzle(layout_of(replace(rules, stated=tuple(sorted(cages, key=lambda cage: cage.cells)))))
