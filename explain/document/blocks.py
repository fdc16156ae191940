"""A page as blocks, which every format renders. All text in it is tinted text, and not yet escaped.

Blocks are named tuples because every command loads them, and a dataclass takes a millisecond to define.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from whydoku.explain.figure import Figure
from whydoku.explain.story import Table


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    text: str
    depth: int = 0  # more than 0 makes it an item of a list, nested that deep


class Item(NamedTuple):
    """A line that hangs from a label, such as its number. One that is `whole` is not wrapped."""

    label: str
    text: str
    whole: bool = False


class Note(NamedTuple):
    """Small print."""

    text: str


class Code(NamedTuple):
    text: str


class Ref(NamedTuple):
    """The name of another page. It is a link if that page is written too."""

    text: str
    page: str
    exercises: Sequence[str] = ()  # the ids of those on that page, so that progress can be shown


class Refs(NamedTuple):
    label: str
    refs: Sequence[Ref]


class Entries(NamedTuple):
    """Terms, each with a line about it."""

    entries: Sequence[tuple[str | Ref, str]]


class Illustrated(NamedTuple):
    """A figure and the words that go beside it."""

    figure: Figure
    blocks: Sequence["Block"] = ()
    words_first: bool = False  # where they cannot stand side by side


class Slides(NamedTuple):
    """An argument built up picture by picture."""

    slides: Sequence[Illustrated]


class Folded(NamedTuple):
    """Hidden until asked for. In print, one with an `answer_to` goes to the back of the page."""

    summary: str
    blocks: Sequence["Block"]
    answer_to: str = ""


class Aside(NamedTuple):
    """Background that interrupts a walkthrough."""

    title: str
    blocks: Sequence["Block"]


class Section(NamedTuple):
    """Blocks that are read as one, such as a step. A terminal puts no blank line between them."""

    blocks: Sequence["Block"]
    title: str = ""


class Exercise(NamedTuple):
    """A question, and the hint and answer folded below it. A browser also judges attempts by its `answer_key`."""

    id: str  # the same wherever the same question is asked
    title: str
    posed: Illustrated
    folded: Sequence["Block"]
    answer_key: Callable[[], dict[str, Any] | None]  # worked out only for the formats that can use it

    @property
    def blocks(self) -> Sequence["Block"]:
        return [Heading(self.title, 3), self.posed, *self.folded]


class Gallery(NamedTuple):
    """Figures in rows, sized so that this many columns and rows fill a printed page."""

    blocks: Sequence[Illustrated]
    columns: int
    rows: int


class Part(NamedTuple):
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
