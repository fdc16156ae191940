import io
import os

from whydoku.grid.errors import InputError
from whydoku.grid.formats.pictures import HEAD, is_picture, scan
from whydoku.grid.formats.pictures.reading import Reading
from whydoku.grid.formats.sources import opened


def read_picture(picture: str | os.PathLike[str] | bytes) -> Reading:
    """What a screenshot or a photo shows, with the cells that are in doubt. `picture` is a file or its bytes."""
    name = None if isinstance(picture, bytes) else os.fspath(picture)
    with io.BufferedReader(io.BytesIO(picture)) if isinstance(picture, bytes) else opened(picture) as stream:
        if not is_picture(stream.peek(HEAD)):
            raise InputError("pictures.not-a-picture")
        return scan(stream, name)
