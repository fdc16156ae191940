import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from whydoku.api.hint import Hint, at_level, hint, level_number
from whydoku.cli import options
from whydoku.cli.reporting import marks_option, output_options, run_report, source_of
from whydoku.cli.running import run
from whydoku.explain.catalogue import catalogue
from whydoku.explain.nudges import STEP, WHERE
from whydoku.grid.puzzle import Puzzle

if TYPE_CHECKING:
    from whydoku.explain.document.blocks import Block
    from whydoku.explain.terminal.screen import Screen


@click.command("hint", context_settings=options.TAKES_PUZZLE)
@options.puzzle_argument
@click.option(
    "--level",
    metavar="1-4",
    help="How much to tell: 1 where to look, 2 the technique, 3 the pattern, 4 the whole step.  "
    "[default: 1; with --out, 4]",
)
@options.givens_option
@marks_option
@output_options
@options.technique_options
@options.timeout_option
@options.jobs_option
@options.lang_option
@options.json_option
def command(puzzle: str | None, level: str | None, as_json: bool, jobs: int | None, **settings: Any) -> None:
    """Check your work, and get a nudge towards the next digit.

    The PUZZLE `current` is the game that you are playing.
    """
    lang, meta = settings["lang"], click.get_current_context().meta
    number = level_number(level) if level is not None else STEP if meta["report.out"] else WHERE
    work = partial(hint, level=number, **settings)
    report = partial(_report, lang=lang, guessed=settings["marks"] == "auto")
    printed = not (as_json or meta["report.out"] is not None or meta["report.scenes"])
    if printed and sys.stdin.isatty() and sys.stdout.isatty() and (level is None or puzzle in (None, "-")):
        _converse(source_of(puzzle), work, report, lang)
    else:
        run_report(puzzle, work, report, _exit_code, as_json=as_json, lang=lang, jobs=jobs)


def _exit_code(result: Hint) -> int:
    return 1 if result.reason else 0


def _report(result: Hint, *, lang: str, guessed: bool, offers: bool = True) -> Iterable["Block"]:
    from whydoku.reports.hint import hint_report

    return hint_report(result, lang, guessed=guessed, offers=offers)


def _converse(source: str | None, work: Callable[[Puzzle], Hint], report: Callable[..., Any], lang: str) -> None:
    """At a terminal, each further level is one key away. A collection is printed without stopping."""
    from whydoku.explain.document.terminal import print_blocks
    from whydoku.explain.terminal.screen import Screen

    results: list[Hint | None] = []

    def draw(screen: "Screen", _: Puzzle, result: Hint) -> None:
        print_blocks(screen, report(result, offers=False), lang)

    def offer_more() -> None:
        result = results[0] if len(results) == 1 else None
        while result and result.status == "hint" and result.level < STEP and _wants_more(lang):
            result = at_level(result, result.level + 1, lang)
            print_blocks(Screen(), report(result, offers=False, guessed=False), lang)

    def keep(_: int, result: Hint | None) -> None:
        results[1:] = [result]

    run(source, work, draw, _exit_code, as_json=False, lang=lang, each=keep, finish=offer_more)


def _wants_more(lang: str) -> bool:
    from whydoku.explain.terminal.interactive.mode import reopen_input

    reopen_input()
    try:
        return not input(catalogue(lang)("hint.more.offer")).strip().lower().startswith(("q", "n"))
    except (EOFError, UnicodeDecodeError):
        print()
        return False
