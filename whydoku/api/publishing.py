"""From pages to files, for `tutorial` and `book`."""

import io
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from whydoku.api.loading import Source, read
from whydoku.explain.document.blocks import Page, bound
from whydoku.explain.document.paper import known_paper
from whydoku.explain.markup import clean, plain
from whydoku.explain.tutorials.saving import check_place, save
from whydoku.grid.errors import InputError
from whydoku.grid.puzzle import Puzzle

_ENDINGS = {".txt": "text", ".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html", ".pdf": "pdf"}
# Nobody means a folder by these.
_NOT_WRITTEN = (".doc", ".docx", ".odt", ".rtf", ".epub", ".tex", ".pptx", ".svg", ".png", ".jpg", ".json", ".zip")
_TEXT_WIDTH = 80


class Destination(NamedTuple):
    format: str
    folder: Path | None  # None if nothing is to be written
    file: Path | None  # in that folder, if all goes into one
    paper: str | None
    force: bool


def destination(
    out: str | os.PathLike[str] | None,
    format: str | None,
    formats: Sequence[str],
    default: str,
    paper: str | None,
    force: bool,
) -> Destination:
    """Refuses at once what would fail after the work. `default` is the format if there is no `out`."""
    target = None if out is None else Path(out)
    ending = target.suffix.lower() if target and not target.is_dir() else ""
    if ending in _NOT_WRITTEN or (ending in _ENDINGS and _ENDINGS[ending] not in formats):
        known = ", ".join(each for each in (".html", ".pdf", ".md", ".txt") if _ENDINGS[each] in formats)
        raise InputError("tutorial.error.unknown-ending", ending=ending, known=known)
    file = target if ending in _ENDINGS else None
    implied = _ENDINGS[ending] if file else "html" if target else default
    format = format or implied
    if format not in formats:
        raise InputError("usage.format", name=format, known=", ".join(formats))
    if file and format != implied:
        raise InputError("tutorial.error.ending", path=file, format=format)
    if format == "pdf":
        from whydoku.explain.document.pdf import typesetter

        if target is None:
            raise InputError("tutorial.error.needs-file")
        typesetter()
    if file:
        check_place(file, force=force)
    return Destination(format, file.parent if file else target, file, paper and known_paper(paper), force)


def puzzles_of(source: Source | Iterable[Puzzle]) -> Iterator[Puzzle]:
    """Of anything that `read` takes, or of puzzles that have been read already."""
    given: Any = source
    if isinstance(given, list | tuple | Iterator) and not hasattr(given, "read"):
        rest = iter(given)
        first = list(islice(rest, 1))
        given = chain(first, rest)
        if first and isinstance(first[0], Puzzle):
            return (puzzle for each in given for puzzle in read(each))
    return read(given)


def signed(pages: Sequence[Page], title: str | None, author: str | None) -> list[Page]:
    """The title is that of the first page, and the author's name is on all."""
    first, *rest = (replace(page, author=clean(author or "").strip()) for page in pages)
    return [replace(first, title=clean(title or "").strip() or first.title), *rest]


def publish(
    pages: Sequence[Page], to: Destination, *, embed: bool = False, answers: bool = False
) -> tuple[dict[str, str], list[Path]]:
    """The texts by their relative paths, and the files that were written. A PDF is one file, and has no text."""
    if to.format == "pdf" and to.folder:
        from whydoku.explain.document.pdf import pdf_bytes

        path = to.file or to.folder / f"{pages[0].name}.pdf"
        return {}, save({path.name: pdf_bytes(bound(pages), to.paper or "a4")}, path.parent, force=to.force)
    if to.file:
        page, *figures = _rendered([replace(bound(pages), name=to.file.stem)], to, embed, answers).items()
        files = dict([(to.file.name, page[1]), *figures])
    else:
        files = _rendered(pages, to, embed, answers)
    return files, save(files, to.folder, force=to.force) if to.folder else []


def _rendered(pages: Sequence[Page], to: Destination, embed: bool, answers: bool) -> dict[str, str]:
    """Each format is imported only when it is wanted: Jinja2 and rich are slow to load."""
    names = {page.name for page in pages if len(pages) > 1}
    if to.format == "html":
        from whydoku.explain.document.html import html_files

        return {name: text for page in pages for name, text in html_files(page, names, to.paper).items()}
    if to.format == "markdown":
        from whydoku.explain.document.markdown import markdown_files

        return {name: text for page in pages for name, text in markdown_files(page, names, embed=embed).items()}
    from whydoku.explain.document.terminal import page_lines
    from whydoku.explain.terminal.screen import Screen

    screen = Screen(io.StringIO(), width=_TEXT_WIDTH)
    texts = ("".join(f"{plain(line).rstrip()}\n" for line in page_lines(screen, p, unfolded=answers)) for p in pages)
    return {f"{page.name}.txt": text for page, text in zip(pages, texts, strict=True)}
