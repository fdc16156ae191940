"""Random full grids, and minimal puzzles dug out of them."""

from collections.abc import Sequence
from random import Random

from whydoku.grid.bits import mask_of, members
from whydoku.grid.layout import Layout, layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import plain_grid
from whydoku.grid.state import State
from whydoku.search.completion import first_solutions, has_solution


def random_solution(layout: Layout, rng: Random) -> int:
    """Fills cells in random order, each with a random value that still leaves a solution."""
    state = Puzzle(layout).start()
    [solution] = first_solutions(state, 1)
    # A few random cells are enough to send the search anywhere.
    for cell in rng.sample(range(layout.cell_count), layout.cell_count // 4):
        options = members(state.open_in(cell))
        rng.shuffle(options)
        for candidate in options:
            if found := first_solutions(state.after(1 << candidate), 1):
                state, [solution] = state.after(1 << candidate), found
                break
    return solution


def dig(layout: Layout, solution: int, orbits: Sequence[Sequence[int]]) -> Puzzle:
    """Empties each orbit of cells in turn, unless that would let in a second solution."""

    def solvable_without(givens: int, candidate: int) -> bool:
        live = layout.everything & ~layout.ruled_out(givens) & ~(1 << candidate)
        return bool(live & layout.unit_mask[layout.cell_of[candidate]]) and has_solution(State(layout, live, givens))

    givens = solution
    for orbit in orbits:
        taken = solution & layout.candidates_in(mask_of(orbit))
        if not any(solvable_without(givens & ~taken, candidate) for candidate in members(taken)):
            givens &= ~taken
    return Puzzle(layout, givens)


def random_puzzle(rng: Random, layout: Layout | None = None) -> Puzzle:
    """A minimal puzzle with one solution; by default a classic 9x9."""
    layout = layout or layout_of(plain_grid())
    cells = rng.sample(range(layout.cell_count), layout.cell_count)
    return dig(layout, random_solution(layout, rng), [[cell] for cell in cells])
