import json
import re
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

import pytest

from tests.support import after, cli, puzzle
from whydoku.api.clue_puzzle import clue_puzzle
from whydoku.api.complete import complete
from whydoku.api.hint import hint
from whydoku.api.loading import load
from whydoku.api.why import why
from whydoku.grid.bits import lowest, members
from whydoku.grid.errors import InputError
from whydoku.grid.formats.description import puzzle_from
from whydoku.grid.formats.writers import write_library
from whydoku.proof.terms import Rejected
from whydoku.search.completion import first_solutions
from whydoku.solving.step_checker import check_saved, checker_for

LINE = "...1....41...79.8..8......5...5.14..5.4.....6........1.....39....972.6..7....4.3."
FOUR_SOLUTIONS = "895.....7..79...6...65..3.....34.6.9.....81...2.....4..7...5.....8......9..6....5"
STALLS = "001000000200000000003000000400000005005000600600000040007103000800000000009020000"
MARKED = Path(__file__).parents[1] / "grid/inputs/position/marks.sdx"
SAFE = 'clues = ["A + B == 5", "A > 2 * B", "C == A * B"]\n[variables]\nA = "1..4"\nB = "1..4"\nC = "1..9"'


def solution_of(position):
    [solution] = first_solutions(position.start())
    return solution


def replay(description, steps, unique="givens"):
    """The checker after these steps, or None if it rejects one."""
    checker = checker_for(puzzle_from(description), unique)
    try:
        for step in steps:
            checker.advance(check_saved(checker, step))
    except Rejected:
        return None
    return checker


def assert_no_detour(saved, reached):
    steps = saved["steps"]
    assert reached(replay(saved["puzzle"], steps))
    for index in range(len(steps)):
        shorter = replay(saved["puzzle"], steps[:index] + steps[index + 1 :])
        assert shorter is None or not reached(shorter)


def test_a_hint_leads_straight_to_a_digit():
    stalled = [position for seed in range(25) if not (position := after(puzzle(seed))).start().solved]
    assert len(stalled) > 5
    for position in [*stalled, puzzle(0)]:
        saved, before = hint(position).to_json(), position.start().placed
        assert saved["status"] == "hint"
        assert_no_detour(saved, lambda checker, before=before: checker.placed != before)


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("source", [LINE, MARKED, "vertex-deletion"])
def test_levels_tell_more_and_only_the_last_tells_the_digit(source, lang):
    results = [hint(source, level=level, lang=lang) for level in (1, "technique", 3, "step")]
    [(cell, digit)] = results[0].steps[-1].placements
    assert len({result.text for result in results}) == 4
    assert all(result.steps == results[0].steps for result in results)
    assert cell in results[3].text and str(digit) in results[3].text
    for level in (1, 2, 3):
        output = cli("hint", source, "--level", level, "--lang", lang).stdout
        assert "--level" in output and not re.search(r"\d=\d| =\d|\d-\d", output)
        assert level == 3 or not re.search(r"r\dc\d", output)


def test_a_single_is_shown_without_pencil_marks_to_a_player_who_has_none():
    output = cli("hint", "easy", "--level", "4").stdout
    assert "r1c5 rules out" in output and " =1 " in output and not re.search(r"\d{3}", output)


def test_mistakes_are_found_and_the_true_digit_is_kept_back():
    start = load(LINE)
    wrong, erased = (1 << start.layout.candidate(*pair) for pair in ((0, 3), (80, 2)))
    position = write_library(replace(start, entries=wrong, removed=erased))
    result = cli("hint", position, "--json")
    saved = json.loads(result.stdout)
    assert (result.exit_code, saved["status"], saved["mistakes"]) == (1, "mistake", [["r1c1", 3], ["r9c9", 2]])
    assert "r9c9" in saved["reason"] and "r9c9=2" not in cli("hint", position).stdout
    assert "r9c9=2" in cli("hint", position, "--level", "4").stdout


def test_several_solutions_give_the_cells_in_doubt():
    start = load(FOUR_SOLUTIONS)
    grids = [start.layout.symbols(solution) for solution in first_solutions(start.start(), 10)]
    differing = [start.layout.cell_names[cell] for cell in range(81) if len({grid[cell] for grid in grids}) > 1]
    assert hint(start).doubt == {"cells": differing, "all_cells": True, "count": 4, "all_counted": True}
    for text, count in ((STALLS, 65), ("." * 81, 81)):
        doubt = hint(text).doubt
        assert (len(doubt["cells"]), doubt["all_cells"], doubt["all_counted"]) == (count, True, False)
    result = cli("hint", FOUR_SOLUTIONS)
    assert result.exit_code == 1 and "4 solutions" in result.stdout


