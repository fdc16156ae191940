import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from whydoku.api.arguments import type_checked
from whydoku.api.loading import Source
from whydoku.api.publishing import destination, publish, puzzles_of, signed
from whydoku.api.results import record
from whydoku.api.solve import solve
from whydoku.explain.catalogue import catalogue
from whydoku.explain.document.blocks import Page, bound
from whydoku.explain.tutorials.course import Progress, chapters, chosen_pages, course_pages, unit_named
from whydoku.explain.tutorials.lesson import lesson_page
from whydoku.explain.tutorials.rules import rule_lesson, rule_lesson_names
from whydoku.explain.tutorials.supply import MOST_EXERCISES, USUAL, Order, mined
from whydoku.explain.tutorials.walkthrough import walkthrough_page
from whydoku.grid.errors import InputError
from whydoku.grid.puzzle import Puzzle
from whydoku.puzzles import bundled
from whydoku.techniques.registry import Names, Technique, named, select

FORMATS = ("text", "markdown", "html", "pdf")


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
        """The lesson, the walkthrough, or the index of the course. A PDF has none."""
        return next(iter(self.files.values()), "")

    def to_json(self) -> dict[str, Any]:
        written = list(map(str, self.written))
        return record(status=self.status, title=self.title, text=None if written else self.text, files=written or None)


@type_checked
def tutorial(
    technique: str | None = None,
    *,
    puzzle: Source | None = None,
    all: bool = False,
    unit: str | None = None,
    exercises: int | None = None,
    seed: int | None = None,
    puzzles: Source | Iterable[Puzzle] | None = None,
    title: str | None = None,
    author: str | None = None,
    paper: str | None = None,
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
    """The lesson on a `technique` (or several, joined by commas), a `unit`, `all` of the course, or a `puzzle`'s solve.

    `format` is "text", "markdown", "html" or "pdf". `out` is a folder to write into, or one file whose ending gives the
    format. If any of the files is there already, nothing is written unless `force` is set. Text hides what the other
    formats fold, unless `answers` is set. `techniques`, `without` and `timeout` apply to solving the `puzzle`.

    The name of a variant rule, such as "whispers", gives its lesson. A lesson on a technique
    has this many `exercises`, from your own `puzzles` where they hold the technique. A `seed` gives others.
    """
    catalogue(lang)
    if (technique is not None) + (puzzle is not None) + (unit is not None) + all != 1:
        raise InputError("tutorial.error.what")
    if puzzle is not None and any(each is not None for each in (exercises, seed, puzzles)):
        raise InputError("tutorial.error.lessons-only")
    to, status = destination(out, format, FORMATS, "html" if all else "text", paper, force), None
    if puzzle is not None:
        page, status = walkthrough(puzzle, techniques=techniques, without=without, timeout=timeout, lang=lang)
        pages = [page]
    else:
        pages = lesson_pages(
            technique, unit, exercises=exercises, seed=seed, puzzles=puzzles, lang=lang, progress=progress
        )
    pages = signed(pages, title, author)
    alone = out is None and not all  # one text must hold everything
    if to.folder and isinstance(puzzle, str | os.PathLike) and os.path.isfile(puzzle):
        for path in [to.file] if to.file else to.folder.glob(f"{pages[0].name}.*"):
            if path.exists() and path.samefile(puzzle):
                raise InputError("usage.overwrites-input", path=path)
    files, written = publish([bound(pages)] if alone else pages, to, embed=alone, answers=answers)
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


def lesson_pages(
    names: str | None,
    unit: str | None = None,
    *,
    exercises: int | None = None,
    seed: int | None = None,
    puzzles: Source | Iterable[Puzzle] | None = None,
    lang: str,
    progress: Progress | None = None,
) -> list[Page]:
    """For one technique or a list of them, for a variant rule, for a unit, or else for the whole course."""
    count = USUAL.exercises if exercises is None else exercises
    if type(count) is not int or not 0 <= count <= MOST_EXERCISES:
        raise InputError("tutorial.error.exercises", most=MOST_EXERCISES)
    if names is not None and names in rule_lesson_names():
        if seed is not None or puzzles is not None:
            raise InputError("tutorial.error.rule-exercises")
        return [rule_lesson(names, lang, Order(count), walkthrough(Path(bundled()[names]), lang=lang)[0])]
    if names is None:
        unit = None if unit is None else unit_named(str(unit))
        chosen = [technique for name, own in chapters().items() if unit in (None, name) for technique in own]
    elif "," in names.strip(", "):
        chosen = list(select(names))
    else:
        chosen = [one_technique(names.strip(", "))]
    # One more than a lesson takes is left for the mixed exercises.
    own = None if puzzles is None else mined(puzzles_of(puzzles), chosen, count + (len(chosen) > 1))
    order = Order(count, seed, own)
    if names is None:
        return course_pages(lang, progress, order, unit)
    return chosen_pages(chosen, lang, progress, order) if chosen[1:] else [lesson_page(chosen[0], lang, order)]
