import io
import os

from whydoku.grid.errors import InputError, wrong_type
from whydoku.grid.formats.pictures import HEAD, is_picture, scan
from whydoku.grid.formats.pictures.reading import Reading
from whydoku.grid.formats.sources import opened, peekable


def read_picture(picture: str | os.PathLike[str] | bytes) -> Reading:
    """What a screenshot or a photo shows, with the cells that are in doubt. `picture` is a file or its bytes."""
    if not isinstance(picture, str | os.PathLike | bytes):
        raise wrong_type("picture", picture, "str | Path | bytes")
    name = None if isinstance(picture, bytes) else os.fspath(picture)
    with io.BytesIO(picture) if isinstance(picture, bytes) else opened(picture) as file:
        stream = peekable(file)
        if not is_picture(stream.peek(HEAD)):
            raise InputError("pictures.not-a-picture")
        return scan(stream, name)
