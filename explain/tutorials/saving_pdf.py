"""What `saving` does for texts, for the one file that is bytes."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from whydoku.explain.tutorials.saving import _refuse_obstacles
from whydoku.grid.errors import InputError


def check_place(path: Path, *, force: bool) -> None:
    try:
        _refuse_obstacles([path], force)
    except OSError as error:
        raise InputError("tutorial.error.write", path=path, cause=error.strerror) from error


def save_pdf(data: bytes, path: Path, *, force: bool) -> Path:
    check_place(path, force=force)
    target = path.resolve()
    draft = target.with_name(f".whydoku-{os.urandom(8).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError("tutorial.error.write", path=path, cause=error.strerror) from error
    finally:
        with suppress(OSError):
            draft.unlink()
    return path
