"""Large inputs and time limits. Nothing here is timed: a limit is made to pass, or the work is counted."""

import gc
import json
import weakref

import whydoku
from whydoku.explain.document.blocks import Illustrated, every_block
from whydoku.grid import clock
from whydoku.proof import fillings
from whydoku.reports.solve import solve_report


def test_parity_shows_that_even_numbers_have_no_odd_sum():
    clues = ["A+B+C+D+E==251", *(f"{name}%2==0" for name in "ABCDE")]
    result = whydoku.solve(whydoku.clue_puzzle({"A..E": "1..100"}, clues))
    assert result.status == "unsolvable"
    assert result.to_json()["conflict"]["steps"][-1]["technique"] == "parity"
    assert whydoku.verify(result).valid


def test_wide_domains_take_few_trials_and_few_lines(monkeypatch):
    monkeypatch.setattr(fillings, "MOST_TRIALS", 10_000)
    result = whydoku.solve(whydoku.clue_puzzle({"A..D": "1..20000"}, ["distinct(A..D)", "A+B+C+D==10", "A<B<C<D"]))
    assert result.values == {"A": 1, "B": 2, "C": 3, "D": 4}
    assert not result.searched and not result.rejected
    assert len(json.dumps(result.to_json())) < 2_000


def test_a_solved_clue_puzzle_is_let_go():
    puzzle = whydoku.clue_puzzle({"A, B": "1..500"}, ["A+B==502", "A-B==10"])
    layout = weakref.ref(puzzle.layout)
    for function in (whydoku.solve, whydoku.hint, whydoku.rate, whydoku.steps):
        function(puzzle)
    assert whydoku.verify(whydoku.solve(puzzle)).valid
    del puzzle
    gc.collect()
    assert layout() is None


def test_out_of_time_the_steps_are_listed_and_not_drawn():
    result = whydoku.solve("master")
    with clock.time_limit(-1):
        blocks = list(every_block(list(solve_report(result, "en"))))
    assert sum(isinstance(block, Illustrated) for block in blocks) == 2  # the puzzle and its solution
    assert f"{len(result.steps)}." in [getattr(block, "label", "") for block in blocks]


def test_steps_stops_explaining_when_the_time_is_up(monkeypatch):
    from whydoku.api import steps

    now, explained = [0.0], steps.explained

    def slowly(*arguments):
        now[0] += 4
        return explained(*arguments)

    monkeypatch.setattr(clock, "monotonic", lambda: now[0])
    monkeypatch.setattr(steps, "explained", slowly)
    result = whydoku.steps("easy", techniques="hidden-single", timeout=10)
    assert (len(result.steps), result.unfinished) == (3, ["hidden-single"])
