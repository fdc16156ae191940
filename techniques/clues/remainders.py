"""Parity and divisibility: a term of a sum must leave the remainder that the others do, and a factor must divide."""

from collections.abc import Iterator
from math import gcd
from typing import NamedTuple

from whydoku.grid.bits import union
from whydoku.grid.clock import check_time
from whydoku.grid.clues.expression import evaluator
from whydoku.grid.clues.intervals import is_plain
from whydoku.grid.constraints import Constraint
from whydoku.grid.state import State
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.clues.model import clue_line, concluded, domains_of, model_of, open_cells, placing, unlisted
from whydoku.techniques.clues.sharing import shared_factors
from whydoku.techniques.step import Step


class Remainder(NamedTuple):
    """All the other terms of an equation have fixed remainders, so the term of `cell` must leave `remainder`."""

    constraint: Constraint
    cell: int
    modulus: int
    remainder: int  # of the term, taken with a positive weight
    removed: int

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        line = clue_line("remainder", self.constraint, state, write, self.removed, modulus=self.modulus)
        return [line, *placing(step, state, write)]


class Factors(NamedTuple):
    constraint: Constraint
    total: int
    removed: int

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        return [clue_line("factor", self.constraint, state, write, self.removed), *placing(step, state, write)]


def _remainders(constraint: Constraint, state: State, *, two: bool) -> Iterator[Remainder]:
    linear, domains, model = constraint.linear, domains_of(state), model_of(state.layout)
    if linear is None or linear.op != "==" or len(unknown := model.real(open_cells(constraint, state))) < 2:
        return
    if len(unknown) == 2 and all(abs(linear.weights.get(cell, 0)) == 1 for cell in unknown):
        return  # one follows from the other, value by value
    check_time()
    strides = {c: weight * gcd(*(v - domains[c][0] for v in domains[c])) for c, weight in linear.weights.items()}
    if sum(abs(stride) == 1 for stride in strides.values()) > 1:
        return
    lowest = linear.constant + sum(weight * domains[c][0] for c, weight in linear.weights.items())
    for cell in unknown:
        weight, modulus = linear.weights.get(cell, 0), gcd(*(stride for c, stride in strides.items() if c != cell))
        rest = lowest - weight * domains[cell][0]
        if modulus == 2 if two else modulus > 2:
            wrong = [value for value in domains[cell] if (weight * value + rest) % modulus]
            if wrong:  # all of them, where the clues cannot be met
                remainder = (-rest if weight > 0 else rest) % modulus
                yield Remainder(constraint, cell, modulus, remainder, model.candidates(cell, wrong))


def parity(state: State) -> Iterator[Step]:
    model = model_of(state.layout)
    for constraint in (*unlisted(state), *(column for column in model.columns if column.place == 0)):
        for pattern in _remainders(constraint, state, two=True):
            yield concluded("parity", pattern, state, pattern.removed)


def divisibility(state: State) -> Iterator[Step]:
    model, domains = model_of(state.layout), domains_of(state)
    yield from shared_factors(state)
    for constraint in unlisted(state):
        for pattern in _remainders(constraint, state, two=False):
            yield concluded("divisibility", pattern, state, pattern.removed)
        if constraint.product and len(open_cells(constraint, state)) > 1:
            factors, side = constraint.product
            known = {cell: domains[cell][0] for cell in side.cells() if len(domains[cell]) == 1}
            if is_plain(side) and len(known) == len(side.cells()) and (total := evaluator(side)(known)):
                removed = union(model.candidates(c, [v for v in domains[c] if not v or total % v]) for c in factors)
                if removed and not removed & state.placed:
                    yield concluded("divisibility", Factors(constraint, total, removed), state, removed)
