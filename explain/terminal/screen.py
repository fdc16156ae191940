"""Where tinted lines become terminal output."""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from whydoku.explain.markup import END, Role, plain, spans, tint

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

# Mid-tones of the 256-colour cube: each has a contrast of about 4:1 or more on both black and white.
STYLES = {
    Role.PATTERN: "bold color(32)",
    Role.FIN: "bold color(130)",
    Role.SECOND: "bold color(129)",
    Role.THIRD: "bold color(30)",
    Role.REMOVED: "bold color(196)",
    Role.PLACED: "bold color(28)",
    Role.STRONG: "bold",
    Role.FAINT: "color(244)",
}
_FORCING_COLOUR = ("FORCE_COLOR", "TTY_COMPATIBLE")
_LONGEST_LINE = 100  # of prose, however wide the terminal is
_CJK = "\u2e80-\u9fff\uff00-\uffef"
_CLOSERS = "，。、；：？！）”"
# Lines break after spaces and between Chinese characters, but not before a closing mark or after an opening one.
_PIECE = rf"[（“]*(?:[^\s{_CJK}]+|\S)[{_CLOSERS}{END}]*\s*"  # takes 3 ms to compile


def width_of(text: str) -> int:
    text = plain(text)
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _columns() -> int:
    """As `shutil.get_terminal_size`, whose module takes 5 ms to import."""
    with suppress(KeyError, ValueError):
        if (columns := int(os.environ["COLUMNS"])) > 0:
            return columns
    with suppress(OSError):
        return os.get_terminal_size(1).columns or 80
    return 80


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def wrapped(text: str, width: int, first: str = "", rest: str = "") -> list[str]:
    """Breaks a paragraph into lines that start with `first` or `rest`. Tints are closed and reopened at each break."""
    lines, line, used, fresh = [], first, width_of(first), True
    open_tints: list[str] = []
    room = width - width_of(rest)
    words = re.findall(r"\S+\s*" if plain(text).isascii() else _PIECE, text)
    pieces = (re.split("(?<=,)(?=\\S)", piece) if len(piece) > room else [piece] for piece in words)
    for piece in chain.from_iterable(pieces):
        if not fresh and used + width_of(piece.rstrip()) > width:
            lines.append(line.rstrip() + END * len(open_tints))
            line, used = rest + "".join(open_tints), width_of(rest)
        line, used, fresh = line + piece, used + width_of(piece), False
        for mark in re.findall("[\ufdd0-\ufdd8]", piece):
            open_tints = open_tints[:-1] if mark == END else [*open_tints, mark]
    return [*lines, line.rstrip()]


def styled(line: str) -> "Text":
    from rich.text import Text

    return Text.assemble(*((text, STYLES[role] if role else "") for text, role in spans(line)))


def ascii_only(stream: IO[str]) -> bool:
    # Python writes UTF-8 even in the C locale, so the stream alone does not tell.
    locale = os.environ.get("LC_ALL") or os.environ.get("LANG")
    return locale in ("C", "POSIX") or not (getattr(stream, "encoding", None) or "utf-8").lower().startswith("utf")


class Terminal(NamedTuple):
    """What another process has to know in order to draw for this screen."""

    width: int
    is_terminal: bool
    colours: Any
    ascii: bool


class Screen:
    """Rich is imported only for a terminal, since that takes longer than solving most puzzles."""

    def __init__(
        self,
        file: IO[str] | None = None,
        *,
        width: int | None = None,
        console: "Console | None" = None,
        like: Terminal | None = None,
    ) -> None:
        self._file = console.file if console else file or sys.stdout
        self._width = like.width if like else width
        self._like = like
        if console:
            self.console = console
        may_be_one = console or self._file.isatty() or any(name in os.environ for name in _FORCING_COLOUR)
        self.is_terminal = like.is_terminal if like else bool(may_be_one) and self.console.is_terminal
        found_width = self.console.width if console or self.is_terminal else _columns()
        self.width = max(self._width or found_width, 20)
        self.prose_width = min(self.width, _LONGEST_LINE)
        self.ascii = like.ascii if like else ascii_only(self._file)

    @cached_property
    def console(self) -> "Console":
        from rich.console import Console

        like = self._like
        return Console(
            file=self._file,
            width=self._width,
            force_terminal=like.is_terminal if like else None,
            color_system=like.colours if like else "auto",
            highlight=False,
        )

    @property
    def terminal(self) -> Terminal:
        return Terminal(
            self.width, self.is_terminal, self.console.color_system if self.is_terminal else None, self.ascii
        )

    def lines(self, lines: Iterable[str]) -> None:
        if self.is_terminal:
            for line in lines:
                self.console.print(styled(line), soft_wrap=True)
        else:
            self._file.write("".join(f"{plain(line).rstrip()}\n" for line in lines))
            self._file.flush()

    def paragraph(self, text: str) -> None:
        self.lines(wrapped(text, self.prose_width))

    def heading(self, text: str) -> None:
        self.paragraph(tint(text, Role.STRONG))

    def gap(self) -> None:
        self.lines([""])
