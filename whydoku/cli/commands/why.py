import re
from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from whydoku.api.hint import level_number
from whydoku.api.why import Why, why
from whydoku.cli import options
from whydoku.cli.reporting import marks_option, output_options, run_report
from whydoku.grid.errors import InputError
from whydoku.grid.formats.chain_notation import is_chain
from whydoku.grid.formats.claims import CLAIM, claim_parts, is_facts

if TYPE_CHECKING:
    from whydoku.explain.document.blocks import Block


@click.command("why", context_settings=options.TAKES_PUZZLE)
@click.argument("words", nargs=-1, metavar="[PUZZLE] CLAIM")
@options.reading_options
@click.option("--level", default="4", metavar="1-4", help="How much to tell, as for hint.  [default: 4]")
@options.givens_option
@marks_option
@output_options
@options.technique_options
@options.timeout_option
@options.jobs_option
@options.lang_option
@options.json_option
def command(words: tuple[str, ...], as_json: bool, jobs: int | None, **settings: Any) -> None:
    """Prove or refute a fact, or check a chain of your own.

    \b
    whydoku why PUZZLE r4c7=5
    whydoku why PUZZLE 'r45c9<>2, r1c1=5 or 7'
    whydoku why PUZZLE '(5)r1c2 = r1c7 - (5=8)r4c7 => r4c2<>8'

    With the claim alone, the puzzle comes from standard input. The PUZZLE `current` is the game that you are playing.
    """
    options.refuse_options(click.get_current_context(), words)
    source, claim = _apart(words)
    puzzle = options.one_source(source)
    # A malformed claim or level is one error for the run, not one for each puzzle.
    if not is_facts(claim) and not is_chain(claim):
        claim_parts(claim)
    level_number(settings["level"])
    lang, work = settings["lang"], partial(why, claim=claim, **settings)
    run_report(puzzle, work, partial(_report, lang=lang), _exit_code, as_json=as_json, lang=lang, jobs=jobs)


def _apart(words: Sequence[str]) -> tuple[Sequence[str], str]:
    """The puzzle and the claim. The claim may be typed with spaces and without quotes, or come first."""
    for at in range(len(words)):
        if is_facts(claim := " ".join(words[at:])) or is_chain(claim):
            return (words[1:], words[0]) if not at and words[1:] and _stands_first(words) else (words[:at], claim)
    if len(words) == 1 and re.search(r"\w *[+*] *\w.*=", words[0]):  # a sum in letters
        raise InputError("why.claim.missing")
    for count in (1, 3, 4):
        claim = " ".join(words[-count:])
        if len(words) >= count and CLAIM.fullmatch(claim) and (count == 1 or " " not in CLAIM.sub(r"\1", claim)):
            return words[:-count], claim
    if len(words) < 2:
        raise InputError("why.claim.missing")
    return (words[1:], words[0]) if re.match(r"(?i)r\d+c\d", words[0]) else (words[:-1], words[-1])


def _stands_first(words: Sequence[str]) -> bool:
    """Whether a chain in one piece is followed by the puzzle, and not by more of itself."""
    return is_chain(words[0]) and not words[0].endswith(("=", "-")) and not words[1].startswith(("=", "-"))


def _exit_code(result: Why) -> int:
    return 0 if result.holds and result.valid is not False else 1


def _report(result: Why, *, lang: str) -> Iterable["Block"]:
    from whydoku.reports.why import why_report

    return why_report(result, lang)
