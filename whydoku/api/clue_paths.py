"""The answer to a clue puzzle's question, for `solve`."""

from collections.abc import Sequence
from typing import NamedTuple

from whydoku.explain.clues.outcome import answer_text
from whydoku.explain.words import Words
from whydoku.grid.bits import union
from whydoku.grid.clues.wording import question_of
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.paths.path import Path, find_path
from whydoku.solving.survey import SolutionCount
from whydoku.techniques.registry import Technique


class Answer(NamedTuple):
    placed: int  # the candidates that tell it
    text: str


def answer_in(puzzle: Puzzle, placed: int, words: Words) -> Answer | None:
    question = question_of(puzzle.layout.rules)
    answers = question.answers(puzzle.layout, placed) if question else []
    return Answer(union(answers), answer_text(question, answers, words)) if question and answers else None


def path_to_answer(puzzle: Puzzle, surveyed: SolutionCount, techniques: Sequence[Technique]) -> Path | None:
    """For a puzzle with several solutions. None unless the steps show that they all answer its question alike."""
    question = question_of(puzzle.layout.rules)
    if question is None or len({tuple(question.answers(puzzle.layout, each)) for each in surveyed.solutions}) != 1:
        return None
    path = find_path(puzzle, surveyed._replace(solutions=[]), techniques)  # which lets the last resorts run
    return path if question.answers(puzzle.layout, path.end.placed) else None
