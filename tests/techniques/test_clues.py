"""Clue techniques, their proofs and their words."""

import copy
import json
from itertools import combinations_with_replacement
from math import prod
from random import Random

import pytest

import whydoku
from tests.clue_models import brute_force, random_count, random_logic_grid, random_model, random_sum
from tests.support import cli, sound_steps
from whydoku.api.clue_puzzle import clue_puzzle
from whydoku.explain.story import Table
from whydoku.grid.clues.consequences import consequences_of
from whydoku.proof.formulas import holds
from whydoku.proof.terms import Rejected
from whydoku.search.first_fail import FirstFailSearch
from whydoku.solving.paths.walk import after_singles
from whydoku.solving.step_checker import checker_for
from whydoku.techniques.clues.sharing import SharedFactors
from whydoku.techniques.clues.support import unsupported

ANSWERS = {
    "safe": dict(zip([f"C{n}" for n in range(1, 10)], [4, 3, 1, 8, 9, 2, 6, 7, 5], strict=True)),
    "send-more-money": dict(zip("SENDMORY", [9, 5, 6, 7, 1, 0, 8, 2], strict=True)),
    "donald": dict(zip("DONALGERBT", [5, 2, 6, 4, 8, 1, 9, 7, 3, 0], strict=True)),
    "zebra": {"Norwegian": 1, "Water": 1, "Japanese": 5, "Zebra": 5},
    "magic-square": dict(zip("ABCDEFGHI", [2, 9, 4, 7, 5, 3, 6, 1, 8], strict=True)),
    "MONEY - MORE = SEND": {"S": 9, "Y": 2},
    "FORTY + TEN + TEN = SIXTY": {"F": 2, "Y": 6},
    "PI * R * R = AREA": {"P": 9, "I": 6, "R": 7},
    "A1B + 2B = 3A4": {"A": 3, "B": 2},
    "ABCD * 4 = DCBA": dict(zip("ABCD", [2, 1, 7, 8], strict=True)),
}


def saved(puzzle):
    return json.loads(json.dumps(whydoku.solve(puzzle).to_json()))


@pytest.mark.parametrize("name", ANSWERS)
def test_it_is_solved_without_search_in_short_tables(name):
    result = whydoku.solve(name)
    assert (result.status, result.searched) == ("solved", False)
    assert result.values.items() >= ANSWERS[name].items()
    assert name != "safe" or len(result.steps) <= 20
    assert all(len(b.rows) <= 20 for step in result.steps for b in step._story.blocks() if isinstance(b, Table))
    assert whydoku.verify(json.dumps(result.to_json())).valid


RIDDLES = [
    ({"F, S": "1..120"}, ["F == 4*S", "F + 20 == 2*(S + 20)"], 2),
    ({"A..C": "1..100"}, ["A + B + C == 100", "15*A + 9*B + C == 300", "A > B"], 2),
    ({"A..C": "1..36"}, ["A*B*C == 36", "A + B + C == 13", "A <= B < C"], 2),
    ({"X, Y": "-100..100"}, ["X + Y == -3", "X*Y == -40", "X < Y"], 2),
    ({"N": "1..5000", "A, B": "1..100"}, ["N + 100 == A*A", "N + 168 == B*B"], 7),
]


@pytest.mark.parametrize(("variables", "rules", "most_steps"), RIDDLES)
def test_a_riddle_over_wide_ranges_takes_a_few_steps(variables, rules, most_steps):
    result = whydoku.solve(clue_puzzle(variables, rules))
    assert (result.status, result.searched) == ("solved", False)
    assert len(result.steps) <= most_steps
    assert whydoku.verify(result).valid


@pytest.mark.parametrize(
    "rule", ["A * (B - 3) == 2*B + 6", "(A % 2) * B == 0", "A // (B - 4) == B", "A * A == 3*B - A"]
)
def test_an_equation_solved_for_a_wide_variable_keeps_every_solution(rule):
    variables = {"A": range(-20, 21), "B": range(-40, 41)}
    possible = {pair for values in brute_force(variables, [rule]) for pair in values.items()}
    state = clue_puzzle(variables, [rule]).start()
    [condition] = state.layout.constraints
    assert set(state.layout.pairs(state.live & ~unsupported(condition, state))) == possible


