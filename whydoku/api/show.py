from whydoku.api.arguments import type_checked
from whydoku.api.loading import Source, load
from whydoku.api.position import or_current_game
from whydoku.grid.errors import InputError
from whydoku.grid.formats.writers import WRITERS


@type_checked
def show(puzzle: Source, format: str = "grid", *, lang: str = "en") -> str:
    """The puzzle as text in a format that every command reads back, or drawn as "svg"."""
    if format != "svg" and format not in WRITERS:
        raise InputError("usage.format", name=format, known=", ".join([*WRITERS, "svg"]))
    puzzle = load(or_current_game(puzzle))
    return puzzle.svg(lang).rstrip() if format == "svg" else WRITERS[format](puzzle)
