"""A cell with marks to several others of one house. Some of its digits would leave those too few between them."""

from collections.abc import Iterator
from typing import NamedTuple

from whydoku.grid.bits import CandidateMask, mask_of, members, union
from whydoku.grid.constraints import Constraint
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import Line
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.constraints.crowds import Crowd, crowds, is_crowd
from whydoku.techniques.constraints.sweep import is_swept, partners, wording
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step

ID = "rule-fork"
_MOST_CENTRES = 8  # in one step


class Fork(NamedTuple):
    candidate: int
    arms: tuple[Constraint, ...]
    crowd: Crowd


class Forks(NamedTuple):
    forks: tuple[Fork, ...]

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        return [_refuted(fork, state.layout, write) for fork in self.forks]


def _refuted(fork: Fork, layout: Layout, write: ProofWriter) -> ProofLine:
    centre, supposed = layout.cell_of[fork.candidate], 1 << fork.candidate
    lines = [write.weak(supposed, centre, layout.unit_mask[centre] & ~supposed)]
    for arm in fork.arms:
        far = layout.unit_mask[sum(arm.cells) - centre]
        lines.append(write.fill(arm.name, supposed | far, false=far & ~partners(layout, arm, supposed)))
    return write.suppose(write.branch([*lines, fork.crowd.line(layout, write)], one_of=supposed), false=supposed)


@per_layout()
def _arms(layout: Layout) -> dict[int, list[Constraint]]:
    """Signs have a fork of their own."""
    found: dict[int, list[Constraint]] = {}
    for each in layout.constraints:
        for cell in each.cells if len(each.cells) == 2 and is_swept(layout, each) and not each.order else ():
            found.setdefault(cell, []).append(each)
    return {cell: arms for cell, arms in sorted(found.items()) if arms[1:]}


@per_layout(8192)
def _forks_at(layout: Layout, centre: int, live: CandidateMask) -> list[Fork]:
    """`live` has the open candidates of the cell and of its partners."""
    arms, found = _arms(layout)[centre], []
    ends = mask_of(sum(arm.cells) - centre for arm in arms)
    houses = dict.fromkeys(house for end in members(ends) for house in layout.houses_of[end])
    shared = [(house, members(inside)) for house in houses if (inside := house.cell_mask & ends).bit_count() > 1]
    for candidate in members(live & layout.unit_mask[centre]):
        cuts = {arm: layout.unit_mask[sum(arm.cells) - centre] & ~partners(layout, arm, 1 << candidate) for arm in arms}
        left = live & ~union(cuts.values())
        options = (crowd for house, cells in shared for crowd in crowds(layout, house, cells, left))
        if crowd := next((each for each in options if each.is_overfull(layout)), None):
            cells = layout.cells_of(crowd.held)
            found.append(Fork(candidate, tuple(arm for arm in arms if sum(arm.cells) - centre in cells), crowd))
    return found


def forks(state: State) -> Iterator[Step]:
    """Those of the same kinds of mark are one step."""
    layout, alike = state.layout, dict[frozenset[object], dict[int, list[Fork]]]()
    for centre, arms in _arms(layout).items():
        near = layout.candidates_in(mask_of(cell for arm in arms for cell in arm.cells))
        for fork in _forks_at(layout, centre, state.open & near):
            alike.setdefault(frozenset(map(wording, fork.arms)), {}).setdefault(centre, []).append(fork)
    for by_centre in alike.values():
        chosen = tuple(fork for own in list(by_centre.values())[:_MOST_CENTRES] for fork in own)
        yield Step(ID, Forks(chosen), eliminations=mask_of(fork.candidate for fork in chosen))


def is_fork(shown: VerifiedStep) -> bool:
    def forked(line: Line) -> bool:
        _, *arms, last = line.branches[0].lines
        lone = line.false.bit_count() == 1 and len(last.at_least) > 1
        return lone and is_crowd(last) and all(arm.rule == "fill" and not arm.at_least for arm in arms)

    pairs = bool(shown.cited) and all(len(each.cells) == 2 and not each.order for each in shown.cited)
    return pairs and all(line.rule == "suppose" and line.branches[0].lines[2:] and forked(line) for line in shown.lines)


implement(ID, find=forks, shape=is_fork)
