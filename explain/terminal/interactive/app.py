"""Shows a mode with Textual, and hands it the keys, the mouse and what is pasted."""

import asyncio
import os
import re
import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from threading import Thread
from typing import Any, ClassVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widgets import Input

from whydoku.explain.markup import Role, plain, spans, tint
from whydoku.explain.terminal.interactive.mode import Job, Mode, Patch, Room, View, reopen_input
from whydoku.explain.terminal.screen import STYLES, ascii_only, padded, width_of

INTERRUPTED = 130
_LEAST_TEXT = 4  # lines; with less room than this, a figure scrolls with its text
_AT_ONCE = 0.02  # seconds; a job that is done by then never shows as under way
_SWITCH_INTERVAL = 0.0005  # seconds for which a search may keep the interpreter from drawing
_KEY_NAMES = {"space": " ", "esc": "escape", "回车": "enter", "pgdn": "pagedown"}  # as the bars have them
_PATCHES = {"entry": "bold color(32)", "lit": "color(16) on color(222)", "cursor": "color(16) on color(153)"}
_PLAIN_PATCHES = {"entry": "italic", "lit": "bold underline", "cursor": "reverse"}


@lru_cache(maxsize=512)
def _strip(line: str, patches: tuple[tuple[int, int, str], ...]) -> Strip:
    strip = Strip([Segment(text, Style.parse(STYLES[role]) if role else Style()) for text, role in spans(line)])
    for start, end, style in patches:
        over = Segment.apply_style(strip.crop(start, end), post_style=Style.parse(style))
        strip = Strip([*strip.crop(0, start), *over, *strip.crop(end)])
    return strip


def _ending_in(bar: str, part: str, width: int) -> str:
    return padded(bar, width - width_of(part)) + tint(part, Role.STRONG) if width_of(f"{bar}  {part}") <= width else bar


