from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from whydoku.api.arguments import type_checked
from whydoku.api.loading import Source, load
from whydoku.api.results import ExplainedStep, WhenRead, encoded, filling, record
from whydoku.api.singles import ToldPath
from whydoku.explain.story import Story
from whydoku.explain.words import words_for
from whydoku.grid.clock import OutOfTime, time_limit
from whydoku.grid.formats.description import describe
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules.remark import warnings_for
from whydoku.solving.paths.path import Path, Way, find_path
from whydoku.solving.replay import SEARCH
from whydoku.solving.survey import SolutionCount, survey
from whydoku.techniques.registry import Names, Technique, select
from whydoku.techniques.step import Step

if TYPE_CHECKING:
    from whydoku.api.clue_paths import Answer
    from whydoku.api.diagnosis import Diagnosis


@dataclass(frozen=True)
class Solve:
    """`status` is "solved", "multiple", "unsolvable" or "stuck"; all but the first come with a `reason`."""

    puzzle: Puzzle = field(repr=False)
    status: str
    reason: str | None = None
    searched: bool = False
    steps: list[ExplainedStep] = field(default_factory=list, repr=False)
    _survey: SolutionCount | None = field(default=None, repr=False, compare=False)
    _path: Path | None = field(default=None, repr=False, compare=False)
    _diagnosis: "Diagnosis | None" = field(default=None, repr=False, compare=False)
    _answer: "Answer | None" = field(default=None, repr=False, compare=False)
    _told: ToldPath | None = field(default=None, repr=False, compare=False)

    @property
    def answer(self) -> str | None:
        """In words, for a puzzle that asks a question."""
        return self._answer and self._answer.text

    @property
    def solutions(self) -> list[str | dict[str, int]]:
        """The solution of a solved puzzle, or two of several."""
        found = self._survey.solutions if self._survey and self.status != "stuck" else []
        return [filling(self.puzzle.layout, solution) for solution in found]

    @property
    def solution(self) -> str | None:
        """A solved grid's symbols in row order."""
        found = self.solutions if self.status == "solved" and self.puzzle.layout.size else []
        return next((each for each in found if isinstance(each, str)), None)

    @property
    def values(self) -> dict[str, int] | None:
        """A solved clue puzzle's values. If it asks a question, just those that answer it."""
        if self._answer:
            return dict(self.puzzle.layout.pairs(self._answer.placed))
        found = self.solutions if self.status == "solved" and not self.puzzle.layout.size else []
        return next((each for each in found if isinstance(each, dict)), None)

    @property
    def rejected(self) -> list[dict[str, str]]:
        """The `technique` and the `reason` for each step that the checker refused. Such a step is never used."""
        return [
            {"technique": f.technique, "reason": str(f.reason)} for f in (self._path.rejected if self._path else [])
        ]

    @property
    def warnings(self) -> list[str] | None:
        """For a shared puzzle that may have a rule that was not read: "stored-solution", "drawings", "rules-text"."""
        return warnings_for(self.puzzle.layout.rules, self.status)

    def to_json(self) -> dict[str, Any]:
        return self._summary() | {"steps": [step.to_json() for step in self.steps]}

    def _encoded(self) -> str | None:
        """The JSON text of `to_json`, for the command line."""
        if self._told is None:
            return None
        return f'{encoded(self._summary())[:-1]}, "steps": {self._told.encoded()}}}'

    def _summary(self) -> dict[str, Any]:
        return record(
            status=self.status,
            reason=self.reason,
            searched=self.searched,
            solution=self.solution,
            values=self.values,
            answer=self.answer,
            witness=self._answer and self.solutions[0],
            solutions=self.solutions if self.status == "multiple" else None,
            puzzle=describe(self.puzzle),
            unique=self._survey and self._survey.unique,
            conflict=self._diagnosis and self._diagnosis.conflict,
            doubt=self._diagnosis and self._diagnosis.doubt,
            rejected=self.rejected or None,
            warnings=self.warnings,
        )


WhenRead(Solve, "steps", lambda solved: solved._told.steps())


class _Searched:
    def prove(self, *_: object) -> list[Any]:
        return []  # search proves nothing


