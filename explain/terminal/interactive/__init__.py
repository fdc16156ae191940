"""A full-screen walk through a solve."""

from collections.abc import Sequence

from rich.console import Console

from whydoku.explain.terminal.interactive.frame import paint
from whydoku.explain.terminal.interactive.keyboard import full_screen
from whydoku.explain.terminal.interactive.tour import Tour
from whydoku.explain.terminal.screen import Screen
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.paths.path import Path
from whydoku.techniques.registry import Technique

__all__ = ["explore"]


def explore(
    puzzle: Puzzle, path: Path, techniques: Sequence[Technique], lang: str = "en", timeout: float | None = None
) -> None:
    """Runs until the user quits. `timeout` limits each new search for steps."""
    tour = Tour(puzzle, path, techniques, lang, timeout)
    with full_screen() as keyboard:
        while True:
            width, height = keyboard.size()
            screen = Screen(console=Console(width=width, height=height, highlight=False))
            paint(screen, tour.frame(screen, height), width)
            if tour.pending:  # the frame has said that it may take a moment
                tour.pending()
                tour.pending = None
            elif not tour.press(keyboard.read()):
                return
