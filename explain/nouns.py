"""The noun phrases that sentences are filled with: cells, digits, houses and lists of them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from string import ascii_uppercase

from whydoku.explain.catalogue import catalogue
from whydoku.explain.markup import Role, clean, tint
from whydoku.grid.bits import members
from whydoku.grid.layout import House, Layout
from whydoku.techniques.registry import technique_by_id


@lru_cache(maxsize=1024)
def technique_name(id: str, lang: str) -> str:
    say, technique = catalogue(lang), technique_by_id(id)
    key = f"{technique.family if technique else 'common'}.{id}.name"
    return say[key] if say.has(key) else id


class Words:
    """Unless a name says otherwise, the methods take a mask of candidates. `join` is "and", "or" or "nor"."""

    def __init__(self, layout: Layout, lang: str) -> None:
        self.layout = layout
        self.lang = lang
        self.say = catalogue(lang)
        self._beyond_cages = bool(layout.size) and any(each.source.kind != "cage" for each in layout.constraints)

    def technique(self, id: str) -> str:
        """Its name. What is named after cages has a general name too, for puzzles with other constraints."""
        key = f"cages.{id}.general"
        return self.say[key] if self._beyond_cages and self.say.has(key) else technique_name(id, self.lang)

    def title(self, written: str | None) -> str | None:
        """A puzzle's title, in this language if its file has it."""
        return written

    def listed(self, items: Iterable[str], join: str = "and") -> str:
        *most, last = items
        if not most:
            return last
        return self.say[f"common.{join}"].format_map({"most": self.say["common.comma"].join(most), "last": last})

    def clauses(self, clauses: Sequence[str]) -> str:
        if len(clauses) < 2:
            return "".join(clauses)
        return self.say("common.clauses", most=self.say["common.pause"].join(clauses[:-1]), last=clauses[-1])

    def sentences(self, sentences: Iterable[str]) -> str:
        return self.say["common.space"].join(sentences)

    def letter(self, index: int) -> str:
        """A name for a part of a pattern. On a large grid the first letters are digits."""
        letters = "WXYZQRSTUV" if self.layout.size > 9 else ascii_uppercase
        return letters[index % len(letters)]

    def number(self, count: int) -> str:
        key = f"common.number.{count}"
        return self.say[key] if self.say.has(key) else str(count)

    def cell_number(self, cell: int, role: Role | None = None) -> str:
        name = self.layout.cell_names[cell]
        return tint(name if self.layout.size else clean(name), role)

    def cells(self, candidates: int, role: Role | None = None, join: str = "and") -> str:
        if candidates.bit_count() == 1:
            return self.cell_number(self.layout.cell_of[candidates.bit_length() - 1], role)
        return self.listed(map(self.cell_number, self.layout.cells_of(candidates), repeat(role)), join)

    def value(self, value: int, role: Role | None = None) -> str:
        return tint(self.layout.symbol(value), role)

    def digits(self, candidates: int, role: Role | None = None, join: str = "and") -> str:
        return self.listed(map(self.value, self.layout.values_of(candidates), repeat(role)), join)

    def house(self, house: House) -> str:
        first, last = self.cell_number(house.cells[0]), self.cell_number(house.cells[-1])
        if house.source and not self.say.has(f"houses.{house.kind}.one"):
            rule = self.layout.stated[house.source]
            return self.say(f"rules.{rule.kind}.name", **rule.fields(self.layout.rules) | {"first": first})
        return self.say[f"houses.{house.kind}.one"].format(number=house.number, first=first, last=last)

    def houses(self, houses: Iterable[House]) -> str:
        """Houses of a kind share their noun: "rows 2 and 5 and box 1"."""
        by_kind: dict[str, list[House]] = {}
        for house in houses:
            by_kind.setdefault(house.kind, []).append(house)
        phrases = []
        for kind, group in by_kind.items():
            if len(group) > 1 and self.say.has(f"houses.{kind}.other"):
                numbers = self.listed((str(house.number) for house in group), "numbers")
                phrases.append(self.say(f"houses.{kind}.other", numbers=numbers))
            else:
                phrases += map(self.house, group)
        return self.listed(phrases, "phrases")

    def unit(self, unit: int) -> str:
        """The cell or the house that a unit belongs to."""
        house = self.layout.unit_house[unit]
        return self.cell_number(unit) if house is None else self.house(house)

    def move(self, unit: int) -> str | None:
        """The piece, "knight" or "king", if the unit is two cells a move apart. No player calls those a house."""
        house = self.layout.unit_house[unit]
        return house.kind if house and house.kind in ("knight", "king") else None

    def link(self, unit: int) -> str:
        """Why one cell sees another: "also in row 3", "a knight's move away"."""
        return self.say(f"common.link.{self.move(unit) or 'house'}", house=self.unit(unit))

    def units(self, units: Iterable[int]) -> str:
        """The houses that some units belong to."""
        return self.houses(dict.fromkeys(house for unit in units if (house := self.layout.unit_house[unit])))

    def placement(self, candidate: int) -> str:
        """A clause like "r2c2 is 4"."""
        return self.say("common.is", cell=self.cells(candidate), digit=self.digits(candidate))

    def result(self, placements: int = 0, eliminations: int = 0) -> str:
        """A clause that states every change: "r1c5 is not 3", "r2c2 is 4, and r2c7 and r2c8 are not 1 or 6"."""
        clauses = [tint(self.placement(1 << each), Role.PLACED) for each in members(placements)] if placements else []
        for digits, cells in self._losing_alike(eliminations).items():
            named = self.listed(map(self.cell_number, cells))
            clauses.append(
                tint(self.say.counted("common.is-not", len(cells), cells=named, digits=digits), Role.REMOVED)
            )
        return self.clauses(clauses)

    def _losing_alike(self, eliminations: int) -> dict[str, list[int]]:
        """Cells, by the digits that they lose."""
        layout = self.layout
        cells, last = layout.cells_of(eliminations), layout.value_of[eliminations.bit_length() - 1]
        if cells and eliminations & layout.value_mask[last] == eliminations:
            return {self.value(last, None): cells}
        alike: dict[str, list[int]] = {}
        for cell in cells:
            alike.setdefault(self.digits(eliminations & layout.unit_mask[cell], None, "or"), []).append(cell)
        return alike
