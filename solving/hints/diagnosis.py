"""What is wrong with a puzzle or a position: a player's mistakes, entries that conflict, or cells in doubt.

Searches here have a budget in nodes, so that the answer comes at once and is the same on every machine.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.layout import Layout
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import RuleId
from whydoku.grid.state import State
from whydoku.search.completion import COVER_NODES_PER_NODE, is_exact_cover, search
from whydoku.search.exact_cover import Undecided
from whydoku.solving.hints.goals import DeadEnd, contradiction
from whydoku.solving.paths.derivation import Derivation
from whydoku.solving.step_checker import CheckedStep
from whydoku.solving.survey import SolutionCount, survey
from whydoku.techniques.ladder import Cost
from whydoku.techniques.registry import Technique

if TYPE_CHECKING:
    from whydoku.grid.totals import Total

MOST_COUNTED = 1000  # solutions
_NODES_IN_ALL = 3_000_000
_NODES_EACH = 300_000
_MOST_SLIPPED = 4  # digits that one slip may have dragged along, itself included
_MOST_HARDER = 30  # steps beyond singles on the way to a contradiction


class Review(NamedTuple):
    """A player's work, held against the one solution of the givens."""

    surveyed: SolutionCount  # of the position with its mistakes undone
    wrong: int = 0  # entries
    erased: int = 0  # true candidates that are missing from the marks


class Conflict(NamedTuple):
    culprits: Puzzle  # just the digits and marks that conflict
    rules: list[RuleId]  # the clues, cages and other rules that take part
    minimal: bool  # search showed that without any one of these there is a solution
    basis: Puzzle  # where the steps start: the culprits, or more if those alone are too hard to reason from
    steps: list[CheckedStep]
    dead_end: DeadEnd | None  # what the steps come to; None for a clash, or if only search tells
    clashing: Puzzle | None = None  # every digit that repeats in a house, where the culprits are one such pair
    suspects: int = 0  # digits of which any one, changed alone, leaves exactly one solution
    misadded: "Total | None" = None  # houses that the cages fill, with the wrong total


class Doubt(NamedTuple):
    solutions: list[int]  # all of them, unless `more`
    more: bool
    cells: list[int]  # in which solutions differ
    settled: bool  # search showed that every other cell is the same in all solutions


def review(puzzle: Puzzle) -> Review:
    surveyed = survey(puzzle)
    if not surveyed.solutions and (puzzle.entries or puzzle.removed):
        solutions = survey(puzzle.bare()).solutions
        if len(solutions) == 1:
            wrong, erased = puzzle.entries & ~solutions[0], puzzle.removed & solutions[0]
            return Review(survey(without_work(puzzle, wrong | erased)), wrong, erased)
    return Review(surveyed)


def without_work(puzzle: Puzzle, candidates: int) -> Puzzle:
    return replace(puzzle, entries=puzzle.entries & ~candidates, removed=puzzle.removed & ~candidates)


def find_doubt(surveyed: SolutionCount) -> Doubt:
    """For a puzzle with several solutions."""
    start, searcher = surveyed.start, _Searcher()
    found = list(islice(searcher.solutions(start), MOST_COUNTED + 1))
    more = len(found) > MOST_COUNTED or searcher.gave_up
    found = found[:MOST_COUNTED] if len(found) > 1 else surveyed.solutions
    agreed, searcher.gave_up = start.open, False
    for solution in found:
        agreed &= solution
    for candidate in members(agreed) if more else ():
        if agreed >> candidate & 1 and (other := next(searcher.solutions(start.after(0, 1 << candidate)), 0)):
            agreed &= other
    return Doubt(found, more, start.layout.cells_of(found[0] & start.open & ~agreed), not searcher.gave_up)


