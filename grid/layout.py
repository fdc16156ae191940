"""The candidate model: one numbering for every kind of puzzle.

The vocabulary, used everywhere:

    cell       a variable, by number. In a grid, row * size + column, both from 0.
    candidate  a (cell, value) pair, by number: cell by cell, values rising. In a grid, cell * size + digit - 1.
    house      cells that hold no value twice.
    unit       a set of candidates of which at most one is true, by number: first one per cell, then one per value
               of each house. In an *exact* unit one must be true.
"""

import gc
import re
from array import array
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import accumulate, chain
from threading import local
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast
from weakref import WeakValueDictionary

from whydoku.grid.bits import CandidateMask, CellMask, mask_of, members, union
from whydoku.grid.rules import SYMBOLS, Cells, Distinct, RuleId, Rules, Variable, cell_name
from whydoku.kernels.masks import common_over, union_over

if TYPE_CHECKING:
    from whydoku.grid.constraints import Constraint

T = TypeVar("T")
P = ParamSpec("P")


class LazyTable(dict[int, T]):
    """A table whose entries are worked out on first use. Whole tables of masks grow with the square of a puzzle."""

    def __init__(self, compute: Callable[[int], T]) -> None:
        self._compute = compute

    def __missing__(self, key: int) -> T:
        value = self[key] = self._compute(key)
        return value


@dataclass(frozen=True, eq=False)
class House:
    index: int
    name: str
    kind: str
    number: int
    cells: tuple[int, ...]
    cell_mask: CellMask
    values: tuple[int, ...]  # every value that one of its cells can take, rising
    units: range  # one per value
    complete: bool  # as many cells as values, so every value must be used
    source: RuleId | None  # if it goes by the name of its rule, as a cage does

    def unit(self, value: int) -> int:
        return self.units[self.values.index(value)]


