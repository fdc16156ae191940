"""Steps with what each one rests on, so that a goal can be traced back to only the steps that it needs."""

from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import NamedTuple

from whydoku.grid.bits import members, union
from whydoku.grid.clock import check_time
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.proof.terms import every_line
from whydoku.solving.faults import UnsoundStep
from whydoku.solving.paths.choice import SoundChooser
from whydoku.solving.paths.prune import pruned
from whydoku.solving.paths.walk import after_singles, easiest, walk
from whydoku.solving.step_checker import CheckedStep, StepChecker
from whydoku.techniques.registry import Technique, known_technique, technique_by_id
from whydoku.techniques.singles import Single, full_houses
from whydoku.techniques.step import Step
from whydoku.techniques.views import units_with

_PATTERN_LINE, _NET_LINE = 0.5, 2.0
_DEAREST_STEP = 500  # in effort; a plan that costs more for each step of the walk is no gain


class Entry(NamedTuple):
    step: Step
    needs: int  # candidates that earlier steps must have removed
    removes: int
    weight: float  # how much there is to follow; a single weighs 1
    support: int  # a mask of entries: this one, and all that it rests on


class Derivation:
    """One line of reasoning from a puzzle's start. `unique` is that of its SolutionCount."""

    def __init__(self, puzzle: Puzzle, start: State, unique: str | None, techniques: Sequence[Technique]) -> None:
        self.start = self.state = start
        self.entries: list[Entry] = []
        self._singles = {technique.id for technique in techniques if technique.family == "singles"}
        self._puzzle, self._unique = puzzle, unique
        self.chooser = SoundChooser(StepChecker(puzzle, unique), [t for t in techniques if t.family != "singles"])
        self._by_cost: list[tuple[float, int]] = []
        self._single_costs: dict[int, float] = {}
        self._planned: dict[int, Step] = {}  # by the live candidates of the position that each is for

    def fork(self) -> "Derivation":
        other = copy(self)
        other.entries, other._by_cost, other._single_costs = list(self.entries), list(self._by_cost), {}
        other.chooser = copy(self.chooser)
        return other

    def singles(self) -> list[Step]:
        """The singles available now, those that rest on least first, and then the easiest to see."""
        state, layout = self.state, self.state.layout
        first_box = layout.boxes[0].units.start if layout.boxes else layout.cell_count
        last_in_house = {step.pattern for step in full_houses(state)} if "full-house" in self._singles else set()
        ranked = []
        for unit in units_with(state, 1):
            rank = 0 if Single(unit) in last_in_house else 3 if unit < layout.cell_count else 1 + (unit < first_box)
            technique = ("full-house", "hidden-single", "hidden-single", "naked-single")[rank]
            if technique in self._singles:
                if unit not in self._single_costs:
                    self._single_costs[unit] = self.cost(self.support_of(layout.unit_mask[unit] & ~state.live))
                step = Step(technique, Single(unit), state.open_in(unit))
                ranked.append((self._single_costs[unit], rank, unit, step))
        return [step for *_, step in sorted(ranked)]

    def take_harder(self) -> bool:
        """Takes the easiest step that is not a single, if there is one. The way to the first digit is planned."""
        from whydoku.solving.paths.effort import is_advanced  # a hint for a single must not load the other families

        checked = self.chooser.choose(self.state, self._planned.get(self.state.live))
        if checked and is_advanced(checked.step) and not self._planned and self.state.placed == self.start.placed:
            self._planned = self._plan() or {self.state.live: checked.step}
            checked = self.chooser.choose(self.state, self._planned.get(self.state.live))
        if checked:
            self._enter(checked.step, checked)
        return checked is not None

    def _plan(self) -> dict[int, Step]:
        """The way to a digit with least to read, by nothing harder than the easiest steps need to get there."""
        from whydoku.solving.paths.planner import TO_A_DIGIT, Planner, can_plan

        start, enabled, walked = self.state, self.chooser.techniques, []
        if len(self._singles) < len(singles()) or not can_plan(start):
            return {}
        patterns = [technique for technique in enabled if not technique.last_resort]
        for state, step in walk(start, easiest(patterns), after_singles):
            if state.placed != start.placed:
                break
            if step is None:
                return {}
            walked.append(known_technique(step.technique).difficulty)
        allowed = [*singles(), *(technique for technique in patterns if technique.difficulty <= max(walked, default=0))]
        planner = Planner(allowed, TO_A_DIGIT, enabled)
        route = planner.best(start, lambda end: end.placed != start.placed, _DEAREST_STEP * len(walked))
        return route.by_position if route else {}

    def take(self, step: Step) -> bool:
        """False if the checker rejects the step."""
        check_time()
        try:
            self._enter(step, None if isinstance(step.pattern, Single) else self.chooser.check(step, self.state))
        except UnsoundStep:
            return False
        return True

    def _enter(self, step: Step, checked: CheckedStep | None) -> None:
        state, layout = self.state, self.state.layout
        if isinstance(step.pattern, Single):
            needs, weight = layout.unit_mask[step.pattern.unit] & ~step.placements, 1.0
        elif checked:
            needs, weight = checked.needs, _weight(step.technique, sum(1 for _ in every_line(checked.shown.lines)))
        needs &= self.start.live
        removes = step.eliminations | union(layout.conflicts[placed] for placed in members(step.placements))
        index = len(self.entries)
        self.entries.append(Entry(step, needs, removes, weight, self.support_of(needs) | 1 << index))
        insort(self._by_cost, (self.cost(self.entries[index].support), index))
        self.state = state.after(step.placements, step.eliminations)

    def cost(self, support: int) -> float:
        return sum(self.entries[index].weight for index in members(support))

    def support_of(self, removed: int) -> int:
        """Entries that remove these candidates, the cheapest first, with all that they rest on."""
        removed &= self.start.live
        support = 0
        for _, index in self._by_cost:
            if not removed:
                break
            if self.entries[index].removes & removed:
                support |= self.entries[index].support
                removed &= ~self.entries[index].removes
        return support

    def way_to(self, *, removed: int = 0, placed: int = 0) -> list[int]:
        """The entries that lead to a goal which has been reached. None of them can be left out."""
        support = self.support_of(removed) | union(e.support for e in self.entries if e.step.placements & placed)
        way = {index: self.entries[index] for index in members(support)}

        def reached(end: State) -> bool:
            check_time()
            return not removed & end.live and not placed & ~end.placed

        heaviest_first = sorted(way.values(), key=lambda entry: entry.weight)[::-1]
        kept = {id(entry) for entry in pruned(self.start, list(way.values()), heaviest_first, reached)}
        return [index for index, entry in way.items() if id(entry) in kept]

    def checked(self, way: Sequence[int]) -> list[CheckedStep]:
        """These entries, proved to the checker in one line from the start."""
        try:
            return list(self._check(way))
        except UnsoundStep as fault:
            # With more candidates around it a pattern may lose its name, so it gets back the steps before it.
            last = max(index for index in way if self.entries[index].step.technique == fault.technique)
            whole = [*range(last), *(index for index in way if index >= last)]
            if whole == list(way):
                raise
            return self.checked(whole)

    def _check(self, way: Iterable[int]) -> Iterator[CheckedStep]:
        checker, state = StepChecker(self._puzzle, self._unique), self.start
        for index in way:
            step = self.entries[index].step
            if step.technique == "full-house" and not _fills_house(step, state):
                step = step._replace(technique="hidden-single")
            yield checker.take(step, state)
            state = state.after(step.placements, step.eliminations)


def singles() -> tuple[Technique, ...]:
    return tuple(filter(None, map(technique_by_id, ("full-house", "hidden-single", "naked-single"))))


def least_weight(technique_id: str) -> float:
    technique = technique_by_id(technique_id)
    return max(technique.difficulty / 2, 1.0) if technique else 1.0


def _weight(technique_id: str, lines: int) -> float:
    """A line of a net is a single made under a supposition, and so is harder to follow than one that is written in."""
    technique = technique_by_id(technique_id)
    return least_weight(technique_id) + lines * (_NET_LINE if technique and technique.last_resort else _PATTERN_LINE)


def _fills_house(step: Step, state: State) -> bool:
    layout = state.layout
    house = layout.unit_house[step.pattern.unit] if isinstance(step.pattern, Single) else None
    return house is not None and (layout.house_mask[house.index] & state.placed).bit_count() == len(house.cells) - 1
