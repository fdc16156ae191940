"""Tells a program that a puzzle came from a picture that may have been misread."""

import warnings
from typing import TYPE_CHECKING

from whydoku.grid.formats.readers import Record

if TYPE_CHECKING:
    from whydoku.grid.formats.pictures.reading import Reading


class PictureWarning(UserWarning):
    """A position was read from a picture, and should be checked against it. `reading` is what was read."""

    def __init__(self, reading: "Reading") -> None:
        super().__init__(reading)
        self.reading = reading

    def message(self, lang: str = "en") -> str:
        from whydoku.explain.catalogue import catalogue
        from whydoku.explain.reading import cautions

        return catalogue(lang)["common.space"].join(cautions(self.reading, self.reading.puzzle, lang))

    def __str__(self) -> str:
        return self.message()


def warned(record: Record) -> Record:
    if record.reading and (warning := PictureWarning(record.reading)).message():
        warnings.warn(warning, stacklevel=2)
    return record
