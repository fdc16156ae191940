"""Finds examples and near misses for techniques along the solve paths of some puzzles."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import inf
from typing import NamedTuple

from whydoku.grid.bits import members
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.solving.examples import Example, examples_of, some_steps
from whydoku.solving.faults import UnsoundStep
from whydoku.solving.paths.walk import easiest, walk
from whydoku.solving.step_checker import StepChecker
from whydoku.solving.survey import survey
from whydoku.techniques.registry import Technique, select, technique_by_id
from whydoku.techniques.step import Step

EXAMPLES = 4
NEAR_MISSES = 2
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


class Mine:
    """Keeps the best few finds of each technique. The examples that it has already compete with the new ones."""

    def __init__(self, techniques: Sequence[Technique]) -> None:
        self.finds: dict[Technique, list[Find]] = {technique: [] for technique in techniques}
        for technique in techniques:
            for example in examples_of(technique):
                if not example.restored:
                    self._keep(technique, finds_in(example.position, {technique: inf}).get(technique.id))

    def dig(self, puzzles: Iterable[Puzzle], *, improving: bool = True) -> None:
        """It stops once no example can be bettered or, unless `improving`, once there are enough."""
        for puzzle in puzzles:
            limits = {technique: _shortfall_to_beat(finds) for technique, finds in self.finds.items()}
            wanted = {technique: limit for technique, limit in limits.items() if limit == inf or (limit and improving)}
            if not wanted:
                return
            found = finds_in(puzzle, wanted)
            for technique in wanted:
                self._keep(technique, found.get(technique.id))

    def examples(self, technique: Technique) -> list[Example]:
        """As its file lists them: the best first, and each near miss after its example."""
        found: list[Example] = []
        for find in self.finds[technique]:
            found.append(find.example)
            if sum(bool(each.restored) for each in found) < NEAR_MISSES and (miss := near_miss(technique, find)):
                found.append(miss)
        return found

    def _keep(self, technique: Technique, find: Find | None) -> None:
        """Each comes from a puzzle of its own."""
        finds = self.finds[technique]
        if find and all(find.example.position.bare() != other.example.position.bare() for other in finds):
            finds[:] = sorted([*finds, find], key=lambda kept: kept.rank)[:EXAMPLES]


def _shortfall_to_beat(finds: list[Find]) -> float:
    return inf if len(finds) < EXAMPLES else finds[-1].shortfall + 1e-6 * finds[-1].special_case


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
                with suppress(UnsoundStep):  # that is for `validate` to report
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
