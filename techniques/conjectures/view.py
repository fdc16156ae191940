"""A position as the author of a conjecture sees it: cells by name, candidates as sets, and who sees whom."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import SimpleNamespace

from whydoku.grid import layout as model
from whydoku.grid.bits import members
from whydoku.grid.state import State


class Cell:
    """`candidates` is empty once the cell is filled, and `digit` is None until then."""

    def __init__(self, grid: "Grid", index: int) -> None:
        state, layout = grid.state, grid.state.layout
        self.grid, self.index, self.name = grid, index, layout.cell_names[index]
        self.candidates = self._digits(state.open)
        self.digit = next(iter(self._digits(state.placed)), None)
        self._peers = layout.peers[index]

    def sees(self, other: "Cell") -> bool:
        """Whether they share a house. No cell sees itself."""
        return bool(self._peers >> other.index & 1)

    @cached_property
    def peers(self) -> list["Cell"]:
        return [self.grid.cells[index] for index in members(self._peers)]

    @cached_property
    def houses(self) -> list["House"]:
        return [self.grid.houses[house.index] for house in self.grid.state.layout.houses_of[self.index]]

    @cached_property
    def row(self) -> "House | None":
        return self._house("row")

    @cached_property
    def column(self) -> "House | None":
        return self._house("column")

    @cached_property
    def box(self) -> "House | None":
        return self._house("box")

    @cached_property
    def as_set(self) -> frozenset[int]:
        """Its candidates in the puzzle as it was set, if that has one solution. A deadly pattern lies among these."""
        return self._digits(self.grid.state.unique_in)

    def __hash__(self) -> int:
        """So that a set of cells comes in the same order on every run."""
        return self.index

    def __lt__(self, other: "Cell") -> bool:
        return self.index < other.index

    def __repr__(self) -> str:
        return self.name

    def _house(self, kind: str) -> "House | None":
        return next((house for house in self.houses if house.kind == kind), None)

    def _digits(self, candidates: int) -> frozenset[int]:
        layout = self.grid.state.layout
        return frozenset([layout.value_of[each] for each in members(candidates & layout.unit_mask[self.index])])


class House:
    """Cells that hold no digit twice. If it is `complete`, it also holds every digit."""

    def __init__(self, grid: "Grid", house: model.House) -> None:
        self.model = house
        self.name, self.kind, self.number, self.complete = house.name, house.kind, house.number, house.complete
        self.cells = [grid.cells[index] for index in house.cells]
        self._places: dict[int, frozenset[Cell]] = {}

    def places(self, digit: int) -> frozenset[Cell]:
        """The cells that have the digit as a candidate."""
        if digit not in self._places:
            self._places[digit] = frozenset([cell for cell in self.cells if digit in cell.candidates])
        return self._places[digit]

    def __hash__(self) -> int:
        return self.model.index

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    def __repr__(self) -> str:
        return self.name


class Grid:
    """`grid["r1c5"]` is a cell, and `grid["box2"]` a house."""

    def __init__(self, state: State) -> None:
        layout = state.layout
        self.state = state
        self.digits = range(1, layout.size + 1)
        self.cells = [Cell(self, index) for index in range(layout.cell_count)]
        self.empty = [cell for cell in self.cells if cell.digit is None]
        self.houses = [House(self, house) for house in layout.houses]
        self.rows, self.columns, self.boxes = (
            [self.houses[house.index] for house in kind] for kind in (layout.rows, layout.columns, layout.boxes)
        )

    def __getitem__(self, name: str) -> Cell | House:
        index = self.state.layout.cell_named.get(name)
        return {house.name: house for house in self.houses}[name] if index is None else self.cells[index]

    def seeing(self, *cells: Cell) -> list[Cell]:
        """The empty cells that see all of these."""
        layout = self.state.layout
        seen = (1 << layout.cell_count) - 1
        for cell in cells:
            seen &= layout.peers[cell.index]
        return [self.cells[index] for index in members(seen) if self.cells[index].digit is None]

    def rules(self, kind: str) -> list[SimpleNamespace]:
        """The puzzle's rules of a kind such as "thermo", each with the fields that a grid file gives it."""

        def shown(value: object) -> object:
            return [self.cells[index] for index in value] if type(value) is tuple else value

        layout = self.state.layout
        stated = (rule.fields(layout.rules) for rule in layout.rules.stated if rule.kind == kind)
        return [SimpleNamespace(**{name: shown(value) for name, value in fields.items()}) for fields in stated]


@dataclass(frozen=True)
class Finding:
    """What a conjecture yields. It `uses` cells, whole houses, or one digit of a house as `(house, digit)`.

    To use a cell is to rely on its holding one of its candidates, and a house on its holding each digit somewhere.
    That cells which see each other differ goes without saying. What is no candidate anyway may be in `remove`.
    """

    uses: Iterable[Cell | House | tuple[House, int]]
    remove: Mapping[Cell, int | Iterable[int]] = field(default_factory=dict)
    place: Mapping[Cell, int] = field(default_factory=dict)
