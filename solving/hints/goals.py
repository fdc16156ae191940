"""Reasoning towards one goal: the next digit, one goal, or a contradiction."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import inf, prod
from typing import NamedTuple

from whydoku.grid.bits import mask_of, members
from whydoku.grid.clock import OutOfTime, check_time
from whydoku.grid.rules import RuleId
from whydoku.grid.state import State
from whydoku.solving.faults import UnsoundStep
from whydoku.solving.paths.derivation import Derivation, least_weight
from whydoku.solving.step_checker import CheckedStep
from whydoku.techniques.budget import BudgetSpent
from whydoku.techniques.ladder import Cost
from whydoku.techniques.registry import for_several_solutions
from whydoku.techniques.step import Step

_SHORT_ENOUGH = 6.0  # a derivation of this weight ends the search for a better one
_POSITIONS_SCANNED = 4  # for any step that hits the goal, however easy others are
_MOST_FILLINGS = 30  # that a reader can be asked to try against a clue
_MOST_RIVALS = 3  # that are removed one by one to place a digit


class Goal(NamedTuple):
    """A candidate, as a mask, and whether it is true."""

    candidate: int
    true: bool


class DeadEnd(NamedTuple):
    """A unit with no candidate left, or a rule that no values left in its cells can meet."""

    needs: int  # the candidates whose removal makes it so
    unit: int | None = None
    rule: RuleId | None = None
    cells: Sequence[int] = ()


def next_digit(derivation: Derivation) -> list[CheckedStep] | None:
    """The easiest way to any placement."""
    while not (placed := derivation.state.placed & ~derivation.start.placed):
        singles = derivation.singles()
        if not (derivation.take(singles[0]) if singles else derivation.take_harder()):
            return None
    return derivation.checked(derivation.way_to(placed=placed))


def contradiction(derivation: Derivation, most_harder: int) -> DeadEnd | None:
    """Reasons until a rule is plainly broken."""
    while (dead_end := _dead_end(derivation.state)) is None:
        if singles := derivation.singles():
            derivation.take(singles[0])
        elif (most_harder := most_harder - 1) < 0 or not derivation.take_harder():
            return None
    return dead_end


def _dead_end(state: State) -> DeadEnd | None:
    layout = state.layout
    if (unit := state.empty_unit()) is not None:
        return DeadEnd(layout.unit_mask[unit], unit=unit)
    for constraint in layout.constraints:
        cells = constraint.cells
        if prod((state.live & layout.unit_mask[cell]).bit_count() for cell in cells) <= _MOST_FILLINGS:
            fillings = (dict(zip(cells, values, strict=True)) for values in product(*map(state.values, cells)))
            if not any(map(constraint.holds, fillings)):
                return DeadEnd(layout.candidates_in(mask_of(cells)) & ~state.live, rule=constraint.source, cells=cells)
    return None


def derive(derivation: Derivation, goal: Goal, *, one_solution: bool) -> list[CheckedStep] | None:
    """The lightest derivation found of a goal that search has confirmed. A time limit keeps the best so far."""
    search = _Search(derivation, goal, one_solution)
    with suppress(OutOfTime):
        search.run()
    return search.best


class _Search:
    """It follows the easiest steps, and along the way looks for a short cut: harder steps that hit the goal at once."""

    def __init__(self, derivation: Derivation, goal: Goal, one_solution: bool) -> None:
        self.derivation, self.goal, self.one_solution = derivation, goal, one_solution
        self.nets = {technique.id for technique in derivation.chooser.techniques} & {"contradiction-net", "nested-net"}
        if not one_solution:
            derivation.chooser.techniques = for_several_solutions(derivation.chooser.techniques)
        self.best: list[CheckedStep] | None = None
        self.weight = inf

    def run(self) -> None:
        derivation, stalls = self.derivation, 0
        at_start = derivation.fork()
        reached = self._by_singles(derivation)
        if derivation.entries:
            self._short_cuts(at_start, scan=True)
        while not reached:
            self._short_cuts(derivation, scan=stalls < _POSITIONS_SCANNED)
            stalls += 1
            if self.weight <= _SHORT_ENOUGH or not derivation.take_harder():
                break
            reached = self._by_singles(derivation)
        if self.best is None:
            self._by_nets(derivation, None if "nested-net" in self.nets else 1)

    def _by_singles(self, derivation: Derivation) -> bool:
        while not self._offer(derivation):
            singles = derivation.singles()
            if not singles:
                return False
            derivation.take(next(filter(self._settles, singles), singles[0]))
        return True

    def _settles(self, step: Step) -> bool:
        candidate, true = self.goal
        rivals = self.derivation.start.layout.conflicts[candidate.bit_length() - 1]
        return bool(step.placements & (candidate if true else rivals))

    def _offer(self, derivation: Derivation) -> bool:
        """Whether the derivation has reached the goal. If its way there is the lightest yet, that is kept."""
        candidate, true = self.goal
        if not (derivation.state.placed if true else ~derivation.state.live) & candidate:
            return False
        way = derivation.way_to(placed=candidate) if true else derivation.way_to(removed=candidate)
        if sum(derivation.entries[index].weight for index in way) < self.weight:
            with suppress(UnsoundStep):
                self.best = derivation.checked(way)
                self.weight = sum(derivation.entries[index].weight for index in way) + (len(self.best) - len(way))
        return True

    def _targets(self, derivation: Derivation) -> list[int]:
        """Masks, each of which settles the goal once it is removed."""
        candidate, true = self.goal
        if not true:
            return [candidate]
        layout = derivation.start.layout
        units = [unit for unit in layout.units_of[candidate.bit_length() - 1] if layout.exact[unit]]
        return sorted((derivation.state.open_in(unit) & ~candidate for unit in units), key=int.bit_count)

    def _short_cuts(self, derivation: Derivation, *, scan: bool) -> None:
        targets = [target for target in self._targets(derivation) if target.bit_count() <= _MOST_RIVALS]
        removers: dict[int, Step] = {}
        for step in self._steps(derivation) if scan and targets else ():
            if self._settles(step):
                self._try(derivation, [step])
            for target in targets:
                hit = step.eliminations & target
                if hit == target:
                    self._try(derivation, [step])
                elif hit and not all(candidate in removers for candidate in members(target)):
                    removers = dict.fromkeys(members(hit), step) | removers
                    if all(candidate in removers for candidate in members(target)):
                        self._try(derivation, [removers[candidate] for candidate in members(target)])
        if targets and self.weight > least_weight("contradiction-net"):
            self._by_nets(derivation, 1)

    def _steps(self, derivation: Derivation) -> Iterator[Step]:
        enabled = {technique.id for technique in derivation.chooser.techniques}
        for technique in derivation.chooser.techniques:
            if least_weight(technique.id) + 0.5 >= self.weight:
                return
            if technique.cost is not Cost.SLOW and not technique.last_resort and technique.applies(derivation.state):
                check_time()
                with suppress(BudgetSpent):
                    yield from (
                        step for step in technique.find(derivation.state) if enabled.isdisjoint(step.also_called)
                    )

    def _try(self, derivation: Derivation, steps: list[Step]) -> None:
        fork = derivation.fork()
        for step in steps:
            step = step._replace(eliminations=step.eliminations & fork.state.live)
            if step.eliminations | step.placements and not fork.take(step):
                return
        self._finish(fork)

    def _by_nets(self, derivation: Derivation, deepest: int | None) -> None:
        from whydoku.techniques.forcing.nets import refute

        if "contradiction-net" not in self.nets:
            return
        fork = derivation.fork()
        for candidate in members(self._targets(derivation)[0]):
            step = refute(fork.state, candidate, deepest=deepest)
            if step is None or not fork.take(step):
                return
        self._finish(fork)

    def _finish(self, fork: Derivation) -> None:
        if not self._offer(fork) and (last := next(filter(self._settles, fork.singles()), None)):
            fork.take(last)
            self._offer(fork)
