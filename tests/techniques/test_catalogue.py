"""What every registered technique must bring."""

import pytest

import whydoku
from whydoku.explain.catalogue import LANGUAGES, Catalogue
from whydoku.solving.examples import examples_of
from whydoku.techniques.registry import all_techniques, named, select

each_technique = pytest.mark.parametrize("technique", all_techniques(), ids=lambda technique: technique.id)


@each_technique
def test_it_finds_its_examples_and_not_its_near_misses(technique):
    assert {bool(example.restored) for example in examples_of(technique)} == {False, True}
    [result] = whydoku.validate(techniques=technique.id, positions=0)
    assert (result.status, result.failures) == ("passed", [])


@each_technique
def test_it_has_a_name_in_every_language(technique):
    key = f"{technique.family}.{technique.id}.name"
    for lang in LANGUAGES:
        catalogue = Catalogue(lang)
        assert catalogue[key] and key in catalogue  # and not just by falling back on English


@each_technique
def test_its_id_and_aliases_lead_to_it(technique):
    assert named(technique.id) == [technique]
    assert all(technique in named(name) for name in technique.aliases + technique.codes)


def test_the_signature_technique_comes_straight_after_subsets_and_x_wing():
    # Regions belong to jigsaws, and find nothing on a classic grid.
    order = [t for t in select(without="regions") if t.needs <= {"grid", "boxes", "unique", "classic"}]
    at = [technique.id for technique in order].index("extended-rectangle-vertex")
    assert order[at - 1].id == "x-wing"
    assert {technique.family for technique in order[: at - 1]} == {"singles", "intersections", "subsets"}


def test_names_are_forgiving_and_a_wrong_one_gets_a_suggestion():
    assert select("X Wing") == select("xwing") == select("0300") == select("x-wing,singles", without="singles")
    with pytest.raises(whydoku.InputError, match="Did you mean swordfish"):
        select("swordfsh")