def find_conflict(puzzle: Puzzle, techniques: Sequence[Technique]) -> Conflict:
    """For a puzzle with no solution. If the givens conflict by themselves, the player's work is left out."""
    layout, searcher = puzzle.layout, _Searcher()
    if (puzzle.entries or puzzle.removed) and searcher.refutes(puzzle.bare()):
        puzzle = puzzle.bare()
    if clashes := puzzle.clashes():
        pair = mask_of(members(clashes[0][1])[:2])
        culprits = Puzzle(layout, puzzle.givens & pair, puzzle.entries & pair)
        clashing = _without(puzzle, ~union(together for _, together in clashes))
        return Conflict(culprits, [], True, culprits, [], None, clashing, _suspects(puzzle, culprits) or 0)
    if wrong := _misadded(layout):
        return Conflict(
            Puzzle(layout),
            [part.constraint.source for part in wrong.sums],
            False,
            Puzzle(layout),
            [],
            None,
            misadded=wrong,
        )

    # Keep only what a line of reasoning uses, so that the set stays easy to explain. Then search makes it minimal.
    plain = [t for t in techniques if t.cost is Cost.QUICK or t.is_for_constraints]
    plain += [technique for technique in techniques if technique.id == "contradiction-net"]
    steps, dead_end = _reasoning(puzzle, plain)
    basis = puzzle
    for part in _parts(puzzle):
        if dead_end and _still_follows(fewer := _without(basis, part), steps, dead_end.needs):
            basis = fewer
    culprits, searcher.gave_up = basis, False
    for part in _parts(basis):
        if searcher.refutes(fewer := _without(culprits, part)):
            culprits = fewer
    names, ignored = _optional_rules(layout), list[RuleId]()
    cited = {name for checked in steps for name in checked.shown.rules} | {str(dead_end and dead_end.rule)}
    for name in sorted(names, key=lambda id: str(id) in cited):
        if searcher.refutes(culprits, [*ignored, name]):
            ignored.append(name)
    suspects = _suspects(puzzle, culprits) or 0
    for fewer in dict.fromkeys((culprits, basis)):
        if fewer != puzzle and (again := _reasoning(fewer, plain))[1] is not None:
            puzzle, (steps, dead_end) = fewer, again
            break
    needed = [name for name in names if name not in ignored]
    return Conflict(culprits, needed, not searcher.gave_up, puzzle, steps, dead_end, suspects=suspects)


