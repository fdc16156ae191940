"""Finds examples and near misses for techniques along the solve paths of some puzzles."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from whydoku.grid.bits import members
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.solving.examples import Example, some_steps
from whydoku.solving.paths.walk import easiest, walk
from whydoku.solving.step_checker import StepChecker
from whydoku.solving.survey import survey
from whydoku.techniques.registry import Technique, select, technique_by_id
from whydoku.techniques.step import Step

_RESTORATIONS_TRIED = 12


class Find(NamedTuple):
    shortfall: float  # how much easier the easiest step here is; 0 if it is this one
    special_case: bool  # the step is better known by another name
    proof_size: int
    example: Example
    needs: int
    history: tuple[State, ...]

    @property
    def rank(self) -> tuple[float, bool, int]:
        """Lower is better. Where much easier steps are left, the pattern tends to be one of them in disguise."""
        return self.shortfall, self.special_case, self.proof_size


def finds_in(puzzle: Puzzle, wanted: Mapping[Technique, float]) -> dict[str, Find]:
    """The best find of each technique on this puzzle's path, if its shortfall is below the one in `wanted`."""
    surveyed = survey(puzzle)
    hardest = max(technique.difficulty for technique in wanted)
    usable = [technique for technique in select() if technique.difficulty <= hardest]
    best: dict[str, Find] = {}
    history: list[State] = []
    for state, next_step in walk(surveyed.start, easiest(usable)):
        if state.solved or not surveyed.solutions:
            break
        taken = technique_by_id(next_step.technique) if next_step else None
        for technique, limit in wanted.items():
            shortfall = max(technique.difficulty - taken.difficulty, 0) if taken else 0
            if shortfall >= limit or (shortfall and history and taken and taken.difficulty < 3):
                continue
            if step := min(islice(some_steps(technique, state), 6), key=lambda s: bool(s.also_called), default=None):
                found = _find(puzzle.at(state), step, state, surveyed.unique, shortfall, tuple(history))
                if technique.id not in best or found.rank < best[technique.id].rank:
                    best[technique.id] = found
        history.append(state)
    return best


def _find(
    position: Puzzle, step: Step, state: State, unique: str | None, shortfall: float, history: tuple[State, ...]
) -> Find:
    checked = StepChecker(position, unique).check(step, state)
    example = Example(position, step.placements, step.eliminations)
    size = len(str(checked.saved["proof"])) // 400
    return Find(shortfall, bool(step.also_called), size, example, checked.shown.needs, history)


def near_miss(technique: Technique, found: Find) -> Example | None:
    """The example with as little as possible put back, so that the technique no longer gives any of its result."""
    example = found.example
    result = example.placements | example.eliminations
    for position in islice(_relaxed(found), _RESTORATIONS_TRIED * 3):
        state = survey(position).start
        restored = found.needs & state.live
        if restored and not any(
            (step.placements | step.eliminations) & result for step in some_steps(technique, state)
        ):
            return example._replace(position=position, restored=restored)
    return None


def _relaxed(found: Find) -> Iterator[Puzzle]:
    position = found.example.position
    for candidate in members(found.needs & position.removed)[:_RESTORATIONS_TRIED]:
        yield replace(position, removed=position.removed & ~(1 << candidate))
    # Failing that, rub out one filled cell: first the player's, latest first, then a given.
    layout, live = position.layout, position.start().live
    filled = [c for earlier in reversed(found.history) for c in members(position.entries & ~earlier.placed)]
    options: list[tuple[bool, int, int, Puzzle]] = []
    for candidate in dict.fromkeys([*filled, *members(position.entries), *members(position.givens)]):
        rest = ~(1 << candidate)
        relaxed = Puzzle(layout, position.givens & rest, position.entries & rest, position.removed, position.title)
        if back := (relaxed.start().live & ~live & found.needs).bit_count():
            options.append((bool(position.givens >> candidate & 1), back, len(options), relaxed))
    for *_, relaxed in sorted(options)[:_RESTORATIONS_TRIED]:
        yield relaxed
    for earlier in reversed(found.history):
        if earlier.live & found.needs:
            yield position.at(earlier)
