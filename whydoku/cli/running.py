"""Runs a command's work on each puzzle of its input, and prints the results in order."""

import io
import os
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, redirect_stdout
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from time import monotonic
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

import click
from click.core import ParameterSource

from whydoku.api.loading import records, stream_records
from whydoku.cli.output import (
    error_record,
    is_source,
    json_line,
    mend_last_record,
    print_error,
    refuse_own_output,
    status_of,
    write,
)
from whydoku.cli.pictures import corrected, reported, with_picture
from whydoku.cli.progress import ProgressBar
from whydoku.explain.catalogue import catalogue, rejection_message
from whydoku.grid.clock import OutOfTime, time_limit, with_grace
from whydoku.grid.errors import InputError
from whydoku.grid.formats.readers import Record
from whydoku.grid.formats.readers.feed import drained
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.batch import Lost, core_count, ordered_map
from whydoku.solving.faults import UnsoundStep

if TYPE_CHECKING:
    from whydoku.explain.terminal.screen import Screen, Terminal


class Result(Protocol):
    def to_json(self) -> Mapping[str, Any]: ...


R = TypeVar("R", bound=Result)


def own_encoding(result: Result) -> str | None:
    """A result may have a quicker way to the text of its JSON."""
    return result._encoded() if hasattr(result, "_encoded") else None


class _Outcome(NamedTuple):
    code: int
    output: str = ""
    error: str | None = None
    result: Any = None


@dataclass(frozen=True)
class _Job(Generic[R]):
    """Everything that is done for one record. In a worker process it draws into text, for the parent to print."""

    work: Callable[[Puzzle], R]
    draw: Callable[["Screen", Puzzle, R], None]
    exit_code: Callable[[R], int]
    as_json: bool
    lang: str
    headings: bool
    keep_result: bool
    timeout: float | None
    terminal: "Terminal | None" = None

    def __call__(self, numbered: tuple[int, Record]) -> _Outcome:
        (number, entry), started = numbered, monotonic()
        try:
            if isinstance(entry.content, InputError):
                raise entry.content
            result = self.work(entry.content)
        except InputError as error:
            return _Outcome(2, error=error.message(self.lang))
        except UnsoundStep as fault:
            return _Outcome(
                1,
                error=catalogue(self.lang)(
                    "outcome.unsound", technique=fault.technique, reason=rejection_message(fault.reason, self.lang)
                ),
            )
        if self.as_json:
            text = None if entry.reading else own_encoding(result)
            output = json_line(text or with_picture(result.to_json(), entry, self.lang))
        else:
            drawn, left = io.StringIO(), self.timeout and self.timeout - (monotonic() - started)
            with (
                redirect_stdout(drawn if self.terminal else sys.stdout),
                time_limit(with_grace(left and max(left, 0))),
            ):
                self._draw(number, entry.line, entry.content, result)
            output = drawn.getvalue()
        return _Outcome(self.exit_code(result), output, result=result if self.keep_result else None)

    def _draw(self, number: int, line: int, puzzle: Puzzle, result: R) -> None:
        from whydoku.explain.terminal.screen import Screen

        screen = Screen(like=self.terminal)
        if self.headings:
            screen.lines([""] * (number > 1))
            screen.heading(catalogue(self.lang)("report.record", number=number, line=line))
        try:
            self.draw(screen, puzzle, result)
        except OutOfTime:
            screen.paragraph(catalogue(self.lang)("outcome.out-of-time"))


def input_records(source: str | None) -> Iterator[Record]:
    """The records of a PUZZLE argument, under the rules of `--variant`."""
    refuse_own_output(source)
    _refuse_overwriting(source, click.get_current_context().params.get("out"))
    if source in (None, "-") and sys.stdin.isatty():
        say = catalogue(click.get_current_context().meta.get("lang", "en"))
        print(say("usage.paste", key="Ctrl-Z, Enter" if os.name == "nt" else "Ctrl-D"), file=sys.stderr)
    meta = click.get_current_context().meta
    stream = stream_records(sys.stdin.buffer) if source is None or source == "-" else records(source)
    if meta.get("fix"):
        stream = map(corrected, stream)
    if variant := meta.get("variant"):
        stream = map(partial(_with_variant, variant=variant), stream)
    return map(reported, stream)


