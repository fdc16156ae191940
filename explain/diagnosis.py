"""Sentences about mistakes, conflicts and cells in doubt."""

from collections.abc import Sequence

from whydoku.explain.markup import Role
from whydoku.explain.rules import rule_name, rule_names
from whydoku.explain.words import Words
from whydoku.grid.bits import lowest, mask_of, members, union
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.hints.diagnosis import Conflict, Doubt, Review

_CELLS_NAMED = 16
_CLASHES_NAMED = 5
_STALE_NAMED = _SLIPS_NAMED = 3


def assignments(words: Words, candidates: int, role: Role | None = None, joiner: str = "and") -> str:
    return words.listed((f"{words.cells(1 << c, role)}={words.digits(1 << c)}" for c in members(candidates)), joiner)


def tell_mistakes(review: Review, words: Words, *, with_digits: bool) -> str:
    """A digit that is missing from the marks is that cell's answer, so it is told only on request."""
    say, told = words.say, [words.say("hint.mistake.slip")]
    if review.wrong:
        entries = assignments(words, review.wrong, Role.REMOVED)
        told.append(say.counted("hint.mistake.wrong", review.wrong.bit_count(), entries=entries))
    if review.erased and with_digits:
        marks = assignments(words, review.erased, Role.PATTERN)
        told.append(say.counted("hint.mistake.restore", review.erased.bit_count(), marks=marks))
    elif review.erased:
        cells = words.cells(review.erased, Role.PATTERN)
        told.append(say.counted("hint.mistake.erased", review.erased.bit_count(), cells=cells))
    return words.sentences(told)


def tell_stale(puzzle: Puzzle, stale: int, words: Words) -> str:
    layout, told = puzzle.layout, []
    for mark in members(stale)[:_STALE_NAMED]:
        blocker = lowest(layout.conflicts[mark] & (puzzle.givens | puzzle.entries))
        fields = {"cell": words.cells(1 << mark, Role.REMOVED), "other": words.cells(1 << blocker)}
        told.append(words.say("hint.marks.stale", digit=words.digits(1 << mark), **fields))
    if rest := members(stale)[_STALE_NAMED:]:
        told.append(words.say("hint.marks.more-stale", result=words.result(0, mask_of(rest))))
    return words.sentences(told)


def tell_slips(slips: Sequence[int], words: Words) -> str:
    """The digits that a player who has not named the givens should look at first."""
    say, told = words.say, [words.say("outcome.none")]
    if alone := union(slip for slip in slips if slip.bit_count() == 1):
        told.append(say("hint.conflict.suspects", digits=assignments(words, alone, Role.REMOVED, "or")))
    elif slips:
        first, *others = (assignments(words, slip, Role.REMOVED) for slip in slips[:_SLIPS_NAMED])
        told.append(say("hint.slips.likeliest", digits=first))
        told += [say("hint.slips.other", digits=other) for other in others]
    else:
        told.append(say("hint.slips.none"))
    return words.sentences([*told, say("hint.more.givens")])


def tell_doubt(doubt: Doubt, words: Words) -> str:
    say, count = words.say, len(doubt.cells)
    told = [say("hint.doubt.at-least" if doubt.more else "hint.doubt.exactly", count=len(doubt.solutions))]
    if count > _CELLS_NAMED:
        told.append(say("hint.doubt.many" if words.layout.size else "hint.doubt.many-variables", count=count))
    else:
        cells = words.listed(words.cell_number(cell, Role.PATTERN) for cell in doubt.cells)
        told.append(say("hint.doubt.cells", cells=cells))
    if not doubt.settled:
        told.append(say("hint.doubt.unsettled"))
    if words.layout.size and not doubt.more:
        told.append(say("hint.doubt.advice"))
    if words.layout.size and not words.layout.stated:
        told.append(say("hint.doubt.variant"))
    return words.sentences(told)


def tell_clashes(puzzle: Puzzle, words: Words) -> str:
    say, clashes = words.say, puzzle.clashes()
    told = [
        say("outcome.clash", cells=words.cells(both, Role.REMOVED), digit=words.digits(both), house=words.unit(unit))
        for unit, both in clashes[:_CLASHES_NAMED]
    ]
    if len(clashes) > _CLASHES_NAMED:
        told.append(say.counted("outcome.more-clashes", len(clashes) - _CLASHES_NAMED))
    return words.sentences([say("outcome.none"), *told])


def tell_conflict(conflict: Conflict, words: Words) -> str:
    say, culprits = words.say, conflict.culprits
    suspects = []
    if conflict.suspects:
        named = assignments(words, conflict.suspects, Role.REMOVED, "or")
        suspects.append(say("hint.conflict.suspects", digits=named))
    if conflict.clashing:
        return words.sentences([tell_clashes(conflict.clashing, words), *suspects])
    if area := conflict.misadded:
        key = "whole" if len(area.houses) == words.layout.size else "part"
        fields = {"houses": words.houses(area.houses), "cages": words.listed(rule_names(words, conflict.rules))}
        told = say(f"hint.conflict.misadded.{key}", total=area.whole, caged=area.taken, **fields)
        return words.sentences([say("outcome.none"), told])
    parts = []
    if digits := culprits.givens | culprits.entries:
        parts.append(assignments(words, digits, Role.PATTERN))
    if culprits.removed:
        parts.append(say("hint.conflict.marks", cells=words.cells(culprits.removed, Role.PATTERN)))
    parts += rule_names(words, conflict.rules)
    if not parts:
        return words.sentences([say("outcome.none"), say("hint.conflict.rules")])
    if digits.bit_count() + len(conflict.rules) == 1 and not culprits.removed:
        return words.sentences([say("outcome.none"), say("hint.conflict.alone", part=parts[0])])
    together = say("hint.conflict.together", parts=say["hint.conflict.between"].join(parts))
    closing = say("hint.conflict.minimal" if conflict.minimal else "hint.conflict.not-minimal")
    return words.sentences([say("outcome.none"), *suspects, together, closing])


def tell_dead_end(conflict: Conflict, words: Words) -> str | None:
    """What the conflict's steps come to. A clash or a wrong total needs no more words."""
    say, layout, dead_end = words.say, words.layout, conflict.dead_end
    if dead_end is None:
        return None if conflict.clashing or conflict.misadded else say("outcome.by-search")
    when = "then" if conflict.steps else "now"
    if (unit := dead_end.unit) is None:
        state = conflict.basis.start()
        for checked in conflict.steps:
            state = state.after(checked.step.placements, checked.step.eliminations)
        left = [
            say(
                "common.is",
                cell=words.cell_number(cell),
                digit=words.listed(map(words.value, state.values(cell)), "or"),
            )
            for cell in dead_end.cells
        ]
        rule = dead_end.rule and rule_name(words, dead_end.rule)
        return say("hint.conflict.unmet", left=say["hint.conflict.between"].join(left), rule=rule) if left else None
    if unit < layout.cell_count:
        return say(f"hint.conflict.{when}-cell", cell=words.cell_number(unit, Role.REMOVED))
    return say(f"hint.conflict.{when}-house", house=words.unit(unit), digit=words.value(layout.unit_value(unit)))
