"""All that a page needs in order to judge an attempt at an exercise. Its script only looks things up here.

A claim is written "-12:3" (cell 12 is not 3) or "+12:3" (it is). A reply is a message's name and one more sentence.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from whydoku.explain.figure import Figure
from whydoku.explain.markup import plain
from whydoku.explain.narrate import narrate
from whydoku.explain.svg.targets import GridTargets
from whydoku.explain.tutorials.material import pattern_cells
from whydoku.explain.tutorials.practice import dead_end, listed_steps, outcome_of
from whydoku.grid.bits import lowest, members, union
from whydoku.grid.layout import Layout
from whydoku.grid.state import State
from whydoku.search.completion import first_solutions
from whydoku.solving.step_checker import StepChecker
from whydoku.techniques.registry import Technique
from whydoku.techniques.singles import Single
from whydoku.techniques.step import Step

_MOST_PATTERNS = 40  # beyond this many steps, only those that give something new are kept
_MOST_BUTTONS = 250  # a clue puzzle has one for each value that is left
_MESSAGES = (
    *("pick", "strike", "place", "nothing", "reset", "digits", "keys", "how", "how-clues", "choose-digit", "at"),
    *("is", "is-not", "more", "solved", "named", "follows", "unlisted", "unproved", "open", "not-placed"),
    *("not-removed", "by-search", "filled", "blocked", "no-candidate", "pattern-part", "pattern-whole"),
    *("pattern-not", "pattern-none", "nothing-right", "nothing-wrong", "done"),
)


def answer_key(
    figure: Figure, checker: StepChecker, known: Step | None, techniques: Sequence[Technique], advice: str
) -> dict[str, Any] | None:
    """Any step of the `techniques` is right, such as the `known` one. None if there are too many values to tap."""
    state, words, layout = figure.state, figure.words, figure.state.layout
    if not layout.size and state.open.bit_count() > _MOST_BUTTONS:
        return None
    lists = [listed_steps(technique, state) for technique in techniques if technique.applies(state)]
    steps = [*([known] if known else []), *(step for found, _ in lists for step in found)]
    complete, mixed = all(whole for _, whole in lists), len(techniques) > 1
    picks = bool(layout.size and figure.pencil_marks and complete and len(steps) <= _MOST_PATTERNS)
    picks = picks and (mixed or not any(isinstance(step.pattern, Single) for step in steps))
    kept = list(_worth_keeping(steps, every=picks))
    for step in kept:
        checker.check(step, state)
    places = mixed or any(step.placements for step in kept)
    strikes = figure.pencil_marks and (mixed or any(step.eliminations for step in kept))
    told = {name: words.say[f"exercise.{name}"] for name in _MESSAGES}
    return {
        "say": told | {"space": words.say["common.space"], "advice": advice},
        "tools": [
            tool for tool, has in (("pick", picks), ("strike", strikes), ("place", places), ("nothing", mixed)) if has
        ],
        "grid": GridTargets(figure).measures() | {"size": layout.size, "marks": figure.pencil_marks}
        if layout.size
        else None,
        "cells": [plain(words.cell_number(cell)) for cell in range(layout.cell_count)],
        "digits": {value: plain(words.value(value)) for value in layout.values_of(state.live)},
        "filled": {layout.cell_of[c]: layout.value_of[c] for c in members(state.placed)},
        "open": [layout.values_of(state.open_in(cell)) for cell in range(layout.cell_count)],
        "steps": [_entry(step, figure, picks, places) for step in kept],
        "complete": complete,
        **_refusals(figure, strikes, places),
    }


def _worth_keeping(steps: Sequence[Step], *, every: bool) -> Iterator[Step]:
    placed = removed = 0
    for step in steps:
        if every or step.placements & ~placed or step.eliminations & ~removed:
            placed, removed = placed | step.placements, removed | step.eliminations
            yield step


def _claims(layout: Layout, sign: str, candidates: int) -> list[str]:
    return [f"{sign}{layout.cell_of[c]}:{layout.value_of[c]}" for c in members(candidates)]


def _entry(step: Step, figure: Figure, picks: bool, places: bool) -> dict[str, Any]:
    state, layout = figure.state, figure.state.layout
    placed, removed = outcome_of(step, state)
    result = _claims(layout, "+", step.placements) or _claims(layout, "-", step.eliminations)
    follows = _claims(layout, "+", placed if places else 0) + _claims(layout, "-", removed)
    return {
        "name": figure.words.technique(step.technique),
        "cells": pattern_cells(narrate(step, state)) if picks else [],
        "result": result,
        "follows": [claim for claim in follows if claim not in result],
    }


def _refusals(figure: Figure, strikes: bool, places: bool) -> dict[str, Any]:
    """Why each false claim is false. Where the solutions differ, none is called false, and none true."""
    state, words, layout = figure.state, figure.words, figure.state.layout
    solutions = first_solutions(state, 2)
    if len(solutions) != 1:
        return {"unique": False, "wrong": {}, "blocked": {}}

    def trouble(after: State) -> str:
        return plain(dead_end(after, words) or "")

    wrong, blocked = {}, {}
    for candidate in members(state.open):
        mask = 1 << candidate
        if solutions[0] & mask and strikes:
            wrong[_claims(layout, "-", mask)[0]] = trouble(state.after(0, mask))
        elif not solutions[0] & mask and places:
            wrong[_claims(layout, "+", mask)[0]] = trouble(state.after(mask))
    if not figure.pencil_marks:
        empty = union(layout.unit_mask[cell] for cell in layout.cells_of(state.open))
        for candidate in members(empty & ~state.live):
            if blockers := layout.conflicts[candidate] & state.placed:
                blocked[_claims(layout, "+", 1 << candidate)[0]] = layout.cell_of[lowest(blockers)]
    return {"unique": True, "wrong": wrong, "blocked": blocked}
