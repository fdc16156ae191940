import os
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random
from typing import Any

from whydoku.api.arguments import type_checked
from whydoku.api.loading import Source, read
from whydoku.api.results import record
from whydoku.explain.tutorials.material import specimens_of
from whydoku.explain.tutorials.saving import save
from whydoku.grid.errors import InputError
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.examples import examples_file, examples_of
from whydoku.solving.generation.mining import Mine
from whydoku.solving.validation.positions import random_puzzle_for
from whydoku.techniques.registry import Technique, all_techniques, named

DEFAULT_PUZZLES = 150


@dataclass(frozen=True)
class Examples:
    """`file` is None if there was nothing to write."""

    technique: str
    examples: int
    easiest: int  # the examples in which no easier step is left
    near_misses: int
    file: str | None

    def to_json(self) -> dict[str, Any]:
        return record(**asdict(self))


@type_checked
def examples(
    technique: str,
    *,
    on: Source | None = None,
    count: int = DEFAULT_PUZZLES,
    seed: int = 0,
    out: str | os.PathLike[str] | None = None,
    force: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> Examples:
    """Mines a technique's examples and near misses from `count` random puzzles, or from those `on` which it is told to.

    A plugin's go to its own file, where its lesson finds them. Any other file is replaced only by `force`.
    """
    chosen, *more = named(technique)
    if more:
        raise InputError("validate.mining.just-one", name=technique)
    own = out is None and not chosen.built_in
    path = Path(examples_file(chosen) if own else out or f"{chosen.id}.examples.jsonl")
    mine = Mine([chosen])
    if on is None:
        mine.dig(_random_puzzles(chosen, count, seed, progress))
        mine.dig(_borrowed(chosen), improving=False)
    else:
        mine.dig(read(on))
    finds, found = mine.finds[chosen], mine.examples(chosen)
    if found:
        save({path.name: "".join(f"{each.to_line()}\n" for each in found)}, path.parent, force=force or own)
        specimens_of.cache_clear()
    easiest = sum(not find.shortfall for find in finds)
    return Examples(chosen.id, len(finds), easiest, len(found) - len(finds), str(path) if found else None)


def _random_puzzles(
    technique: Technique, count: int, seed: int, progress: Callable[[int, int], None] | None
) -> Iterator[Puzzle]:
    for index in range(count):
        yield random_puzzle_for(technique, Random(f"examples:{seed}:{index}"))
        if progress:
            progress(index + 1, count)


def _borrowed(technique: Technique) -> Iterator[Puzzle]:
    """For a pattern too rare for random puzzles: the examples of the others, the nearest in difficulty first."""
    for other in sorted(all_techniques(), key=lambda other: abs(other.difficulty - technique.difficulty)):
        if other.built_in and other.is_for_constraints == technique.is_for_constraints:
            yield from (example.position for example in examples_of(other) if not example.restored)
