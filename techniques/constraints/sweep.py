"""One rule, applied to many cells in one step: what it never allows, or what passes along it from cell to cell."""

from collections.abc import Iterator
from typing import NamedTuple

from whydoku.grid.bits import CandidateMask, union
from whydoku.grid.constraints import Constraint
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.constraints.shapes import acts_inside
from whydoku.techniques.constraints.ways import remaining, span_of, table_of
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step

ID = "rule-sweep"
_MOST_SOURCES = 8


class Cut(NamedTuple):
    """With the candidates `within`, a constraint has no use for those `removed`, because of the cell `source`."""

    constraint: Constraint
    within: CandidateMask
    removed: CandidateMask
    source: int | None  # None if no digits anywhere would help


class Sweep(NamedTuple):
    cuts: tuple[Cut, ...]

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        return [write.fill(cut.constraint.name, cut.within, false=cut.removed) for cut in self.cuts]


def is_swept(layout: Layout, constraint: Constraint) -> bool:
    return bool(constraint.says) and layout.stated[constraint.source].swept


@per_layout()
def _alike(layout: Layout) -> list[list[Constraint]]:
    """The constraints that say the same of different cells."""
    groups: dict[object, list[Constraint]] = {}
    for each in layout.constraints:
        if is_swept(layout, each):
            groups.setdefault((each.source.kind, each.machine and each.machine.settings[0]), []).append(each)
    return list(groups.values())


@per_layout(16384)
def _unused(layout: Layout, constraint: Constraint, within: CandidateMask) -> CandidateMask:
    """Nothing, if it cannot be met at all."""
    part = remaining(State(layout, within, 0), constraint)
    return within & ~used if (used := table_of(layout, part, within).used) else 0


def _opening(state: State, group: list[Constraint]) -> list[Cut]:
    cuts, left = [], state.open
    for constraint in group:
        span = span_of(state.layout, constraint)
        if removed := left & _unused(state.layout, constraint, span):
            cuts.append(Cut(constraint, span, removed, None))
            left &= ~removed
    return cuts


def _onward(state: State, touching: dict[int, list[Constraint]], first: int) -> list[Cut]:
    """From one cell to its partners, and on from those that lose something."""
    layout, live, cuts, waiting, sources = state.layout, state.live, list[Cut](), [first], 0
    for source in waiting:
        before = len(cuts)
        for constraint in touching[source]:
            target, within = sum(constraint.cells) - source, live & span_of(layout, constraint)
            if removed := _unused(layout, constraint, within) & layout.unit_mask[target] & state.open:
                # Whatever else the target has lost is beside the point.
                cuts.append(Cut(constraint, within | layout.unit_mask[target], removed, source))
                live &= ~removed
                waiting.append(target)
        if (sources := sources + (len(cuts) > before)) == _MOST_SOURCES:
            break
    return cuts


def sweeps(state: State) -> Iterator[Step]:
    groups = _alike(state.layout)
    opening = [cuts for group in groups if (cuts := _opening(state, group))]
    yield from map(_step, opening)
    for group in groups:
        touching: dict[int, list[Constraint]] = {}
        for constraint in group:
            for cell in constraint.cells if constraint.cells[1:] else ():
                touching.setdefault(cell, []).append(constraint)
        done = union(cut.removed for cuts in opening for cut in cuts)
        for first in sorted(touching, key=lambda cell: state.open_in(cell).bit_count()):
            if (cuts := _onward(state, touching, first)) and (step := _step(cuts)).eliminations & ~done:
                done |= step.eliminations
                yield step


def _step(cuts: list[Cut]) -> Step:
    return Step(ID, Sweep(tuple(cuts)), eliminations=union(cut.removed for cut in cuts))


def is_sweep(shown: VerifiedStep) -> bool:
    kinds = {rule.rstrip("0123456789") for rule in shown.rules}
    plain = all(line.rule == "fill" and not line.at_least for line in shown.lines) and not shown.placements
    small = all(len(each.cells) <= 2 and each.origin == "stated" for each in shown.cited)
    return plain and small and len(kinds) == 1 and kinds.isdisjoint(("cage", "clue")) and acts_inside(shown)


implement(ID, find=sweeps, shape=is_sweep)
