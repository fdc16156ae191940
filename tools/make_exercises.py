"""Mines the exercises of the lessons on variant rules into puzzles/examples/: python -m tools.make_exercises [NAME ...]

Each comes from a random 6x6 puzzle of its own, at a point where its step is the easiest.
"""

import sys
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from random import Random

import whydoku
from whydoku.explain.narrate import narrate
from whydoku.explain.story import Story
from whydoku.explain.tutorials.rules import exercises_file, rule_lesson_names, rule_techniques
from whydoku.explain.tutorials.supply import USUAL
from whydoku.solving.examples import Example
from whydoku.solving.generation.random_variants import KINDS, random_of_kind
from whydoku.solving.paths.walk import quick_walk
from whydoku.techniques.registry import known_technique, select

_PUZZLES = 8  # that have a step to offer
_MOST_WORDS = 90


def _suits(story: Story) -> bool:
    """It is short, and uses the rule: by a constraint, or by a house that a plain grid lacks."""
    plain = known_technique(story.step.technique).family == "intersections"
    extra = any(house.kind not in ("row", "column", "box") for house in story.picture().houses)
    return (extra or not plain) and len(story.text().split()) <= _MOST_WORDS


def finds(name: str) -> Iterator[tuple[int, str, Example]]:
    """(puzzle, technique, example)"""
    [bundled] = whydoku.read(name)
    kinds = sorted({rule.kind for rule in bundled.layout.rules.stated}.intersection(KINDS))
    wanted = {each.id for each in rule_techniques()}
    fruitful: set[int] = set()
    for number in takewhile(lambda _: len(fruitful) < _PUZZLES, range(50 * _PUZZLES)):
        # A negative rule brings its own dots.
        kind = "negative" if "negative" in kinds else kinds[number % len(kinds)]
        puzzle = random_of_kind(Random(f"exercise:{name}:{number}"), kind, 6)
        for state, step in quick_walk(puzzle.start(), [each for each in select() if each.difficulty < 4]):
            if step and step.technique in wanted and _suits(narrate(step, state)):
                fruitful.add(number)
                yield number, step.technique, Example(puzzle.at(state), step.placements, step.eliminations)


def main() -> None:
    for name in sys.argv[1:] or rule_lesson_names():
        found, chosen = list(finds(name)), list[tuple[int, str, Example]]()
        while found and len(chosen) < USUAL.exercises:
            used = [technique for _, technique, _ in chosen]
            chosen.append(best := min(found, key=lambda each: used.count(each[1])))
            found = [each for each in found if each[0] != best[0]]
        chosen.sort(key=lambda each: known_technique(each[1]).difficulty)
        Path(exercises_file(name)).write_text("".join(f"{each[2].to_line()}\n" for each in chosen), encoding="utf-8")
        print(name, *(technique for _, technique, _ in chosen))


if __name__ == "__main__":
    main()
