from dataclasses import replace
from random import Random

import pytest

import whydoku
from tests.support import cli, json_lines, puzzle
from whydoku.grid.bits import members
from whydoku.solving.generation.symmetry import Shuffle
from whydoku.solving.survey import survey


def test_it_rises_with_the_bundled_levels():
    efforts = [whydoku.rate(name).effort for name in ("4x4", "easy", "hard", "extreme")]
    assert efforts == sorted(set(efforts))


def test_it_tells_apart_puzzles_of_one_difficulty_and_ignores_how_they_are_turned():
    easy = [whydoku.parse(each.puzzle) for each in whydoku.generate(band="easy", count=6, seed=1)]
    efforts = [whydoku.rate(each).effort for each in easy]
    assert len(set(efforts)) == 6
    assert efforts == [whydoku.rate(Shuffle(each.layout, Random(1)).puzzle(each)).effort for each in easy]


def test_it_falls_to_nothing_as_the_grid_fills():
    start = puzzle(1)
    digits = members(survey(start).solutions[0] & ~start.givens)
    filled = [replace(start, entries=sum(1 << digit for digit in digits[:count])) for count in (0, 20, 40, 81)]
    efforts = [whydoku.rate(each).effort for each in filled]
    assert efforts == sorted(set(efforts), reverse=True) and efforts[-1] == 0


def test_the_longest_wait_is_at_the_hard_step():
    [record] = json_lines(cli("rate", "hard", "--json").stdout)
    longest = max(record["bottlenecks"], key=lambda wait: wait["seconds"])
    assert longest["technique"] == record["hardest"] and f"With {longest['empty']} cells" in record["text"]
    assert "Bottlenecks" in cli("rate", "hard").stdout
    assert cli("rate", "hard", "--csv", "--effort").stdout.endswith(f",{record['effort']}\n")


@pytest.mark.parametrize(("source", "options"), [("1" + "." * 80, {}), ("expert", {"techniques": "singles"})])
def test_there_is_none_without_a_path(source, options):
    assert whydoku.rate(source, **options).effort is None
