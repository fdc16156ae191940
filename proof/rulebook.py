"""The checker's own tables for a puzzle.

It is told variables, houses and formulas, and so knows no kind of rule. It shares no code with the engine's model.
Candidates are numbered cell by cell, values rising.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

from whydoku.proof.terms import Fact, Rejected

if TYPE_CHECKING:
    from whydoku.proof.constraints import Constraints

_SYMBOLS = "123456789ABCDEFGHIJKLMNOP"
_CROWDED = 100  # peeling bits off a mask one by one takes quadratic time
_MOST_KEPT = 20_000  # candidates whose names are worth keeping


class Rulebook:
    def __init__(
        self,
        size: int = 0,
        box: tuple[int, int] | None = None,
        domains: Mapping[str, Sequence[int]] | None = None,
        houses: Mapping[str, Sequence[str]] | None = None,
        formulas: Mapping[str, str] | None = None,
        constants: Mapping[str, int] | None = None,
    ) -> None:
        """A grid has a `size`, and a clue puzzle has `domains`. The keys are the names that proofs cite."""
        numbers = range(1, size + 1)
        self.size = size
        self.domains = domains or {f"r{row}c{column}": numbers for row in numbers for column in numbers}
        self.houses = {**_grid_houses(size, box), **(houses or {})}
        self._formulas, self._constants = formulas or {}, constants or {}
        self._cells = list(self.domains)
        self._starts = list(accumulate(map(len, self.domains.values()), initial=0))
        self._first = dict(zip(self._cells, self._starts, strict=False))
        self.everything = (1 << self._starts[-1]) - 1
        self.houses_of: dict[str, list[str]] = {cell: [] for cell in self.domains}
        for house, cells in self.houses.items():
            for cell in cells:
                self.houses_of[cell].append(house)
        small = self.domains if self._starts[-1] <= _MOST_KEPT else {}
        self._pairs = [(cell, value) for cell, values in small.items() for value in values]
        self._numbers = {f"{cell}={value}": number for number, (cell, value) in enumerate(self._pairs)}
        self.fillable: dict[tuple[object, ...], bool] = {}  # what the rule `fill` has worked out
        self._facts: dict[str, Fact] = {}
        self._house_masks: dict[str, int] = {}
        self._conflicts: dict[int, int] = {}
        self._complete: dict[str, bool] = {}

    @cached_property
    def constraints(self) -> "Constraints":
        from whydoku.proof.constraints import Constraints

        return Constraints(self._formulas, self.domains, self._constants, self.houses, self.size)

    @property
    def constrained_cells(self) -> set[str]:
        """Those that some constraint speaks of: swapping their values might be told apart."""
        return self.constraints.cells if self._formulas else set()

    def fact(self, name: str) -> Fact:
        """The unit with this name: a cell, "r1c5", or a value in a house, "row5:3"."""
        fact = self._facts.get(name)
        if fact is None:
            fact = self._facts[name] = self._read_fact(name)
        return fact

    def house_mask(self, house: str) -> int:
        """Every candidate of a house's cells."""
        if house not in self._house_masks:
            self._house_masks[house] = sum(self.fact(cell).mask for cell in self.houses[house])
        return self._house_masks[house]

    def mask(self, names: Iterable[str]) -> int:
        """The candidates with these names, each like "r1c5=3", or for a run of values, "A=5..900"."""
        mask, numbers = 0, self._numbers
        for name in names:
            mask |= 1 << numbers[name] if name in numbers else self._run(name)
        return mask

    def stated(self, pairs: Iterable[tuple[str, int]]) -> int:
        """The candidates of (cell, value) pairs. Setting bits one by one in a wide mask would take quadratic time."""
        if self._numbers:
            return self.mask([f"{cell}={value!r}" for cell, value in pairs])
        bits = bytearray(b"0" * self._starts[-1])
        for cell, value in pairs:
            domain = self.domains.get(cell, ())
            quick = isinstance(domain, range) and type(value) is int and value in domain
            at = domain.index(value) if quick else bisect_left(domain, value) if type(value) is int else len(domain)
            if at == len(domain) or domain[at] != value:
                raise Rejected("the puzzle has no candidate {name}", name=f"{cell}={value!r}")
            bits[self._first[cell] + at] = ord("1")
        return int(bits[::-1], 2)

    def candidate(self, cell: str, value: int) -> int:
        """As a mask; 0 if the cell cannot take the value."""
        at = bisect_left(self.domains[cell], value)
        return 1 << self._first[cell] + at if value in self.domains[cell][at : at + 1] else 0

    def values_in(self, cell: str, mask: int) -> list[int]:
        bits = bin((mask & self.fact(cell).mask) >> self._first[cell])[:1:-1]
        return [value for value, bit in zip(self.domains[cell], bits, strict=False) if bit == "1"]

    def pairs(self, mask: int) -> list[tuple[str, int]]:
        """(cell, value) for each candidate of a mask."""
        if mask.bit_count() > _CROWDED:
            return [(cell, value) for cell in self._cells for value in self.values_in(cell, mask)]
        pairs = []
        while mask:
            top = mask.bit_length() - 1
            pairs.append(self._pair(top))
            mask ^= 1 << top
        return pairs[::-1]

    def cells(self, mask: int) -> set[str]:
        return {cell for cell, _ in self.pairs(mask)}

    def values(self, mask: int) -> set[int]:
        return {value for _, value in self.pairs(mask)}

    def spell(self, mask: int) -> str:
        """A few of these candidates, for a message."""
        names = [f"{cell}={value}" for cell, value in self.pairs(mask)]
        return ", ".join(names[:6]) + (f" (+{len(names) - 6})" if len(names) > 6 else "")

    def conflicts(self, mask: int) -> int:
        """What is false once all these candidates are true."""
        result = 0
        while mask:
            number = mask.bit_length() - 1
            mask ^= 1 << number
            if number not in self._conflicts:
                cell, value = self._pair(number)
                seen = self.fact(cell).mask
                for house in self.houses_of[cell]:
                    seen |= self.fact(f"{house}:{value}").mask
                self._conflicts[number] = seen & ~(1 << number)
            result |= self._conflicts[number]
        return result

    def filled(self, symbols: str) -> int:
        """The candidates that a grid's symbols, in row order, place."""
        if len(symbols) != len(self.domains):
            raise Rejected("the grid has {found} cells instead of {count}", found=len(symbols), count=len(self.domains))
        pairs = zip(self.domains, symbols, strict=True)
        return self.mask(f"{cell}={_SYMBOLS.find(symbol) + 1}" for cell, symbol in pairs if symbol != ".")

    def check_solution(self, filling: int) -> None:
        """Rejects a filling that leaves a cell empty or breaks a rule."""
        if broken := filling & self.conflicts(filling):
            raise Rejected("the solution breaks a rule at {candidates}", candidates=self.spell(broken))
        if filling.bit_count() != len(self.domains):
            raise Rejected("the solution leaves a cell empty")
        if self._formulas:
            self.constraints.check(dict(self.pairs(filling)))

    def _pair(self, number: int) -> tuple[str, int]:
        if self._pairs:
            return self._pairs[number]
        cell = self._cells[bisect_right(self._starts, number) - 1]
        return cell, self.domains[cell][number - self._first[cell]]

    def _run(self, name: str) -> int:
        cell, _, values = name.rpartition("=")
        ends = [self.candidate(cell, int(end)) for end in values.split("..") if cell in self.domains]
        if len(ends) not in (1, 2) or not 0 < ends[0] <= ends[-1]:
            raise Rejected("the puzzle has no candidate {name}", name=name)
        return 2 * ends[-1] - ends[0]

    def _read_fact(self, name: str) -> Fact:
        if name in self.domains:
            return Fact("cell", name, None, (1 << len(self.domains[name])) - 1 << self._first[name], True)
        house, _, value = name.partition(":")
        cells = self.houses.get(house, ())
        if not (mask := sum(self.candidate(cell, int(value)) for cell in cells)):
            raise Rejected("the puzzle has no unit {name}", name=name)
        if house not in self._complete:  # a house must use every value only when it has no more values than cells
            self._complete[house] = len(set().union(*(self.domains[cell] for cell in cells))) <= len(cells)
        return Fact(house.rstrip("0123456789"), house, int(value), mask, self._complete[house])


def _grid_houses(size: int, box: tuple[int, int] | None) -> dict[str, list[str]]:
    height, width = box or (0, 0)
    houses: dict[str, list[str]] = {}
    for row in range(size):
        for column in range(size):
            names = [f"row{row + 1}", f"column{column + 1}"]
            if height:
                names.append(f"box{row // height * height + column // width + 1}")
            for name in names:
                houses.setdefault(name, []).append(f"r{row + 1}c{column + 1}")
    return houses