class Lines(ScrollView, can_focus=False):
    """Tinted lines. Only those that change are drawn again."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.lines: list[tuple[str, tuple[tuple[int, int, str], ...]]] = []

    def show(self, lines: Sequence[str], patches: Sequence[Patch] = ()) -> None:
        styles, by_line = _PLAIN_PATCHES if self.app.no_color else _PATCHES, dict[int, list[tuple[int, int, str]]]()
        for line, start, end, kind in patches:
            by_line.setdefault(line, []).append((start, end, styles[kind]))
        before, self.lines = self.lines, [(line, tuple(by_line.get(at, ()))) for at, line in enumerate(lines)]
        for at in range(max(len(before), len(lines))):
            if before[at : at + 1] != self.lines[at : at + 1]:
                self.refresh_line(at)
        # Laying the screen out again is slow, so a text has a size only when there is something to scroll.
        if patches:
            self.virtual_size = Size(width_of(lines[-1]), len(lines))
        else:
            self.virtual_size = Size(0, len(lines) if len(lines) > self.size.height else 0)

    def render_line(self, y: int) -> Strip:
        x, at = self.scroll_offset.x, self.scroll_offset.y + y
        strip = _strip(*self.lines[at]) if at < len(self.lines) else Strip([])
        return strip.crop_extend(x, x + self.size.width, Style())


class _Prompt(Input):
    def _on_paste(self, event: events.Paste) -> None:
        """A grid of several lines goes to the mode whole."""
        if "\n" in event.text.strip().replace("\r", "\n"):
            event.prevent_default()


class _Done(Message):
    def __init__(self, job: Job, future: "Future[Any]") -> None:
        super().__init__()
        self.job, self.future = job, future


class Stage(App[None]):
    ENABLE_COMMAND_PALETTE = ALLOW_SELECT = False
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]
    CSS = """
    Screen { overflow: hidden hidden; }
    Lines { overflow: hidden hidden; }
    #page { height: 1fr; layout: vertical; }
    #page.beside { layout: horizontal; }
    #text { width: 1fr; height: 1fr; overflow-y: auto; scrollbar-size-vertical: 1; }
    #asking { height: 1; display: none; }
    #asking Input { width: 1fr; }
    """

    def __init__(self, mode: Mode, *, ascii: bool = False) -> None:
        super().__init__(ansi_color=True)
        self.theme, self.animation_level = "ansi-dark", "none"  # the terminal's own colours, light or dark
        self.mode, self._ascii = mode, ascii
        self.top, self.text, self.bars, self._label = Lines("top"), Lines("text"), Lines("bars"), Lines("label")
        self._input = _Prompt(compact=True, disabled=True, select_on_focus=False)
        self._page, self._asking = Container(id="page"), Horizontal(id="asking")
        self._started: Job | None = None
        self._held: list[str] = []
        self._shown = View([], [])

    def compose(self) -> ComposeResult:
        with self._page:
            yield self.top
            yield self.text
        with self._asking:
            yield self._label
            yield self._input
        yield self.bars

    def on_mount(self) -> None:
        self._input.cursor_blink = False
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
                asyncio.get_running_loop().add_signal_handler(number, self.exit, None, 128 + number)
        self._update()

    def action_interrupt(self) -> None:
        self.exit(return_code=INTERRUPTED)

    def on_resize(self) -> None:
        self.call_later(self._update)

    async def on_event(self, event: events.Event) -> None:
        """Keys and clicks are taken as they come. Left to bubble up through the widgets, they could change places."""
        if isinstance(event, events.MouseDown) and any(
            each.region.contains_point(event.screen_offset) for each in (self.top, self.bars)
        ):
            self._click(event)
        elif not isinstance(event, events.Key) or event.is_forwarded or not self._key(event):
            await super().on_event(event)

    def _key(self, event: events.Key) -> bool:
        """False if it is for Textual: a binding, or a key that edits the prompt."""
        key = event.character if event.is_printable and event.character else event.key
        if key in ("ctrl+c", "ctrl+z"):
            return False
        if self.mode.prompt is None or key in ("escape", "up", "down", "pageup", "pagedown", "ctrl+d"):
            self._press(key)
        elif key == "enter":
            text, self._input.value = self._input.value, ""
            self.mode.answer(text)
            self._update()
        elif len(key) == 1:
            self._input.insert_text_at_cursor(key)
        else:
            return False
        return True

    def on_paste(self, event: events.Paste) -> None:
        self.mode.paste(event.text)
        self._update()

    def _click(self, event: events.MouseDown) -> None:
        if self.top.region.contains_point(event.screen_offset):
            x, y = event.screen_offset - self.top.region.offset + self.top.scroll_offset
            self.mode.click(x, y, other_button=event.button != 1)
            self._update()
        elif self.bars.region.contains_point(event.screen_offset) and self.mode.prompt is None:
            bar = plain(self.bars.lines[event.screen_y - self.bars.region.y][0])
            for part in re.finditer(r"(\S+)(?: \S+)*", bar):
                if width_of(bar[: part.start()]) - 1 <= event.screen_x <= width_of(bar[: part.end()]):
                    key = part[1].lower() if part[1][1:] else part[1]
                    self._press(_KEY_NAMES.get(key, key))
                    return

    def on__done(self, done: _Done) -> None:
        self._finish(done.job, done.future)
        self._update()

    def _press(self, key: str) -> None:
        paging = {"pageup": -1, "pagedown": 1}.get(key, 0) * max(self.text.size.height - 1, 1)
        scrolling = paging or (0 if self._shown.patches else {"up": -1, "k": -1, "down": 1, "j": 1}.get(key, 0))
        if self.mode.job and self.mode.waits(key):
            self._held.append(key)
        elif scrolling and not self.mode.chooses:
            self.text.scroll_relative(y=scrolling, animate=False, immediate=True)
        else:
            self._held.clear()
            self.mode.press(key)
            self._update()

    def _update(self) -> None:
        while self.mode.job is not self._started or (self._held and not self.mode.job):
            if self.mode.job is self._started:
                self.mode.press(self._held.pop(0))
            elif job := self.mode.job:
                self._begin(job)
            else:
                self._started = None
        if self.mode.done:
            self.exit()
        elif self.size.width:
            self._draw()

    def _begin(self, job: Job) -> None:
        """The thread is a daemon, so that quitting never waits for a search."""
        self._started, future = job, Future[Any]()

        def work() -> None:
            try:
                future.set_result(job.work())
            except Exception as error:
                future.set_exception(error)

        Thread(target=work, daemon=True).start()
        if wait([future], _AT_ONCE).done:
            self._finish(job, future)
        else:
            future.add_done_callback(lambda _: self.post_message(_Done(job, future)))

    def _finish(self, job: Job, future: "Future[Any]") -> None:
        if self.mode.job is job:
            self.mode.job = None
            if isinstance(error := future.exception(), Exception):
                self.mode.failed(error)
            else:
                job.then(future.result())

    def _draw(self) -> None:
        (width, height), prompt = self.size, self.mode.prompt
        bars = self.mode.bars(width)
        height -= len(bars) + (prompt is not None)
        view = self.mode.view(Room(width, height, self._ascii))
        if not view.patches and not view.beside and height - len(view.top) < min(_LEAST_TEXT, len(view.text)):
            view = View([], view.top + view.text, None if view.focus is None else view.focus + len(view.top))
        self._page.set_class(view.beside, "beside")
        self.top.styles.width = max(map(width_of, view.top)) + 2 if view.beside else width
        above = 0 if view.beside else max(min(len(view.top), height - bool(view.text)), 0)
        self.top.styles.height = height if view.beside else above
        if len(view.text) > height - above and view.focus is None:
            bars[0] = _ending_in(bars[0], self.mode.say("interactive.keys.more"), width)
        self.top.show(view.top, view.patches)
        self.text.show(view.text)
        self.bars.styles.height = len(bars)
        self.bars.show(bars)
        self._ask(prompt)
        if view.text != self._shown.text:
            self.text.scroll_to(y=0, animate=False, immediate=True)
        self._shown = view
        self.call_after_refresh(self._bring_into_view)

    def _ask(self, prompt: str | None) -> None:
        if prompt is not None:
            self._label.styles.width = width_of(prompt)
            self._label.show([prompt])
        if self._input.disabled != (prompt is None):
            self._asking.display, self._input.disabled, self._input.value = prompt is not None, prompt is None, ""
            self.set_focus(None if prompt is None else self._input)

    def _bring_into_view(self) -> None:
        """Once the screen is laid out, and so the sizes are known."""
        view = self._shown
        self.text.show(view.text)
        if view.focus is not None:
            self.text.scroll_to_region(Region(0, view.focus, 1, 1), animate=False, immediate=True)
        if cursor := [Region(x, y - 1, end - x, 3) for y, x, end, kind in view.patches if kind == "cursor"]:
            self.top.scroll_to_region(Region.from_union(cursor), animate=False, immediate=True, force=True)


def run_mode(mode: Mode) -> int:
    """Until the user quits. The code is 0, or the shell's for a signal."""
    app, interval = Stage(mode, ascii=ascii_only(sys.stdout)), sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_INTERVAL)
    try:
        with _on_the_terminal():
            app.run()
    finally:
        sys.setswitchinterval(interval)
    return app.return_code or 0


@contextmanager
def _on_the_terminal() -> Iterator[None]:
    """Textual reads standard input and draws on standard error, though a puzzle may have come through a pipe."""
    with ExitStack() as undo:
        for stream in (0, 2):
            if not os.isatty(stream):
                terminal = os.dup(1)
                with suppress(OSError):
                    own = os.open("CONIN$" if sys.platform == "win32" else os.ttyname(1), os.O_RDWR)
                    os.dup2(own if stream == 0 else 1, terminal)
                    os.close(own)
                undo.callback(os.close, kept := os.dup(stream))
                undo.callback(os.dup2, kept, stream)
                os.dup2(terminal, stream)
                os.close(terminal)
        reopen_input()
        yield
