from dataclasses import replace

import pytest

from tests.support import sound_steps
from whydoku.grid.bits import lowest, mask_of
from whydoku.grid.layout import layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import Rules
from whydoku.grid.rules.cage import Cage
from whydoku.grid.rules.clue import with_clues
from whydoku.grid.rules.houses import ExtraHouse
from whydoku.grid.rules.thermo import Thermo
from whydoku.solving.examples import examples_of
from whydoku.solving.faults import UnsoundStep
from whydoku.solving.paths.listing import list_steps
from whydoku.solving.step_checker import StepChecker
from whydoku.solving.survey import survey
from whydoku.techniques.registry import select, technique_by_id
from whydoku.techniques.step import Step
from whydoku.techniques.uniqueness.arguments import OneCell
from whydoku.techniques.uniqueness.deadly import Deadly

CLASSIC = Rules(9, (3, 3))
FAMILY = select("uniqueness")
RECTANGLE = {"r1c1": "12", "r1c2": "12", "r4c1": "12", "r4c2": "123"}
LOOP = {"r1c1": "12", "r1c4": "12", "r2c4": "12", "r2c7": "12", "r3c7": "12", "r3c1": "123"}


def marked(marks, rules=CLASSIC):
    """An empty grid with these pencil marks."""
    layout = layout_of(rules)
    removed = (
        layout.candidate(layout.cell_named[name], digit)
        for name, digits in marks.items()
        for digit in range(1, rules.size + 1)
        if str(digit) not in digits
    )
    return Puzzle(layout, removed=mask_of(removed))


def found_if_unique(position, techniques="uniqueness"):
    state = position.start().known_unique_in(position.layout.everything)
    steps = list_steps(state, select(techniques)).steps
    return {(step.technique, *state.layout.pairs(step.eliminations)) for step in steps}


def first_example(id):
    example = examples_of(technique_by_id(id))[0]
    return example.position, *example.step(technique_by_id(id))


def patterns(position, techniques="uniqueness"):
    return {step.pattern.deadly.pattern for step in sound_steps(position, techniques)}


def test_a_rectangle_in_two_boxes():
    assert found_if_unique(marked(RECTANGLE)) == {("unique-rectangle-1", ("r4c2", 1), ("r4c2", 2))}


def test_a_rectangle_over_four_boxes_is_neither_found_nor_accepted():
    position = marked({"r1c1": "12", "r1c4": "12", "r4c1": "12", "r4c4": "123"})
    assert not found_if_unique(position)
    pattern = mask_of(position.layout.candidate(cell, digit) for cell in (0, 3, 27, 30) for digit in (1, 2))
    deadly = Deadly("rectangle", (0, 3, 30, 27), pattern, 1 << position.layout.candidate(30, 3), (30,))
    step = Step("unique-rectangle-1", OneCell(deadly, 30), eliminations=pattern & position.layout.unit_mask[30])
    with pytest.raises(UnsoundStep, match="box"):
        StepChecker(position, "givens").check(step, position.start())


def test_without_boxes_any_rectangle_will_do():
    assert found_if_unique(marked({"r1c1": "12", "r1c4": "12", "r4c1": "12", "r4c4": "123"}, Rules(5)))


@pytest.mark.parametrize(("id", "marks"), [("unique-rectangle-1", RECTANGLE), ("unique-loop", LOOP)])
@pytest.mark.parametrize(
    "extra",
    [
        ExtraHouse(tuple(range(0, 81, 10))),
        Cage((0, 9), "+", 9, False),
        *with_clues(CLASSIC, ["r1c1 < r9c9"]).stated,
        Thermo((0, 80)),
    ],
)
def test_a_further_rule_on_one_cell_tells_the_fillings_apart(id, marks, extra):
    assert found_if_unique(marked(marks), id)
    assert not found_if_unique(marked(marks, replace(CLASSIC, stated=(extra,))), id)


def test_rules_that_treat_both_fillings_alike_do_no_harm():
    rules = replace(CLASSIC, stated=(ExtraHouse((0, 1, 80)), Cage((70, 71), "+", 9, False)))
    assert found_if_unique(marked(RECTANGLE, rules))


def test_a_loop_must_have_two_cells_in_every_box_it_enters():
    assert found_if_unique(marked(LOOP), "unique-loop") == {("unique-loop", ("r3c1", 1), ("r3c1", 2))}
    strayed = {name.replace("r2", "r5"): digits for name, digits in LOOP.items()}
    assert not found_if_unique(marked(strayed), "unique-loop")


def test_a_given_in_a_corner_is_no_avoidable_rectangle():
    position, step, state = first_example("avoidable-rectangle-1")
    pattern = step.pattern.deadly.pattern
    assert pattern in patterns(position)
    corner = 1 << lowest(pattern & state.placed)
    given = replace(position, givens=position.givens | corner, entries=position.entries & ~corner)
    assert pattern not in patterns(given)
    with pytest.raises(UnsoundStep):
        StepChecker(given, survey(given).unique).check(step, state)


@pytest.mark.parametrize("id", ["avoidable-rectangle-1", "avoidable-rectangle-2"])
def test_a_pasted_grid_may_be_all_givens(id):
    position, _, _ = first_example(id)
    assert not patterns(replace(position, givens=position.givens | position.entries, entries=0), "avoidable-rectangle")


def test_a_missing_candidate_counts_only_if_the_puzzle_as_set_had_it():
    position, step, state = first_example("unique-rectangle-1")
    pattern = step.pattern.deadly.pattern
    thinned = replace(position, removed=position.removed | 1 << lowest(step.eliminations))
    assert pattern in patterns(thinned)
    # With no givens, it is the marks that make the solution unique.
    by_marks = replace(thinned, givens=0, entries=thinned.givens | thinned.entries)
    assert survey(by_marks).unique == "position"
    assert pattern not in patterns(by_marks)
    [with_missing] = [s for s in sound_steps(thinned, "unique-rectangle-1") if s.pattern.deadly.pattern == pattern]
    with pytest.raises(UnsoundStep):
        StepChecker(by_marks, "position").check(with_missing, state)


def test_several_solutions_allow_no_step():
    position = marked(RECTANGLE)
    assert len(survey(position).solutions) == 2
    assert not sound_steps(position, "uniqueness")


@pytest.mark.parametrize("technique", FAMILY, ids=lambda technique: technique.id)
def test_no_other_name_fits_a_step(technique):
    position, step, state = first_example(technique.id)
    shown = StepChecker(position, "givens").check(step, state).shown
    assert [other for other in FAMILY if other.shape(shown)] == [technique]
