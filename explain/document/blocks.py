"""A page as blocks, which every format renders. All text in it is tinted text, and not yet escaped."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from whydoku.explain.figure import Figure
from whydoku.explain.story import Table


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str
    depth: int = 0  # more than 0 makes it an item of a list, nested that deep


@dataclass(frozen=True)
class Item:
    """A line that hangs from a label, such as its number. One that is `whole` is not wrapped."""

    label: str
    text: str
    whole: bool = False


@dataclass(frozen=True)
class Note:
    """Small print."""

    text: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Ref:
    """The name of another page. It is a link if that page is written too."""

    text: str
    page: str
    exercises: Sequence[str] = ()  # the ids of those on that page, so that progress can be shown


@dataclass(frozen=True)
class Refs:
    label: str
    refs: Sequence[Ref]


@dataclass(frozen=True)
class Entries:
    """Terms, each with a line about it."""

    entries: Sequence[tuple[str | Ref, str]]


@dataclass(frozen=True)
class Illustrated:
    """A figure and the words that go beside it."""

    figure: Figure
    blocks: Sequence["Block"] = ()
    words_first: bool = False  # where they cannot stand side by side


@dataclass(frozen=True)
class Slides:
    """An argument built up picture by picture."""

    slides: Sequence[Illustrated]


@dataclass(frozen=True)
class Folded:
    """Hidden until asked for. In print, one with an `answer_to` goes to the back of the page."""

    summary: str
    blocks: Sequence["Block"]
    answer_to: str = ""


@dataclass(frozen=True)
class Aside:
    """Background that interrupts a walkthrough."""

    title: str
    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Section:
    """Blocks that are read as one, such as a step. A terminal puts no blank line between them."""

    blocks: Sequence["Block"]
    title: str = ""


@dataclass(frozen=True)
class Exercise:
    """A question, and the hint and answer folded below it. A browser also judges attempts by its `answer_key`."""

    id: str  # the same wherever the same question is asked
    title: str
    posed: Illustrated
    folded: Sequence["Block"]
    answer_key: Callable[[], dict[str, Any] | None]  # worked out only for the formats that can use it

    @property
    def blocks(self) -> Sequence["Block"]:
        return [Heading(self.title, 3), self.posed, *self.folded]


@dataclass(frozen=True)
class Gallery:
    """Figures in rows, sized so that this many columns and rows fill a printed page."""

    blocks: Sequence[Illustrated]
    columns: int
    rows: int


@dataclass(frozen=True)
class Part:
    """What could be a page of its own, within a longer one. In print it starts a sheet, and has its own answers."""

    name: str
    title: str
    blocks: Sequence["Block"]


_Line = Heading | Paragraph | Item | Note | Code | Table | Refs | Entries
_Nest = Illustrated | Folded | Aside | Section | Exercise | Gallery | Part
Block = _Line | _Nest | Slides


@dataclass(frozen=True)
class Page:
    name: str  # of its file, without the ending
    title: str
    lang: str
    blocks: Sequence[Block]
    navigation: Sequence[Ref] = ()
    author: str = ""


def bound(pages: Sequence[Page]) -> Page:
    """Several pages as one, in which the first leads to the others."""
    first, *rest = pages
    parts = [Part(page.name, page.title, page.blocks) for page in rest]
    return Page(first.name, first.title, first.lang, [*first.blocks, *parts], author=first.author)


def every_block(blocks: Sequence[Block]) -> Iterator[Block]:
    """In reading order, nested ones included."""
    for block in blocks:
        yield block
        if isinstance(block, Slides):
            yield from every_block(block.slides)
        elif isinstance(block, _Nest):
            yield from every_block(block.blocks)


def paragraphs(text: str) -> list[Block]:
    return [Paragraph(" ".join(part.split())) for part in text.split("\n\n") if part.strip()]
