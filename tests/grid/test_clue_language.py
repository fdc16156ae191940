"""The shorthands, named values and sentences that let a clue puzzle be written as it is told."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import whydoku
from tests.clue_models import python_says
from tests.support import cli
from whydoku import InputError, clue_puzzle, solve, verify
from whydoku.grid.formats.description import describe, puzzle_from
from whydoku.solving.step_checker import checker_for


def right(code, guess):
    return sum((Counter(code) & Counter(guess)).values())


MEANINGS = {
    "count(A < B, C, A == 1 or B) == 2": lambda a, b, c: [a < b, c != 0, a == 1 or b != 0].count(True) == 2,
    "count([A..C], A + 1) == C": lambda a, b, c: [a, b, c].count(a + 1) == c,
    "number(A, B, C) < 12": lambda a, b, c: 100 * a + 10 * b + c < 12,
    "right([A..C], 011) == 2": lambda *code: right(code, (0, 1, 1)) == 2,
    "placed([A..C], [0, 1, B]) == 1": lambda a, b, c: (a == 0) + (b == 1) + (c == b) == 1,
    "same([A, B], [C, 1])": lambda a, b, c: sorted((a, b)) == sorted((c, 1)),
    "same([A..C], [2, 0, 1])": lambda *row: sorted(row) == [0, 1, 2],
    "not same([A, A, B], [B, C, C + 0])": lambda a, b, c: sorted((a, a, b)) != sorted((b, c, c)),
    "says(A > 0, B + C)": lambda a, b, c: (a > 0) == (b + c != 0),
}
FRACTIONS = ["A / 2 + B / 2 == C", "A / B < C", "A / B - 1 / C >= -1", "A / (B / C) != 1", "-(A / B) * 2 == C / -2"]


def meanings():
    yield from MEANINGS.items()
    for rule in FRACTIONS:
        exact = rule.replace("1 /", "one /")
        yield (
            rule,
            lambda *row, exact=exact: python_says(
                exact, dict(zip(["A", "B", "C", "one"], map(Fraction, (*row, 1)), strict=True))
            ),
        )


@pytest.mark.parametrize(("rule", "meaning"), list(meanings()), ids=[*MEANINGS, *FRACTIONS])
def test_engine_and_checker_give_a_shorthand_its_plain_meaning(rule, meaning):
    puzzle = clue_puzzle({"A..C": "-2..2"}, [rule])
    book = checker_for(puzzle).book
    for row in product(range(-2, 3), repeat=3):
        assert all(part.holds(row) for part in puzzle.layout.constraints) == meaning(*row), row
        if meaning(*row):
            book.constraints.check(dict(zip("ABC", row, strict=True)))
        else:
            with pytest.raises(Exception, match="breaks"):
                book.constraints.check(dict(zip("ABC", row, strict=True)))


def test_a_variable_may_still_have_the_name_of_a_shorthand():
    assert solve(clue_puzzle({"count, number": "1..3"}, ["count > number + 1"])).values == {"count": 3, "number": 1}


def proved(puzzle):
    result = solve(puzzle)
    assert (result.status, result.searched, result.rejected) == ("solved", False, [])
    assert verify(json.dumps(result.to_json())).valid
    assert puzzle_from(describe(result.puzzle)).layout.rules == result.puzzle.layout.rules
    return result


def told(puzzle, lang="en"):
    return " ".join(step.text for step in solve(puzzle, lang=lang).steps)


@pytest.mark.parametrize(
    ("name", "english", "chinese"),
    [
        ("lock", "So A, B and C are not 1, 5 or 9.", "没有一个数字对"),
        ("knights", "Ada is a knave", "阿达是无赖"),
        ("bake-sale", "neither Pia nor Ravi bakes scones", "小琵和阿维都不烤司康"),
        ("zebra", "the milk drinker lives in house 3", "喝牛奶的人住在 3 号房"),
    ],
)
def test_a_bundled_puzzle_reads_in_its_own_terms(name, english, chinese):
    proved(name)
    assert english in told(name)
    assert chinese in told(name, "zh")
    assert not any(letter.islower() and letter.isascii() for letter in told(name, "zh"))


def test_named_values_are_shown_by_name():
    puzzle = clue_puzzle({"Q1, Q2": "a..e"}, ["Q1 > d", "Q2 + 3 == Q1"])
    assert proved(puzzle).values == {"Q1": 5, "Q2": 2}
    assert "Q2 is b" in told(puzzle)
    assert "Ben  = a knight" in cli("solve", "knights").output


def test_a_name_may_be_in_two_categories():
    categories = {"seat": "1..2", "surname": ["Green", "Hill"], "colour": ["Green", "Red"]}
    puzzle = clue_puzzle(clues=["surname.Green == 1", "colour.Green == Hill"], categories=categories)
    assert proved(puzzle).values["colour.Green"] == 2
    assert "Green (surname) goes with seat 1" in told(puzzle)


def test_the_numbers_of_a_logic_grid_may_be_unknown():
    categories = {"age": {"among": "1..9"}, "child": ["Ann", "Bob"], "pet": ["Cat", "Dog"]}
    puzzle = clue_puzzle(clues=["Ann == 4", "Cat == Dog + 5"], categories=categories)
    assert proved(puzzle).values == {"Ann": 4, "Bob": 9, "Cat": 9, "Dog": 4}
    assert ">Bob<" in puzzle.svg()


def test_sums_may_be_set_out_in_columns():
    assert proved(clue_puzzle(cryptarithm="  T O\n+ G O\n-----\nO U T")).values == {"G": 8, "O": 1, "T": 2, "U": 0}
    rows = clue_puzzle(cryptarithm="  AB\nx CD\n----\n EFG\nHIJ\n----\nEGBD")
    texts = [clue["text"] for clue in describe(rows)["clues"][1:]]
    assert texts == ["AB * D = EFG", "AB * C = HIJ", "EFG + HIJ0 = EGBD"]


@pytest.mark.parametrize(
    ("sentence", "denial"),
    [
        ("{who} carries {bag}", "Ann does not carry Box"),
        ("{who} has {bag}", "Ann does not have Box"),
        ("{who} is under {bag}", "Ann is not under Box"),
        ("{who} bought {bag}", "it is not true that Ann bought Box"),
    ],
)
def test_a_sentence_is_denied_by_itself(sentence, denial):
    categories = {"name": ["Ann", "Bob", "Cy"], "bag": ["Box", "Sack", "Tin"]}
    puzzle = clue_puzzle(clues=["Box != Ann"], categories=categories, words={"en": {"says": {"bag": sentence}}})
    assert denial in whydoku.steps(puzzle).steps[0].text


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"clues": ["says(A, B == 1)"]}, "knight = 1"),
        ({"clues": ["right([A, B], 123)"]}, "equally long"),
        ({"clues": ["right([A, B], [B, A])"]}, "plain values"),
        ({"clues": ["A / B"]}, "round down"),
        ({"variables": {"A": {"yes": 1, "no": 1}}}, "different whole numbers"),
        ({"variables": {"A": ["x", "y"], "B": ["y", "x"]}}, "declared twice"),
        ({"words": {"en": {"names": {"Z": "zed"}}}}, 'mentions "Z"'),
        ({"words": {"en": {"name": {}}}}, 'Did you mean "names"'),
        ({"categories": {"n": "1..2", "pet": ["C", "D"]}, "words": {"en": {"says": {"pet": "{x}"}}}}, "must hold"),
    ],
)
def test_a_slip_is_refused(table, message):
    with pytest.raises(InputError, match=message):
        puzzle_from({"variables": {"A, B": "1..3"}, **table})


def asking(ask):
    return clue_puzzle({"A..C": "1..3"}, ["A + B == 6", "C != 1"], ask=ask)


def test_a_question_is_answered_though_other_variables_stay_open():
    result = proved(asking({"about": "B", "text": "What is B?"}))
    assert (result.values, result.answer) == ({"B": 3}, "What is B? The answer is that B is 3.")
    assert all("Clue 2" not in step.text for step in result.steps)
    assert solve(asking("C")).status == "multiple"


def test_a_question_about_a_category_takes_fewer_steps_than_the_whole_grid():
    whole = solve("zebra")
    result = proved(puzzle_from(describe(whole.puzzle) | {"ask": "nationality of Water"}))
    assert result.answer == "The answer is that the Norwegian drinks water."
    assert len(result.steps) < len(whole.steps) / 2


@pytest.mark.parametrize(
    "forged",
    [{"values": {"B": 3, "C": 2}}, {"steps": []}, {"witness": {"A": 3, "B": 3, "C": 1}}, {"unique": "givens"}],
)
def test_a_forged_answer_is_rejected(forged):
    assert not verify(solve(asking("B")).to_json() | forged).valid


@pytest.mark.parametrize("name", ["zebra", "safe"])
def test_a_path_trims_less_than_its_steps_could(name):
    pruned, plain = (sum(len(step.eliminations) for step in solve(name, prune=flag).steps) for flag in (True, False))
    assert pruned < plain
