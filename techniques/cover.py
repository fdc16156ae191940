"""The pattern behind intersections, subsets and fish: n units whose candidates all lie in n others.

Each base unit holds a true candidate, so the base supplies one to every cover unit, and the cover has no room for more.
"""

from collections.abc import Iterable
from typing import NamedTuple

from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import Line
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.step import Step


class Cover(NamedTuple):
    base: tuple[int, ...]
    cover: tuple[int, ...]

    def held(self, state: State) -> int:
        """The candidates of the base."""
        return open_in_any(state, self.base)

    def excess(self, state: State) -> int:
        """The candidates of the cover for which the base leaves no room."""
        return open_in_any(state, self.cover) & ~open_in_any(state, self.base)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        return [write.count(self.base, self.cover, false=step.eliminations)]


def open_in_any(state: State, units: Iterable[int]) -> int:
    unit_mask, held = state.layout.unit_mask, 0
    for unit in units:
        held |= unit_mask[unit]
    return state.open & held


def sole_count(shown: VerifiedStep, size: int) -> Line | None:
    """For shape tests: the proof's only line, if it sets `size` different unfilled units against as many others."""
    if len(shown.lines) != 1 or shown.placements:
        return None
    [line] = shown.lines
    facts = {*line.at_least, *line.at_most}
    if line.rule != "count" or not len(line.at_least) == len(line.at_most) == size or len(facts) != 2 * size:
        return None
    return None if any(fact.kind == "derived" or fact.mask & shown.placed for fact in facts) else line
