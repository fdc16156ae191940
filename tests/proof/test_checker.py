import json
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

import whydoku
from whydoku.grid.formats.description import puzzle_from
from whydoku.grid.layout import layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import Rules
from whydoku.proof.terms import Rejected
from whydoku.solving.examples import examples_of
from whydoku.solving.step_checker import check_saved, checker_for, saved_form
from whydoku.solving.validation.positions import possible_candidates
from whydoku.techniques.registry import technique_by_id

SMALL = {"size": 4, "boxes": "2x2", "givens": "1.....2........."}


def any_shape(shown):
    return True


def example(id):
    technique = technique_by_id(id)
    first = examples_of(technique)[0]
    return first.position, saved_form(*first.step(technique))


@pytest.fixture
def vertex():
    [position] = whydoku.read("vertex-deletion")
    steps = whydoku.steps(position, techniques="extended-rectangle-vertex").steps
    [step] = [s for s in steps if s.eliminations == [("r1c5", 3)] and "A (r5c5) or B (r5c1)" in s.text]
    return checker_for(position), deepcopy(step.to_json())


def test_the_undamaged_step_is_accepted(vertex):
    checker, step = vertex
    assert checker.book.pairs(check_saved(checker, step).eliminations) == [("r1c5", 3)]


@pytest.mark.parametrize("dropped", range(3))
def test_a_dropped_inference_is_rejected(vertex, dropped):
    checker, step = vertex
    del step["proof"]["lines"][0]["branches"][1]["then"][dropped]
    with pytest.raises(Rejected):
        checker.check(step, any_shape)


@pytest.mark.parametrize("dropped", range(2))
def test_a_dropped_case_is_rejected(vertex, dropped):
    checker, step = vertex
    del step["proof"]["lines"][0]["branches"][dropped]
    with pytest.raises(Rejected, match="overlooks r5c"):
        checker.check(step, any_shape)


@pytest.mark.parametrize("side", ["at_least", "at_most"])
@pytest.mark.parametrize("id", ["pointing", "naked-pair", "hidden-triple", "x-wing"])
def test_a_dropped_premise_is_rejected(id, side):
    position, step = example(id)
    step["proof"]["lines"][0][side].pop()
    with pytest.raises(Rejected):
        checker_for(position).check(step, any_shape)


def test_a_changed_target_is_rejected(vertex):
    checker, step = vertex
    step["eliminations"] = [["r1c3", 3]]
    with pytest.raises(Rejected, match="does not settle r1c3=3"):
        check_saved(checker, step)
    step["proof"]["lines"][0]["false"] = ["r1c3=3"]
    with pytest.raises(Rejected, match="overlooks r1c3=3"):
        check_saved(checker, step)


def test_a_restored_candidate_is_rejected(vertex):
    checker, step = vertex
    checker.live |= checker.book.mask(["r5c9=3"])
    with pytest.raises(Rejected, match="overlooks r5c9=3"):
        check_saved(checker, step)


def test_a_step_that_states_less_than_its_proof_is_rejected():
    checker = checker_for(puzzle_from({**SMALL, "givens": "." * 16, "removed": ["r2c1=1", "r2c2=1"]}))
    line = {"rule": "count", "at_least": ["box1:1"], "at_most": ["row1:1"], "false": ["r1c3=1", "r1c4=1"]}
    step = {"technique": "pointing", "placements": [], "eliminations": [["r1c3", 1]], "proof": {"lines": [line]}}
    with pytest.raises(Rejected, match="also concludes about r1c4=1"):
        check_saved(checker, step)


BASIC = ["naked-single", "hidden-single", "pointing", "claiming", "naked-pair", "hidden-pair", "naked-triple"]
BASIC += ["x-wing", "swordfish", "extended-rectangle-vertex"]


