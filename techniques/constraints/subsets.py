"""Killer pairs and triples: in one house, n cages or cells that must each take one of the same n digits."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from whydoku.grid.bits import lowest, mask_of, members, union
from whydoku.grid.layout import House, Layout, per_layout
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.budget import Budget
from whydoku.techniques.constraints.neighbours import MOST_ROWS, cage_tables
from whydoku.techniques.constraints.ways import Fit, Remaining, WayTable, fit
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step

ID = "killer-subset"
_BUDGET = 200_000


class Taker(NamedTuple):
    """One of `held` is true: they are all that a cell has left, or every way of a `fit` uses one."""

    held: int
    fit: Fit | None = None

    def line(self, layout: Layout, write: ProofWriter) -> ProofLine:
        held = self.held
        return self.fit.line(write, one_of=held) if self.fit else write.strong(layout.cell_of[lowest(held)], held)


class KillerSubset(NamedTuple):
    takers: tuple[Taker, ...]
    units: tuple[int, ...]  # the digits, in the house

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        lines = [taker.line(state.layout, write) for taker in self.takers]
        known = [taker.held for taker in self.takers]
        return [*lines, write.count(at_most=self.units, known=known, false=step.eliminations)]


class _Part(NamedTuple):
    """A cage or a cell as one house sees it. Digits are masks."""

    used: int  # its candidates in the house
    digits: int
    choices: frozenset[int]  # the digits that each of its ways puts in the house
    constraint: Remaining | None


def killer_subsets(state: State) -> Iterator[Step]:
    layout, budget = state.layout, Budget(_BUDGET)
    parts: dict[House, list[_Part]] = {}
    for table in cage_tables(state):
        if not table.loose and table.row_count <= MOST_ROWS:
            for house, part in _parts(layout, table, state.open & table.used):
                parts.setdefault(house, []).append(part)
    for size in (2, 3):
        for house, cages in parts.items():
            options = list(cages)
            for left in map(state.open_in, house.cells):
                if 1 < left.bit_count() <= size:
                    digits = layout.values_of(left)
                    options.append(_Part(left, mask_of(digits), frozenset(1 << digit for digit in digits), None))
            if len(options) >= size:
                yield from _subsets_in(state, house, options, size, budget)


@per_layout(1024)
def _parts(layout: Layout, table: WayTable, unfilled: int) -> list[tuple[House, _Part]]:
    found, cells = [], mask_of(table.part.cells)
    for house in layout.houses:
        # A cage's own house has no other cells to clear.
        if (cells & house.cell_mask).bit_count() > 1 and house.cell_mask & ~cells:
            inside = layout.house_mask[house.index] & unfilled
            held = {way & inside for way in table.ways}
            choices = frozenset(mask_of(layout.values_of(some)) for some in held)
            found.append((house, _Part(inside, union(choices), choices, table.part)))
    return found


def _subsets_in(state: State, house: House, parts: list[_Part], size: int, budget: Budget) -> Iterator[Step]:
    for digits in combinations(members(union(part.digits for part in parts)), size):
        budget.spend(len(parts))
        wanted = mask_of(digits)
        # A part with just one of the digits is a digit that a cage must hold, which is simpler.
        able = [p for p in parts if (p.digits & wanted).bit_count() > 1 and all(c & wanted for c in p.choices)]
        if len(able) >= size:
            units = tuple(house.unit(digit) for digit in digits)
            covered = union(map(state.open_in, units))
            for chosen in _apart(able, size, covered, budget):
                removed = covered & ~union(part.used for part in chosen)
                if removed and any(part.constraint for part in chosen):
                    takers = tuple(
                        Taker(p.used & covered, fit(state, p.constraint) if p.constraint else None) for p in chosen
                    )
                    yield Step(ID, KillerSubset(takers, units), eliminations=removed)


def _apart(parts: list[_Part], count: int, free: int, budget: Budget) -> Iterator[tuple[_Part, ...]]:
    """The choices of parts that have none of the candidates `free` in common."""
    budget.spend(len(parts))
    for at, part in enumerate(parts):
        if count == 1:
            yield (part,)
        else:
            rest = [other for other in parts[at + 1 :] if not other.used & part.used & free]
            yield from ((part, *more) for more in _apart(rest, count - 1, free, budget))


def is_killer_subset(shown: VerifiedStep) -> bool:
    *takers, count = shown.lines
    return (
        count.rule == "count"
        and 2 <= len(takers) == len(count.at_most) <= 3
        and len({fact.place for fact in count.at_most}) == 1
        and [fact.mask for fact in count.at_least] == [line.one_of for line in takers]
        and any(line.rule == "fill" for line in takers)
    )


implement("killer-subset", find=killer_subsets, shape=is_killer_subset)
