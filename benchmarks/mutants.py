"""A long run of the tests' mutated proofs and descriptions. It stops at a line that is accepted and false.

python -m benchmarks.mutants [--rounds N] [--seed N]
"""

import click

from tests.proof import mutation
from whydoku.proof.scope import RULES


@click.command()
@click.option("--rounds", default=2_000, help="Positions.")
@click.option("--seed", default=1)
def main(rounds: int, seed: int) -> None:
    tried, accepted = mutation.run(seed, rounds)
    click.echo("rule        mutants  accepted, and true of every solution")
    for rule in RULES:
        click.echo(f"{rule:9} {tried[rule]:9} {accepted[rule]:9}")


if __name__ == "__main__":
    main()
