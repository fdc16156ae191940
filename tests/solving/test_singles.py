"""Singles are found, checked and told by short cuts. Each must agree with the way that every other step goes."""

import json
import pickle
import sys
from copy import copy
from dataclasses import replace
from itertools import chain

import pytest

import whydoku
from tests.support import cli, puzzle, run_process
from whydoku.api.loading import load
from whydoku.api.results import explained
from whydoku.grid.bits import lowest
from whydoku.grid.formats.writers import write_line
from whydoku.proof.checker import Lemma
from whydoku.proof.terms import Rejected
from whydoku.solving.faults import UnsoundStep
from whydoku.solving.step_checker import StepChecker, check_saved, checker_for
from whydoku.techniques.registry import select
from whydoku.techniques.singles import Single, full_houses, hidden_singles, naked_singles, run_of_singles

PUZZLES = [*map(puzzle, range(4)), *map(load, ("killer", "windoku", "futoshiki", "zebra", "send-more-money"))]


@pytest.mark.parametrize("finders", [(full_houses, hidden_singles, naked_singles), (hidden_singles, naked_singles)])
def test_a_run_takes_the_first_step_of_the_finders_each_time(finders):
    kinds = set()
    for start in PUZZLES:
        for state in [checked.state for checked in whydoku.solve(start)._path.steps[::9]]:
            for step in [*run_of_singles(state, full_houses in finders), None]:
                assert step == next(chain(*(find(state) for find in finders)), None)
                if step:
                    kinds.add(step.technique)
                    state = state.after(step.placements)
    assert len(kinds) == len(finders)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_remembered_singles_are_what_checking_and_telling_them_afresh_gives(lang):
    for start in PUZZLES[:7]:
        whydoku.solve(start, lang=lang)
        result = whydoku.solve(start, lang=lang)
        checker, state = StepChecker(start, "givens"), result._survey.start
        for checked, step in zip(result._path.steps, result.steps, strict=True):
            fresh = checker.take(checked.step, state)
            assert (checked.saved, checked.shown) == (fresh.saved, fresh.shown)
            assert (checked.state.live, checked.state.placed) == (state.live, state.placed)
            assert step == explained(fresh, start, lang) and step._story.text() == step.text
            state = state.after(checked.step.placements, checked.step.eliminations)


def test_a_remembered_single_is_accepted_just_where_its_replay_is():
    steps = whydoku.solve(puzzle(0))._path.steps
    shapes, verdicts = {technique.id: technique.shape for technique in select()}, []
    checker = checker_for(puzzle(0), "givens")
    for position in steps[::3]:
        for checked in (each for each in steps if isinstance(each.step.pattern, Single)):
            for lost in (0, checked.shown.placements, 1 << lowest(checked.shown.needs or 1)):
                checker.live, checker.placed = position.shown.live ^ lost, position.shown.placed
                try:
                    replayed = check_saved(checker, checked.saved)
                except Rejected:
                    replayed = None
                moved = copy(checker)
                again = moved.take_again(Lemma(checked.shown, shapes[checked.step.technique]))
                assert again == replayed
                if again:
                    checker.advance(again)
                assert (moved.live, moved.placed) == (checker.live, checker.placed)
                verdicts.append(again is not None)
    assert 20 < sum(verdicts) < len(verdicts) / 2


def test_no_other_proof_is_remembered():
    advanced = [each for each in whydoku.solve("expert")._path.steps if not isinstance(each.step.pattern, Single)]
    assert advanced
    for checked in advanced:
        with pytest.raises(Rejected):
            Lemma(checked.shown, lambda shown: True)


def test_a_full_table_of_singles_starts_afresh(monkeypatch):
    expected = [whydoku.solve(start).to_json() for start in PUZZLES[:3]]
    for module in ("techniques.singles", "solving.step_checker", "api.singles"):
        monkeypatch.setattr(sys.modules[f"whydoku.{module}"], "MOST_KEPT", 10)
    assert [whydoku.solve(start).to_json() for start in PUZZLES[:3]] == expected


def test_a_remembered_single_out_of_its_turn_is_refused():
    last = whydoku.solve(puzzle(0))._path.steps[-1]
    with pytest.raises(UnsoundStep, match=r"overlooks|pattern"):
        StepChecker(puzzle(0), "givens").take_singles([last.step], puzzle(0).start())


def test_changing_a_result_changes_no_other():
    before, changed = json.dumps(whydoku.solve(puzzle(0)).to_json()), whydoku.solve(puzzle(0))
    for step in changed.steps:
        step.placements.clear()
        step.eliminations.append(("r1c1", 1))
        step.proof["lines"][0]["at_least"] = []
    assert all(step["proof"]["lines"][0]["at_least"] == [] for step in changed.to_json()["steps"])
    assert json.dumps(whydoku.solve(puzzle(0)).to_json()) == before


def test_a_single_that_nobody_has_read_can_be_copied():
    step = whydoku.solve(puzzle(0)).steps[-1]
    copies = pickle.loads(pickle.dumps(step)), copy(step), replace(step)
    assert all(each == step and each.scene.to_json() == step.scene.to_json() for each in copies)
    assert not hasattr(step, "candidates")


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_command_prints_the_json_of_the_library(lang):
    printed = cli("solve", "--json", "--jobs", 1, "--lang", lang, input="\n".join(map(write_line, PUZZLES[:4]))).stdout
    results = (whydoku.solve(start, lang=lang).to_json() for start in PUZZLES[:4])
    assert printed.splitlines() == [json.dumps(result, ensure_ascii=False) for result in results]


def test_the_command_escapes_what_its_output_cannot_hold():
    printed = run_process("solve", "hard", "--json", "--lang", "zh", env={"PYTHONIOENCODING": "ascii"})[1]
    assert printed.strip() == json.dumps(whydoku.solve("hard", lang="zh").to_json())
