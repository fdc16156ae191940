import re
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from whydoku.api.why import Why, why
from whydoku.cli import options
from whydoku.cli.running import run
from whydoku.grid.errors import InputError
from whydoku.grid.formats.claims import CLAIM, claim_parts
from whydoku.grid.puzzle import Puzzle

if TYPE_CHECKING:
    from whydoku.explain.terminal.screen import Screen


@click.command("why", context_settings=options.TAKES_PUZZLE)
@click.argument("words", nargs=-1, metavar="[PUZZLE] CLAIM")
@options.reading_options
@options.givens_option
@options.technique_options
@options.timeout_option
@options.jobs_option
@options.lang_option
@options.json_option
def command(words: tuple[str, ...], as_json: bool, jobs: int | None, **settings: Any) -> None:
    """Prove or refute one fact, such as r4c7=5 or 'r4c7!=5'.

    With the claim alone, the puzzle comes from standard input.
    """
    options.refuse_options(click.get_current_context(), words)
    source, claim = _apart(words)
    puzzle = options.one_source(source)
    claim_parts(claim)  # a malformed claim is one error for the run, not one for each puzzle
    lang, work = settings["lang"], partial(why, claim=claim, **settings)
    run(puzzle, work, partial(_draw, lang=lang), _exit_code, as_json=as_json, lang=lang, jobs=jobs)


def _apart(words: Sequence[str]) -> tuple[Sequence[str], str]:
    """The puzzle and the claim. The claim may be typed with spaces and without quotes, or come first."""
    if len(words) == 1 and re.search(r"\w *[+*] *\w.*=", words[0]):  # a sum in letters
        raise InputError("why.claim.missing")
    for count in (1, 3, 4):
        claim = " ".join(words[-count:])
        if len(words) >= count and CLAIM.fullmatch(claim) and (count == 1 or " " not in CLAIM.sub(r"\1", claim)):
            return words[:-count], claim
    if len(words) < 2:
        raise InputError("why.claim.missing")
    return (words[1:], words[0]) if re.match(r"(?i)r\d+c\d", words[0]) else (words[:-1], words[-1])


def _exit_code(result: Why) -> int:
    return 0 if result.holds else 1


def _draw(screen: "Screen", puzzle: Puzzle, result: Why, *, lang: str) -> None:
    from whydoku.explain.document.terminal import print_blocks
    from whydoku.reports.why import why_report

    print_blocks(screen, why_report(result, lang), lang)
