from functools import partial
from typing import TYPE_CHECKING, Any

import click

from whydoku.api.steps import Steps, steps
from whydoku.cli import options
from whydoku.cli.running import run
from whydoku.grid.puzzle import Puzzle

if TYPE_CHECKING:
    from whydoku.explain.terminal.screen import Screen


@click.command("steps", context_settings=options.TAKES_PUZZLE)
@options.puzzle_argument
@click.option("--all", "unfolded", is_flag=True, help="Unfold singles and long arguments.")
@click.option("--brief", is_flag=True, help="Print one line a step.")
@options.technique_options
@options.timeout_option
@options.jobs_option
@options.lang_option
@options.json_option
def command(puzzle: str | None, unfolded: bool, brief: bool, as_json: bool, jobs: int | None, **settings: Any) -> None:
    """List every step available in this position."""
    lang = settings["lang"]
    draw = partial(_draw, lang=lang, unfolded=unfolded, brief=brief)
    run(puzzle, partial(steps, **settings), draw, _exit_code, as_json=as_json, lang=lang, jobs=jobs)


def _exit_code(result: Steps) -> int:
    return 1 if result.status in ("unsolvable", "stuck") else 0


def _draw(screen: "Screen", puzzle: Puzzle, result: Steps, *, lang: str, unfolded: bool, brief: bool) -> None:
    from whydoku.explain.document.terminal import print_blocks
    from whydoku.reports.steps import steps_report

    print_blocks(screen, steps_report(result, lang, unfolded=unfolded, brief=brief), lang)
