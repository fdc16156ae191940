"""Explains clue puzzles: the bundled ones and a sum of 200 words, or the files that are named.

python -m benchmarks.clues [PUZZLE ...]

Words are those of the steps' text, split at spaces, so the bars of a table count too.
"""

import os
import time
from random import Random

import click

import whydoku
from whydoku.explain.story import Table

BUNDLED = ("safe", "send-more-money", "donald", "zebra", "lock", "knights", "bake-sale", "magic-square", "grocery")


def long_sum(words: int, seed: int = 0) -> str:
    random = Random(seed)
    numbers = [random.randrange(1_000, 100_000) for _ in range(words - 1)]
    letters = str.maketrans("0123456789", "".join(random.sample("ABCDEFGHIJ", 10)))
    return (" + ".join(map(str, numbers)) + f" = {sum(numbers)}").translate(letters)


@click.command()
@click.argument("puzzles", nargs=-1)
@click.option("--limit", type=int, help="Stop after this many puzzles.")
@click.option("--timeout", default=60.0, help="Seconds for each solve, and for each completion.")
def main(puzzles: tuple[str, ...], limit: int | None, timeout: float) -> None:
    sources = {os.path.basename(name).removesuffix(".toml"): name for name in puzzles or BUNDLED}
    sources |= {} if puzzles else {"200 words": long_sum(200)}
    whydoku.solve("TO + GO = OUT")  # loads the modules
    click.echo(f"{'puzzle':<20}{'status':<10}searched  steps  rows  words  solve s  complete s  verified")
    explained = []
    for name, source in list(sources.items())[:limit]:
        start = time.process_time()
        result = whydoku.solve(source, timeout=timeout)
        solved = time.process_time()
        whydoku.complete(source, timeout=timeout)
        completed, valid = time.process_time(), whydoku.verify(result).valid
        blocks = (block for step in result.steps if step._story for block in step._story.blocks())
        rows = max((len(block.rows) for block in blocks if isinstance(block, Table)), default=0)
        words = sum(len(step.text.split()) for step in result.steps)
        explained += [words] * (result.status == "solved" and not result.searched and valid)
        click.echo(
            f"{name[:19]:<20}{result.status:<10}{result.searched!s:<8}{len(result.steps):>7}{rows:>6}{words:>7}"
            f"{solved - start:>9.2f}{completed - solved:>12.2f}{valid!s:>10}"
        )
    click.echo(f"Explained without search, and verified: {len(explained)}, in {sum(explained)} words")


if __name__ == "__main__":
    main()
