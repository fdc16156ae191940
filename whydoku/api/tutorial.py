import io
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from whydoku.api.arguments import type_checked
from whydoku.api.loading import Source
from whydoku.api.results import record
from whydoku.api.solve import solve
from whydoku.explain.catalogue import catalogue
from whydoku.explain.document.blocks import Page
from whydoku.explain.markup import plain
from whydoku.explain.tutorials.course import course_pages
from whydoku.explain.tutorials.lesson import lesson_page
from whydoku.explain.tutorials.saving import save
from whydoku.explain.tutorials.walkthrough import walkthrough_page
from whydoku.grid.errors import InputError
from whydoku.techniques.registry import Names, Technique, named

FORMATS = ("text", "markdown", "html")
_ENDINGS = {".txt": "text", ".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html"}
_TEXT_WIDTH = 80


@dataclass(frozen=True)
class Tutorial:
    """`files` holds the text of each file by its relative path, with the page to open first.

    `written` lists the files that were saved. `status` is that of the solve behind a walkthrough.
    """

    title: str
    files: dict[str, str] = field(repr=False)
    written: list[Path] = field(default_factory=list, repr=False)
    status: str | None = None

    @property
    def text(self) -> str:
        """The lesson, the walkthrough, or the index of the course."""
        return next(iter(self.files.values()))

    def to_json(self) -> dict[str, Any]:
        written = list(map(str, self.written))
        return record(status=self.status, title=self.title, text=None if written else self.text, files=written or None)


@type_checked
def tutorial(
    technique: str | None = None,
    *,
    puzzle: Source | None = None,
    all: bool = False,
    format: str | None = None,
    out: str | os.PathLike[str] | None = None,
    force: bool = False,
    answers: bool = False,
    techniques: Names = None,
    without: Names = None,
    timeout: float | None = None,
    lang: str = "en",
    progress: Callable[[int, int], None] | None = None,
) -> Tutorial:
    """The lesson on a `technique`, the walkthrough of a `puzzle`, or with `all` the whole course.

    `format` is "text", "markdown" or "html". `out` is a folder to write into, or for one page a file whose ending gives
    the format. If any of the files is there already, nothing is written unless `force` is set. Text hides what the
    other formats fold, unless `answers` is set. `techniques`, `without` and `timeout` apply to solving the `puzzle`.
    """
    catalogue(lang)
    if (technique is not None) + (puzzle is not None) + all != 1:
        raise InputError("tutorial.error.what")
    target = None if out is None else Path(out)
    file = target if target and not all and target.suffix.lower() in _ENDINGS and not target.is_dir() else None
    implied = _ENDINGS[file.suffix.lower()] if file else "html" if target or all else "text"
    format = format or implied
    if format not in FORMATS:
        raise InputError("usage.format", name=format, known=", ".join(FORMATS))
    if file and format != implied:
        raise InputError("tutorial.error.ending", path=file, format=format)

    status = None
    if puzzle is not None:
        page, status = walkthrough(puzzle, techniques=techniques, without=without, timeout=timeout, lang=lang)
        pages = [page]
    else:
        pages = course_pages(lang, progress) if technique is None else [lesson_page(one_technique(technique), lang)]
    files = _rendered([replace(pages[0], name=file.stem)] if file else pages, format, not (target or all), answers)
    if file:
        files = {file.name if not index else name: text for index, (name, text) in enumerate(files.items())}
    written = save(files, target.parent if file else target, force=force) if target else []
    return Tutorial(pages[0].title, files, written, status)


def one_technique(name: str) -> Technique:
    first, *more = found = named(name, whole_families=True)
    if more:
        raise InputError("tutorial.error.several", name=name, known=", ".join(technique.id for technique in found))
    return first


def walkthrough(puzzle: Source, *, lang: str, **settings: Any) -> tuple[Page, str]:
    """The page, and the status of the solve."""
    result = solve(puzzle, lang=lang, **settings)
    caveat = result.reason or (result.steps[-1].text if result.searched else "")
    steps, solutions = result._path.steps if result._path else [], result._survey.solutions if result._survey else []
    return walkthrough_page(result.puzzle, steps, solutions, caveat, lang), result.status


def _rendered(pages: Sequence[Page], format: str, embed: bool, answers: bool) -> dict[str, str]:
    """Each format is imported only when it is wanted: Jinja2 and rich are slow to load."""
    names = {page.name for page in pages if len(pages) > 1}
    if format == "html":
        from whydoku.explain.document.html import html_files

        return {name: text for page in pages for name, text in html_files(page, names).items()}
    if format == "markdown":
        from whydoku.explain.document.markdown import markdown_files

        return {name: text for page in pages for name, text in markdown_files(page, names, embed=embed).items()}
    from whydoku.explain.document.terminal import page_lines
    from whydoku.explain.terminal.screen import Screen

    screen = Screen(io.StringIO(), width=_TEXT_WIDTH)
    texts = ("".join(f"{plain(line).rstrip()}\n" for line in page_lines(screen, p, unfolded=answers)) for p in pages)
    return {f"{page.name}.txt": text for page, text in zip(pages, texts, strict=True)}
