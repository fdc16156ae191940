from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from whydoku.api.arguments import type_checked
from whydoku.api.loading import Source, load
from whydoku.api.position import or_current_game
from whydoku.api.results import ExplainedStep, explained, record, stories
from whydoku.explain.markup import plain
from whydoku.explain.outcome import why_multiple, why_unsolvable
from whydoku.explain.words import words_for
from whydoku.grid.clock import OutOfTime, check_time, time_limit, with_grace
from whydoku.solving.paths.choice import left_after
from whydoku.solving.paths.listing import list_steps
from whydoku.solving.step_checker import StepChecker
from whydoku.solving.survey import survey
from whydoku.techniques.registry import Names, known_technique, select


@dataclass(frozen=True)
class Steps:
    """`status` is left out (None) for a proper puzzle, else "multiple", "unsolvable" or "stuck", with a `reason`."""

    steps: list[ExplainedStep] = field(default_factory=list)
    unfinished: list[str] = field(default_factory=list)  # techniques that ran out of budget or time
    status: str | None = None
    reason: str | None = None

    @cached_property
    def _left(self) -> list[int]:
        return [left_after(story.step, story.state) for story in stories(self.steps)]

    @property
    def finishing(self) -> list[ExplainedStep]:
        """The steps after which only singles are left."""
        return [step for step, left in zip(self.steps, self._left, strict=True) if not left]

    @property
    def distinct(self) -> list[ExplainedStep]:
        """Each result once, under its simplest name. Those that finish come first, and then the easiest."""
        steps = [story.step for story in stories(self.steps)]
        named = {(step.technique, step.placements, step.eliminations) for step in steps}
        simplest: dict[tuple[int, int], int] = {}
        for at, step in enumerate(steps):
            if not any((other, step.placements, step.eliminations) in named for other in step.also_called):
                simplest.setdefault((step.placements, step.eliminations), at)

        def rank(at: int) -> tuple[bool, float, int]:
            return self._left[at] > 0, known_technique(steps[at].technique).difficulty, self._left[at]

        return [self.steps[at] for at in sorted(simplest.values(), key=rank)]

    def to_json(self) -> dict[str, Any]:
        steps = [step.to_json() | {"finishes": not left} for step, left in zip(self.steps, self._left, strict=True)]
        return record(status=self.status, reason=self.reason, steps=steps, unfinished=self.unfinished)


@type_checked
def steps(
    puzzle: Source, *, techniques: Names = None, without: Names = None, timeout: float | None = None, lang: str = "en"
) -> Steps:
    """Lists every step available in this position, easiest first, each one checked."""
    puzzle = load(or_current_game(puzzle))
    chosen, words = select(techniques, without), words_for(puzzle.layout, lang)
    found: list[ExplainedStep] = []
    with time_limit(with_grace(timeout)):
        try:
            with time_limit(timeout):
                surveyed = survey(puzzle)
                usable = chosen if surveyed.solutions else ()
                listing = list_steps(surveyed.start, usable, last_resorts=techniques is not None)
        except OutOfTime:
            return Steps(status="stuck", reason=words.say("outcome.out-of-time"))
        if not surveyed.solutions:
            return Steps(status="unsolvable", reason=plain(why_unsolvable(puzzle, words)))
        checker = StepChecker(puzzle, surveyed.unique)
        with suppress(OutOfTime):
            for step in listing.steps:
                check_time()
                found.append(explained(checker.check(step, surveyed.start), puzzle, lang))
    untold = {step.technique for step in listing.steps[len(found) :]}
    listing.unfinished.extend(sorted(untold - set(listing.unfinished)))
    if len(surveyed.solutions) > 1:
        return Steps(found, listing.unfinished, "multiple", plain(why_multiple(surveyed.solutions, words)))
    return Steps(found, listing.unfinished)
