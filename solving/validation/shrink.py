"""Makes a failing position simpler while it still fails."""

from collections.abc import Iterator

from whydoku.grid.bits import members
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.search.completion import first_solutions
from whydoku.solving.validation.report import Failure, Report
from whydoku.solving.validation.trial import PositionTest, Teller
from whydoku.techniques.registry import Technique

SHRINKABLE = ("soundness", "proofs", "damaged-proofs", "words")


def shrink(technique: Technique, failure: Failure, tell: Teller) -> Failure:
    """Fills in cells, then strikes out candidates, keeping each change after which the same check still fails."""
    for placement, elimination in _simplifications(failure.position.start()):
        state = failure.position.start()
        if (placement | elimination) & state.open:
            simpler: Puzzle = failure.position.at(state.after(placement, elimination))
            report = Report(technique.id)
            PositionTest(simpler, tell).run(technique, report, thorough=failure.check not in ("soundness", "proofs"))
            failure = next((again for again in report.failures if _alike(again, failure)), failure)
    return failure


def _alike(one: Failure, other: Failure) -> bool:
    """A simpler position must not trade the author's error for another."""
    errors = (failure.detail.partition(" raised ")[2] for failure in (one, other))
    return one.check == other.check and len({*errors}) == 1


def _simplifications(state: State) -> Iterator[tuple[int, int]]:
    solution = sum(first_solutions(state, 1))
    yield from ((1 << candidate, 0) for candidate in members(state.open & solution))
    yield from ((0, 1 << candidate) for candidate in members(state.open & ~solution))
