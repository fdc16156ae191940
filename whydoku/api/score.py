"""The best-scoring completion. Words are imported only when asked for, so that printing the number is quick."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from whydoku.api.arguments import type_checked
from whydoku.api.loading import Source, load
from whydoku.explain.catalogue import catalogue
from whydoku.explain.markup import plain
from whydoku.grid.clock import OutOfTime, check_time, time_limit
from whydoku.grid.errors import InputError
from whydoku.grid.formats.weights import Weights, fitted, weight_rows
from whydoku.grid.puzzle import Puzzle
from whydoku.search.scoring import Scoring
from whydoku.search.weights import target_weights

NO_COMPLETION = -1


@dataclass(frozen=True)
class Score:
    """`status` is "solved" (proved best), "unsolvable" (`score` is -1), or "stuck" (the best so far, if any).

    No completion scores better than `bound`.
    """

    status: str
    score: int | None
    solution: str | dict[str, int] | None
    bound: int | None
    nodes: int
    explanation: str | None
    _puzzle: Puzzle = field(repr=False, compare=False)
    _scoring: Scoring = field(repr=False, compare=False)
    _lang: str = field(repr=False, compare=False)

    @property
    def optimal(self) -> bool:
        return self.status == "solved"

    @property
    def reason(self) -> str | None:
        """Why the status is not "solved"."""
        if self.optimal:
            return None
        from whydoku.explain.scoring import verdict

        return plain(verdict(self._puzzle, self._scoring, self._lang))

    def to_json(self) -> dict[str, Any]:
        from whydoku.api.results import record

        head = record(status=self.status, reason=self.reason)
        tail = record(bound=self.bound, nodes=self.nodes, explanation=self.explanation)
        return head | {"score": self.score, "solution": self.solution, "optimal": self.optimal} | tail


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the best so far."""

    def __init__(self, result: Score) -> None:
        self.result = result


@type_checked
def score(
    puzzle: Source,
    *,
    weights: Weights | None = None,
    minimize: bool = False,
    exhaustive: bool = False,
    explain: bool = False,
    timeout: float | None = None,
    progress: Callable[[int | None, int, int], None] | None = None,
    lang: str = "en",
) -> Score:
    """Finds the completion with the highest sum of digit times weight, and proves that none is higher.

    `weights` is a file, a list of rows or a flat list; by default 6 at the border, and one more for each ring inwards.
    `exhaustive` lists every completion instead of bounding. `progress(best, bound, nodes)` is called after each node.
    On Ctrl-C, the KeyboardInterrupt has the best so far as its `result`.
    """
    puzzle = load(puzzle)
    layout = puzzle.layout
    catalogue(lang)
    if weights is None and not layout.size:
        raise InputError("score.error.no-grid")
    by_cell = target_weights(layout.size) if weights is None else fitted(weight_rows(weights), layout)
    scoring = Scoring(puzzle.start(), by_cell, minimize=minimize, exhaustive=exhaustive)
    try:
        with time_limit(timeout):
            for _ in scoring.run():
                check_time()
                if progress:
                    progress(scoring.score, scoring.bound, scoring.nodes)
    except OutOfTime:
        pass
    except KeyboardInterrupt:
        raise Interrupted(_result(puzzle, scoring, explain, lang)) from None
    return _result(puzzle, scoring, explain, lang)


def _result(puzzle: Puzzle, scoring: Scoring, explain: bool, lang: str) -> Score:
    layout, found, explanation = puzzle.layout, scoring.solution, None
    if explain:
        from whydoku.explain.scoring import account

        explanation = "\n".join(plain(part.text) for part in account(puzzle, scoring, lang))
    details = (scoring.nodes, explanation, puzzle, scoring, lang)
    if found is None and scoring.proved:
        return Score("unsolvable", NO_COMPLETION, None, None, *details)
    solution = None if found is None else layout.symbols(found) if layout.size else dict(layout.pairs(found))
    return Score("solved" if scoring.proved else "stuck", scoring.score, solution, scoring.bound, *details)
