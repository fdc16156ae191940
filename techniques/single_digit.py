"""Chains of one digit with two strong links, which players know by their shapes.

    skyscraper        two parallel lines, joined by a line across them
    two-string kite   a row and a column, joined by a box
    turbot fish       any two houses
    empty rectangle   a line, and a box whose candidates lie in one row and one column

A dual form is two such chains through the same cells of a box: from opposite sides, or on two digits.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

from whydoku.grid.layout import Layout
from whydoku.grid.state import State, view
from whydoku.proof.checker import VerifiedStep
from whydoku.techniques.chains.chain import Chain, Strong, Twins, distinct
from whydoku.techniques.chains.links import link_finder, link_from, pair
from whydoku.techniques.chains.shown import LINES, ShownLink, has_one_digit, is_plain, open_chains
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step

SKYSCRAPER, KITE, TURBOT, RECTANGLE = "skyscraper", "two-string-kite", "turbot-fish", "empty-rectangle"


def _turbot_name(first: str, joint: str, second: str) -> str:
    """From the kinds of the three houses."""
    if first in LINES and second in LINES:
        if first == second and joint in LINES:
            return SKYSCRAPER
        if first != second and joint not in LINES:
            return KITE
    return TURBOT


def _kind(layout: Layout, unit: int | None) -> str:
    house = None if unit is None else layout.unit_house[unit]
    return house.kind if house else ""


@view
def _turbots(state: State) -> list[Step]:
    """Each under its most specific name."""
    layout, steps = state.layout, []
    in_order = sorted(
        {(layout.value_of[inner], one, other, -inner, near) for one, other, inner, near in link_finder(state).turbots()}
    )
    for _, one, other, inner, near in in_order:
        chain = Chain((link_from(state, -inner, one).turned(), link_from(state, near, other)))
        steps.append(Step(_name_of(layout, chain), chain, eliminations=chain.targets(state)))
    return steps


def _name_of(layout: Layout, chain: Chain) -> str:
    first, second = chain.links
    units = (first.unit, layout.shared_unit(first.on | second.off), second.unit)
    name = _turbot_name(*(_kind(layout, unit) for unit in units))
    # A skyscraper with level roofs is an X-Wing.
    return TURBOT if name == SKYSCRAPER and _kind(layout, layout.shared_unit(chain.ends)) in LINES else name


def turbots_called(name: str, state: State) -> Iterator[Step]:
    return iter(distinct([step for step in _turbots(state) if step.technique == name]))


def turbot_fish(state: State) -> Iterator[Step]:
    for step in sorted(distinct(_turbots(state)), key=lambda step: step.technique != TURBOT):
        yield step._replace(technique=TURBOT, also_called=() if step.technique == TURBOT else (step.technique,))


@view
def _rectangles(state: State) -> list[Step]:
    """Any complete house that is not a line can stand in for the box."""
    layout = state.layout
    steps = []
    for line, far, near, box, outwards in link_finder(state).hinges(layout.size):
        inwards = next(unit for unit in layout.units_of[near][1:3] if unit != line)
        held = state.open_in(box)
        arm = held & layout.unit_mask[inwards]
        chain = Chain((pair(far, near, line), Strong(arm, held ^ arm, box)))
        if removed := chain.targets(state) & layout.unit_mask[outwards] & ~held:
            also = (TURBOT,) if held.bit_count() == 2 else ()
            steps.append(Step(RECTANGLE, chain, eliminations=removed, also_called=also))
    return sorted(steps, key=lambda step: step.also_called)


def empty_rectangles(state: State) -> Iterator[Step]:
    return iter(distinct(_rectangles(state)))


def dual_kites(state: State) -> Iterator[Step]:
    kites = [step for step in _turbots(state) if step.technique == KITE]
    return _duals("dual-two-string-kite", kites, lambda first, second: state.layout.cells_of(first.on | second.off))


def dual_rectangles(state: State) -> Iterator[Step]:
    layout = state.layout

    def in_box(_: Strong, box: Strong) -> object:
        # The same cells may lie in a box and on a diagonal.
        return layout.unit_house[box.unit], layout.cells_of(box.off | box.on)

    return _duals("dual-empty-rectangle", _rectangles(state), in_box)


def _duals(name: str, steps: list[Step], in_box: Callable[[Strong, Strong], object]) -> Iterator[Step]:
    if len(steps) < 2:
        return iter(())
    chains = [(step.pattern, step.eliminations) for step in steps if isinstance(step.pattern, Chain)]
    duals = (
        Step(name, Twins(one, other), eliminations=removed | also_removed)
        for (one, removed), (other, also_removed) in combinations(chains, 2)
        if in_box(*one.links) == in_box(*other.links) and not removed & also_removed
    )
    return iter(distinct(duals))


def _two_link_chains(shown: VerifiedStep, count: int) -> list[list[ShownLink]]:
    chains = open_chains(shown, count)
    return chains if all(len(links) == 2 and has_one_digit(shown, links) for links in chains) else []


def is_turbot(name: str, count: int, shown: VerifiedStep) -> bool:
    chains = _two_link_chains(shown, count)
    return len({frozenset(shown.book.cells(first.on | second.off)) for first, second in chains}) == 1 and all(
        is_plain([first, second]) and name in (TURBOT, _turbot_name(first.kind, second.entered_by, second.kind))
        for first, second in chains
    )


def is_empty_rectangle(count: int, shown: VerifiedStep) -> bool:
    chains = _two_link_chains(shown, count)
    return len({box.place for _, box in chains}) == 1 and all(
        line.kind in LINES
        and is_plain([line])
        and box.kind not in (*LINES, "cell", "almost")
        and box.entered_by in LINES
        for line, box in chains
    )


for _id, _find, _shape, _leads in (
    (SKYSCRAPER, partial(turbots_called, SKYSCRAPER), partial(is_turbot, SKYSCRAPER, 1), _turbots),
    ("dual-two-string-kite", dual_kites, partial(is_turbot, KITE, 2), _turbots),
    (KITE, partial(turbots_called, KITE), partial(is_turbot, KITE, 1), _turbots),
    (TURBOT, turbot_fish, partial(is_turbot, TURBOT, 1), _turbots),
    ("dual-empty-rectangle", dual_rectangles, partial(is_empty_rectangle, 2), _rectangles),
    (RECTANGLE, empty_rectangles, partial(is_empty_rectangle, 1), _rectangles),
):
    implement(_id, find=_find, shape=_shape, leads=_leads)
