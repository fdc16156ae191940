"""Sudoku Explainer 1.2.1 as a profile: its techniques, in its order, at its prices.

The rating is the price of the dearest step, when the first technique that works is always the one taken. So once a
price has been paid, all steps up to it are free, and can be taken together.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from whydoku.grid.bits import as_bytes, mask_of, members
from whydoku.grid.clock import check_time
from whydoku.grid.layout import Layout, per_thread
from whydoku.grid.state import State
from whydoku.kernels.aligned import Aligned
from whydoku.solving.paths.walk import after_singles, walk
from whydoku.solving.rating import chain_prices
from whydoku.solving.rating.chain_prices import ANY_PRICE, PricedStep
from whydoku.solving.rating.loop_prices import unique_loops
from whydoku.solving.rating.rounds import Stall
from whydoku.techniques.registry import View, known_technique
from whydoku.techniques.singles import SinglesLevel, easiest_single
from whydoku.techniques.step import Step
from whydoku.techniques.uniqueness.deadly import bug_patterns

# What a technique offers in a position, given the price paid so far. Prices are in tenths.
RatingRule = Callable[[State, int], PricedStep | None]

_LEVELS = ((23, SinglesLevel.ALL), (15, SinglesLevel.HOUSES), (12, SinglesLevel.BOXES))
# Our techniques that Explainer can do the work of for at most this price.
_DEAREST_CHEAP = 40
_CHEAP = {"pointing", "claiming", "x-wing", "swordfish"} | {
    f"{kind}-{size}" for kind in ("locked", "naked", "hidden") for size in ("pair", "triple")
}


class ExplainerRatings(NamedTuple):
    """The dearest step of the whole path, and of its first stretches. Forums quote them as ER/EP/ED."""

    whole: float
    pearl: float  # up to the first digit, and that included
    diamond: float  # the first step


def explainer_ratings(start: State, stalls: Sequence[Stall] = ()) -> ExplainerRatings | None:
    """For a classic position with one solution. None if even the deepest chains do not finish it.

    The `stalls` of our own path save work, and make no difference to the result.
    """
    known = {stall.state.live: stall.state for stall in stalls}
    path = _path(start, 0, known)
    pearl = diamond = 0
    for state, pearl in path:
        diamond = diamond or pearl
        if state.placed != start.placed:
            break
    # Our path begins with cheap steps, whose order does not matter. Explainer gets past them too, if it must pay more.
    beyond = next((stall.state for stall in stalls if stall.technique.id not in _CHEAP), None)
    *_, (end, paid) = _path(beyond, _DEAREST_CHEAP, known) if beyond else [(start, 0)]
    if paid <= _DEAREST_CHEAP:
        *_, (end, paid) = (state, pearl), *path
    return ExplainerRatings(paid / 10, pearl / 10, diamond / 10) if end.solved else None


def _path(start: State, paid: int, known: Mapping[int, State]) -> Iterator[tuple[State, int]]:
    """Each position, with the price paid to get there. A `known` State has views that are worth having."""

    def free_singles(state: State) -> State:
        for price, level in _LEVELS:
            if paid >= price:
                state = after_singles(state, level)
                break
        same = known.get(state.live)
        return same if same and same.placed == state.placed else state

    def first_that_works(state: State) -> PricedStep | None:
        check_time()
        views = state.views
        for rule, leads in _rules(paid):
            if views.get(leads, True) and (priced := rule(state, paid)):
                return priced
        return None

    for state, priced in walk(start, first_that_works, free_singles):
        yield state, paid
        paid = max(paid, priced.price if priced else 0)


@cache
def _rules(paid: int) -> list[tuple[RatingRule, View | None]]:
    """Those that are still of use, each with the leads of its technique."""
    return [
        (rule, known_technique(id).leads if id else None) for rule, useful_below, id in _LADDER if paid < useful_below
    ]


def _steps(state: State, id: str) -> Iterable[Step]:
    """Explainer's techniques all apply to a classic position with one solution, and none of them has a budget."""
    return known_technique(id).find(state)


def _flat(price: int, id: str, state: State, paid: int) -> PricedStep | None:
    placements = eliminations = 0
    for step in _steps(state, id):
        placements |= step.placements
        eliminations |= step.eliminations
    return PricedStep(price, placements, eliminations) if placements or eliminations else None


