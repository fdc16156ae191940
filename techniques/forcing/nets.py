"""Nets: suppositions followed by singles, in which each forced digit may rest on several earlier ones."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from random import Random

from whydoku.grid.bits import members
from whydoku.grid.state import State
from whydoku.techniques.budget import BudgetSpent
from whydoku.techniques.forcing.argument import Refutation, Split
from whydoku.techniques.forcing.nesting import other_plan, plan, plans
from whydoku.techniques.forcing.trial import BRIEF_OPERATIONS, Plan, Trial
from whydoku.techniques.step import Step

_COMPARED = 6  # nested refutations that are written out, to choose among
_SPLITS_COMPARED = 4


def effort(size: int, gain: int) -> float:
    """Orders the steps of a technique. Size counts for more than gain, so that no net is long just to save a step."""
    return size * size / gain


def split_units(state: State, on_cells: bool) -> range:
    layout = state.layout
    return range(layout.cell_count) if on_cells else range(layout.cell_count, layout.unit_count)


def nishios(state: State) -> Iterator[Step]:
    layout, trial = state.layout, Trial(state)
    found: list[Refutation] = []
    for value in layout.values_of(state.open):
        trial.look_at(state.open & layout.value_mask[value], layout.cell_count)
        found += [trial.refutation(Plan(candidate)) for candidate in _refutable(trial)]
    trial.look_at(state.open, 0)
    return _best_first("nishio", trial, found)


def contradiction_nets(state: State) -> Iterator[Step]:
    trial, value_of = Trial(state), state.layout.value_of
    sizes = _refutable(trial)
    for candidate in sorted(sizes, key=lambda each: effort(sizes[each], trial.net.gain(each, False))):
        pattern = trial.refutation(Plan(candidate))
        houses = [state.layout.unit_house[line.unit] for line in pattern.inferences]
        values = {value_of[each] for line in pattern.inferences for block in line.blocks for each in block}
        single_digit = all(houses) and values == {value_of[candidate]}
        yield Step("contradiction-net", pattern, 0, 1 << candidate, ("nishio",) if single_digit else ())


def forcing_nets(technique: str, on_cells: bool, state: State) -> Iterator[Step]:
    """Units with a candidate that refutes itself are left to the contradiction net."""
    trial = Trial(state)
    blocked = {candidate: trial.blocked_by(candidate) or 0 for candidate in trial.candidates}
    units_by_target: dict[int, list[list[int]]] = {}
    for unit in split_units(state, on_cells):
        if state.layout.exact[unit] and len(cases := members(state.open_in(unit))) > 1:
            common = state.open
            for candidate in cases:
                common &= blocked[candidate]
            for target in members(common):
                units_by_target.setdefault(target, []).append([unit, *cases])
    steps = []
    for target, units in units_by_target.items():
        splits = [
            Split(unit, tuple(trial.case(candidate, target) for candidate in cases))
            for unit, *cases in sorted(units, key=len)[:_SPLITS_COMPARED]
        ]
        best = min(splits, key=lambda split: split.size)
        step = Step(technique, best, 0, 1 << target)
        steps.append((effort(best.size, trial.net.gain(target, False)), target, step))
        trial.charge()
    return (step for _, _, step in sorted(steps))


def nested_nets(state: State, compared: int = _COMPARED) -> Iterator[Step]:
    """Nests no deeper than it must. Only the most promising candidates are refuted, so the list is seldom whole."""
    # With several solutions there may be nothing left to refute, at any depth.
    trial = Trial(state, None if state.unique_in else BRIEF_OPERATIONS)
    for depth in _depths(state):
        nested = (found for found in plans(trial, depth) if found.lemmas)
        wanted = compared if depth == 2 else 2
        found = []
        try:
            for each in islice(nested, wanted):
                found.append(trial.refutation(each))
        except BudgetSpent:
            wanted = len(found)
        yield from _best_first("nested-net", trial, [each for each in found if each.lemmas])
        if len(found) == wanted:
            raise BudgetSpent
        if found or _refutable(trial) or not trial.candidates:
            return


def shortened(step: Step, state: State, tries: int) -> Step:
    """The same result by the shortest of several nested nets. Any other step is left as it is."""
    best = step.pattern
    if step.technique != "nested-net" or not isinstance(best, Refutation) or best.depth != 2:
        return step
    trial, rng = Trial(state), Random(0)
    with suppress(BudgetSpent):
        for _ in range(tries):
            if (found := other_plan(trial, best.candidate, rng)) and found.lemmas:
                other = trial.refutation(found)
                best = other if other.lemmas and other.size < best.size else best
    return step._replace(pattern=best)


def refute(state: State, candidate: int, *, deepest: int | None = None) -> Step | None:
    """The step that removes an open candidate with the shallowest net, which may take `deepest` suppositions at once.

    None if there is no such net within the budget. For a true candidate that takes the whole budget to find out.
    """
    trial = Trial(state)
    try:
        for depth in islice([1, *_depths(state)], deepest):
            if found := plan(trial, candidate, depth):
                pattern = trial.refutation(found)
                return Step("nested-net" if pattern.lemmas else "contradiction-net", pattern, 0, 1 << candidate)
    except BudgetSpent:
        pass
    return None


def _depths(state: State) -> range:
    """Each supposition fills a cell."""
    return range(2, 3 if state.layout.constraints else state.layout.cell_count - state.placed.bit_count() + 1)


def _refutable(trial: Trial) -> dict[int, int]:
    """The candidates that singles refute, with the size of the argument."""
    sizes = {}
    for candidate in trial.candidates:
        if size := trial.net.refutation_size(candidate):
            sizes[candidate] = size
        trial.charge()
    return sizes


def _best_first(technique: str, trial: Trial, found: Iterable[Refutation]) -> Iterator[Step]:
    ranked = sorted(found, key=lambda each: effort(each.size, trial.net.gain(each.candidate, False)))
    return (Step(technique, each, eliminations=1 << each.candidate) for each in ranked)
