import json
from itertools import islice
from random import Random

import pytest

import whydoku
from tests.support import after, puzzle, run_process
from whydoku.explain.narrate import narrate
from whydoku.grid.bits import members
from whydoku.grid.formats.description import describe
from whydoku.grid.layout import layout_of
from whydoku.grid.rules import Rules
from whydoku.proof.terms import Rejected
from whydoku.solving.examples import examples_of, some_steps
from whydoku.solving.faults import UnsoundStep
from whydoku.solving.generation.minimal_puzzles import random_puzzle
from whydoku.solving.step_checker import StepChecker
from whydoku.solving.survey import survey
from whydoku.techniques.budget import BudgetSpent
from whydoku.techniques.forcing.argument import Inference, Refutation
from whydoku.techniques.forcing.nesting import plan, plans
from whydoku.techniques.forcing.nets import refute
from whydoku.techniques.forcing.trial import Trial
from whydoku.techniques.registry import select, technique_by_id

FAMILY = [technique.id for technique in select("forcing")]


def example(id, index=0):
    """(position, step, state)"""
    technique = technique_by_id(id)
    found = [each for each in examples_of(technique) if not each.restored][index]
    return found.position, *found.step(technique)


def check(position, step, state):
    return StepChecker(position, survey(position).unique).check(step, state)


def without_each_line(refutation):
    for at, line in enumerate(refutation.lines):
        yield refutation._replace(lines=refutation.lines[:at] + refutation.lines[at + 1 :])
        if isinstance(line, Refutation):
            for shorter in without_each_line(line):
                yield refutation._replace(lines=(*refutation.lines[:at], shorter, *refutation.lines[at + 1 :]))


@pytest.mark.parametrize("id", ["nishio", "contradiction-net", "nested-net"])
def test_every_line_of_a_refutation_is_needed(id):
    position, step, state = example(id)
    check(position, step, state)
    for shorter in without_each_line(step.pattern):
        with pytest.raises((UnsoundStep, Rejected)):
            check(position, step._replace(pattern=shorter), state)


@pytest.mark.parametrize("id", FAMILY)
def test_a_step_passes_under_no_name_but_its_own_and_wider_ones(id):
    wider = {"nishio": "contradiction-net", "cell-forcing-chain": "cell-forcing-net"}
    wider["house-forcing-chain"] = "house-forcing-net"
    position, step, state = example(id)
    for other in set(FAMILY) - {id, wider.get(id), *step.also_called}:
        with pytest.raises(UnsoundStep, match="pattern"):
            check(position, step._replace(technique=other), state)


@pytest.mark.parametrize("id", FAMILY)
def test_the_text_names_each_forced_digit_and_states_the_size(id):
    _, step, state = example(id)
    story, layout = narrate(step, state), state.layout
    parts = getattr(step.pattern, "cases", [step.pattern])
    for line in (line for part in parts for line in part.lines if isinstance(line, Inference)):
        if line.candidate is not None:
            [(cell, digit)] = layout.pairs(1 << line.candidate)
            assert f"{cell} is {digit}, " in story.text()
    assert id == "nishio" or f"{step.pattern.size} inferences" in story.text()


def test_a_long_argument_is_folded_to_its_summary_and_names_its_lemmas():
    _, step, state = max((example("nested-net", index) for index in range(3)), key=lambda each: each[1].pattern.size)
    story = narrate(step, state)
    [(_, summary)] = story.blocks(unfolded=False)
    assert f"{step.pattern.size} inferences" in summary
    assert story.text().index("(A) Then") < story.text().index("(A) rules out")


def test_a_position_that_needs_nesting_is_solved_without_search_and_verifies():
    result = whydoku.solve(example("nested-net")[0], techniques="singles,forcing")
    assert (result.status, result.searched) == ("solved", False)
    assert "nested-net" in {step.technique for step in result.steps}
    assert whydoku.verify(result.to_json()).valid


class ShortSighted(Trial):
    """Allowed only the shortest refutations at the bottom, the search has to nest deeper."""

    def best_refutable(self):
        net = self.net
        return next((each for each in self.candidates if net.is_open(each) and 0 < net.refutation_size(each) <= 3), -1)


def test_lemmas_may_have_lemmas():
    position, _, state = example("nested-net")
    trial = ShortSighted(state)
    deep = next(found for found in map(trial.refutation, plans(trial, 3)) if found.depth == 3)
    step = example("nested-net")[1]._replace(pattern=deep, eliminations=1 << deep.candidate)
    check(position, step, state)
    assert "1) Then" in narrate(step, state).text()


def test_any_false_candidate_can_be_refuted_and_no_true_one():
    position = next(each for each in (after(puzzle(seed)) for seed in range(50)) if each.start().open.bit_count() > 90)
    state, [solution], _ = survey(position)
    for candidate in members(state.open & ~solution):
        assert check(position, refute(state, candidate), state).shown.eliminations == 1 << candidate
    for candidate in islice(members(state.open & solution), 5):
        assert refute(state, candidate) is None


@pytest.mark.parametrize("rules", [Rules(6, (2, 3)), Rules(7, None)], ids=["6x6", "latin"])
def test_other_geometries(rules):
    used = set()
    for seed in range(12):
        position = after(random_puzzle(Random(seed), layout_of(rules)))
        state, [solution], _ = survey(position)
        for step in (step for technique in select("forcing") for step in some_steps(technique, state)):
            assert not check(position, step, state).shown.eliminations & solution
            used.add(step.technique)
    assert {"contradiction-net", "cell-forcing-chain", "house-forcing-chain"} <= used


def test_interpreted_kernels_give_the_same_steps(tmp_path):
    file = tmp_path / "position.json"
    file.write_text(json.dumps(describe(example("cell-forcing-chain")[0])))
    runs = [
        run_process(
            "steps", file, "--techniques", "cell-forcing-chain,nested-net", "--json", env={"WHYDOKU_INTERPRETED": flag}
        )
        for flag in "01"
    ]
    assert runs[0] == runs[1]
    assert {"nested-net", "cell-forcing-chain"} <= {step["technique"] for step in json.loads(runs[0][1])["steps"]}


def test_a_spent_budget_is_not_taken_for_no_refutation():
    _, step, state = example("nested-net")
    with pytest.raises(BudgetSpent):
        plan(Trial(state, operations=50), step.pattern.candidate, 2)
