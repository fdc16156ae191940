"""Singles: an exact unit with one candidate left."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from whydoku.grid.layout import House, Layout, LazyTable, per_layout, per_thread
from whydoku.grid.state import State, view
from whydoku.kernels.singles import Singles
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import Fact
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step
from whydoku.techniques.views import counts, is_wide_open, units_with

MOST_KEPT = 6_000  # singles remembered for a layout; a classic grid has 5,103


class Single(NamedTuple):
    unit: int

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        return [write.strong(self.unit, step.placements)]


class SinglesLevel(IntEnum):
    """The hardest kind of single that a player sees."""

    BOXES = 1
    HOUSES = 2
    ALL = 3


@per_layout()
def _ranks(layout: Layout) -> "array[int]":
    """By unit: boxes, where players see a single first, then lines, then cells."""
    first_box, count = layout.boxes[0].units.start if layout.boxes else layout.cell_count, layout.unit_count
    return array("i", [unit + count * ((unit < first_box) + (unit < layout.cell_count)) for unit in range(count)])


@view
def _lone_units(state: State) -> list[int]:
    return units_with(state, 1)


def _steps(state: State, technique: str, units: Iterator[int]) -> Iterator[Step]:
    """One step for each candidate, though it may be alone in several units."""
    seen = 0
    for unit in units:
        candidate = state.open_in(unit)
        if not candidate & seen:
            seen |= candidate
            yield Step(technique, Single(unit), candidate)


def full_houses(state: State) -> Iterator[Step]:
    houses, tallied = state.layout.unit_house, counts(state)
    units = (
        unit
        for unit in _lone_units(state)
        if (house := houses[unit]) and tallied.count(0, house.units.start, house.units.stop) == len(house.units) - 1
    )
    return _steps(state, "full-house", units)


def hidden_singles(state: State) -> Iterator[Step]:
    units = (unit for unit in _lone_units(state) if unit >= state.layout.cell_count)
    return _steps(state, "hidden-single", iter(sorted(units, key=_ranks(state.layout).__getitem__)))


def naked_singles(state: State) -> Iterator[Step]:
    return _steps(state, "naked-single", (unit for unit in _lone_units(state) if unit < state.layout.cell_count))


@per_thread
def singles_kernel(layout: Layout) -> Singles:
    def level(house: House | None) -> SinglesLevel:
        in_box = house and house.kind in ("box", "region")
        return SinglesLevel.BOXES if in_box else SinglesLevel.HOUSES if house else SinglesLevel.ALL

    houses = layout.unit_house
    kinds = bytes(level(house) * exact for house, exact in zip(houses, layout.exact, strict=True))
    firsts = array("i", [house.units.start if house else 0 for house in houses])
    stops = array("i", [house.units.stop if house else 0 for house in houses])
    return Singles(layout.flat_units, layout.flat_candidates, kinds, _ranks(layout), (firsts, stops))


@per_layout()
def _steps_by_number(layout: Layout) -> LazyTable[Step]:
    def step(number: int) -> Step:
        (starts, members), (index, fills_house) = layout.flat_units, divmod(number, 2)
        unit = bisect_right(starts, index) - 1
        technique = "full-house" if fills_house else "naked-single" if unit < layout.cell_count else "hidden-single"
        return Step(technique, Single(unit), 1 << members[index])

    return LazyTable(step)


def run_of_singles(state: State, with_full_houses: bool = True, most: int | None = None) -> list[Step]:
    """Singles until none is left. Each is the first step of the first of the three finders above that has one."""
    if is_wide_open(state):
        return []
    layout = state.layout
    if len(steps := _steps_by_number(layout)) > MOST_KEPT:
        steps.clear()
    run = singles_kernel(layout).run(state.live, state.placed, with_full_houses, most or layout.cell_count)
    return list(map(steps.__getitem__, run))


def easiest_single(state: State, with_full_houses: bool = True) -> Step | None:
    return next(iter(run_of_singles(state, with_full_houses, 1)), None)


def _sole_unit(shown: VerifiedStep) -> Fact | None:
    lines = shown.lines
    rule, at_least, at_most, _, one_of, _, _ = lines[0]
    simple = len(lines) == len(at_least) == 1 and rule == "count" and not at_most
    return at_least[0] if simple and one_of == shown.placements else None


def is_naked_single(shown: VerifiedStep) -> bool:
    unit = _sole_unit(shown)
    return unit is not None and unit.kind == "cell"


def is_hidden_single(shown: VerifiedStep) -> bool:
    unit = _sole_unit(shown)
    return unit is not None and unit.value is not None


def is_full_house(shown: VerifiedStep) -> bool:
    unit, book = _sole_unit(shown), shown.book
    if unit is None or unit.value is None:
        return False
    return (book.house_mask(unit.place) & shown.placed).bit_count() == len(book.houses[unit.place]) - 1


implement("full-house", find=full_houses, shape=is_full_house)
implement("hidden-single", find=hidden_singles, shape=is_hidden_single)
implement("naked-single", find=naked_singles, shape=is_naked_single)
