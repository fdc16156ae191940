"""Sudoku Explainer's dynamic chains at each level, which differ in the rules that they use under a supposition."""

from array import array
from functools import partial

from whydoku.grid.bits import as_bytes
from whydoku.grid.clock import check_time
from whydoku.grid.layout import Layout, per_layout, per_thread
from whydoku.grid.state import State
from whydoku.kernels.chain_patterns import ChainPatterns
from whydoku.kernels.dynamic_chains import DYNAMIC, MULTIPLE, PLAIN, DynamicChains, Lemma, Rule

_KINDS = ("cell", "box", "row", "column")  # the order in which Explainer looks at a candidate's units
# Level 0 follows singles alone. The others go on to patterns, and then to these chains: (form, level).
INNER_CHAINS = {
    1: (),
    2: ((PLAIN, 0),),
    3: ((PLAIN, 0), (MULTIPLE, 0)),
    4: ((DYNAMIC, 0),),
    5: ((DYNAMIC, 0), (DYNAMIC, 2)),
}


@per_layout()
def _tables(layout: Layout) -> tuple["array[int]", "array[int]", "array[int]"]:
    units, bits = (array("i", [0]) * (4 * layout.candidate_count) for _ in range(2))
    for unit, (house, candidates) in enumerate(zip(layout.unit_house, layout.unit_members, strict=True)):
        kind = _KINDS.index(house.kind if house else "cell")
        for place, candidate in enumerate(candidates):
            units[4 * candidate + kind], bits[4 * candidate + kind] = unit, 1 << place
    return layout.flat_units[1], units, bits


@per_thread
def _kernels(layout: Layout) -> tuple[ChainPatterns, list[DynamicChains]]:
    """One for each depth of supposition."""
    return ChainPatterns(*_tables(layout)), [DynamicChains(*_tables(layout)) for _ in range(3)]


def chain_lengths(state: State, form: int, level: int = 0) -> list[tuple[int, int]]:
    """(length, literal) of the shortest argument for each literal that has one."""
    layout = state.layout
    return _kernels(layout)[1][0].lengths(as_bytes(state.open, layout.candidate_count), form, _rules(layout, level, 1))


def _rules(layout: Layout, level: int, depth: int) -> tuple[Rule, ...]:
    if level == 0:
        return ()
    patterns, kernels = _kernels(layout)
    chains = (
        partial(kernels[depth].find_lemmas, form, _rules(layout, inner, depth + 1))
        for form, inner in INNER_CHAINS[level]
    )
    return partial(_in_time, patterns.find_lemmas), *chains


def _in_time(rule: Rule, position: "array[int]") -> list[Lemma]:
    """The first rule is tried whenever singles run dry, so the clock is looked at often."""
    check_time()
    return rule(position)
