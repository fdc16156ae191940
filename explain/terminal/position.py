"""A figure of any kind of puzzle, with a legend for its marks."""

from whydoku.explain.figure import Figure
from whydoku.explain.markup import Role, tint
from whydoku.explain.story import Picture
from whydoku.explain.terminal.board import MARKS, draw_board, marked
from whydoku.explain.terminal.screen import Screen, wrapped
from whydoku.grid.state import State

_NO_CANDIDATE, _BLANK = tint("!", Role.REMOVED), tint(".", Role.FAINT)


def _position_lines(screen: Screen, state: State, picture: Picture, candidates: bool) -> list[str]:
    if not state.layout.size:
        from whydoku.explain.terminal.variables import draw_variables

        return draw_variables(state, picture, width=screen.width, ascii=screen.ascii)
    return draw_board(state, picture, width=screen.width, ascii=screen.ascii, candidates=candidates)


def legend_lines(screen: Screen, figure: Figure) -> list[str]:
    """Each mark in the picture, shown on one of its own digits."""
    words, picture = figure.words, figure.picture
    samples = {role: candidate for candidate, role in reversed(picture.marks.items())}

    def sample(role: Role) -> str:
        layout = words.layout
        if layout.size:
            return marked(words.digits(1 << samples[role]), role)
        from whydoku.explain.terminal.variables import marked_value, tick

        if any(house.kind == "category" for house in layout.houses_of[layout.cell_of[samples[role]]]):
            return tick(role, screen.ascii)
        return marked_value(words.digits(1 << samples[role]), role, screen.ascii)

    entries = [f"{sample(role)} {figure.meaning(role)}" for role in MARKS if role in samples]
    return wrapped("   ".join(entries), screen.width, "   ", "   ") if entries else []


def figure_lines(screen: Screen, figure: Figure) -> list[str]:
    layout = figure.words.layout  # with the reader's names
    state = State(layout, figure.state.live, figure.state.placed)
    some = layout.size and figure.only is not None
    if some:
        state = State(layout, figure.drawn, state.placed & figure.drawn)
    lines = _position_lines(screen, state, figure.picture, figure.pencil_marks and not (some and not state.open))
    if some:
        lines = [line.replace(_NO_CANDIDATE, _BLANK) for line in lines]  # those cells are left out, not dead ends
    lines += legend_lines(screen, figure)
    return lines + (
        wrapped(tint(figure.caption, Role.FAINT), screen.prose_width, "   ", "   ") if figure.caption else []
    )
