"""Reads a classic 9x9 position from a screenshot or a photo. docs/pictures.md describes the stages.

Only this module and `reading` import without the extra `pictures`.
"""

from typing import IO, TYPE_CHECKING

from whydoku.grid.errors import InputError

if TYPE_CHECKING:
    from whydoku.grid.formats.pictures.reading import Reading

HEAD = 12  # bytes that tell a picture from text
_PHONE_FORMATS = (b"ftypheic", b"ftypheix", b"ftypmif1", b"ftypavif")


def is_picture(head: bytes) -> bool:
    """A phone's own format is refused by name, since it is such a likely input."""
    if head[4:HEAD] in _PHONE_FORMATS:
        raise InputError("pictures.format")
    return head.startswith((b"\x89PNG", b"\xff\xd8\xff")) or head[:4] + head[8:HEAD] == b"RIFFWEBP"


def scan(stream: IO[bytes], name: str | None = None) -> "Reading":
    """`name` is the file's, for errors."""
    try:
        from whydoku.grid.formats.pictures.decoding import decoded
        from whydoku.grid.formats.pictures.recognition import recognised
    except ImportError as error:
        raise InputError("pictures.no-extra", cause=error) from error
    try:
        return recognised(decoded(stream))
    except InputError as error:
        error.source = name
        raise
