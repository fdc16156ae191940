"""A step: a pattern that a person can see, and what follows from it."""

from typing import NamedTuple, Protocol

from whydoku.grid.bits import CandidateMask
from whydoku.grid.state import State
from whydoku.proof.writer import ProofLine, ProofWriter


class Pattern(Protocol):
    """A small frozen record of why a step holds, made when the step is found. Each family has its own class."""

    def prove(self, step: "Step", state: State, write: ProofWriter) -> list[ProofLine]:
        """The step's proof. `state` may have more candidates than the one it was found in: paths get pruned."""


class Step(NamedTuple):
    technique: str
    pattern: Pattern
    placements: CandidateMask = 0
    eliminations: CandidateMask = 0
    # More specific techniques that find this same step. A solve path leaves it to them when one is enabled.
    also_called: tuple[str, ...] = ()

    def proof(self, state: State) -> dict[str, list[ProofLine]]:
        layout = state.layout
        write = ProofWriter(layout.candidate_name, layout.unit_name, None if layout.size else layout.names_in_runs)
        return {"lines": self.pattern.prove(self, state, write)}
