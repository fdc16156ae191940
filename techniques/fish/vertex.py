"""Extended rectangle vertex deletion: an X-Wing in which one corner has grown into a box's segment.

Said for rows. The digit fits the first row only at A and B, and the second only at C, in B's column, and in D, that
row's cells in the box that A's column passes through. A or D holds the digit, so it leaves the cells that see both.

    . A . | . B . |   first row
    . x . | . . . |
    D D D | . C . |   second row
"""

from collections.abc import Iterator
from typing import NamedTuple

from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.fish.basic import line_tables, lines_of
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step

ID = "extended-rectangle-vertex"


class Vertex(NamedTuple):
    """Five units of the digit, and the candidates at the four corners as masks."""

    first: int
    second: int
    through_a: int
    through_b: int
    box: int
    a: int
    b: int
    c: int
    d: int

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        removed = step.eliminations
        if_a = [write.weak(self.a, self.through_a, removed)]
        if_b = [
            write.weak(self.b, self.through_b, self.c),
            write.strong(self.second, self.d),
            write.weak(self.d, self.box, removed),
        ]
        branches = [write.branch(if_a, one_of=self.a), write.branch(if_b, one_of=self.b)]
        return [write.cases(branches, unit=self.first, false=removed)]


def vertex_deletions(state: State) -> Iterator[Step]:
    """Those in which D really is a segment, with several candidates, come first."""
    layout = state.layout
    found = line_tables(state).grown_corners(*layout.rules.box or (1, 1))
    return iter(sorted([_step(state, *corners) for corners in found], key=lambda step: step.also_called))


def _step(state: State, table: int, first: int, second: int, at_a: int, at_b: int) -> Step:
    digit, lines, across = lines_of(state.layout, table)
    box = next(box for box in state.layout.boxes if box.cell_mask & lines[second].cell_mask & across[at_a].cell_mask)
    units = [house.units[digit] for house in (lines[first], lines[second], across[at_a], across[at_b], box)]
    in_first, in_second, through_a, through_b, in_box = map(state.open_in, units)
    removed, d = through_a & in_box & ~in_first & ~in_second, in_second & in_box
    pattern = Vertex._make([*units, in_first & through_a, in_first & through_b, in_second & through_b, d])
    return Step(ID, pattern, eliminations=removed, also_called=("skyscraper",) if d.bit_count() == 1 else ())


def is_vertex_deletion(shown: VerifiedStep) -> bool:
    line = shown.lines[0]
    if len(shown.lines) != 1 or line.rule != "cases" or [len(branch.lines) for branch in line.branches] != [1, 3]:
        return False
    if_a, if_b = line.branches
    [from_a], [from_b, into_d, from_d] = if_a.lines, if_b.lines
    facts = (*line.at_least, *into_d.at_least, *from_a.at_most, *from_b.at_most, *from_d.at_most)
    if [fact.kind for fact in facts] not in (
        ["row", "row", "column", "column", "box"],
        ["column", "column", "row", "row", "box"],
    ):
        return False
    first, second, through_a, through_b, box = (fact.mask for fact in facts)
    return (
        len({fact.value for fact in facts}) == 1
        and (if_a.one_of, if_b.one_of, from_b.false) == (first & through_a, first & through_b, second & through_b)
        and bool(second & box & ~through_a & shown.live)
        and not shown.eliminations & ~(through_a & box & ~first & ~second)
    )


implement("extended-rectangle-vertex", find=vertex_deletions, shape=is_vertex_deletion)
