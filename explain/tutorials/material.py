"""What a lesson shows: the technique's examples, each found afresh by the engine and proved to the checker."""

from functools import lru_cache
from typing import NamedTuple

from whydoku.explain.document.scanning import spelled_out
from whydoku.explain.story import Story
from whydoku.grid.bits import mask_of
from whydoku.grid.errors import InputError
from whydoku.grid.puzzle import Puzzle
from whydoku.proof.terms import Rejected
from whydoku.solving.examples import Example, examples_of
from whydoku.solving.step_checker import CheckedStep, StepChecker, check_saved, checker_for
from whydoku.techniques.registry import Technique


class Specimen(NamedTuple):
    position: Puzzle
    unique: str | None  # as in its SolutionCount
    checked: CheckedStep
    miss: Example | None  # a near miss in which the checker rejects this very step

    @property
    def clues(self) -> list[int]:
        """The numbers of the clues that the proof cites."""
        cited = self.checked.shown.rules
        return [id.number for id in self.position.layout.stated if id.kind == "clue" and str(id) in cited]

    @property
    def size(self) -> tuple[int, int]:
        """How much there is to see: the cells of the pattern, and then the sentences that it takes."""
        story = self.story("en")
        return len(pattern_cells(story)), len(story.beats)

    def story(self, lang: str) -> Story:
        return spelled_out(self.checked.step, self.checked.state, lang)


def pattern_cells(story: Story) -> list[int]:
    result = story.step.placements | story.step.eliminations
    return story.state.layout.cells_of(mask_of(story.picture().marks) & ~result)


@lru_cache(maxsize=256)
def specimens_of(technique: Technique) -> tuple[Specimen, ...]:
    """The one to work through comes first: the best that has a near miss."""
    found: list[Specimen] = []
    for example in examples_of(technique):
        if not example.restored:
            found.append(specimen_of(technique, example))
        elif found and _rejects(example.position, found[-1]):
            found[-1] = found[-1]._replace(miss=example)
    worked = next((index for index, specimen in enumerate(found) if specimen.miss), 0)
    return (*found[worked : worked + 1], *found[:worked], *found[worked + 1 :])


def specimen_of(technique: Technique, example: Example) -> Specimen:
    step = example.step(technique)
    if step is None:
        raise InputError("tutorial.error.stale", technique=technique.id)
    position, among = example.position, step[1].unique_in  # a second survey would double the search
    unique = None if not among else "givens" if among == position.bare().start().live else "position"
    return Specimen(position, unique, StepChecker(position, unique).check(*step), None)


def _rejects(position: Puzzle, specimen: Specimen) -> bool:
    """Uniqueness is granted as in the example, so that only the pattern can be at fault."""
    try:
        check_saved(checker_for(position, specimen.unique), specimen.checked.saved)
    except Rejected:
        return True
    return False
