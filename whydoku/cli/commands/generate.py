import sys
from typing import Any

import click

from whydoku.api.generate import DEFAULT_TIMEOUT, generate
from whydoku.cli import options
from whydoku.cli.output import json_line, write
from whydoku.cli.progress import ProgressBar
from whydoku.explain.catalogue import catalogue
from whydoku.solving.generation.to_order import SYMMETRIES
from whydoku.solving.rating.bands import BANDS


@click.command("generate")
@click.option("--rules", metavar="RULE,...", help="Such as killer, thermo, arrow or kropki. Each puzzle is a link.")
@click.option("--needs", metavar="ID", help="Easier techniques get stuck, and this one finishes.")
@click.option("--band", type=click.Choice(BANDS), help="The band that `rate` gives.")
@click.option("--effort", metavar="MINUTES", help="The effort that `rate` gives: 5-7, or 6 for within a tenth of it.")
@click.option("--symmetry", type=click.Choice(list(SYMMETRIES)), default="none", help="Of the givens.")
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many puzzles.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same puzzles.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=DEFAULT_TIMEOUT,
    show_default=True,
    metavar="SECONDS",
    help="A time limit for each puzzle.",
)
@options.jobs_option
@options.technique_options
@options.lang_option
@options.json_option
def command(as_json: bool, **settings: Any) -> None:
    """Make puzzles that have exactly one solution, one a line."""
    say = catalogue(settings["lang"])
    with ProgressBar(say("report.progress")) as progress:
        for done, result in enumerate(generate(**settings), 1):
            if sys.stdout.isatty() or not result.puzzle:
                progress.clear()
            if as_json or result.puzzle:
                write(json_line(result.to_json()) if as_json else f"{result.puzzle}\n")
            if not result.puzzle:
                offer = [say("generate.example"), result.example] if result.example else []
                print(result.reason, *offer, sep="\n", file=sys.stderr)
                sys.exit(1)
            progress(done, settings["count"])
