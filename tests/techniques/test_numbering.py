"""What a technique can settle in a position does not depend on how the grid is numbered."""

from random import Random

import pytest

import whydoku
from tests.support import after, puzzle
from whydoku.api.loading import load
from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.paths.listing import list_steps
from whydoku.solving.survey import survey
from whydoku.techniques.registry import select

SHUFFLED = (
    ":0000:x:83.+9.52.7..5+3.7....+7.86..+3....67.4...1.+5..3...9.2+31......+49...3...7.6...+742+15+389+6"
    ":939 929 248 451 453 859 663 177 178 181 581 883 183::"
)


def test_a_loop_that_places_a_digit_also_lists_what_it_removes():
    assert [("r7c7", 5)] in [step.eliminations for step in whydoku.steps(SHUFFLED, techniques="0707").steps]


def renumbering(rng, layout):
    """Digits, bands, stacks and the lines within them in a new order, and rows for columns."""
    rows, columns = ([3 * a + b for a in rng.sample(range(3), 3) for b in rng.sample(range(3), 3)] for _ in "rc")
    digits = rng.sample(range(1, 10), 9)
    moved = [layout.candidate(9 * columns[c // 9 % 9] + rows[c // 81], digits[c % 9]) for c in range(729)]
    return lambda mask: mask_of(moved[candidate] for candidate in members(mask))


def settled(position, technique):
    listing = list_steps(survey(position).start, [technique])
    steps = listing.steps
    return None if listing.unfinished else [union(s.placements for s in steps), union(s.eliminations for s in steps)]


@pytest.mark.parametrize("seed", [None, *range(4)])
def test_a_shuffled_copy_gives_the_same_results(seed):
    position = load(SHUFFLED) if seed is None else after(puzzle(seed), "singles,intersections,subsets")
    move = renumbering(Random(seed or 0), position.layout)
    copy = Puzzle(
        position.layout, givens=move(position.givens), entries=move(position.entries), removed=move(position.removed)
    )
    differ = []
    for technique in select("default,m-wing,s-wing,h-wing,l-wing", without="nested-net"):
        here, there = settled(position, technique), settled(copy, technique)
        if here and there and list(map(move, here)) != there:
            differ.append(technique.id)
    assert not differ
