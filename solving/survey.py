"""What search says about a puzzle before any reasoning starts: no solution, one, or several."""

from typing import NamedTuple

from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.search.completion import first_solutions, search
from whydoku.solving.paths.walk import after_singles


class SolutionCount(NamedTuple):
    start: State  # techniques get this, and never the solutions
    solutions: list[int]  # two at most
    unique: str | None  # what has exactly one solution: "givens", or only the "position" with its entries and marks


def survey(puzzle: Puzzle) -> SolutionCount:
    start = puzzle.start()
    solutions = [] if start.placed & ~start.live and puzzle.clashes() else _first_solutions(start)
    if len(solutions) != 1:
        return SolutionCount(start, solutions, None)
    bare = puzzle.bare().start() if puzzle.entries or puzzle.removed else start
    if bare is start or search(bare).count(2) == 1:
        return SolutionCount(start.known_unique_in(bare.live), solutions, "givens")
    # The missing candidates are part of the puzzle itself, so no uniqueness argument may bring them back.
    return SolutionCount(start.known_unique_in(start.live), solutions, "position")


def _first_solutions(start: State) -> list[int]:
    """Singles alone finish many a plain grid, and do so sooner than search."""
    if not start.layout.size or start.layout.constraints or start.placed & ~start.live:
        return first_solutions(start)
    rest = after_singles(start)
    return [rest.placed] if rest.solved else first_solutions(rest)
