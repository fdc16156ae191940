"""Measures how much there is to read in a solve: advanced steps, words, and the longest step. Each solve is verified.

python -m benchmarks.reading FILE [--limit N] [--every N] [--way plain|default|shortest]

Only puzzles that need an advanced step count. Words are those of the steps' texts, notation included.
"""

import time
from collections import Counter
from itertools import islice
from statistics import mean

import click

import whydoku
from whydoku.techniques.registry import known_technique

BASIC = ("singles", "intersections", "subsets")
WAYS = {"plain": {"prune": False}, "default": {}, "shortest": {"shortest": True}}


@click.command(help=__doc__)
@click.argument("file")
@click.option("--limit", type=int)
@click.option("--every", default=1, help="Take only every Nth puzzle.")
@click.option("--way", type=click.Choice(list(WAYS)), default="default")
def main(file: str, limit: int | None, every: int, way: str) -> None:
    rows, used = [], Counter[str]()
    for puzzle in islice(whydoku.read(file), 0, limit, every):
        started = time.process_time()
        result = whydoku.solve(puzzle, **WAYS[way])
        seconds = time.process_time() - started
        if result.searched or result.rejected or not whydoku.verify(result).valid:
            raise click.ClickException(f"not proved: {whydoku.show(puzzle, 'line')}")
        if advanced := [step for step in result.steps if known_technique(step.technique).family not in BASIC]:
            words = [len(step.text.split()) for step in advanced]
            whole = sum(len(step.text.split()) for step in result.steps)
            rows.append((len(advanced), sum(words), whole, max(words), seconds))
            used.update(step.technique for step in advanced)
    click.echo(f"puzzles with advanced steps: {len(rows)}")
    names = "advanced steps", "their words", "words of all steps", "words of the longest step", "processor seconds"
    for name, column in zip(names, zip(*rows, strict=True), strict=True):
        click.echo(f"{name}: mean {mean(column):.2f}, most {max(column):.2f}")
    click.echo(", ".join(f"{id} {count}" for id, count in used.most_common()))


if __name__ == "__main__":
    main()
