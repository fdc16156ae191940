"""A technique's examples and near misses: puzzles/examples/ID.jsonl, or a plugin's own file."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from whydoku import puzzles
from whydoku.grid.bits import mask_of, members
from whydoku.grid.errors import InputError
from whydoku.grid.formats.description import describe, puzzle_from
from whydoku.grid.formats.sources import file_lines
from whydoku.grid.layout import Layout
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.solving.survey import survey
from whydoku.techniques.budget import BudgetSpent
from whydoku.techniques.registry import Technique
from whydoku.techniques.step import Step

FOLDER = os.path.join(os.path.dirname(puzzles.__file__), "examples")
_MOST_STEPS = 2_000
_MOST_LAST_RESORTS = 5


class Example(NamedTuple):
    """A position in which one step of the technique gives this result.

    In a near miss none does. It is the example before it, with the same result, except that the candidates `restored`,
    which the proof needs to be gone, are there.
    """

    position: Puzzle
    placements: int
    eliminations: int
    restored: int = 0

    def step(self, technique: Technique) -> tuple[Step, State] | None:
        """The first step of the technique that gives the whole result, and the state that it is made in."""
        # Search is slow under constraints, and a technique for them has no use for the number of solutions.
        arithmetic = technique.is_for_constraints and "unique" not in technique.needs
        state = self.position.start() if arithmetic else survey(self.position).start
        for step in some_steps(technique, state):
            if not (self.placements & ~step.placements or self.eliminations & ~step.eliminations):
                return step, state
        return None

    def to_line(self) -> str:
        name = self.position.layout.candidate_name
        masks = {key: [name[c] for c in members(getattr(self, key))] for key in self._fields[1:] if getattr(self, key)}
        return json.dumps(masks | {"position": describe(self.position)}, ensure_ascii=False, separators=(",", ":"))


def some_steps(technique: Technique, state: State, *, claimed: bool = False) -> Iterator[Step]:
    """A technique's steps, up to a limit and its budget. If `claimed`, a conjecture's need have no proof."""
    find = technique.claims if claimed and technique.claims else technique.find
    if technique.applies(state):
        with suppress(BudgetSpent):
            yield from islice(find(state), _MOST_LAST_RESORTS if technique.last_resort else _MOST_STEPS)


def examples_file(technique: Technique) -> str:
    if technique.examples:
        return technique.examples
    return os.path.join(FOLDER, f"{technique.id}.jsonl") if technique.built_in else beside(technique.find, technique.id)


def beside(finder: Callable[..., object], id: str) -> str:
    """Where a plugin's examples are unless it says otherwise: in the folder of the module that has its finder."""
    module = sys.modules.get(getattr(finder, "func", finder).__module__)
    return os.path.join(os.path.dirname(getattr(module, "__file__", None) or ""), f"{id}.examples.jsonl")


def examples_of(technique: Technique) -> list[Example]:
    """The best example first. Each near miss follows its example."""
    return examples_in(examples_file(technique))


def examples_in(path: str) -> list[Example]:
    if not os.path.exists(path):
        return []
    found = []
    for number, line in enumerate(file_lines(path), 1):
        try:
            found += [_example(json.loads(line))] if line.strip() else []
        except (ValueError, LookupError, TypeError, AttributeError) as cause:
            error = InputError("usage.example", line=number, cause=f"{type(cause).__name__}: {cause}")
            error.source = path
            raise error from cause
    return found


def _example(entry: Any) -> Example:
    position = puzzle_from(entry["position"])
    return Example(position, *(_mask(position.layout, entry.get(key, [])) for key in Example._fields[1:]))


def _mask(layout: Layout, names: list[str]) -> int:
    pairs = (name.rpartition("=") for name in names)
    return mask_of(layout.candidate(layout.cell_named[cell], int(value)) for cell, _, value in pairs)
