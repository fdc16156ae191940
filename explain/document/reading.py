"""A picture's cells as they were read, to compare with the picture."""

from whydoku.explain.document.blocks import Illustrated, Section
from whydoku.explain.figure import Figure
from whydoku.explain.markup import Role
from whydoku.explain.story import Picture
from whydoku.explain.words import words_for
from whydoku.grid.bits import members
from whydoku.grid.formats.pictures.reading import Reading
from whydoku.grid.state import State

_MEANINGS = {Role.PLACED: "pictures.legend.entry", Role.FIN: "pictures.legend.marks"}


def reading_section(reading: Reading, lang: str) -> Section:
    """Marks are shown as the picture has them, even those that a placed digit rules out."""
    puzzle, marks = reading.puzzle, reading._marks
    layout, placed = puzzle.layout, puzzle.givens | puzzle.entries
    words = words_for(layout, lang)
    roles = dict.fromkeys(members(puzzle.entries), Role.PLACED) | dict.fromkeys(members(marks), Role.FIN)
    picture = Picture(roles, {layout.cell_named[name]: "?" for name in reading.doubtful})
    figure = Figure(State(layout, placed | marks, placed), words, puzzle.givens, picture, _MEANINGS, pencil_marks=False)
    return Section([Illustrated(figure)], words.say("pictures.heading"))
