"""Opens files and streams as lines of text, however they were saved."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO

from whydoku.grid.errors import InputError

LONGEST_RECORD = 10_000_000  # characters; room for a saved solve

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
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
_UNDECODED = re.compile("[\udc80-\udcff]")
_WESTERN_PUNCTUATION = b"\x95\x96\x97\xa0\xb7"  # bullets, dashes and the no-break space


def decoded_lines(stream: IO[bytes], longest: int | None = None) -> Iterator[str]:
    """A line over `longest` is an error. By default it is cut just past LONGEST_RECORD, for a reader to report."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    if not (head := buffered.peek(64)[:64]):
        return  # a terminal would wait for a second end of input
    encoding = _encoding(head)
    text = io.TextIOWrapper(buffered, encoding, "surrogateescape" if encoding == "utf-8-sig" else "replace")
    limit = longest or LONGEST_RECORD
    for number, read in enumerate(iter(lambda: text.readline(limit + 1), ""), 1):
        line = read.removesuffix("\n")
        if len(line) <= limit:
            yield line if line.isascii() or not _UNDECODED.search(line) else _legacy(line)
            continue
        if longest:
            raise InputError("read.too-long", line=number, limit=limit)
        yield line
        while (rest := text.readline(limit)) and not rest.endswith("\n"):
            pass


def file_lines(path: str, longest: int | None = None) -> Iterator[str]:
    try:
        with open(path, "rb") as stream:
            yield from decoded_lines(stream, longest)
    except OSError as error:
        raise InputError("read.cannot-open", path=path, cause=error.strerror) from error


def _encoding(head: bytes) -> str:
    for signature, kind in _NOT_TEXT.items():
        if head.startswith(signature):
            raise InputError("read.not-text", kind=kind)
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each ASCII character.
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) > len(head) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    if len(re.findall(rb"[\x00-\x08\x0e-\x19]", head)) > 2:
        raise InputError("read.binary")
    return "utf-8-sig"


def _legacy(line: str) -> str:
    """A line that is not UTF-8. Chinese text has its high bytes in pairs, and Western text seldom does."""
    raw = line.encode("utf-8", "surrogateescape")
    if re.search(rb"[\x81-\xfe]{2}", raw.translate(None, _WESTERN_PUNCTUATION)):
        try:
            return raw.decode("gb18030")
        except UnicodeDecodeError:
            pass
    return raw.decode("cp1252", "replace")
