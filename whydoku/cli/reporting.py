"""Runs a command whose result has steps and a report: printed, written to a file, or as JSON with scenes."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

import click

from whydoku.api.position import names_current_game, or_current_game
from whydoku.api.results import ExplainedStep
from whydoku.cli.options import F
from whydoku.cli.running import input_records, own_encoding, run
from whydoku.explain.catalogue import catalogue
from whydoku.grid.errors import InputError
from whydoku.grid.puzzle import Puzzle

if TYPE_CHECKING:
    from whydoku.explain.document.blocks import Block
    from whydoku.explain.terminal.screen import Screen


class Stepped(Protocol):
    @property
    def steps(self) -> Sequence[ExplainedStep]: ...

    def to_json(self) -> Mapping[str, Any]: ...


R = TypeVar("R", bound=Stepped)

marks_option = click.option(
    "--marks",
    type=click.Choice(["auto", "full", "partial"]),
    default="auto",
    help="Whether pencil marks list all that is left, or are only notes.  [default: auto]",
)


def output_options(command: F) -> F:
    """`run_report` reads these from the context."""

    def remember(ctx: click.Context, parameter: click.Parameter, value: object) -> None:
        ctx.meta[f"report.{parameter.name}"] = value

    option = partial(click.option, expose_value=False, callback=remember)
    command = option("--scenes", is_flag=True, help="With --json: give each step its picture as data.")(command)
    command = option("--force", is_flag=True, help="With --out: replace a file that is there already.")(command)
    return option("--out", metavar="FILE", help="Draw the steps into a .html, .md or .svg file.")(command)


def source_of(puzzle: str | None) -> str | None:
    """The current game comes as the text of a puzzle file."""
    if puzzle is None or not names_current_game(puzzle):
        return puzzle
    from whydoku.api.show import show

    return show(or_current_game(puzzle), "toml")


def one_puzzle(source: str | None, *, only: bool = False) -> Puzzle:
    """Of a collection, `--skip` picks it. With `only`, a collection needs that."""
    skipped = click.get_current_context().meta.get("skip", 0)
    entries = list(islice(input_records(source_of(source)), skipped, skipped + 1 + (only and not skipped)))
    if len(entries) != 1:
        raise InputError("usage.several-puzzles" if entries else "usage.no-puzzle")
    if isinstance(entries[0].content, InputError):
        raise entries[0].content
    return entries[0].content


class _Outcome(NamedTuple):
    result: Any
    scenes: bool

    def to_json(self) -> Mapping[str, Any]:
        saved: Mapping[str, Any] = self.result.to_json()
        if not self.scenes:
            return saved
        pairs = zip(saved["steps"], self.result.steps, strict=True)
        return {**saved, "steps": [own | {"scene": step.scene.to_json()} for own, step in pairs]}

    def _encoded(self) -> str | None:
        return None if self.scenes else own_encoding(self.result)


def run_report(
    source: str | None,
    work: Callable[[Puzzle], R],
    report: Callable[[R], Iterable["Block"]],
    exit_code: Callable[[R], int],
    *,
    as_json: bool,
    lang: str,
    jobs: int | None,
) -> None:
    meta = click.get_current_context().meta
    if meta["report.scenes"] and not as_json:
        raise InputError("hint.out.scenes")
    outcome = partial(_work, work, meta["report.scenes"])
    if meta["report.out"] is not None:
        result = _write(source, outcome, report, Path(meta["report.out"]), meta["report.force"], as_json, lang)
        sys.exit(exit_code(result))
    draw, code = partial(_draw, report, lang), partial(_code, exit_code)
    run(source_of(source), outcome, draw, code, as_json=as_json, lang=lang, jobs=jobs)


def _work(work: Callable[[Puzzle], R], scenes: bool, puzzle: Puzzle) -> _Outcome:
    return _Outcome(work(puzzle), scenes)


def _code(exit_code: Callable[[R], int], outcome: _Outcome) -> int:
    return exit_code(outcome.result)


def _draw(report: Callable[[R], Iterable["Block"]], lang: str, screen: "Screen", _: Puzzle, outcome: _Outcome) -> None:
    from whydoku.explain.document.terminal import print_blocks

    print_blocks(screen, report(outcome.result), lang)


def _write(
    source: str | None,
    work: Callable[[Puzzle], _Outcome],
    report: Callable[[R], Iterable["Block"]],
    path: Path,
    force: bool,
    as_json: bool,
    lang: str,
) -> Any:
    from whydoku.cli.output import is_source, json_line, write
    from whydoku.explain.markup import clean
    from whydoku.reports.files import check_ending, write_report

    check_ending(path)
    if is_source(str(path), source):
        raise InputError("usage.overwrites-input", path=path)
    puzzle, say = one_puzzle(source, only=True), catalogue(lang)
    outcome = work(puzzle)
    written = write_report(report(outcome.result), clean(puzzle.title or "Whydoku"), lang, path, force=force)
    saved = {**outcome.to_json(), "files": list(map(str, written))} if as_json else None
    write(json_line(saved) if saved else say("hint.out.written", path=path) + "\n")
    return outcome.result
