"""The arguments that a derived proof is made of, beside the covers, splits and refutations of other families."""

from typing import NamedTuple

from whydoku.grid.bits import members
from whydoku.grid.state import State
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.forcing.argument import Blocks, Inference, Narrowing, Refutation, _blocking, proof_lines
from whydoku.techniques.step import Pattern, Step
from whydoku.techniques.uniqueness.deadly import Deadly


class Shortfall(NamedTuple):
    """Apart from its `fins`, the base lies in a cover that is a unit short. So one of the fins is true."""

    base: tuple[int, ...]
    cover: tuple[int, ...]
    fins: int

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        targets = members(step.eliminations)
        branches = [
            write.branch(_blocking(tuple((each, fin) for each in targets), state.layout, write), one_of=1 << fin)
            for fin in members(self.fins)
        ]
        some_fin = write.count(self.base, self.cover, one_of=self.fins)
        return [some_fin, write.cases(branches, known=self.fins, false=step.eliminations)]


class NoWayOut(NamedTuple):
    """Supposing `candidate` leads through `lines` to `blocks` on every extra of a deadly pattern."""

    deadly: Deadly
    candidate: int
    lines: tuple[Inference | Narrowing | Refutation, ...]
    blocks: Blocks

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout, extras, target = state.layout, self.deadly.extras, 1 << self.candidate
        lines = [each for line in self.lines for each in proof_lines(line, layout, write)]
        lines += [*_blocking(self.blocks, layout, write), write.count(known=[extras], one_of=0)]
        swap = write.swap(self.deadly.pattern, one_of=extras)
        return [swap, write.suppose(write.branch(lines, one_of=target), false=target)]


class Part(NamedTuple):
    pattern: Pattern
    eliminations: int
    premises: tuple[int, ...] = ()  # the units whose candidates a reader should be shown first


class Derived(NamedTuple):
    """Each part removes some candidates. A placement is then the `last` one left in a unit."""

    parts: tuple[Part, ...]
    last: tuple[tuple[int, int], ...]  # (unit, candidate)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        lines = [
            line
            for pattern, eliminations, _ in self.parts
            for line in pattern.prove(Step(step.technique, pattern, 0, eliminations), state, write)
        ]
        return lines + [write.strong(unit, 1 << candidate) for unit, candidate in self.last]
