"""Numbered lines on their way to the readers, and what comes back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from whydoku.grid.errors import InputError
from whydoku.grid.puzzle import Puzzle

if TYPE_CHECKING:
    from whydoku.grid.formats.pictures.reading import Reading

Numbered = tuple[int, str]


@dataclass(frozen=True)
class Record:
    """One puzzle of a source, or why it could not be read."""

    line: int
    content: Puzzle | InputError
    reading: "Reading | None" = None  # if it came from a picture


def attempt(line: int, read: Callable[..., Puzzle], *arguments: object) -> Record:
    try:
        return Record(line, read(*arguments))
    except InputError as error:
        return failed(line, error)


def failed(line: int, error: InputError) -> Record:
    error.line = error.line or line
    return Record(line, error)


def drained(records: list[Record]) -> Iterator[Record]:
    """Empties the list as it goes, since a puzzle keeps its whole model alive."""
    while records:
        yield records.pop(0)


class Feed(Iterator[Numbered]):
    """A reader may look ahead, and give back the lines that turn out not to be its own."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = enumerate(lines, 1)
        self._returned: list[Numbered] = []

    def __next__(self) -> Numbered:
        return self._returned.pop() if self._returned else next(self._lines)

    def give_back(self, lines: Sequence[Numbered]) -> None:
        self._returned += reversed(lines)
