"""Opens files and streams as lines of text, however they were saved."""

import codecs
import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, cast

from whydoku.grid.errors import InputError

LONGEST_RECORD = 10_000_000  # characters; room for a saved solve

# Where two fit equally well, the earlier is meant. GB2312 is the everyday part of GBK.
_ENCODINGS = ["utf_16", "utf_32", "utf_16_le", "utf_16_be", "gb2312", "cp1252", "gb18030"]
_SAMPLE = 1 << 20  # bytes; from a pipe, only as many as have arrived
_NOT_TEXT = {
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"GIF8": "GIF",
    b"%PDF": "PDF",
    b"PK\x03\x04": "ZIP, Excel, Word",
    b"\xd0\xcf\x11\xe0": "Excel, Word",
    b"\x1f\x8b": "gzip",
    b"{\\rtf": "RTF",
    b"RIFF": "WebP",
}
_CONTROLS = re.compile("[\\x00-\\x08\\x0e-\\x19]")


def peekable(stream: IO[bytes]) -> io.BufferedReader:
    return stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(cast(io.RawIOBase, stream), _SAMPLE)


def decoded_lines(stream: IO[bytes], longest: int | None = None) -> Iterator[str]:
    """A line over `longest` is an error. By default it is cut just past LONGEST_RECORD, for a reader to report."""
    buffered = peekable(stream)
    if not (head := buffered.peek(_SAMPLE)):
        return  # a terminal would wait for a second end of input
    text = io.TextIOWrapper(buffered, _encoding(head), "replace")
    limit = longest or LONGEST_RECORD
    for number, read in enumerate(iter(lambda: text.readline(limit + 1), ""), 1):
        line = read.removesuffix("\n")
        if len(line) <= limit:
            yield line
            continue
        if longest:
            raise InputError("read.too-long", line=number, limit=limit)
        yield line
        while (rest := text.readline(limit)) and not rest.endswith("\n"):
            pass


def file_lines(path: str, longest: int | None = None) -> Iterator[str]:
    with opened(path) as stream:
        yield from decoded_lines(stream, longest)


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    try:
        with open(path, "rb", _SAMPLE) as stream:
            yield stream
    except OSError as error:
        raise InputError("read.cannot-open", path=path, cause=error.strerror) from error


def _encoding(head: bytes) -> str:
    for signature, kind in _NOT_TEXT.items():
        if head.startswith(signature):
            raise InputError("read.not-text", kind=kind)
    encoding = "utf-8-sig" if _is_utf_8(head) else _guessed(head)
    if encoding is None or len(_CONTROLS.findall(head[:64].decode(encoding, "replace"))) > 2:
        raise InputError("read.binary")
    return encoding


def _is_utf_8(head: bytes) -> bool:
    """Then nothing is guessed: the library takes a short grid of middle dots for Chinese, and is slow to load."""
    try:
        return "\0" not in codecs.utf_8_decode(head)[0][:64]
    except UnicodeDecodeError:
        return False


def _guessed(head: bytes) -> str | None:
    from charset_normalizer import from_bytes

    while len(head) > 1000 and (len(head) % 4 or head[-1] > 127):  # a sample must not end inside a character
        head = head[:-1]
    # A grid is all signs and digits, which by the usual threshold is no text at all.
    matches = from_bytes(head, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False)
    fits = [(match.chaos, _ENCODINGS.index(name), name) for match in matches for name in match.could_be_from_charset]
    return min(fits)[2].replace("gb2312", "gb18030") if fits else None
