"""What a mode of the app is: something that takes keys and says what to show. It never touches the terminal."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from whydoku.explain.catalogue import Catalogue
from whydoku.explain.markup import Role, tint
from whydoku.explain.terminal.screen import Screen, Terminal, padded, width_of, wrapped

T = TypeVar("T")


class Room(NamedTuple):
    """What is left of the terminal above the bars."""

    width: int
    height: int
    ascii: bool = False

    def screen(self, width: int | None = None) -> Screen:
        """For laying out text, with a column left for a scroll bar."""
        return Screen(like=Terminal((width or self.width) - 1, False, None, self.ascii))


class Patch(NamedTuple):
    """A stretch of a line that stands out, in a way that tints cannot say."""

    line: int
    start: int
    end: int
    kind: Literal["entry", "lit", "cursor"]


class View(NamedTuple):
    top: list[str]  # stays in place if there is room
    text: list[str]
    focus: int | None = None  # a line of the text to bring into view
    patches: Sequence[Patch] = ()  # on `top`, which then scrolls to keep the cursor in view
    beside: bool = False  # the text stands to the right


class Job(NamedTuple):
    work: Callable[[], Any]  # runs in another thread, so it must change nothing
    then: Callable[[Any], None]


class Mode:
    say: Catalogue
    job: Job | None = None  # slow work under way; its result is dropped if this is changed meanwhile
    prompt: str | None = None  # while there is one, what is typed goes into a line of text
    chooses = False  # Up and Down move in a list, and do not scroll
    done = False

    def view(self, room: Room) -> View:
        raise NotImplementedError

    def bars(self, width: int) -> list[str]:
        """The last lines of the screen. Their parts stand two spaces apart, and a click on one presses its key."""
        raise NotImplementedError

    def press(self, key: str) -> None:
        """A character, or Textual's name for another key."""

    def waits(self, key: str) -> bool:
        """Whether a key that comes during a job is kept until the job is done."""
        return key not in ("q", "escape")

    def answer(self, text: str) -> None:
        """What was typed at the prompt."""

    def paste(self, text: str) -> None:
        """What was pasted, unless it was one line for the prompt."""

    def click(self, x: int, y: int, *, other_button: bool) -> None:
        """On `top`."""

    def failed(self, error: Exception) -> None:
        """The job raised this."""
        raise error

    def start(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        self.job = Job(work, then)


def has_terminal() -> bool:
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def reopen_input() -> None:
    """Reading a puzzle closes standard input, though a terminal has more keys to give."""
    if sys.stdin.closed:
        sys.stdin = sys.__stdin__ = open(0, closefd=False)  # type: ignore[misc]  # noqa: SIM115


def key_lines(screen: Screen, say: Catalogue, topic: str, names: Sequence[str]) -> list[str]:
    """A list of keys, each with what it does."""
    entries = [(say(f"{topic}.help.{name}.keys"), say(f"{topic}.help.{name}.does")) for name in names]
    margin = max(width_of(keys) for keys, _ in entries) + 2
    return [
        line
        for keys, does in entries
        for line in wrapped(does, screen.width, padded(tint(keys, Role.STRONG), margin), " " * margin)
    ]
