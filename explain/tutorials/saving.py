"""Writes a tutorial's files without harming the user's own."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from whydoku.grid.errors import InputError


def save(files: Mapping[str, str | bytes], folder: Path, *, force: bool) -> list[Path]:
    """Every path is checked, and every file written beside its place, before the first old one is replaced."""
    paths = [folder / name for name in files]
    drafts: dict[Path, Path] = {}
    path = folder
    try:
        _refuse_obstacles(paths, force)
        for path, text in zip(paths, files.values(), strict=True):
            path.parent.mkdir(parents=True, exist_ok=True)
            target = path.resolve()  # a link stays a link
            drafts[path] = draft = target.with_name(f".whydoku-{os.urandom(8).hex()}.tmp")
            with open(draft, "xb") as file:
                file.write(text if isinstance(text, bytes) else text.encode(errors="replace"))
                if target.exists():
                    shutil.copymode(target, draft)
                    file.flush()
                    os.fsync(file.fileno())  # some disks own up to being full only now
        for path, draft in drafts.items():
            draft.replace(path.resolve())
    except OSError as error:
        raise InputError("tutorial.error.write", path=path, cause=error.strerror) from error
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
    return paths


def check_place(path: Path, *, force: bool) -> None:
    try:
        _refuse_obstacles([path], force)
    except OSError as error:
        raise InputError("tutorial.error.write", path=path, cause=error.strerror) from error


def _refuse_obstacles(paths: list[Path], force: bool) -> None:
    for parent in sorted({parent for path in paths for parent in path.parents}):
        if os.path.lexists(parent) and not parent.is_dir():
            raise InputError("tutorial.error.not-folder", path=parent)
    taken = [path for path in paths if os.path.lexists(path)]
    for path in taken:
        if path.is_dir():
            raise InputError("tutorial.error.is-folder", path=path)
        if force and path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise InputError("usage.not-replaceable", path=path)  # a rename would not stop at these
    if taken and not force:
        key = "tutorial.error.exist" if taken[1:] else "tutorial.error.exists"
        raise InputError(key, path=taken[0], count=len(taken))
