import csv

import pytest

from tests.support import after, cli, json_lines, puzzle, run_process
from whydoku.api.loading import load
from whydoku.grid.clock import OutOfTime, time_limit
from whydoku.kernels.dynamic_chains import DYNAMIC, NISHIO
from whydoku.solving.examples import examples_of
from whydoku.solving.rating import explainer
from whydoku.solving.rating.nested_chains import chain_lengths
from whydoku.solving.rating.rounds import rounds
from whydoku.solving.survey import survey
from whydoku.techniques.forcing.nets import contradiction_nets, nishios
from whydoku.techniques.registry import select, technique_by_id

NESTED = examples_of(technique_by_id("nested-net"))[0].position
DYNAMIC_CHAINS = "..21.4.....9.2...1.3.6...2.56....7...1.5....3.8....64.....7.......29..5...8...9.."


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
        # Nishio, forcing chains, dynamic chains, and those with patterns and chains inside.
        ("....17.2.1......89.25.8.7..5.9..6....1......86...28.5..3.9..........2..4.9......1", 7.8),
        ("6.9.....2..7.5.....2.....1...5.2..86.7..4..........7349..4.....1....63.5...3.2.4.", 8.4),
        (DYNAMIC_CHAINS, 9.0),
        (NESTED, 9.7),
    ],
)
def test_explainers_own_forms(text, se):
    assert ratings(text).whole == se


def test_the_stalls_of_our_own_path_make_no_difference():
    seen = set()
    for seed in range(60):
        start = survey(puzzle(seed)).start
        alone = explainer.explainer_ratings(start)
        assert explainer.explainer_ratings(start, rounds(start, select()).stalls) == alone
        seen.add(int(alone.whole))
    assert {1, 2, 4, 7} <= seen


@pytest.mark.parametrize(("form", "finder"), [(NISHIO, nishios), (DYNAMIC, contradiction_nets)])
def test_chains_are_sound_and_refute_all_that_our_own_nets_do(form, finder):
    refuted = 0
    for seed in range(25):
        state, [solution], _ = survey(after(puzzle(seed)))
        proved = {literal for _, literal in chain_lengths(state, form)}
        assert all(solution >> (literal >> 1) & 1 == literal & 1 for literal in proved)
        ours = {2 * step.pattern.candidate for step in finder(state)}
        assert ours <= proved
        refuted += len(ours)
    assert refuted > 0


def test_each_level_is_sound_and_proves_more_than_the_one_before():
    state, [solution], _ = survey(NESTED)
    proved = [{literal for _, literal in chain_lengths(state, DYNAMIC, level)} for level in range(5)]
    assert all(solution >> (literal >> 1) & 1 == literal & 1 for level in proved for literal in level)
    assert list(map(len, proved)) == sorted(set(map(len, proved)))


def test_the_clock_stops_a_scan_and_the_next_is_unharmed():
    state = survey(NESTED).start
    before = chain_lengths(state, DYNAMIC, 2)
    with pytest.raises(OutOfTime), time_limit(-1):
        chain_lengths(state, DYNAMIC, 5)
    assert chain_lengths(state, DYNAMIC, 2) == before != []


def test_interpreted_kernels_give_the_same_rating():
    _, out, _ = run_process("rate", DYNAMIC_CHAINS, "--json", env={"WHYDOKU_INTERPRETED": "1"})
    assert json_lines(out) == json_lines(cli("rate", DYNAMIC_CHAINS, "--json").stdout)


def opening_step_by_step(state):
    """Pearl and diamond, when nothing is ever taken for having been paid for."""
    prices, start = [], state
    while state.placed == start.placed:
        step = next(filter(None, (rung.rule(state, 0) for rung in explainer._LADDER)))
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
