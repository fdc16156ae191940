from random import Random

import pytest

import whydoku
from tests.support import after, sound_steps
from whydoku.explain.narrate import narrate
from whydoku.grid.bits import mask_of, members
from whydoku.grid.formats.description import describe, puzzle_from
from whydoku.solving.examples import examples_of
from whydoku.solving.generation.random_variants import KINDS, SAMPLED, random_small_puzzle
from whydoku.solving.step_checker import StepChecker, checker_for, saved_form
from whydoku.solving.survey import survey
from whydoku.solving.validation.damage import accepts
from whydoku.techniques.constraints.supposition import refutations
from whydoku.techniques.constraints.trial import ConstraintTrial
from whydoku.techniques.registry import select, technique_by_id
from whydoku.techniques.step import Step

FAMILIES = "cages,inequalities,regions"


def told(technique, **keys):
    """The first step of a technique in a grid file, checked, as text."""
    puzzle = puzzle_from(keys)
    step = next(technique_by_id(technique).find(puzzle.start()))
    StepChecker(puzzle, None).check(step, puzzle.start())
    return narrate(step, puzzle.start()).text()


def row(number, first, last):
    return " ".join(f"r{number}c{column}" for column in range(first, last + 1))


def test_a_cage_too_large_to_list_still_loses_its_missing_digit():
    text = told("cage-combination", size=9, cages=[{"cells": row(1, 1, 8), "target": 41}])
    assert "Only 1+2+3+5+6+7+8+9" in text
    assert text.endswith("are not 4.")


def test_a_bent_kenken_cage_may_repeat_a_digit():
    text = told("cage-arrangement", size=6, boxes="none", cages=[{"cells": "r1c1 r1c2 r2c2", "target": "25*"}])
    assert "(r1c1, r1c2, r2c2) can only be (5, 1, 5)" in text


def test_an_outie_over_two_rows():
    cages = [
        {"cells": row(1, 1, 9), "target": 45},
        {"cells": row(2, 1, 7), "target": 35},
        {"cells": "r2c8 r2c9 r3c9", "target": 17},
    ]
    assert told("rule-of-45", size=9, cages=cages).endswith("r3c9 must be 7.")
    cages[:2] = [{"cells": f"r1c{c} r2c{c}", "target": 10} for c in range(1, 8)] + [
        {"cells": row(1, 8, 9), "target": 9}
    ]
    assert "2 x 45 = 90" in (text := told("rule-of-45", size=9, cages=cages))
    assert text.endswith("Since 96 - 90 = 6, r3c9 must be 6.")


def test_a_chain_may_be_written_as_one_clue_and_need_not_be_strict():
    text = told("inequality-chain", size=4, boxes="none", clues=["r1c1 > r1c2 >= r2c3 > r2c4"])
    assert "r2c4 < r2c3 <= r1c2 < r1c1" in text
    assert "r1c1 is not 1 or 2" in text


def test_signs_in_a_ring_end_without_a_solution():
    ring = puzzle_from({"size": 4, "clues": ["r1c1 < r1c2 < r2c2 < r2c1 < r1c1"]})
    assert whydoku.solve(ring).to_json()["status"] == "unsolvable"


@pytest.mark.parametrize("kind", KINDS)
def test_random_puzzles_are_solved_without_search_and_verify(kind):
    for seed in range(1, 2 if kind in SAMPLED else 3):
        puzzle = random_small_puzzle(Random(seed), kind)
        assert puzzle_from(describe(puzzle)).layout.rules == puzzle.layout.rules
        saved = whydoku.solve(puzzle).to_json()
        assert (saved["status"], saved["searched"]) == ("solved", False)
        assert whydoku.verify(saved).valid