@pytest.mark.parametrize("text", ["40E - 7 = 40J", "3HB + GD = AEA", "4A7 + 5B = C25", "AB * 7 = 1C5"])
def test_every_step_of_a_sum_with_some_digits_given_is_proved_and_told(text):
    steps = whydoku.steps(clue_puzzle(cryptarithm=text)).steps
    assert "column-sum" in {step.technique for step in steps}
    assert all(step.text.endswith(".") for step in steps)


def test_a_table_of_long_names_is_turned_to_fit_the_screen():
    first, second, third = (f"The age of the {rank} daughter of Ann" for rank in ("first", "second", "third"))
    rules = [
        f"{first} * {second} * {third} == 36",
        f"{first} + {second} + {third} == 13",
        f"{first} <= {second} < {third}",
    ]
    steps = whydoku.solve(clue_puzzle({f"{first}, {second}, {third}": "1..36"}, rules)).steps
    assert f"{third} | 9 | 9 | 6" in steps[-1].text


def test_the_safe_needs_no_table_above_five_rows():
    steps = whydoku.solve("safe").steps
    assert max(len(b.rows) for step in steps for b in step._story.blocks() if isinstance(b, Table)) <= 5
    assert "Unless C2 or C3 is 1" in steps[1].text


def test_counts_links_and_needed_values_keep_every_solution_and_pass_the_checker():
    used = set()
    for seed in range(12):
        variables, rules = random_count(Random(seed))
        puzzle, possible = clue_puzzle(variables, rules), {p for v in brute_force(variables, rules) for p in v.items()}
        for step in sound_steps(puzzle, "counting,linked-clues,needed-value,bounds,supposition"):
            assert possible.isdisjoint(puzzle.layout.pairs(step.eliminations)), rules
            used.add(step.technique)
    assert used == {"counting", "linked-clues", "needed-value", "bounds", "supposition"}


def test_a_link_is_used_before_any_position_is_known():
    categories = {"seat": "1..3", "name": ["Ann", "Bob", "Cy"], "drink": ["Tea", "Milk", "Juice"]}
    puzzle = clue_puzzle(clues=["Tea == Ann", "Tea == Bob or Tea == 1"], categories=categories)
    [step] = whydoku.steps(puzzle, techniques="linked-clues").steps
    assert ("Tea", 1) in step.placements
    assert "neither can Tea and Bob" in step.text


def test_a_table_places_only_its_own_variables():
    *_, table, last = whydoku.solve("safe").steps
    assert "C5" not in dict(table.placements)
    assert dict(last.placements) == {"C5": 9}


def test_the_checker_holds_a_table_to_the_order_and_the_last_digits_that_it_cites():
    safe = saved("safe")
    del next(line for line in clue_lines(safe) if "also" in line.get("stages", [{}])[0])["stages"][0]["also"]
    assert "leaves out" in whydoku.verify(safe).reason
    area = saved("PI * R * R = AREA")
    stages = (stage for line in clue_lines(area) for stage in line.get("stages", ()))
    next(stage for stage in stages if stage["clue"] == "clue2:last1")["clue"] = "clue2:last2"
    assert "clue2:last2 is not about the variables" in whydoku.verify(area).reason


def test_no_step_removes_a_value_that_some_solution_uses():
    used = set()
    for seed in range(60):
        variables, rules = random_model(Random(seed), solvable=True)
        puzzle, solutions = clue_puzzle(variables, rules), brute_force(variables, rules)
        possible = {pair for values in solutions for pair in values.items()}
        for step in sound_steps(puzzle, "clues") if seed % 2 else ():
            assert possible.isdisjoint(puzzle.layout.pairs(step.eliminations)), rules
            used.add(step.technique)
        for step in whydoku.solve(puzzle).steps:
            assert possible.isdisjoint(step.eliminations), rules
            assert all(values[cell] == value for values in solutions for cell, value in step.placements), rules
    assert used >= {"direct-clue", "bounds", "no-support", "case-table", "supposition"}