class Layout:
    """The tables that follow from a puzzle's rules. Get one from `layout_of`, which shares them between puzzles."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.size = size = rules.size
        self.variables = rules.variables or tuple(
            Variable(cell_name(cell, size), range(1, size + 1)) for cell in range(size * size)
        )
        self.cell_count = len(self.variables)
        self.cell_names = tuple(variable.name for variable in self.variables)
        self.first_candidate = tuple(accumulate((len(variable.values) for variable in self.variables), initial=0))
        self.candidate_count = self.first_candidate[-1]
        self.everything = (1 << self.candidate_count) - 1
        self.cell_of = [cell for cell, variable in enumerate(self.variables) for _ in variable.values]
        self.value_of = [value for variable in self.variables for value in variable.values]

        self.unit_members: list[Sequence[int]] = [
            range(self.first_candidate[cell], self.first_candidate[cell + 1]) for cell in range(self.cell_count)
        ]
        self.unit_house: list[House | None] = [None] * self.cell_count
        self.stated = dict(rules.numbered())
        groups, self.constraints = _lowered(rules)
        self.houses = tuple(self._add_house(index, group) for index, group in enumerate(groups))
        self.unit_count = len(self.unit_members)
        self.exact = [house is None or house.complete for house in self.unit_house]
        self.rows = self.houses[:size]
        self.columns = self.houses[size : 2 * size]
        self.boxes = self.houses[2 * size : 3 * size] if rules.box else ()

        self.unit_mask = LazyTable(self._unit_mask)
        self.house_mask = LazyTable(lambda index: self.candidates_in(self.houses[index].cell_mask))
        self.houses_of = LazyTable(lambda cell: tuple(house for house in self.houses if house.cell_mask >> cell & 1))
        self.peers = LazyTable(lambda cell: union(house.cell_mask for house in self.houses_of[cell]) & ~(1 << cell))
        self.units_of = LazyTable(self._units_of)
        self.conflicts = LazyTable(self._conflicts)
        self.value_mask = LazyTable(lambda value: mask_of(c for c, held in enumerate(self.value_of) if held == value))
        self.candidate_name = LazyTable(lambda c: f"{self.cell_names[self.cell_of[c]]}={self.value_of[c]}")
        self.unit_name = LazyTable(self._unit_name)
        self.caches: dict[object, Callable[..., Any]] = {}  # see per_layout
        self.scratch = local()  # see per_thread

    def __reduce__(self) -> tuple[Callable[[Rules], "Layout"], tuple[Rules]]:
        return layout_of, (self.rules,)

    @cached_property
    def features(self) -> frozenset[str]:
        """What a technique may declare that it needs."""
        rules, kinds = self.rules, {id.kind for id in self.stated}
        present = {
            "grid": rules.size,
            "boxes": rules.box,
            "extra-houses": rules.size and len(self.houses) > 2 * rules.size + len(self.boxes),
            "variables": rules.variables,
            "constraints": self.constraints,
            "clues": "clue" in kinds,
            "cages": "cage" in kinds,
            "classic": (rules.size, rules.box) == (9, (3, 3)) and kinds <= {"remark"},
        }
        return frozenset(name for name, holds in present.items() if holds)

    @cached_property
    def features_if_unique(self) -> frozenset[str]:
        return self.features | {"unique"}

    @cached_property
    def cell_named(self) -> dict[str, int]:
        return {name: cell for cell, name in enumerate(self.cell_names)}

    @cached_property
    def flat_units(self) -> tuple["array[int]", "array[int]"]:
        """For kernels: (starts, items), where the candidates of unit u are items[starts[u] : starts[u + 1]]."""
        return flatten(self.unit_members)

    @cached_property
    def flat_candidates(self) -> tuple["array[int]", "array[int]"]:
        """For kernels: (starts, items), where the units of candidate c are items[starts[c] : starts[c + 1]]."""
        return units_by_candidate(self.unit_members, self.candidate_count)

    def candidate(self, cell: int, value: int) -> int:
        """Raises ValueError if the cell cannot take the value."""
        return self.first_candidate[cell] + self.variables[cell].values.index(value)

    def candidates_in(self, cells: CellMask) -> CandidateMask:
        """Every candidate of a mask of cells."""
        return union_over(self.unit_mask, cells, 0)

    def cells_of(self, candidates: CandidateMask) -> list[int]:
        cells, cell_of, first = [], self.cell_of, self.first_candidate
        while candidates:
            cells.append(cell := cell_of[candidates.bit_length() - 1])
            candidates &= (1 << first[cell]) - 1
        cells.reverse()
        return cells

    def values_of(self, candidates: CandidateMask) -> list[int]:
        return sorted(set(map(self.value_of.__getitem__, members(candidates))))

    def pairs(self, candidates: CandidateMask) -> list[tuple[str, int]]:
        """A mask of candidates as users see it: (cell name, value)."""
        return [(self.cell_names[self.cell_of[c]], self.value_of[c]) for c in members(candidates)]

    def runs(self, cell: int, candidates: CandidateMask) -> list[list[int]]:
        """The values of a cell among these candidates, as runs [first, last] of its declared ones."""
        declared, bits = self.variables[cell].values, (candidates & self.unit_mask[cell]) >> self.first_candidate[cell]
        return [[declared[run.start()], declared[run.end() - 1]] for run in re.finditer("1+", bin(bits)[:1:-1])]

    def names_in_runs(self, candidates: CandidateMask) -> list[str]:
        """Such as "A=3" and "A=5..900"."""
        runs = ((name, run) for cell, name in enumerate(self.cell_names) for run in self.runs(cell, candidates))
        return [f"{name}={low}..{high}" if low < high else f"{name}={low}" for name, (low, high) in runs]

    def unit_value(self, unit: int) -> int:
        """The value of a unit that belongs to a house."""
        return self.value_of[self.unit_members[unit][0]]

    def shared_unit(self, candidates: CandidateMask) -> int | None:
        """A unit that holds all these candidates, so that at most one of them is true."""
        for unit in self.units_of[candidates.bit_length() - 1]:
            if not candidates & ~self.unit_mask[unit]:
                return unit
        return None

    def seen_by_all(self, candidates: CandidateMask) -> CandidateMask:
        """The candidates that are false whichever of these is true."""
        return common_over(self.conflicts, candidates, self.everything)

    def ruled_out(self, candidates: CandidateMask) -> CandidateMask:
        """The candidates that are false if all of these are true."""
        return union_over(self.conflicts, candidates, 0)

    def sight_lines(self, target: int, places: int) -> tuple[tuple[int, int], ...]:
        """(unit, the places in it), for few units that between them set one candidate against all the places."""
        lines = []
        while places:
            units = (unit for unit in self.units_of[target] if self.unit_mask[unit] & places & -places)
            unit = max(units, key=lambda unit: (self.unit_mask[unit] & places).bit_count())
            lines.append((unit, self.unit_mask[unit] & places))
            places &= ~self.unit_mask[unit]
        return tuple(lines)

    def symbols(self, placed: CandidateMask) -> str:
        """One character a cell, in row order, with a dot for a blank."""
        cells, cell_of, value_of = ["."] * self.cell_count, self.cell_of, self.value_of
        for candidate in members(placed):
            cells[cell_of[candidate]] = SYMBOLS[value_of[candidate] - 1] if self.size else str(value_of[candidate])
        return "".join(cells)

    def symbol(self, value: int) -> str:
        return SYMBOLS[value - 1] if self.size else str(value)

    def _add_house(self, index: int, group: "_Group") -> House:
        holders: dict[int, list[int]] = {}
        for cell in group.cells:
            for candidate in self.unit_members[cell]:
                holders.setdefault(self.value_of[candidate], []).append(candidate)
        values = tuple(sorted(holders))
        units = range(len(self.unit_members), len(self.unit_members) + len(values))
        complete = len(values) == len(group.cells)
        name, kind, number, cells, source = group
        house = House(index, name, kind, number, cells, mask_of(cells), values, units, complete, source)
        self.unit_members += [holders[value] for value in values]
        self.unit_house += [house] * len(values)
        return house

    def _unit_mask(self, unit: int) -> int:
        if unit < self.cell_count:
            return (1 << self.first_candidate[unit + 1]) - (1 << self.first_candidate[unit])
        return mask_of(self.unit_members[unit])

    def _units_of(self, candidate: int) -> tuple[int, ...]:
        if not self.size:  # its flat tables may be vast, and need never be built
            cell, value = self.cell_of[candidate], self.value_of[candidate]
            return (cell, *(house.unit(value) for house in self.houses_of[cell]))
        starts, units = self.flat_candidates
        return tuple(units[starts[candidate] : starts[candidate + 1]])

    def _conflicts(self, candidate: int) -> int:
        return union(self.unit_mask[unit] for unit in self.units_of[candidate]) & ~(1 << candidate)

    def _unit_name(self, unit: int) -> str:
        house = self.unit_house[unit]
        return self.cell_names[unit] if house is None else f"{house.name}:{self.unit_value(unit)}"


# Layouts compare by identity, so the same rules must give the same one for as long as any puzzle holds it.
_in_use: WeakValueDictionary[Rules, Layout] = WeakValueDictionary()
_WORTH_COLLECTING = 5_000  # candidates, which take about a megabyte


def layout_of(rules: Rules) -> Layout:
    return _in_use.get(rules) or _in_use.setdefault(rules, _recent(rules) if rules.size else _clue_layout(rules))


def _clue_layout(rules: Rules) -> Layout:
    # A layout's tables refer back to it, and the collector, which counts objects and not bytes, lets dead ones pile up.
    if _in_use and sum(len(variable.values) for variable in rules.variables) > _WORTH_COLLECTING:
        gc.collect()
    return Layout(rules)


# The grids of a collection are worth keeping between puzzles. A clue puzzle's layout is its own, and may be huge.
_recent = lru_cache(maxsize=4)(Layout)


def per_layout(size: int = 1) -> Callable[[Callable[Concatenate[Layout, P], T]], Callable[Concatenate[Layout, P], T]]:
    """Keeps a function's latest results in the layout that it takes first, so that they go when the layout does."""

    def decorate(compute: Callable[..., T]) -> Callable[Concatenate[Layout, P], T]:
        def cached(layout: Layout, *arguments: object) -> T:
            if (own := layout.caches.get(compute)) is None:
                own = layout.caches[compute] = lru_cache(size)(partial(compute, layout))
            result: T = own(*arguments)
            return result

        return cast("Callable[Concatenate[Layout, P], T]", cached)

    return decorate


