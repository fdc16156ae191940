"""The clue language and clue files."""

from itertools import product
from random import Random

import pytest

import whydoku
from tests.clue_models import python_says, random_rule
from whydoku import InputError, solve, verify
from whydoku.api.clue_puzzle import clue_puzzle
from whydoku.api.loading import load
from whydoku.grid.clues.intervals import FALSE
from whydoku.grid.formats.cryptarithm import read_cryptarithm
from whydoku.grid.formats.description import describe, puzzle_from
from whydoku.proof.formulas import holds, read_formula

TRICKY = [
    "-A ** 2 == B",
    "not A == B",
    "A - B - C == -1",
    "A // B * C == 2",
    "2 ** A ** 2 > B",
    "B == 0 or A // B",
    "A % -2",
    "not A + 1 in (B, 2) and C not in [0, A,]",
    "(A in {1}) + (2 not in (A, B, C)) == True or False",
]


def test_engine_and_checker_both_read_clues_as_python_does():
    random, names, values = Random(0), list("ABC"), range(-2, 3)
    for rule in TRICKY + [f"1 and ({random_rule(random, names)})" for _ in range(150)]:
        parts = clue_puzzle(dict.fromkeys(names, values), [rule]).layout.constraints
        formula = read_formula(rule, {name: name for name in names})
        for row in product(values, repeat=3):
            named = dict(zip(names, row, strict=True))
            expected = python_says(rule, named)
            assert all(part.holds(row) for part in parts) == holds(formula, named) == expected, (rule, row)
            if expected:
                around = [(value - random.randint(0, 1), value + random.randint(0, 1)) for value in row]
                assert all(part.span(around) != FALSE for part in parts), (rule, row)


@pytest.mark.parametrize("name", ["safe", "send-more-money", "zebra", "grocery", "queens", "magic-square"])
def test_a_description_reads_back_as_the_same_puzzle(name):
    puzzle = load(name)
    assert puzzle_from(describe(puzzle)).layout.rules == puzzle.layout.rules


def test_the_builder_and_the_shorthands_give_the_puzzle_of_the_long_form():
    long = {
        "variables": {"X1": [1, 2, 3], "X2": "1..3", "X3": "1, 2..3"},
        "clues": ["distinct(X1, X2, X3)", {"rule": "X1 < X2", "text": "Rising."}],
    }
    built = clue_puzzle({"X1..X3": range(1, 4)}, ["distinct(X1..X3)", ("X1 < X2", "Rising.")])
    assert built.layout.rules == puzzle_from(long).layout.rules


def test_a_cryptarithm_has_its_letters_in_order_and_no_leading_zero():
    variables = read_cryptarithm("TO+GO == OUT").layout.variables
    assert [(v.name, v.values[0]) for v in variables] == [("G", 1), ("O", 1), ("T", 1), ("U", 0)]
    assert read_cryptarithm("1 + 2 = 3") is read_cryptarithm("safe") is None


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("Aple < 3", 'Clue 1, column 1.*Did you mean "Apple"'),
        ("Apple = 3", 'column 7.*write "=="'),
        ("Apple +", "ends too soon"),
        ("(Apple < 3", "not closed"),
        ("Apple 3", "column 7"),
        ("Apple < 1.5", "column 10.*whole numbers"),
        ("abs(Apple / 2) == Pear", "round down"),
        ("2Apple == Pear", r'write "2\*Apple"'),
        ("Apple > 1 -> Pear > 1", "not P or Q"),
        ("Apple\uff1c3", 'write "<"'),
        ("Apple == 1 or Pear", "always true"),
        ("Apple != 1 and 2", "not in"),
        ("Apple in 3", "needs a list"),
        ("1 < Apple in (2, 3)", "column 11"),
        ("Apple in (2, 3) + 1", "column 17"),
        ("__import__('os')", "no function"),
        ("(" * 500 + "Apple" + ")" * 500, "nests deeper"),
        ("-" * 5000 + "Apple", "nests deeper"),
        ("Apple" + " // 1" * 5000, "nests deeper"),
        ("Apple ** 9 ** 9 ** 9", "exponent"),
        ("(Apple ** 99) ** 99 > 0", "300 digits"),
        ("Apple < " + "9" * 5000, "300 digits"),
        ({"rule": "Apple", "txt": "?"}, 'unknown key "txt"'),
        (7, "must be a rule"),
    ],
    ids=range(24),
)
def test_a_bad_clue_is_reported_with_its_place(rule, message):
    with pytest.raises(InputError, match=message):
        puzzle_from({"variables": {"Apple": "1..9", "Pear": "1..9"}, "clues": [rule]})


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"variables": {"A": "9..1"}}, "domain of A is empty"),
        ({"variables": {"A": []}}, "domain of A is empty"),
        ({"variables": {"A": [1.5]}}, "values of A"),
        ({"variables": {"A": [True]}}, "values of A"),
        ({"variables": {"A": "1..1000000000000"}}, "limit of 100000"),
        ({"variables": {"A1..A5000": "1..2"}}, "at most 1000"),
        ({"variables": {"A..Z": "1..99999"}}, "limit of 400000"),
        ({"variables": {"A": "1..2", "A..B": "1..2"}}, "declared twice"),
        ({"variables": {"not": "1..2"}}, "cannot be a name"),
        ({"variables": {"A": "1..2"}, "clue": []}, 'Did you mean "clues"'),
        ({"variables": {"A": "1..2", "clues": ["A > 1"]}}, "Move it above"),
        ({"variables": "A"}, "must be a table"),
        ({"categories": {"seat": "1..3", "pet": ["Cat"]}}, "must have 3"),
        ({"categories": {"seat": "1..2", "age": [20, 30]}}, "only one may"),
        ({"categories": {"seat": ["1", "2"], "pet": ["Cat", "Dog"]}}, "without quotes"),
        ({"variables": {"A, B, A-B": "1..2"}}, "number or a formula"),
        ({"variables": {"clue1:3": "1..2"}}, "cannot be a name"),
        ({"cryptarithm": "SEND + = MORE"}, "joined by"),
        ({"size": 4, "clues": ["r1c4 < r1c5"]}, "r1c5 is outside the grid"),
        ({"clues": ["1 < 2"]}, "needs"),
    ],
)
def test_a_bad_file_is_refused(table, message):
    with pytest.raises(InputError, match=message):
        puzzle_from(table)


def test_names_may_be_phrases_and_the_numbers_need_not_come_first():
    categories = {
        "guest": ["Mary", "Mary Ann", "O'Neil"],
        "age": [20, 25, 30],
        "dish": "Fish and chips, Stir-fry, Pie",
        "time": ["9:30", "10am", "No. 1"],
    }
    clues = ["Mary Ann == Mary+5 == Stir-fry", "O'Neil > Mary Ann", "Fish and chips < Pie and 9:30 < 10am < No. 1"]
    result = solve(clue_puzzle(clues=clues, categories=categories))
    assert [name for name, age in result.values.items() if age == 25] == ["Mary Ann", "Stir-fry", "10am"]
    assert verify(result).valid


@pytest.mark.parametrize("text", ["4A7 + 5B = C25", "AB × C = DEF", "A1 + 2B = 75"])
def test_a_sum_with_digits_beside_its_sign_is_still_a_sum(text):
    [puzzle] = whydoku.read(text)
    assert "A" in puzzle.layout.cell_names