@pytest.mark.parametrize("seed", range(4))
def test_random_sums_and_logic_grids_are_explained_soundly(seed):
    puzzle = clue_puzzle(cryptarithm=random_sum(Random(seed), 2 + seed % 2, 5))
    solutions = whydoku.complete(puzzle, limit=10_000).solutions
    for step in whydoku.solve(puzzle).steps:
        assert all(values[cell] != value for values in solutions for cell, value in step.eliminations)
    grid = whydoku.solve(random_logic_grid(Random(seed)))
    assert not grid.searched
    assert whydoku.verify(grid).valid


def clue_lines(solve):
    return [line for step in solve["steps"] for line in step["proof"]["lines"] if line["rule"] == "clue"]


@pytest.mark.parametrize("name", ["safe", "send-more-money"])
def test_the_checker_rejects_a_table_with_a_case_missing(name):
    whole = saved(name)
    tables = [
        (n, s)
        for n, line in enumerate(clue_lines(whole))
        for s, stage in enumerate(line.get("stages", ()))
        if "rows" in stage
    ]
    assert tables
    for number, stage in tables:
        damaged = copy.deepcopy(whole)
        clue_lines(damaged)[number]["stages"][stage]["rows"].pop()
        assert "leaves out" in whydoku.verify(damaged).reason


def test_the_checker_rejects_arithmetic_that_does_not_follow():
    safe = saved("safe")
    for line in clue_lines(safe):
        line["different"] = []
    assert "by bounds" in whydoku.verify(safe).reason
    donald = saved("donald")
    next(line for line in clue_lines(donald) if line["by"] == "remainder")["modulus"] = 3
    assert "by remainder" in whydoku.verify(donald).reason
    safe = saved("safe")
    safe["puzzle"]["clues"].append("C1 > 4")
    assert "breaks clue7" in whydoku.verify(safe).reason


def test_a_minimal_set_of_contradicting_clues_is_named():
    puzzle = clue_puzzle({"A..C": "1..9"}, ["A < B", "A != 5", ("B < C", "The last is larger."), "C < A", "C > 1"])
    for reason in (whydoku.solve(puzzle).reason, whydoku.complete(puzzle).reason):
        assert [number for number in range(1, 6) if f"lue {number}" in reason] == [1, 3, 4]
        assert "The last is larger" in reason


def test_of_several_answers_two_are_shown_with_what_differs():
    result = whydoku.complete(clue_puzzle({"A..C": "1..3"}, ["distinct(A..C)", "C == 3"]))
    assert "A = 1 and B = 2; another has A = 2 and B = 1" in result.reason


def test_the_words_of_a_clue_are_printed_as_they_are_and_never_as_markup():
    text = r'clues = [{ rule = "A > 1", text = "[bold]{x}[/] \u001b[31m" }]' + '\n[variables]\nA = "1..2"\n'
    output = cli("solve", "-", input=text).output
    assert 'Clue 1 says "[bold]{x}[/]' in output
    assert "\x1b" not in output


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(("name", "view"), [("safe", "C8 = 7"), ("donald", "G E R A L D"), ("zebra", "1  2  3  4  5")])
def test_each_kind_has_its_view_and_fits_the_screen(name, view, lang):
    output = cli("solve", name, "--lang", lang).output
    assert view in output
    assert max(map(len, output.splitlines())) <= 80
    assert "cell" not in output


def test_the_grocery_is_explained_by_sharing_out_its_prime_factors():
    result = whydoku.solve("grocery")
    assert (result.searched, list(result.values.values())) == (False, [120, 125, 150, 316])
    assert "One is a multiple of the prime 79" in result.steps[0].text
    assert whydoku.verify(result).valid