def per_thread(make: Callable[[Layout], T]) -> Callable[[Layout], T]:
    """Caches something with scratch space, such as a kernel, for each layout. Threads do not share it."""

    def cached(layout: Layout) -> T:
        own: dict[Any, T] = layout.scratch.__dict__
        try:
            return own[make]
        except KeyError:
            return own.setdefault(make, make(layout))

    return cached


def flatten(lists: Sequence[Sequence[int]]) -> tuple["array[int]", "array[int]"]:
    return array("i", accumulate(map(len, lists), initial=0)), array("i", chain.from_iterable(lists))


def units_by_candidate(units: Sequence[Sequence[int]], count: int) -> tuple["array[int]", "array[int]"]:
    """Flat tables the other way round. It makes no list for each candidate, as there may be 400,000."""
    sizes = array("i", [0]) * count
    for candidate in chain.from_iterable(units):
        sizes[candidate] += 1
    starts = array("i", accumulate(sizes, initial=0))
    items, free = array("i", [0]) * starts[-1], starts[:]
    for unit, candidates in enumerate(units):
        for candidate in candidates:
            items[free[candidate]] = unit
            free[candidate] += 1
    return starts, items


class _Group(NamedTuple):
    """Proofs cite a house by `name`: row5, box2, house7, cage4, clue1. Sentences call it by `kind` and `number`."""

    name: str
    kind: str
    number: int
    cells: Cells
    source: RuleId | None = None


