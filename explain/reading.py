"""What a player should know before trusting a position that was read from a picture."""

from dataclasses import replace

from whydoku.explain.words import words_for
from whydoku.grid.formats.pictures.reading import Reading
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.survey import survey


def cautions(reading: Reading, puzzle: Puzzle, lang: str) -> list[str]:
    """Sentences; none if all is well. `puzzle` is the reading's, with any rules that the user added."""
    words = words_for(puzzle.layout, lang)
    told = [words.say(f"pictures.unread.{kind}") for kind in reading.unread]
    if doubtful := reading.doubtful:
        told.append(words.say.counted("pictures.doubtful", len(doubtful), cells=words.listed(doubtful)))
    # Search only decides whether to warn. It never changes a cell.
    solutions = survey(replace(puzzle, removed=0)).solutions
    if not solutions:
        told.append(words.say("pictures.no-solution"))
    elif len(solutions) > 1:
        told.append(words.say("pictures.several"))
    elif solutions[0] & puzzle.removed:
        told.append(words.say("pictures.no-solution-marks"))
    return told
