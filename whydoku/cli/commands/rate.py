import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import inf
from typing import TYPE_CHECKING

import click

from whydoku.api.rate import Rating, rate
from whydoku.cli import options
from whydoku.cli.output import write
from whydoku.cli.running import run
from whydoku.explain.catalogue import catalogue
from whydoku.explain.words import technique_name
from whydoku.grid.clock import OutOfTime, check_time, time_limit
from whydoku.grid.errors import InputError
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.rating.bands import BANDS
from whydoku.techniques.registry import Technique, select

if TYPE_CHECKING:
    from whydoku.explain.terminal.screen import Screen

_COLUMNS = ("status", "se", "band", "hardest", "difficulty")
_MOST_LISTED = 10


@click.command("rate", context_settings=options.TAKES_PUZZLE)
@options.puzzle_argument
@click.option("--csv", "as_csv", is_flag=True, help="Print a row of CSV for each puzzle.")
@click.option("--effort", "with_effort", is_flag=True, help="With --csv: add a column, the effort in minutes.")
@click.option("--pearl", "with_pearl", is_flag=True, help="With --csv: add the SE pearl and diamond ratings.")
@options.technique_options
@options.timeout_option
@options.jobs_option
@options.lang_option
@options.json_option
def command(
    puzzle: str | None,
    as_csv: bool,
    with_effort: bool,
    with_pearl: bool,
    techniques: str | None,
    without: str | None,
    timeout: float | None,
    jobs: int | None,
    lang: str,
    as_json: bool,
) -> None:
    """Grade a puzzle, or chart the grades of a collection."""
    if as_csv and as_json:
        raise InputError("rate.csv-and-json")
    work = partial(rate, techniques=techniques, without=without, timeout=timeout, lang=lang)
    rate_all = partial(run, puzzle, work, _draw_nothing, _exit_code, lang=lang, jobs=jobs, headings=False)
    if as_json:
        rate_all(as_json=True)
    elif as_csv:
        columns = [*_COLUMNS, "effort"] if with_effort else [*_COLUMNS]
        rate_all(as_json=False, each=_Rows([*columns, "se_pearl", "se_diamond"] if with_pearl else columns))
    else:
        report = _Report(select(techniques, without), lang, timeout)
        rate_all(as_json=False, each=report.add, finish=report.print)


def _exit_code(result: Rating) -> int:
    return 0 if result.status == "solved" else 1


def _hardness(result: Rating) -> tuple[float, int, float, float]:
    return result.se or 0, BANDS.index(result.band) if result.band else -1, result.difficulty or inf, result.effort or 0


def _draw_nothing(screen: "Screen", puzzle: Puzzle, result: Rating) -> None:
    """What to show depends on how many puzzles there turn out to be."""


class _Rows:
    """CSV. No field can hold a comma or a quote."""

    def __init__(self, columns: Sequence[str]) -> None:
        self._columns = columns
        # A resumed run appends to rows that have their heading.
        self._heading = "" if click.get_current_context().meta.get("skip") else f"line,puzzle,{','.join(columns)}\n"

    def __call__(self, line: int, result: Rating | None) -> None:
        fields: list[object] = [None, "error", *[None] * (len(self._columns) - 1)]
        if result:
            layout, filled = result.puzzle.layout, result.puzzle.givens | result.puzzle.entries
            fields = [layout.symbols(filled) if layout.size else None, *(getattr(result, key) for key in self._columns)]
        wipe = "\r\x1b[K" if sys.stdout.isatty() else ""  # the progress bar may be on this line
        write(wipe + self._heading + ",".join("" if each is None else str(each) for each in (line, *fields)) + "\n")
        self._heading = ""


