"""Each kind of rule: its plain specification against its constraints, the checker, its file, words and drawing."""

import re
from itertools import product
from random import Random

import pytest

import whydoku
from tests.support import cli
from whydoku.explain.catalogue import LANGUAGES
from whydoku.explain.rules import rule_name, rule_notes
from whydoku.explain.words import words_for
from whydoku.grid import tables
from whydoku.grid.bits import mask_of
from whydoku.grid.constraints import Either
from whydoku.grid.formats.description import describe, puzzle_from
from whydoku.grid.layout import layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import Rules
from whydoku.proof.terms import Rejected
from whydoku.search.completion import first_solutions
from whydoku.solving.generation.minimal_puzzles import random_solution
from whydoku.solving.generation.random_variants import KINDS, SAMPLED, random_small_puzzle
from whydoku.solving.step_checker import checker_for

WITH_RULES = [kind for kind in KINDS if kind not in ("plain", "latin")]


def accepted(book, filling):
    try:
        book.check_solution(filling)
    except Rejected:
        return False
    return True


def in_table(layout, constraint, filling):
    if isinstance(constraint, Either):
        return any(tables.loose_ways(layout, constraint, filling))
    return bool(tables.ways(layout, constraint, filling))


@pytest.mark.parametrize("kind", WITH_RULES)
def test_specification_tables_search_and_checker_agree(kind):
    """A wrong lowering would fool the engine and the checker alike."""
    rng, outcomes = Random(kind), set()
    for _ in range(2):
        puzzle = random_small_puzzle(rng, kind)
        rules, size = puzzle.layout.rules, puzzle.layout.size
        plain = layout_of(Rules(size, rules.box))
        fillings = [*first_solutions(puzzle.start(), 1), *(random_solution(plain, rng) for _ in range(12))]
        for rule in rules.stated[:6] + rules.stated[6:][-3:]:
            layout = layout_of(Rules(size, rules.box, stated=(rule,)))
            book = checker_for(Puzzle(layout)).book
            for filling in fillings:
                holds = rule.holds([value for _, value in layout.pairs(filling)], layout.rules)
                houses = not layout.ruled_out(filling) & filling
                assert holds == (houses and all(in_table(layout, each, filling) for each in layout.constraints))
                assert holds == accepted(book, filling)
                assert holds == (whydoku.complete(Puzzle(layout, filling)).status == "solved")
                outcomes.add(holds)
    assert outcomes == {False, True}


@pytest.mark.parametrize(
    "rule", ["3*A + B - 2*C == 4", "A + B + C <= 5", "A * B * C == 12", "A * B == C + 1", "A != B + C", "A % B == C"]
)
def test_a_table_has_just_the_rows_that_hold(rule):
    rng = Random(rule)
    for _ in range(30):
        domains = {name: sorted(rng.sample(range(-3, 9), rng.randint(1, 8))) for name in "ABC"}
        layout = whydoku.clue_puzzle(domains, [rule, "distinct(A, C)"]).layout
        [constraint] = layout.constraints
        expected = [row for row in product(*domains.values()) if constraint.holds(row) and row[0] != row[2]]
        assert tables.rows(constraint, list(domains.values()), layout.peers) == expected


@pytest.mark.parametrize("kind", SAMPLED)
def test_a_listed_rule_is_written_read_told_and_drawn(kind):
    puzzle = random_small_puzzle(Random(1), kind)
    text = whydoku.show(puzzle, "toml")
    assert list(whydoku.read(text)) == [puzzle] == [puzzle_from(describe(puzzle))]
    for lang in LANGUAGES:
        words = words_for(puzzle.layout, lang)
        assert rule_notes(words) and all(rule_name(words, id) for id in puzzle.layout.stated)
    bare = Puzzle(layout_of(Rules(puzzle.layout.size, puzzle.layout.rules.box)), puzzle.givens)
    drawings = [cli("show", "-", input=whydoku.show(each, "toml")).stdout for each in (puzzle, bare)]
    assert drawings[0] != drawings[1]
    for lang in LANGUAGES:
        told = [step.text for step in whydoku.solve(puzzle, lang=lang).steps]
        assert not any(re.search(r"(?i:clue \d)|线索 \d|abs\(|==|{\w\w", text) for text in told)