def likely_slips(puzzle: Puzzle, conflict: Conflict) -> list[int]:
    """Sets of digits that may be the player's slip, fewest first.

    A wrong digit drags others along. So each culprit is changed in turn, the digits that then clash are taken out too,
    and the set counts if that leaves exactly one solution, as the puzzle had before.
    """
    layout, placed, culprits = puzzle.layout, puzzle.givens | puzzle.entries, conflict.culprits
    searcher, slips = _Searcher(_NODES_IN_ALL // 3), [1 << suspect for suspect in members(conflict.suspects)]
    for digit in members((culprits.givens | culprits.entries) & ~conflict.suspects):
        for other in members(layout.unit_mask[layout.cell_of[digit]] & ~placed):
            wrong = layout.conflicts[other] & placed
            if wrong.bit_count() > _MOST_SLIPPED or any(not slip & ~wrong for slip in slips):
                continue
            fewer = _without(puzzle, wrong)
            found = [] if fewer.clashes() else list(islice(searcher.solutions(fewer.start()), 2))
            if len(found) == 1 and not found[0] & wrong and not searcher.gave_up:
                slips.append(wrong)
    return sorted(slips, key=int.bit_count)


def conflict_holds(puzzle: Puzzle, culprits: Puzzle, rules: Sequence[RuleId], minimal: bool, suspects: int) -> bool:
    """Tests what a saved solve says of a conflict. A search that runs out of budget cannot gainsay it."""
    searcher = _Searcher()
    ignored = [id for id in _optional_rules(puzzle.layout) if id not in rules]
    if (wrong := _misadded(puzzle.layout)) and {part.constraint.source for part in wrong.sums} <= set(rules):
        return not suspects
    if not culprits.clashes() and next(searcher.solutions(culprits.start(), ignored), None) is not None:
        return False
    fewer = [
        *((_without(culprits, part), ignored) for part in _parts(culprits)),
        *((culprits, [*ignored, id]) for id in rules),
    ]
    if minimal and not culprits.clashes() and any(searcher.refutes(*each) for each in fewer):
        return False
    found = _suspects(puzzle, culprits) if suspects else None
    return found is None or not suspects & ~found


def _misadded(layout: Layout) -> "Total | None":
    from whydoku.grid.totals import misadded  # arithmetic is slow to load, and most hints need none

    return misadded(layout)


def _optional_rules(layout: Layout) -> list[RuleId]:
    """Those that a search can do without."""
    own = {part.source for part in layout.constraints} | {house.source for house in layout.houses}
    return [id for id in layout.stated if id in own]


def _suspects(puzzle: Puzzle, culprits: Puzzle) -> int | None:
    """A lone slip is in every conflict, so only the culprits are tried. None if a search was left unfinished."""
    layout, searcher, suspects = puzzle.layout, _Searcher(_NODES_IN_ALL // 3), 0
    for digit in members(culprits.givens | culprits.entries) if layout.size else ():
        if (fewer := _without(puzzle, 1 << digit)).clashes() or searcher.refutes(fewer):
            continue
        start = fewer.start()
        others = members(start.open_in(layout.cell_of[digit]) & ~(1 << digit))
        if any(len(list(islice(searcher.solutions(start.after(1 << other)), 2))) == 1 for other in others):
            suspects |= 1 << digit
        if searcher.gave_up:
            return None
    return suspects


def _reasoning(puzzle: Puzzle, techniques: Sequence[Technique]) -> tuple[list[CheckedStep], DeadEnd | None]:
    derivation = Derivation(puzzle, puzzle.start(), None, techniques)
    dead_end = contradiction(derivation, _MOST_HARDER)
    return derivation.checked(derivation.way_to(removed=dead_end.needs)) if dead_end else [], dead_end


def _still_follows(puzzle: Puzzle, steps: Sequence[CheckedStep], emptied: int) -> bool:
    state = puzzle.start()
    for checked in steps:
        if checked.shown.needs & state.live:
            return False
        state = state.after(checked.step.placements, checked.step.eliminations)
    return not emptied & state.live


def _parts(puzzle: Puzzle) -> list[int]:
    """What can be taken away: the marks of a cell, an entry, or a given."""
    marks = [puzzle.removed & puzzle.layout.unit_mask[cell] for cell in puzzle.layout.cells_of(puzzle.removed)]
    return marks + [1 << candidate for digits in (puzzle.entries, puzzle.givens) for candidate in members(digits)]


def _without(puzzle: Puzzle, part: int) -> Puzzle:
    return replace(without_work(puzzle, part), givens=puzzle.givens & ~part)


class _Searcher:
    """Searches that share one budget. `gave_up` is set when one of them ends before it is done."""

    def __init__(self, nodes: int = _NODES_IN_ALL) -> None:
        self.gave_up = False
        self._left = nodes

    def refutes(self, puzzle: Puzzle, without: Sequence[RuleId] = ()) -> bool:
        gave_up, self.gave_up = self.gave_up, False
        refuted = next(self.solutions(puzzle.start(), without), None) is None and not self.gave_up
        self.gave_up |= gave_up
        return refuted

    def solutions(self, state: State, without: Sequence[RuleId] = ()) -> Iterator[int]:
        cost, left = 1 if is_exact_cover(state.layout) and not without else COVER_NODES_PER_NODE, self._left
        running = search(state, without=without, most_nodes=max(min(left, _NODES_EACH) // cost, 0))
        try:
            for solution in running.solutions():
                self._left = left - running.nodes * cost
                yield solution
        except Undecided:
            self.gave_up = True
        self._left = left - running.nodes * cost
