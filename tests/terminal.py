"""The command on a real pseudo-terminal, whose screen an emulator keeps."""

import os
import re
import select
import struct
import subprocess
import sys

import pytest

from tests.support import ROOT

termios = pytest.importorskip("termios")
fcntl = pytest.importorskip("fcntl")
pyte = pytest.importorskip("pyte")

UP, DOWN, RIGHT, LEFT, ESCAPE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b"
PATIENCE = 120  # seconds of silence after which the program counts as hung
_KEYBOARD_MODES = re.compile(rb"\x1b\[[<>?]\d*u")  # which the emulator would print


class Terminal:
    def __init__(self, *arguments, piped=None, size=(80, 24), env=None):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.resize(*size)
        self.settings, self.output = termios.tcgetattr(self.slave), b""
        own = {"TERM": "xterm-256color", "PYTHONUTF8": "1", "LC_ALL": "C.UTF-8", "PYTHONPATH": str(ROOT)}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "whydoku", *map(str, arguments)],
            stdin=subprocess.PIPE if piped else self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=os.environ | own | (env or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(1, termios.TIOCSCTTY, 0),
        )
        if piped:
            self.process.stdin.write(piped.encode())
            self.process.stdin.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)).rstrip() for row in rows)

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.screen.erase_in_display(2)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def read(self):
        assert select.select([self.master], [], [], PATIENCE)[0], self.text
        self.output += (new := os.read(self.master, 1 << 16))
        self._stream.feed(_KEYBOARD_MODES.sub(b"", new))

    def press(self, keys, expected):
        """The screen, once it matches."""
        os.write(self.master, keys.encode())
        while not re.search(expected, text := self.text):
            assert b"Traceback" not in self.output, self.output.decode(errors="replace")
            self.read()
        return text

    def ends_with(self, code):
        """Whether it exits so, and leaves the terminal as it found it."""
        while b"\x1b[?1049l" not in self.output:
            self.read()
        return self.process.wait(PATIENCE) == code and termios.tcgetattr(self.slave) == self.settings
