import sys
from importlib import import_module
from random import Random

import pytest

import whydoku
from tests.support import cli, json_lines, sound_steps
from whydoku.explain.narrate import narrate
from whydoku.grid.bits import lowest
from whydoku.plugin import Finding, Grid, Step, Technique, assert_valid, conjecture, register
from whydoku.proof.terms import every_line
from whydoku.solving.examples import examples_of
from whydoku.solving.generation.random_variants import random_of_kind
from whydoku.solving.step_checker import StepChecker
from whydoku.solving.survey import survey
from whydoku.solving.validation.counterexamples import Hunt
from whydoku.solving.validation.gaps import gap_in
from whydoku.techniques import registry
from whydoku.techniques.conjectures.claims import Grounds
from whydoku.techniques.conjectures.prover import proved
from whydoku.techniques.registry import known_technique

PLUGINS = ("tests.plugins.ideas", "tests.plugins.assorted", "tests.plugins.hasty")
LENDERS = {"unique-rectangle": "unique-rectangle-1"}
IDEAS = "xy-wing xyz-wing w-wing finned-x-wing skyscraper two-string-kite swordfish remote-pair"
IDEAS += " unique-rectangle unique-rectangle-4"


@pytest.fixture(scope="module", autouse=True)
def plugins():
    """Other tests must not meet these techniques."""
    before = {technique.id for technique in registry.all_techniques()}
    for name in PLUGINS:
        import_module(name)
    yield
    for id in registry._registered.keys() - before:
        del registry._registered[id]
    registry._in_order.cache_clear()
    for name in PLUGINS:
        del sys.modules[name]


def positions_of(id):
    return [example.position for example in examples_of(known_technique(id)) if not example.restored]


def on_file(folder, id):
    lines = [whydoku.show(position, "library") for position in positions_of(id)]
    (folder / "own.txt").write_text("\n".join(line.strip() for line in lines))
    return folder / "own.txt"


def test_the_view_shows_the_position():
    [position] = whydoku.read("1.3.............")
    grid = Grid(position.start())
    assert (grid["r1c1"].digit, grid["r1c1"].candidates, grid["r1c2"].candidates) == (1, set(), {2, 4})
    assert grid["row1"].places(2) == {grid["r1c2"], grid["r1c4"]} and len(grid.empty) == 14
    assert grid["r1c2"].sees(grid["r2c1"]) and not grid["r1c2"].sees(grid["r2c3"])
    assert [cell.name for cell in grid.seeing(grid["r1c2"], grid["r2c3"])] == ["r1c4", "r2c1", "r2c2"]
    assert grid["r2c3"].box is grid["box2"]


@pytest.mark.parametrize("name", IDEAS.split())
def test_a_right_idea_is_proved_and_its_wrong_twin_refuted(name):
    positions = positions_of(LENDERS.get(name, name))
    assert any(sound_steps(position, f"right-{name}") for position in positions)
    assert Hunt(known_technique(f"right-{name}"), Random(0)).run(positions[:1], 10) is None
    found = Hunt(known_technique(f"wrong-{name}"), Random(0)).run(positions, 300)
    # Search is asked afresh: the position has just this solution, and the finder rules a digit of it out.
    surveyed = survey(found.position)
    assert surveyed.solutions == [found.solution] and found.lost & found.solution
    assert any(step.eliminations & found.lost for step in known_technique(f"wrong-{name}").claims(surveyed.start))
    assert surveyed.start.open.bit_count() < 60


@pytest.mark.parametrize(
    ("id", "lender", "form", "words"),
    [
        ("right-xy-wing", "xy-wing", "Split", "Either way"),
        ("hidden-twins", "hidden-pair", "Cover", "room for just two"),
        ("two-sets", "wxyz-wing", "Shortfall", "room for only three"),
        ("own-end", "naked-pair", "Cover", "With no other candidate left"),
        ("hidden-corner", "unique-rectangle-4", "LockedDigit NoWayOut", "two solutions"),
    ],
)
def test_each_form_of_proof_is_checked_and_told(id, lender, form, words):
    told = [
        narrate(step, survey(position).start).text()
        for position in positions_of(lender)
        for step in sound_steps(position, id)
        if type(step.pattern.parts[0].pattern).__name__ in form.split()
    ]
    assert told and all(words in text for text in told)


@pytest.mark.parametrize(
    "id", ["sue-de-coq", "finned-mutant-fish", "als-chain", "death-blossom", "hidden-rectangle", "nested-net", "bug-2"]
)
def test_a_proof_is_found_again_from_what_a_built_in_one_names(id):
    example, technique = examples_of(known_technique(id))[0], known_technique(id)
    step, state = example.step(technique)
    checker, layout = StepChecker(example.position, survey(example.position).unique), state.layout
    named = {fact.mask for line in every_line(checker.check(step, state).shown.lines) for fact in line.at_least}
    units = tuple(unit for unit in range(layout.unit_count) if layout.unit_mask[unit] in named)
    cells = getattr(getattr(step.pattern, "deadly", None), "cells", ())
    claimed = Step("no-pivot", Grounds(tuple(sorted({*units, *cells})), cells), step.placements, step.eliminations)
    found = proved(claimed, state, bool(cells))
    assert checker.check(found, state).shown.eliminations == step.eliminations
    assert narrate(found, state, "zh").beats
    # No true candidate can be removed, however much is named.
    true = 1 << lowest(survey(example.position).solutions[0] & state.open)
    assert proved(claimed._replace(eliminations=true), state, bool(cells)) is None


