import csv
from random import Random

import pytest

import whydoku
from tests.support import after, cli, json_lines, puzzle
from whydoku.grid.layout import layout_of
from whydoku.grid.rules import Rules
from whydoku.solving.examples import examples_of
from whydoku.solving.generation.minimal_puzzles import random_puzzle
from whydoku.solving.rating import chain_prices
from whydoku.solving.rating.bands import BANDS, band_of
from whydoku.solving.rating.difficulty_curve import difficulty_by_cell
from whydoku.solving.rating.explainer import explainer_ratings
from whydoku.solving.survey import survey
from whydoku.techniques.registry import select, technique_by_id


def line(seed):
    return whydoku.show(puzzle(seed), "line").strip()


def test_bands_rise_with_difficulty_and_each_has_techniques():
    bands = [band_of(technique.difficulty) for technique in select()]
    assert bands == sorted(bands, key=BANDS.index)
    assert set(bands) == set(BANDS)


def test_the_charge_for_length():
    longest = [6, 8, 10, 14, 18, 26, 34, 50]
    assert [chain_prices.length_price(nodes) for nodes in longest] == list(range(8))
    assert [chain_prices.length_price(nodes + 1) for nodes in longest] == list(range(1, 9))


@pytest.mark.parametrize(
    ("techniques", "dearest"),
    [("full-house,hidden-single", 1.5), ("singles", 2.3), ("singles,pointing,claiming,naked-pair", 3.0)],
)
def test_se_is_bounded_by_the_techniques_that_suffice(techniques, dearest):
    for seed in range(30):
        solved = after(puzzle(seed), techniques).start().solved
        se = explainer_ratings(survey(puzzle(seed)).start).whole
        assert se <= dearest if solved else se > 1.5


@pytest.mark.parametrize(
    ("id", "rung", "least", "most"),
    [
        ("skyscraper", chain_prices.chains_and_loops, 65, 66),
        ("nishio", chain_prices.nishio, 75, 81),
        ("cell-forcing-chain", chain_prices.multiple_chains, 80, 87),
        ("contradiction-net", chain_prices.dynamic_chains, 85, 96),
        ("nested-net", chain_prices.nested_chains, 91, 119),
    ],
)
def test_chains_are_sound_and_priced_in_their_range(id, rung, least, most):
    state, [solution], _ = survey(examples_of(technique_by_id(id))[0].position)
    assert least <= rung(state, 0).price <= most
    everything = rung(state, most)
    assert not everything.eliminations & solution
    assert not everything.placements & ~solution


def test_the_hardest_technique_is_that_of_the_solve():
    for seed in range(25):
        used = {technique_by_id(step.technique) for step in whydoku.solve(puzzle(seed)).steps}
        rating = whydoku.rate(puzzle(seed))
        assert rating.difficulty == max(technique.difficulty for technique in used)
        assert rating.band == band_of(rating.difficulty)
        chart = difficulty_by_cell(puzzle(seed), select())
        assert (len(chart), max(chart)) == (81 - puzzle(seed).givens.bit_count(), rating.difficulty)


def test_other_puzzles_get_a_band_and_a_null_se():
    for other in (random_puzzle(Random(1), layout_of(Rules(6, (2, 3)))), "send-more-money"):
        rated = whydoku.rate(other).to_json()
        assert (rated["status"], rated["se"]) == ("solved", None)
        assert rated["band"] in BANDS


@pytest.mark.parametrize(("text", "status"), [("." * 81, "multiple"), ("11" + "." * 79, "unsolvable")])
def test_an_improper_puzzle_has_a_reason_and_no_grade(text, status):
    result = cli("rate", text, "--json")
    [rated] = json_lines(result.stdout)
    assert (result.exit_code, rated["status"], rated["se"], rated["band"]) == (1, status, None, None)
    assert rated["reason"].split()[0] in cli("rate", text).stdout


def test_a_puzzle_beyond_the_techniques_is_in_the_last_band_and_says_so():
    rating = whydoku.rate("hard", techniques="singles")
    assert (rating.status, rating.band, rating.hardest, rating.difficulty) == ("solved", BANDS[-1], "search", None)
    assert "by search" in " ".join(cli("rate", "hard", "--techniques", "singles").stdout.split())


@pytest.mark.parametrize("without", ["uniqueness", "chains,als", "naked-single", "hidden-single,wings,aic"])
def test_the_grade_follows_the_choice_of_techniques_and_se_does_not(without):
    for seed in range(12):
        rating = whydoku.rate(puzzle(seed), without=without)
        used = [step.technique for step in whydoku.solve(puzzle(seed), without=without, prune=False).steps]
        assert rating.hardest == max(used, key=lambda id: technique_by_id(id).difficulty)
        assert rating.se == whydoku.rate(puzzle(seed)).se


def test_a_full_grid_and_a_time_limit():
    assert "Nothing is left" in cli("rate", whydoku.solve(puzzle(0)).solution).stdout
    assert whydoku.rate("extreme", timeout=1e-9).status == "stuck"


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_one_puzzle_gets_its_grade_its_sentence_and_a_chart(lang):
    rating, shown = whydoku.rate("hard", lang=lang), cli("rate", "hard", "--lang", lang).stdout
    assert str(rating.se) in shown
    assert "".join(rating.text.split()) in "".join(shown.split())
    assert max(map(len, shown.splitlines())) <= 80


def test_a_collection_gets_histograms_or_csv_with_a_row_for_every_record():
    text = "\n".join([*map(line, range(12)), "12x" + "." * 77 + "?!", "." * 81]) + "\n"
    shown = cli("rate", "--jobs", 1, input=text)
    assert shown.exit_code == 2
    assert "10 hardest of 14" in shown.stdout
    assert ["no", "grade", "2"] in [each.split()[:3] for each in shown.stdout.splitlines()]
    rows = list(csv.DictReader(cli("rate", "--csv", "--jobs", 1, input=text).stdout.splitlines()))
    assert [row["status"] for row in rows] == ["solved"] * 12 + ["error", "multiple"]
    assert (rows[3]["line"], rows[3]["puzzle"], rows[3]["se"]) == ("4", line(3), str(whydoku.rate(line(3)).se))
    assert cli("rate", "easy", "--csv", "--json").exit_code == 2
