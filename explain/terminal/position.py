"""A position of any kind of puzzle, with a legend for its marks."""

from collections.abc import Mapping

from whydoku.explain.markup import Role
from whydoku.explain.rules import clue_text
from whydoku.explain.story import Picture
from whydoku.explain.terminal.board import MARKS, draw_board, marked
from whydoku.explain.terminal.screen import Screen, wrapped
from whydoku.explain.words import Words
from whydoku.grid.bits import members
from whydoku.grid.state import State

_LONGEST_CLUE = 2_000


def position_lines(
    screen: Screen, state: State, picture: Picture | None = None, *, candidates: bool = True
) -> list[str]:
    if not state.layout.size:
        from whydoku.explain.terminal.variables import draw_variables

        return draw_variables(state, picture or Picture(), width=screen.width, ascii=screen.ascii)
    return draw_board(state, picture or Picture(), width=screen.width, ascii=screen.ascii, candidates=candidates)


def legend_lines(screen: Screen, words: Words, picture: Picture, keys: Mapping[Role, str]) -> list[str]:
    """Each mark in the picture, shown on one of its own digits. `keys` overrides the usual words."""
    samples = {role: candidate for candidate, role in reversed(picture.marks.items())}
    meanings = {role: words.say[keys.get(role, f"common.legend.{role.name.lower()}")] for role in samples}

    def sample(role: Role) -> str:
        layout = words.layout
        if layout.size:
            return marked(words.digits(1 << samples[role]), role)
        from whydoku.explain.terminal.variables import marked_value, tick

        if any(house.kind == "category" for house in layout.houses_of[layout.cell_of[samples[role]]]):
            return tick(role, screen.ascii)
        return marked_value(str(layout.value_of[samples[role]]), role, screen.ascii)

    entries = [f"{sample(role)} {meanings[role]}" for role in MARKS if role in samples]
    return wrapped("   ".join(entries), screen.width, "   ", "   ") if entries else []


def solution_lines(screen: Screen, words: Words, solution: int, marked_part: int = 0, meaning: str = "") -> list[str]:
    """A filled puzzle. `meaning` is the catalogue key that says what the marked part is."""
    picture = Picture(dict.fromkeys(members(marked_part), Role.PATTERN))
    lines = position_lines(screen, State(words.layout, solution, solution), picture)
    return lines + legend_lines(screen, words, picture, {Role.PATTERN: meaning})


def clue_lines(screen: Screen, words: Words) -> list[str]:
    """A clue puzzle's clues, numbered as the steps cite them."""
    layout = words.layout
    if layout.size:
        return []
    lines, margin = [], len(str(len(layout.stated)))
    for _, number in layout.stated:
        text = clue_text(words, number, _LONGEST_CLUE)
        lines += wrapped(text, screen.prose_width, f"  {number:>{margin}}. ", " " * (margin + 4))
    return lines
