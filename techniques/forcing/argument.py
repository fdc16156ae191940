"""The patterns of the family: arguments made of forced digits, cut down to the inferences that they use."""

from typing import TYPE_CHECKING, NamedTuple

from whydoku.grid.bits import members
from whydoku.grid.layout import Layout
from whydoku.grid.state import State
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.step import Step

if TYPE_CHECKING:
    from whydoku.grid.constraints import Constraint

# Each (candidate, blocker): the candidate is false because the blocker is true. One that an earlier line removed
# blocks itself.
Blocks = tuple[tuple[int, int], ...]


class Inference(NamedTuple):
    """The rest of an exact unit is blocked, so `candidate` is true. With None the unit is empty: a contradiction."""

    candidate: int | None
    unit: int
    blocks: Blocks


class Narrowing(NamedTuple):
    """With its `blocks`, a constraint has only the candidates `within`, and no way of it spares those `removed`.

    If it removes none, it has no way at all: a contradiction. That may be seen `by_bounds`, without trying the ways.
    """

    constraint: "Constraint"
    within: int
    blocks: Blocks
    removed: int
    by_bounds: bool = False


class Refutation(NamedTuple):
    """Supposing `candidate` leads through `lines` to a contradiction. A line may itself be a refutation."""

    candidate: int
    lines: tuple["Inference | Narrowing | Refutation", ...]

    @property
    def inferences(self) -> list[Inference]:
        """Those made directly under this supposition."""
        return [line for line in self.lines if isinstance(line, Inference)]

    @property
    def lemmas(self) -> list["Refutation"]:
        return [line for line in self.lines if isinstance(line, Refutation)]

    @property
    def size(self) -> int:
        """The number of inferences, nested ones included."""
        return sum(line.size if isinstance(line, Refutation) else 1 for line in self.lines)

    @property
    def depth(self) -> int:
        """The most suppositions that are in force at once."""
        return 1 + max((lemma.depth for lemma in self.lemmas), default=0)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout = state.layout
        return proof_lines(self, layout, write) + [
            write.strong(layout.cell_of[c], 1 << c) for c in members(step.placements)
        ]


class Case(NamedTuple):
    """If `candidate` is true, `lines` follow, and they block the step's eliminations."""

    candidate: int
    lines: tuple[Inference, ...]
    blocks: Blocks


class Split(NamedTuple):
    """A case for each candidate of an exact unit."""

    unit: int
    cases: tuple[Case, ...]

    @property
    def size(self) -> int:
        return sum(len(case.lines) + 1 for case in self.cases)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        branches = []
        for case in self.cases:
            lines = [each for line in case.lines for each in proof_lines(line, state.layout, write)]
            branches.append(
                write.branch(lines + _blocking(case.blocks, state.layout, write), one_of=1 << case.candidate)
            )
        return [write.cases(branches, unit=self.unit, false=step.eliminations)]


def proof_lines(line: Inference | Narrowing | Refutation, layout: Layout, write: ProofWriter) -> list[ProofLine]:
    if isinstance(line, Refutation):
        inner = [each for nested in line.lines for each in proof_lines(nested, layout, write)]
        return [write.suppose(write.branch(inner, one_of=1 << line.candidate), false=1 << line.candidate)]
    if isinstance(line, Narrowing):
        return [*_blocking(line.blocks, layout, write), _narrowing(line, layout, write)]
    # One count does it all: each blocker uses up a unit that it shares with the candidates that it blocks.
    links = _weak_links(line.blocks, layout)
    known, forced = [1 << blocker for blocker, _ in links], 0 if line.candidate is None else 1 << line.candidate
    return [write.count([line.unit], [unit for _, unit in links], known=known, one_of=forced)]


def _narrowing(line: Narrowing, layout: Layout, write: ProofWriter) -> ProofLine:
    name, one_of = line.constraint.name, None if line.removed else 0
    if not line.by_bounds:
        return write.fill(name, line.within, false=line.removed, one_of=one_of)
    runs = {layout.cell_names[cell]: layout.runs(cell, line.within) for cell in line.constraint.cells}
    return write.clue("bounds", runs, false=line.removed, one_of=one_of, clue=name)


def _blocking(blocks: Blocks, layout: Layout, write: ProofWriter) -> list[ProofLine]:
    return [write.weak(1 << blocker, unit, blocked) for (blocker, unit), blocked in _weak_links(blocks, layout).items()]


def _weak_links(blocks: Blocks, layout: Layout) -> dict[tuple[int, int], int]:
    """The blocked candidates, by blocker and the unit that they share with it."""
    links: dict[tuple[int, int], int] = {}
    for candidate, blocker in blocks:
        if candidate != blocker:
            theirs = layout.units_of[blocker]
            link = blocker, next(unit for unit in layout.units_of[candidate] if unit in theirs)
            links[link] = links.get(link, 0) | 1 << candidate
    return links
