"""Constructs positions that hold an exotic pattern, which random puzzles almost never do.

python -m tools.plant_patterns sk-loop > planted.jsonl
python -m tools.make_examples sk-loop --from planted.jsonl

A planter picks a solution, and the candidates that the pattern needs to be gone. Givens are then dug away around it.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from random import Random
from typing import NamedTuple

import click

from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.formats.description import describe
from whydoku.grid.layout import House, layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import plain_grid
from whydoku.search.completion import first_solutions
from whydoku.solving.examples import some_steps
from whydoku.solving.generation.minimal_puzzles import random_solution
from whydoku.solving.paths.walk import end_of_walk
from whydoku.techniques.registry import named, select

GRID = layout_of(plain_grid())


class Plant(NamedTuple):
    solution: int
    cells: Sequence[int]  # to be left empty
    removed: int


def _digits(solution: int) -> list[int]:
    return [GRID.value_of[candidate] for candidate in members(solution)]


def _candidates(cells: Sequence[int], values: Sequence[int]) -> int:
    return mask_of(GRID.candidate(cell, value) for cell in cells for value in values)


def _apart(rng: Random, count: int) -> list[int]:
    """Lines of different bands."""
    return [3 * band + rng.randrange(3) for band in rng.sample(range(3), count)]


def _solved(rng: Random, cells: Sequence[int], removed: int) -> Plant | None:
    """A few random digits send the search to some solution that keeps to the marks, if there is one."""
    state = Puzzle(GRID, removed=removed).start()
    if not first_solutions(state, 1):
        return None
    for cell in rng.sample(range(81), 20):
        guess = state.after(1 << rng.choice(members(state.open_in(cell))))
        if first_solutions(guess, 1):
            state = guess
    return Plant(first_solutions(state, 1)[0], cells, removed)


def _locked(rng: Random, cells: list[int], one_team: list[House], other_team: list[House]) -> Plant | None:
    """Each house lends the cells two digits of its team, and they keep no others."""
    digits = rng.sample(range(1, 10), 9)
    teams = ((one_team, digits[:5]), (other_team, digits[5:]))
    units = [house.unit(value) for houses, team in teams for house in houses for value in rng.sample(team, 2)]
    return _solved(rng, cells, GRID.candidates_in(mask_of(cells)) & ~union(GRID.unit_mask[unit] for unit in units))


def sk_loop(rng: Random) -> Plant | None:
    rows, columns = [GRID.rows[at] for at in _apart(rng, 2)], [GRID.columns[at] for at in _apart(rng, 2)]
    in_rows, in_columns = (union(line.cell_mask for line in lines) for lines in (rows, columns))
    boxes = [box for box in GRID.boxes if box.cell_mask & in_rows & in_columns]
    return _locked(rng, members((in_rows ^ in_columns) & union(box.cell_mask for box in boxes)), rows + columns, boxes)


def msls(rng: Random) -> Plant | None:
    rows, columns = rng.sample(GRID.rows, 4), rng.sample(GRID.columns, 4)
    in_rows, in_columns = (union(line.cell_mask for line in lines) for lines in (rows, columns))
    return _locked(rng, members(in_rows & in_columns), rows, columns)


def fireworks(rng: Random) -> Plant | None:
    solution, (top, bottom), (left, right) = random_solution(GRID, rng), _apart(rng, 2), _apart(rng, 2)
    cells = [9 * top + left, 9 * top + right, 9 * bottom + left]
    row, column, box = GRID.houses_of[cells[0]]
    outside = members((row.cell_mask | column.cell_mask) & ~box.cell_mask & ~mask_of(cells))
    values = list({_digits(solution)[cell] for cell in cells})
    return Plant(solution, cells, _candidates(outside, values)) if len(values) == 3 else None


def junior_exocet(rng: Random) -> Plant | None:
    solution = random_solution(GRID, rng)
    digits = _digits(solution)
    values = [digits[0], digits[1], rng.choice(digits[2:9])]
    one, other = rng.randrange(3, 6), rng.randrange(6, 9)
    if {digits[9 + one], digits[18 + other]} != set(values[:2]):
        return None
    removed = _candidates([0, 1], [value for value in range(1, 10) if value not in values])
    removed |= _candidates([18 + one, 9 + other], values)
    for value in values:
        lines = [[9 * row + column for column in (2, one, other)] for row in range(3, 9)]
        rng.shuffle(lines)
        lines.sort(key=lambda cells: all(digits[cell] != value for cell in cells))
        removed |= _candidates([cell for cells in lines[2:] for cell in cells], [value])
    return Plant(solution, [0, 1, 9 + one, 18 + other], removed)


def tridagon(guardians: int, rng: Random) -> Plant | None:
    values, cells = rng.sample(range(1, 10), 3), []
    bands, stacks, rising = rng.sample(range(3), 2), rng.sample(range(3), 2), rng.randrange(4)
    for index, (band, stack) in enumerate((band, stack) for band in bands for stack in stacks):
        slope, start = -1 if index == rising else 1, rng.randrange(3)
        cells += [9 * (3 * band + row) + 3 * stack + (start + slope * row) % 3 for row in range(3)]
    others = [value for value in range(1, 10) if value not in values]
    removed = _candidates(cells, others)
    for cell in rng.sample(cells, guardians):
        removed ^= _candidates([cell], [rng.choice(others)])
    return _solved(rng, cells, removed)


PLANTERS: dict[str, Callable[[Random], Plant | None]] = {
    "sk-loop": sk_loop,
    "msls": msls,
    "fireworks": fireworks,
    "junior-exocet": junior_exocet,
    "tridagon": partial(tridagon, 1),
    "tridagon-forcing-chain": partial(tridagon, 2),
}
# So that the pattern is not worn down to something simpler: how many of its candidates the givens may take.
_MOST_LOST = {"sk-loop": 12, "msls": 10, "tridagon": 2, "tridagon-forcing-chain": 2}


def dug(plant: Plant, rng: Random) -> Puzzle | None:
    """Empties the pattern's cells, then other cells while one solution is left, first those that would spoil it."""
    kept = GRID.candidates_in(mask_of(plant.cells)) & ~plant.removed
    givens = plant.solution & ~GRID.candidates_in(mask_of(plant.cells))

    def unique(givens: int) -> bool:
        return len(first_solutions(Puzzle(GRID, givens, removed=plant.removed).start())) == 1

    if plant.solution & plant.removed or not unique(givens):
        return None
    for given in sorted(members(givens), key=lambda each: (not GRID.conflicts[each] & kept, rng.random())):
        if unique(givens ^ 1 << given):
            givens ^= 1 << given
    return Puzzle(GRID, givens, removed=plant.removed)


def planted(id: str, rng: Random, after: str = "singles") -> Iterator[Puzzle]:
    """Positions with one solution in which the technique still has a step once those of `after` are done."""
    [technique], easier = named(id), select(after)
    while True:
        if (plant := PLANTERS[id](rng)) and (puzzle := dug(plant, rng)):
            state = end_of_walk(puzzle.start(), easier)
            kept = GRID.candidates_in(mask_of(plant.cells)) & ~plant.removed
            whole = (kept & ~state.open).bit_count() <= _MOST_LOST.get(id, kept.bit_count())
            if whole and any(not step.also_called for step in some_steps(technique, state)):
                yield puzzle.at(state)


@click.command()
@click.argument("technique", type=click.Choice(list(PLANTERS)))
@click.option("--limit", default=8, help="How many positions.")
@click.option("--after", default="singles,intersections,subsets", help="Techniques that must have nothing left to do.")
@click.option("--seed", default=0)
def main(technique: str, limit: int, after: str, seed: int) -> None:
    for puzzle in islice(planted(technique, Random(seed), after), limit):
        click.echo(json.dumps(describe(puzzle)))


if __name__ == "__main__":
    main()