@type_checked
def solve(
    puzzle: Source,
    *,
    techniques: Names = None,
    without: Names = None,
    search: bool = True,
    prune: bool = True,
    shortest: bool = False,
    timeout: float | None = None,
    lang: str = "en",
) -> Solve:
    """Explains the way to the solution, with every step checked.

    Where the techniques or the time run out, search finishes the puzzle in a last step whose technique is "search".
    With `search=False` the status is then "stuck". With `prune=False` the path is not planned: it is always the
    easiest step next. With `shortest=True` it has the fewest advanced steps that a wider search finds.
    """
    puzzle = load(puzzle)
    chosen, words = select(techniques, without), words_for(puzzle.layout, lang)
    with time_limit(timeout):
        try:
            surveyed = survey(puzzle)
        except OutOfTime:
            return Solve(puzzle, "stuck", words.say("outcome.out-of-time"))
        if surveyed.unique is None:
            return _answered(puzzle, surveyed, chosen, lang, prune) or _improper(puzzle, surveyed, chosen, lang)
        path = find_path(
            puzzle, surveyed, chosen, prune=prune or shortest, way=Way.SHORTEST if shortest else Way.PLANNED
        )
    if solved := _solved(puzzle, surveyed, path, lang, prune):
        return solved
    steps = ToldPath(path.steps, puzzle, lang).steps()
    if not search:
        reason = words.say("outcome.out-of-time" if path.timed_out else "outcome.stuck")
        return Solve(puzzle, "stuck", reason, False, steps, surveyed, path)
    rest = surveyed.solutions[0] & ~path.end.placed
    story = Story(Step(SEARCH, _Searched(), rest), path.end, words)
    story.say("outcome.searched-late" if path.timed_out else "outcome.searched", count=rest.bit_count())
    steps.append(ExplainedStep(SEARCH, puzzle.layout.pairs(rest), [], story.text(), {}, None, puzzle, story))
    return Solve(
        puzzle, "solved", None, True, steps, surveyed, path, None, _answer_in(puzzle, surveyed.solutions[0], lang)
    )


def _answer_in(puzzle: Puzzle, placed: int, lang: str) -> "Answer | None":
    if puzzle.layout.size:
        return None
    from whydoku.api.clue_paths import answer_in

    return answer_in(puzzle, placed, words_for(puzzle.layout, lang))


def _solved(puzzle: Puzzle, surveyed: SolutionCount, path: Path, lang: str, prune: bool) -> Solve | None:
    """None unless the path fills every cell, or answers the puzzle's question."""
    answer = _answer_in(puzzle, path.end.placed, lang)
    if not answer and not path.end.solved:
        return None
    if prune and not puzzle.layout.size:
        from whydoku.solving.paths.trimming import trimmed

        path = trimmed(puzzle, surveyed, path, answer.placed if answer else path.end.placed)
    solved = Solve(puzzle, "solved", None, False, [], surveyed, path, None, answer, ToldPath(path.steps, puzzle, lang))
    del vars(solved)["steps"]
    return solved


def _answered(
    puzzle: Puzzle, surveyed: SolutionCount, techniques: Sequence[Technique], lang: str, prune: bool
) -> Solve | None:
    """Several solutions may all answer a clue puzzle's question alike."""
    if puzzle.layout.size:
        return None
    from whydoku.api.clue_paths import path_to_answer

    path = path_to_answer(puzzle, surveyed, techniques)
    return path and _solved(puzzle, surveyed, path, lang, prune)


def _improper(puzzle: Puzzle, surveyed: SolutionCount, techniques: Sequence[Technique], lang: str) -> Solve:
    """No solution, and why; or several, and what logic proves all the same."""
    from whydoku.api.diagnosis import diagnose

    path = find_path(puzzle, surveyed, techniques) if surveyed.solutions else None
    found = diagnose(puzzle, surveyed, techniques, lang)
    steps = ToldPath(path.steps, puzzle, lang).steps() if path else []
    evident = bool(puzzle.clashes()) or surveyed.start.empty_unit() is not None
    return Solve(puzzle, found.status, found.reason, not evident, steps, surveyed, path, found)
