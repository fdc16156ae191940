"""A clue puzzle: a row for each variable, with the values that it can still take."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whydoku.explain.figure import Figure
from whydoku.explain.svg.logic_grid import LogicGridDrawer
from whydoku.explain.svg.shapes import Drawing, Spot, mark, path, rect, tag, text, text_width, through
from whydoku.grid.bits import members
from whydoku.grid.clues.wording import labels_of

_WIDTH = 590
_ROW = 30
_FONT = 17
_GAP = 14
_MOST_CHIPS = 48


class _Chip(NamedTuple):
    label: str
    candidate: int | None  # the first of a run


class VariablesDrawer:
    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.layout = figure.words.layout  # with the reader's names

    def draw(self) -> Drawing:
        """The tables stand side by side where they fit."""
        parts, x, y, bottom, width = [], 6.0, 6.0, 0.0, 0.0
        for table in self._tables():
            if x > 6 and x + table.width > _WIDTH:
                x, y = 6, bottom + _GAP
            parts += [f'<g transform="translate({x:.0f} {y:.0f})">', *table.parts, "</g>"]
            width, bottom = max(width, x + table.width), max(bottom, y + table.height)
            x += table.width + _GAP
        return Drawing(width + 6, bottom + 6, parts)

    def _tables(self) -> Iterator[Drawing]:
        categories = self.layout.rules.categories
        if categories:
            yield LogicGridDrawer(self.figure).draw()
        if cells := self._drawn(range(sum(len(each.things) for each in categories[1:]), self.layout.cell_count)):
            yield self._table(cells)

    def _drawn(self, cells: range) -> list[int]:
        return [cell for cell in cells if self.figure.only is None or self.figure.drawn & self.layout.unit_mask[cell]]

    def _table(self, cells: Sequence[int]) -> Drawing:
        layout, figure = self.layout, self.figure
        names = [layout.cell_names[cell] for cell in cells]
        margin = max(text_width(name, _FONT) for name in names) + 16 + 22 * bool(figure.picture.labels)
        scale = sorted({value for cell in cells for value in layout.variables[cell].values})
        slot = max(max(text_width(str(value), _FONT) for value in scale) + 14, _ROW)
        named = any(labels_of(layout.variables[cell]) for cell in cells)
        aligned = not named and margin + slot * len(scale) <= _WIDTH
        width = margin + slot * len(scale) + 4 if aligned else max(_WIDTH - 12, margin + 200)
        parts, y = list[str](), 0.0
        for cell, name in zip(cells, names, strict=True):
            parts += [path(through((0, y), (width, y)), "thin"), text(6, y + _ROW / 2, name, _FONT, "start bold")]
            if cell in figure.picture.labels:
                parts.append(tag(margin - 16, y + _ROW / 2, figure.picture.labels[cell]))
            x = margin
            for chip in self._columns(cell, scale) if aligned else self._runs(cell):
                wide = slot if aligned else max(text_width(chip.label, _FONT) + 16, _ROW)
                if x + wide > width and x > margin:
                    x, y = margin, y + _ROW
                parts.append(self._chip(chip, Spot(x + wide / 2, y + _ROW / 2, wide / 2 - 4, 11)))
                x += wide
            y += _ROW
        return Drawing(width, y, [*parts, path(through((0, y), (width, y)), "thin")])

    def _columns(self, cell: int, scale: Sequence[int]) -> list[_Chip]:
        live = {self.layout.value_of[c]: c for c in members(self.figure.drawn & self.layout.unit_mask[cell])}
        return [_Chip(str(value), live[value]) if value in live else _Chip("·", None) for value in scale]

    def _runs(self, cell: int) -> list[_Chip]:
        """Neighbouring values with one role share a chip."""
        value_of, role = self.layout.value_of, self.figure.picture.marks.get
        if labels := labels_of(self.layout.variables[cell]):
            return [_Chip(labels[value_of[c]], c) for c in members(self.figure.drawn & self.layout.unit_mask[cell])]
        runs: list[list[int]] = []
        for candidate in members(self.figure.drawn & self.layout.unit_mask[cell]):
            if runs and value_of[runs[-1][-1]] + 1 == value_of[candidate] and role(runs[-1][-1]) == role(candidate):
                runs[-1].append(candidate)
            else:
                runs.append([candidate])
        chips = [_Chip(f"{value_of[run[0]]}" + f"..{value_of[run[-1]]}" * (len(run) > 1), run[0]) for run in runs]
        if len(chips) > _MOST_CHIPS:
            chips[_MOST_CHIPS // 2 : -_MOST_CHIPS // 4] = [_Chip("…", None)]
        return chips

    def _chip(self, chip: _Chip, spot: Spot) -> str:
        x, y, across, up = spot
        if chip.candidate is None:
            return text(x, y, chip.label, _FONT, "soft")
        if role := self.figure.picture.marks.get(chip.candidate):
            return mark(spot, role) + text(x, y, chip.label, _FONT, "bold")
        if self.figure.state.placed >> chip.candidate & 1:
            return rect(x - across, y - up, 2 * across, 2 * up, "shade", 3) + text(x, y, chip.label, _FONT, "bold")
        return text(x, y, chip.label, _FONT)