def test_full_grids_and_an_emptied_cell():
    start = load(LINE)
    full = start.layout.symbols(solution_of(start))
    assert (hint(full).status, cli("hint", full).exit_code) == ("solved", 0)
    assert len(hint(full[1] + full[1:]).conflict["entries"]) == 2
    emptied = replace(start, removed=start.start().open_in(0))
    assert hint(emptied).mistakes == [("r1c1", 2)]
    result = cli("hint", ".23456789" + "1" + "." * 71)
    assert result.exit_code == 1 and "no solution" in result.stdout and "r2c1=1" in result.stdout


@pytest.mark.parametrize("seed", range(8))
def test_a_conflict_is_minimal_and_its_reasoning_holds(seed):
    start = puzzle(seed)
    typo = Random(seed).choice(members(start.start().open & ~solution_of(start)))
    broken = replace(start, givens=start.givens | 1 << typo)
    conflict, layout = hint(broken).conflict, start.layout
    culprits = sum(1 << layout.candidate(layout.cell_named[cell], digit) for cell, digit in conflict["entries"])
    assert conflict["minimal"] and not culprits & ~broken.givens
    assert not first_solutions(replace(start, givens=culprits).start())
    assert all(first_solutions(replace(start, givens=culprits ^ 1 << c).start(), 1) for c in members(culprits))
    live = replay(conflict["puzzle"], conflict["steps"], None).live
    assert puzzle_from(conflict["puzzle"]).start().after(0, ~live).empty_unit() is not None


def test_a_lone_slip_is_singled_out():
    start = load(LINE)
    full = start.layout.symbols(solution_of(start))
    half_done = full[:18] + LINE[18:72] + "78" + LINE[74:]
    result = hint(half_done)
    assert (result.status, result.conflict["suspects"]) == ("unsolvable", [["r9c2", 8]])
    assert "If just one digit is wrong, it is r9c2=8." in result.text


def test_every_clash_is_named():
    result = hint("11" + "." * 77 + "22")
    assert "r1c1 and r1c2" in result.text and "r9c8 and r9c9" in result.text
    assert result.conflict["suspects"] == []


def test_a_long_way_to_a_contradiction_waits_for_the_last_level():
    assert "single" not in cli("hint", "3" + LINE[1:]).stdout
    assert "single" in cli("hint", "3" + LINE[1:], "--level", "4").stdout


def test_givens_tell_the_players_digits_apart():
    saved = json.loads(cli("hint", "39" + LINE[2:], "--givens", LINE, "--json").stdout)
    assert (saved["status"], saved["mistakes"]) == ("mistake", [["r1c1", 3]])
    assert why("2" + LINE[1:], "r1c1=2", givens=LINE, techniques="singles").searched
    killer = load("killer")
    true = killer.layout.symbols(solution_of(killer))[0]
    assert hint(true + "." * 80, givens="killer").status == "hint"
    assert hint(str(int(true) % 9 + 1) + "." * 80, givens="killer").status == "mistake"
    for givens, told in ((LINE.replace("1", "2", 1), "r1c4"), ("4x4", "size")):
        with pytest.raises(InputError, match=told):
            hint(LINE, givens=givens)


def test_clues_that_conflict_are_named():
    result = hint(SAFE.replace('"C == A * B"', '"C > 2", "B > A"'))
    assert result.status == "unsolvable" and result.conflict["clues"] == ["clue2", "clue4"]
    assert "clue 4 (B > A)" in result.reason


@pytest.mark.parametrize("seed", range(8))
def test_why_proves_the_claim_or_its_opposite(seed):
    start, random = puzzle(seed), Random(seed)
    solution = solution_of(start)
    for true in (True, False):
        candidate = random.choice(members(start.start().open & (solution if true else ~solution)))
        sign = random.choice(["=", "!=", "<>"])
        saved = why(start, start.layout.candidate_name[candidate].replace("=", sign)).to_json()
        assert (saved["holds"], saved["searched"]) == (true == (sign == "="), False)
        assert_no_detour(saved, lambda checker, c=candidate, t=true: (checker.placed if t else ~checker.live) >> c & 1)


@pytest.mark.parametrize("clues", [4, 3, 2])
def test_why_matches_two_things_of_a_logic_grid(clues):
    categories = {"person": ["Ann", "Bob", "Cy"], "pet": ["Cat", "Dog", "Fish"], "drink": ["Tea", "Milk", "Juice"]}
    grid = clue_puzzle(clues=["Dog == Tea", "Milk == Cy", "Fish != Cy", "Tea != Bob"][:clues], categories=categories)
    solutions = complete(grid, limit=99).solutions
    for one, other in [*product(categories["pet"], categories["drink"]), ("Cat", "Dog")]:
        answers = {solution[one] == solution[other] for solution in solutions}
        result = why(grid, f"{one}={other}")
        assert result.holds == (answers.pop() if len(answers) == 1 else None)
        assert [each[one] == each[other] for each in result.solutions] == [True, False] * (result.holds is None)
        assert replay(result.to_json()["puzzle"], result.to_json()["steps"], None)
        assert len(solutions) > 1 or (result.steps and f"with {other}." in result.text)
    assert why(grid, "Cy=Milk").holds


