"""What is wrong with a puzzle or a position: a player's mistakes, entries that conflict, or cells in doubt.

Searches here have a budget in nodes, so that the answer comes at once and is the same on every machine.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from whydoku.grid.areas import Area, areas
from whydoku.grid.bits import as_bytes, mask_of, members, union
from whydoku.grid.clock import check_time
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.kernels.dlx import EXHAUSTED, FOUND, Links
from whydoku.proof.writer import ProofLine
from whydoku.solving.hints.goals import DeadEnd, contradiction
from whydoku.solving.paths.derivation import Derivation
from whydoku.solving.step_checker import CheckedStep
from whydoku.solving.survey import SolutionCount, survey
from whydoku.techniques.ladder import Cost
from whydoku.techniques.registry import Technique

MOST_COUNTED = 1000  # solutions
_NODES_IN_ALL = 3_000_000
_NODES_EACH = 300_000
_NODES_PER_RUN = 5_000
_CLUE_NODE = 300  # a node with arithmetic costs about this many without
_MOST_HARDER = 30  # steps beyond singles on the way to a contradiction


class Review(NamedTuple):
    """A player's work, held against the one solution of the givens."""

    surveyed: SolutionCount  # of the position with its mistakes undone
    wrong: int = 0  # entries
    erased: int = 0  # true candidates that are missing from the marks


class Conflict(NamedTuple):
    culprits: Puzzle  # just the digits and marks that conflict
    clues: list[str]  # the names of the clues and cages that take part
    minimal: bool  # search showed that without any one of these there is a solution
    basis: Puzzle  # where the steps start: the culprits, or more if those alone are too hard to reason from
    steps: list[CheckedStep]
    dead_end: DeadEnd | None  # what the steps come to; None for a clash, or if only search tells
    clashing: Puzzle | None = None  # every digit that repeats in a house, where the culprits are one such pair
    suspects: int = 0  # digits of which any one, changed alone, leaves exactly one solution
    misadded: Area | None = None  # houses that the cages fill, with the wrong total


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
        return Conflict(culprits, [], True, culprits, [], None, clashing, _suspects(puzzle, culprits))
    if wrong := min((area for area in areas(layout) if area.misadded), key=lambda area: area.total, default=None):
        names = [f"cage{index + 1}" for index in wrong.cages]
        return Conflict(Puzzle(layout), names, False, Puzzle(layout), [], None, misadded=wrong)

    # Keep only what a line of reasoning uses, so that the set stays easy to explain. Then search makes it minimal.
    plain = [t for t in techniques if t.cost is Cost.QUICK or t.needs & {"clues", "cages", "variables"}]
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
    names = _rule_names(puzzle)
    ignored: list[str] = []
    cited = {name for checked in steps for name in cited_rules(checked.saved["proof"]["lines"])}
    cited |= {dead_end.rule} if dead_end and dead_end.rule else set()
    for name in sorted(names, key=cited.__contains__):
        if searcher.refutes(culprits, [*ignored, name]):
            ignored.append(name)
    suspects = _suspects(puzzle, culprits)
    for fewer in dict.fromkeys((culprits, basis)):
        if fewer != puzzle and (again := _reasoning(fewer, plain))[1] is not None:
            puzzle, (steps, dead_end) = fewer, again
            break
    needed = [name for name in names if name not in ignored]
    return Conflict(culprits, needed, not searcher.gave_up, puzzle, steps, dead_end, suspects=suspects)


def _suspects(puzzle: Puzzle, culprits: Puzzle) -> int:
    """A lone slip is in every conflict, so only the culprits are tried. Nobody is accused on an unfinished search."""
    layout, searcher, suspects = puzzle.layout, _Searcher(_NODES_IN_ALL // 3), 0
    for digit in members(culprits.givens | culprits.entries) if layout.size else ():
        if (fewer := _without(puzzle, 1 << digit)).clashes() or searcher.refutes(fewer):
            continue
        start = fewer.start()
        others = members(start.open_in(layout.cell_of[digit]) & ~(1 << digit))
        if any(len(list(islice(searcher.solutions(start.after(1 << other)), 2))) == 1 for other in others):
            suspects |= 1 << digit
        if searcher.gave_up:
            return 0
    return suspects


def cited_rules(lines: Sequence[ProofLine]) -> Iterator[str]:
    """The names of the clues and cages that a proof uses."""
    for line in lines:
        for part in (line, *line.get("stages", ())):
            # A citation may be one column of a sum (clue2:column5), or several clues added together.
            yield from re.findall(r"(?:clue|cage)\d+", part.get("clue", ""))
        for branch in line.get("branches", ()):
            yield from cited_rules(branch["then"])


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


def _rule_names(puzzle: Puzzle) -> list[str]:
    rules = puzzle.layout.rules
    kinds = (("clue", rules.clues), ("cage", rules.cages))
    return [f"{kind}{number}" for kind, stated in kinds for number in range(1, len(stated) + 1)]


class _Searcher:
    """Searches that share one budget. `gave_up` is set when one of them ends before it is done."""

    def __init__(self, nodes: int = _NODES_IN_ALL) -> None:
        self.gave_up = False
        self._left = nodes

    def refutes(self, puzzle: Puzzle, without: Sequence[str] = ()) -> bool:
        gave_up, self.gave_up = self.gave_up, False
        refuted = next(self.solutions(puzzle.start(), without), None) is None and not self.gave_up
        self.gave_up |= gave_up
        return refuted

    def solutions(self, state: State, without: Sequence[str] = ()) -> Iterator[int]:
        layout, allowed = state.layout, min(self._left, _NODES_EACH)
        if layout.features & {"variables", "clues", "cages"}:
            yield from self._with_arithmetic(state, without, allowed)
            return
        links = Links(*layout.flat_candidates, bytes(layout.exact))
        links.start(as_bytes(state.live, layout.candidate_count))
        left = self._left
        while links.nodes < allowed:
            outcome = links.run(links.found + 1, _NODES_PER_RUN)
            self._left = left - links.nodes
            if outcome == EXHAUSTED:
                return
            if outcome == FOUND:
                yield mask_of(links.solution())
            check_time()
        self.gave_up = True

    def _with_arithmetic(self, state: State, without: Sequence[str], allowed: int) -> Iterator[int]:
        from whydoku.search.first_fail import FirstFailSearch, Undecided

        search, left = FirstFailSearch(state, without=without), self._left
        search.most_nodes = max(allowed // _CLUE_NODE, 0)
        try:
            for solution in search.solutions():
                self._left = left - search.nodes * _CLUE_NODE
                yield solution
        except Undecided:
            self.gave_up = True
        self._left = left - search.nodes * _CLUE_NODE