def test_a_pill_is_read_as_one_number():
    puzzle = puzzle_from({"size": 9, "arrows": [{"circle": "r1c1 r1c2", "cells": "r2c2 r3c2"}]})
    [step] = whydoku.steps(puzzle, techniques="cage-arrangement").steps
    assert mask_of(digit for cell, digit in step.eliminations if cell == "r1c1") == mask_of(range(2, 10))
    assert "the total of r2c2 and r3c2 is the number that r1c1 and r1c2 spell" in step.text


def test_the_crusts_of_a_long_sandwich_lie_at_the_ends():
    puzzle = puzzle_from({"size": 9, "sandwiches": [{"line": "c2", "total": "35"}]})
    [step] = whydoku.steps(puzzle, techniques="cage-arrangement").steps
    assert "crusts in r1c2 and r9c2 with 2+3+4+5+6+7+8 in r2c2 to r8c2" in step.text
    assert "r1c2 and r9c2 can only be 1 or 9" in step.text
    assert {digit for cell, digit in step.eliminations if cell == "r1c2"} == set(range(2, 9))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"thermos": "r1c1 r1c2"}, "thermos must be a list"),
        ({"thermos": ["r1c1 r1c1"]}, "Thermometer 1 lists r1c1 twice"),
        ({"thermos": ["r1c1 r1c2 r1c3 r1c4 r2c4"]}, "Thermometer 1 cannot be met"),
        ({"thermo": ["r1c1 r1c2"]}, 'Did you mean "thermos"'),
        ({"arrows": ["r1c1 r1c2"]}, "Arrow 1 must be a table with just these keys: circle, cells"),
        ({"arrows": [{"circle": "r1c1", "cells": "r5c1"}]}, "Arrow 1 lists r5c1, which is outside"),
        ({"arrows": [{"circle": "r1c1", "cells": "r1c2 r1c3 r1c4"}]}, "Arrow 1 cannot be met"),
        ({"sandwiches": [{"line": "row5", "total": 2}]}, 'Sandwich 1 has the line "row5"'),
        ({"sandwiches": [{"line": "row1", "total": -2}]}, "needs a whole number"),
        ({"white_dots": ["r1c1 r2c2"]}, "White dot 1 needs two cells that share a side"),
        ({"odd": ["r1c1 r1c2"]}, "Odd cell 1 must be just one cell"),
        ({"negative": ["kropki"]}, "Choose from: consecutive, ratio, xv"),
        ({"x_sums": [{"line": "row1", "side": "top", "total": 5}]}, "X-sum 1 has a side that does not fit"),
        ({"little_killers": [{"cells": "r1c1 r2c2", "total": 5}]}, "all the cells of one diagonal"),
        ({"quadruples": [{"cells": "r1c4 r2c1 r2c4 r3c1", "digits": [1]}]}, "four cells around one corner"),
        ({"skyscrapers": [{"line": "row1", "side": "left", "count": 5}]}, "Skyscraper clue 1 cannot be met"),
        ({"palindromes": ["r1c1 r1c2 r1c3"]}, "Palindrome 1 cannot be met"),
        ({"sandwiches": [{"line": "row1", "total": 4}]}, "Sandwich 1 cannot be met"),
    ],
)
def test_a_slip_in_a_rule_is_named(keys, message):
    with pytest.raises(whydoku.InputError, match=message) as raised:
        puzzle_from({"size": 4, **keys})
    assert raised.value.message("zh") != raised.value.message("en")


def test_a_constraint_with_and_in_it_stays_one_part(monkeypatch):
    from whydoku.grid.constraints import Pair, Phrase
    from whydoku.grid.rules.thermo import Thermo

    def constraints(self, rules):
        for low, high in zip(self.cells, self.cells[1:], strict=False):
            yield Pair(low, high, "a < b and b < a + 2", Phrase("rises", {"low": (low,), "high": (high,)}))

    monkeypatch.setattr(Thermo, "constraints", constraints)
    result = whydoku.solve('size = 5\nthermos = ["r1c1 r1c2 r2c2 r2c3 r3c3"]')
    assert not result.rejected
    assert [pair for step in result.steps for pair in step.placements if pair[0] == "r3c3"] == [("r3c3", 5)]


def test_a_clue_between_two_rows_of_a_box_is_drawn():
    quadruple, clue = '{ cells = "r1c1 r1c2 r2c1 r2c2", digits = [3, 5] }', '{ line = "r2", side = "right", total = 8 }'
    board = cli("show", "-", input=f"size = 9\nquadruples = [{quadruple}]\nx_sums = [{clue}]").stdout
    assert "(35)" in board and "│ x8" in board
