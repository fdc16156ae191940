from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from whydoku.api.arguments import type_checked
from whydoku.api.loading import Source, load_position
from whydoku.api.results import ExplainedStep, explained, record, stories
from whydoku.explain.markup import plain
from whydoku.explain.nudges import LEVELS, STEP, nudge
from whydoku.explain.words import words_for
from whydoku.grid.clock import OutOfTime, time_limit
from whydoku.grid.errors import InputError
from whydoku.grid.formats.description import describe
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.hints.diagnosis import Review, review
from whydoku.solving.hints.goals import next_digit
from whydoku.solving.paths.derivation import Derivation, singles
from whydoku.techniques.registry import Names, select
from whydoku.techniques.views import units_with

if TYPE_CHECKING:
    from whydoku.api.diagnosis import Diagnosis


@dataclass(frozen=True)
class Hint:
    """`status` is "hint", "solved", "mistake", "multiple", "unsolvable" or "stuck"; the last four have a `reason`.

    `text` tells as much as the level allows. `steps` and `mistakes` are whole at every level.
    """

    puzzle: Puzzle = field(repr=False)
    status: str
    text: str
    level: int
    steps: list[ExplainedStep] = field(default_factory=list, repr=False)
    _review: Review | None = field(default=None, repr=False, compare=False)
    _diagnosis: "Diagnosis | None" = field(default=None, repr=False, compare=False)
    _tinted: str = field(default="", repr=False, compare=False)

    @property
    def reason(self) -> str | None:
        return None if self.status in ("hint", "solved") else self.text

    @property
    def mistakes(self) -> list[tuple[str, int]]:
        """Wrong entries, and true digits that are missing from the pencil marks."""
        return self.puzzle.layout.pairs(self._review.wrong | self._review.erased) if self._review else []

    @property
    def conflict(self) -> dict[str, Any] | None:
        return self._diagnosis.conflict if self._diagnosis else None

    @property
    def doubt(self) -> dict[str, Any] | None:
        return self._diagnosis.doubt if self._diagnosis else None

    def to_json(self) -> dict[str, Any]:
        return record(
            status=self.status,
            reason=self.reason,
            level=self.level,
            text=self.text,
            mistakes=list(map(list, self.mistakes)),
            conflict=self.conflict,
            doubt=self.doubt,
            puzzle=describe(self.puzzle),
            steps=[step.to_json() for step in self.steps],
        )


@type_checked
def hint(
    puzzle: Source,
    *,
    level: int | str = 1,
    givens: Source | None = None,
    techniques: Names = None,
    without: Names = None,
    timeout: float | None = None,
    lang: str = "en",
) -> Hint:
    """Checks a player's work, then finds the easiest way to the next digit, with no step that does not lead there.

    `level` is 1 or "where", 2 or "technique", 3 or "pattern", 4 or "step". `givens` is the puzzle as it was set, for a
    position that does not tell the player's digits apart.
    """
    puzzle, level = load_position(puzzle, givens), level_number(level)
    words = words_for(puzzle.layout, lang)
    # Most hints are singles, and loading every other technique would be a third of the wait.
    chosen = None if techniques is None and without is None else select(techniques, without)
    try:
        with time_limit(timeout):
            reviewed = review(puzzle)
            surveyed = reviewed.surveyed
            if reviewed.wrong or reviewed.erased:
                from whydoku.explain.diagnosis import tell_mistakes

                text = plain(tell_mistakes(reviewed, words, with_digits=level == STEP))
                return Hint(puzzle, "mistake", text, level, _review=reviewed)
            if len(surveyed.solutions) != 1:
                from whydoku.api.diagnosis import diagnose

                diagnosis = diagnose(puzzle, surveyed, select(techniques, without), lang)
                return Hint(puzzle, diagnosis.status, diagnosis.reason, level, _diagnosis=diagnosis)
            if surveyed.start.solved:
                return Hint(puzzle, "solved", words.say("hint.solved"), level)
            if chosen is None:
                chosen = singles() if units_with(surveyed.start, 1) else select()
            way = next_digit(Derivation(puzzle, surveyed.start, surveyed.unique, chosen))
    except OutOfTime:
        return Hint(puzzle, "stuck", words.say("outcome.out-of-time"), level)
    if way is None:
        return Hint(puzzle, "stuck", words.say("hint.stuck"), level)
    steps = [explained(checked, puzzle, lang) for checked in way]
    text = "\n".join(step.text for step in steps) if level == STEP else nudge(stories(steps), level, way[0].shown.rules)
    return Hint(puzzle, "hint", plain(text), level, steps, reviewed, _tinted=text)


def level_number(level: int | str) -> int:
    for number, name in enumerate(LEVELS, 1):
        if str(level).lower() in (str(number), name):
            return number
    raise InputError("hint.level", level=level, known=", ".join(LEVELS))
