"""Single-digit patterns, wings, chains and colouring, which all rest on strong links."""

from functools import cache
from itertools import islice
from random import Random

import pytest

import whydoku
from tests.support import after, json_lines, puzzle, run_process, sound_steps
from whydoku.explain.narrate import narrate
from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.layout import layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import Rules, plain_grid
from whydoku.grid.rules.houses import ExtraHouse
from whydoku.solving.examples import examples_of
from whydoku.solving.faults import UnsoundStep
from whydoku.solving.generation.minimal_puzzles import random_solution
from whydoku.solving.paths.listing import easiest_steps, list_steps
from whydoku.solving.step_checker import StepChecker
from whydoku.techniques.chains import link_graph
from whydoku.techniques.registry import select, technique_by_id

FAMILIES = "single-digit,wings,chains,colouring"
DIAGONAL = ExtraHouse(tuple(range(0, 36, 7)))
SHAPES = [plain_grid(6), Rules(6, (3, 2)), Rules(6, (2, 3), stated=(DIAGONAL,)), Rules(5)]


@cache
def positions():
    stuck = (after(puzzle(seed), "singles,intersections") for seed in range(100))
    return list(islice((position for position in stuck if not position.start().solved), 12))


def thinned(rules, seed):
    """A random solution among pencil marks that are as few as they can be without making a single."""
    layout, rng = layout_of(rules), Random(seed)
    live, false = layout.everything, members(layout.everything & ~random_solution(layout, rng))
    for candidate in rng.sample(false, len(false)):
        if all((live & layout.unit_mask[unit]).bit_count() > 2 for unit in layout.units_of[candidate]):
            live ^= 1 << candidate
    return Puzzle(layout, removed=layout.everything & ~live)


def steps(state, names):
    return list_steps(state, select(names)).steps


def removed(state, names):
    return union(step.eliminations for step in steps(state, names))


def example(id):
    technique = technique_by_id(id)
    first = examples_of(technique)[0]
    return first.position, *first.step(technique)


def marked(marks):
    """A 9x9 grid in which each of these cells has just the digits given, and the rest have all."""
    layout = layout_of(plain_grid())
    gone = mask_of(
        layout.candidate(layout.cell_named[cell], digit)
        for cell, digits in marks.items()
        for digit in range(1, 10)
        if str(digit) not in digits
    )
    return Puzzle(layout, removed=gone)


@pytest.mark.parametrize("rules", SHAPES, ids=range(len(SHAPES)))
def test_steps_are_proved_and_told_on_other_grids(rules):
    found = sound_steps(thinned(rules, 0), FAMILIES)
    assert {"aic", "discontinuous-loop"} <= {step.technique for step in found}


def test_plain_chains_work_on_variables(tmp_path):
    file = tmp_path / "wing.toml"
    file.write_text(
        'clues = ["distinct(A, B)", "distinct(A, C)", "distinct(B, D)", "distinct(C, D)"]\n'
        "[variables]\nA = [10, 20]\nB = [10, 30]\nC = [20, 30]\nD = [30, 40, 50]\n"
    )
    [position] = whydoku.read(str(file))
    sound_steps(position, FAMILIES)
    # There is no XY-Wing without a grid, so the path must not leave the step to it.
    step = next(easiest_steps(position.start(), select("wings,chains")))
    assert step.technique == "xy-chain"
    assert position.layout.pairs(step.eliminations) == [("D", 30)]
    assert "cell" not in narrate(step, position.start()).text()


@pytest.mark.parametrize("rules", [plain_grid(), plain_grid(6), Rules(6, (3, 2)), plain_grid(8)], ids=range(4))
def test_the_skyscraper_finds_every_step_that_the_vertex_deletion_leaves_to_it(rules):
    left = 0
    for seed in range(10):
        state = thinned(rules, seed).start()
        skyscrapers = [step.eliminations for step in steps(state, "skyscraper")]
        for step in steps(state, "extended-rectangle-vertex"):
            if step.also_called:
                left += 1
                assert any(not step.eliminations & ~each for each in skyscrapers)
    assert left


def test_a_step_is_only_left_to_a_technique_that_finds_it():
    left = 0
    for position in positions()[:6]:
        state, found = position.start(), {}
        for step in steps(state, FAMILIES):
            for name in step.also_called:
                if name not in found:
                    found[name] = union(each.eliminations | each.placements for each in steps(state, name))
                assert not (step.eliminations | step.placements) & ~found[name], (step.technique, name)
                left += 1
    assert left > 100


@pytest.mark.parametrize(
    ("general", "special"),
    [
        ("turbot-fish", "skyscraper,two-string-kite,dual-two-string-kite"),
        ("x-chain", "turbot-fish"),
        ("xy-chain", "xy-wing,remote-pair"),
        ("aic", "x-chain,xy-chain,w-wing"),
        ("grouped-aic", "aic,empty-rectangle"),
        ("grouped-continuous-loop", "continuous-loop"),
        ("3d-medusa", "simple-colouring-trap"),
    ],
)
def test_a_general_technique_finds_its_special_cases(general, special):
    states = [position.start() for position in positions()]
    assert any(removed(state, special) for state in states)
    for state in states:
        assert not removed(state, special) & ~removed(state, general)


