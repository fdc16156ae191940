import os
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from math import inf
from pathlib import Path
from typing import Any

from whydoku.api.arguments import type_checked
from whydoku.api.generate import DEFAULT_TIMEOUT
from whydoku.api.loading import Source
from whydoku.api.publishing import destination, publish, puzzles_of, signed
from whydoku.api.rate import rate
from whydoku.api.results import record
from whydoku.explain.catalogue import catalogue
from whydoku.explain.tutorials.workbook import ARRANGEMENTS, Entry, staged_hints, workbook_page
from whydoku.grid.clock import OutOfTime, time_limit
from whydoku.grid.errors import InputError
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.batch import Lost, ordered_map
from whydoku.solving.generation.random_variants import kinds_named
from whydoku.solving.generation.to_order import WHOLE_KINDS, goal_in_band, make_of_kind, make_puzzle
from whydoku.solving.paths.path import find_path
from whydoku.solving.rating.bands import BANDS
from whydoku.solving.survey import survey
from whydoku.techniques.registry import select

FORMATS = ("html", "pdf")
_USUAL_COUNT = 40
# The minutes that a new classic puzzle of each level may take, so that levels and efforts rise together.
_EFFORTS = {"easy": (0, 5.5), "medium": (5.5, 8.5), "hard": (8.5, 12), "expert": (12, 20), "master": (20, inf)}


@dataclass(frozen=True)
class Book:
    """`puzzles` and their `efforts` are in the book's order. `left_out` says which were not usable, and why."""

    title: str
    puzzles: list[Puzzle] = field(repr=False)
    efforts: list[float | None] = field(repr=False)
    text: str = field(repr=False)  # the HTML; empty for a PDF
    written: list[Path]
    seed: int | None = None
    left_out: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        files, count = list(map(str, self.written)), len(self.puzzles)
        text = None if files else self.text
        return record(title=self.title, files=files, text=text, count=count, seed=self.seed, left_out=self.left_out)


@type_checked
def book(
    puzzles: Source | Iterable[Puzzle] | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    levels: str | Sequence[str] | None = None,
    count: int | None = None,
    kind: str | None = None,
    size: int | None = None,
    seed: int | None = None,
    per_page: int | None = None,
    paper: str = "a4",
    title: str | None = None,
    author: str | None = None,
    force: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
    jobs: int | None = 1,
    lang: str = "en",
    progress: Callable[[int, int | None], None] | None = None,
) -> Book:
    """A workbook in order of effort, with hints and solutions at the back. `out` ends in .html or .pdf.

    It takes the first `count` of the `puzzles` that are in the `levels`; by default all. Without `puzzles` it makes
    40 new ones in four levels. `kind` and `size` ask for others than classic 9x9. `timeout` is for each puzzle.
    """
    say, wanted = catalogue(lang), _levels(levels)
    if count is not None and (count < 1 or count != int(count)):
        raise InputError("usage.positive", name="count")
    if per_page is not None and per_page not in tuple(ARRANGEMENTS):
        raise InputError("book.per-page", known=", ".join(map(str, ARRANGEMENTS)))
    if puzzles is not None and (kind, size, seed) != (None, None, None):
        raise InputError("book.new-only")
    to = destination(out, None, FORMATS, "html", paper, force)
    if puzzles is None:
        seed = secrets.randbelow(10**9) if seed is None else seed
        # A variant that needs an expert's techniques seldom turns up by chance.
        classic = _kind(kind, size) == ("plain", 9)
        count, wanted = int(count or _USUAL_COUNT), wanted or BANDS[: 4 if classic else 3]
        orders = [(wanted[at * len(wanted) // count], f"{seed}:{at}") for at in range(count)]
        results = ordered_map(partial(_made, *_kind(kind, size), timeout, lang), orders, jobs=jobs)
    else:
        results = ordered_map(partial(_entry, timeout, lang), puzzles_of(puzzles), jobs=jobs)
    left_out: list[str] = []

    def usable() -> Iterator[Entry]:
        for number, result in enumerate(results, 1):
            if progress:
                progress(number, count)
            if not isinstance(result, Entry):
                reason = result.cause if isinstance(result, Lost) else result
                left_out.append(say("book.left-out", number=number, reason=reason))
            elif not wanted or result.band in wanted:
                yield result

    entries = list(islice(usable(), count and int(count)))
    results.close()
    if not entries:
        raise InputError("book.none-usable", reason=left_out[0]) if left_out else InputError("book.empty")
    entries.sort(key=lambda entry: inf if entry.effort is None else entry.effort)
    pages = signed([workbook_page(entries, per_page, lang)], title, author)
    files, written = publish(pages, to)
    ordered, efforts = [entry.puzzle for entry in entries], [entry.effort for entry in entries]
    return Book(pages[0].title, ordered, efforts, "".join(files.values()), written, seed, left_out)


def _levels(levels: str | Sequence[str] | None) -> Sequence[str]:
    joined = ",".join(map(str, levels)) if isinstance(levels, list | tuple) else str(levels or "")
    names = [name.strip().lower() for name in joined.split(",") if name.strip()]
    for name in names:
        if name not in BANDS:
            raise InputError("generate.unknown", name="level", value=name, known=", ".join(BANDS))
    return [band for band in BANDS if band in names]


def _kind(kind: str | None, size: int | None) -> tuple[str, int]:
    if kind not in (None, *WHOLE_KINDS):
        kinds_named(str(kind))
    if size not in (None, 4, 6, 9):
        raise InputError("generate.unknown", name="size", value=size, known="4, 6, 9")
    return kind or "plain", size or (6 if kind in ("kenken", "futoshiki") else 9)


def _made(kind: str, size: int, timeout: float | None, lang: str, order: tuple[str, str]) -> Entry | str:
    band, seed = order
    goal = goal_in_band(band, select())
    try:
        with time_limit(timeout):
            if (kind, size) == ("plain", 9):
                puzzle = make_puzzle(seed, "rotational", goal._replace(effort=_EFFORTS.get(band)))
            else:
                puzzle = make_of_kind(seed, kind, size, goal)
    except OutOfTime:
        raise InputError("book.not-found", level=band, seconds=f"{timeout:g}") from None
    return _entry(timeout, lang, puzzle)


def _entry(timeout: float | None, lang: str, puzzle: Puzzle) -> Entry | str:
    """Or why the puzzle cannot go in a book."""
    rating = rate(puzzle, timeout=timeout, lang=lang)
    if rating.band is None:
        return rating.reason or ""
    try:
        with time_limit(timeout):
            surveyed = survey(puzzle)
            hints = staged_hints(find_path(puzzle, surveyed, select()).steps, lang)
    except OutOfTime:
        return catalogue(lang)("outcome.out-of-time")
    return Entry(puzzle, rating.band, rating.effort, surveyed.solutions[0], hints)
