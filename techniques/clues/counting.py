"""Counting: a clue says how many of some statements hold, and those that are settled leave the others no choice."""

from collections.abc import Iterator
from typing import NamedTuple

from whydoku.grid.bits import union
from whydoku.grid.clues.consequences import Consequence
from whydoku.grid.clues.expression import COMPARISONS, Node
from whydoku.grid.constraints import Constraint
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.state import State
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.clues.model import clue_of, concluded, gain, model_of, open_cells, placing, within
from whydoku.techniques.clues.ranges import among_cells, fewest_gone, out_of_range
from whydoku.techniques.step import Step

_MOST_VALUES = 30


class Tally(NamedTuple):
    """The number of true `statements` is compared with the `target`."""

    statements: tuple[Node, ...]
    target: Node


class Counted(NamedTuple):
    """Parts of one clue, or clues that pair things off, each with the candidates that it rules out."""

    parts: tuple[tuple[Constraint, int], ...]

    def only(self, wanted: int, state: State) -> "Counted":
        return Counted(tuple((part, removed & wanted) for part, removed in self.parts if removed & wanted))

    @property
    def removed(self) -> int:
        return union(removed for _, removed in self.parts)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        lines = []
        for part, removed in self.parts:
            allowed = within(part.cells, state.layout, ~fewest_gone(state.layout, part, state.live, removed))
            lines.append(write.clue("bounds", allowed, false=removed, clue=part.name))
        return lines + placing(step, state, write)


def _is_simple(node: Node) -> bool:
    """Whether a reader sees at a glance if it holds: "A is 3", "A equals B", "7 is among A, B and C"."""
    if node.op == "or":
        return all(arg.op == "==" and _is_simple(arg) for arg in node.args)
    return node.op in COMPARISONS and not any(arg.args for arg in node.args)


def _statements(side: Node) -> list[Node]:
    return [each for arg in side.args for each in _statements(arg)] if side.op == "+" else [side]


def tally_of(constraint: Constraint) -> Tally | None:
    for side, target in (constraint.node.args, constraint.node.args[::-1]) if constraint.node.op in COMPARISONS else ():
        if side.op == "+" and all(map(_is_simple, statements := _statements(side))):
            return Tally(tuple(statements), target)
    return None


def matching_of(layout: Layout, part: Constraint) -> Consequence | None:
    """For `A in (B, C, D)`: something that it says together with its like, if they pair things off with items."""
    items = (each for each in model_of(layout).consequences if each.kind == "item")
    return next((each for each in items if each is part or part in each.parts), None) if among_cells(part) else None


@per_layout()
def _tallies(layout: Layout) -> dict[Constraint, object]:
    """Each with its clue. Clues that pair things off go as one."""
    model = model_of(layout)
    added = [each for each in model.consequences if each.kind == "counts" and not each.linear]
    counts = [each for each in model.constraints if tally_of(each) or among_cells(each)] + added
    narrow = (each for each in counts if all(len(layout.variables[c].values) <= _MOST_VALUES for c in each.cells))
    return {each: matched.parts if (matched := matching_of(layout, each)) else clue_of(each) for each in narrow}


def counting(state: State) -> Iterator[Step]:
    by_clue: dict[object, list[tuple[Constraint, int]]] = {}
    for part, clue in _tallies(state.layout).items():
        done = union(removed for _, removed in by_clue.get(clue, ()))
        if among_cells(part) and len(open_cells(part, state)) < 2:  # which is a direct clue
            continue
        if removed := (out_of_range(state.layout, part, state.live) or 0) & state.open & ~done:
            by_clue.setdefault(clue, []).append((part, removed))
    patterns = [Counted(tuple(parts)) for parts in by_clue.values()]
    patterns.sort(key=lambda each: (isinstance(each.parts[0][0], Consequence), -gain(state, each.removed)))
    return (concluded("counting", pattern, state, pattern.removed) for pattern in patterns)
