from functools import partial
from typing import TYPE_CHECKING, Any

import click

from whydoku.api.analyse import DEFAULT_LIMIT, Analysis, analyse
from whydoku.cli import options
from whydoku.cli.running import run
from whydoku.grid.puzzle import Puzzle

if TYPE_CHECKING:
    from whydoku.explain.terminal.screen import Screen


@click.command("analyse", context_settings=options.TAKES_PUZZLE)
@options.puzzle_argument
@click.option(
    "--limit",
    type=click.IntRange(1),
    default=DEFAULT_LIMIT,
    show_default=True,
    metavar="N",
    help="Count up to N solutions.",
)
@options.timeout_option
@options.jobs_option
@options.lang_option
@options.json_option
def command(puzzle: str | None, as_json: bool, jobs: int | None, **settings: Any) -> None:
    """For setters: find the solutions and the redundant clues.

    It counts the solutions, and lists the digits that each cell takes in some solution.
    """
    lang = settings["lang"]
    run(
        puzzle,
        partial(analyse, **settings),
        partial(_draw, lang=lang),
        _exit_code,
        as_json=as_json,
        lang=lang,
        jobs=jobs,
    )


def _exit_code(result: Analysis) -> int:
    return 0 if result.finished and result.count else 1


def _draw(screen: "Screen", puzzle: Puzzle, result: Analysis, *, lang: str) -> None:
    from whydoku.explain.story import Picture
    from whydoku.explain.terminal.board import draw_board
    from whydoku.explain.words import words_for
    from whydoku.grid.state import State

    layout, words = puzzle.layout, words_for(puzzle.layout, lang)
    if possible := result._findings.possible:
        if layout.size:
            fixed = sum(
                own for cell in range(layout.cell_count) if (own := possible & layout.unit_mask[cell]).bit_count() == 1
            )
            screen.lines(draw_board(State(layout, possible, fixed), Picture(), width=screen.width, ascii=screen.ascii))
            screen.paragraph(words.say("analyse.board"))
        else:
            for cell in range(layout.cell_count):
                values = words.digits(possible & layout.unit_mask[cell], join="or")
                screen.paragraph(words.say("analyse.values", name=words.cell_number(cell), values=values))
        screen.gap()
    for line in result.text.splitlines():
        screen.paragraph(line)
