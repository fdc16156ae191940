"""Random full grids, and minimal puzzles dug out of them."""

from collections.abc import Sequence
from random import Random

from whydoku.grid.bits import as_bytes, mask_of, members, union
from whydoku.grid.layout import Layout, layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import plain_grid
from whydoku.kernels.dlx import Links
from whydoku.search.completion import first_solutions, search
from whydoku.search.exact_cover import count_solutions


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
    plain = not layout.rules.clues and not layout.rules.cages
    links = Links(*layout.flat_candidates, bytes(layout.exact))

    def solvable_without(givens: int, candidate: int) -> bool:
        live = layout.everything & ~union([layout.conflicts[given] for given in members(givens)]) & ~(1 << candidate)
        if not plain:
            return search(Puzzle(layout, givens, removed=1 << candidate).start()).count(1) > 0
        if not live & layout.unit_mask[layout.cell_of[candidate]]:
            return False
        links.start(as_bytes(live, layout.candidate_count))
        return count_solutions(links, 1) > 0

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
