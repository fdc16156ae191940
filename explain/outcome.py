"""Sentences about how a puzzle turned out, shared by the commands."""

from contextlib import suppress

from whydoku.explain.markup import Role
from whydoku.explain.words import Words
from whydoku.grid.clock import OutOfTime
from whydoku.grid.puzzle import Puzzle

_CELLS_NAMED = 12


def why_unsolvable(puzzle: Puzzle, words: Words) -> str:
    from whydoku.explain.diagnosis import tell_clashes, tell_conflict  # a proper puzzle never needs them

    say, layout = words.say, puzzle.layout
    if puzzle.clashes():
        return tell_clashes(puzzle, words)
    unit = puzzle.start().empty_unit()
    if unit is None and "clues" in layout.features:
        from whydoku.solving.hints.diagnosis import find_conflict

        with suppress(OutOfTime):
            return tell_conflict(find_conflict(puzzle, ()), words)
    if unit is None:
        cause = say("outcome.by-search")
    elif unit < layout.cell_count:
        cause = say("outcome.empty-cell", cell=words.cell_number(unit, Role.REMOVED))
    else:
        cause = say("outcome.no-place", house=words.unit(unit), digit=words.value(layout.unit_value(unit)))
    return words.sentences([say("outcome.none"), cause])


def why_multiple(solutions: list[int], words: Words) -> str:
    if not words.layout.size:
        from whydoku.explain.clues.outcome import differences

        return differences(solutions, words)
    differing = solutions[0] & ~solutions[1]
    if differing.bit_count() > _CELLS_NAMED:
        return words.say("outcome.several-widely", count=differing.bit_count())
    return words.say("outcome.several", cells=words.cells(differing, Role.PATTERN))


def with_caution(reason: str, words: Words) -> str:
    """A shared puzzle that has no solution, or several, may have a rule that could not be read."""
    from whydoku.explain.rules import missing_rule

    caution = missing_rule(words) if words.layout.rules.stated else None
    return words.sentences([reason, caution]) if caution else reason
