"""A step as data that an app can draw for itself, sentence by sentence."""

from typing import Any

from whydoku.explain.figure import figure_of
from whydoku.explain.markup import plain
from whydoku.explain.rules import drawn
from whydoku.explain.story import Picture, Story
from whydoku.grid.glyphs import Glyph


class Scene:
    """The position before a step, what its rules draw, and the beats that explain the step. All is plain data."""

    def __init__(self, story: Story, givens: int) -> None:
        self._story, self._givens, self._layout = story, givens, story.state.layout
        self.title, self.notation = plain(story.title), plain(story.notation)
        self.size, self.box = self._layout.size, self._layout.rules.box

    @property
    def glyphs(self) -> list[dict[str, Any]]:
        return [self._glyph(glyph) for glyph in drawn(self._layout).glyphs]

    @property
    def cells(self) -> list[dict[str, Any]]:
        state, cells = self._story.state, list[dict[str, Any]]()
        for cell, name in enumerate(self._layout.cell_names):
            own, values = self._layout.unit_mask[cell], list(state.values(cell))
            if state.placed & own:
                cells.append({"name": name, "value": values[0], "given": bool(self._givens & own)})
            else:
                cells.append({"name": name, "candidates": values})
        return cells

    @property
    def beats(self) -> list[dict[str, Any]]:
        """Each has the whole picture as it stands once its sentence has been said."""
        beats = []
        for count, (text, depth, detail, table, _) in enumerate(self._story.beats, 1):
            rows = table and [list(map(plain, row)) for row in (table.headings, *table.rows)]
            words = {"text": plain(text), "depth": depth, "detail": detail, "table": rows}
            beats.append(words | self._picture(self._story.picture(count)))
        return beats

    @property
    def legend(self) -> dict[str, str]:
        figure = figure_of(self._story, self._givens)
        return {role.name.lower(): figure.meaning(role) for role in figure.picture.marks.values()}

    def svg(self, beats: int | None = None) -> str:
        """The picture after this many sentences; by default, all."""
        from whydoku.explain.svg.render import svg

        return svg(figure_of(self._story, self._givens, beats))

    def to_json(self) -> dict[str, Any]:
        keys = ("title", "notation", "size", "glyphs", "cells", "beats", "legend")
        return {key: getattr(self, key) for key in keys} | {"box": self.box and list(self.box)}

    def _repr_svg_(self) -> str:
        return self.svg()

    def _glyph(self, glyph: Glyph) -> dict[str, Any]:
        cells = [self._layout.cell_names[cell] for cell in glyph.cells]
        return {"kind": type(glyph).__name__} | glyph._asdict() | {"cells": cells}

    def _picture(self, picture: Picture) -> dict[str, Any]:
        layout, names = self._layout, self._layout.cell_names

        def pairs(candidates: int) -> list[list[object]]:
            return list(map(list, layout.pairs(candidates)))

        return {
            "marks": [
                {
                    "cell": names[layout.cell_of[candidate]],
                    "value": layout.value_of[candidate],
                    "role": role.name.lower(),
                }
                for candidate, role in picture.marks.items()
            ],
            "labels": {names[cell]: plain(label) for cell, label in picture.labels.items()},
            "arrows": [
                {"from": pairs(start), "to": pairs(end), "strong": strong} for start, end, strong in picture.links
            ],
            "houses": [[names[cell] for cell in house.cells] for house in picture.houses],
        }
