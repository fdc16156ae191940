"""Words for clue puzzles, which have variables and values where a grid has cells and digits."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from whydoku.explain.catalogue import Catalogue, catalogue
from whydoku.explain.clues.speech import Speech
from whydoku.explain.markup import Role, clean, tint
from whydoku.explain.nouns import Words
from whydoku.grid.bits import members
from whydoku.grid.clues.wording import labels_of, translated, wording_of
from whydoku.grid.layout import House, Layout, layout_of

_SHORTEST_RUN = 4
_SHORTEST_SERIES = 8
_MOST_LISTED = 18
_AMOUNT = 100  # from here on, a number is an amount of its category rather than a place in it


class Reworded(Catalogue):
    """A message under `clues.as.` replaces the usual one, and in a logic grid so does one under `clues.things.`.

    In the other messages of the techniques, the nouns of a grid are changed for those of a clue puzzle.
    """

    def __init__(self, lang: str, logic_grid: bool) -> None:
        super().__init__(lang)
        self._usual = catalogue(lang)
        self._prefixes = ("clues.things.", "clues.as.") if logic_grid else ("clues.as.",)
        self._nouns = dict(pair.split(">") for pair in self._usual["clues.nouns"].split(","))
        edge = r"\b" if lang == "en" else ""
        self._noun = re.compile(rf"\{{[^}}]*\}}|{edge}(?:{'|'.join(self._nouns)}){edge}")

    def __missing__(self, key: str) -> str:
        own = next((prefix + key for prefix in self._prefixes if self._usual.has(prefix + key)), key)
        message = self._usual[own]
        if not own.startswith(("clue", "hint", "usage")):
            message = self._noun.sub(lambda match: self._nouns.get(match[0], match[0]), message)
        self[key] = message
        return message


class ClueWords(Words):
    """Its `layout` has the names and clue texts of the reader's language, and numbers everything as the puzzle does."""

    def __init__(self, layout: Layout, lang: str) -> None:
        shown = translated(layout.rules, lang)
        super().__init__(layout if shown is layout.rules else layout_of(shown), lang)
        self.categories = shown.categories
        self.things = sum(len(category.things) for category in self.categories[1:])
        # Among other variables, a number may be an age or a price as well as a place in the first category.
        self.logic_grid = self.things == layout.cell_count
        self.say = Reworded(lang, self.logic_grid)
        self.wording = wording_of(layout.rules, lang)
        self._speech = Speech(layout.rules.categories, self.categories, self.wording, self.say)
        names = dict(self.wording.names)
        self._plurals = {names.get(name, name): plural for name, plural in self.wording.plurals}

    def title(self, written: str | None) -> str | None:
        return self.wording.title or written

    def name(self, cell: int) -> str:
        """As in a formula or at the head of a column."""
        return clean(self.layout.cell_names[cell])

    def cell_number(self, cell: int, role: Role | None = None) -> str:
        return tint(self._speech.noun(cell) if cell < self.things else self.name(cell), role)

    def labels(self, cell: int | None) -> dict[int, str]:
        """The names of a variable's values. With no variable, those that all of them share."""
        variables = self.layout.variables
        if (cell is None and self.logic_grid) or (cell is not None and cell < self.things):
            return {at: thing for at, thing in enumerate(self.categories[0].things, 1) if isinstance(thing, str)}
        if cell is not None:
            return labels_of(variables[cell]) if cell < len(variables) else {}
        first = labels_of(variables[0])
        return first if first and all(labels_of(each) == first for each in variables) else {}

    def label(self, value: int, cell: int | None = None) -> str:
        """A value without its category's name."""
        return clean(self.labels(cell).get(value, value))

    def value(self, value: int, role: Role | None = None) -> str:
        return self.values([value], role)

    def digits(self, candidates: int, role: Role | None = None, join: str = "and") -> str:
        cell, *others = self.layout.cells_of(candidates)
        return self.values(self.layout.values_of(candidates), role, join, None if others else cell)

    def values(
        self, values: Sequence[int], role: Role | None = None, join: str = "and", cell: int | None = None
    ) -> str:
        if self.labels(cell):
            return self.listed([tint(self.label(value, cell), role) for value in values], join)
        listed = listed_values(self, values, role, join)
        if not self.logic_grid:
            return listed
        name = clean(self.categories[0].name)
        amount = name.endswith("s") or max(values) >= _AMOUNT
        return self.say("clues.amount" if amount else "clues.numbered", category=name, numbers=listed)

    def is_spoken(self, cell: int) -> bool:
        """Whether the author has a sentence for what this thing goes with."""
        return cell < self.things and self._speech.covers(cell)

    def fact(self, kind: str, cells: Sequence[int], values: Sequence[int]) -> str:
        """A clause: these cells have the value ("is"), one of the values ("only"), or none of them ("not")."""
        first, labels = cells[0], self.labels(cells[0])
        if any(map(self.is_spoken, cells)):
            return self.clauses([self._spoken(kind, cell, values) for cell in cells])
        told = self.values(values, join="or", cell=first)
        if cells[1:] and all(labels.get(value) in self._plurals for value in values):
            told = self.listed((clean(self._plurals[labels[value]]) for value in values), "or")
        names = self.listed(map(self.cell_number, cells))
        return self.say.counted(f"clues.outcome.{kind}", len(cells), cells=names, values=told)

    def _spoken(self, kind: str, cell: int, values: Sequence[int]) -> str:
        if not self.is_spoken(cell):
            return self.fact(kind, [cell], values)
        if self.labels(cell):
            return self._speech.about_names(cell, values, self.listed, denied=kind == "not")
        return self._speech.about_number(cell, listed_values(self, values, None, "or"), denied=kind == "not")

    def answer(self, cell: int, told: int) -> str:
        """What is asked about a cell, given the placed candidates that tell it."""
        partners = [other for other in self.layout.cells_of(told) if other != cell]
        return self._speech.about_both(partners[0], cell) if partners else self.placement(told)

    def placement(self, candidate: int) -> str:
        return self.fact("is", self.layout.cells_of(candidate), self.layout.values_of(candidate))

    def result(self, placements: int = 0, eliminations: int = 0) -> str:
        layout = self.layout
        clauses = [tint(self.placement(1 << placed), Role.PLACED) for placed in members(placements)]
        alike: dict[tuple[str, tuple[int, ...]], list[int]] = {}
        for cell in layout.cells_of(eliminations):
            lost = eliminations & layout.unit_mask[cell]
            alike.setdefault((self.digits(lost), tuple(layout.values_of(lost))), []).append(cell)
        clauses += [tint(self.fact("not", cells, values), Role.REMOVED) for (_, values), cells in alike.items()]
        return self.clauses(clauses)

    def house(self, house: House) -> str:
        if house.kind != "category":
            return super().house(house)
        return self.say("clues.category", name=clean(self.categories[house.number - 1].name))

    def houses(self, houses: Iterable[House]) -> str:
        return self.listed(map(self.house, houses))