def test_a_rule_of_the_puzzle_counts_once_all_its_cells_are_named():
    position = random_of_kind(Random(0), "thermo", 6)
    assert sound_steps(position, "climb") and not sound_steps(position, "climb-without-middle")
    gap = gap_in(known_technique("climb-without-middle"), position)
    assert (gap.lacks, len(gap.units)) == ("cells", 1)


def test_a_sound_idea_that_names_too_little_is_unproved_and_told_what_it_lacks(tmp_path):
    own = on_file(tmp_path, "xy-wing")
    result = cli(
        "validate", "--techniques", "no-pivot", "--positions", 0, "--on", own, "--no-worth", "--jobs", 1, "--json"
    )
    [found] = json_lines(result.stdout)
    assert (result.exit_code, found["status"], "counterexample" in found) == (1, "unproved", False)
    [position] = whydoku.read(found["failures"][0]["position"])
    pivots = {
        position.layout.cell_names[step.pattern.units[0]]
        for step in known_technique("right-xy-wing").claims(position.start())
    }
    assert len(found["missing"]["uses"]) == 1 and found["missing"]["uses"][0] in pivots
    assert whydoku.steps(position, techniques="no-pivot").steps == []


def test_a_technique_by_hand_with_no_proof_is_unproved(tmp_path):
    def find(state):
        return (step._replace(technique="bare", pattern=None) for step in known_technique("xy-wing").find(state))

    register(Technique("bare", "mine", 4.2, find, lambda shown: True, default=False))
    [result] = whydoku.validate(techniques="bare", positions=0, on=positions_of("xy-wing")[0], worth=False)
    assert result.status == "unproved"


def test_a_counterexample_is_drawn_with_its_solution(tmp_path):
    own = on_file(tmp_path, "xyz-wing")
    for lang, words in (("en", "But in the only solution"), ("zh", "唯一解")):
        result = cli(
            "validate", "--techniques", "wrong-xyz-wing", "--positions", 0, "--on", own, "--jobs", 1, "--lang", lang
        )
        assert result.exit_code == 1 and words in " ".join(result.stdout.split())
        assert result.stdout.count("\nr9 ") == 2
    [line] = [line for line in result.stdout.splitlines() if ":0000:" in line]
    assert whydoku.complete(line.strip()).count == 1


def test_a_rule_that_fails_only_among_several_solutions_is_called_a_uniqueness_argument():
    [result] = whydoku.validate(techniques="rectangle-anywhere", positions=2, on=positions_of("unique-rectangle-1")[0])
    assert result.status == "failed" and result.counterexample["only_with_several_solutions"]
    assert "uniqueness argument" in " ".join(getattr(block, "text", "") for block in result._blocks)


def test_a_fault_that_no_real_position_shows_is_found_by_opening_one():
    technique, positions = known_technique("crowded-x-wing"), positions_of("x-wing")
    for position in positions:
        start = survey(position).start
        assert all(proved(step, start, False) for step in technique.claims(start))
    assert Hunt(technique, Random(0)).run(positions, 1000).unique


def test_worth_names_the_technique_that_gives_the_same_and_thin_evidence_is_flagged(tmp_path):
    [result] = whydoku.validate(techniques="right-skyscraper", positions=0, on=on_file(tmp_path, "skyscraper"))
    worth = result.worth
    assert (result.status, worth["puzzles"], worth["new"], worth["easier"]) == ("passed", 4, 0, 0)
    assert worth["fires"] and worth["given_by"][worth["closest"]] == worth["compared"]
    assert "thin" in result.warnings[0]


def test_a_technique_that_a_puzzle_needs_makes_its_path_easier(tmp_path):
    [result] = whydoku.validate(techniques="xy-wing", positions=0, on=on_file(tmp_path, "xy-wing"), worth=True)
    assert 0 < result.worth["easier"] <= result.worth["fires"]


def test_the_helper_for_pytest_fails_with_the_picture():
    with pytest.raises(AssertionError, match=r"(?s)wrong-xy-wing: FAILED.*r9 "):
        assert_valid("wrong-xy-wing", positions=0, on=positions_of("xy-wing")[0])
    with pytest.raises(AssertionError, match="idle: untested"):
        assert_valid("idle", positions=0)


def test_mistakes_in_a_conjecture_are_named():
    with pytest.raises(whydoku.InputError, match='"uniqe", which no puzzle has'):
        conjecture("misspelt", needs="uniqe")(lambda grid: ())
    with pytest.raises(whydoku.InputError, match="takes an id"):
        conjecture(lambda grid: ())
    conjecture("by-name")(lambda grid: [Finding(["r1c1"], remove={grid.empty[0]: grid.digits})])
    [result] = whydoku.validate(techniques="by-name", positions=0, on="4x4")
    assert result.status == "failed" and "not 'r1c1'" in result.failures[0]["detail"]


def test_examples_replace_no_other_file_unasked(tmp_path):
    out = tmp_path / "found.jsonl"
    out.write_text("mine")
    arguments = ("examples", "right-xy-wing", "--on", on_file(tmp_path, "xy-wing"), "--out", out, "--json")
    assert cli(*arguments).exit_code == 2 and out.read_text() == "mine"
    [result] = json_lines(cli(*arguments, "--force").stdout)
    assert (result["examples"], result["near_misses"], len(out.read_text().splitlines())) == (4, 2, 6)
    assert cli("examples", "idle", "--on", "4x4", "--out", tmp_path / "none.jsonl").exit_code == 1