def _full_house(state: State, paid: int) -> PricedStep | None:
    step = easiest_single(state)
    return PricedStep(10, step.placements, 0) if step and step.technique == "full-house" else None


def _singles(price: int, level: SinglesLevel, state: State, paid: int) -> PricedStep | None:
    after = after_singles(state, level)
    return None if after is state else PricedStep(price, after.placed ^ state.placed, 0)


def _direct(price: int, id: str, state: State, paid: int) -> PricedStep | None:
    """The technique is cheaper where it at once leaves a hidden single, which a player sees without pencil marks.

    Only that digit is filled in.
    """
    layout = state.layout
    for step in _steps(state, id):
        pattern: Any = step.pattern
        # The single is in a house of the base's kind. A candidate's units are a cell, a row, a column and a box.
        kind = pattern.base[0] // layout.cell_count
        for candidate in members(step.eliminations):
            left = state.open_in(layout.units_of[candidate][kind]) & ~step.eliminations
            if left.bit_count() == 1:
                return PricedStep(price, left, 0)
    return None


def _graves(state: State, paid: int) -> PricedStep | None:
    """One step at a time: taking one can destroy another, so these are not free even once paid for."""
    if not bug_patterns(state):
        return None
    steps = (step for id in ("bug-1", "bug-2", "bug-4", "bug-3") for step in _steps(state, id))
    step = min(steps, key=_bug_price, default=None)
    return PricedStep(_bug_price(step), step.placements, step.eliminations) if step else None


@per_thread
def _aligned_kernel(layout: Layout) -> Aligned:
    cells = range(layout.cell_count)
    return Aligned(bytes(layout.peers[cell] >> other & 1 for cell in cells for other in cells))


def _aligned(price: int, size: int, state: State, paid: int) -> PricedStep | None:
    """Explainer's form is not ours, which takes any almost locked set: only cells with few candidates exclude."""
    removed = _aligned_kernel(state.layout).excluded(as_bytes(state.open, state.layout.candidate_count), size)
    return PricedStep(price, 0, mask_of(removed)) if removed else None


def _bug_price(step: Step) -> int:
    return 56 if step.technique == "bug-1" else 57 + len(getattr(step.pattern, "partners", ()))


class _Rung(NamedTuple):
    rule: RatingRule
    useful_below: int = ANY_PRICE  # from this price on, something that has been paid for covers it
    technique: str | None = None  # if it is one of ours


def _rung(form: Callable[..., PricedStep | None], price: int, id: str, useful_below: int = ANY_PRICE) -> _Rung:
    return _Rung(partial(form, price, id), useful_below, id)


_LADDER = (
    _Rung(_full_house, 15),
    _Rung(partial(_singles, 12, SinglesLevel.BOXES), 12),
    _Rung(partial(_singles, 15, SinglesLevel.HOUSES), 15),
    _rung(_direct, 17, "pointing", 26),
    _rung(_direct, 19, "claiming", 28),
    _rung(_direct, 20, "hidden-pair", 34),
    _Rung(partial(_singles, 23, SinglesLevel.ALL), 23),
    _rung(_direct, 25, "hidden-triple", 40),
    _Rung(chain_prices.paid_chains),
    _rung(_flat, 26, "pointing"),
    _rung(_flat, 28, "claiming"),
    _rung(_flat, 30, "naked-pair", 71),
    _rung(_flat, 32, "x-wing", 66),
    _rung(_flat, 34, "hidden-pair", 71),
    _rung(_flat, 36, "naked-triple"),
    _rung(_flat, 38, "swordfish"),
    _rung(_flat, 40, "hidden-triple"),
    _rung(_flat, 42, "xy-wing", 71),
    _rung(_flat, 44, "xyz-wing"),
    _Rung(unique_loops),
    _rung(_flat, 50, "naked-quad"),
    _rung(_flat, 52, "jellyfish"),
    _rung(_flat, 54, "hidden-quad"),
    _Rung(_graves),
    _Rung(partial(_aligned, 62, 2)),
    _Rung(chain_prices.chains_and_loops),
    _Rung(partial(_aligned, 75, 3)),
    _Rung(chain_prices.nishio),
    _Rung(chain_prices.multiple_chains),
    _Rung(chain_prices.dynamic_chains),
    _Rung(chain_prices.nested_chains),
)
