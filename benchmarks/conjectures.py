"""Ten subtly wrong techniques and their right versions under `validate`, in one process.

python -m benchmarks.conjectures [--seed N] [NAME ...]
"""

import sys
import time
from random import Random

import click

import whydoku
from tests.plugins import assorted, ideas  # noqa: F401
from whydoku.explain.document.blocks import Illustrated
from whydoku.solving.examples import some_steps
from whydoku.solving.generation.minimal_puzzles import random_puzzle
from whydoku.solving.paths.path import find_path
from whydoku.solving.survey import survey
from whydoku.solving.validation.worth import rivals, stuck_states
from whydoku.techniques.registry import known_technique

RARE = ("one-wrong-peer", "crowded-x-wing")
PUZZLES = 1_500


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
    if not names:
        as_expected &= _rare_faults(seed)
    sys.exit(not as_expected)


def _rare_faults(seed: int) -> bool:
    """Beside the time to refute each, how often it goes wrong on the way through real puzzles."""
    refuted = True
    for id in RARE:
        started = time.process_time()
        [result] = whydoku.validate(techniques=id, seed=seed, worth=False)
        seconds, wrong, steps = time.process_time() - started, 0, 0
        for index in range(PUZZLES):
            puzzle = random_puzzle(Random(f"rare:{index}"))
            surveyed = survey(puzzle)
            for state in stuck_states(find_path(puzzle, surveyed, rivals(), prune=False)):
                for step in some_steps(known_technique(id), state, claimed=True):
                    wrong, steps = wrong + bool(step.eliminations & surveyed.solutions[0]), steps + 1
        click.echo(f"{id}: {result.status} in {seconds:.1f} s; wrong in {wrong} of {steps} steps in {PUZZLES} puzzles")
        refuted &= result.counterexample is not None
    return refuted


if __name__ == "__main__":
    main()
