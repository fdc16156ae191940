"""Makes positions that need nested nets, which random puzzles almost never do, for `make_examples --from`.

python -m tools.make_hard [--count N] [--seed N] > hard.jsonl
"""

import json
from argparse import ArgumentParser
from random import Random

from whydoku.grid.bits import members
from whydoku.grid.formats.description import describe
from whydoku.grid.puzzle import Puzzle
from whydoku.search.completion import first_solutions
from whydoku.solving.generation.minimal_puzzles import random_puzzle
from whydoku.techniques.forcing.trial import Trial


def without_given(puzzle: Puzzle, given: int, rng: Random) -> Puzzle:
    """Trades a given for as few missing pencil marks as keep the solution unique."""
    layout, givens = puzzle.layout, puzzle.givens & ~(1 << given)
    removed = Puzzle(layout, givens).start().live & ~puzzle.start().live
    for candidate in rng.sample(members(removed), removed.bit_count()):
        if not first_solutions(Puzzle(layout, givens, 1 << candidate, removed ^ 1 << candidate).start(), 1):
            removed ^= 1 << candidate
    return Puzzle(layout, givens, removed=removed)


def needs_nesting(puzzle: Puzzle) -> bool:
    trial = Trial(puzzle.start())
    trial.net.exhaust()
    return any(map(trial.net.is_open, trial.candidates))


def hard_position(rng: Random) -> Puzzle:
    while True:
        puzzle = random_puzzle(rng)
        for given in rng.sample(members(puzzle.givens), 10):
            puzzle = without_given(puzzle, given, rng)
            if needs_nesting(puzzle):
                return puzzle


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = Random(options.seed)
    for _ in range(options.count):
        print(json.dumps(describe(hard_position(rng))), flush=True)


if __name__ == "__main__":
    main()
