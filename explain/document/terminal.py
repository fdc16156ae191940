"""A page as tinted lines for the terminal."""

from collections.abc import Iterator, Sequence

from whydoku.explain.catalogue import Catalogue, catalogue
from whydoku.explain.document import blocks as doc
from whydoku.explain.figure import Figure
from whydoku.explain.markup import Role, tint
from whydoku.explain.story import Table
from whydoku.explain.terminal.position import legend_lines, position_lines
from whydoku.explain.terminal.screen import Screen, width_of, wrapped
from whydoku.explain.terminal.steps import table_lines
from whydoku.grid.state import State

_NO_CANDIDATE, _BLANK = tint("!", Role.REMOVED), tint(".", Role.FAINT)


def page_lines(screen: Screen, page: doc.Page, *, unfolded: bool) -> list[str]:
    say = catalogue(page.lang)
    lines = block_lines(screen, [doc.Heading(page.title, 1), *page.blocks], say, unfolded=unfolded)
    if not unfolded and any(isinstance(block, doc.Folded) for block in doc.every_block(page.blocks)):
        lines += wrapped(tint(say("tutorial.unfold"), Role.FAINT), screen.prose_width)
    return lines


def block_lines(screen: Screen, blocks: Sequence[doc.Block], say: Catalogue, *, unfolded: bool = False) -> list[str]:
    """Each block is followed by a blank line, except within a list."""
    lines: list[str] = []
    listing = False
    for block in blocks:
        item = isinstance(block, doc.Paragraph) and block.depth > 0
        if item and listing:
            lines.pop()
        lines += _lines(screen, block, say, unfolded)
        lines += [""] if lines and lines[-1] else []
        listing = item
    return lines


def figure_lines(screen: Screen, figure: Figure) -> list[str]:
    state, layout = figure.state, figure.state.layout
    if layout.size:
        state = State(layout, figure.drawn, state.placed & figure.drawn)
    lines = position_lines(screen, state, figure.picture, candidates=bool(state.open))
    if layout.size and figure.only is not None:
        lines = [line.replace(_NO_CANDIDATE, _BLANK) for line in lines]  # those cells are left out, not dead ends
    lines += legend_lines(screen, figure.words, figure.picture, figure.legend)
    return lines + (
        wrapped(tint(figure.caption, Role.FAINT), screen.prose_width, "   ", "   ") if figure.caption else []
    )


def _lines(screen: Screen, block: doc.Block, say: Catalogue, unfolded: bool) -> Iterator[str]:
    width = screen.prose_width
    match block:
        case doc.Heading(text, level):
            yield from wrapped(tint(text, Role.STRONG), width)
            if level < 3:
                yield tint("=-"[level - 1] * min(width_of(text), width), Role.FAINT)
        case doc.Paragraph(text, depth):
            indent = "  " * min(depth, width // 4)
            yield from wrapped(text, width, indent[2:] + "- " if depth else "", indent)
        case doc.Note(text):
            yield from wrapped(tint(text, Role.FAINT), width)
        case doc.Code(text):
            yield from wrapped(text, screen.width, "  ", "    ")
        case Table():
            yield from table_lines(block)
        case doc.Refs(label, refs):
            names = say("common.comma").join(ref.text for ref in refs)
            yield from wrapped(tint(label + say("common.space") + names, Role.FAINT), width)
        case doc.Entries(entries):
            for term, text in entries:
                name = tint(term if isinstance(term, str) else term.text, Role.STRONG)
                yield from wrapped(name + say("tutorial.colon") + text, width, "- ", "  ")
        case doc.Illustrated(figure, blocks, words_first):
            words, shown = block_lines(screen, blocks, say, unfolded=unfolded), [*figure_lines(screen, figure), ""]
            yield from words + shown if words_first else shown + words
        case doc.Slides(slides):
            for number, slide in enumerate(slides, 1):
                yield tint(say("tutorial.slide", number=number, count=len(slides)), Role.STRONG)
                yield from _lines(screen, slide, say, unfolded)
        case doc.Folded(summary) if not unfolded:
            yield from wrapped(tint(f"[+] {summary}", Role.FAINT), width)
        case doc.Folded(title, blocks) | doc.Aside(title, blocks):
            yield from wrapped(tint(title, Role.STRONG), width)
            yield from block_lines(screen, blocks, say, unfolded=unfolded)