def runs_of(values: Sequence[int]) -> list[Sequence[int]]:
    """Rising values, with each long stretch of consecutive ones kept together."""
    if len(values) >= _SHORTEST_RUN and values[-1] - values[0] == len(values) - 1:
        return [values]
    starts = [at for at in range(len(values)) if not at or values[at] != values[at - 1] + 1]
    stretches = (values[start:stop] for start, stop in zip(starts, [*starts[1:], len(values)], strict=False))
    return [run for long in stretches for run in ([long] if len(long) >= _SHORTEST_RUN else [[v] for v in long])]


def listed_values(words: Words, values: Sequence[int], role: Role | None = None, join: str = "and") -> str:
    """ "2, 3 or 6 to 9", or "4, 8, 12, ..., 120". A list too long to read gives its size and its ends."""
    say, runs = words.say, runs_of(values)
    if len(runs) >= _SHORTEST_SERIES and len({b - a for a, b in pairwise(values)}) == 1:
        return tint(say["common.comma"].join(map(str, (*values[:3], "...", values[-1]))), role)
    if len(runs) > _MOST_LISTED:
        return tint(say("clues.many", count=len(values), first=values[0], last=values[-1]), role)
    parts = (say("clues.run", first=run[0], last=run[-1]) if len(run) > 1 else str(run[0]) for run in runs)
    return words.listed([tint(part, role) for part in parts], join)
