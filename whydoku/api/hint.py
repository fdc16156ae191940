from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from whydoku.api.arguments import type_checked
from whydoku.api.loading import Source
from whydoku.api.position import load_marked
from whydoku.api.results import ExplainedStep, explained, record, stories
from whydoku.explain.markup import plain
from whydoku.explain.nudges import LEVELS, STEP, nudge
from whydoku.explain.words import words_for
from whydoku.grid.clock import OutOfTime, time_limit
from whydoku.grid.errors import InputError
from whydoku.grid.formats.description import describe
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.hints.diagnosis import Conflict, Review, likely_slips, review
from whydoku.solving.hints.goals import next_digit
from whydoku.solving.hints.marks import Marked, stale_marks
from whydoku.solving.paths.derivation import Derivation, singles
from whydoku.solving.step_checker import CheckedStep
from whydoku.techniques.registry import Names, select
from whydoku.techniques.views import units_with

if TYPE_CHECKING:
    from whydoku.api.diagnosis import Diagnosis

_AT_A_GLANCE = 4  # digits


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
    marks: str | None = None  # how the pencil marks were taken: "full" or "partial"
    _marked: Marked | None = field(default=None, repr=False, compare=False)
    _way: Sequence[CheckedStep] = field(default=(), repr=False, compare=False)
    _stale: int = field(default=0, repr=False)
    _slips: list[int] | None = field(default=None, repr=False, compare=False)

    @property
    def stale(self) -> list[tuple[str, int]]:
        """Pencil marks that a placed digit rules out. They are looked for once the digits are known to be right."""
        return self.puzzle.layout.pairs(self._stale)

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
            marks=self.marks,
            stale=list(map(list, self.stale)),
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
    marks: str = "auto",
    techniques: Names = None,
    without: Names = None,
    timeout: float | None = None,
    lang: str = "en",
) -> Hint:
    """Checks a player's work, then finds the easiest way to the next digit, with no step that does not lead there.

    `level` is 1 or "where", 2 or "technique", 3 or "pattern", 4 or "step". `givens` is the puzzle as it was set, for a
    position that does not tell the player's digits apart. `marks` is "full" if the pencil marks list all that is left,
    "partial" if they are notes, or "auto".
    """
    marked, level = load_marked(puzzle, givens, marks), level_number(level)
    return replace(_hint(marked, level, techniques, without, timeout, lang), marks=marked.kind, _marked=marked)


def _hint(marked: Marked, level: int, techniques: Names, without: Names, timeout: float | None, lang: str) -> Hint:
    puzzle, words = marked.puzzle, words_for(marked.puzzle.layout, lang)
    # Most hints are singles, and loading every other technique would be a third of the wait.
    chosen = None if techniques is None and without is None else select(techniques, without)
    try:
        with time_limit(timeout):
            reviewed = review(puzzle)
            surveyed = reviewed.surveyed
            if reviewed.wrong or reviewed.erased:
                return at_level(Hint(puzzle, "mistake", "", level, _review=reviewed), level, lang)
            if len(surveyed.solutions) != 1:
                from whydoku.api.diagnosis import diagnose

                diagnosis = diagnose(puzzle, surveyed, select(techniques, without), lang)
                found = Hint(
                    puzzle, diagnosis.status, "", level, _diagnosis=diagnosis, _slips=_slips(puzzle, diagnosis)
                )
                return at_level(found, level, lang)
            if surveyed.start.solved:
                return Hint(puzzle, "solved", words.say("hint.solved"), level)
            if chosen is None:
                chosen = singles() if units_with(surveyed.start, 1) else select()
            way = next_digit(Derivation(puzzle, surveyed.start, surveyed.unique, chosen))
    except OutOfTime:
        return Hint(puzzle, "stuck", words.say("outcome.out-of-time"), level)
    if way is None:
        return Hint(puzzle, "stuck", words.say("hint.stuck"), level)
    steps, stale = [explained(checked, puzzle, lang) for checked in way], stale_marks(puzzle, marked.marks)
    return at_level(Hint(puzzle, "hint", "", level, steps, reviewed, _way=way, _stale=stale), level, lang)


def _slips(puzzle: Puzzle, diagnosis: "Diagnosis") -> list[int] | None:
    """None unless this looks like a player's grid, with a conflict too wide to take in at a glance."""
    conflict = diagnosis.finding
    if not isinstance(conflict, Conflict) or not puzzle.layout.size or puzzle.entries:
        return None
    if conflict.culprits.givens.bit_count() <= _AT_A_GLANCE or (conflict.dead_end and not conflict.steps):
        return None
    slips = likely_slips(puzzle, conflict)
    return slips if slips or not conflict.rules else None  # the slip may then be in a rule


def at_level(result: Hint, level: int, lang: str) -> Hint:
    """The same hint, told at another level."""
    words, tinted = words_for(result.puzzle.layout, lang), ""
    if result.status == "hint":
        whole = "\n".join(step.text for step in result.steps)
        text = tinted = whole if level == STEP else nudge(stories(result.steps), level, result._way[0].shown.rules)
        if result._stale:
            from whydoku.explain.diagnosis import tell_stale

            text = f"{tell_stale(result.puzzle, result._stale, words)}\n{text}"
    elif result._review:
        from whydoku.explain.diagnosis import tell_mistakes

        text = tell_mistakes(result._review, words, with_digits=level == STEP)
    elif result._slips is not None and level < STEP:
        from whydoku.explain.diagnosis import tell_slips

        text = tinted = tell_slips(result._slips, words)
    else:
        text = result._diagnosis.reason if result._diagnosis else result.text
    return replace(result, text=plain(text), level=level, _tinted=tinted)


def level_number(level: int | str) -> int:
    for number, name in enumerate(LEVELS, 1):
        if str(level).lower() in (str(number), name):
            return number
    raise InputError("hint.level", level=level, known=", ".join(LEVELS))
