from array import array
from functools import partial
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whydoku.api.loading import load
from whydoku.api.score import score
from whydoku.grid.bits import mask_of, members
from whydoku.grid.layout import layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import Rules, plain_grid
from whydoku.grid.rules.houses import ExtraHouse
from whydoku.search import optimise, relaxation
from whydoku.search.completion import search
from whydoku.search.optimise import Maximiser
from whydoku.search.weights import reduced, target_weights

RULES = [
    plain_grid(4),
    Rules(4),
    Rules(4, (2, 2), stated=(ExtraHouse((0, 5, 10, 15)),)),
    Rules(4, stated=(ExtraHouse((1, 6, 11)),)),  # incomplete, so it has no fixed sum
]


def points(layout, weights, solution):
    return sum(weights[layout.cell_of[c]] * layout.value_of[c] for c in members(solution))


def agrees_with_listing(puzzle, weights, minimize):
    layout = puzzle.layout
    scores = [points(layout, weights, solution) for solution in search(puzzle.start()).solutions()]
    seen = []
    result = score(puzzle, weights=weights, minimize=minimize, progress=lambda *figures: seen.append(figures))
    if not scores:
        assert (result.status, result.score, result.solution) == ("unsolvable", -1, None)
        return
    best, sign = (min(scores), -1) if minimize else (max(scores), 1)
    assert (result.status, result.score, result.bound) == ("solved", best, best)
    values = map(int, result.solution) if layout.size else result.solution.values()
    assert sum(weight * value for weight, value in zip(weights, values, strict=True)) == best
    # Wherever the search had been stopped, its figures would have been true.
    assert all(sign * so_far <= sign * best <= sign * bound for so_far, bound, _ in seen)


@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(
    rules=st.sampled_from(RULES),
    weights=st.lists(st.integers(-9, 9) | st.integers(-(10**25), 10**25), min_size=16, max_size=16)
    | st.lists(st.integers(-3, 3), min_size=16, max_size=16),
    givens=st.sets(st.integers(0, 63), max_size=3),
    removed=st.sets(st.integers(0, 63), max_size=8),
    minimize=st.booleans(),
)
def test_small_grids_agree_with_listing(rules, weights, givens, removed, minimize):
    agrees_with_listing(Puzzle(layout_of(rules), mask_of(givens), removed=mask_of(removed)), weights, minimize)


@pytest.mark.parametrize(("size", "kept"), [(5, 4), (6, 8), (9, 31)])
@pytest.mark.parametrize("scale", [5, 10**7, 10**30])
def test_larger_grids_agree_with_listing(size, kept, scale):
    layout = layout_of(plain_grid(size))
    for seed in range(4):
        random = Random(seed)
        solution = next(islice(search(Puzzle(layout).start()).solutions(), seed * 50, None))
        givens = mask_of(random.sample(members(solution), kept + 2))
        weights = [random.randint(-scale, scale) for _ in range(size * size)]
        agrees_with_listing(Puzzle(layout, givens), weights, bool(seed % 2))


def test_a_rule_outside_the_cover_is_obeyed():
    layout = layout_of(plain_grid(4))
    allowed = [solution for solution in search(Puzzle(layout).start()).solutions() if solution % 7 == 3]
    for seed in range(20):
        gains = Random(seed).choices(range(-9, 10), k=layout.candidate_count)
        maximiser = Maximiser(
            (*layout.flat_candidates, bytes(layout.exact)),
            gains,
            lambda live: (solution for solution in allowed if not solution & ~live),
            side_rules=True,
        )
        list(maximiser.run(layout.everything))
        assert maximiser.best.score == max(sum(gains[c] for c in members(solution)) for solution in allowed)


def test_the_empty_grid_is_proved():
    result = score("." * 81)
    assert (result.score, result.optimal) == (2906, True)


def test_words_and_unbounded_integers_take_the_same_path(monkeypatch):
    usual = score("target-2")
    monkeypatch.setattr(optimise, "Relaxation", partial(relaxation.Relaxation, unbounded=True))
    assert score("target-2") == usual


@pytest.mark.parametrize("coarse_nodes", [0, 5])
def test_the_exact_bound_takes_over_from_the_coarse_one(monkeypatch, coarse_nodes):
    monkeypatch.setattr(optimise, "_COARSE_NODES", coarse_nodes)
    for seed in range(10):
        random = Random(seed)
        weights = [random.randint(0, 1) * 10**30 + random.randint(-5, 5) for _ in range(16)]
        agrees_with_listing(Puzzle(layout_of(plain_grid(4))), weights, False)


def test_the_kernel_never_overflows_in_silence():
    cover = (array("i", [0, 1, 2]), array("i", [0, 0]), b"\1")
    pricing = relaxation.Relaxation(cover, [1, 2])
    node = pricing.node(0b11)
    node.reduced[:] = array("q", [2**62, -(2**62) - 9, 0])
    with pytest.raises(OverflowError):
        pricing.tighten(node, 0)


def test_the_target_weights_reduce_to_the_corners_and_the_centre():
    reduction = reduced(layout_of(plain_grid(9)), target_weights(9))
    assert reduction.constant == 2745
    assert sorted(filter(None, reduction.weights)) == [1] * 13 + [2] * 4


@pytest.mark.parametrize("rules", RULES)
def test_a_reduction_keeps_every_score(rules):
    layout = layout_of(rules)
    weights = tuple(3 * (cell // 4) - cell % 4 + 7 * (cell in (1, 6, 11)) + 1 for cell in range(16))
    reduction = reduced(layout, weights)
    assert reduction.weights.count(0) > weights.count(0)
    for solution in search(Puzzle(layout).start()).solutions():
        assert points(layout, weights, solution) == reduction.constant + points(layout, reduction.weights, solution)


@pytest.mark.parametrize(
    "text",
    [
        'size = 4\ncages = [{ cells = "r1c1 r2c2 r3c3", op = "+", target = 6 }]',
        'size = 4\nclues = ["r1c1 > r1c2", "r2c3 * r3c2 == 4"]',
        'size = 4\ncages = [{ cells = "r1c1 r1c2 r2c3", op = "+", target = 7, distinct = true },'
        ' { cells = "r2c3 r1c2 r1c1", op = "*", target = 8, distinct = true },'
        ' { cells = "r3c1 r4c3", op = "*", target = 4, distinct = true }]',
        'size = 4\nclues = ["r1c1 + r1c2 == 8"]',
        'clues = ["A * B == C + 1", "distinct(A, B, C)"]\n[variables]\nA = "-3..9"\nB = "1..9"\nC = [2, 5, 7, 11]',
    ],
)
def test_cages_and_clues_are_obeyed(text):
    puzzle = load(text)
    for seed in range(10):
        weights = Random(seed).choices(range(-9, 10), k=puzzle.layout.cell_count)
        agrees_with_listing(puzzle, weights, bool(seed % 2))