def test_why_takes_one_harder_step_over_many_singles():
    assert [step.technique for step in why(LINE, "r1c5!=3").steps] == ["hidden-pair"]


def test_why_prefers_singles_to_a_net_of_as_many():
    start = load("easy")
    for candidate in members(start.start().open & solution_of(start))[::4]:
        assert "net" not in " ".join(s.technique for s in why(start, start.layout.candidate_name[candidate]).steps)


@pytest.mark.parametrize("words", [[LINE, "r1c1", "!=", "4"], [LINE, "r1c1", "is", "not", "4"], ["r1c1<>4", LINE]])
def test_a_claim_as_it_is_typed(words):
    assert cli("why", *words).stdout.startswith("Yes: r1c1 is not 4.")


def test_why_does_not_take_a_players_word_for_it():
    assert why(MARKED, "r1c5=5").steps and why(MARKED, "r3c1!=2").steps
    start = load(LINE)
    slipped = why(replace(start, entries=1 << start.layout.candidate(0, 3)), "r1c1=3")
    assert slipped.holds is False and "mistake in r1c1" in slipped.text


def test_why_with_several_solutions_or_none():
    result = cli("why", FOUR_SOLUTIONS, "r2c2=3", "--json")
    saved = json.loads(result.stdout)
    assert (result.exit_code, saved["holds"], saved["status"]) == (1, None, "multiple")
    assert [solution[10] == "3" for solution in saved["solutions"]] == [True, False]
    agreed = why(FOUR_SOLUTIONS, "r4c3=1")
    assert agreed.holds and agreed.steps
    assert why("11" + "." * 79, "r5c5=1").status == "unsolvable"


@pytest.mark.parametrize(
    ("claim", "code", "told"),
    [("r1c4=1", 0, "givens"), ("R1C4 = 2", 1, "r1c4 is 1"), ("r1c1≠4", 0, "row 1 has its 4 in r1c9")],
)
def test_why_needs_no_steps_for_what_is_on_the_page(claim, code, told):
    result = cli("why", claim, input=LINE)
    assert result.exit_code == code and told in result.stdout


@pytest.mark.parametrize("claim", ["r0c1=1", "r1c1=10", "r1c1", "r1c1>3", "x=1", ""])
def test_bad_claims(claim):
    with pytest.raises(InputError):
        why(LINE, claim)
    assert cli("why", LINE, claim).exit_code == 2


def test_what_the_techniques_cannot_reach_is_labelled():
    assert hint(MARKED, techniques="singles").status == "stuck"
    position = load(MARKED)
    name = position.layout.candidate_name[lowest(position.start().open & solution_of(position))]
    result = why(position, name, techniques="singles")
    assert (result.holds, result.searched, result.steps) == (True, True, [])


def test_clue_puzzles():
    saved = hint(SAFE).to_json()
    assert saved["steps"][-1]["placements"] and replay(saved["puzzle"], saved["steps"])
    assert "clue" in saved["text"]
    result = why(SAFE, "C=6")
    assert (result.holds, result.searched) == (False, False)
    assert why(SAFE, "C=15").holds is False
    for level in (1, 2, 3, 4):
        assert cli("hint", SAFE, "--level", level).exit_code == 0


@pytest.mark.parametrize("name", ["safe", "zebra", "send-more-money", "magic-square"])
def test_hints_on_the_bundled_clue_puzzles(name):
    assert name == "magic-square" or "clue" in hint(name).text
    for level, lang in ((1, "en"), (3, "zh"), (4, "en")):
        assert cli("hint", name, "--level", level, "--lang", lang).exit_code == 0


@pytest.mark.parametrize(
    ("cages", "targets", "told"),
    [
        ("aabb ccdd eeff gghh", (3, 7, 7, 3, 3, 7, 7, 4), "add up to 10. Exactly those cells are covered by the cages"),
        ("aabb cdde cffe gghh", (3, 7, 5, 5, 5, 6, 7, 3), "for a total of 21"),
    ],
)
def test_a_mistyped_cage_is_found_by_adding_up(cages, targets, told):
    table = {"size": 4, "cages": cages.replace(" ", "\n"), "targets": dict(zip("abcdefgh", targets, strict=True))}
    result = hint(puzzle_from(table))
    assert result.status == "unsolvable" and told in result.text
    assert len(result.conflict["clues"]) <= 4
