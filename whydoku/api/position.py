"""A player's position: the puzzle, which digits are theirs, and what their marks mean."""

import os

from whydoku.api.loading import Source, load, load_position
from whydoku.solving.hints.marks import Marked, read_marks

CURRENT = "current"


def names_current_game(source: object) -> bool:
    """A file of that name wins, as it does over a bundled puzzle."""
    return isinstance(source, str) and source == CURRENT and not os.path.isfile(source)


def or_current_game(source: Source) -> Source:
    if not names_current_game(source):
        return source
    from whydoku.api.games import current_game

    return read_marks(*current_game().position()).puzzle


def load_marked(source: Source, givens: Source | None, marks: str) -> Marked:
    start = None if givens is None else load(givens)
    position = load(or_current_game(source))
    same_size = start is not None and start.layout.size == position.layout.size
    marked = read_marks(position, marks, start.givens if start and same_size else 0)
    return marked._replace(puzzle=load_position(marked.puzzle, start))
