"""Mines examples and near misses for techniques, and writes them where `validate` and the tutorials read them.

python -m tools.make_examples x-wing,wings --seconds 60

The examples that a technique has already compete with the new ones.
"""

import json
import time
from collections.abc import Iterator
from itertools import count
from math import inf
from pathlib import Path
from random import Random

import click

import whydoku
from whydoku.grid.formats.description import puzzle_from
from whydoku.grid.puzzle import Puzzle
from whydoku.puzzles import bundled
from whydoku.solving.examples import examples_file, examples_of
from whydoku.solving.generation.minimal_puzzles import random_puzzle
from whydoku.solving.generation.mining import Find, finds_in, near_miss
from whydoku.techniques.registry import Technique, named

EXAMPLES = 4
NEAR_MISSES = 2


def sources(files: tuple[str, ...], wanted: list[Technique], seed: int) -> Iterator[Puzzle]:
    for file in files:
        if file.endswith(".jsonl"):
            yield from (puzzle_from(json.loads(line)) for line in Path(file).read_text().splitlines())
        else:
            yield from whydoku.read(file)
    if not files:
        if any(technique.is_for_constraints for technique in wanted):
            puzzles = (puzzle for name in bundled() for puzzle in whydoku.read(name))
            yield from (puzzle for puzzle in puzzles if "classic" not in puzzle.layout.features)
        yield from (random_puzzle(Random(f"examples:{seed}:{index}")) for index in count())


def keep(finds: list[Find], find: Find | None) -> None:
    """The best few, each from a puzzle of its own."""
    if find and all(find.example.position.bare() != other.example.position.bare() for other in finds):
        finds[:] = sorted([*finds, find], key=lambda kept: kept.rank)[:EXAMPLES]


def shortfall_to_beat(finds: list[Find]) -> float:
    if len(finds) < EXAMPLES:
        return inf
    return finds[-1].shortfall + 1e-6 * finds[-1].special_case


@click.command()
@click.argument("names")
@click.option("--from", "files", multiple=True, help="Puzzles to mine, not random ones. A .jsonl holds descriptions.")
@click.option("--seconds", default=20.0, help="Processor time to spend on looking.")
@click.option("--seed", default=0)
@click.option("--missing", is_flag=True, help="Only for techniques that have no file yet.")
def main(names: str, files: tuple[str, ...], seconds: float, seed: int, missing: bool) -> None:
    chosen = [technique for name in names.split(",") for technique in named(name, whole_families=True)]
    chosen = [technique for technique in chosen if not (missing and Path(examples_file(technique)).exists())]
    finds: dict[str, list[Find]] = {technique.id: [] for technique in chosen}
    for technique in chosen:
        for example in examples_of(technique):
            if not example.restored:
                keep(finds[technique.id], finds_in(example.position, {technique: inf}).get(technique.id))
    for puzzle in sources(files, chosen, seed):
        wanted = {technique: limit for technique in chosen if (limit := shortfall_to_beat(finds[technique.id]))}
        if not wanted or time.process_time() > seconds:
            break
        for id, find in finds_in(puzzle, wanted).items():
            keep(finds[id], find)
    for technique in chosen:
        best = finds[technique.id]
        lines, misses = [], 0
        for find in best:
            lines.append(find.example.to_line())
            if misses < NEAR_MISSES and (miss := near_miss(technique, find)):
                lines.append(miss.to_line())
                misses += 1
        if lines:
            Path(examples_file(technique)).write_text("\n".join(lines) + "\n", encoding="utf-8")
        easiest = sum(not find.shortfall for find in best)
        click.echo(f"{technique.id}: {len(best)} examples ({easiest} as the easiest step), {misses} near misses")


if __name__ == "__main__":
    main()
