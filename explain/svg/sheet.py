"""A whole page as one picture: its figures one under another, each with its words."""

from collections.abc import Iterator, Sequence

from whydoku.explain.document import blocks as doc
from whydoku.explain.figure import Figure
from whydoku.explain.markup import Role, plain, tint
from whydoku.explain.story import Table
from whydoku.explain.svg.render import svg
from whydoku.explain.svg.shapes import number, rect, safe, text, text_width
from whydoku.explain.svg.style import figure_style
from whydoku.explain.terminal.screen import wrapped

_FONT, _LINE, _MARGIN, _COLUMNS = 16, 23, 12, 66


def sheet(page: doc.Page) -> str:
    parts, width, y = [], 0.0, float(_MARGIN)
    for piece in _pieces(page.blocks):
        if isinstance(piece, Figure):
            drawing = svg(piece, standalone=False)
            wide, high = map(float, drawing.partition('viewBox="0 0 ')[2].partition('"')[0].split())
            parts.append(f'<g transform="translate({_MARGIN} {number(y)})">{drawing}</g>')
            width, y = max(width, wide), y + high + _MARGIN
            continue
        style = "start bold" if piece == tint(plain(piece), Role.STRONG) else "start"
        for line in wrapped(plain(piece), _COLUMNS):
            parts.append(text(_MARGIN, y + _LINE / 2, line, _FONT, style))
            width, y = max(width, text_width(line, _FONT)), y + _LINE
        y += _MARGIN / 2
    wide_text, high_text = number(width + 2 * _MARGIN), number(y + _MARGIN)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="fig" viewBox="0 0 {wide_text} {high_text}" '
        f'width="{wide_text}" height="{high_text}"><title>{safe(page.title)}</title><style>{figure_style()}</style>'
        f"{rect(0, 0, width + 2 * _MARGIN, y + _MARGIN, 'paper')}{''.join(parts)}</svg>\n"
    )


def _pieces(blocks: Sequence[doc.Block]) -> Iterator[Figure | str]:
    for block in doc.every_block(blocks):
        match block:
            case doc.Illustrated(figure):
                yield from (figure, figure.caption) if figure.caption else [figure]
            case doc.Section(_, title) | doc.Heading(title) | doc.Aside(title) | doc.Folded(title) if title:
                yield tint(plain(title), Role.STRONG)
            case doc.Paragraph(words, depth):
                yield f"- {words}" if depth else words
            case doc.Note(words) | doc.Code(words):
                yield words
            case doc.Item(label, words):
                yield f"{label.strip()} {words}"
            case Table(headings, rows):
                yield from (" | ".join(row) for row in (headings, *rows))
