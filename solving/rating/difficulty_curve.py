"""How the difficulty rises and falls along the path that `solve` shows."""

from collections.abc import Sequence

from whydoku.grid.puzzle import Puzzle
from whydoku.solving.paths.path import find_path
from whydoku.solving.survey import survey
from whydoku.techniques.registry import Technique


def difficulty_by_cell(puzzle: Puzzle, techniques: Sequence[Technique]) -> list[float]:
    """For each cell in the order of filling: the difficulty of the hardest step since the cell before."""
    difficulty = {technique.id: technique.difficulty for technique in techniques}
    course: list[float] = []
    peak = 0.0
    for checked in find_path(puzzle, survey(puzzle), techniques).steps:
        peak = max(peak, difficulty[checked.step.technique])
        if checked.step.placements:
            course += [peak] * checked.step.placements.bit_count()
            peak = 0.0
    return course
