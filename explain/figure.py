"""A position with its marks, ready for any view to draw."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from whydoku.explain.markup import Role
from whydoku.explain.story import Picture, Story
from whydoku.explain.words import Words
from whydoku.grid.bits import mask_of, members
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State


@dataclass(frozen=True)
class Figure:
    state: State
    words: Words
    givens: int = 0
    picture: Picture = field(default_factory=Picture)
    legend: Mapping[Role, str] = field(default_factory=dict)  # catalogue keys, as in a Story
    caption: str = ""
    only: int | None = None  # the candidates to draw, if not all
    large: bool = False  # at most one candidate is drawn in a cell, so it can fill the cell
    absent: int = 0  # candidates whose absence matters; shown when `large`
    pencil_marks: bool = True  # without them, a grid shows only the candidates that are marked

    def meaning(self, role: Role) -> str:
        return self.words.say[self.legend.get(role, f"common.legend.{role.name.lower()}")]

    @property
    def drawn(self) -> int:
        if not self.pencil_marks and self.state.layout.size:
            return self.state.placed | self.state.live & mask_of(self.picture.marks)
        return self.state.live if self.only is None else self.state.live & self.only


def figure_of(story: Story, givens: int, beats: int | None = None) -> Figure:
    return Figure(story.state, story.words, givens, story.picture(beats), story.legend)


def puzzle_figure(puzzle: Puzzle, words: Words) -> Figure:
    """The puzzle as it was written, with any digits that clash."""
    start = puzzle.start()
    as_written = State(puzzle.layout, start.live | start.placed, start.placed)
    return Figure(as_written, words, puzzle.givens, pencil_marks=bool(puzzle.removed))


def solution_figure(words: Words, solution: int, givens: int = 0, marked: int = 0, meaning: str = "") -> Figure:
    """A filled puzzle. `meaning` is the catalogue key that says what the marked part is."""
    picture = Picture(dict.fromkeys(members(marked), Role.PATTERN))
    return Figure(State(words.layout, solution, solution), words, givens, picture, {Role.PATTERN: meaning})
