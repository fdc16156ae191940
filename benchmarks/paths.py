"""Solves a collection, checks every step against the solution, verifies it, and measures the length of the paths.

python -m benchmarks.paths FILE [--limit N]
"""

import json
from collections import Counter
from itertools import islice

import click

import whydoku
from whydoku.solving.batch import ordered_map

SINGLES = ("full-house", "hidden-single", "naked-single")


def obeys_the_rules(givens: str, solution: str) -> bool:
    """Written out here so that the answer does not rest on the engine's own model."""
    houses = (lambda at: at // 9, lambda at: at % 9, lambda at: at // 27 * 3 + at % 9 // 3)
    complete = all(len({(house(at), digit) for at, digit in enumerate(solution)}) == 81 for house in houses)
    return complete and all(given in (".", digit) for given, digit in zip(givens, solution, strict=True))


def tally(puzzle: whydoku.Puzzle) -> Counter[str]:
    result = whydoku.solve(puzzle)
    truth = {(f"r{at // 9 + 1}c{at % 9 + 1}", int(digit)) for at, digit in enumerate(result.solution or "")}
    return Counter(
        {
            "puzzles": 1,
            "right": bool(result.solution) and obeys_the_rules(whydoku.show(puzzle, "line"), result.solution),
            "verified": whydoku.verify(json.dumps(result.to_json())).valid,
            "searched": result.searched,
            "steps rejected": len(result.rejected),
            "true digits removed": sum(len(truth.intersection(step.eliminations)) for step in result.steps),
            "steps beyond singles": sum(step.technique not in SINGLES for step in result.steps),
        }
    )


@click.command(help=__doc__)
@click.argument("file")
@click.option("--limit", type=int)
@click.option("--jobs", type=int)
def main(file: str, limit: int | None, jobs: int | None) -> None:
    total: Counter[str] = Counter()
    for counts in ordered_map(tally, islice(whydoku.read(file), limit), jobs=jobs):
        total.update(counts)
    for name, count in total.items():
        click.echo(f"{name}: {count:d}")
    click.echo(f"steps beyond singles, a puzzle: {total['steps beyond singles'] / total['puzzles']:.2f}")


if __name__ == "__main__":
    main()
