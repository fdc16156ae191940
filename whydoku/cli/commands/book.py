import sys
from typing import Any

import click

from whydoku.cli import options
from whydoku.cli.output import json_line, write
from whydoku.explain.catalogue import catalogue
from whydoku.grid.errors import InputError


@click.command("book", context_settings=options.TAKES_PUZZLE)
@options.puzzle_argument
@click.option("--out", metavar="FILE", required=True, help="A .html or .pdf file.")
@click.option("--levels", "--band", metavar="BAND,...", help="[default: for new puzzles, easy,medium,hard,expert]")
@click.option("--count", type=click.IntRange(1), metavar="N", help="[default: 40 new puzzles, or all of a collection]")
@click.option("--kind", metavar="NAME", help="Of new puzzles: killer, jigsaw, kenken, diagonal, thermo and so on.")
@click.option("--size", type=int, metavar="N", help="Of new puzzles: 4, 6 or 9.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same new puzzles.")
@click.option("--per-page", type=int, metavar="N", help="1, 2, 4, 6, 9 or 12.  [default: 6; 2 for large grids]")
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4")
@click.option("--title", metavar="TEXT")
@click.option("--author", metavar="TEXT")
@click.option("--force", is_flag=True, help="Replace the file if it is there already.")
@options.timeout_option
@options.jobs_option
@options.lang_option
@options.json_option
def command(puzzle: str | None, as_json: bool, **settings: Any) -> None:
    """Write a workbook, with hints and solutions at the back. Without PUZZLE it makes new puzzles.

    \b
    whydoku book --out book.pdf
    whydoku book --kind killer --levels medium,hard --count 12 --out killers.html
    whydoku book puzzles.txt --paper letter --title "Spring term" --out spring.pdf
    """
    from whydoku.api.book import book
    from whydoku.cli.progress import ProgressBar
    from whydoku.cli.publishing import input_puzzles

    ctx = click.get_current_context()
    if not settings["out"]:
        raise click.BadParameter("the path is empty", param_hint="--out")
    if puzzle is None and ctx.meta.get("variant"):
        if settings["kind"]:
            raise InputError("book.kind-twice")
        settings["kind"] = ctx.meta["variant"]
    if settings["timeout"] is None:
        del settings["timeout"]
    say = catalogue(settings["lang"])
    with ProgressBar(say("report.progress")) as bar:
        result = book(None if puzzle is None else input_puzzles(puzzle), progress=bar, **settings)
    for reason in result.left_out:
        print(reason, file=sys.stderr)
    if as_json:
        write(json_line(result.to_json()))
    else:
        seeded = "" if result.seed is None else say["common.space"] + say("book.seed", seed=result.seed)
        write(say.counted("book.written", len(result.puzzles), path=result.written[0]) + seeded + "\n")
    sys.exit(1 if result.left_out else 0)
