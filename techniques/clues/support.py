"""One clue at a time, value by value: a value stays only if the clue's other cells can go with it."""

from collections.abc import Iterator
from typing import NamedTuple

from whydoku.grid.bits import union
from whydoku.grid.constraints import Constraint
from whydoku.grid.state import State
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.budget import Budget
from whydoku.techniques.clues.bounds import bounds_of
from whydoku.techniques.clues.model import (
    concluded,
    domains_of,
    gain,
    model_of,
    open_cells,
    placing,
    trials,
    ways_now,
    within,
    work_of,
)
from whydoku.techniques.step import Step

MOST_ROWS = 20
_TRIALS = 400_000


class Support(NamedTuple):
    """Parts of one clue, each with the candidates that it rules out."""

    parts: tuple[tuple[Constraint, int], ...]

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        lines = [support_line(constraint, state, write, removed) for constraint, removed in self.parts]
        return lines + placing(step, state, write)


def support_line(constraint: Constraint, state: State, write: ProofWriter, false: int) -> ProofLine:
    names = model_of(state.layout).names
    stage = {"clue": constraint.name, "cells": [names[cell] for cell in constraint.cells]}
    return write.clue("table", within(constraint.cells, state.layout, state.live), stages=[stage], false=false)


def unsupported(constraint: Constraint, state: State) -> int:
    rows = ways_now(constraint, state)
    return model_of(state.layout).unused(constraint.cells, rows, state) if rows else 0


def direct_clues(state: State) -> Iterator[Step]:
    """Clues with one unknown left. The parts of a clue that have the same known cells are taken together."""
    model, budget = model_of(state.layout), Budget(10 * _TRIALS)
    found: dict[tuple[object, ...], list[tuple[Constraint, int]]] = {}
    for constraint in model.constraints + model.sums:
        unknown = open_cells(constraint, state)
        if len(unknown) == 1:
            budget.spend(trials(unknown, domains_of(state)))
            if removed := unsupported(constraint, state):
                key = (constraint.source, *sorted(set(constraint.cells) - set(unknown)))
                found.setdefault(key, []).append((constraint, removed))
    steps = [
        concluded("direct-clue", Support(tuple(parts)), state, union(removed for _, removed in parts))
        for parts in found.values()
    ]
    return iter(sorted(steps, key=lambda step: not step.placements))


def no_support(state: State) -> Iterator[Step]:
    """Clues with two unknowns. One with more is left to a table, unless it has too many cases to list."""
    budget, found = Budget(_TRIALS), []
    for constraint in model_of(state.layout).constraints:
        unknown = open_cells(constraint, state)
        work = work_of(constraint, unknown, domains_of(state))
        if len(unknown) < 2 or work > budget.left:
            continue
        rows = ways_now(constraint, state)
        budget.spend(0 if rows is None else work)
        if rows and (len(unknown) == 2 or len(rows) > MOST_ROWS) and (removed := unsupported(constraint, state)):
            step = concluded("no-support", Support(((constraint, removed),)), state, removed)
            if len(unknown) > 2 and any(pattern.removed(state) & removed for pattern in bounds_of(constraint, state)):
                step = step._replace(also_called=("bounds",))  # which gives a reason
            found.append(((len(unknown), -gain(state, removed)), step))
    return (step for _, step in sorted(found, key=lambda pair: pair[0]))
