"""What search says about a puzzle before any reasoning starts: no solution, one, or several."""

from typing import NamedTuple

from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.search.completion import first_solutions, search


class SolutionCount(NamedTuple):
    start: State  # techniques get this, and never the solutions
    solutions: list[int]  # two at most
    unique: str | None  # what has exactly one solution: "givens", or only the "position" with its entries and marks


def survey(puzzle: Puzzle) -> SolutionCount:
    start = puzzle.start()
    solutions = [] if start.placed & ~start.live and puzzle.clashes() else first_solutions(start)
    if len(solutions) != 1:
        return SolutionCount(start, solutions, None)
    bare = puzzle.bare().start() if puzzle.entries or puzzle.removed else start
    if bare is start or search(bare).count(2) == 1:
        return SolutionCount(start.known_unique_in(bare.live), solutions, "givens")
    # The missing candidates are part of the puzzle itself, so no uniqueness argument may bring them back.
    return SolutionCount(start.known_unique_in(start.live), solutions, "position")
