"""A page as Markdown, with its figures as SVG files beside it or inside it."""

import re
from base64 import b64encode
from collections.abc import Container, Iterator, Sequence
from html import escape
from itertools import groupby
from urllib.parse import quote

from whydoku.explain.catalogue import catalogue
from whydoku.explain.document import blocks as doc
from whydoku.explain.figure import Figure
from whydoku.explain.markup import Role, plain, spans
from whydoku.explain.story import Table
from whydoku.explain.svg.render import description, svg

_SPECIAL = re.compile(r"[\\`*_\[\]<>|&#~$]|(?<=^\d)[.)](?= )|^[-+=]")
_BOLD = (Role.STRONG, Role.REMOVED, Role.PLACED)


def markdown_files(page: doc.Page, pages: Container[str], *, embed: bool) -> dict[str, str]:
    """The page first, then its figures. With `embed` they are data in the page itself."""
    writer = _Writer(page, pages, embed)
    navigation = [" · ".join(map(writer.ref, page.navigation))] * bool(page.navigation)
    author = [escaped(page.author)] if page.author else []
    parts = [*navigation, f"# {escaped(page.title)}", *author, *writer.blocks(page.blocks), *navigation]
    if embed:
        for name, figure in writer.figures.items():
            parts.append(f"[{name}]: data:image/svg+xml;base64,{b64encode(figure.encode()).decode()}")
    return {f"{page.name}.md": "\n\n".join(parts) + "\n"} | ({} if embed else writer.figures)


def escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", plain(text))


def inline(text: str) -> str:
    parts = []
    for bold, run in groupby(spans(text), lambda span: span[1] in _BOLD):
        words = "".join(words for words, _ in run)
        # Beside punctuation, and most of all Chinese punctuation, asterisks may not be read as emphasis.
        edges = ("**", "**") if words[0].isalnum() and words[-1].isalnum() else ("<b>", "</b>")
        parts.append(escaped(words).join(edges) if bold else escaped(words))
    return "".join(parts)


class _Writer:
    def __init__(self, page: doc.Page, pages: Container[str], embed: bool) -> None:
        self.page = page
        self.pages = pages
        self.embed = embed
        self.say = catalogue(page.lang)
        self.parts = {block.name for block in page.blocks if isinstance(block, doc.Part)}
        self.figures: dict[str, str] = {}

    def ref(self, ref: doc.Ref | str) -> str:
        if isinstance(ref, str):
            return escaped(ref)
        if ref.page in self.parts:
            return f"[{escaped(ref.text)}](#{quote(ref.page)})"
        return f"[{escaped(ref.text)}]({quote(ref.page)}.md)" if ref.page in self.pages else escaped(ref.text)

    def blocks(self, blocks: Sequence[doc.Block]) -> Iterator[str]:
        for listed, run in groupby(blocks, lambda block: isinstance(block, doc.Paragraph) and block.depth > 0):
            if listed:
                yield _list([item for item in run if isinstance(item, doc.Paragraph)])
            else:
                yield from (part for block in run for part in self._block(block))

    def _block(self, block: doc.Block) -> Iterator[str]:
        match block:
            case doc.Heading(text, level):
                yield f"{'#' * level} {escaped(text)}"
            case doc.Paragraph(text) | doc.Note(text):
                yield inline(text)
            case doc.Item(label, text):
                yield inline(f"{label.strip()} {text}")
            case doc.Section(blocks, title):
                yield from self.blocks([*[doc.Heading(title)] * bool(title), *blocks])
            case doc.Exercise() | doc.Gallery():
                yield from self.blocks(block.blocks)
            case doc.Part(name, title, blocks):
                yield f'<a id="{escape(name)}"></a>'
                yield from self.blocks([doc.Heading(title, 1), *blocks])
            case doc.Code(text):
                fence = "`" * max(3, plain(text).count("`") + 1)
                yield f"{fence}\n{plain(text)}\n{fence}"
            case Table(headings, rows):
                lines = [map(inline, headings), ["---"] * len(headings), *(map(inline, row) for row in rows)]
                yield "\n".join(f"| {' | '.join(line)} |" for line in lines)
            case doc.Refs(label, refs):
                yield escaped(label) + self.say("common.space") + self.say("common.comma").join(map(self.ref, refs))
            case doc.Entries(entries):
                colon = self.say("tutorial.colon")
                yield "\n".join(f"- <b>{self.ref(term)}</b>{colon}{inline(text)}" for term, text in entries)
            case doc.Illustrated(figure, blocks, words_first):
                shown, words = self._figure(figure), list(self.blocks(blocks))
                yield from words + shown if words_first else shown + words
            case doc.Slides(slides):
                for number, slide in enumerate(slides, 1):
                    yield f"**{self.say('tutorial.slide', number=number, count=len(slides))}**"
                    yield from self._block(doc.Illustrated(slide.figure, slide.blocks, words_first=True))
            case doc.Folded(summary, blocks):
                yield f"<details>\n<summary>{escape(plain(summary))}</summary>"
                yield from self.blocks(blocks)
                yield "</details>"
            case doc.Aside(title, blocks):
                quoted = "\n\n".join([f"<b>{escaped(title)}</b>", *self.blocks(blocks)])
                yield "\n".join(f"> {line}".rstrip() for line in quoted.split("\n"))

    def _figure(self, figure: Figure) -> list[str]:
        name = f"figures/{self.page.name}-{len(self.figures) + 1}.svg"
        self.figures[name] = svg(figure)
        image = f"![{escaped(description(figure))}]" + (f"[{name}]" if self.embed else f"({quote(name)})")
        return [image] + [f"<i>{escaped(figure.caption)}</i>"] * bool(figure.caption)


def _list(items: Sequence[doc.Paragraph]) -> str:
    """An item may be only one level deeper than the one before, or it would be read as code."""
    lines, level, top = [], -1, min(item.depth for item in items)
    for item in items:
        level = min(item.depth - top, level + 1)
        lines.append(f"{'  ' * level}- {inline(item.text)}")
    return "\n".join(lines)