class _Report:
    """Keeps counts and the hardest few, so that a collection of any length takes the same memory."""

    def __init__(self, techniques: Sequence[Technique], lang: str, timeout: float | None) -> None:
        self._techniques = techniques
        self._timeout = timeout
        self._lang = lang
        self._say = catalogue(lang)
        self._bands: Counter[str | None] = Counter()
        self._points: Counter[int] = Counter()
        self._listed: list[tuple[int, Rating]] = []

    def add(self, line: int, result: Rating | None) -> None:
        self._bands[result.band if result else None] += 1
        if result:
            if result.se is not None:
                self._points[int(result.se)] += 1
            self._listed.append((line, result))
            self._listed.sort(key=lambda entry: _hardness(entry[1]), reverse=True)
            del self._listed[_MOST_LISTED:]

    def print(self) -> None:
        from whydoku.explain.terminal.screen import Screen

        if self._listed and self._bands.total() == 1:
            self._print_one(Screen(), self._listed[0][1])
        elif self._listed:
            self._print_many(Screen())

    def _print_one(self, screen: "Screen", result: Rating) -> None:
        from whydoku.explain.terminal.rating import bottleneck_lines, chart_lines, fact_lines
        from whydoku.solving.rating.difficulty_curve import difficulty_by_cell

        say = self._say
        if result.band is None:
            screen.paragraph(result.reason or "")
            return
        facts = {say("rate.band"): say(f"rate.bands.{result.band}")}
        if result.se is not None:
            facts[say("rate.se")] = say("rate.estimate", se=result.se)
            facts[say("rate.opening")] = say(
                "rate.pearl-diamond", se=result.se, pearl=result.se_pearl, diamond=result.se_diamond
            )
        else:
            facts[say("rate.se")] = say("rate.gave-up" if "classic" in result.puzzle.layout.features else "rate.no-se")
        if result.hardest:
            name = technique_name(result.hardest, self._lang)
            facts[say("rate.hardest")] = (
                say("rate.graded", technique=name, difficulty=result.difficulty) if result.difficulty else name
            )
        if result.effort:
            classic = "classic" in result.puzzle.layout.features
            facts[say("rate.effort")] = say("rate.minutes" if classic else "rate.unfitted", minutes=result.effort)
        screen.lines([*fact_lines(screen, facts), ""])
        screen.paragraph(result.text or "")
        if result.bottlenecks:
            screen.lines(["", *bottleneck_lines(screen, say, result.bottlenecks)])
        with suppress(OutOfTime), time_limit(self._timeout):
            difficulties = difficulty_by_cell(result.puzzle, self._techniques)
            check_time()  # a path that was cut short gets no chart
            if difficulties and result.difficulty:
                screen.lines(["", *chart_lines(screen, say, difficulties)])

    def _print_many(self, screen: "Screen") -> None:
        from whydoku.explain.story import Table
        from whydoku.explain.terminal.rating import histogram_lines
        from whydoku.explain.terminal.tables import table_lines

        say, count = self._say, self._bands.total()
        listed = self._listed if count > _MOST_LISTED else sorted(self._listed, key=lambda entry: entry[0])
        rows = [
            (
                str(line),
                "-" if result.se is None else str(result.se),
                "-" if result.effort is None else f"{result.effort:.1f}",
                say(f"rate.bands.{result.band}" if result.band else "rate.ungraded"),
                technique_name(result.hardest, self._lang) if result.hardest else say(f"rate.status.{result.status}"),
            )
            for line, result in listed
        ]
        headings = [say(f"rate.{key}") for key in ("line", "se", "effort", "band", "hardest")]
        screen.lines(table_lines(Table(headings, rows)))
        if count > _MOST_LISTED:
            screen.paragraph(say("rate.only-hardest", shown=len(listed), count=count))
        bands = {say(f"rate.bands.{band}"): self._bands[band] for band in BANDS}
        if self._bands[None]:
            bands[say("rate.ungraded")] = self._bands[None]
        screen.lines(["", *histogram_lines(screen, say("rate.by-band"), bands)])
        if self._points:
            span = range(min(self._points), max(self._points) + 1)
            points = {f"{point}.0-{point}.9": self._points[point] for point in span}
            screen.lines(["", *histogram_lines(screen, say("rate.by-se"), points)])
