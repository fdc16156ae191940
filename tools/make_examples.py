"""Mines examples and near misses for built-in techniques into puzzles/examples/. Plugins have `whydoku examples`.

python -m tools.make_examples x-wing,wings --seconds 60

The examples that a technique has already compete with the new ones.
"""

import json
import time
from collections.abc import Iterator
from itertools import count, takewhile
from pathlib import Path
from random import Random

import click

import whydoku
from whydoku.grid.formats.description import puzzle_from
from whydoku.grid.puzzle import Puzzle
from whydoku.puzzles import bundled
from whydoku.solving.examples import examples_file
from whydoku.solving.generation.minimal_puzzles import random_puzzle
from whydoku.solving.generation.mining import Mine
from whydoku.techniques.registry import Technique, named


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


@click.command()
@click.argument("names")
@click.option("--from", "files", multiple=True, help="Puzzles to mine, not random ones. A .jsonl holds descriptions.")
@click.option("--seconds", default=20.0, help="Processor time to spend on looking.")
@click.option("--seed", default=0)
@click.option("--missing", is_flag=True, help="Only for techniques that have no file yet.")
def main(names: str, files: tuple[str, ...], seconds: float, seed: int, missing: bool) -> None:
    chosen = [technique for name in names.split(",") for technique in named(name, whole_families=True)]
    chosen = [technique for technique in chosen if not (missing and Path(examples_file(technique)).exists())]
    mine = Mine(chosen)
    mine.dig(takewhile(lambda _: time.process_time() <= seconds, sources(files, chosen, seed)))
    for technique in chosen:
        best, found = mine.finds[technique], mine.examples(technique)
        if found:
            Path(examples_file(technique)).write_text(
                "".join(f"{each.to_line()}\n" for each in found), encoding="utf-8"
            )
        easiest, misses = sum(not find.shortfall for find in best), len(found) - len(best)
        click.echo(f"{technique.id}: {len(best)} examples ({easiest} as the easiest step), {misses} near misses")


if __name__ == "__main__":
    main()
