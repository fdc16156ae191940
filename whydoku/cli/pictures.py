"""Applies `--fix` to what was read from a picture, and reports the result.

The report goes to standard error, so that standard output is the same as for a position that was typed.
"""

import sys
import warnings
from collections.abc import Mapping
from typing import Any

import click

from whydoku.api.loading import load
from whydoku.api.picture_warning import PictureWarning
from whydoku.explain.catalogue import catalogue
from whydoku.grid.errors import InputError
from whydoku.grid.formats.readers import Record
from whydoku.grid.puzzle import Puzzle


def corrected(record: Record) -> Record:
    fixes = click.get_current_context().meta.get("fix")
    if not fixes:
        return record
    if record.reading is None:
        raise InputError("pictures.fix-needs-picture")
    reading = record.reading.fixed(fixes)
    return Record(record.line, reading.puzzle, reading)


def reported(record: Record) -> Record:
    if record.reading and not (settings := click.get_current_context().meta).get("json"):
        from whydoku.explain.document.reading import reading_section
        from whydoku.explain.document.terminal import print_blocks
        from whydoku.explain.markup import Role, tint
        from whydoku.explain.terminal.screen import Screen

        screen, reading, lang = Screen(sys.stderr), record.reading, settings.get("lang", "en")
        print_blocks(screen, [reading_section(reading, lang)], lang)
        cautions = _cautions(record, lang)
        how = tint(catalogue(lang)("pictures.how-to-fix", cell=next(iter(reading.doubtful), "r1c1")), Role.FAINT)
        for text in (*cautions, how):
            screen.paragraph(text)
        settings["picture.notes"] = [*cautions, how] if cautions else []  # a full screen hides what was printed
        screen.gap()
    return record


def with_picture(result: Mapping[str, Any], record: Record, lang: str) -> Mapping[str, Any]:
    """A result's JSON, with what was read if it came from a picture."""
    if record.reading is None:
        return result
    return {**result, "picture": record.reading.to_json() | {"warnings": _cautions(record, lang)}}


def load_aside(source: str) -> Puzzle:
    """A puzzle that an option names. Of a picture, only the cautions are reported."""
    with warnings.catch_warnings(record=True, action="always", category=PictureWarning) as caught:
        puzzle = load(source)
    lang = click.get_current_context().meta.get("lang", "en")
    for warning in (each.message for each in caught if isinstance(each.message, PictureWarning)):
        print(catalogue(lang)("common.in-file", file=source, message=warning.message(lang)), file=sys.stderr)
    return puzzle


def _cautions(record: Record, lang: str) -> list[str]:
    from whydoku.explain.reading import cautions

    return (
        cautions(record.reading, record.content, lang) if record.reading and isinstance(record.content, Puzzle) else []
    )
