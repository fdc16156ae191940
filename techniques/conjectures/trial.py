"""The forcing family's suppositions, confined to what a finding names."""

from collections.abc import Collection

from whydoku.grid.bits import mask_of, members
from whydoku.grid.state import State
from whydoku.kernels.forcing_nets import Net
from whydoku.techniques.conjectures.entailment import only_exact
from whydoku.techniques.conjectures.patterns import NoWayOut
from whydoku.techniques.constraints.trial import ConstraintTrial
from whydoku.techniques.cover import open_in_any
from whydoku.techniques.forcing.argument import Case, Inference, Refutation
from whydoku.techniques.forcing.nesting import plan
from whydoku.techniques.forcing.trial import BRIEF_OPERATIONS, Plan, Trial
from whydoku.techniques.uniqueness.deadly import Deadly

_DEEPEST = 4  # suppositions in force at once
_TABLE_WORK = 20_000


class ConfinedTrial(Trial):
    """Only these units force a candidate, or run out of them. It sees their candidates, and some `others`."""

    def __init__(self, state: State, units: Collection[int], others: int) -> None:
        super().__init__(state, BRIEF_OPERATIONS)
        _confine(self, units, others)

    def case_against(self, candidate: int, targets: int) -> Case:
        """How a candidate blocks all the targets, which it must."""
        with self.supposing(candidate):
            lines, blocks, _ = self._cut(0, members(targets), {})
        return Case(candidate, tuple(line for line in lines if isinstance(line, Inference)), blocks)

    def no_way_out(self, deadly: Deadly, target: int) -> NoWayOut | None:
        """The units must have a filling with the target, and none that also has an extra."""
        lemmas = {}
        with self.supposing(target):
            for extra in members(deadly.extras):
                if self.net.is_open(extra):
                    if (found := _shallowest(self, extra)) is None:
                        return None
                    lemmas[extra] = self._written(found)
                    self.deny(extra)
            lines, blocks, _ = self._cut(0, members(deadly.extras), lemmas)
        return NoWayOut(deadly, target, tuple(lines), blocks)


class ConfinedConstraintTrial(ConstraintTrial):
    """It also follows the constraints whose empty cells are all among these `cells`."""

    def __init__(self, state: State, units: Collection[int], cells: Collection[int]) -> None:
        super().__init__(state, _TABLE_WORK)
        within = state.layout.candidates_in(mask_of(cells))
        self._outlooks = [outlook for outlook in self._outlooks if not outlook.span & state.open & ~within]
        _confine(self, units, state.open & within)


def refutation(trial: Trial, target: int) -> Refutation | None:
    found = _shallowest(trial, target)
    return trial.refutation(found) if found else None


def _shallowest(trial: Trial, candidate: int) -> Plan | None:
    return next(filter(None, (plan(trial, candidate, depth) for depth in range(1, _DEEPEST + 1))), None)


def _confine(trial: Trial, units: Collection[int], others: int) -> None:
    layout = trial.state.layout
    trial.net = Net(*layout.flat_units, *layout.flat_candidates, only_exact(layout, units), layout.unit_count)
    trial.look_at(open_in_any(trial.state, units) | others, 0)
