"""Techniques that reason from clues. For a quick start, their code is loaded only for a puzzle with constraints."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module
from typing import Any

from whydoku.grid.state import State, view
from whydoku.techniques.clues import shapes
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step


def _function(home: str) -> Any:
    module, function = home.split(".")
    return getattr(import_module(f"{__name__}.{module}"), function)


def _find(home: str, state: State) -> Iterator[Step]:
    if _is_alive(state):
        yield from _function(home)(state)


@view
def _is_alive(state: State) -> bool:
    return state.empty_unit() is None


for _id, _home, _shape in (
    ("direct-clue", "support.direct_clues", shapes.is_direct),
    ("linked-clues", "links.linked_clues", shapes.is_linked),
    ("counting", "counting.counting", shapes.is_counting),
    ("needed-value", "bounds.needed_values", shapes.is_needed_value),
    ("combined-clues", "combining.combined_clues", shapes.is_combination),
    ("divisibility", "remainders.divisibility", shapes.is_divisibility),
    ("parity", "remainders.parity", shapes.is_parity),
    ("bounds", "bounds.bounds", shapes.is_bounds),
    ("no-support", "support.no_support", shapes.is_no_support),
    ("column-sum", "tables.column_sums", shapes.is_column_sum),
    ("long-table", "tables.long_tables", shapes.is_long_table),
    ("supposition", "supposing.suppositions", shapes.is_supposition),
    ("sum-bounds", "bounds.word_sizes", shapes.is_sum_bounds),
):
    implement(_id, find=partial(_find, _home), shape=_shape)
implement(
    "case-table",
    find=partial(_find, "tables.case_tables"),
    shape=shapes.is_case_table,
    short_cut=lambda state: _function("tables.neat_table")(state),
)
