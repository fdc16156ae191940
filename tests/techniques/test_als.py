from functools import cache
from itertools import combinations, permutations
from random import Random

import pytest

from tests.support import after, puzzle, sound_steps
from whydoku.explain.narrate import narrate
from whydoku.grid.bits import mask_of, union
from whydoku.grid.layout import layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import Rules, plain_grid
from whydoku.grid.rules.houses import ExtraHouse
from whydoku.solving.generation.minimal_puzzles import random_puzzle
from whydoku.solving.paths.listing import list_steps
from whydoku.solving.step_checker import StepChecker
from whydoku.techniques.als import graph
from whydoku.techniques.als.sets import almost_locked_sets
from whydoku.techniques.registry import select

GRID = layout_of(plain_grid())


def marked(**cells):
    """An empty grid in which these cells have only these candidates."""
    removed = 0
    for name, digits in cells.items():
        cell = GRID.cell_named[name]
        removed |= GRID.unit_mask[cell] & ~mask_of(GRID.candidate(cell, int(digit)) for digit in str(digits))
    return Puzzle(GRID, removed=removed)


@cache
def positions():
    stuck = (after(puzzle(seed), "singles,intersections,subsets") for seed in range(16))
    return [position for position in stuck if not position.start().solved]


def pooled(state, technique):
    return union(step.eliminations for step in list_steps(state, select(technique)).steps)


def lost(step, layout=GRID):
    return {f"{cell}={value}" for cell, value in layout.pairs(step.eliminations)}


def test_the_sets_are_those_that_trying_every_subset_gives():
    for position in positions()[:3]:
        state, expected = position.start(), set()
        for house in GRID.houses:
            empty = [state.open_in(cell) for cell in house.cells if state.open_in(cell)]
            for size in range(1, len(empty)):
                held = map(union, combinations(empty, size))
                expected |= {each for each in held if len(GRID.values_of(each)) == size + 1}
        found = almost_locked_sets(state)
        assert sorted(als.candidates for als in found) == sorted(expected)
        assert all(sum(als.groups) == als.candidates for als in found)


def test_als_xz_removes_what_comparing_every_two_sets_does():
    for position in positions()[:3]:
        state, expected = position.start(), 0
        sets = [{GRID.values_of(group)[0]: group for group in als.groups} for als in almost_locked_sets(state)]
        seen = {group: GRID.seen_by_all(group) & GRID.value_mask[value] for als in sets for value, group in als.items()}
        for one, other in permutations(sets, 2):
            common = one.keys() & other.keys()
            links = {value for value in common if not other[value] & ~seen[one[value]]}
            expected |= union(seen[one[value]] & seen[other[value]] for value in common if links - {value})
            if len(links) == 2:
                expected |= union(seen[group] for value, group in one.items() if value not in links)
        assert pooled(state, "als-xz") == expected & state.open != 0


def test_a_chain_of_any_length_removes_all_that_a_wing_does():
    for position in positions():
        state = position.start()
        assert not pooled(state, "als-xy-wing") & ~pooled(state, "als-chain")


def test_every_step_is_proved_and_told():
    fired = {step.technique for position in positions() for step in sound_steps(position, "als")}
    assert fired >= {technique.id for technique in select("als", without="sue-de-coq")}


def test_extra_houses_and_other_sizes():
    diagonals = tuple(ExtraHouse(tuple(cells)) for cells in (range(0, 81, 10), range(8, 73, 8)))
    for rules, seeds in ((Rules(9, (3, 3), stated=diagonals), 3), (Rules(7), 4), (plain_grid(8), 4)):
        starts = [random_puzzle(Random(seed), layout_of(rules)) for seed in range(seeds)]
        assert sum(len(sound_steps(start, "als")) for start in starts)


def test_two_links_lock_both_sets():
    position = marked(r1c1=12, r1c5=13, r1c6=23, r1c9=456)
    step = sound_steps(position, "als-xz")[0]
    assert {"r1c2=1", "r1c2=2", "r1c2=3", "r2c4=3"} <= lost(step)
    assert narrate(step, position.start()).title == "Doubly linked ALS-XZ"


def test_sue_de_coq_needs_wings_with_different_digits():
    [step] = sound_steps(marked(r1c1=1234, r1c2=1234, r1c7=12, r3c3=34), "sue-de-coq")
    assert {"r1c9=1", "r1c9=2", "r2c1=3", "r2c1=4", "r1c3=1", "r1c3=4"} <= lost(step)
    assert not {"r1c9=3", "r2c1=1"} & lost(step)
    assert not sound_steps(marked(r1c1=1234, r1c2=1234, r1c7=12, r3c3=24), "sue-de-coq")


def test_a_blossom_needs_a_petal_for_every_digit_of_its_stem():
    assert not sound_steps(marked(r1c1=1234, r1c5=19, r1c6=29, r2c2=39), "death-blossom")
    [step] = sound_steps(marked(r1c1=123, r1c5=19, r1c6=29, r2c2=39), "death-blossom")
    assert lost(step) == {"r1c2=9", "r1c3=9", "r2c4=9", "r2c5=9", "r2c6=9"}


def test_an_aligned_pair_loses_a_candidate_with_no_partner():
    steps = sound_steps(marked(r1c1=145, r1c2=123, r1c7=12, r3c3=13), "aligned-pair-exclusion")
    assert "r1c1=1" in set().union(*map(lost, steps))
    assert not sound_steps(marked(r1c1=145, r1c2=1236, r1c7=12, r3c3=13), "aligned-pair-exclusion")


@pytest.mark.parametrize("claimed", ["als-xz", "als-xy-wing", "death-blossom", "sue-de-coq", "aligned-pair-exclusion"])
def test_a_shape_rejects_the_rest_of_the_family(claimed):
    position, [technique] = positions()[0], select(claimed)
    state = position.start()
    others = [other for other in select("als") if other is not technique]
    steps = [step for step in list_steps(state, others).steps if step.technique != "als-chain" or not step.also_called]
    assert steps
    assert not any(technique.shape(StepChecker(position, None).check(step, state).shown) for step in steps)


def test_a_search_that_left_sets_out_says_so(monkeypatch):
    monkeypatch.setattr(graph, "MOST_SETS", 20)
    listing = list_steps(positions()[0].start(), select("als", without="sue-de-coq"))
    assert len(listing.unfinished) == 5


def test_sets_that_share_no_cell_come_first_and_then_the_fewest_cells():
    overlaps = 0
    for position in positions():
        state, ranks = position.start(), []
        for step in list_steps(state, select("als-xy-wing")).steps:
            sharing = sum(bool(one.candidates & other.candidates) for one, other in combinations(step.pattern.sets, 2))
            text = narrate(step, state).text()
            assert text.count("overlap") == sharing or "simplest form" in text
            ranks.append((sharing, step.pattern.size))
            overlaps += sharing
        assert ranks == sorted(ranks)
    assert overlaps
