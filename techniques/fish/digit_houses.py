"""The digits that a fish might remove somewhere, each with its candidates and houses renumbered for the kernel."""

from typing import NamedTuple

from whydoku.grid.bits import mask_of, members
from whydoku.grid.layout import Layout
from whydoku.grid.state import State, view
from whydoku.kernels.fish import FishSearch
from whydoku.kernels.tally import Tally
from whydoku.kernels.templates import Templates
from whydoku.techniques.budget import BudgetSpent
from whydoku.techniques.views import counts, on_tally

_MOST_HOUSES = 62  # what the kernels' masks hold
_TEMPLATE_NODES = 2000


class DigitHouses(NamedTuple):
    """Masks of houses here are by position in `units`."""

    search: FishSearch
    units: list[int]
    held: list[int]  # the open candidates of each house
    rows: int
    columns: int
    targets: dict[int, int]  # the houses of each candidate that may be in no template; no fish removes any other


@on_tally
def _templates(layout: Layout, tally: Tally) -> Templates:
    return Templates(tally, layout.size)


@view
def _in_no_template_by_digit(state: State) -> list[list[int] | None]:
    return _templates(state).in_no_template(_TEMPLATE_NODES)


def in_no_template(state: State) -> int:
    """The candidates that may be in no template."""
    return mask_of(candidate for unfit in _in_no_template_by_digit(state) for candidate in unfit or ())


@view
def unfit_digits(state: State) -> int:
    """How many digits may have a candidate that is in no template."""
    return state.layout.size - _in_no_template_by_digit(state).count([])


def all_in_templates(state: State) -> bool:
    """Then no argument about one digit alone removes anything."""
    return "grid" in state.features and not unfit_digits(state)


def admit_skipped(state: State) -> None:
    """For the end of a search: a digit with too many houses was not looked at."""
    if None in _in_no_template_by_digit(state):
        raise BudgetSpent


@view
def digits_to_search(state: State) -> list[DigitHouses]:
    return [
        _houses_of_digit(state, digit, unfit) for digit, unfit in enumerate(_in_no_template_by_digit(state)) if unfit
    ]


def _houses_of_digit(state: State, digit: int, unfit: list[int]) -> DigitHouses:
    layout, tallied = state.layout, counts(state)
    houses = [house for house in layout.houses if tallied[house.units[digit]]]
    if len(houses) > _MOST_HOUSES:
        houses = [house for house in houses if house.complete]
    units = [house.units[digit] for house in houses]
    bits = {unit: 1 << at for at, unit in enumerate(units)}
    homes = {
        candidate: sum([bits.get(unit, 0) for unit in layout.units_of[candidate]])
        for candidate in members(state.open & layout.value_mask[digit + 1])
    }
    search = FishSearch(list(homes.values()), sum([bits[unit] for unit in units if layout.exact[unit]]))
    rows, columns = (
        sum([1 << at for at, house in enumerate(houses) if house.kind == kind]) for kind in ("row", "column")
    )
    held = [state.open_in(unit) for unit in units]
    return DigitHouses(search, units, held, rows, columns, {candidate: homes[candidate] for candidate in unfit})
