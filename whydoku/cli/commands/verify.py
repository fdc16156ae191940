import sys
from contextlib import closing
from functools import partial
from itertools import tee

import click

from whydoku.api.verify import LONGEST_SOLVE, Verdict, parsed, saved_texts, verdict_on
from whydoku.cli import options
from whydoku.cli.output import complain, json_line, refuse_own_output, write
from whydoku.explain.catalogue import catalogue
from whydoku.grid.errors import InputError
from whydoku.grid.formats.sources import decoded_lines, file_lines
from whydoku.solving.batch import Lost, ordered_map


@click.command("verify")
@click.argument("file", default="-")
@options.plugin_option
@options.jobs_option
@options.lang_option
@options.json_option
def command(file: str, jobs: int | None, lang: str, as_json: bool) -> None:
    """Replay the proofs in the output of `solve --json`."""
    refuse_own_output(file)
    lines = decoded_lines(sys.stdin.buffer, LONGEST_SOLVE) if file == "-" else file_lines(file, LONGEST_SOLVE)
    to_do, to_report = tee(saved_texts(lines))
    worst = 0
    with closing(ordered_map(partial(_judged, lang), (text for _, text in to_do), jobs=jobs)) as verdicts:
        for verdict, (line, _) in zip(verdicts, to_report, strict=False):
            if isinstance(verdict, Lost):
                verdict = InputError("report.lost", cause=verdict.cause)
            if isinstance(verdict, InputError):
                verdict.line = line
                complain(verdict, lang, as_json)
                worst = 2
            else:
                write(json_line(verdict.to_json()) if as_json else _told(verdict, line, lang) + "\n")
                worst = max(worst, 0 if verdict.valid else 1)
    sys.exit(worst)


def _judged(lang: str, text: str) -> Verdict | InputError:
    try:
        return verdict_on(parsed(text), lang)
    except InputError as error:
        return error


def _told(verdict: Verdict, line: int, lang: str) -> str:
    say = catalogue(lang)
    opening = "invalid" if not verdict.valid else "valid-from-position" if verdict.trusted else "valid"
    parts = [say(f"report.verify.{opening}", count=verdict.proved_steps, reason=verdict.reason)]
    parts += [say[f"report.verify.trusted.{part}"] for part in verdict.trusted]
    parts += [say["report.verify.assumes-unique"]] if verdict.assumes_unique else []
    parts += [say[f"report.verify.by-search.{claim}"] for claim in verdict.by_search]
    return say("common.at-line", line=line, message=say["common.space"].join(parts))
