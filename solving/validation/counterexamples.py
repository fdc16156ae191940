"""Looks for a solution that contradicts a step, where one is likeliest: round an instance of the pattern.

In a real puzzle the rest of the grid hides most faults, since a candidate removed for a bad reason is usually false
anyway. So an instance is *opened*: all that the finder does not insist on is taken away. The bare pattern is then moved
about and bent, for as long as the finder takes it. Once some solution contradicts a step, the position is *closed*
round that solution, which leaves little but the pattern to look at.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple, TypeVar

from whydoku.grid.bits import lowest, mask_of, members, union
from whydoku.grid.clock import OutOfTime
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.search.completion import is_exact_cover, search
from whydoku.search.exact_cover import Undecided
from whydoku.solving.generation.symmetry import Shuffle, can_shuffle
from whydoku.solving.step_checker import StepChecker
from whydoku.solving.survey import survey
from whydoku.techniques.conjectures.claims import Grounds
from whydoku.techniques.conjectures.entailment import as_many_as
from whydoku.techniques.conjectures.prover import proved
from whydoku.techniques.registry import Technique
from whydoku.techniques.step import Step

T = TypeVar("T")

_MOST_STEPS = 200
_STEPS_SEEN = 60
_STEPS_TRIED = 6
_TARGETS_TRIED = 6
_MOST_CLOSINGS = 12
_COVER_NODES = 20_000
_FIRST_FAIL_NODES = 300


class Counterexample(NamedTuple):
    position: Puzzle
    step: Step
    state: State
    solution: int
    lost: int  # the candidate of the solution that the step rules out
    unique: bool  # the position has no other solution


def targets_of(step: Step, state: State) -> int:
    """A placement is wrong if its cell can be anything else."""
    return (
        step.eliminations | state.open & state.layout.candidates_in(_cells(state, step.placements)) & ~step.placements
    )


class Hunt:
    def __init__(self, technique: Technique, rng: Random) -> None:
        self.technique = technique
        self.rng = rng
        self._assumes_unique = "unique" in technique.needs
        self._closings = 0
        self._among_several: Counterexample | None = None

    def run(self, instances: Sequence[Puzzle], changes: int) -> Counterexample | None:
        """One in a position with a single solution if it can. `changes` are shared out among the instances."""
        for position, state, steps in self._positions(instances, changes):
            for step in self._some(steps, _STEPS_TRIED):
                if found := self._contradicted(position, state, step):
                    return found
            if self._closings >= _MOST_CLOSINGS:
                break
        return self._among_several

    def opened(self, position: Puzzle, step: Step) -> Puzzle:
        """With as few filled cells and as many candidates as the finder allows, while it keeps a result of the step."""
        layout, start = position.layout, position.start()
        target, absent = 1 << lowest(targets_of(step, start) or step.placements), layout.everything & ~start.live
        named = union(layout.unit_mask[unit] for unit in _units(step))

        def freed(candidates: list[int]) -> Puzzle:
            kept = ~mask_of(candidates)
            return Puzzle(layout, position.givens & kept, position.entries & kept, absent & kept)

        # What a conjecture does not name can most often go all at once.
        outside = members(start.placed) + members(absent & ~named)
        first = as_many_as(outside, lambda some: bool(self.step_against(freed(some), target)))
        inside = self._some(members(absent & named), layout.candidate_count)
        return freed(first + as_many_as(inside, lambda some: bool(self.step_against(freed(first + some), target))))

    def state_of(self, position: Puzzle) -> State:
        """An opened position has many solutions. A finder that needs there to be one is told so all the same."""
        state = position.start()
        return state.known_unique_in(position.bare().start().live) if self._assumes_unique else state

    def steps(self, state: State) -> Iterator[Step]:
        """A finder that raises has found nothing more: some of these positions are none that it was written for."""
        try:
            yield from islice((self.technique.claims or self.technique.find)(state), _MOST_STEPS)
        except OutOfTime:
            raise
        except Exception:
            return

    def step_against(self, position: Puzzle, target: int, state: State | None = None) -> Step | None:
        state = state or self.state_of(position)
        return next((step for step in self.steps(state) if targets_of(step, state) & target), None)

    def _positions(self, instances: Sequence[Puzzle], changes: int) -> Iterator[tuple[Puzzle, State, list[Step]]]:
        def looked_at(position: Puzzle) -> tuple[Puzzle, State, list[Step]]:
            state = self.state_of(position)
            return position, state, list(islice(self.steps(state), _STEPS_SEEN))

        walks = []
        for instance in instances:
            position, state, steps = looked_at(instance)
            yield from ((position, state, [step]) for step in steps)
            for step in self._some(steps, 1):
                walks.append(looked_at(self.opened(position, step)))
                yield walks[-1]
        for turn in range(changes if walks else 0):
            changed = _changed(walks[turn % len(walks)][0], self.rng)
            if not changed.clashes() and (seen := looked_at(changed))[2]:
                walks[turn % len(walks)] = seen
                yield seen

    def _contradicted(self, position: Puzzle, state: State, step: Step) -> Counterexample | None:
        # Solutions that a sound uniqueness argument rules out are there for the finding, and say nothing new.
        if (self._assumes_unique or self._among_several) and self._proved_if_unique(position, step):
            return None
        for target in self._some(members(targets_of(step, state)), _TARGETS_TRIED):
            if solution := _solution(state.after(1 << target)):
                found = self._closed(position, solution, 1 << target)
                if found and not found.unique:
                    self._among_several = self._among_several or found
                    return None
                return found
        return None

    def _proved_if_unique(self, position: Puzzle, step: Step) -> bool:
        state = position.start().known_unique_in(position.bare().start().live)
        if self.technique.claims:
            return proved(step, state, True) is not None
        with suppress(Exception):  # a technique under test may fail in any way
            return bool(StepChecker(position, "givens").check(step, state))
        return False

    def _closed(self, position: Puzzle, solution: int, target: int) -> Counterexample | None:
        """Fills in the solution's digits, then strikes out other candidates, as far as the step survives."""
        self._closings += 1

        def furthest(start: Puzzle, candidates: int, change: Callable[[Puzzle, int], Puzzle]) -> Puzzle:
            def survives(some: list[int]) -> bool:
                return bool(self.step_against(change(start, mask_of(some)), target))

            return change(start, mask_of(as_many_as(members(candidates), survives)))

        position = furthest(position, solution & position.start().open, lambda p, m: replace(p, givens=p.givens | m))
        position = furthest(position, position.start().open & ~solution, lambda p, m: replace(p, removed=p.removed | m))
        position = position.at(position.start())
        surveyed = survey(position)
        step = self.step_against(position, target, surveyed.start) if self.technique.applies(surveyed.start) else None
        return step and Counterexample(position, step, surveyed.start, solution, target, bool(surveyed.unique))

    def _some(self, items: Sequence[T], count: int) -> list[T]:
        return self.rng.sample(items, min(count, len(items)))