@pytest.mark.parametrize("id", BASIC)
def test_a_wrong_technique_name_is_rejected(id):
    position, step = example(id)
    checker = checker_for(position)
    check_saved(checker, step)
    for other in set(BASIC) - {id}:
        with pytest.raises(Rejected, match=f"not that of {other}"):
            check_saved(checker, {**step, "technique": other})


def test_the_checker_does_not_propagate(vertex):
    """Singles would refute r1c5=3 at once, and a story that lists none of them is still no proof."""
    checker, step = vertex
    branch = {"assume": {"one_of": ["r1c5=3"]}, "then": []}
    step["proof"] = {"lines": [{"rule": "suppose", "branches": [branch], "false": ["r1c5=3"]}]}
    with pytest.raises(Rejected, match="no contradiction"):
        checker.check(step, any_shape)


def test_what_a_branch_assumed_is_forgotten_after_it(vertex):
    checker, step = vertex
    leak = {"rule": "count", "at_least": [["r5c1=3"]], "at_most": ["column1:3"], "false": ["r2c1=3"]}
    step["proof"]["lines"].append(leak)
    step["eliminations"].append(["r2c1", 3])
    with pytest.raises(Rejected):
        checker.check(step, any_shape)


@pytest.mark.parametrize(
    "proof", [None, {}, [], {"lines": 3}, {"lines": [{}]}, {"lines": [{"rule": "x", "false": []}]}]
)
def test_a_malformed_proof_is_rejected(vertex, proof):
    checker, step = vertex
    with pytest.raises(Rejected):
        check_saved(checker, {**step, "proof": proof})


@pytest.mark.parametrize(("size", "box"), [(4, (2, 2)), (6, (2, 3)), (6, (3, 2)), (5, None), (9, (3, 3))])
def test_the_two_readings_of_the_rules_agree(size, box):
    layout = layout_of(Rules(size, box))
    book = checker_for(Puzzle(layout)).book
    assert book.pairs(book.everything) == layout.pairs(layout.everything)
    for unit in range(layout.unit_count):
        assert book.fact(layout.unit_name[unit]).mask == layout.unit_mask[unit]


_LAYOUT = layout_of(Rules(4, (2, 2)))
_UNITS = st.lists(st.sampled_from([_LAYOUT.unit_name[unit] for unit in range(_LAYOUT.unit_count)]), max_size=3)


@given(st.lists(st.tuples(_UNITS, _UNITS), min_size=10, max_size=10))
def test_no_count_that_is_accepted_loses_a_solution(counts):
    checker = checker_for(puzzle_from(SMALL))
    [position] = whydoku.read(SMALL["givens"])
    for cell, value in _LAYOUT.pairs(possible_candidates(position.start())):
        for at_least, at_most in counts:
            line = {"rule": "count", "at_least": at_least, "at_most": at_most, "false": [f"{cell}={value}"]}
            with pytest.raises(Rejected):
                checker.check(
                    {"placements": [], "eliminations": [[cell, value]], "proof": {"lines": [line]}}, any_shape
                )


def test_the_output_of_another_command_is_not_taken_for_a_solve():
    for other in (whydoku.hint("hard"), whydoku.steps("hard"), whydoku.why("hard", "r1c1=1"), whydoku.rate("hard")):
        verdict = whydoku.verify(other.to_json())
        assert not verdict.valid and "not a solve" in verdict.reason


@pytest.mark.parametrize("indent", [None, 2])
def test_saved_solves_may_be_formatted_listed_or_fenced(tmp_path, indent):
    solves = [whydoku.solve(name).to_json() for name in ("vertex-deletion", "safe")]
    apart = "\r\n".join(json.dumps(solve, indent=indent) for solve in solves)
    for text in (apart, json.dumps(solves, indent=indent), f"```json\n{apart}\n```"):
        (tmp_path / "saved").write_text(text, encoding="utf-8")
        verdict = whydoku.verify(tmp_path / "saved")
        assert verdict.valid and verdict.proved_steps == sum(len(solve["steps"]) for solve in solves)
