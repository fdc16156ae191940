"""Forcing chains: from each candidate of a cell or house, one plain chain leads to the same elimination.

Read backwards, the chains all start at the eliminated candidate. So one search from there finds the shortest.
"""

from collections.abc import Iterator

from whydoku.grid.bits import as_bytes, mask_of, members
from whydoku.grid.state import State
from whydoku.kernels.forcing_chains import Chains
from whydoku.techniques.budget import Budget
from whydoku.techniques.forcing.argument import Case, Inference, Split
from whydoku.techniques.forcing.nets import effort, split_units
from whydoku.techniques.forcing.trial import Trial, operations_for
from whydoku.techniques.step import Step


def chains_of(state: State) -> Chains:
    layout = state.layout
    chains = Chains(*layout.flat_units, *layout.flat_candidates, bytes(layout.exact))
    chains.load(as_bytes(state.open, layout.candidate_count))
    return chains


def forcing_chains(technique: str, on_cells: bool, state: State) -> Iterator[Step]:
    chains, trial, units = chains_of(state), Trial(state), split_units(state, on_cells)
    budget = Budget(operations_for(state))

    def emptied_by(target: int) -> int:
        work = chains.work
        chains.spread(2 * target + 1)
        budget.spend(chains.work - work)
        return chains.emptied(units.start, units.stop)

    efforts = {
        target: effort(chains.length, trial.net.gain(target, False))
        for target in trial.candidates
        if emptied_by(target) >= 0
    }
    done = 0
    for target in sorted(efforts, key=efforts.__getitem__):
        if not done >> target & 1:
            unit = emptied_by(target)
            paths = [chains.back_from(2 * candidate) for candidate in members(state.open_in(unit))]
            removed = state.open & state.layout.seen_by_all(mask_of(path[-2][0] for path in paths))
            done |= removed
            yield Step(technique, Split(unit, tuple(_case(path, removed) for path in paths)), eliminations=removed)


def _case(path: list[tuple[int, int]], removed: int) -> Case:
    """The path's candidates are true and false by turns, and end with the target."""
    lines = tuple(
        Inference(path[at + 1][0], path[at][1], ((path[at][0], path[at - 1][0]),)) for at in range(1, len(path) - 1, 2)
    )
    return Case(path[0][0], lines, tuple((target, path[-2][0]) for target in members(removed)))
