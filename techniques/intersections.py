"""Intersections: where a value fits one house only in cells that a second house shares, it leaves the rest of that."""

from collections.abc import Iterator
from functools import partial

from whydoku.grid.state import State, view
from whydoku.proof.checker import VerifiedStep
from whydoku.techniques.cover import Cover, sole_count
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step
from whydoku.techniques.views import is_wide_open, tally_of

_LINES = ("row", "column")


def _technique_from(kind: str) -> str:
    return "claiming" if kind in _LINES else "pointing"


@view
def _intersections(state: State) -> dict[str, list[Step]]:
    layout = state.layout
    found: dict[str, list[Step]] = {}
    for base, cover in () if is_wide_open(state) else tally_of(state).confined(layout.cell_count):
        if house := layout.unit_house[base]:
            technique, removed = _technique_from(house.kind), state.open_in(cover) & ~layout.unit_mask[base]
            found.setdefault(technique, []).append(Step(technique, Cover((base,), (cover,)), 0, removed))
    return found


def intersections(technique: str, state: State) -> Iterator[Step]:
    return iter(_intersections(state).get(technique, ()))


def is_intersection(technique: str, shown: VerifiedStep) -> bool:
    line = sole_count(shown, 1)
    if line is None:
        return False
    [base], [cover] = line.at_least, line.at_most
    return base.value is not None and base.value == cover.value and _technique_from(base.kind) == technique


for _id in ("pointing", "claiming"):
    implement(_id, find=partial(intersections, _id), shape=partial(is_intersection, _id), leads=_intersections)
