import sys
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

from whydoku.cli import options
from whydoku.cli.output import json_line, print_error, write
from whydoku.explain.catalogue import catalogue
from whydoku.grid.errors import InputError
from whydoku.solving.faults import UnsoundStep

if TYPE_CHECKING:
    from whydoku.grid.puzzle import Puzzle

_FOR_LESSONS = ("exercises", "seed", "puzzles")


@click.command("tutorial")
@click.argument("technique", metavar="[ID,...]", required=False)
@click.option("--from", "source", metavar="PUZZLE", help="Walk through this puzzle; - reads standard input.")
@click.option("--all", "course", is_flag=True, help="Write the whole course. Needs --out.")
@click.option("--unit", metavar="NAME", help="One unit of the course: foundations, beginner, expert, variants, ...")
@click.option("--exercises", type=int, metavar="N", help="For each lesson.  [default: 3]")
@click.option("--seed", type=int, metavar="N", help="Other exercises; the same for the same seed.")
@click.option("--puzzles", metavar="FILE", help="Draw the exercises from these puzzles.")
@click.option("--title", metavar="TEXT")
@click.option("--author", metavar="TEXT")
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), help="[default: for PDF, a4]")
@click.option("--practice", "--practise", is_flag=True, help="Find the technique yourself, with hints.")
@click.option(
    "--format", type=click.Choice(["text", "markdown", "html", "pdf"]), help="[default: text; with --out, html]"
)
@click.option("--out", metavar="PATH", help="A folder to write into, or one .html, .pdf, .md or .txt file.")
@click.option("--force", is_flag=True, help="Replace files that are there already.")
@click.option("--answers", is_flag=True, help="In text, unfold the hints, answers and long arguments.")
@click.option(
    "--variant",
    metavar="NAME",
    multiple=True,
    callback=lambda _, __, names: ",".join(names),
    help="With --from: add a rule, as for solve.",
)
@options.fix_option
@options.technique_options
@options.timeout_option
@options.lang_option
@options.json_option
def command(
    technique: str | None,
    source: str | None,
    course: bool,
    practice: bool,
    variant: str | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Teach a technique, a puzzle of your own, or the whole course.

    \b
    whydoku tutorial x-wing
    whydoku tutorial x-wing --practice
    whydoku tutorial --from puzzle.txt --out puzzle.html
    whydoku tutorial xy-wing,w-wing --exercises 6 --seed 1 --out wings.pdf
    whydoku tutorial --all --out course
    """
    if (technique is not None) + (source is not None) + (settings["unit"] is not None) + course != 1:
        raise InputError("tutorial.error.what")
    if settings["out"] == "":
        raise click.BadParameter("the path is empty", param_hint="--out")
    if course and not settings["out"]:
        raise InputError("tutorial.error.needs-out")
    if source is None and (variant or any(settings[name] for name in ("techniques", "without", "timeout"))):
        raise InputError("tutorial.error.needs-from")
    if (practice or source is not None) and any(settings[name] is not None for name in _FOR_LESSONS):
        raise InputError("tutorial.error.lessons-only")
    if settings["puzzles"] is not None:
        from whydoku.cli.publishing import input_puzzles

        settings["puzzles"] = input_puzzles(settings["puzzles"])
    if practice and (technique is None or as_json or settings["out"] or settings["format"] not in (None, "text")):
        raise InputError("tutorial.error.practice")
    puzzle = None if source is None else _one_puzzle(source, variant)
    try:
        if practice and technique:
            from whydoku.cli.practice import practise

            practise(technique, settings["lang"])
            status = None
        elif course or as_json or settings["out"] or settings["format"] not in (None, "text"):
            status = _publish(technique, puzzle, course, as_json, settings)
        else:
            status = _print(technique, puzzle, settings)
    except UnsoundStep as fault:
        lang = settings["lang"]
        print_error(catalogue(lang)("outcome.unsound", technique=fault.technique, reason=fault.reason), lang)
        sys.exit(1)
    sys.exit(0 if status in (None, "solved") else 1)


def _one_puzzle(source: str, variant: str | None) -> "Puzzle":
    from whydoku.cli.running import input_records
    from whydoku.grid.formats.gridfile import with_variant

    first, *more = islice(input_records(source), 2)
    if isinstance(first.content, InputError):
        raise first.content
    if more:
        raise InputError("usage.several-puzzles")
    return with_variant(first.content, variant) if variant else first.content


def _publish(
    technique: str | None, puzzle: "Puzzle | None", course: bool, as_json: bool, settings: dict[str, Any]
) -> str | None:
    from whydoku.api.tutorial import tutorial
    from whydoku.cli.progress import ProgressBar

    say = catalogue(settings["lang"])
    with ProgressBar(say("tutorial.progress")) as bar:
        result = tutorial(technique, puzzle=puzzle, all=course, progress=bar, **settings)
    if as_json:
        write(json_line(result.to_json()))
    elif result.written:
        write(say.counted("tutorial.written", len(result.written), path=result.written[0]) + "\n")
    else:
        click.echo(result.text.encode(errors="replace"), nl=False)  # a page is UTF-8, whatever the terminal is
    return result.status


def _print(technique: str | None, puzzle: "Puzzle | None", settings: dict[str, Any]) -> str | None:
    from whydoku.api.publishing import signed
    from whydoku.api.tutorial import lesson_pages, walkthrough
    from whydoku.explain.document.blocks import bound
    from whydoku.explain.document.terminal import page_lines
    from whydoku.explain.terminal.screen import Screen

    if puzzle is None:
        order = {key: settings[key] for key in (*_FOR_LESSONS, "unit", "lang")}
        page, status = bound(lesson_pages(technique, **order)), None
    else:
        page, status = walkthrough(
            puzzle, **{key: settings[key] for key in ("techniques", "without", "timeout", "lang")}
        )
    [page], screen = signed([page], settings["title"], settings["author"]), Screen()
    screen.lines(page_lines(screen, page, unfolded=settings["answers"]))
    return status
