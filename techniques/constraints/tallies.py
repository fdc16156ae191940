"""Counting a set of digits over several houses, where rules and cells each need one of them.

Some houses have the set once each. Or two groups of houses hold the same digits, as in Phistomefel's ring, so what the
one leaves over has the set as often as what the other does. If the needs take all that there is, nothing else gets any.
"""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple

from whydoku.grid.bits import CandidateMask, CellMask, DigitMask, mask_of, members, union
from whydoku.grid.clock import check_time
from whydoku.grid.combinations import equivalences
from whydoku.grid.layout import House, Layout, per_layout
from whydoku.grid.state import State
from whydoku.grid.totals import areas
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.constraints.neighbours import cage_tables
from whydoku.techniques.constraints.subsets import Taker, is_killer_subset
from whydoku.techniques.constraints.ways import WayTable, fit
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step

_MOST_DIGITS = 5
_LARGEST = 9  # a larger grid has too many sets of digits
_MOST_HOUSES = 4
_MOST_RULES = 10

# All sets of digits are counted at once, in an int that has a byte for each.
Counts = int


class Split(NamedTuple):
    """The cells `inside` lie in the `cover` houses alone. If there are `base` houses, `outside` lie in those alone."""

    cover: tuple[House, ...]
    inside: CellMask
    base: tuple[House, ...] = ()
    outside: CellMask = 0


class Tally(NamedTuple):
    """The `takers` inside need as many of the digits as the houses have, or as the cells of `room` outside can hold."""

    split: Split
    digits: tuple[int, ...]
    takers: tuple[Taker, ...]
    room: CellMask

    @property
    def size(self) -> int:
        return len(self.split.cover) + len(self.digits) + sum(1 for taker in self.takers if taker.fit)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        base, cover = (
            [house.unit(digit) for house in houses for digit in self.digits]
            for houses in (self.split.base, self.split.cover)
        )
        known = [taker.held for taker in self.takers]
        count = write.count(base, [*cover, *members(self.room)], known=known, false=step.eliminations)
        return [*(taker.line(state.layout, write) for taker in self.takers), count]


@cache
def _sets(size: int) -> list[DigitMask]:
    return [mask_of(some) for count in range(1, _MOST_DIGITS + 1) for some in combinations(range(size), count)]


@cache
def _meeting(size: int, digits: DigitMask) -> Counts:
    """1 for each set that has one of these digits."""
    return int.from_bytes(bytes(bool(each & digits) for each in _sets(size)), "little")


@cache
def _holding(size: int, digits: DigitMask) -> Counts:
    return int.from_bytes(bytes(not digits & ~each for each in _sets(size)), "little")


@per_layout(8192)
def _needed_by(layout: Layout, table: WayTable, cells: CellMask) -> Counts:
    """1 for each set of which every way has a digit in these cells."""
    size, own, needed = layout.size, layout.candidates_in(cells), -1
    for digits in {mask_of(c % size for c in members(held)) for held in {way & own for way in table.ways}}:
        needed &= _meeting(size, digits)
    return needed


@per_layout()
def _plain_splits(layout: Layout) -> list[Split]:
    return [Split(area.houses, area.cells) for area in areas(layout) if len(area.houses) <= _MOST_HOUSES]


@per_layout()
def _equivalent_splits(layout: Layout) -> list[Split]:
    found = []
    for each in equivalences(layout):
        if set(each.weights.values()) == {1, -1}:
            sides = [
                (
                    tuple(house for house in layout.houses if each.terms.get(house) == way),
                    mask_of(cell for cell, weight in each.weights.items() if weight == way),
                )
                for way in (1, -1)
            ]
            found += [Split(*sides[0], *sides[1]), Split(*sides[1], *sides[0])]
    return found


def _tallies(state: State, split: Split, tables: Sequence[WayTable]) -> Iterator[Tally]:
    """A cell that has only such digits needs one. So does a rule, if its cells are not counted yet."""
    layout, size = state.layout, state.layout.size
    digits = {cell: state.live >> cell * size & (1 << size) - 1 for cell in members(split.inside | split.outside)}
    alone = {cell: _holding(size, digits[cell]) for cell in members(split.inside)}
    counted, rules = dict(alone), []
    parts = [(table, cells) for table in tables if (cells := mask_of(table.part.cells) & split.inside).bit_count() > 1]
    for table, cells in sorted(parts, key=lambda part: part[1].bit_count()):
        if needs := _needed_by(layout, table, cells) & ~union([counted[cell] for cell in members(cells)]):
            rules.append((table, cells, needs))
            counted |= {cell: counted[cell] | needs for cell in members(cells)}
    by_rules = sum(needs for *_, needs in rules)
    if split.base:
        room = sum(_meeting(size, digits[cell]) for cell in members(split.outside))
    else:
        room = len(split.cover) * sum(_meeting(size, 1 << digit) for digit in range(size))
    unequal = (room ^ sum(alone.values()) + by_rules).to_bytes(len(_sets(size)), "little")
    for at in (at for at, differs in enumerate(unequal) if not differs):
        chosen, byte = _sets(size)[at], 8 * at
        if (split.base or by_rules >> byte & 255) and by_rules >> byte & 255 <= _MOST_RULES:
            values = tuple(digit + 1 for digit in members(chosen))
            wanted = state.live & union([layout.value_mask[value] for value in values])
            takers = [Taker(wanted & layout.unit_mask[cell]) for cell in alone if alone[cell] >> byte & 1]
            for table, cells, _ in (rule for rule in rules if rule[2] >> byte & 1):
                takers.append(Taker(wanted & table.used & layout.candidates_in(cells), fit(state, table.part)))
            able = mask_of(cell for cell in members(split.outside) if digits[cell] & chosen)
            yield Tally(split, values, tuple(takers), able)


def _removed(state: State, tally: Tally) -> CandidateMask:
    layout = state.layout
    wanted = union([layout.value_mask[digit] for digit in tally.digits])
    spare = wanted & layout.candidates_in(tally.split.inside) & ~union([taker.held for taker in tally.takers])
    return state.open & (spare | layout.candidates_in(tally.room) & ~wanted)


def tallies(technique: str, state: State) -> Iterator[Step]:
    """The smallest first."""
    if state.layout.size > _LARGEST or state.empty_unit() is not None:
        return
    tables = [table for table in cage_tables(state) if not table.loose]
    found = []
    for split in (_plain_splits if technique == "digit-count" else _equivalent_splits)(state.layout):
        check_time()
        found += [(each, removed) for each in _tallies(state, split, tables) if (removed := _removed(state, each))]
    done = 0
    for tally, removed in sorted(found, key=lambda pair: pair[0].size):
        small = len(tally.split.cover) == 1 and 1 < len(tally.digits) <= 3  # a killer subset
        if removed & ~done and not small and tally.takers[1:]:
            done |= removed
            yield Step(technique, tally, eliminations=removed)


def is_tally(technique: str, shown: VerifiedStep) -> bool:
    *takers, count = shown.lines
    base = [fact for fact in count.at_least if fact.kind != "derived"]
    listed = [fact.mask for fact in count.at_least[len(base) :]] == [line.one_of for line in takers]
    if count.rule != "count" or len(takers) < 2 or not listed:
        return False
    if technique == "set-equivalence":
        return len({fact.place for fact in base}) > 1 and all(fact.value for fact in base)
    return not base and any(line.rule == "fill" for line in takers) and not is_killer_subset(shown)


for _id in ("digit-count", "set-equivalence"):
    implement(_id, find=partial(tallies, _id), shape=partial(is_tally, _id))
