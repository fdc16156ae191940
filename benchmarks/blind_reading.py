"""Prints randomly drawn steps, grid and text only, for a reader who did not write them to try to follow.

python -m benchmarks.blind_reading FILE [--count N] [--seed N] [--lang zh]

The classic families take turns. A technique of the family is drawn, and then one of its steps in a position that the
easiest steps pass through. Where the puzzles of FILE offer none, one of the technique's examples stands in.
"""

from itertools import cycle, islice
from random import Random

import click

import whydoku
from whydoku.explain.document.steps import step_section
from whydoku.explain.document.terminal import print_blocks
from whydoku.explain.figure import figure_of
from whydoku.explain.narrate import narrate
from whydoku.explain.terminal.screen import Screen
from whydoku.explain.tutorials.material import specimens_of
from whydoku.solving.examples import some_steps
from whydoku.solving.paths.walk import quick_walk
from whydoku.solving.survey import survey
from whydoku.techniques.registry import select

PUZZLES, POSITIONS_TRIED = 60, 12


@click.command(help=__doc__)
@click.argument("file")
@click.option("--count", default=60)
@click.option("--seed", default=0)
@click.option("--lang", default="en")
def main(file: str, count: int, seed: int, lang: str) -> None:
    rng, techniques = Random(seed), select("all", without="clues,cages,inequalities,regions,common-peer")
    puzzles = rng.sample(list(islice(whydoku.read(file), 1000)), PUZZLES)
    states = [state for puzzle in puzzles for state, step in quick_walk(survey(puzzle).start, select()) if step]
    families = sorted({technique.family for technique in techniques})
    rng.shuffle(families)
    for number, family in enumerate(islice(cycle(families), count), 1):
        technique = rng.choice([each for each in techniques if each.family == family])
        offers = (
            (list(islice(some_steps(technique, state), 5)), state) for state in rng.sample(states, POSITIONS_TRIED)
        )
        example = rng.choice(specimens_of(technique)).checked
        steps, state = next((offer for offer in offers if offer[0]), ([example.step], example.state))
        story = narrate(rng.choice(steps), state, lang)
        print_blocks(Screen(), [step_section(story, figure_of(story, 0), number)], lang)
        click.echo()


if __name__ == "__main__":
    main()
