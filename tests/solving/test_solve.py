import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import whydoku
from tests.support import cli, puzzle
from whydoku.grid.bits import lowest
from whydoku.puzzles import bundled
from whydoku.solving.paths.effort import BASIC_FAMILIES, is_advanced
from whydoku.solving.paths.path import find_path
from whydoku.solving.survey import survey
from whydoku.techniques.chains import link_graph
from whydoku.techniques.registry import select, technique_by_id

SINGLES = {"full-house", "hidden-single", "naked-single"}
FOUR_SOLUTIONS = "895.....7..79...6...65..3.....34.6.9.....81...2.....4..7...5.....8......9..6....5"


def hard_steps(result):
    return [step for step in result.steps if step.technique not in SINGLES]


def hardest(result):
    return max(technique_by_id(step.technique).difficulty for step in result.steps)


@given(st.integers(0, 10**6))
def test_a_solve_ends_in_the_solution_keeps_true_digits_and_verifies(seed):
    result = whydoku.solve(puzzle(seed))
    [solution] = whydoku.complete(puzzle(seed)).solutions
    truth = {(f"r{at // 9 + 1}c{at % 9 + 1}", int(digit)) for at, digit in enumerate(solution)}
    assert (result.status, result.solution, result.searched, result.rejected) == ("solved", solution, False, [])
    for step in result.steps:
        assert truth.isdisjoint(step.eliminations) and truth.issuperset(step.placements)
    assert whydoku.verify(json.dumps(result.to_json())).valid


def test_the_signature_position_opens_with_the_signature_technique():
    first = whydoku.solve("vertex-deletion").steps[0]
    assert (first.technique, first.eliminations) == ("extended-rectangle-vertex", [("r1c5", 3)])
    assert "A (r5c5) or B (r5c1)" in first.text and "C (r2c1) or in D (r2c5 or r2c6)" in first.text


def test_pruning_shortens_paths_and_never_makes_them_harder():
    saved = 0
    for seed in range(40):
        short, raw = whydoku.solve(puzzle(seed)), whydoku.solve(puzzle(seed), prune=False)
        assert hardest(short) <= max(hardest(raw), 2.3)
        assert len(hard_steps(short)) <= len(hard_steps(raw))
        assert whydoku.verify(raw).valid
        saved += len(hard_steps(raw)) - len(hard_steps(short))
    assert saved > 20


def advanced(result):
    return [step for step in result.steps if technique_by_id(step.technique).family not in BASIC_FAMILIES]


def test_planning_beats_the_pruned_walk_and_shortest_beats_both_without_nets():
    walked = planned = fewest = 0
    for start in map(puzzle, range(16)):
        walk = [each.step for each in find_path(start, survey(start), select()).steps]
        usual, short = whydoku.solve(start), whydoku.solve(start, shortest=True)
        assert whydoku.verify(short).valid and not short.rejected
        used = {step.technique for step in short.steps} - {step.technique for step in walk}
        assert not any(id.endswith("net") for id in used) or hardest(usual) >= 8.5
        walked += sum(map(is_advanced, walk))
        planned, fewest = planned + len(advanced(usual)), fewest + len(advanced(short))
    assert walked > planned > fewest > 0


def test_a_forum_post_has_a_lettered_grid_and_a_line_a_step():
    lines = cli("solve", "vertex-deletion", "--forum").output.splitlines()
    steps = [line for line in lines if " => " in line]
    assert len(steps) == len(advanced(whydoku.solve("vertex-deletion")))
    assert steps[0].startswith("1. Extended rectangle vertex deletion on 3: (3)r5c5 = r5c1 - r2c1 = r2c56 => r1c5<>3")
    assert steps[-1].endswith("tte") and "-3" in lines[1] and "C" in lines[2] and "D" in lines[2]
    assert cli("solve", "easy", "--forum").output.strip() == "stte"
    assert "r2c56 => r1c5<>3" in cli("solve", "vertex-deletion", "--brief").output


def test_search_is_labelled_and_has_no_proof():
    result = whydoku.solve("vertex-deletion", techniques="singles")
    [step] = result.steps
    assert (result.status, result.searched, step.technique, step.proof) == ("solved", True, "search", {})
    assert "not a deduction" in step.text
    assert whydoku.verify(result).searched


