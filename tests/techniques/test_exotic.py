from dataclasses import replace
from itertools import islice, permutations, product
from random import Random

import pytest

import whydoku
from tests.support import sound_steps
from tools.plant_patterns import GRID, PLANTERS, planted
from whydoku.explain.narrate import narrate
from whydoku.grid.bits import mask_of
from whydoku.grid.layout import layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import plain_grid
from whydoku.search.completion import first_solutions
from whydoku.solving.examples import examples_of
from whydoku.solving.step_checker import StepChecker
from whydoku.techniques.exotic.tridagon import patterns
from whydoku.techniques.registry import select

EASTER_MONSTER = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"


def candidates(cells, digits, layout=GRID):
    return mask_of(layout.candidate(layout.cell_named[cell], digit) for cell in cells.split() for digit in digits)


def test_easter_monster_has_one_sk_loop_with_thirteen_eliminations():
    [start] = whydoku.read(EASTER_MONSTER)
    [step] = sound_steps(start, "sk-loop")
    assert step.pattern.size == 16
    assert step.eliminations.bit_count() == 13
    assert whydoku.solve(start).steps[0].technique == "sk-loop"


@pytest.mark.parametrize("id", PLANTERS)
def test_planted_patterns_are_found_proved_and_sound(id):
    for position in islice(planted(id, Random(7)), 2):
        assert id in {step.technique for step in sound_steps(position, "exotic")}


def test_each_shape_accepts_only_its_own_proofs():
    techniques = select("exotic")
    for technique in techniques:
        example = examples_of(technique)[0]
        step, state = example.step(technique)
        shown = StepChecker(example.position, None).check(step, state).shown
        assert [other for other in techniques if other.shape(shown)] == [technique]


def test_a_tridagon_is_found_just_where_three_digits_cannot_fill_the_cells():
    orders = [(0, 1, 2), (2, 0, 1), (1, 0, 2)]
    for chosen in product(orders, repeat=4):
        boxes = [
            [9 * (top + row) + left + column for row, column in enumerate(order)]
            for (top, left), order in zip(product((0, 6), (3, 6)), chosen, strict=True)
        ]
        cells = [cell for box in boxes for cell in box]
        fillings = [0]
        for box in boxes:
            options = [mask_of(map(GRID.candidate, box, digits)) for digits in permutations((1, 2, 3))]
            fillings = [
                filling | option
                for filling in fillings
                for option in options
                if not Puzzle(GRID, filling | option).clashes()
            ]
        others = mask_of(GRID.candidate(cell, digit) for cell in cells for digit in range(4, 10))
        guardian = 1 << GRID.candidate(cells[0], 9)
        found = patterns(Puzzle(GRID, removed=others ^ guardian).start())
        assert any(pattern.guardians == guardian for pattern in found) == (not fillings)


def test_a_tridagon_on_some_of_the_lines_of_larger_boxes():
    layout = layout_of(plain_grid(12))
    cells = "r1c1 r2c2 r3c4 r1c5 r2c7 r3c8 r4c1 r5c2 r6c4 r4c8 r5c7 r6c5"
    guardian = candidates("r1c1", [9], layout)
    position = Puzzle(layout, removed=candidates(cells, range(4, 13), layout) ^ guardian)
    step = next(select("tridagon")[0].find(position.start()))
    assert step.placements == guardian
    StepChecker(position, None).check(step, position.start())


def test_two_pairs_of_fireworks_fill_four_cells():
    removed = candidates("r1c4 r1c5 r1c6 r1c7 r1c8 r4c1 r5c1 r6c1 r7c1 r8c1", [1, 2])
    removed |= candidates("r9c2 r9c3 r9c4 r9c5 r9c6 r2c9 r3c9 r4c9 r5c9 r6c9", [3, 4])
    [step] = sound_steps(Puzzle(GRID, removed=removed), "fireworks")
    assert not candidates("r1c1", [3, 4]) & ~step.eliminations
    assert not candidates("r1c1 r1c9 r9c1 r9c9", range(5, 10)) & ~step.eliminations
    assert not candidates("r1c9 r9c1", range(1, 5)) & step.eliminations


@pytest.mark.parametrize(
    ("further", "told"),
    [(candidates("r2c4 r3c7", [3]), "Neither target can be 3"), (candidates("r7c3 r7c4 r7c7", [3]), "even less room")],
)
def test_an_exocet_rules_out_a_base_digit_that_its_targets_cannot_serve(further, told):
    removed = candidates("r1c1 r1c2", range(4, 10)) | candidates("r3c4 r2c7", [1, 2, 3])
    for digit, rows in ((1, (4, 8)), (2, (5, 9)), (3, (6, 7))):
        cells = " ".join(f"r{row}c{column}" for row in range(4, 10) if row not in rows for column in (3, 4, 7))
        removed |= candidates(cells, [digit])
    position, threes = Puzzle(GRID, removed=removed), candidates("r1c1 r1c2", [3])
    [step] = sound_steps(position, "junior-exocet")
    assert step.eliminations == candidates("r2c4 r3c7", range(4, 10))

    position = replace(position, removed=removed | further)
    [step] = sound_steps(position, "junior-exocet")
    assert step.eliminations & threes == threes
    assert told in narrate(step, position.start()).text()
    assert first_solutions(position.start())
