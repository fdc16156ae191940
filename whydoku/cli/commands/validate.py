import sys
from collections import Counter
from typing import Any

import click

from whydoku.api.validate import DEFAULT_POSITIONS, Validation, validate
from whydoku.cli import options
from whydoku.cli.output import json_line, write
from whydoku.cli.progress import ProgressBar
from whydoku.explain.catalogue import catalogue
from whydoku.explain.markup import Role, tint
from whydoku.explain.story import Table
from whydoku.solving.validation.report import CHECKS

_ROLES = {"passed": Role.PLACED, "failed": Role.REMOVED, "unproved": Role.SECOND, "untested": Role.FIN}


@click.command("validate")
@click.argument("library", required=False)
@click.option(
    "--positions", type=click.IntRange(0), default=DEFAULT_POSITIONS, show_default=True, help="Random positions."
)
@click.option("--seed", default=0, show_default=True, help="Chooses the random positions.")
@click.option("--on", metavar="FILE", help="Also test on these puzzles, and measure the worth on them.")
@click.option("--worth/--no-worth", default=None, help="Say what each technique adds.  [default: for plugins]")
@options.technique_options
@options.jobs_option
@options.lang_option
@options.json_option
def command(library: str | None, lang: str, as_json: bool, **settings: Any) -> None:
    """Test that the techniques are sound.

    With a LIBRARY of cases in HoDoKu's format, run those. A family stands for all its techniques, default or not.
    """
    with ProgressBar(catalogue(lang)("validate.progress")) as progress:
        results = validate(library, progress=progress, lang=lang, **settings)
    if as_json:
        write("".join(json_line(result.to_json()) for result in results))
    else:
        _draw(results, lang)
    sys.exit(1 if any(result.failed for result in results) else 0)


def _draw(results: list[Validation], lang: str) -> None:
    from whydoku.explain.document.terminal import block_lines
    from whydoku.explain.terminal.screen import Screen
    from whydoku.explain.terminal.tables import table_lines

    say, screen = catalogue(lang), Screen()
    checks = [check for check in CHECKS if any(check in result.checks for result in results)]
    rows = [
        [
            r.technique,
            tint(say(f"validate.status.{r.status}"), _ROLES[r.status]),
            *(_score(r, check) for check in checks),
        ]
        for r in results
    ]
    headings = [say(f"validate.heading.{column}") for column in ("technique", "status", *checks)]
    screen.lines([*table_lines(Table(headings, rows), "", screen.width), ""])
    screen.paragraph(say["common.space"].join(say(f"validate.meaning.{check}") for check in checks))
    screen.gap()
    screen.lines(block_lines(screen, [block for result in results for block in result._blocks], say))
    statuses = Counter(result.status for result in results)
    screen.paragraph(say("validate.techniques", **{status: statuses[status] for status in _ROLES}))
    screen.paragraph(
        say("validate.checks", passed=sum(r.passed for r in results), failed=sum(r.failed for r in results))
    )


def _score(result: Validation, check: str) -> str:
    if check not in result.checks:
        return "-"
    passed, failed = result.checks[check].values()
    return tint(f"{passed}/{passed + failed}", Role.REMOVED) if failed else str(passed)