def test_without_search_it_is_stuck():
    result = whydoku.solve("vertex-deletion", techniques="singles", search=False)
    assert (result.status, result.solution, result.searched) == ("stuck", None, False)


def test_only_the_enabled_singles_are_used():
    assert {s.technique for s in whydoku.solve(puzzle(1), techniques="naked-single").steps} <= {
        "naked-single",
        "search",
    }
    assert "full-house" not in {step.technique for step in whydoku.solve(puzzle(1), without="full-house").steps}


def test_several_solutions_are_shown_and_the_steps_hold_in_all():
    result = whydoku.solve(FOUR_SOLUTIONS)
    solutions = whydoku.complete(FOUR_SOLUTIONS, limit=10).solutions
    assert (result.status, len(set(result.solutions)), len(solutions)) == ("multiple", 2, 4)
    assert result.steps and whydoku.verify(result).valid
    for step in result.steps:
        for cell, digit in step.placements:
            assert {solution[(int(cell[1]) - 1) * 9 + int(cell[3]) - 1] for solution in solutions} == {str(digit)}


def test_clashing_givens_are_named():
    result = whydoku.solve("5...5" + "." * 76)
    assert result.status == "unsolvable"
    assert "r1c1 and r1c5 hold 5" in result.reason and "row 1" in result.reason


def test_a_wrong_digit_without_a_clash_is_unsolvable():
    good = puzzle(2)
    [solution] = whydoku.solve(good)._survey.solutions
    result = whydoku.solve(replace(good, givens=good.givens | 1 << lowest(good.start().open & ~solution)))
    assert (result.status, result.solution) == ("unsolvable", None)
    assert whydoku.verify(result).valid


def test_when_time_is_up_it_does_not_claim_deductions():
    result = whydoku.solve("vertex-deletion", timeout=1e-9)
    assert result.status == "stuck" or result.searched


@pytest.mark.parametrize("name", ["easy", "medium", "hard", "expert", "master", "extreme"])
def test_the_graded_puzzles_are_in_their_bands(name):
    assert name in bundled()
    assert whydoku.rate(name).band == name


def _drop_first_step(saved):
    del saved["steps"][0]


def _drop_last_step(saved):
    del saved["steps"][-1]


def _change_solution(saved):
    saved["solution"] = saved["solution"].translate(str.maketrans("12", "21"))


def _remove_givens(saved):
    saved["puzzle"]["givens"] = "." * 40 + saved["puzzle"]["givens"][40:]


def _hide_search(saved):
    saved["steps"][-1].update(technique="search", proof={})


def _call_it_unsolvable(saved):
    saved["status"] = "unsolvable"


def _call_it_multiple(saved):
    saved.update(status="multiple", solutions=[saved["solution"]] * 2)


def _invent_a_technique(saved):
    saved["steps"][0]["technique"] = "intuition"


def _add_a_rule(saved):
    saved["puzzle"]["thermometers"] = []


@pytest.mark.parametrize(
    "damage",
    [
        _drop_first_step,
        _drop_last_step,
        _change_solution,
        _remove_givens,
        _hide_search,
        _call_it_unsolvable,
        _call_it_multiple,
        _invent_a_technique,
        _add_a_rule,
    ],
)
def test_verify_rejects_a_doctored_solve(damage):
    saved = whydoku.solve("vertex-deletion").to_json()
    damage(saved)
    verdict = whydoku.verify(saved)
    assert not verdict.valid and verdict.reason


def test_verify_rejects_search_that_picks_one_of_several_solutions():
    saved = whydoku.solve(FOUR_SOLUTIONS, techniques=[]).to_json()
    solution, _, _ = *saved.pop("solutions"), saved.pop("doubt")
    placements = [[f"r{at // 9 + 1}c{at % 9 + 1}", int(digit)] for at, digit in enumerate(solution)]
    step = {"technique": "search", "placements": placements, "eliminations": []}
    verdict = whydoku.verify({**saved, "status": "solved", "solution": solution, "steps": [step]})
    assert "more than one solution" in verdict.reason


def test_a_result_does_not_keep_the_finders_tables():
    chains = [checked for checked in whydoku.solve("extreme")._path.steps if checked.step.technique == "aic"]
    assert chains and not any(link_graph.plain_graph in checked.state.views for checked in chains)