def _lowered(rules: Rules) -> tuple[list[_Group], tuple["Constraint", ...]]:
    groups, constraints = _regular_groups(rules), []
    counted: Counter[str] = Counter()
    for id, rule in rules.numbered():
        own: list[Constraint] = []
        for part in rule.constraints(rules):
            if not isinstance(part, Distinct):
                own.append(part)
            elif part.kind:
                counted[part.kind] += 1
                number = counted.total() if part.kind == "group" else counted[part.kind]
                groups.append(_Group(f"house{counted.total()}", part.kind, number, part.cells))
            else:
                groups.append(_Group(str(id), id.kind, id.number, part.cells, id))
        for number, constraint in enumerate(own, 1):
            constraint.source, constraint.name = id, f"{id}:part{number}" if len(own) > 1 else str(id)
        constraints += own
    return groups, tuple(constraints)


def _regular_groups(rules: Rules) -> list[_Group]:
    size = rules.size
    by_kind: dict[str, list[Sequence[int]]] = {
        "row": [range(row * size, (row + 1) * size) for row in range(size)],
        "column": [range(column, size * size, size) for column in range(size)],
    }
    if rules.box:
        height, width = rules.box
        by_kind["box"] = [
            [(top + row) * size + left + column for row in range(height) for column in range(width)]
            for top in range(0, size, height)
            for left in range(0, size, width)
        ]
    groups = [
        _Group(f"{kind}{number}", kind, number, tuple(cells))
        for kind, houses in by_kind.items()
        for number, cells in enumerate(houses, 1)
    ]
    for number, category in enumerate(rules.categories[1:], 2):
        first, count = (number - 2) * len(category.things), len(category.things)
        groups.append(_Group(f"category{number}", "category", number, tuple(range(first, first + count))))
    return groups
