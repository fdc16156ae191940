"""A logic grid as it is printed in puzzle books, with ticks and crosses."""

from whydoku.explain.clues.staircase import Box, across, boxes, cells_in, things_of
from whydoku.explain.figure import Figure
from whydoku.explain.markup import Role
from whydoku.explain.svg.shapes import Drawing, Spot, mark, path, tag, text, text_width, through

_BOX = 22
_FONT = 14
_MOST_STAIRS = 30  # boxes down the side. A larger grid gets only its first column of blocks


class LogicGridDrawer:
    def __init__(self, figure: Figure) -> None:
        self.figure, self.layout = figure, figure.words.layout

    def draw(self) -> Drawing:
        layout, labels = self.layout, self.figure.picture.labels
        downs = range(1, len(layout.rules.categories))
        names = [things_of(layout, category) for category in (0, *downs)]
        heads = across(layout, 1) if len(downs) * len(names[1]) <= _MOST_STAIRS else [0]
        left = max(text_width(name, _FONT) for down in downs for name in names[down]) + 14 + 22 * bool(labels)
        y = max(text_width(name, _FONT) for head in heads for name in names[head]) + 12
        titles = [name for head in heads for name in names[head]]
        parts = [
            f'<g transform="translate({left + (at + 0.5) * _BOX:.0f} {y - 6:.0f}) rotate(-90)">'
            + text(0, 0, name, _FONT, "start")
            + "</g>"
            for at, name in enumerate(titles)
        ]
        for down in downs:
            cells, x = cells_in(layout, down), left
            for at, (cell, name) in enumerate(zip(cells, names[down], strict=True)):
                parts.append(text(2, y + (at + 0.5) * _BOX, name, _FONT, "start"))
                parts += [tag(left - 14, y + (at + 0.5) * _BOX, labels[cell])] if cell in labels else []
            for head in across(layout, down)[: len(heads)]:
                parts += self._block([boxes(self.figure.state, cell, head) for cell in cells], x, y)
                x += len(names[head]) * _BOX
            y += len(cells) * _BOX
        return Drawing(left + len(titles) * _BOX + 2, y + 2, parts)

    def _block(self, rows: list[list[Box]], x: float, y: float) -> list[str]:
        right, bottom = x + len(rows[0]) * _BOX, y + len(rows) * _BOX
        lines = [through((x, y + at * _BOX), (right, y + at * _BOX)) for at in range(1, len(rows))]
        lines += [through((x + at * _BOX, y), (x + at * _BOX, bottom)) for at in range(1, len(rows[0]))]
        frame = through((x, y), (right, y), (right, bottom), (x, bottom), (x, y))
        signs = (
            self._sign(box, x + (column + 0.5) * _BOX, y + (at + 0.5) * _BOX)
            for at, row in enumerate(rows)
            for column, box in enumerate(row)
        )
        return [path("".join(lines), "thin"), path(frame, "thick"), *signs]

    def _sign(self, box: Box, x: float, y: float) -> str:
        role = None if box.candidate is None else self.figure.picture.marks.get(box.candidate)
        under = mark(Spot(x, y, _BOX / 2 - 3, _BOX / 2 - 3), role) if role else ""
        if box.holds or role is Role.PLACED:
            return under + path(through((x - 5, y), (x - 1, y + 5), (x + 6, y - 6)), "thick")
        if box.holds is False or role is Role.REMOVED:
            return under + text(x, y, "\xd7", _FONT + 2, "bold" if role else "soft")
        return under
