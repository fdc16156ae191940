"""Intersections: where a value fits one house only in cells that a second house shares, it leaves the rest of that."""

from collections.abc import Iterator
from functools import partial

from whydoku.grid.bits import as_bytes
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.state import State, view
from whydoku.kernels.confined import Confined
from whydoku.proof.checker import VerifiedStep
from whydoku.techniques.cover import Cover, sole_count
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step
from whydoku.techniques.views import counts

_LINES = ("row", "column")


def _technique_from(kind: str) -> str:
    return "claiming" if kind in _LINES else "pointing"


@per_layout()
def _kernel(layout: Layout) -> Confined:
    return Confined(*layout.flat_units, *layout.flat_candidates)


@view
def _confined(state: State) -> list[tuple[int, int]]:
    layout = state.layout
    return _kernel(layout).pairs(as_bytes(state.open, layout.candidate_count), counts(state), layout.cell_count)


def intersections(technique: str, state: State) -> Iterator[Step]:
    layout = state.layout
    for base, cover in _confined(state):
        house = layout.unit_house[base]
        if house and house.complete and _technique_from(house.kind) == technique:
            yield Step(technique, Cover((base,), (cover,)), eliminations=state.open_in(cover) & ~layout.unit_mask[base])


def is_intersection(technique: str, shown: VerifiedStep) -> bool:
    line = sole_count(shown, 1)
    if line is None:
        return False
    [base], [cover] = line.at_least, line.at_most
    return base.value is not None and base.value == cover.value and _technique_from(base.kind) == technique


for _id in ("pointing", "claiming"):
    implement(_id, find=partial(intersections, _id), shape=partial(is_intersection, _id))
