"""Least and greatest totals over several clues.

In a sum of equations and houses, the cells that are added make at least so much, as those in one house all differ.
The cells that are taken away make at most so much. If that leaves little to spare, every cell stays near its extreme.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from whydoku.grid.bits import CandidateMask, CellMask, mask_of, members
from whydoku.grid.clock import check_time
from whydoku.grid.combinations import NOTHING, Sum, as_constraint, equations, house_sums, short_sums
from whydoku.grid.constraints import Constraint
from whydoku.grid.layout import House, Layout, per_layout
from whydoku.grid.state import State
from whydoku.grid.totals import areas
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.constraints.shapes import acts_inside
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step

ID = "sum-squeeze"
_REFINED = 16  # starts that are improved term by term
_KEPT = 120
_MOST_TERMS = 14


class Group(NamedTuple):
    """Cells on one side of a sum, the heaviest first, with the digits that make the least (or if taken away, most)."""

    cells: tuple[int, ...]
    digits: tuple[int, ...]
    least: int  # of their terms; negative where they are taken away
    house: House | None  # if it matters that they differ


class Extremes:
    """The least that sums can make in one position."""

    def __init__(self, layout: Layout, live: CandidateMask) -> None:
        size = layout.size
        self._digits = [members((live >> cell * size & (1 << size) - 1) << 1) or [1] for cell in range(size * size)]
        self._open = mask_of(cell for cell, digits in enumerate(self._digits) if digits[1:])
        self._houses = [house for house in layout.houses[::-1] if len(house.cells) > 2]
        self._parts: dict[CellMask, list[tuple[CellMask, House | None]]] = {}
        self._sides: dict[frozenset[tuple[int, int]], int] = {}

    def group(self, cells: Sequence[int], weights: Mapping[int, int], house: House | None) -> Group:
        """Exactly as the checker reckons it."""
        cells = sorted(cells, key=lambda cell: -abs(weights[cell]))
        way = 1 if weights[cells[0]] > 0 else -1
        alone = [self._digits[cell][0 if way > 0 else -1] for cell in cells]
        least = sum([weights[cell] * digit for cell, digit in zip(cells, alone, strict=True)])
        if cells[1:]:
            apart = sorted({digit for cell in cells for digit in self._digits[cell]})[::way][: len(cells)]
            together = sum([weights[cell] * digit for cell, digit in zip(cells, apart, strict=False)])
            if together > least and len(apart) == len(cells):
                return Group(tuple(cells), tuple(apart), together, house)
        return Group(tuple(cells), tuple(alone), least, None)

    def groups(self, weights: Mapping[int, int]) -> list[Group]:
        sides = (mask_of(cell for cell, weight in weights.items() if weight * way > 0) for way in (1, -1))
        return [self.group(members(part), weights, house) for side in sides for part, house in self._split(side)]

    def spare(self, each: Sum) -> int:
        least = 0
        for way in (1, -1):
            side = frozenset([item for item in each.weights.items() if item[1] * way > 0])
            if side not in self._sides:
                self._sides[side] = sum([group.least for group in self.groups(dict(side))])
            least += self._sides[side]
        return each.total - least

    def beyond(self, each: Sum, groups: Sequence[Group]) -> list[tuple[int, int]]:
        """The (cell, digit) that would take more than there is to spare."""
        spare, found = each.total - sum(group.least for group in groups), []
        for group in groups if spare >= 0 else ():
            for cell in group.cells:
                others = [other for other in group.cells if other != cell]
                room = spare + group.least - (self.group(others, each.weights, None).least if others else 0)
                lost = [digit for digit in self._digits[cell] if each.weights[cell] * digit > room]
                found += [(cell, digit) for digit in lost] if len(lost) < len(self._digits[cell]) else []
        return found

    def _split(self, cells: CellMask) -> list[tuple[CellMask, House | None]]:
        """The empty cells by houses, the fullest first. The rest stand alone."""
        if cells not in self._parts:
            parts: list[tuple[CellMask, House | None]] = []
            left, houses = cells & self._open, self._houses
            while houses := [house for house in houses if (left & house.cell_mask).bit_count() > 1]:
                counts = [(left & house.cell_mask).bit_count() for house in houses]
                house = houses[counts.index(max(counts))]
                parts.append((left & house.cell_mask, house))
                left &= ~house.cell_mask
            self._parts[cells] = parts + [(1 << cell, None) for cell in members(left | cells & ~self._open)]
        return self._parts[cells]


class Squeeze(NamedTuple):
    constraint: Constraint
    sum: Sum
    groups: tuple[Group, ...]
    within: CandidateMask

    @property
    def size(self) -> int:
        return len(self.sum.terms)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout, names = state.layout, state.layout.cell_names
        within = {names[cell]: layout.runs(cell, self.within) for cell in self.constraint.cells}
        lines = []
        for cell in layout.cells_of(step.eliminations):
            groups = ([names[other] for other in group.cells if other != cell] for group in self.groups)
            different = [group for group in groups if group[1:]]
            doomed = step.eliminations & layout.unit_mask[cell]
            lines.append(write.clue("bounds", within, false=doomed, clue=self.constraint.name, different=different))
        return lines


def _crowding(layout: Layout) -> Iterator[Sum]:
    """For each small area, the equations that add cells within it. They compete for its low or its high digits."""
    for area in (area for area in areas(layout) if len(area.houses) <= 2):
        inside = [
            (each, sum(w for cell, w in each.weights.items() if area.cells >> cell & 1)) for each in equations(layout)
        ]
        for least in (1, 2):
            for wanted in ((1, -1), (1,), (-1,)):
                result = NOTHING
                for each, weight in inside:
                    # A sum of many cells is low or high for its size. Low ones and high ones only cancel each other.
                    lean = 2 * each.total - (layout.size + 1) * sum(each.weights.values())
                    way = 1 if weight > 0 else -1
                    if abs(weight) >= least and (1 if lean * way > 0 else -1) in wanted:
                        result = result.plus(each, way)
                yield result


@per_layout()
def _starts(layout: Layout) -> list[Sum]:
    short = sorted((each for _, each in short_sums(layout)), key=lambda each: len(each.weights))
    rings = [each for each in short if sum(isinstance(term, House) for term in each.terms) > 3]
    found = [*equations(layout), *short[:150], *rings[:150], *_crowding(layout)]
    distinct = {each.key: each for each in found[::-1] if each.weights and len(each.terms) <= _MOST_TERMS}
    return [either for each in list(distinct.values())[::-1] for either in (each, NOTHING.plus(each, -1))]


@per_layout(4)
def _tightest(layout: Layout, placed: CandidateMask) -> list[Sum]:
    """Sums with little to spare. Only the filled cells count here, so the costly choice is seldom made again."""
    extremes = Extremes(layout, layout.everything & ~layout.ruled_out(placed))
    filled, stated = set(layout.cells_of(placed)), equations(layout)
    starts = [each for each in _starts(layout) if len(each.weights.keys() - filled) > 1]
    ranked = sorted(starts, key=extremes.spare)
    # A lone equation is tight when it is nearly solved. Longer starts have more to gain.
    chosen = sorted(ranked, key=lambda each: extremes.spare(each) / (2 + len(each.weights.keys() - filled)))[:_REFINED]
    refined = []
    for best in chosen:
        while len(best.terms) < _MOST_TERMS:
            check_time()
            houses = [house for house in house_sums(layout).values() if len(house.weights.keys() & best.weights) > 3]
            moves = (best.plus(move, times) for move in (*stated, *houses) for times in (1, -1))
            options = (
                each
                for each in moves
                if len(each.weights.keys() - filled) > 2 and max(map(abs, each.terms.values())) < 3
            )
            better = min(options, key=extremes.spare, default=best)
            if extremes.spare(better) >= extremes.spare(best):
                break
            refined.append(best := better)
    lone = [each for each in starts if len(each.terms) == 1]
    found = {
        (each.key, each.total, sum(each.weights.values())): each for each in (*ranked[:_KEPT], *chosen, *refined, *lone)
    }
    return sorted(found.values(), key=lambda each: (len(each.terms), len(each.weights)))


def squeezes(state: State) -> Iterator[Step]:
    """Those that remove most for their length come first."""
    layout = state.layout
    if not equations(layout) or state.empty_unit() is not None:
        return
    extremes, steps = Extremes(layout, state.live), {}
    for each in _tightest(layout, state.placed):
        if extremes.spare(each) < (layout.size - 1) * max(map(abs, each.weights.values())):
            groups = extremes.groups(each.weights)
            removed = mask_of(layout.candidate(cell, digit) for cell, digit in extremes.beyond(each, groups))
            if removed and removed not in steps:
                constraint = as_constraint(layout, each)
                within = state.live & layout.candidates_in(mask_of(constraint.cells))
                steps[removed] = Step(ID, Squeeze(constraint, each, tuple(groups), within), eliminations=removed)
    yield from sorted(
        steps.values(), key=lambda step: (2 + getattr(step.pattern, "size", 0)) / step.eliminations.bit_count()
    )


def is_squeeze(shown: VerifiedStep) -> bool:
    by_bounds = all(line.rule == "clue" and line.source["by"] == "bounds" for line in shown.lines)
    return by_bounds and len(shown.cited) == 1 and shown.cited[0].formula[0] == "==" and acts_inside(shown)


implement(ID, find=squeezes, shape=is_squeeze)
