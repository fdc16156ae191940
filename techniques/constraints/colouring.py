"""Colouring by kinds of digit: odd and even, low and high, or the thirds of an entropic or a modular line.

Rules pass the kind of one cell on to others. If that crowds a house with too many of a kind, the first cell is not of
that kind. If either kind fills a house's share of some digits, the rest of the house has none.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whydoku.grid.bits import CandidateMask, CellMask, mask_of, members, union
from whydoku.grid.clock import check_time
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import Branch
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.constraints.crowds import Crowd, crowds, is_crowd
from whydoku.techniques.constraints.neighbours import cage_tables, sign_tables
from whydoku.techniques.constraints.ways import Remaining, WayTable
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step

ID = "rule-colouring"
_MOST_TIES = 12


class Palette(NamedTuple):
    """Kinds of digit that do not overlap, each as all its candidates."""

    name: str
    kinds: tuple[CandidateMask, ...]


class Tie(NamedTuple):
    """Given the kinds of the cells `sources`, a constraint filled from `within` leaves another cell only `kept`."""

    part: Remaining
    within: CandidateMask
    sources: CellMask
    cell: int
    kept: CandidateMask


class Colour(NamedTuple):
    """One kind in the first cell, and where it leads: to a crowd, or to a unit with no candidate."""

    supposed: CandidateMask
    ties: tuple[Tie, ...]
    end: Crowd | int

    def branch(self, layout: Layout, write: ProofWriter, false: CandidateMask) -> ProofLine:
        [first] = layout.cells_of(self.supposed)
        lines = [write.weak(self.supposed, first, layout.unit_mask[first] & ~self.supposed)]
        for part, within, _, cell, kept in self.ties:
            lost = within & layout.unit_mask[cell] & ~kept
            lines.append(write.fill(part.constraint.name, within | part.filled, false=lost))
        last = self.end.line(layout, write, false) if isinstance(self.end, Crowd) else write.strong(self.end, 0)
        return write.branch([*lines, last], one_of=self.supposed)


class Colouring(NamedTuple):
    """One colour that fails, or all that a cell can have."""

    palette: Palette
    colours: tuple[Colour, ...]

    @property
    def size(self) -> int:
        return sum(len(colour.ties) for colour in self.colours)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout, removed = state.layout, step.eliminations
        if len(self.colours) == 1:
            return [write.suppose(self.colours[0].branch(layout, write, 0), false=removed)]
        [first] = layout.cells_of(self.colours[0].supposed)
        return [write.cases([each.branch(layout, write, removed) for each in self.colours], unit=first, false=removed)]


@per_layout()
def palettes(layout: Layout) -> list[Palette]:
    """The middle digit of an odd size is neither low nor high."""
    size, stated = layout.size, {id.kind for id in layout.stated}
    digits, third = range(1, size + 1), (size + 1) // 3
    kinds: dict[str, Sequence[range]] = {
        "parity": (digits[::2], digits[1::2]),
        "halves": (digits[: size // 2], digits[-(size // 2) :]),
        "entropic": (digits[:third], digits[third:-third], digits[-third:]),
        "modular": (digits[::3], digits[1::3], digits[2::3]),
    }
    return [
        Palette(name, tuple(union(layout.value_mask[digit] for digit in kind) for kind in own))
        for name, own in kinds.items()
        if len(own) == 2 or name in stated
    ]


@per_layout(4096)
def _ways_by_kind(layout: Layout, table: WayTable, palette: Palette) -> dict[int, list[int]]:
    """For each cell and kind, the ways that have it there, as a mask of their places."""
    return {
        cell: [
            union([held for bit, held in table.holders.items() if bit & kind & layout.unit_mask[cell]])
            for kind in palette.kinds
        ]
        for cell in table.part.cells
    }


@per_layout(4096)
def _can_tie(layout: Layout, table: WayTable, palette: Palette) -> bool:
    """Most pairs under a negative rule cannot."""
    first, second, *others = _ways_by_kind(layout, table, palette).values()
    return bool(others) or any(a and b and (not a & ~b or not b & ~a) for a in first for b in second)


class _Painter:
    def __init__(self, state: State, palette: Palette, tables: Sequence[WayTable]) -> None:
        self.state, self.layout, self.palette = state, state.layout, palette
        self.mixed = [cell for cell in self.layout.cells_of(state.open) if self._is_mixed(cell)]
        self._tables: dict[int, list[WayTable]] = {cell: [] for cell in self.mixed}
        for table in (table for table in tables if _can_tie(self.layout, table, palette)):
            for cell in self._tables.keys() & table.part.cells:
                self._tables[cell].append(table)

    def _is_mixed(self, cell: int) -> bool:
        return all(self.state.open_in(cell) & ~kind for kind in self.palette.kinds)

    def spread(self, first: int, kind: int) -> tuple[list[Tie], CandidateMask]:
        """The ties from one cell, nearest first, and the candidates that they leave."""
        layout, kinds = self.layout, self.palette.kinds
        painted, ties, waiting = {first: kind}, [], [first]
        live = self.state.live & ~(layout.unit_mask[first] & ~kinds[kind])
        for source in waiting:
            for table in self._tables[source]:
                by_kind, left = _ways_by_kind(layout, table, self.palette), -1
                sources = [cell for cell in by_kind if cell in painted]
                for cell in sources:
                    left &= by_kind[cell][painted[cell]]
                for cell in (cell for cell in by_kind if left and cell in self._tables and cell not in painted):
                    for own in (own for own, ways in enumerate(by_kind[cell]) if not left & ~ways):
                        within = live & table.part.span
                        kept = within & layout.unit_mask[cell] & kinds[own]
                        ties.append(Tie(table.part, within, mask_of(sources), cell, kept))
                        sources.append(cell)
                        painted[cell], live = own, live & ~layout.unit_mask[cell] | kept
                        waiting.append(cell)
        return ties, live

    def ends(self, live: CandidateMask) -> Iterator[Crowd | int]:
        """In the houses where something has changed."""
        layout, changed = self.layout, mask_of(self.layout.cells_of(self.state.live & ~live))
        for house in (house for house in layout.houses if house.cell_mask & changed):
            left = live & self.state.open & layout.house_mask[house.index]
            yield from (unit for unit in house.units if house.complete and not live & layout.unit_mask[unit])
            for kind in self.palette.kinds:
                cells = [cell for cell in layout.cells_of(left & kind) if not left & layout.unit_mask[cell] & ~kind]
                if mask_of(cells) & changed:
                    yield from crowds(layout, house, cells, left)

    def colour(self, first: int, kind: int, ties: Sequence[Tie], end: Crowd | int) -> Colour:
        """With only the ties that its end rests on."""
        own = end.held if isinstance(end, Crowd) else self.state.open_in(end)
        needed, kept = mask_of(self.layout.cells_of(own)), []
        for tie in reversed(ties):
            if needed >> tie.cell & 1:
                kept.append(tie)
                needed |= tie.sources
        return Colour(self.state.open_in(first) & self.palette.kinds[kind], tuple(kept[::-1]), end)

    def steps(self) -> Iterator[Step]:
        layout, state, kinds = self.layout, self.state, self.palette.kinds
        ends_with: dict[CandidateMask, list[Crowd | int]] = {}  # a cell of the same colouring leaves the same
        for first in (cell for cell in self.mixed if self._tables[cell]):
            check_time()
            excluding: list[dict[int, Colour]] = []
            for kind in (kind for kind, own in enumerate(kinds) if own & state.open_in(first)):
                ties, live = self.spread(first, kind)
                if ties and live not in ends_with:
                    ends_with[live] = list(self.ends(live))
                excluding.append({})
                for end in ends_with[live] if ties else ():
                    colour = self.colour(first, kind, ties, end)
                    if not isinstance(end, Crowd) or end.is_overfull(layout):
                        # With one candidate it would be a plain supposition.
                        if colour.ties and colour.supposed.bit_count() > 1:
                            yield Step(ID, Colouring(self.palette, (colour,)), eliminations=colour.supposed)
                    elif colour.ties:
                        excluding[-1] = (
                            dict.fromkeys(members(end.excludes(layout) & state.open), colour) | excluding[-1]
                        )
            if len(excluding) > 1 and not state.open_in(first) & ~union(kinds):
                by_colours: dict[tuple[Colour, ...], int] = {}
                for candidate in sorted(set(excluding[0]).intersection(*excluding[1:])):
                    colours = tuple(each[candidate] for each in excluding)
                    by_colours[colours] = by_colours.get(colours, 0) | 1 << candidate
                for colours, removed in by_colours.items():
                    yield Step(ID, Colouring(self.palette, colours), eliminations=removed)


def colourings(state: State) -> Iterator[Step]:
    """The shortest first."""
    named = [table for table in sign_tables(state) if table.part.constraint.says]
    tables = [table for table in cage_tables(state) + named if not table.loose]
    found = (step for palette in palettes(state.layout) for step in _Painter(state, palette, tables).steps())
    shortest: dict[int, Step] = {}
    for step in sorted(found, key=_length):
        if _length(step) <= _MOST_TIES and shortest.setdefault(step.eliminations, step) is step:
            yield step


def _length(step: Step) -> int:
    assert isinstance(step.pattern, Colouring)
    return step.pattern.size


def is_colouring(shown: VerifiedStep) -> bool:
    def coloured(branch: Branch) -> bool:
        _, *ties, last = branch.lines
        emptied = last.rule == "count" and len(last.at_least) == 1 and not last.at_most
        return all(tie.rule == "fill" and not tie.at_least for tie in ties) and (emptied or is_crowd(last))

    line = shown.lines[0]
    several = line.rule == "cases" or (line.rule == "suppose" and line.false.bit_count() > 1)
    alone = len(shown.lines) == 1 and not shown.placements
    return alone and several and all(branch.lines[2:] and coloured(branch) for branch in line.branches)


implement(ID, find=colourings, shape=is_colouring)