@pytest.mark.parametrize("kind", ["killer", "kenken", "futoshiki", "jigsaw"])
def test_every_step_of_a_thinned_position_is_sound(kind):
    found = 0
    for seed in range(2, 5):
        rng = Random(seed)
        puzzle = random_small_puzzle(rng, kind)
        surveyed = survey(puzzle)
        wrong = members(surveyed.start.open & ~surveyed.solutions[0])
        position = puzzle.at(surveyed.start.after(eliminations=mask_of(rng.sample(wrong, len(wrong) // 2))))
        found += len(sound_steps(position, FAMILIES))
    assert found


@pytest.mark.parametrize("technique", select(FAMILIES), ids=lambda technique: technique.id)
def test_a_step_passes_under_its_own_name_only(technique):
    example = examples_of(technique)[0]
    saved = saved_form(*example.step(technique))
    checker = checker_for(example.position)
    passing = {other.id for other in select(FAMILIES) if accepts(checker, {**saved, "technique": other.id})}
    wider = {"inequality-fork": {"inequality-supposition"}}
    assert passing - wider.get(technique.id, set()) == {technique.id}


def test_a_supposition_inside_another_is_proved_and_told():
    [puzzle] = whydoku.read("futoshiki")
    state = survey(puzzle).start
    pattern = next(each for each in refutations(ConstraintTrial(state, 10**7), 2) if each.lemmas)
    step = Step("inequality-supposition", pattern, eliminations=1 << pattern.candidate)
    StepChecker(puzzle, None).check(step, state)
    assert "(A) Then" in narrate(step, state).text()


def as_clues(puzzle):
    cages = [[*cage["cells"].split(), cage["target"]] for cage in describe(puzzle)["cages"]]
    clues = [f"{' + '.join(cells)} == {target}" for *cells, target in cages]
    return puzzle_from(
        {
            "size": puzzle.layout.size,
            "clues": clues + [f"distinct({', '.join(cells)})" for *cells, _ in cages if cells[1:]],
        }
    )


def test_a_sum_is_worked_alike_as_a_cage_and_as_a_clue():
    [killer] = whydoku.read("killer")
    caged, written = (
        [(s.technique, s.placements, s.eliminations) for s in whydoku.solve(each).steps]
        for each in (killer, as_clues(killer))
    )
    assert caged == written


def test_each_deduction_of_a_futoshiki_is_listed_once():
    steps = whydoku.steps("futoshiki").steps
    results = [(*step.placements, *step.eliminations) for step in steps]
    assert len(results) == len(set(results)) > 10
    assert {technique_by_id(step.technique).family for step in steps}.isdisjoint({"clues", "cages"})


def test_one_supposition_runs_through_cages_clues_and_houses():
    cages = [{"cells": "r1c1 r2c2", "target": 5}]
    puzzle = puzzle_from({"size": 4, "cages": cages, "clues": ["r2c2 < r2c3", "r1c1 + r2c3 == 6"]})
    told = [step.text for step in whydoku.steps(puzzle, techniques="cage-supposition").steps]
    assert any("the 5 cage at r1c1" in text and "clue 2 (r1c1 + r2c3 = 6)" in text for text in told)


def test_a_chain_takes_weak_links_from_a_constraint_on_two_cells():
    used = []
    for seed in range(12):
        puzzle = random_small_puzzle(Random(seed), ("futoshiki", "thermo", "kenken", "arrow")[seed % 4])
        position = after(puzzle, "inequality,cage-remainder")
        steps = sound_steps(position, "aic,grouped-aic,continuous-loop,discontinuous-loop,als-aic")
        used += [narrate(step, position.start()).text() for step in steps]
    assert any("(by the sign r" in text for text in used)
    assert any("(by the thermometer from r" in text for text in used)


def test_a_common_peer_may_see_each_place_in_another_way():
    # Of the falling diagonal, only r1c1 and r5c5 can be 1.
    removed = [f"r{at}c{at}=1" for at in (2, 3, 4, 6, 7, 8, 9)]
    position = puzzle_from({"size": 9, "variant": "diagonal", "removed": removed})
    [step] = whydoku.steps(position, techniques="common-peer").steps
    assert step.eliminations == [("r1c5", 1), ("r1c9", 1), ("r5c1", 1), ("r9c1", 1)]
    assert not whydoku.steps(position, techniques="pointing,claiming").steps


def test_a_move_is_told_as_a_move():
    position = puzzle_from({"size": 9, "variant": "anti-knight", "removed": [f"r4c{c}=7" for c in (2, *range(4, 10))]})
    [step] = whydoku.steps(position, techniques="common-peer").steps
    assert {("r3c1", 7), ("r3c3", 7)} <= set(step.eliminations)
    assert "r3c1 shares column 1 with r4c1, and is a knight's move from r4c3" in step.text