def shortest_refutation(state, candidate):
    """In strong links, by plain breadth-first search over masks; None if there is none."""
    layout = state.layout
    pairs = [both for unit in range(layout.unit_count) if (both := state.open_in(unit)).bit_count() == 2]
    true = 1 << candidate
    for length in range(1, 30):
        false = union(layout.conflicts[each] for each in members(true))
        true |= union(both ^ 1 << end for both in pairs for end in members(both & false))
        if true & layout.conflicts[candidate]:
            return length
    return None


def test_chains_come_shortest_first_and_never_repeat_a_candidate():
    for position in positions()[:6]:
        state = position.start()
        chains = [step.pattern for step in steps(state, "aic")]
        lengths = [len(chain.links) for chain in chains]
        assert lengths == sorted(lengths)
        expected = filter(None, (shortest_refutation(state, candidate) for candidate in members(state.open)))
        assert min(lengths, default=None) == min(expected, default=None)
        assert all(chain.candidates.bit_count() == 2 * len(chain.links) for chain in chains)


def test_a_chain_is_numbered_and_written_in_eureka_notation():
    state = marked({"r1c1": "12", "r1c5": "23", "r5c5": "34", "r5c9": "14"}).start()
    [step] = steps(state, "xy-chain")
    story = narrate(step, state)
    assert story.notation in (
        "(1=2)r1c1 - (2=3)r1c5 - (3=4)r5c5 - (4=1)r5c9 => r1c9,r5c1<>1",
        "(1=4)r5c9 - (4=3)r5c5 - (3=2)r1c5 - (2=1)r1c1 => r1c9,r5c1<>1",
    )
    labels = story.picture().labels
    assert sorted(labels.values()) == ["#1", "#2", "#3", "#4"]
    assert all(f"{state.layout.cell_names[cell]} {label}" in story.text() for cell, label in labels.items())


def test_the_middle_of_a_long_chain_is_folded():
    cells = ["r1c1", "r1c4", "r4c4", "r4c7", "r7c7", "r7c2", "r9c3", "r9c9"]
    state = marked(dict(zip(cells, ["12", "23", "34", "45", "56", "67", "78", "18"], strict=True))).start()
    [step] = steps(state, "xy-chain")
    assert sum(beat.detail for beat in narrate(step, state).beats) == 4


def test_a_remote_pair_needs_an_even_number_of_cells():
    path = dict.fromkeys(["r1c1", "r1c5", "r5c5", "r5c9"], "12")
    state = marked(path).start()
    assert state.layout.pairs(removed(state, "remote-pair")) == [("r1c9", 1), ("r1c9", 2), ("r5c1", 1), ("r5c1", 2)]
    assert not steps(marked(path | {"r5c9": "123"}).start(), "remote-pair")


def test_an_odd_cycle_of_strong_links_is_not_coloured():
    layout = layout_of(plain_grid())
    ring = mask_of(layout.candidate(layout.cell_named[cell], 1) for cell in ["r1c2", "r1c5", "r5c5", "r5c1", "r2c1"])
    houses = [layout.rows[0], layout.columns[4], layout.rows[4], layout.columns[0], layout.boxes[0]]
    position = Puzzle(layout, removed=union(layout.unit_mask[house.unit(1)] for house in houses) & ~ring)
    state = position.start()
    assert not steps(state, "colouring")
    assert all(StepChecker(position, None).check(step, state) for step in steps(state, "x-chain,aic"))


@pytest.mark.parametrize(
    ("real", "claimed"),
    [
        ("skyscraper", "two-string-kite"),
        ("two-string-kite", "skyscraper"),
        ("two-string-kite", "dual-two-string-kite"),
        ("turbot-fish", "skyscraper"),
        ("empty-rectangle", "turbot-fish"),
        ("skyscraper", "empty-rectangle"),
        ("xy-wing", "xyz-wing"),
        ("xyz-wing", "xy-wing"),
        ("wxyz-wing", "xyz-wing"),
        ("xy-chain", "w-wing"),
        ("xy-chain", "x-chain"),
        ("xy-chain", "remote-pair"),
        ("aic", "xy-chain"),
        ("aic", "continuous-loop"),
        ("grouped-aic", "aic"),
        ("als-aic", "grouped-aic"),
        ("simple-colouring-trap", "simple-colouring-wrap"),
        ("simple-colouring-wrap", "simple-colouring-trap"),
        ("simple-colouring-trap", "multi-colouring"),
        ("multi-colouring", "simple-colouring-trap"),
        ("3d-medusa", "simple-colouring-trap"),
    ],
)
def test_a_sound_step_under_a_neighbours_name_is_rejected(real, claimed):
    position, step, state = example(real)
    with pytest.raises(UnsoundStep, match="pattern is not that of"):
        StepChecker(position, None).check(step._replace(technique=claimed), state)


def test_a_spent_budget_is_reported(monkeypatch):
    position, _, _ = example("aic")
    monkeypatch.setattr(link_graph, "BUDGET", 100)
    assert list_steps(position.start(), select("aic")).unfinished == ["aic"]


def test_interpreted_kernels_find_the_same_steps():
    line = whydoku.show(positions()[0], "library")
    arguments = ("steps", line, "--json", "--technique", "single-digit,wings,colouring,grouped-aic,continuous-loop")
    compiled, interpreted = (run_process(*arguments, env={"WHYDOKU_INTERPRETED": flag})[1] for flag in "01")
    assert json_lines(compiled)[0]["steps"] and compiled == interpreted
