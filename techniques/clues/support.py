"""One clue at a time, value by value: a value stays only if the clue's other cells can go with it."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple, Self

from whydoku.grid.bits import mask_of, union
from whydoku.grid.constraints import Constraint
from whydoku.grid.state import State
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.budget import Budget
from whydoku.techniques.clues.bounds import bounds_of
from whydoku.techniques.clues.model import (
    clue_of,
    concluded,
    domains_of,
    gain,
    hitting,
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
_BLIND_TRIALS = 8_000
_FEW_TRIALS = 2_000


class Support(NamedTuple):
    """Constraints taken in turn, each with the candidates that it rules out once those before it have done so."""

    parts: tuple[tuple[Constraint, int], ...]

    @property
    def removed(self) -> int:
        return union(removed for _, removed in self.parts)

    def turns(self, state: State) -> Iterator[tuple[Constraint, int, int]]:
        """Each part, with the dead candidates that it relies on."""
        for constraint, removed in self.parts:
            yield constraint, removed, _relied_on(constraint, state, removed)
            state = state.after(0, removed)

    def relied_on(self, state: State) -> int:
        return union(gone for *_, gone in self.turns(state)) & ~state.live

    def only(self, wanted: int, state: State) -> Self:
        kept = []
        for constraint, removed, _ in list(self.turns(state))[::-1]:
            if removed & wanted:
                kept.append((constraint, removed & wanted))
                earlier = union(each for _, each in self.parts[: self.parts.index((constraint, removed))])
                wanted |= _relied_on(constraint, state.after(0, earlier), removed & wanted)
        return type(self)(tuple(kept[::-1]))

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        lines = [support_line(part, state, write, removed, gone) for part, removed, gone in self.turns(state)]
        return lines + placing(step, state, write)


def _relied_on(constraint: Constraint, state: State, removed: int) -> int:
    """Few dead candidates that leave these no support, so that a path can drop the other steps. Known cells stay so."""
    layout, model, domains = state.layout, model_of(state.layout), domains_of(state)
    real = model.real(constraint.cells)
    known = union(layout.unit_mask[cell] for cell in real if len(domains[cell]) == 1) & ~state.live
    declared = {cell: layout.variables[cell].values for cell in real if len(domains[cell]) > 1}
    if prod(map(len, declared.values())) > _FEW_TRIALS:
        return union(layout.unit_mask[cell] for cell in real) & ~state.live
    rows = model.ways(constraint, tuple(tuple(declared.get(cell) or domains[cell]) for cell in constraint.cells))
    ways = (mask_of(layout.candidate(*p) for p in zip(constraint.cells, r, strict=True) if p[0] in real) for r in rows)
    return known | hitting([way & ~state.live for way in ways if way & removed])


def support_line(constraint: Constraint, state: State, write: ProofWriter, false: int, gone: int) -> ProofLine:
    names = model_of(state.layout).names
    stage = {"clue": constraint.name, "cells": [names[cell] for cell in constraint.cells]}
    return write.clue("table", within(constraint.cells, state.layout, ~gone), stages=[stage], false=false)


def is_tie(constraint: Constraint) -> bool:
    """Whether it just says that two cells are equal."""
    node = constraint.node
    return node.op == "==" and len(constraint.cells) == 2 and all(arg.op == "cell" for arg in node.args)


def in_turn(constraints: Sequence[Constraint], state: State) -> tuple[tuple[Constraint, int], ...]:
    """What they rule out, there and back again."""
    parts = []
    for constraint in [*constraints[::-1], *constraints[1:]]:
        if removed := unsupported(constraint, state):
            parts.append((constraint, removed))
            state = state.after(0, removed)
    return tuple(parts)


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
                key = (clue_of(constraint), *sorted(set(constraint.cells) - set(unknown)))
                if removed := removed & ~union(done for _, done in found.get(key, ())):
                    found.setdefault(key, []).append((constraint, removed))
    steps = []
    for parts in found.values():
        step = concluded("direct-clue", Support(tuple(parts)), state, Support(tuple(parts)).removed)
        tie = parts[0][0]
        chained = is_tie(tie) and sum(is_tie(c) and not {*c.cells}.isdisjoint(tie.cells) for c in model.constraints) > 1
        steps.append(step._replace(also_called=("linked-clues",)) if chained and not state.layout.size else step)
    return iter(sorted(steps, key=lambda step: not step.placements))


def no_support(state: State) -> Iterator[Step]:
    """Clues with two unknowns. One with more is left to a table, unless it has too many cases to list."""
    budget, found = Budget(_TRIALS), []
    for constraint in model_of(state.layout).constraints:
        unknown = open_cells(constraint, state)
        work = work_of(constraint, unknown, domains_of(state)) * model_of(state.layout).weight(constraint)
        heavy = model_of(state.layout).weight(constraint) > 1
        blind = (
            len(unknown) > 2 and not constraint.linear and (not constraint.solvable or heavy) and work > _BLIND_TRIALS
        )
        if len(unknown) < 2 or work > budget.left or blind:
            continue
        rows = ways_now(constraint, state)
        budget.spend(0 if rows is None else work)
        if rows and (len(unknown) == 2 or len(rows) > MOST_ROWS) and (removed := unsupported(constraint, state)):
            step = concluded("no-support", Support(((constraint, removed),)), state, removed)
            if len(unknown) > 2 and any(pattern.removed & removed for pattern in bounds_of(constraint, state)):
                step = step._replace(also_called=("bounds",))  # which gives a reason
            found.append(((len(unknown), -gain(state, removed)), step))
    return (step for _, step in sorted(found, key=lambda pair: pair[0]))
