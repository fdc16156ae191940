from whydoku.api.arguments import type_checked
from whydoku.api.loading import Source, load
from whydoku.grid.errors import InputError
from whydoku.grid.formats.writers import WRITERS


@type_checked
def show(puzzle: Source, format: str = "grid") -> str:
    """The puzzle as text in a format that every command reads back."""
    if format not in WRITERS:
        raise InputError("usage.format", name=format, known=", ".join(WRITERS))
    return WRITERS[format](load(puzzle))