def _refuse_overwriting(source: str | None, out: str | None) -> None:
    """`--out` names a file, or a folder for a walkthrough to go in."""
    if not out:
        return
    from glob import escape, glob

    from whydoku.explain.tutorials.walkthrough import NAME

    for path in [out, *glob(os.path.join(escape(os.fspath(out)), f"{NAME}.*"))]:
        if is_source(path, source):
            raise InputError("usage.overwrites-input", path=path)


def _with_variant(entry: Record, variant: str) -> Record:
    from whydoku.grid.formats.gridfile import with_variant

    try:
        if isinstance(entry.content, Puzzle):
            return replace(entry, content=with_variant(entry.content, variant))
        return entry
    except InputError as error:
        return Record(entry.line, error)


def run(
    source: str | None,
    work: Callable[[Puzzle], R],
    draw: Callable[["Screen", Puzzle, R], None],
    exit_code: Callable[[R], int],
    *,
    as_json: bool,
    lang: str,
    jobs: int | None = 1,
    headings: bool = True,
    each: Callable[[int, R | None], None] | None = None,
    finish: Callable[[], None] | None = None,
) -> None:
    """Exits with the highest code. Unless `jobs` is 1, `work`, `draw` and `exit_code` must pickle.

    `each` is called in this process with every record's line and its result, which must then pickle too, or None for
    a bad record. `finish` is called after the last.
    """
    say, worst = catalogue(lang), 0
    stream = input_records(source)
    first = list(islice(stream, 2))
    several = len(first) > 1
    timeout = click.get_current_context().params.get("timeout")
    job = _Job(work, draw, exit_code, as_json, lang, headings and several, each is not None, timeout)
    jobs = (jobs or core_count()) if several else 1
    if not as_json and (jobs > 1 or (several and status_of(sys.stdout))):  # a file gets each record in one write
        from whydoku.explain.terminal.screen import Screen

        job = replace(job, terminal=Screen().terminal)
    skipped = click.get_current_context().meta.get("skip", 0)
    if as_json:
        given = click.get_current_context().get_parameter_source("skip") is ParameterSource.COMMANDLINE
        mend_last_record(skipped if given else None)
    under_way: deque[tuple[int, int]] = deque()  # numbers and lines only: a puzzle keeps its whole model alive

    def to_do() -> Iterator[tuple[int, Record]]:
        for number, entry in islice(enumerate(chain(drained(first), stream), 1), min(skipped, sys.maxsize), None):
            under_way.append((number, entry.line))
            yield number, entry

    on_terminal = sys.stdout.isatty()
    # Output that scrolls by on the same terminal shows its own progress.
    bar = ProgressBar(say("report.progress"), wanted=several and (each is not None or not on_terminal))
    line_count = _line_count(source) if bar.wanted else None
    with bar, closing(ordered_map(job, to_do(), jobs=jobs)) as outcomes:
        for outcome in outcomes:
            number, line = under_way.popleft()
            if isinstance(outcome, Lost):
                outcome = _Outcome(2, error=InputError("report.lost", line=line, cause=outcome.cause).message(lang))
            if outcome.error or (outcome.output and on_terminal):
                bar.clear()
            write(json_line(error_record(outcome.error, line)) if outcome.error and as_json else outcome.output)
            if outcome.error:
                print_error(outcome.error, lang)
            if each:
                each(line, outcome.result)
            worst = max(worst, outcome.code)
            bar(number, line_count and max(number, number * line_count // line))
    if finish:
        finish()
    sys.exit(worst)


def _line_count(source: str | None) -> int | None:
    if source is None or not os.path.isfile(source):
        return None
    with open(source, "rb") as file:
        return sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b""))
