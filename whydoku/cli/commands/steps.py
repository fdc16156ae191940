from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from whydoku.api.steps import Steps, steps
from whydoku.cli import options
from whydoku.cli.reporting import output_options, run_report

if TYPE_CHECKING:
    from whydoku.explain.document.blocks import Block


@click.command("steps", context_settings=options.TAKES_PUZZLE)
@options.puzzle_argument
@click.option("--all", "unfolded", is_flag=True, help="Unfold singles and long arguments.")
@click.option("--brief", is_flag=True, help="Print one line a step.")
@click.option("--every", is_flag=True, help="List every step, and not only the simplest for each result.")
@output_options
@options.technique_options
@options.timeout_option
@options.jobs_option
@options.lang_option
@options.json_option
def command(
    puzzle: str | None, unfolded: bool, brief: bool, every: bool, as_json: bool, jobs: int | None, **settings: Any
) -> None:
    """List what can be deduced in this position, best first."""
    lang = settings["lang"]
    report = partial(_report, lang=lang, unfolded=unfolded, brief=brief, every=every)
    run_report(puzzle, partial(steps, **settings), report, _exit_code, as_json=as_json, lang=lang, jobs=jobs)


def _exit_code(result: Steps) -> int:
    return 1 if result.status in ("unsolvable", "stuck") else 0


def _report(result: Steps, *, lang: str, **form: bool) -> Iterable["Block"]:
    from whydoku.reports.steps import steps_report

    return steps_report(result, lang, **form)
