"""Reasoning in a rule's own terms and across rules, the search kernel, and the setter's report."""

from itertools import product
from random import Random

import pytest

import whydoku
from tests.support import cli
from whydoku.grid import tables
from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.combinations import as_constraint, short_sums
from whydoku.grid.formats.description import puzzle_from
from whydoku.grid.puzzle import Puzzle
from whydoku.search.completion import first_solutions, search
from whydoku.search.first_fail import FirstFailSearch
from whydoku.search.propagation import PropagationSearch
from whydoku.solving.generation.random_variants import SAMPLED, kinds_named, random_small_puzzle, random_with_rules
from whydoku.solving.step_checker import checker_for
from whydoku.techniques.constraints.paths import paths_of


def first_step(technique, **keys):
    return whydoku.steps(puzzle_from({"size": 9, **keys}), techniques=technique).steps[0]


def lost(step, cell):
    return {digit for name, digit in step.eliminations if name == cell}


def test_the_opening_restrictions_of_a_kind_are_one_step():
    step = first_step("rule-sweep", black_dots=["r1c1 r1c2", "r5c5 r6c5"])
    assert set(step.eliminations) == set(product(("r1c1", "r1c2", "r5c5", "r6c5"), (5, 7, 9)))
    assert "one digit is twice the other. No such pair has 5, 7 or 9." in step.text


def test_a_whisper_alternates_along_the_whole_line():
    fives = [f"r{at}c{at}=5" for at in range(1, 6)]
    step = first_step("rule-sweep", whispers=["r1c1 r2c2 r3c3 r4c4 r5c5"], givens="1".ljust(81, "."), removed=fives)
    assert lost(step, "r4c4") >= {1, 2, 3, 4} and lost(step, "r5c5") == {6, 7, 8, 9}


def test_a_renban_of_five_holds_a_five():
    step = first_step("cage-must-hold", renbans=["r1c1 r1c2 r1c3 r1c4 r1c5"])
    assert step.eliminations == [(f"r1c{column}", 5) for column in range(6, 10)]


def test_arrow_cells_that_see_each_other_have_a_least_sum():
    step = first_step("cage-arrangement", arrows=[{"circle": "r1c1", "cells": "r1c2 r1c3 r1c4"}])
    assert "r1c2, r1c3 and r1c4 make at least 1 + 2 + 3 = 6, r1c1 is at least 6" in step.text


def test_arrows_that_crowd_into_a_box_squeeze_their_circles():
    arrows = [{"circle": f"r{row}c4", "cells": f"r{row}c3 r{row}c2"} for row in (1, 2, 3)]
    steps = whydoku.steps(puzzle_from({"size": 9, "arrows": arrows}), techniques="sum-squeeze").steps
    step = next(step for step in steps if "at least 21" in step.text)
    assert lost(step, "r1c4") == lost(step, "r3c4") == {1, 2, 3}
    assert "at most 24" in step.text and "3 to spare" in step.text


def test_a_house_less_its_arrows_shows_parity():
    arrows = [{"circle": f"r{row}c1", "cells": f"r{row}c2 r{row}c3"} for row in (1, 2)]
    arrows.append({"circle": "r3c1", "cells": "r3c2 r4c2"})
    step = first_step("combined-sums", arrows=arrows, givens="." * 28 + "2".ljust(53, "."))
    assert lost(step, "r3c3") >= {4, 6, 8} and "box 1" in step.text


def test_phistomefels_ring_ties_cages_in_the_corners_to_the_middle():
    corners = [" ".join(f"r{r + a}c{c + b}" for a in (0, 1) for b in (0, 1)) for r in (1, 8) for c in (1, 8)]
    ring = ["r3c3 r3c4 r3c5 r3c6 r3c7", "r7c3 r7c4 r7c5 r7c6 r7c7", "r4c3 r5c3 r6c3", "r4c7 r5c7"]
    cages = [{"cells": cells, "target": n} for cells, n in zip(corners + ring, [20] * 4 + [25, 25, 15, 9], strict=True)]
    step = first_step("combined-sums", cages=cages)
    assert step.placements == [("r6c7", 6)] and "hold the same digits" in step.text


@pytest.mark.parametrize("kind", ["arrow", "zipper", "regionsum", "littlekiller", "doublearrow", "palindrome"])
def test_the_checker_derives_the_same_sums_and_they_are_true(kind):
    puzzle = random_small_puzzle(Random(5), kind)
    layout, book = puzzle.layout, checker_for(puzzle).book
    [solution] = first_solutions(puzzle.start())
    digits = [digit for _, digit in layout.pairs(solution)]
    assert short_sums(layout)
    for _, each in short_sums(layout):
        constraint = as_constraint(layout, each)
        [derived] = book.constraints.named(constraint.name)
        assert constraint.holds(digits) and set(derived.cells) == {layout.cell_names[cell] for cell in each.weights}


