"""What a technique adds to the others, measured on the solve paths of some puzzles."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from itertools import islice
from math import inf

from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.solving.examples import some_steps
from whydoku.solving.paths.path import Path, find_path
from whydoku.solving.survey import survey
from whydoku.techniques.ladder import Cost
from whydoku.techniques.registry import Technique, known_technique, select
from whydoku.techniques.step import Step

_STEPS_COMPARED = 3  # in each puzzle


@dataclass
class Worth:
    puzzles: int = 0
    beyond_singles: int = 0  # the puzzles in which singles get stuck
    fires: int = 0  # those where it has a step at such a point
    easier: int = 0  # those whose hardest step is easier with it, or that need it to do without forcing
    shorter: int = 0  # those with fewer steps beyond singles
    longer: int = 0
    compared: int = 0  # its steps that were put to the other techniques
    new: int = 0  # those whose whole result no one of them gives
    given_by: Counter[str] = field(default_factory=Counter)  # how many of them each technique gives
    easiest: Counter[str] = field(default_factory=Counter)  # how often it is the easiest that does

    def merge(self, other: "Worth") -> None:
        for each in fields(self):
            setattr(self, each.name, getattr(self, each.name) + getattr(other, each.name))

    @property
    def closest(self) -> str | None:
        """The easiest of the techniques that give most of its results."""
        return min(self.given_by, key=lambda id: (-self.given_by[id], known_technique(id).difficulty), default=None)


def worth_on(puzzle: Puzzle, technique: Technique) -> Worth:
    surveyed, others = survey(puzzle), rivals(technique)
    if not surveyed.solutions:
        return Worth()
    before = find_path(puzzle, surveyed, others)
    states = stuck_states(before)
    worth = Worth(puzzles=1, beyond_singles=int(bool(states)))
    for state in reversed(states):  # the later, the fewer easy steps are lying about
        if steps := list(islice(some_steps(technique, state, claimed=True), _STEPS_COMPARED)):
            worth.fires, worth.compared = 1, len(steps)
            givers = _givers(steps, state, others)
            worth.new, worth.given_by = givers.count([]), Counter(id for ids in givers for id in ids)
            worth.easiest = Counter(ids[0] for ids in givers if ids)
            break
    if states:
        after = find_path(puzzle, surveyed, sorted([*others, technique], key=lambda each: (each.difficulty, each.id)))
        worth.easier = int(_hardest(after) < _hardest(before))
        if before.end.solved and after.end.solved:
            saved = len(states) - len(stuck_states(after))
            worth.shorter, worth.longer = int(saved > 0), int(saved < 0)
    return worth


def rivals(technique: Technique | None = None) -> list[Technique]:
    """The default patterns. A last resort gives every result, so it would say nothing."""
    return [each for each in select() if each.built_in and not each.last_resort and each is not technique]


def stuck_states(path: Path) -> list[State]:
    """Where singles run out."""
    states = [each.state for each in path.steps if known_technique(each.step.technique).family != "singles"]
    return states if path.end.solved else [*states, path.end]


def _hardest(path: Path) -> float:
    return (
        max((known_technique(s.step.technique).difficulty for s in path.steps), default=0) if path.end.solved else inf
    )


def _givers(steps: list[Step], state: State, others: Sequence[Technique]) -> list[list[str]]:
    """For each step, the techniques whose steps between them give its result. Slow ones are asked only if need be."""
    givers: list[list[str]] = [[] for _ in steps]
    for other in others:
        if other.cost is Cost.SLOW and all(givers):
            continue
        removed = 0
        for found in some_steps(other, state):
            removed |= _removed(found, state)
        for ids, step in zip(givers, steps, strict=True):
            if not _removed(step, state) & ~removed:
                ids.append(other.id)
    return givers


def _removed(step: Step, state: State) -> int:
    """A placement counts as the removal of the rest of its cell, and the other way round."""
    own = sum(state.open_in(cell) for cell in state.layout.cells_of(step.placements))
    return step.eliminations | own & ~step.placements or step.placements
