"""A report as a file of its own, with its steps drawn."""

from collections.abc import Iterable
from pathlib import Path

from whydoku.explain.document.blocks import Block, Page
from whydoku.explain.tutorials.saving import save
from whydoku.grid.errors import InputError

ENDINGS = (".html", ".htm", ".md", ".markdown", ".svg")


def check_ending(path: Path) -> None:
    if path.suffix.lower() not in ENDINGS:
        raise InputError("hint.out.ending", path=path)


def write_report(blocks: Iterable[Block], title: str, lang: str, path: Path, *, force: bool) -> list[Path]:
    """Markdown has its figures in a folder beside it."""
    page, ending = Page(path.stem, title, lang, list(blocks)), path.suffix.lower()
    if ending == ".svg":
        from whydoku.explain.svg.sheet import sheet

        files = {path.name: sheet(page)}
    elif ending.startswith(".htm"):
        from whydoku.explain.document.html import html_files

        files = html_files(page, ())
    else:
        from whydoku.explain.document.markdown import markdown_files

        files = markdown_files(page, (), embed=False)
    first, *figures = files
    return save({path.name: files[first]} | {name: files[name] for name in figures}, path.parent, force=force)