def test_shared_factors_keep_just_the_values_of_numbers_with_that_sum_and_product():
    told = 0
    for seed in range(25):
        rng = Random(seed)
        numbers = [rng.randint(4, 24) for _ in range(3 + seed % 2)]
        names = "ABCD"[: len(numbers)]
        rules = [f"2 * {' * '.join(names)} == {2 * prod(numbers)}", f"{sum(numbers)} == {' + '.join(names)}"]
        puzzle = clue_puzzle({", ".join(names): "0..90"}, rules)
        fitting = combinations_with_replacement([n for n in range(1, 91) if not prod(numbers) % n], len(numbers))
        possible = {n for each in fitting if (sum(each), prod(each)) == (sum(numbers), prod(numbers)) for n in each}
        for step in sound_steps(puzzle, "divisibility"):
            if isinstance(step.pattern, SharedFactors):
                kept = set(puzzle.start().after(0, step.eliminations).values(0))
                assert kept == possible
                told += 1
    assert told > 15


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda line: line["shares"]["cases"].pop(0), "one of the numbers is 79"),
        (lambda line: line["shares"]["cases"][3][1]["cases"].pop(), "one of the numbers is 150"),
        (lambda line: line["shares"].update(prime=158), "158 is not a prime"),
        (lambda line: line.update(sum="clue2"), "do not give the sum and the product"),
        (lambda line: line["false"].append("A=316"), "does not rule out A=316"),
    ],
)
def test_the_checker_rejects_shared_factors_that_do_not_follow(damage, reason):
    grocery = saved("grocery")
    damage(clue_lines(grocery)[0])
    assert reason in whydoku.verify(grocery).reason


GUESSES = ["distinct(A..F)", *(f"placed([A..F], {guess}) == 3" for guess in ("123645", "231456", "134256", "623415"))]
SELF_COUNTING = [f"count([X0..X6], {value}) == X{value}" for value in range(7)]
PAIR_SUMS = ["D > C > B > A", "same([A + B, A + C, A + D, B + C, B + D, C + D], [5, 8, 9, 12, 13, 16])"]
DIFFERENCES = ["A < B < C < D", "same([B - A, C - A, D - A, C - B, D - B, D - C], [1, 2, 3, 4, 5, 6])", "A == 1"]


@pytest.mark.parametrize(
    ("variables", "rules", "kinds"),
    [
        ({"A..F": "1..6"}, GUESSES, {"counts"}),
        ({"X0..X6": "0..6"}, SELF_COUNTING, {"counts", "weighed"}),
        ({"A..D": "1..9"}, DIFFERENCES, {"item", "sum", "rank"}),
        ({"A..D": "1..12"}, PAIR_SUMS, {"item", "sum", "rank"}),
    ],
)
def test_what_clues_say_together_holds_in_every_solution_and_for_the_checker(variables, rules, kinds):
    puzzle = clue_puzzle(variables, rules)
    layout, book = puzzle.layout, checker_for(puzzle).book
    solutions = list(FirstFailSearch(puzzle.start(), plain=True).solutions())  # which uses no consequences
    assert solutions
    assert {each.kind for each in consequences_of(layout)} == kinds
    rng = Random(0)
    for each in consequences_of(layout):
        assert all(each.holds([value for _, value in layout.pairs(solution)]) for solution in solutions)
        [theirs] = book.constraints.named(each.name)
        for values in ([rng.choice(variable.values) for variable in layout.variables] for _ in range(200)):
            assert each.holds(values) == holds(theirs.formula, dict(zip(layout.cell_names, values, strict=True)))
    assert whydoku.verify(whydoku.solve(puzzle)).valid


@pytest.mark.parametrize(
    "name",
    [
        "clue1&clue2&item1",
        "clue1&clue2&clue2&sum",
        "clue1&clue2&clue4&item1",
        "clue1&clue2&clue5&sum",
        "1*clue1",
        "clue1&clue2&clue3&item1byclue6",
    ],
)
def test_the_checker_joins_only_different_things_among_as_many_items(name):
    rules = ["1 in (A, B, C)", "2 in (A, B, C)", "3 in (A, B, C)", "D in (A, B, C)", "3 in (A, B, D)", "A < B"]
    constraints = checker_for(clue_puzzle({"A..D": "1..4"}, rules)).book.constraints
    assert constraints.named("clue1&clue2&clue3&item1")
    with pytest.raises(Rejected):
        constraints.named(name)


