from functools import partial
from typing import TYPE_CHECKING, Any

import click

from whydoku.api.hint import Hint, hint, level_number
from whydoku.cli import options
from whydoku.cli.running import run
from whydoku.grid.puzzle import Puzzle

if TYPE_CHECKING:
    from whydoku.explain.terminal.screen import Screen


@click.command("hint", context_settings=options.TAKES_PUZZLE)
@options.puzzle_argument
@click.option(
    "--level",
    default="1",
    metavar="1-4",
    help="How much to tell: 1 where to look, 2 the technique, 3 the pattern, 4 the whole step.  [default: 1]",
)
@options.givens_option
@options.technique_options
@options.timeout_option
@options.jobs_option
@options.lang_option
@options.json_option
def command(puzzle: str | None, level: str, as_json: bool, jobs: int | None, **settings: Any) -> None:
    """Check your work, and get a nudge towards the next digit."""
    lang, work = settings["lang"], partial(hint, level=level_number(level), **settings)
    run(puzzle, work, partial(_draw, lang=lang), _exit_code, as_json=as_json, lang=lang, jobs=jobs)


def _exit_code(result: Hint) -> int:
    return 1 if result.reason else 0


def _draw(screen: "Screen", puzzle: Puzzle, result: Hint, *, lang: str) -> None:
    from whydoku.explain.document.terminal import print_blocks
    from whydoku.reports.hint import hint_report

    print_blocks(screen, hint_report(result, lang), lang)
