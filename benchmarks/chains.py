"""Walks through a collection, and measures what the chain-like families cost and find on the way.

python -m benchmarks.chains FILE [--limit N]
"""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

import click

import whydoku
from whydoku.grid.state import State
from whydoku.solving.paths.walk import quick_walk
from whydoku.solving.survey import survey
from whydoku.techniques.registry import Technique, select
from whydoku.techniques.step import Step

FAMILIES = ("single-digit", "wings", "chains", "colouring")


@click.command(help=__doc__)
@click.argument("file")
@click.option("--limit", type=int)
def main(file: str, limit: int | None) -> None:
    calls: Counter[str] = Counter()
    nanoseconds: Counter[str] = Counter()

    def timed(technique: Technique, state: State) -> Iterator[Step]:
        """Counts the time up to the first step, which is what a solve waits for."""
        started, steps = time.process_time_ns(), technique.find(state)
        first = list(islice(steps, 1))
        calls[technique.id] += 1
        nanoseconds[technique.id] += time.process_time_ns() - started
        yield from first
        yield from steps

    techniques = [replace(each, find=partial(timed, each)) if each.family in FAMILIES else each for each in select()]
    puzzles = list(islice(whydoku.read(file), limit))
    taken = Counter(
        step.technique
        for puzzle in puzzles
        for _, step in quick_walk(survey(puzzle).start, techniques)
        if step is not None
    )
    click.echo(f"{'technique':28}{'calls':>8}{'steps':>8}{'ms a call':>11}")
    for id, count in calls.items():
        click.echo(f"{id:28}{count:8}{taken[id]:8}{nanoseconds[id] / count / 1e6:11.3f}")
    click.echo(f"{nanoseconds.total() / len(puzzles) / 1e6:.2f} ms a puzzle in all, over {len(puzzles)} puzzles")


if __name__ == "__main__":
    main()
