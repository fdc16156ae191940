"""Fits the numbers behind `effort` to people's times, and cross-validates them. It needs SciPy.

python -m benchmarks.effort PATH, where each line of PATH after a heading is a puzzle, a count of players and seconds.
"""

from argparse import ArgumentParser
from math import inf, log
from random import Random
from statistics import correlation, median

from scipy.optimize import least_squares

from benchmarks.rating import ranks
from whydoku.api.loading import load
from whydoku.solving.rating.effort import Pace, effort
from whydoku.solving.rating.rounds import Rounds, rounds
from whydoku.solving.survey import survey
from whydoku.techniques.registry import select

FOLDS = 5
# The search starts from round numbers, so that no fold is helped by the fit to all the data.
GUESS = Pace(write=3, look=50, crowding=1, line=0.5, naked=0.5, luck=1, stall=10, marks=10)


def fitted(cases: list[tuple[Rounds, float]]) -> Pace:
    """Least squares on the logarithm of the time."""

    def errors(numbers: list[float]) -> list[float]:
        pace = Pace(*map(float, numbers))
        return [log(effort(path, pace)[0] / taken) for path, taken in cases]

    return Pace(*map(float, least_squares(errors, GUESS, bounds=(1e-6, inf), x_scale=GUESS, ftol=1e-5).x))


def report(name: str, pairs: list[tuple[float, float]]) -> None:
    ours, theirs = (ranks(list(column)) for column in zip(*pairs, strict=True))
    error = median(abs(guess / taken - 1) for guess, taken in pairs)
    print(f"{name}: rank correlation {correlation(ours, theirs):.3f}, median error {error:.0%}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("path")
    with open(parser.parse_args().path) as file:
        rows = [line.split() for line in file][1:]
    cases = [(rounds(survey(load(puzzle)).start, select()), float(seconds) / 60) for puzzle, _, seconds in rows]
    Random(0).shuffle(cases)
    held_out = []
    for fold in range(FOLDS):
        pace = fitted([case for at, case in enumerate(cases) if at % FOLDS != fold])
        held_out += [(effort(path, pace)[0], taken) for path, taken in cases[fold::FOLDS]]
    report(f"{len(cases)} puzzles, {FOLDS} folds", held_out)
    report("the numbers in use", [(effort(path)[0], taken) for path, taken in cases])
    print("fitted to all:", ", ".join(f"{name} {value:.3g}" for name, value in fitted(cases)._asdict().items()))


if __name__ == "__main__":
    main()
