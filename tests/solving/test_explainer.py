import csv

import pytest

from tests.support import after, cli, json_lines, puzzle
from whydoku.api.loading import load
from whydoku.solving.rating import explainer
from whydoku.solving.survey import survey


def ratings(source):
    return explainer.explainer_ratings(survey(load(source)).start)


@pytest.mark.parametrize(
    ("text", "se"),
    [
        # A hidden pair with a rectangle, and a naked set with one that is too large for Explainer.
        ("....1...6.2......4....6.1.5.72....1.....475.85....3...2.4..9.....5.8.67.78...2...", 4.5),
        (".26..7..4.......1.5...3.2.6...8.......9.2..83...3.5.27.8.4.......3.6.7...6...21..", 7.3),
        # An aligned pair, and a triplet.
        (".......5....3.86..1.3.7.........48......17..42.....9.1..28......1..9..65..5.4.3.2", 6.2),
        ("5.........47.....9.......869..58........3.47...8..6......49...2.3.1.........7293.", 7.5),
    ],
)
def test_explainers_own_forms(text, se):
    assert ratings(text).whole == se


def opening_step_by_step(state):
    """Pearl and diamond, when nothing is ever taken for having been paid for."""
    prices, start = [], state
    while state.placed == start.placed:
        step = next(filter(None, (rule(state, 0) for rule, _ in explainer._LADDER)))
        prices.append(step.price / 10)
        state = state.after(step.placements, step.eliminations)
    return max(prices), prices[0]


def test_pearl_and_diamond_are_those_of_the_stepwise_path():
    starts = [*(puzzle(seed) for seed in range(40, 45)), *(after(puzzle(seed)) for seed in range(60))]
    rated = [(ratings(start), survey(start).start) for start in starts if not start.start().solved]
    assert all(found[1:] == opening_step_by_step(state) for found, state in rated)
    assert any(found.whole > found.pearl > found.diamond for found, _ in rated)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_all_three_numbers_are_shown(lang):
    text = "3....5....497.........9.6.2.8.9.6.3...3....4.7.......5...5.87.98.2...1....7......"
    assert "2.6/2.0/2.0" in cli("rate", text, "--lang", lang).stdout
    [rated] = json_lines(cli("rate", text, "--json", "--lang", lang).stdout)
    assert (rated["se"], rated["se_pearl"], rated["se_diamond"]) == (2.6, 2.0, 2.0)
    [row] = csv.DictReader(cli("rate", text, "--csv", "--effort", "--pearl").stdout.splitlines())
    assert list(row.items())[-2:] == [("se_pearl", "2.0"), ("se_diamond", "2.0")]
    assert list(row)[-3] == "effort"
    assert "pearl" not in cli("rate", text, "--csv").stdout
