from dataclasses import replace

import pytest

import whydoku
from tests.support import cli, json_lines, puzzle
from whydoku.grid.bits import members
from whydoku.solving.generation.to_order import SYMMETRIES
from whydoku.techniques.registry import technique_by_id


def made(**options):
    return [generated.puzzle for generated in whydoku.generate(seed=1, **options)]


@pytest.mark.parametrize("seed", range(3))
def test_plain_puzzles_are_minimal(seed):
    minimal = puzzle(seed)
    assert whydoku.complete(minimal).status == "solved"
    for given in members(minimal.givens):
        assert whydoku.complete(replace(minimal, givens=minimal.givens & ~(1 << given))).status == "multiple"


def test_a_seed_gives_the_same_puzzles_on_any_number_of_cores():
    assert made(count=6) == made(count=6, jobs=2)
    assert len(set(made(count=6))) == 6


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_symmetry(symmetry):
    [line] = made(symmetry=symmetry)
    assert whydoku.complete(line).status == "solved"
    for cell, symbol in enumerate(line):
        assert all((line[r * 9 + c] == ".") == (symbol == ".") for r, c in SYMMETRIES[symmetry](*divmod(cell, 9)))


@pytest.mark.parametrize("id", ["hidden-single", "naked-single", "pointing", "extended-rectangle-vertex", "xy-wing"])
def test_the_needed_technique_is_the_hardest_on_the_path(id):
    [line] = made(needs=id)
    used = {step.technique for step in whydoku.solve(line).steps}
    assert max(used, key=lambda used_id: technique_by_id(used_id).difficulty) == id


@pytest.mark.parametrize("band", ["easy", "medium", "hard", "expert", "master"])
def test_bands_agree_with_rate(band):
    assert {whydoku.rate(line).band for line in made(band=band, count=2)} == {band}


def test_only_the_enabled_techniques_count():
    for line in made(techniques="intersections", count=5):
        assert not whydoku.solve(line, techniques="singles,intersections").searched
    [line] = made(band="expert", without="uniqueness")
    assert whydoku.rate(line, without="uniqueness").band == "expert"
    [line] = made(needs="discontinuous-loop", without="aic")
    assert whydoku.rate(line, without="aic").hardest == "discontinuous-loop"


def test_a_technique_that_is_not_found_in_time_is_reported_with_a_labelled_example():
    result = cli("generate", "--needs", "jellyfish", "--timeout", "1e-9", "--json")
    [record] = json_lines(result.stdout)
    assert (result.exit_code, record["status"], "puzzle" in record) == (1, "stuck", False)
    assert "shuffled copy" in result.stderr
    assert whydoku.steps(record["example"], techniques="jellyfish").steps


@pytest.mark.parametrize(
    "options",
    [
        {"needs": "fish"},
        {"needs": "x-wing", "band": "easy"},
        {"band": "x"},
        {"count": 0},
        {"band": "master", "techniques": "fish"},
    ],
)
def test_impossible_orders_are_refused_at_once(options):
    with pytest.raises(whydoku.InputError):
        whydoku.generate(**options)


@pytest.mark.parametrize(("id", "seed"), [("extended-rectangle-vertex", 41), ("unique-rectangle-4", 2), ("w-wing", 3)])
def test_solve_tells_the_needed_technique_by_its_name(id, seed):
    for generated in whydoku.generate(needs=id, seed=seed, count=2):
        assert id in {step.technique for step in whydoku.solve(generated.puzzle).steps}


@pytest.mark.parametrize(
    ("options", "least", "most"),
    [({"effort": 3}, 2.7, 3.3), ({"effort": "12-14"}, 12, 14), ({"effort": (6, 7), "band": "medium"}, 6, 7)],
)
def test_effort_agrees_with_rate(options, least, most):
    for rating in map(whydoku.rate, made(count=2, **options)):
        assert least <= rating.effort <= most and rating.band == options.get("band", rating.band)


@pytest.mark.parametrize("effort", ["soon", "7-5", 0, -3, (1, 2, 3), float("nan")])
def test_an_effort_that_is_no_range_is_refused(effort):
    with pytest.raises(whydoku.InputError, match="no effort"):
        whydoku.generate(effort=effort)
