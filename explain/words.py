"""Chooses the words for a puzzle: those of a grid, or those of a clue puzzle."""

from functools import cache

from whydoku.explain.markup import Role
from whydoku.explain.nouns import Words, technique_name
from whydoku.grid.layout import Layout, per_layout

__all__ = ["Words", "technique_name", "words_for"]


class GridWords(Words):
    """The puzzles of a collection need the same phrases again and again, so it remembers them."""

    def __init__(self, layout: Layout, lang: str) -> None:
        super().__init__(layout, lang)
        # Not those of masks: they are too many, and Python hashes sparse ones so badly that looking up is no gain.
        for name in ("technique", "number", "cell_number", "value", "house", "unit", "link"):
            setattr(self, name, cache(getattr(self, name)))

    def digits(self, candidates: int, role: Role | None = None, join: str = "and") -> str:
        value = self.layout.value_of[candidates.bit_length() - 1]
        if candidates and candidates & self.layout.value_mask[value] == candidates:
            return self.value(value, role)
        return super().digits(candidates, role, join)

    def __reduce__(self) -> tuple[type["GridWords"], tuple[Layout, str]]:
        return GridWords, (self.layout, self.lang)


@per_layout(32)
def words_for(layout: Layout, lang: str) -> Words:
    if layout.size:
        return GridWords(layout, lang)
    from whydoku.explain.clues.words import ClueWords

    return ClueWords(layout, lang)
