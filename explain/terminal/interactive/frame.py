"""Fits a page to the screen, and paints it."""

from typing import NamedTuple

from whydoku.explain.terminal.screen import Screen, styled

_LEAST_TEXT = 4  # lines; with less room than this, the board scrolls too


class View(NamedTuple):
    top: list[str]  # stays in place if there is room
    text: list[str]
    focus: int | None = None  # a line of the text to bring into view


class Window(NamedTuple):
    lines: list[str]
    scroll: int
    above: bool
    below: bool


def window(page: View, height: int, scroll: int) -> Window:
    fixed, moving, focus = page.top, page.text, page.focus
    if height - len(fixed) < min(_LEAST_TEXT, len(moving)):
        fixed, moving, focus = [], fixed + moving, None if focus is None else focus + len(fixed)
    room = max(height - len(fixed), 0)
    if focus is not None:
        scroll = min(max(scroll, focus + 1 - room), focus)
    scroll = max(min(scroll, len(moving) - room), 0)
    lines = fixed + moving[scroll : scroll + room]
    return Window(lines + [""] * (height - len(lines)), scroll, scroll > 0, scroll + room < len(moving))


def paint(screen: Screen, lines: list[str], width: int) -> None:
    """One write, over the last frame, so that nothing flickers."""
    console, rows = screen.console, []
    for number, line in enumerate(lines, 1):
        text = styled(line)
        text.truncate(width, overflow="crop")
        with console.capture() as capture:
            console.print(text, end="", soft_wrap=True)
        rows.append(f"\x1b[{number};1H\x1b[2K{capture.get()}")
    console.file.write("".join(rows))
    console.file.flush()
