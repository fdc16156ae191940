"""Search with clues and cages."""

import json
from random import Random

import pytest

import whydoku
from tests.clue_models import brute_force, random_model, random_sum
from tests.support import cli
from whydoku.api.clue_puzzle import clue_puzzle
from whydoku.api.loading import load
from whydoku.grid.formats.description import describe, puzzle_from
from whydoku.search.completion import search


@pytest.mark.parametrize("tree", [False, True])
def test_random_models_have_the_solutions_that_brute_force_finds(tree):
    for seed in range(80):
        variables, rules = random_model(Random(seed), solvable=seed % 4 > 0)
        expected = brute_force(variables, rules)
        found = whydoku.complete(clue_puzzle(variables, rules), limit=10_000, tree=tree).solutions
        assert sorted(tuple(values.values()) for values in found) == [tuple(values.values()) for values in expected], (
            rules
        )


def test_wide_linear_models_have_the_solutions_that_brute_force_finds():
    variables = {"A": range(-3, 24), "B": range(27), "C": range(1, 5)}
    for seed in range(20):
        random = Random(seed)
        sides = [" + ".join(f"{random.randint(-3, 3)}*{name}" for name in variables) for _ in range(3)]
        rules = [f"{side} {random.choice(['==', '<', '>=', '>'])} {random.randint(-9, 30)}" for side in sides]
        expected = brute_force(variables, [compile(" and ".join(rules), "", "eval")])
        assert whydoku.complete(clue_puzzle(variables, rules), count=True).count == len(expected), rules


def test_the_trees_are_the_published_ones():
    safe = json.loads(cli("complete", "safe", "--tree", "--json").output)
    assert (safe["nodes"], safe["tree"]["choices"], safe["tree"]["failures"], safe["count"]) == (23, 11, 11, 1)
    assert whydoku.complete("SEND + MORE = MONEY", tree=True).nodes == 7
    drawn = cli("complete", "safe", "--tree").output
    assert (drawn.count("fails"), drawn.count("!=")) == (11, 11)
    assert "23 nodes" in drawn


def test_the_bundled_puzzles_have_their_known_answers():
    assert whydoku.complete("queens", count=True).count == 92
    assert whydoku.complete("grocery").solutions == [{"A": 120, "B": 125, "C": 150, "D": 316}]


def test_a_sum_of_200_words_needs_hardly_any_nodes():
    result = whydoku.complete(random_sum(Random(0), 199, 5))
    assert result.status == "solved"
    assert result.nodes < 10


def test_large_domains_are_narrowed_and_not_enumerated():
    result = whydoku.complete(clue_puzzle({"A, B": "1..20000"}, ["A * B == 99400891", "A <= B"]))
    assert result.solutions == [{"A": 9967, "B": 9973}]
    assert result.nodes < 10


@pytest.mark.parametrize(
    ("rules", "count"),
    [
        (["A + B + C + D == 4000", "A - B + C - D == 200", "A + 2*B - C == 1000", "3*A - D + C == 2500"], 1),
        (["2*A + 4*B + 6*C == 5001"], 0),
        (["A + B + C + D == 5001", "A - B + C - D == 200"], 0),
        (["A + B + C + D == 5001", "D + C + B + A == 5002"], 0),
        (["A < B", "B + C <= D", "D < A"], 0),
        (["A + B + C == 5000", "A + B + C > 5000 + D"], 0),
    ],
)
def test_linear_equations_over_wide_domains_need_no_branching(rules, count):
    result = whydoku.complete(clue_puzzle({"A..D": "0..5000"}, rules))
    assert (result.count, result.nodes) == (count, 1)


@pytest.mark.parametrize(("op", "target"), [("+", 5), ("*", 4), ("-", 1), ("/", 2)])
def test_a_cage_keeps_just_the_grids_that_meet_it(op, target):
    def made(a, b):
        return {"+": a + b, "*": a * b, "-": abs(a - b), "/": max(a, b) / min(a, b)}[op]

    every = whydoku.complete(puzzle_from({"size": 4}), limit=999).solutions
    cage = {"cells": "r2c2 r3c3", "op": op, "target": target, "distinct": False}
    found = whydoku.complete(puzzle_from({"size": 4, "cages": [cage], "clues": ["r1c1 > r4c4"]}), limit=999).solutions
    assert set(found) == {grid for grid in every if made(int(grid[5]), int(grid[10])) == target and grid[0] > grid[15]}


def test_a_sparse_grid_with_extra_houses_is_not_left_to_dancing_links():
    result = whydoku.complete(puzzle_from({"size": 9, "variant": ["diagonal", "anti-knight"]}))
    assert result.status == "multiple"
    assert result.nodes < 10_000


def test_cages_that_cover_the_grid_with_the_wrong_total_fail_at_once():
    table = describe(load("killer"))
    max(table["cages"], key=lambda cage: len(cage["cells"]))["target"] += 1
    running = search(puzzle_from(table).start())
    assert (running.count(), running.nodes) == (0, 1)