@pytest.mark.parametrize("kind", SAMPLED)
def test_diagrams_agree_with_the_formulas(kind):
    rng = Random(kind)
    puzzle = random_small_puzzle(rng, kind)
    layout, [solution] = puzzle.layout, first_solutions(puzzle.start())
    live = solution | mask_of(rng.sample(range(layout.candidate_count), layout.candidate_count * 2 // 3))
    for constraint in layout.constraints[:4]:
        if paths := paths_of(layout, constraint):
            ways = tables.ways(layout, constraint, live, 10**6)
            assert paths.used(live) == union(ways) and paths.ways(10**6) == sorted(ways)
    loose = Puzzle(layout, mask_of(members(puzzle.givens)[1:])).start()
    kernel = search(loose)
    assert isinstance(kernel, PropagationSearch) == bool(layout.constraints)
    assert kernel.count(40) == FirstFailSearch(loose).count(40)


def test_a_setter_learns_what_is_open_and_what_is_spare():
    keys = {"size": 4, "givens": "1234" "3412" ".1.3" ".3.1", "odd": ["r1c1"]}  # fmt: skip
    report = whydoku.analyse(puzzle_from(keys))
    assert (report.status, report.count, report.exhausted) == ("multiple", 2, True)
    assert (report.candidates["r3c1"], report.candidates["r3c2"]) == ([2, 4], [1])
    assert {"odd1", "r1c1=1"} <= set(report.redundant)
    settled = whydoku.analyse(puzzle_from(keys | {"thermos": ["r3c1 r4c1"]}))
    assert settled.status == "solved" and "thermo1" not in settled.redundant
    wide = whydoku.analyse(puzzle_from({"size": 6, "thermos": ["r1c1 r1c2 r1c3"]}), limit=5)
    assert (wide.count, wide.exhausted, wide.redundant, wide.undecided) == (5, False, [], [])
    assert wide.candidates["r1c2"] == [2, 3, 4, 5]


@pytest.mark.parametrize(
    ("rules", "kinds"), [("killer", {"cage"}), ("thermo,arrow", {"thermo", "arrow"}), ("kropki", {"white", "black"})]
)
def test_a_generated_puzzle_has_its_rules_and_one_solution(rules, kinds):
    puzzle = random_with_rules(Random(1), kinds_named(rules), 6)
    assert {rule.kind for rule in puzzle.layout.rules.stated} == kinds
    solved = whydoku.solve(puzzle)
    assert (solved.status, solved.searched) == ("solved", False)


def test_generate_gives_a_link():
    [made] = whydoku.generate(rules="kropki", seed=1)
    assert whydoku.complete(made.puzzle).status == "solved"
    with pytest.raises(whydoku.InputError, match="cannot also"):
        whydoku.generate(rules="kropki", band="easy")


def test_suppositions_go_on_where_there_are_several_solutions():
    puzzle = puzzle_from(
        {"size": 4, "cages": [{"cells": "r1c1 r2c2", "target": 5}], "clues": ["r2c2 < r2c3", "r1c1 + r2c3 == 6"]}
    )
    solved = whydoku.solve(puzzle, techniques="singles,cage-supposition")
    assert solved.status == "multiple" and "cage-supposition" in {step.technique for step in solved.steps}


def test_every_rule_has_a_lesson_with_a_bundled_puzzle():
    from whydoku.explain.tutorials.rules import rule_lesson_names
    from whydoku.explain.tutorials.texts import lesson_file

    shown = {rule.kind for name in rule_lesson_names() for rule in next(whydoku.read(name)).layout.rules.stated}
    assert shown >= SAMPLED.keys() and lesson_file("rules", "zh").keys() == lesson_file("rules", "en").keys()
    text = " ".join(cli("tutorial", "odd-even").stdout.split())
    assert "Pencil in the marked cells first" in text and "Exercise 3" in text


def test_the_course_has_every_rule_with_exercises_that_are_true():
    from whydoku.explain.document.blocks import Exercise
    from whydoku.explain.tutorials.course import course_pages
    from whydoku.explain.tutorials.rules import exercises_file, rule_lesson_names
    from whydoku.solving.examples import examples_in

    _, *pages, _ = course_pages("en", unit="rules")
    for page, name in zip(pages, rule_lesson_names(), strict=True):
        assert page.name == f"rules-{name}"
        assert sum(isinstance(block, Exercise) for block in page.blocks) == 3
        for example in examples_in(exercises_file(name)):
            [solution] = first_solutions(example.position.start())
            assert not example.eliminations & solution and not example.placements & ~solution


def test_the_openings_of_like_arrows_are_worked_out_once():
    arrows = [{"circle": f"r{row}c1", "cells": f"r{row}c2 r{row}c3"} for row in (1, 5)]
    step = first_step("rule-sweep", arrows=arrows)
    assert lost(step, "r1c1") == lost(step, "r5c1") == {1, 2} and lost(step, "r5c3") == {9}
    assert step.text.count("1 + 2 = 3") == 1 and "The same goes for r5c1 (with r5c2 and r5c3)" in step.text


def test_a_sweep_names_the_partner_that_is_missing():
    step = first_step("rule-sweep", palindromes=["r1c1 r2c3 r4c4"], removed=["r1c1=4"])
    assert step.eliminations == [("r4c4", 4)] and "As r1c1 is not 4, r4c4 is not 4." in step.text


def test_sweeps_that_follow_each_other_are_one_step():
    steps = whydoku.solve("all-marks").steps
    sweeps = [step for step in steps if step.technique == "rule-sweep"]
    assert any("Follow the rules from cell to cell" in step.text for step in sweeps)
    assert len({pair for step in sweeps for pair in step.eliminations}) == sum(len(s.eliminations) for s in sweeps)


def test_a_whisper_cell_between_two_of_one_house_is_not_4_or_6():
    step = first_step("rule-fork", whispers=["r1c1 r1c2 r1c3 r1c4", "r7c3 r6c4 r5c5"])
    assert set(step.eliminations) == set(product(("r1c2", "r1c3"), (4, 6)))
    assert "With 4 there, both would have to be 9." in step.text


def test_clones_that_see_all_of_a_house_but_one_cell_share_its_digit():
    keys = {"clones": [{"cells": "r1c1 r2c7", "copy": "r2c7 r4c4"}, {"cells": "r4c4", "copy": "r7c5"}]}
    step = first_step("same-digit", removed=["r3c6=7"], **keys)
    assert set(step.eliminations) == {(cell, 7) for cell in ("r1c1", "r2c7", "r4c4", "r7c5")}
    assert "that digit can only be in r3c6" in step.text


def test_a_chain_of_white_dots_through_a_row_starts_odd():
    dots = [f"r1c{column} r1c{column + 1}" for column in range(1, 9)]
    step = whydoku.steps(puzzle_from({"size": 9, "white_dots": dots}), techniques="rule-colouring").steps
    first = next(each for each in step if lost(each, "r1c1"))
    assert lost(first, "r1c1") == {2, 4, 6, 8} and "have only 2, 4, 6 and 8 between them" in first.text


def test_four_white_dots_take_the_even_digits_of_a_row():
    step = first_step("digit-count", white_dots=[f"r1c{column} r1c{column + 1}" for column in (1, 3, 5, 7)])
    assert step.eliminations == [("r1c9", digit) for digit in (2, 4, 6, 8)]


def test_phistomefels_ring_has_as_many_even_digits_as_the_corners():
    odd = [f"r{row}c{column}" for row in (3, 7) for column in range(3, 8)] + ["r4c3", "r5c3", "r4c7", "r5c7"]
    step = first_step("set-equivalence", odd=odd, even=["r1c1", "r9c9"], removed=_parities(odd, ["r1c1", "r9c9"]))
    assert lost(step, "r6c3") == lost(step, "r6c7") == {1, 3, 5, 7, 9} and lost(step, "r2c8") == {2, 4, 6, 8}


def _parities(odd, even):
    return [
        f"{cell}={digit}" for cells, first in ((odd, 2), (even, 1)) for cell in cells for digit in range(first, 10, 2)
    ]


def test_a_between_line_and_a_skyscraper_give_their_reasons():
    between = first_step("cage-arrangement", between_lines=["r1c1 r1c2 r1c3 r1c4 r1c5"], givens="..5".ljust(81, "."))
    assert "The lower circle is at least 1 and the higher at most 9" in between.text
    tower = first_step("cage-arrangement", skyscrapers=[{"line": "row1", "side": "left", "count": 4}])
    assert lost(tower, "r1c1") == {7, 8, 9} and "the first is at most 6" in tower.text


def test_an_x_sum_of_one_is_told():
    step = first_step("cage-remainder", x_sums=[{"line": "row1", "side": "left", "total": 1}])
    assert step.placements == [("r1c1", 1)] and step.text.endswith("So r1c1 is 1.")
