"""Looks ahead for the advanced steps that finish a puzzle with least to read. Basics are taken for granted.

It is a beam search. Each round extends the few most promising routes by every step on offer, and a route promises
more the less it has cost and the tighter it has left the grid.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from heapq import nsmallest
from itertools import islice
from math import inf
from typing import NamedTuple

from whydoku.grid.clock import OutOfTime, check_time
from whydoku.grid.state import State
from whydoku.solving.paths.effort import BASIC_FAMILIES, effort, least_effort
from whydoku.solving.paths.walk import after_singles, end_of_walk
from whydoku.techniques.budget import Budget, BudgetSpent
from whydoku.techniques.chains.simplest import simplest
from whydoku.techniques.forcing.nets import nested_nets, shortened
from whydoku.techniques.registry import Technique
from whydoku.techniques.step import Step
from whydoku.techniques.views import counts

_BROKEN_LOOP = "discontinuous-loop"
_NESTED_COMPARED = 50
_NET_TRIES = 150  # at a shorter proof, for each nested net of the chosen route
_LEAST_EFFORT = 60  # of any advanced step
_LEAST_PROOF = 35
_WORTH_A_RUNG = 30  # what a harder technique must save to replace an easier one that gets as far
# By the candidates that a unit has left. Going from three to two makes a strong link, and so counts for most.
_SLACK = bytes([0, 0, 4, 8, 10, 11, 12, *[13] * 249])


class Route(NamedTuple):
    moves: tuple[tuple[State, Step], ...]  # each step, after the position that it is made in
    end: State
    cost: float

    @property
    def by_position(self) -> dict[int, Step]:
        """The steps, by the live candidates before each."""
        return {state.live: step for state, step in self.moves}


class Offer(NamedTuple):
    step: Step
    end: State  # after the step and the basics
    cost: float


class Aim(NamedTuple):
    """What to plan for, and how hard to look."""

    toll: float  # added to the effort of each step
    width: int  # routes kept from round to round
    operations: int  # each is one open candidate of a position whose steps are listed
    longest: float = inf  # effort beyond this in one step counts double, so that many steps do not hide in one
    haste: float = 1.0  # how much progress counts against effort
    steps_of_a_kind: int = 60  # that are weighed in each position
    passed_over: tuple[str, ...] = ()  # techniques that are slow to list and seldom chosen

    def cost(self, reading: float) -> float:
        return self.toll + reading + max(reading - self.longest, 0)


LEAST_TO_READ = Aim(
    toll=150, width=1, operations=3000, haste=2, steps_of_a_kind=12, passed_over=("als-continuous-loop",)
)
TO_A_DIGIT = Aim(toll=80, width=2, operations=1000)
FEWEST_STEPS = Aim(toll=300, width=4, operations=3500, longest=350)
THROUGH_NETS = Aim(toll=30, width=1, operations=4000, longest=700, haste=4)  # there the words are what matters


def can_plan(state: State) -> bool:
    """Where there are constraints, even the basics are too dear to try out after every step on offer."""
    return bool(state.layout.size) and not state.layout.constraints


def slack(state: State) -> int:
    """How far a position is from being solved."""
    return sum(counts(state).translate(_SLACK))


class Planner:
    def __init__(self, techniques: Sequence[Technique], aim: Aim, forms: Iterable[Technique] = ()) -> None:
        """`techniques` include the singles. A step may also be retold as one of `forms`, where that is simpler."""
        self._forms = {each.id for each in (*techniques, *forms)}
        self._basics = [each for each in techniques if each.family in BASIC_FAMILIES]
        self._enabled = {each.id for each in techniques if each.family not in BASIC_FAMILIES}
        # A discontinuous loop is a chain that is read for one of its targets.
        self._advanced = [
            each
            for each in techniques
            if each.id in self._enabled
            and each.id not in aim.passed_over
            and not (each.id.endswith(_BROKEN_LOOP) and each.id.replace(_BROKEN_LOOP, "aic") in self._enabled)
        ]
        self._aim = aim
        self._budget = Budget(aim.operations)
        self._settled: dict[int, State] = {}
        self._offers: dict[int, tuple[float, list[Offer]]] = {}

    def best(self, start: State, reached: Callable[[State], bool], to_beat: float) -> Route | None:
        """The cheapest route found that costs less than `to_beat`. A narrow search goes first, to have one in hand."""
        best, start = None, self._settle(start)
        price = to_beat / max(slack(start), 1) * self._aim.haste
        with suppress(BudgetSpent, OutOfTime):
            for width in sorted({1, self._aim.width}):
                for route in self._beam(start, reached, width, price, best.cost if best else to_beat):
                    best = route
        with suppress(OutOfTime):
            if best:
                moves = ((state, shortened(step, state, _NET_TRIES)) for state, step in best.moves)
                best = best._replace(moves=tuple(moves))
        return best

    def _beam(
        self, start: State, reached: Callable[[State], bool], width: int, price: float, to_beat: float
    ) -> Iterator[Route]:
        """Ever cheaper routes to the goal. `price` is what it is thought to cost to take up one unit of slack."""
        beam = [Route((), start, 0)]
        while beam:
            onward: dict[int, Route] = {}
            for route in beam:
                if route.cost + self._aim.toll + _LEAST_EFFORT >= to_beat:
                    continue
                for step, end, cost in self._offered(route.end, reached, to_beat - route.cost):
                    longer = Route((*route.moves, (route.end, step)), end, route.cost + cost)
                    if longer.cost >= to_beat:
                        continue
                    if reached(end):
                        to_beat = longer.cost
                        yield longer
                    elif end.live not in onward or longer.cost < onward[end.live].cost:
                        onward[end.live] = longer
            beam = nsmallest(width, onward.values(), key=lambda route: route.cost + price * slack(route.end))

    def _offered(self, state: State, reached: Callable[[State], bool], allowance: float) -> list[Offer]:
        """For each position that one step and basics lead to, for less than the allowance: the simplest such step."""
        if state.live not in self._offers or self._offers[state.live][0] < allowance:
            self._budget.spend(state.open.bit_count())
            by_end: dict[int, Offer] = {}
            most = allowance
            for technique in self._advanced:
                if self._aim.cost(least_effort(technique) + _LEAST_PROOF) >= most:
                    continue
                for step in self._steps(state, technique):
                    cost = self._aim.cost(effort(step, state))
                    if cost >= most:
                        if technique.family in ("chains", "als"):  # their steps come shortest first
                            break
                        continue
                    end = self._settle(state.after(step.placements, step.eliminations))
                    rival = by_end.get(end.live)
                    if not rival or cost + _WORTH_A_RUNG * (rival.step.technique != step.technique) < rival.cost:
                        by_end[end.live] = Offer(step, end, cost)
                        most = cost if reached(end) else most
            self._offers[state.live] = allowance, list(by_end.values())
            state.views.clear()
        return self._offers[state.live][1]

    def _steps(self, state: State, technique: Technique) -> Iterator[Step]:
        find = partial(nested_nets, compared=_NESTED_COMPARED) if technique.id == "nested-net" else technique.find
        if technique.applies(state):
            check_time()
            try:
                for step in islice(find(state), self._aim.steps_of_a_kind):
                    if self._enabled.isdisjoint(step.also_called):
                        simple = simplest(step, state)
                        yield simple if simple.technique in self._forms else step
            except BudgetSpent:
                return

    def _settle(self, state: State) -> State:
        state = after_singles(state)
        if state.live not in self._settled:
            self._settled[state.live] = end_of_walk(state, self._basics)
        return self._settled[state.live]
