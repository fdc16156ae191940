import os
import sys
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Any

import click

from whydoku.api.score import Interrupted, Score, score
from whydoku.cli import options
from whydoku.cli.output import json_line, write
from whydoku.cli.running import run
from whydoku.explain.catalogue import catalogue
from whydoku.grid.formats.weights import weight_rows
from whydoku.grid.puzzle import Puzzle

if TYPE_CHECKING:
    from whydoku.explain.terminal.screen import Screen

_QUIET_SECONDS = 0.5
_REFRESH_SECONDS = 0.2
_CLEAR_LINE = "\r\x1b[K"


@click.command("score", context_settings=options.TAKES_PUZZLE)
@options.puzzle_argument
@click.option("--weights", metavar="FILE", help="A whole number for each cell.  [default: rings, 6 at the border]")
@click.option("--minimize", is_flag=True, help="Find the lowest score.")
@click.option("--explain", is_flag=True, help="Tell how the answer was reached.")
@click.option("--exhaustive", is_flag=True, help="List every completion instead of bounding.")
@options.timeout_option
@options.jobs_option
@options.lang_option
@options.json_option
def command(puzzle: str | None, weights: str | None, as_json: bool, jobs: int | None, **settings: Any) -> None:
    """Find the best-scoring completion (Target Sudoku).

    The score is the sum of digit times weight.

    In a pipe it prints just the score, or -1 if there is no completion. Try: whydoku score target-1
    """
    lang, bare = settings["lang"], not (as_json or settings["explain"] or sys.stdout.isatty())
    work = partial(_work, os.getpid(), weights=None if weights is None else weight_rows(weights), **settings)
    draw = _draw_number if bare else _draw
    try:
        run(puzzle, work, draw, _exit_code, as_json=as_json, lang=lang, jobs=jobs, headings=not bare)
    except Interrupted as stop:
        if as_json:
            write(json_line(stop.result.to_json()))
        else:
            from whydoku.explain.terminal.screen import Screen

            screen = Screen()
            screen.lines([] if bare else [""])
            draw(screen, stop.result._puzzle, stop.result)
        raise


def _work(main_process: int, puzzle: Puzzle, **settings: Any) -> Score:
    progress = _Progress(settings["lang"])
    try:
        return score(
            puzzle, progress=progress if os.getpid() == main_process and sys.stderr.isatty() else None, **settings
        )
    finally:
        progress.clear()


def _exit_code(result: Score) -> int:
    return int(result.status == "stuck")


def _draw(screen: "Screen", puzzle: Puzzle, result: Score) -> None:
    from whydoku.explain.terminal.target import print_score

    print_score(screen, puzzle, result._scoring, result._lang, explain=result.explanation is not None)


def _draw_number(screen: "Screen", puzzle: Puzzle, result: Score) -> None:
    screen.lines(["?" if result.score is None else str(result.score)])
    if _exit_code(result):
        print(result.reason, file=sys.stderr)


class _Progress:
    """A line on standard error, once a search has taken a while."""

    def __init__(self, lang: str) -> None:
        self._say = catalogue(lang)
        self._due = monotonic() + _QUIET_SECONDS
        self._written = False

    def __call__(self, best: int | None, bound: int, nodes: int) -> None:
        if monotonic() >= self._due:
            self._due, self._written = monotonic() + _REFRESH_SECONDS, True
            line = self._say("score.progress", best="?" if best is None else best, bound=bound, nodes=nodes)
            # Wrapping is turned off meanwhile, since only the last line could be cleared.
            print(f"{_CLEAR_LINE}\x1b[?7l{line}\x1b[?7h", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._written:
            print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)
