"""What `tutorial` and `book` share."""

from collections.abc import Iterator
from itertools import islice

import click

from whydoku.cli.running import input_records
from whydoku.grid.errors import InputError
from whydoku.grid.puzzle import Puzzle


def input_puzzles(source: str) -> Iterator[Puzzle]:
    """A record that cannot be read ends the run, since nothing has been written yet."""
    for entry in islice(input_records(source), click.get_current_context().meta.get("skip", 0), None):
        if isinstance(entry.content, InputError):
            raise entry.content
        yield entry.content
