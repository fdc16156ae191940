"""Hands the engine's steps to the independent checker, in the very form in which they are saved."""

from collections.abc import Iterable, Mapping
from copy import copy
from itertools import groupby
from typing import Any

from whydoku.grid.bits import members
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.proof.checker import Checker, Lemma, VerifiedStep
from whydoku.proof.rulebook import Rulebook
from whydoku.proof.terms import Rejected
from whydoku.solving.faults import UnsoundStep
from whydoku.techniques.registry import known_technique, technique_by_id
from whydoku.techniques.singles import MOST_KEPT
from whydoku.techniques.step import Step


class CheckedStep:
    __slots__ = ("_state", "saved", "shown", "step")

    def __init__(self, step: Step, state: State, saved: dict[str, Any], shown: VerifiedStep) -> None:
        """`state` may be an earlier position of the same solve. Nobody looks at that of most singles."""
        self.step = step
        self.saved = saved  # technique, placements, eliminations and proof, as JSON data; solves share a single's
        self.shown = shown  # its masks number the candidates as the engine does
        self._state = state

    @property
    def state(self) -> State:
        """The position before the step."""
        state, shown = self._state, self.shown
        if state.placed != shown.placed:
            state = self._state = State(state.layout, shown.live, shown.placed, state.unique_in)
        return state

    @property
    def needs(self) -> int:
        return self.shown.needs


def saved_form(step: Step, state: State) -> dict[str, Any]:
    return {
        "technique": step.technique,
        "placements": state.layout.pairs(step.placements),
        "eliminations": state.layout.pairs(step.eliminations),
        "proof": step.proof(state),
    }


@per_layout()
def _rulebook(layout: Layout) -> Rulebook:
    """A written clue goes to the checker as its author wrote it.

    One with shorthands, and any other rule, goes as its constraints' formulas.
    """
    rules, names = layout.rules, layout.cell_names
    further = layout.houses[2 * layout.size + len(layout.boxes) :]
    houses = {house.name: [names[cell] for cell in house.cells] for house in further}
    domains = {variable.name: variable.values for variable in rules.variables}
    if not layout.constraints:
        return Rulebook(rules.size, rules.box, domains, houses)
    from whydoku.grid.clues.spelling import spelled
    from whydoku.grid.rules.clue import Clue, constants_of

    formulas = {}
    for id, parts in groupby(layout.constraints, lambda constraint: constraint.source):
        # The checker numbers a rule's parts by splitting it at `and`, so a part that has its own is kept whole.
        texts = ((spelled(part.node, names.__getitem__), part.node.op in ("and", "distinct")) for part in parts)
        rule, lowered = layout.stated[id], (f"(({text}) != 0)" if whole else f"({text})" for text, whole in texts)
        formulas[str(id)] = rule.rule if isinstance(rule, Clue) and not rule.expanded else " and ".join(lowered)
    return Rulebook(rules.size, rules.box, domains, houses, formulas, constants_of(rules))


@per_layout()
def _verified_singles(layout: Layout) -> dict[int, tuple[Step, dict[str, Any], Lemma]]:
    """By the `id` of a step that `run_of_singles` gave, which is much quicker to hash than the step."""
    return {}


def checker_for(puzzle: Puzzle, unique: str | None = None) -> Checker:
    return copy(_at_start(puzzle.layout, (puzzle.givens, puzzle.entries, puzzle.removed), unique))


@per_layout()
def _at_start(layout: Layout, masks: tuple[int, int, int], unique: str | None) -> Checker:
    """A solve goes through its puzzle several times."""
    givens, entries, removed = (map(layout.candidate_name.__getitem__, members(mask)) for mask in masks)
    return Checker(_rulebook(layout), givens, entries, removed, unique)


def check_saved(checker: Checker, saved: Mapping[str, Any]) -> VerifiedStep:
    technique = technique_by_id(saved["technique"])
    if technique is None:
        raise Rejected("no technique is called {name}", name=saved["technique"])
    return checker.check(saved, technique.shape)


class StepChecker:
    """Follows a puzzle from its start. `unique` is that of its SolutionCount."""

    def __init__(self, puzzle: Puzzle, unique: str | None) -> None:
        self._checker = checker_for(puzzle, unique)

    def check(self, step: Step, state: State) -> CheckedStep:
        """Checks a step in the position reached so far, which `state` must be."""
        saved = saved_form(step, state)
        try:
            return CheckedStep(step, state, saved, check_saved(self._checker, saved))
        except Rejected as rejection:
            raise UnsoundStep(step.technique, rejection) from rejection

    def take(self, step: Step, state: State) -> CheckedStep:
        """Checks a step, and moves on to the position after it."""
        checked = self.check(step, state)
        self._checker.advance(checked.shown)
        return checked

    def take_singles(self, singles: Iterable[Step], state: State) -> tuple[list[CheckedStep], State]:
        """Takes a run of singles, and gives the position after it too. The proof of each is read once for a layout."""
        checker, verified, taken = self._checker, _verified_singles(state.layout), []
        if len(verified) > MOST_KEPT:
            verified.clear()
        for step in singles:
            if (earlier := verified.get(id(step))) and (shown := checker.take_again(earlier[2])):
                taken.append(CheckedStep(step, state, earlier[1], shown))
            else:
                taken.append(checked := self.take(step, self._reached(state)))
                verified[id(step)] = step, checked.saved, Lemma(checked.shown, known_technique(step.technique).shape)
        return taken, self._reached(state) if taken else state

    def _reached(self, earlier: State) -> State:
        return State(earlier.layout, self._checker.live, self._checker.placed, earlier.unique_in)

    def retake(self, checked: CheckedStep) -> CheckedStep:
        """Takes a step that was checked before. It is checked again unless that was in this very position."""
        if (checked.shown.live, checked.shown.placed) != (self._checker.live, self._checker.placed):
            return self.take(checked.step, checked.state)
        self._checker.advance(checked.shown)
        return checked

    def skip_to(self, state: State) -> None:
        """Takes the engine's word for a position. That is for planning: it breaks the line of proofs."""
        self._checker.live, self._checker.placed = state.live, state.placed