def _units(step: Step) -> tuple[int, ...]:
    return step.pattern.units if isinstance(step.pattern, Grounds) else ()


def _cells(state: State, candidates: int) -> int:
    return mask_of(state.layout.cells_of(candidates))


def _solution(state: State) -> int:
    with suppress(Undecided):
        nodes = _COVER_NODES if is_exact_cover(state.layout) else _FIRST_FAIL_NODES
        return next(search(state, most_nodes=nodes).solutions(), 0)
    return 0


def _changed(position: Puzzle, rng: Random) -> Puzzle:
    """One change to a bare pattern. Most of them alter who sees whom."""
    layout, size = position.layout, position.layout.size
    marked = rng.choice(members(position.removed | position.givens | position.entries) or [0])
    cell, other = layout.cell_of[marked], rng.randrange(layout.cell_count)
    change = rng.choice(
        ("restore", "move", "row", "column", "cell", "peer", "shuffle") if size else ("restore", "move")
    )
    if change == "shuffle" and can_shuffle(layout):
        return Shuffle(layout, rng).puzzle(position)
    if change in ("restore", "move", "shuffle"):
        struck = 1 << rng.choice(layout.unit_members[rng.choice(layout.units_of[marked])]) if change == "move" else 0
        return replace(position, removed=position.removed & ~(1 << marked) | struck & position.start().open)
    if change in ("row", "column"):
        lines = (layout.houses_of[each][change == "column"].cells for each in (cell, other))
        pairs = list(zip(*lines, strict=True))
    else:
        pairs = [(cell, other if change == "cell" else rng.choice(members(layout.peers[cell])))]

    def swapped(mask: int) -> int:
        for first, second in pairs:
            differing = (mask >> first * size ^ mask >> second * size) & (1 << size) - 1
            mask ^= differing << first * size ^ differing << second * size
        return mask

    return Puzzle(layout, swapped(position.givens), swapped(position.entries), swapped(position.removed))
