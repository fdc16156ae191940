"""Ten subtly wrong techniques and their right versions under `validate`, in one process.

python -m benchmarks.conjectures [--seed N] [NAME ...]
"""

import sys
import time

import click

import whydoku
from tests.plugins import ideas
from whydoku.explain.document.blocks import Illustrated


@click.command()
@click.argument("names", nargs=-1)
@click.option("--seed", default=0)
def main(names: tuple[str, ...], seed: int) -> None:
    as_expected = True
    click.echo(f"{'conjecture':26} {'status':9} fired  wrong steps  pictures  seconds")
    for name in names or ideas.NAMES:
        for version, expected in (("wrong", "failed"), ("right", "passed")):
            started = time.process_time()
            [result] = whydoku.validate(techniques=f"{version}-{name}", seed=seed, worth=False)
            seconds = time.process_time() - started
            pictures = sum(isinstance(block, Illustrated) for block in result._blocks)
            passed, failed = result.checks.get("soundness", {"passed": 0, "failed": 0}).values()
            share = f"{failed}/{passed + failed}"
            click.echo(
                f"{result.technique:26} {result.status:9} {result.fired:5} {share:>12} {pictures:9} {seconds:8.1f}"
            )
            as_expected &= result.status == expected and bool(result.counterexample) == (version == "wrong")
    sys.exit(not as_expected)


if __name__ == "__main__":
    main()
