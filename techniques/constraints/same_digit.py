"""Cells that hold the same digit, though nobody knows which.

A rule or a sum may say that two cells are equal. And where the digit of some cells has one place left in a house, that
place holds it too. Such cells share their candidates, and each house needs room for the digit out of their sight.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whydoku.grid.bits import CandidateMask, CellMask, DigitMask, lowest, mask_of, members, union
from whydoku.grid.layout import House, Layout
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import Branch
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.constraints.shapes import follows_singles
from whydoku.techniques.constraints.totals import open_combinations, open_totals
from whydoku.techniques.constraints.ways import Remaining, open_constraints
from whydoku.techniques.forcing.argument import Inference, Narrowing, Refutation, proof_lines
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step

ID = "same-digit"
_MOST_HOUSES = 5


class Equal(NamedTuple):
    """The last two empty cells of an equation."""

    part: Remaining
    sources: CellMask  # just one
    places: CellMask  # likewise


class Room(NamedTuple):
    """In a house, the digit of the cells `sources` fits only in `places`. The others see it, or lack its candidates."""

    house: House
    sources: CellMask
    places: CellMask


class SameDigit(NamedTuple):
    """Each link adds its one place to the cells that equal the `first`. The `last` house only limits their digit."""

    first: int
    within: CandidateMask  # in those cells
    links: tuple[Equal | Room, ...]
    last: Room | None

    @property
    def size(self) -> int:
        return len(self.links)

    @property
    def cells(self) -> list[int]:
        return [self.first, *(lowest(link.places) for link in self.links)]

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        """Each digit of the first cell takes the same course. It fails, or it fills them all."""
        layout, lines, cases = state.layout, [], []
        others = step.eliminations & ~layout.unit_mask[self.first]
        for candidate in members(self.within & layout.unit_mask[self.first]):
            digit = layout.value_of[candidate]
            course = tuple(self._course(layout, digit))
            if step.eliminations >> candidate & 1:
                lines += proof_lines(Refutation(candidate, course), layout, write)
                continue
            then = [line for each in course for line in proof_lines(each, layout, write)]
            for cell in layout.cells_of(others):
                then.append(write.weak(1 << layout.candidate(cell, digit), cell, others & layout.unit_mask[cell]))
            cases.append(write.branch(then, one_of=1 << candidate))
        return [*lines, write.cases(cases, unit=self.first, false=others)] if others else lines

    def _course(self, layout: Layout, digit: int) -> Iterator[Inference | Narrowing]:
        for link in self.links:
            place = lowest(link.places)
            there = layout.candidate(place, digit)
            forced = there if self.within >> there & 1 else None
            if isinstance(link, Room):
                yield _last_place(layout, link, digit, forced)
            else:
                source, own = layout.candidate(lowest(link.sources), digit), layout.unit_mask[place]
                blocks = tuple((each, source) for each in layout.unit_members[lowest(link.sources)] if each != source)
                yield Narrowing(link.part.constraint, 1 << source | own | link.part.filled, blocks, own & ~(1 << there))
                yield Inference(forced, place, ())
            if forced is None:
                return
        if self.last and not self.within_last(layout) & layout.value_mask[digit]:
            yield _last_place(layout, self.last, digit, None)

    def within_last(self, layout: Layout) -> CandidateMask:
        return self.within & layout.candidates_in(self.last.places) if self.last else 0


def _last_place(layout: Layout, room: Room, digit: int, forced: int | None) -> Inference:
    seeing = ((cell, layout.peers[cell] & room.sources) for cell in room.house.cells)
    blocks = ((layout.candidate(cell, digit), layout.candidate(lowest(seen), digit)) for cell, seen in seeing if seen)
    return Inference(forced, room.house.unit(digit), tuple(blocks))


class _Follower:
    def __init__(self, state: State) -> None:
        self.state, self.layout = state, state.layout
        size = self.layout.size
        self._digits: list[DigitMask] = [state.live >> cell * size & (1 << size) - 1 for cell in range(size * size)]
        self.equal: dict[int, list[Remaining]] = {}
        for part in open_constraints(state) + open_totals(state) + open_combinations(state):
            if len(part.cells) == 2 and part.plain and part.minus and not part.plain.target:
                for cell in part.cells:
                    self.equal.setdefault(cell, []).append(part)

    def step_from(self, first: int) -> Step | None:
        layout, digits = self.layout, self._digits[first]
        able = mask_of(cell for cell, own in enumerate(self._digits) if own & digits)
        cells, links = [first], list[Equal | Room]()
        for _ in range(_MOST_HOUSES + 1):
            for cell in cells:
                for part in self.equal.get(cell, ()):
                    if (other := sum(part.cells) - cell) not in cells:
                        cells.append(other)
                        links.append(Equal(part, 1 << cell, 1 << other))
            if differing := mask_of(cell for cell in cells if self._digits[cell] != digits):
                return self._step(first, links, None, differing)
            own, seen, onward = mask_of(cells), union([layout.peers[cell] for cell in cells]), None
            for house in (house for house in layout.houses if house.complete and not house.cell_mask & own):
                places = house.cell_mask & able & ~seen
                if links and digits & ~union([self._digits[cell] for cell in members(places)]):
                    last = self._room(house, cells, able, places)
                    return self._step(first, links, last, last.sources)
                if places.bit_count() == 1 and not onward and self.state.open_in(lowest(places)):
                    onward = self._room(house, cells, able, places)
            if not onward:
                break
            cells.append(lowest(onward.places))
            links.append(onward)
        return None

    def _room(self, house: House, cells: Sequence[int], able: CellMask, places: CellMask) -> Room:
        """With as few of the latest cells as will do."""
        sources, hidden = list(cells), house.cell_mask & able & ~places
        for spare in reversed(cells):
            if not hidden & ~union([self.layout.peers[cell] for cell in sources if cell != spare]):
                sources.remove(spare)
        return Room(house, mask_of(sources), places)

    def _step(self, first: int, links: Sequence[Equal | Room], last: Room | None, needed: CellMask) -> Step | None:
        """It leaves out the houses that lead nowhere."""
        layout = self.layout
        for link in reversed(links):
            needed |= link.sources if link.places & needed else 0
        kept, cells = [], 1 << first
        for link in links:
            if link.places & needed or (isinstance(link, Equal) and link.sources & cells):
                kept.append(link)
                cells |= link.places
        digits = union(self._digits[cell] for cell in members(last.places)) if last else -1
        for cell in members(cells):
            digits &= self._digits[cell]
        if not digits or not (last or any(isinstance(link, Room) for link in kept) or kept[1:]) or not kept:
            return None  # a lone equation is told as such
        within = self.state.live & layout.candidates_in(cells | (last.places if last else 0))
        left = union(digits << cell * layout.size for cell in members(cells))
        removed = self.state.open & layout.candidates_in(cells) & ~left
        return Step(ID, SameDigit(first, within, tuple(kept), last), eliminations=removed) if removed else None


def same_digits(state: State) -> Iterator[Step]:
    """The shortest first. Where cells see each other in more than the usual ways, any cell may be the first."""
    layout, follower = state.layout, _Follower(state)
    unusual = any(not house.source for house in layout.houses[2 * layout.size + len(layout.boxes) :])
    firsts = (cell for cell in layout.cells_of(state.open) if unusual or cell in follower.equal)
    found = [step for first in firsts if (step := follower.step_from(first))]
    shortest: dict[int, Step] = {}
    for step in sorted(found, key=lambda step: getattr(step.pattern, "size", 0)):
        if shortest.setdefault(step.eliminations, step) is step:
            yield step


def is_same_digit(shown: VerifiedStep) -> bool:
    """Each branch starts from the same cell, and places no digit but its own."""
    book, branches = shown.book, [branch for line in shown.lines for branch in line.branches]

    def keeps_its_digit(branch: Branch) -> bool:
        placed = union(line.one_of or 0 for line in branch.lines)
        return len(book.values((branch.one_of or 0) | placed)) == 1

    one_cell = len(book.cells(union(branch.one_of or 0 for branch in branches))) == 1
    plain = all(line.branches for line in shown.lines) and follows_singles(shown)
    equations = all(each.formula[0] == "==" for each in shown.cited)
    return one_cell and plain and equations and not shown.placements and all(map(keeps_its_digit, branches))


implement(ID, find=same_digits, shape=is_same_digit)
