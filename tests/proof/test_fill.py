import re
from itertools import product
from random import Random

import pytest

from tests.clue_models import python_says
from whydoku.grid.formats.description import puzzle_from
from whydoku.proof.rules.fill import fillable
from whydoku.proof.terms import Rejected
from whydoku.solving.step_checker import checker_for

PUZZLE = {
    "size": 4,
    "boxes": "2x2",
    "cages": [
        {"cells": "r1c1 r1c2 r1c3", "op": "+", "target": 6, "distinct": True},
        {"cells": "r2c1 r3c1", "op": "*", "target": 12, "distinct": False},
    ],
    "clues": ["r4c4 > r4c3", "r3c3 < r3c4 or r3c3 == 4"],
}


def every(*cells):
    return [f"{cell}={digit}" for cell in cells for digit in range(1, 5)]


def check(cites, within, false=(), true=None, **more):
    claim = {"one_of": [true]} if true else {"false": list(false)}
    pairs = [[name[:4], int(name[5:])] for name in ([true] if true else false)]
    step = {
        "placements": pairs if true else [],
        "eliminations": [] if true else pairs,
        "proof": {"lines": [{"rule": "fill", "cites": cites, "within": within, **claim, **more}]},
    }
    return checker_for(puzzle_from(PUZZLE)).check(step, lambda shown: True)


def test_cages_totals_and_signs_are_worked_out():
    assert check(["cage1"], every("r1c1", "r1c2", "r1c3"), ["r1c1=4", "r1c4=1"]).eliminations.bit_count() == 2
    assert check(["row1-cage1"], every("r1c4"), true="r1c4=4").placements
    assert check(["cage2"], every("r2c1", "r3c1"), ["r2c1=1", "r4c1=3"]).needs == 0
    assert check(["clue1:r4c3<r4c4"], every("r4c3", "r4c4"), ["r4c4=1", "r4c3=4"]).eliminations


@pytest.mark.parametrize(
    ("cites", "within", "false", "reason"),
    [
        (["cage1"], every("r1c1", "r1c2", "r1c3"), ["r1c1=3"], "leaves room"),
        (["cage1"], every("r1c1", "r1c2", "r1c3"), ["r2c4=1"], "leaves room"),
        (["cage2"], ["r2c1=4", *every("r3c1")], ["r3c1=4"], "overlooks"),
        (["row1-cage1"], every("r1c4"), ["r1c4=4"], "leaves room"),
        (["column1-cage2"], every("r1c1", "r4c1"), ["r1c1=1"], "cage2 is not a linear equation"),
        (["row1-row1"], [], ["r1c1=1"], "leaves room"),
        (["clue1:r4c4<r4c3"], every("r4c3", "r4c4"), ["r4c4=4"], "has no clue"),
        (["clue2:r3c3<r3c4"], every("r3c3", "r3c4"), ["r3c3=4"], "has no clue"),
        (["cage0"], every("r2c1", "r3c1"), ["r2c1=1"], "has no cage0"),
        (["cage9"], [], ["r1c1=1"], "has no cage9"),
        ([], [], ["r1c1=1"], "cites a list"),
    ],
)
def test_false_claims_are_rejected(cites, within, false, reason):
    with pytest.raises(Rejected, match=reason):
        check(cites, within, false)


def test_a_placement_needs_every_filling():
    with pytest.raises(Rejected, match="does without"):
        check(["cage2"], every("r2c1", "r3c1"), true="r2c1=3")


def test_it_agrees_with_brute_force():
    rng, answers = Random(0), []
    names = [f"r{row}c{column}" for row in range(1, 5) for column in range(1, 5)]
    forms = [
        "a + b + c == n",
        "a + b - c == n",
        "a * b * c == 2 * n",
        "abs(a - b) == n",
        "a == n * b or c > a",
        "a // (b - 2) == 1 or c == n",
    ]
    for _ in range(600):
        cells = dict(zip("abcn", [*rng.sample(names, 3), str(rng.randint(1, 7))], strict=True))
        rule = re.sub(r"\b[abcn]\b", lambda found, cells=cells: cells[found[0]], rng.choice(forms))
        book = checker_for(puzzle_from({"size": 4, "clues": [rule]})).book
        [constraint], within = book.constraints.named("clue1"), rng.getrandbits(64) | rng.getrandbits(64)
        sets = [1 << rng.randrange(64) | 1 << rng.randrange(64) for _ in range(rng.randint(0, 2))]
        expected = False
        for digits in product(range(1, 5), repeat=len(constraint.cells)):
            values = dict(zip(constraint.cells, digits, strict=True))
            way = book.mask(f"{cell}={digit}" for cell, digit in values.items())
            spared = ~book.conflicts(way)
            if way & within & spared == way and python_says(rule, values):
                expected |= all(mask & spared for mask in sets)
        assert fillable(book, [constraint], within, sets) == expected, rule
        answers.append(expected)
    assert 100 < sum(answers) < 500


def test_a_line_is_about_one_constraint():
    with pytest.raises(Rejected, match="just one constraint"):
        check(["clue1", "clue2"], every("r3c3", "r3c4", "r4c3", "r4c4"), ["r4c4=1"])
    with pytest.raises(Rejected, match="6 open cells at most"):
        check(["row3+row4"], every(*(f"r{row}c{column}" for row in (3, 4) for column in range(1, 5))), ["r4c4=1"])
