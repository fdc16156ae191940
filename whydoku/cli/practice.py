"""`tutorial ID --practice`: in the app at a terminal, and line by line in a pipe."""

import sys

from whydoku.api.tutorial import one_technique
from whydoku.explain.document.terminal import print_blocks
from whydoku.explain.terminal.interactive.drill import Drill
from whydoku.explain.terminal.interactive.mode import has_terminal
from whydoku.explain.terminal.screen import Screen
from whydoku.grid.errors import InputError


def practise(name: str, lang: str) -> None:
    drill, screen = Drill(one_technique(name), lang), Screen()
    if has_terminal() and sys.stdin.isatty():
        from whydoku.explain.terminal.interactive.app import run_mode

        if code := run_mode(drill):
            sys.exit(code)
    else:
        _line_by_line(drill, screen, lang)
    if score := drill.score():
        screen.paragraph(score)


def _line_by_line(drill: Drill, screen: Screen, lang: str) -> None:
    while not drill.done:
        print_blocks(screen, drill.said, lang)
        if drill.settled:
            screen.gap()
        # For a person, a pause keeps the next position from pushing the explanation off the screen.
        asks = not drill.settled or (sys.stdin.isatty() and not drill.last)
        drill.answer(_reply(drill.prompt or "") if asks else "")
        if job := drill.job:
            drill.job = None
            try:
                job.then(job.work())
            except InputError as error:
                drill.failed(error)


def _reply(prompt: str) -> str:
    """The end of the input counts as quitting."""
    try:
        reply = input(prompt).strip()
    except UnicodeDecodeError:
        reply = "\ufffd"
    except EOFError:
        print()
        return "quit"
    if not sys.stdin.isatty():
        print()
    return reply
