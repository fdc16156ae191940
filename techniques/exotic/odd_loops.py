"""Broken wing and bivalue oddagon: a loop of an odd number of cells, round which two states would have to take turns.

In a broken wing the states are "is the digit" and "is not"; in an oddagon they are two digits. That cannot close, so
one of the candidates that keep it from being forced, a *guardian*, is true.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from whydoku.grid.bits import lowest, members
from whydoku.grid.layout import Layout
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import every_line
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.als.sets import weak_links
from whydoku.techniques.budget import Budget
from whydoku.techniques.forcing.argument import Inference, Refutation
from whydoku.techniques.step import Step

BROKEN_WING, ODDAGON = "broken-wing", "bivalue-oddagon"
_LENGTHS = (5, 7)
_OPERATIONS = 400_000  # links tried


class OddLoop(NamedTuple):
    nodes: tuple[int, ...]  # the loop's candidates in each cell, in order
    units: tuple[int, ...]  # that join each cell to the next
    guardians: int

    @property
    def size(self) -> int:
        return len(self.nodes)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout, unplaced = state.layout, step._replace(placements=0)
        unit, refutations = self._two_digits(layout) if self.nodes[0].bit_count() == 2 else self._one_digit()
        lines = [line for each in refutations for line in each.prove(unplaced, state, write)]
        guarded = write.suppose(
            write.branch([*lines, write.strong(unit, 0)], false=self.guardians), one_of=self.guardians
        )
        return [guarded, *weak_links(write, layout, self.guardians, step.eliminations)]

    def _one_digit(self) -> tuple[int, list[Refutation]]:
        """A unit, and why neither of its candidates on the loop can be true."""
        refutations = []
        for first in (0, 1):
            ring = [lowest(node) for node in self.nodes[first:] + self.nodes[:first]]
            units = self.units[first:] + self.units[:first]
            lines = [
                Inference(ring[at], units[at - 1], ((ring[at - 1], ring[at - 2]),)) for at in range(2, self.size - 1, 2)
            ]
            end = Inference(None, units[-2], ((ring[-2], ring[-3]), (ring[-1], ring[0])))
            refutations.append(Refutation(ring[0], (*lines, end)))
        return self.units[0], refutations

    def _two_digits(self, layout: Layout) -> tuple[int, list[Refutation]]:
        pairs, refutations = [members(node) for node in self.nodes], []
        for side in (0, 1):
            true, false = ([pair[(at + turn) % 2] for at, pair in enumerate(pairs)] for turn in (side, side + 1))
            lines = [
                Inference(true[at], layout.cell_of[true[at]], ((false[at], true[at - 1]),))
                for at in range(1, self.size - 1)
            ]
            end = Inference(None, layout.cell_of[true[-1]], ((false[-1], true[-2]), (true[-1], true[0])))
            refutations.append(Refutation(true[0], (*lines, end)))
        return layout.cell_of[pairs[0][0]], refutations


# From a node: each node that may come next, the unit that joins them, and the guardians that this brings in.
_Onward = Callable[[int], Iterable[tuple[int, int, int]]]


def broken_wings(state: State) -> Iterator[Step]:
    layout = state.layout

    def onward(node: int) -> Iterator[tuple[int, int, int]]:
        for unit in layout.units_of[lowest(node)][1:]:
            others = state.open_in(unit) & ~node if layout.exact[unit] else 0
            yield from ((1 << other, unit, others ^ 1 << other) for other in members(others))

    return _steps(BROKEN_WING, state, [(1 << candidate, onward) for candidate in members(state.open)])


def oddagons(state: State) -> Iterator[Step]:
    layout = state.layout

    def onward(node: int) -> Iterator[tuple[int, int, int]]:
        digits = sum(layout.value_mask[value] for value in layout.values_of(node))
        for unit in layout.units_of[lowest(node)][1:]:
            for cell in layout.cells_of(state.open_in(unit) & ~node):
                if (pair := state.open_in(cell) & digits).bit_count() == 2:
                    yield pair, unit, state.open_in(cell) ^ pair

    cells = (members(state.open_in(cell)) for cell in range(layout.cell_count))
    return _steps(ODDAGON, state, [(1 << a | 1 << b, onward) for held in cells for a, b in combinations(held, 2)])


def _steps(id: str, state: State, starts: list[tuple[int, _Onward]]) -> Iterator[Step]:
    """Short loops first, and of those the ones with few guardians."""
    budget, done = Budget(_OPERATIONS), 0
    for length in _LENGTHS:
        loops = [
            loop for node, onward in starts for loop in _closed(state, OddLoop((node,), (), 0), length, onward, budget)
        ]
        for loop in sorted(loops, key=lambda each: each.guardians.bit_count()):
            alone = loop.guardians.bit_count() == 1
            result = loop.guardians if alone else state.layout.seen_by_all(loop.guardians) & state.open
            if result & ~done:
                done |= result
                yield Step(id, loop, result, 0) if alone else Step(id, loop, 0, result)


def _closed(state: State, path: OddLoop, length: int, onward: _Onward, budget: Budget) -> Iterator[OddLoop]:
    """A loop starts at its first cell. It is given up as soon as nothing sees all its guardians."""
    last = path.size == length
    for node, unit, more in onward(path.nodes[-1]):
        budget.spend()
        fits = node == path.nodes[0] if last else node > path.nodes[0] and node not in path.nodes
        guardians, nodes = path.guardians | more, path.nodes if last else (*path.nodes, node)
        if not fits or unit in path.units or guardians & sum(nodes):
            continue
        if state.layout.seen_by_all(guardians) & state.open:
            longer = OddLoop(nodes, (*path.units, unit), guardians)
            if not last:
                yield from _closed(state, longer, length, onward, budget)
            elif guardians:
                yield longer


def is_odd_loop(digits: int, shown: VerifiedStep) -> bool:
    """With the guardians false, both candidates of one unit are refuted by going round."""
    opening = shown.lines[0]
    if opening.rule != "suppose" or not opening.branches[0].false:
        return False
    lines = opening.branches[0].lines
    if [line.rule for line in lines] != ["suppose", "suppose", "count"]:
        return False
    forcing = [line.at_least[0] for line in every_line(lines) if line.rule == "count" and line.at_least]
    values = {fact.value for line in every_line(lines) for fact in line.at_most}
    return len(values) == digits and all((fact.kind == "cell") == (digits == 2) for fact in forcing)
