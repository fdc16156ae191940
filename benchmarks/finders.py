"""Where the time of finding steps goes: each technique's share of the walks through some puzzles.

python -m benchmarks.finders [FILE] [--limit N]

A view that several techniques share is charged to the first that asks for it.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from time import thread_time

import click

import whydoku
from whydoku.grid.state import State
from whydoku.solving.paths.walk import end_of_walk
from whydoku.solving.survey import survey
from whydoku.techniques.registry import Technique, select
from whydoku.techniques.step import Step


def clocked(technique: Technique, seconds: Counter[str], calls: Counter[str]) -> Technique:
    def find(state: State) -> Iterator[Step]:
        calls[technique.id] += 1
        began = thread_time()
        for step in technique.find(state):
            seconds[technique.id] += thread_time() - began
            yield step
            began = thread_time()
        seconds[technique.id] += thread_time() - began

    return replace(technique, find=find)


@click.command(help=__doc__)
@click.argument("file", required=False)
@click.option("--limit", default=200, show_default=True)
def main(file: str | None, limit: int) -> None:
    source = file or "\n".join(made.puzzle for made in whydoku.generate(count=limit, seed=0))
    starts = [survey(puzzle).start for puzzle in islice(whydoku.read(source), limit)]
    seconds: Counter[str] = Counter()
    calls: Counter[str] = Counter()
    techniques = [clocked(technique, seconds, calls) for technique in select()]
    for start in starts:
        end_of_walk(start, techniques)
    click.echo(f"{seconds.total() / len(starts) * 1e3:.2f} ms a puzzle\nus a puzzle  us a call")
    for id, spent in seconds.most_common(30):
        click.echo(f"{spent / len(starts) * 1e6:11.0f}{spent / calls[id] * 1e6:11.0f}  {id}")


if __name__ == "__main__":
    main()
