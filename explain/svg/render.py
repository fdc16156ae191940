"""A whole figure: the position, and under it a key to its marks."""

from collections.abc import Callable, Iterator
from functools import partial

from whydoku.explain.figure import Figure, puzzle_figure
from whydoku.explain.markup import Role, plain
from whydoku.explain.svg.grid import GridDrawer, slash
from whydoku.explain.svg.shapes import Spot, arrow, mark, number, rect, safe, text, text_width
from whydoku.explain.svg.style import figure_style
from whydoku.explain.svg.variables import VariablesDrawer
from whydoku.explain.words import words_for
from whydoku.grid.puzzle import Puzzle

_KEY_FONT = 17
_KEY_LINE = 27
_SAMPLE = 40
_NARROWEST = 340

_Sample = Callable[[float, float], str]


def svg(figure: Figure, *, standalone: bool = True) -> str:
    """A standalone figure carries its own style; the others take it from their page."""
    width, height, parts = (GridDrawer if figure.state.layout.size else VariablesDrawer)(figure).draw()
    key = list(_key(figure))
    width = max([width, _NARROWEST, *(_SAMPLE + text_width(meaning, _KEY_FONT) + 12 for _, meaning in key)])
    x = width
    for sample, meaning in key:
        wide = _SAMPLE + text_width(meaning, _KEY_FONT)
        if x + wide > width:
            x, height = 10, height + _KEY_LINE
        y = height - _KEY_LINE / 2
        parts += [sample(x + _SAMPLE / 2, y), text(x + _SAMPLE, y, meaning, _KEY_FONT, "start")]
        x += wide + 10
    wide_text, high_text = number(width), number(height + 4 * bool(key))
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="fig" viewBox="0 0 {wide_text} {high_text}" '
        f'width="{wide_text}" height="{high_text}" role="img" aria-label="{safe(description(figure))}">'
    )
    style = f"<style>{figure_style()}</style>" if standalone else ""
    return head + style + rect(0, 0, width, height + 4, "paper") + "".join(parts) + "</svg>\n"


def puzzle_svg(puzzle: Puzzle, lang: str) -> str:
    return svg(puzzle_figure(puzzle, words_for(puzzle.layout, lang)))


def description(figure: Figure) -> str:
    """For readers who cannot see the figure."""
    words, marks = figure.words, figure.picture.marks
    sentences = [plain(figure.caption) or words.say("tutorial.figure.position")]
    for role in Role:
        if marked := sum(1 << candidate for candidate in marks if marks[candidate] is role):
            cells = plain(words.cells(marked))
            sentences.append(words.say("tutorial.figure.marked", meaning=figure.meaning(role), cells=cells))
    return words.sentences(sentences)


def _key(figure: Figure) -> Iterator[tuple[_Sample, str]]:
    picture, say = figure.picture, figure.words.say
    roles = set(picture.marks.values())
    for role in Role:
        if role in roles:
            yield partial(_mark_sample, role), figure.meaning(role)
    for strong, name in ((True, "strong"), (False, "weak")):
        if figure.state.layout.size and any(link.strong == strong for link in picture.links):
            yield partial(_link_sample, strong), say[f"tutorial.figure.{name}"]
    if figure.large and figure.absent:
        yield slash, say("tutorial.figure.absent", digit=figure.words.digits(figure.absent))


def _mark_sample(role: Role, x: float, y: float) -> str:
    return mark(Spot(x + 5, y, 8, 8), role)


def _link_sample(strong: bool, x: float, y: float) -> str:
    return arrow(Spot(x - 15, y, 0, 0), Spot(x + 17, y, 0, 0), strong, bow=0)
