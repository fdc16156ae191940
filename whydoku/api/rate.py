from dataclasses import dataclass, field
from functools import partial
from typing import Any

from whydoku.api.arguments import type_checked
from whydoku.api.loading import Source, load
from whydoku.api.results import record
from whydoku.explain.markup import plain
from whydoku.explain.outcome import why_multiple, why_unsolvable
from whydoku.explain.words import Words, technique_name, words_for
from whydoku.grid.clock import OutOfTime, time_limit
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.solving.rating.bands import BANDS, band_of
from whydoku.solving.rating.effort import Bottleneck, effort
from whydoku.solving.rating.explainer import explainer_ratings
from whydoku.solving.rating.grade import Grade, grade
from whydoku.solving.rating.rounds import rounds
from whydoku.solving.replay import SEARCH
from whydoku.solving.survey import survey
from whydoku.techniques.registry import Names, Technique, select


@dataclass(frozen=True)
class Rating:
    """`status` is "solved", "multiple", "unsolvable" or "stuck"; all but the first have a `reason` and no grade.

    `se` estimates Sudoku Explainer's rating, and is None unless the puzzle is a classic 9x9. `hardest` is the id of
    the hardest technique on our own path, and `difficulty` and `band` are those of that technique. Where
    the techniques do not suffice it is "search", with no difficulty and no effort.

    `effort` estimates the minutes that people take, and `bottlenecks` are where they wait longest for the next digit.

    `se_pearl` is Explainer's rating up to the first digit, and `se_diamond` that of the first step.
    """

    puzzle: Puzzle = field(repr=False)
    status: str
    reason: str | None = None
    se: float | None = None
    band: str | None = None
    hardest: str | None = None
    difficulty: float | None = None
    text: str | None = None
    effort: float | None = None
    bottlenecks: tuple[Bottleneck, ...] = ()
    se_pearl: float | None = None
    se_diamond: float | None = None

    def to_json(self) -> dict[str, Any]:
        grades = {"se": self.se, "band": self.band, "hardest": self.hardest, "difficulty": self.difficulty}
        effort = {"effort": self.effort, "bottlenecks": [each._asdict() for each in self.bottlenecks]}
        opening = {"se_pearl": self.se_pearl, "se_diamond": self.se_diamond}
        return record(status=self.status, reason=self.reason) | grades | effort | opening | record(text=self.text)


@type_checked
def rate(
    puzzle: Source, *, techniques: Names = None, without: Names = None, timeout: float | None = None, lang: str = "en"
) -> Rating:
    """Grades a puzzle that has one solution, from the position given. The choice of techniques does not affect `se`."""
    puzzle = load(puzzle)
    chosen, words = select(techniques, without), words_for(puzzle.layout, lang)
    try:
        with time_limit(timeout):
            start, solutions, _ = survey(puzzle)
            if not solutions:
                return Rating(puzzle, "unsolvable", plain(why_unsolvable(puzzle, words)))
            if len(solutions) > 1:
                return Rating(puzzle, "multiple", plain(why_multiple(solutions, words)))
            path = rounds(start, chosen)
            graded = grade(path, chosen)
            explainer = explainer_ratings(start, path.stalls) if "classic" in puzzle.layout.features else None
    except OutOfTime:
        return Rating(puzzle, "stuck", words.say("outcome.out-of-time"))
    se, pearl, diamond = explainer or (None, None, None)
    solved = partial(Rating, puzzle, "solved", None, se, se_pearl=pearl, se_diamond=diamond)
    if not graded.solved:
        return solved(BANDS[-1], SEARCH, None, words.say("rate.why.search"))
    if graded.hardest is None:
        return solved(band_of(0), None, 0.0, words.say("rate.why.full"), 0.0)
    hardest, why = graded.hardest, _why(start, graded, graded.hardest, words)
    minutes, bottlenecks = effort(path)
    spent = (round(minutes, 2), tuple(bottlenecks)) if path.end.solved else (None, ())
    return solved(band_of(hardest.difficulty), hardest.id, hardest.difficulty, why, *spent)


def _why(start: State, graded: Grade, hardest: Technique, words: Words) -> str:
    """What makes the puzzle as hard as it is."""
    say, empty = words.say, start.layout.cell_count - graded.stall.placed.bit_count()
    if hardest.family == "singles":
        return say(f"rate.why.{hardest.id}", empty=empty)
    key = "rate.why.stall-at-once" if graded.stall.placed == start.placed else "rate.why.stall"
    stall = say(key, empty=empty, technique=technique_name(hardest.id, words.lang))
    return words.sentences([stall, say("rate.why.then-singles")]) if graded.one_step else stall
