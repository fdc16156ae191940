"""A page as blocks, which every format renders. All text in it is tinted text, and not yet escaped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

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


Block = (
    Heading | Paragraph | Item | Note | Code | Table | Refs | Entries | Illustrated | Slides | Folded | Aside | Section
)


@dataclass(frozen=True)
class Page:
    name: str  # of its file, without the ending
    title: str
    lang: str
    blocks: Sequence[Block]
    navigation: Sequence[Ref] = ()


def every_block(blocks: Sequence[Block]) -> Iterator[Block]:
    """In reading order, nested ones included."""
    for block in blocks:
        yield block
        if isinstance(block, Slides):
            yield from every_block(block.slides)
        elif isinstance(block, Illustrated | Folded | Aside | Section):
            yield from every_block(block.blocks)


def paragraphs(text: str) -> list[Block]:
    return [Paragraph(" ".join(part.split())) for part in text.split("\n\n") if part.strip()]
