from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from whydoku.api.solve import Solve, solve
from whydoku.cli import options
from whydoku.cli.reporting import output_options, run_report

if TYPE_CHECKING:
    from whydoku.explain.document.blocks import Block


@click.command("solve", context_settings=options.TAKES_PUZZLE)
@options.puzzle_argument
@click.option("--all", "unfolded", is_flag=True, help="Unfold runs of singles and long arguments.")
@click.option("--brief", is_flag=True, help="Print one line a step.")
@click.option("--forum", is_flag=True, help="Print the advanced steps as a forum post has them.")
@click.option("--interactive", "-i", is_flag=True, help="Walk through the solve full screen.")
@click.option("--search/--no-search", default=True, help="Let search finish what the techniques cannot.  [default: on]")
@click.option("--prune/--no-prune", default=True, help="Plan the path, and drop what it does not need.  [default: on]")
@click.option("--shortest", is_flag=True, help="Search wider for the fewest advanced steps.")
@output_options
@options.technique_options
@options.timeout_option
@options.jobs_option
@options.lang_option
@options.json_option
def command(
    puzzle: str | None,
    unfolded: bool,
    brief: bool,
    forum: bool,
    interactive: bool,
    as_json: bool,
    jobs: int | None,
    **settings: Any,
) -> None:
    """Explain the way to the solution, with every step checked."""
    if interactive:
        from whydoku.cli.interactive import solve_interactively

        solve_interactively(puzzle, as_json, settings)
        return
    lang = settings["lang"]
    report = partial(_report, lang=lang, unfolded=unfolded, brief=brief, forum=forum)
    run_report(puzzle, partial(solve, **settings), report, _exit_code, as_json=as_json, lang=lang, jobs=jobs)


def _exit_code(result: Solve) -> int:
    return 0 if result.status == "solved" else 1


def _report(result: Solve, *, lang: str, unfolded: bool, brief: bool, forum: bool) -> Iterable["Block"]:
    from whydoku.reports.solve import solve_report

    return solve_report(result, lang, unfolded=unfolded, brief=brief, forum=forum)