def test_a_short_combination_is_found_among_many_equations():
    words = ["CLAM", "PLANETS", "MOON", "PLAN", "STEM", "COMET", "SOLAR"]
    rules = [f"{' + '.join(word)} == {sum(ord(letter) - 64 for letter in word)}" for word in words]
    puzzle = clue_puzzle({", ".join(sorted({*"".join(words)})): "1..26"}, rules)
    assert any("leaves M = 13" in step.text for step in whydoku.steps(puzzle, techniques="combined-clues").steps)


def test_two_columns_are_added_so_that_letters_cancel():
    result = whydoku.solve("BASE + BALL = GAMES")
    assert any("gives 2*L = 9*c1 + 10*c2" in step.text for step in result.steps)
    damaged = json.loads(json.dumps(result.to_json()))
    assert whydoku.verify(damaged).valid
    stages = (stage for line in clue_lines(damaged) for stage in line.get("stages", ()))
    next(stage for stage in stages if stage["clue"] == "1*clue2:column1,1*clue2:column2")["rows"].pop()
    assert "leaves out" in whydoku.verify(damaged).reason


def test_a_case_split_sets_out_its_columns_once():
    [split] = [step.text for step in whydoku.solve("CROSS + ROADS = DANGER").steps if "Case split" in step.text]
    assert split.count("Suppose") > 1 == split.count("The units column says")


def test_a_row_that_fails_says_why():
    says = ["says(A, A + B + C == 0)", "says(B, A + B + C == 1)"]
    liars = whydoku.solve(clue_puzzle({"A..C": {"knight": 1, "knave": 0}}, says)).steps[0].text
    assert "B is knight, yet clue 2 would be a lie" in liars
    assert "no free digits give B + B + 1 = 6 + 10*c4" in "".join(
        s.text for s in whydoku.solve("BASE+BALL=GAMES").steps
    )


def test_a_knight_or_a_knave_gets_a_reason():
    first, second, third = (step.text for step in whydoku.solve("knights").steps)
    assert "If Ada is a knight, the statement has to be true, yet that very fact makes it false" in first
    assert "That makes the statement false. So Cleo is a knave" in second
    assert "Since Ben is a knight, the statement is true" in third


@pytest.mark.parametrize(("claim", "holds"), [("Ada=knave", True), ("Ben is a knave", False), ("阿达是骑士", False)])
def test_a_claim_may_name_a_value(claim, holds):
    assert whydoku.why("knights", claim).holds is holds


def test_a_claim_with_an_unknown_name_is_told_the_names():
    with pytest.raises(whydoku.InputError, match="knave, knight"):
        whydoku.why("knights", "Ada=spy")


def test_clues_that_the_categories_imply_get_no_number():
    categories = {"score": {"among": "1..6"}, "player": ["Ann", "Bo", "Cy"], "shirt": ["Red", "Blue", "Green"]}
    rules = ["Red == 6", "Blue == Green + 2", "Ann == Green", "Bo == 3", "Cy > Ann"]
    result = whydoku.solve(clue_puzzle(clues=rules, categories=categories))
    text = " ".join(step.text for step in result.steps)
    assert "Each player goes with one shirt" in text
    assert "lue 6" not in text
    assert whydoku.verify(result).valid


def test_wide_domains_need_the_tables_of_a_kernel_only_once_a_variable_has_few_values():
    start = clue_puzzle({"A..C": "1..2000"}, ["distinct(A..C)"]).start()
    assert after_singles(start) is start
    assert "flat_candidates" not in vars(start.layout)
    narrowed = after_singles(start.after(0, start.layout.unit_mask[0] & ~1))
    assert (start.layout.pairs(narrowed.placed), narrowed.values(1)[0]) == ([("A", 1)], 2)
