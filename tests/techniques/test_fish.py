from itertools import combinations, permutations
from random import Random

import pytest

from tests.support import sound_steps
from whydoku.explain.narrate import narrate
from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.layout import layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import Rules
from whydoku.grid.rules.houses import ExtraHouse
from whydoku.solving.examples import examples_of
from whydoku.solving.paths.listing import list_steps
from whydoku.solving.step_checker import StepChecker
from whydoku.techniques.fish import general
from whydoku.techniques.registry import named, select, technique_by_id

FAMILY = named("fish", whole_families=True)
SIX = layout_of(Rules(6, (2, 3)))


def templates(layout):
    """By brute force: every way to place the digit 1, as a mask of candidates."""
    size = layout.size
    placings = ([layout.candidate(r * size + c, 1) for r, c in enumerate(order)] for order in permutations(range(size)))
    units = [layout.unit_mask[house.unit(1)] for house in layout.houses]
    return [each for each in map(mask_of, placings) if all((each & unit).bit_count() == 1 for unit in units)]


def scattered(layout, seed):
    """An empty grid in which the digit 1 is left in a few templates and a few other cells."""
    rng, ones = Random(seed), layout.value_mask[1]
    kept = union(rng.sample(templates(layout), 3)) | mask_of(rng.sample(members(ones), 4))
    return Puzzle(layout, removed=ones & ~kept)


def removed_by(position, techniques):
    return union(step.eliminations for step in sound_steps(position, techniques))


def with_lines(size, lines):
    """An empty grid in which the digit 1 fits these rows only in these columns."""
    layout = layout_of(Rules(size, (3, 3) if size == 9 else (4, 4)))
    cells = (row * size + column for row, kept in lines.items() for column in range(size) if column not in kept)
    return Puzzle(layout, removed=mask_of(layout.candidate(cell, 1) for cell in cells))


def test_the_search_finds_what_trying_every_small_base_and_cover_finds():
    techniques = ["pointing", "claiming", *(technique.id for technique in FAMILY)]
    total = 0
    for seed in range(12):
        position = scattered(SIX, seed)
        state, expected = position.start(), 0
        held = [state.open_in(house.unit(1)) for house in SIX.houses]
        if any(spots.bit_count() < 2 for spots in held):
            continue
        for base in combinations(held, 2):
            for cover in combinations(held, 2):
                body, covered = base[0] | base[1], cover[0] | cover[1]
                expected |= covered & ~body & SIX.seen_by_all(body & ~covered | base[0] & base[1])
        total += expected.bit_count()
        assert not expected & ~removed_by(position, techniques)
    assert total > 5


@pytest.mark.parametrize("diagonal", [False, True])
def test_templates_agree_with_brute_force_and_no_fish_goes_further(diagonal):
    groups = (ExtraHouse(tuple(range(0, 36, 7))),) if diagonal else ()
    layout, total = layout_of(Rules(6, (2, 3), stated=groups)), 0
    for seed in range(8):
        position = scattered(layout, seed)
        ones = position.start().open & layout.value_mask[1]
        fitting = [template for template in templates(layout) if not template & ~ones]
        unused = ones & ~union(fitting)
        total += unused.bit_count()
        assert removed_by(position, "template-delete") & ones == unused
        always = mask_of(c for c in members(ones) if all(template >> c & 1 for template in fitting))
        assert union(step.placements for step in sound_steps(position, "template-set")) == always
        assert not removed_by(position, [technique.id for technique in FAMILY]) & ~unused
    assert total > 5


@pytest.mark.parametrize(("size", "title"), [(5, "Squirmbag"), (6, "Whale"), (7, "Leviathan")])
def test_large_fish_are_titled_by_size(size, title):
    lines = [0, *range(4, 3 + size)]
    ring = {line: {line, lines[at - 1]} for at, line in enumerate(lines)}
    position = with_lines(16, ring)
    [step] = sound_steps(position, "large-fish")
    assert narrate(step, position.start()).title == f"{title} on 1"
    finned = with_lines(16, ring | {0: ring[0] | {1}})
    assert not list_steps(finned.start(), select("large-fish")).steps
    step = list_steps(finned.start(), select("finned-large-fish")).steps[0]
    StepChecker(finned, None).check(step, finned.start())
    assert narrate(step, finned.start()).title == f"Finned {title} on 1"


@pytest.mark.parametrize(("corner", "id"), [({0}, "finned-x-wing"), (set(), "sashimi-x-wing")])
def test_the_signature_technique_comes_before_the_fish_that_it_is(corner, id):
    position = with_lines(9, {0: {0, 4}, 4: {1, 2, 4} | corner})
    steps = sound_steps(position, "fish")
    assert [step.technique for step in steps] == ["extended-rectangle-vertex", id]
    assert all(position.layout.pairs(step.eliminations) == [("r4c1", 1), ("r6c1", 1)] for step in steps)


def test_many_small_houses_do_not_stop_the_search():
    pairs = tuple(ExtraHouse((number - 1, number + 9)) for number in range(1, 72))
    position = with_lines(9, {0: {0, 4}, 4: {0, 1, 4}})
    crowded = Puzzle(layout_of(Rules(9, (3, 3), stated=pairs)), removed=position.removed)
    assert not removed_by(position, "finned-x-wing") & ~removed_by(crowded, "finned-x-wing")


def test_a_spent_budget_is_reported(monkeypatch):
    state = examples_of(technique_by_id("finned-mutant-fish"))[0].position.start()
    monkeypatch.setattr(general, "_NODES", 5)
    assert list_steps(state, select("finned-mutant-fish")).unfinished == ["finned-mutant-fish"]


def test_a_digit_with_too_many_houses_is_reported_as_not_searched():
    state = Puzzle(layout_of(Rules(25, (5, 5)))).start()
    assert list_steps(state, select("finned-x-wing")).unfinished == ["finned-x-wing"]


@pytest.mark.parametrize("technique", FAMILY + named("subsets"), ids=lambda technique: technique.id)
def test_no_other_name_fits_a_step(technique):
    example = examples_of(technique)[0]
    shown = StepChecker(example.position, None).check(*example.step(technique)).shown
    assert [other for other in FAMILY + named("subsets") if other.shape(shown)] == [technique]
