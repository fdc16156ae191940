"""The law of leftovers: some lines and as many jigsaw regions hold the same digits, so what sticks out must match.

A digit that fits nowhere in the part of the one that the other leaves over is absent from the opposite leftover too.
"""

from collections.abc import Iterator
from typing import NamedTuple

from whydoku.grid.bits import union
from whydoku.grid.layout import House, Layout, per_layout
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step

ID = "law-of-leftovers"


class Leftovers(NamedTuple):
    """The candidates `source` lie in the base houses alone, and `mirror` in the cover houses alone."""

    base: tuple[House, ...]
    cover: tuple[House, ...]
    source: int
    mirror: int

    @property
    def size(self) -> int:
        return self.source.bit_count()

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout = state.layout
        return [
            write.count(
                [house.unit(digit) for house in self.base],
                [house.unit(digit) for house in self.cover],
                false=step.eliminations & layout.value_mask[digit],
            )
            for digit in layout.values_of(step.eliminations)
        ]


@per_layout()
def _splits(layout: Layout) -> list[Leftovers]:
    """Each run of lines with the regions that lie mostly inside it, smallest leftovers first."""
    size = layout.size
    regions = [house for house in layout.houses if house.kind == "region"]
    if union(region.cell_mask for region in regions).bit_count() != size * len(regions):
        return []
    found: dict[tuple[int, int], Leftovers] = {}
    for count in range(2, min(len(regions), size - 2) + 1):
        for lines in (
            kind[at : at + count] for kind in (layout.rows, layout.columns) for at in range(size - count + 1)
        ):
            band = union(line.cell_mask for line in lines)
            nearest = sorted(regions, key=lambda region: -(region.cell_mask & band).bit_count())[:count]
            chosen = tuple(region for region in regions if region in nearest)
            area = union(region.cell_mask for region in chosen)
            if 0 < (band & ~area).bit_count() < size:
                innies, outies = layout.candidates_in(band & ~area), layout.candidates_in(area & ~band)
                found.setdefault((innies, outies), Leftovers(lines, chosen, innies, outies))
                found.setdefault((outies, innies), Leftovers(chosen, lines, outies, innies))
    return sorted(found.values(), key=lambda split: split.size)


def leftovers(state: State) -> Iterator[Step]:
    layout = state.layout
    for split in _splits(layout):
        present = union(layout.value_mask[digit] for digit in layout.values_of(state.live & split.source))
        if removed := state.open & split.mirror & ~present:
            yield Step(ID, split, eliminations=removed)


def is_leftovers(shown: VerifiedStep) -> bool:
    sides = {
        (frozenset(fact.place for fact in line.at_least), frozenset(fact.place for fact in line.at_most))
        for line in shown.lines
    }
    first = shown.lines[0]
    kinds = sorted(sorted({fact.kind for fact in facts}) for facts in (first.at_least, first.at_most))
    return (
        len(sides) == 1
        and all(line.rule == "count" for line in shown.lines)
        and len(first.at_least) == len(first.at_most) > 1
        and kinds in ([["column"], ["house"]], [["house"], ["row"]])
    )


implement("law-of-leftovers", find=leftovers, shape=is_leftovers)
