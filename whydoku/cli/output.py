"""JSON Lines and error messages, written whole or not at all."""

import errno
import json
import os
import re
import stat
import sys
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from typing import IO, Any

from whydoku.explain.catalogue import catalogue
from whydoku.grid.errors import InputError
from whydoku.solving.batch import interrupts_held

_encoded = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
_RECORD_START = b'{"format": '


def json_line(data: Mapping[str, Any] | str) -> str:
    """Of a record, or of one that is encoded already."""
    text = data if isinstance(data, str) else _encoded(data)
    if not (sys.stdout.encoding or "").lower().startswith("utf"):
        text = re.sub("[^ -~]+", lambda beyond: json.dumps(beyond[0])[1:-1], text)
    return text + "\n"


def status_of(stream: IO[Any], kind: int = stat.S_IFREG) -> os.stat_result | None:
    """Of the file behind a stream, if it is of this kind."""
    with suppress(OSError, ValueError):
        if stat.S_IFMT((status := os.fstat(stream.fileno())).st_mode) == kind:
            return status
    return None


def write(text: str) -> None:
    """Ctrl-C waits until the text is out, and a part that filled the disk is taken back."""
    with interrupts_held():
        sys.stdout.flush()
        before = status_of(sys.stdout)
        try:
            sys.stdout.write(text)
            sys.stdout.flush()
        except OSError:
            if before and (after := status_of(sys.stdout)):
                written = text.replace("\n", os.linesep).encode(sys.stdout.encoding, "backslashreplace")
                if after.st_size - before.st_size <= len(written):  # any more would be another program's
                    _cut_to(before.st_size)
                abandon(sys.stdout)
            raise


def _cut_to(size: int) -> None:
    with suppress(OSError):
        os.ftruncate(sys.stdout.fileno(), size)
        os.lseek(sys.stdout.fileno(), 0, os.SEEK_END)


def abandon(stream: IO[Any]) -> None:
    """Python flushes a stream again on the way out, which would fail again or write the rest of a record."""
    with suppress(OSError, ValueError), open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument."""
    invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (invalid and status_of(sys.stdout, stat.S_IFIFO) is not None)


def is_source(file: str | int, source: str | None) -> bool:
    """Whether a path or a descriptor is the file that a PUZZLE argument reads, under whatever name."""
    try:
        status = os.stat(file)
        read = os.stat(sys.stdin.fileno() if source is None or source == "-" else source)
    except (OSError, ValueError):
        return False
    return stat.S_ISREG(status.st_mode) and os.path.samestat(status, read)


def refuse_own_output(source: str | None) -> None:
    """A run that appends to its input never ends. Not even the error may go there."""
    if status_of(sys.stdout) and is_source(sys.stdout.fileno(), source):
        abandon(sys.stdout)
        raise InputError("usage.own-output")


def mend_last_record(skipped: int | None) -> None:
    """Before appending to JSON Lines: takes off the unfinished line that a killed run may have left.

    A record that lacks only its line end is kept, unless the resumed run is about to write it again.
    """
    if not (output := status_of(sys.stdout)) or not output.st_size:
        return
    # Standard output is open for writing only. Where the system cannot open it again, the file stays as it is.
    with suppress(OSError), open(f"/proc/self/fd/{sys.stdout.fileno()}", "rb") as file:
        file.seek(-1, os.SEEK_END)
        if file.read(1) == b"\n":
            return
        file.seek(0)
        whole_lines, last = deque(enumerate(file), maxlen=1)[0]
        if _RECORD_START.startswith(last[: len(_RECORD_START)]) and (whole_lines == skipped or not _is_json(last)):
            _cut_to(output.st_size - len(last))
        else:
            sys.stdout.write("\n")


def _is_json(text: bytes) -> bool:
    try:
        json.loads(text)
    except ValueError:
        return False
    return True


def error_record(reason: str, line: int | None = None) -> dict[str, Any]:
    from whydoku.api.results import record

    return record(status="error", reason=reason, line=line)


def print_error(message: str, lang: str) -> None:
    lines = [catalogue(lang)("usage.error", message=message)]
    if sys.stderr.isatty():
        from whydoku.explain.terminal.screen import Screen, wrapped

        lines = wrapped(lines[0], Screen(sys.stderr).width)
    print(*lines, sep="\n", file=sys.stderr)


def complain(error: InputError, lang: str, as_json: bool) -> None:
    if as_json:
        write(json_line(error_record(error.message(lang), error.line)))
    print_error(error.message(lang), lang)
