import re
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from whydoku.api.results import record
from whydoku.api.show import show
from whydoku.cli import options
from whydoku.cli.reporting import source_of
from whydoku.cli.running import run
from whydoku.explain.words import words_for
from whydoku.grid.formats.description import describe
from whydoku.grid.formats.writers import WRITERS
from whydoku.grid.puzzle import Puzzle

if TYPE_CHECKING:
    from whydoku.explain.terminal.screen import Screen


class _Shown(NamedTuple):
    puzzle: Puzzle
    text: str | None

    def to_json(self) -> dict[str, Any]:
        return record(puzzle=describe(self.puzzle), text=self.text)


@click.command("show", context_settings=options.TAKES_PUZZLE)
@options.puzzle_argument
@click.option("--as", "format", type=click.Choice([*WRITERS, "svg"]), help="Convert to this format instead of drawing.")
@options.lang_option
@options.json_option
def command(puzzle: str | None, format: str | None, lang: str, as_json: bool) -> None:
    """Draw a puzzle, or convert it to another format.

    The PUZZLE `current` is the game that you are playing.
    """
    work, draw = partial(_convert, format=format, lang=lang), partial(_draw, lang=lang)
    run(source_of(puzzle), work, draw, _exit_code, as_json=as_json, lang=lang, headings=format is None)


def _convert(puzzle: Puzzle, *, format: str | None, lang: str) -> _Shown:
    return _Shown(puzzle, format and show(puzzle, format, lang=lang))


def _exit_code(_: _Shown) -> int:
    return 0


def _draw(screen: "Screen", puzzle: Puzzle, shown: _Shown, *, lang: str) -> None:
    from whydoku.explain.document.outcome import puzzle_blocks
    from whydoku.explain.document.terminal import print_blocks

    if shown.text is None:
        print_blocks(screen, puzzle_blocks(puzzle, words_for(puzzle.layout, lang)), lang)
    else:
        # Only TOML and SVG can hold other characters, and their escapes are not Python's.
        escape = "&#{};" if shown.text.startswith("<svg") else "\\U{:08X}"
        text = re.sub(r"[^\x00-\x7f]", lambda c: escape.format(ord(c[0])), shown.text) if screen.ascii else shown.text
        screen.console.file.write(text + "\n")
