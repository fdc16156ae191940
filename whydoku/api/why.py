from dataclasses import dataclass, field
from typing import Any

from whydoku.api.arguments import type_checked
from whydoku.api.diagnosis import Diagnosis, diagnose
from whydoku.api.loading import Source, load_position
from whydoku.api.results import ExplainedStep, explained, filling, record
from whydoku.explain.markup import plain
from whydoku.explain.verdict import tell_closing, tell_verdict
from whydoku.explain.words import words_for
from whydoku.grid.clock import OutOfTime, time_limit
from whydoku.grid.formats.claims import read_claim, read_match
from whydoku.grid.formats.description import describe
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.hints.claims import Judgement, judge
from whydoku.techniques.registry import Names, select


@dataclass(frozen=True)
class Why:
    """`holds` is None if solutions differ on the claim, if there is none, or if the time ran out.

    `status` is then "multiple", "unsolvable" or "stuck". `steps` prove the claim or its opposite, starting from
    `puzzle`. If `searched`, the answer came from search and has no steps.
    """

    puzzle: Puzzle = field(repr=False)
    holds: bool | None
    text: str
    status: str | None = None
    searched: bool = False
    steps: list[ExplainedStep] = field(default_factory=list, repr=False)
    _judgement: Judgement | None = field(default=None, repr=False, compare=False)
    _diagnosis: Diagnosis | None = field(default=None, repr=False, compare=False)

    @property
    def solutions(self) -> list[str | dict[str, int]]:
        """Where solutions differ: one in which the claim holds, and one in which it does not."""
        differing = self._judgement.solutions if self._judgement else []
        return [filling(self.puzzle.layout, solution) for solution in differing]

    @property
    def conflict(self) -> dict[str, Any] | None:
        return self._diagnosis.conflict if self._diagnosis else None

    def to_json(self) -> dict[str, Any]:
        return (
            record()
            | {"holds": self.holds}
            | record(
                status=self.status,
                reason=self.text if self.status else None,
                text=self.text,
                searched=self.searched,
                solutions=self.solutions or None,
                conflict=self.conflict,
                puzzle=describe(self.puzzle),
                steps=[step.to_json() for step in self.steps],
            )
        )


@type_checked
def why(
    puzzle: Source,
    claim: str,
    *,
    givens: Source | None = None,
    techniques: Names = None,
    without: Names = None,
    timeout: float | None = None,
    lang: str = "en",
) -> Why:
    """Proves or refutes a claim such as "r4c7=5" or "r4c7!=5", with only the steps that the answer depends on.

    `givens` is as for `hint`.
    """
    puzzle = load_position(puzzle, givens)
    chosen, words = select(techniques, without), words_for(puzzle.layout, lang)
    with time_limit(timeout):
        try:
            judged = judge(puzzle, read_match(claim, puzzle.layout) or read_claim(claim, puzzle.layout), chosen)
        except OutOfTime:
            return Why(puzzle, None, words.say("outcome.out-of-time"), "stuck")
        if not judged.surveyed.solutions:
            diagnosis = diagnose(puzzle, judged.surveyed, chosen, lang)
            return Why(puzzle, None, diagnosis.reason, diagnosis.status, _diagnosis=diagnosis)
    text = plain(words.sentences(filter(None, [tell_verdict(judged, words), tell_closing(judged, words)])))
    steps = [explained(checked, judged.position, lang) for checked in judged.steps or ()]
    status = "multiple" if judged.holds is None else None
    return Why(judged.position, judged.holds, text, status, judged.steps is None, steps, judged)
