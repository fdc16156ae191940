"""Singles: an exact unit with one candidate left."""

from collections.abc import Iterator
from typing import NamedTuple

from whydoku.grid.state import State, view
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import Fact
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step
from whydoku.techniques.views import counts, units_with


class Single(NamedTuple):
    unit: int

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        return [write.strong(self.unit, step.placements)]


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
    """Boxes come before lines, because that is where players see them first."""
    layout = state.layout
    first_box = layout.boxes[0].units.start if layout.boxes else layout.cell_count
    lone = _lone_units(state)
    units = [unit for unit in lone if unit >= first_box]
    units += [unit for unit in lone if layout.cell_count <= unit < first_box]
    return _steps(state, "hidden-single", iter(units))


def naked_singles(state: State) -> Iterator[Step]:
    return _steps(state, "naked-single", (unit for unit in _lone_units(state) if unit < state.layout.cell_count))


def easiest_single(state: State, with_full_houses: bool = True) -> Step | None:
    """The first step of the easiest kind of single that has one."""
    if not _lone_units(state):
        return None
    finders = (full_houses, hidden_singles, naked_singles)[not with_full_houses :]
    return next(step for finder in finders for step in finder(state))


def _sole_unit(shown: VerifiedStep) -> Fact | None:
    line = shown.lines[0]
    simple = len(shown.lines) == len(line.at_least) == 1 and line.rule == "count" and not line.at_most
    return line.at_least[0] if simple and line.one_of == shown.placements else None


def is_naked_single(shown: VerifiedStep) -> bool:
    unit = _sole_unit(shown)
    return unit is not None and unit.kind == "cell"


def is_hidden_single(shown: VerifiedStep) -> bool:
    unit = _sole_unit(shown)
    return unit is not None and unit.value is not None


def is_full_house(shown: VerifiedStep) -> bool:
    if not is_hidden_single(shown):
        return False
    house = shown.lines[0].at_least[0].place
    return (shown.book.house_mask(house) & shown.placed).bit_count() == len(shown.book.houses[house]) - 1


implement("full-house", find=full_houses, shape=is_full_house)
implement("hidden-single", find=hidden_singles, shape=is_hidden_single)
implement("naked-single", find=naked_singles, shape=is_naked_single)
