"""Blocks as tinted lines for the terminal."""

from collections.abc import Iterable, Iterator, Sequence

from whydoku.explain.catalogue import Catalogue, catalogue
from whydoku.explain.document import blocks as doc
from whydoku.explain.markup import Role, tint
from whydoku.explain.story import Table
from whydoku.explain.terminal.screen import Screen, width_of, wrapped
from whydoku.explain.terminal.tables import table_lines


def page_lines(screen: Screen, page: doc.Page, *, unfolded: bool) -> list[str]:
    say = catalogue(page.lang)
    author = [doc.Note(page.author)] if page.author else []
    lines = block_lines(screen, [doc.Heading(page.title, 1), *author, *page.blocks], say, unfolded=unfolded)
    if not unfolded and any(isinstance(block, doc.Folded) for block in doc.every_block(page.blocks)):
        lines += wrapped(tint(say("tutorial.unfold"), Role.FAINT), screen.prose_width)
    return lines


def print_blocks(screen: Screen, blocks: Iterable[doc.Block], lang: str) -> None:
    """Each is printed as soon as it is laid out, with a blank line between."""
    gap: list[str] = []
    for block in blocks:
        if lines := block_lines(screen, [block], catalogue(lang), tight=True):
            screen.lines(gap + lines)
            gap = [""]


def block_lines(
    screen: Screen, blocks: Sequence[doc.Block], say: Catalogue, *, unfolded: bool = False, tight: bool = False
) -> list[str]:
    """Each block is followed by a blank line, unless they are `tight` or within a list."""
    lines: list[str] = []
    listing = False
    for block in blocks:
        item = isinstance(block, doc.Paragraph) and block.depth > 0
        if item and listing and not tight:
            lines.pop()
        lines += _lines(screen, block, say, unfolded, tight)
        lines += [""] if lines and lines[-1] and not tight else []
        listing = item
    return lines


def _lines(screen: Screen, block: doc.Block, say: Catalogue, unfolded: bool, tight: bool) -> Iterator[str]:
    width = screen.prose_width
    match block:
        case doc.Heading(text, level):
            yield from wrapped(tint(text, Role.STRONG), width)
            if level < 3:
                yield tint("=-"[level - 1] * min(width_of(text), width), Role.FAINT)
        case doc.Paragraph(text, depth):
            indent = "  " * min(depth, width // 4)
            yield from wrapped(text, width, indent[2:] + "- " if depth else "", indent)
        case doc.Item(label, text, whole):
            yield from [f"{label} {text}"] if whole else wrapped(text, width, f"{label} ", " " * (width_of(label) + 1))
        case doc.Section(blocks, title):
            yield from wrapped(tint(title, Role.STRONG), width) if title else ()
            yield from block_lines(screen, blocks, say, unfolded=unfolded, tight=True)
        case doc.Exercise() | doc.Gallery():
            yield from block_lines(screen, block.blocks, say, unfolded=unfolded, tight=tight)
        case doc.Part(_, title, blocks):
            yield from block_lines(screen, [doc.Heading(title, 1), *blocks], say, unfolded=unfolded, tight=tight)
        case doc.Note(text):
            yield from wrapped(tint(text, Role.FAINT), width)
        case doc.Code(text):
            yield from wrapped(text, screen.width, "  ", "    ")
        case Table():
            yield from table_lines(block, width=screen.width)
        case doc.Refs(label, refs):
            names = say("common.comma").join(ref.text for ref in refs)
            yield from wrapped(tint(label + say("common.space") + names, Role.FAINT), width)
        case doc.Entries(entries):
            for term, text in entries:
                name = tint(term if isinstance(term, str) else term.text, Role.STRONG)
                yield from wrapped(name + say("tutorial.colon") + text, width, "- ", "  ")
        case doc.Illustrated(figure, blocks, words_first):
            from whydoku.explain.terminal.position import figure_lines  # most hints draw nothing

            words = block_lines(screen, blocks, say, unfolded=unfolded, tight=tight)
            shown = figure_lines(screen, figure) + [""] * (not tight)
            yield from words + shown if words_first else shown + words
        case doc.Slides(slides):
            for number, slide in enumerate(slides, 1):
                yield tint(say("tutorial.slide", number=number, count=len(slides)), Role.STRONG)
                yield from _lines(screen, slide, say, unfolded, tight)
        case doc.Folded(summary) if not unfolded:
            yield from wrapped(tint(f"[+] {summary}", Role.FAINT), width)
        case doc.Folded(title, blocks) | doc.Aside(title, blocks):
            yield from wrapped(tint(title, Role.STRONG), width)
            yield from block_lines(screen, blocks, say, unfolded=unfolded)
