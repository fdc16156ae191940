from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from tests.support import cli, puzzle
from whydoku.api.hint import hint
from whydoku.api.why import why
from whydoku.grid.bits import mask_of, members, union
from whydoku.search.completion import first_solutions

POSITIONS = Path(__file__).parent / "positions"
GIVENS = POSITIONS / "givens.txt"


def part_way(seed):
    """A position with some true digits entered, and its solution."""
    start, rng = puzzle(seed % 10), Random(seed)
    [solution] = first_solutions(start.start())
    return replace(start, entries=mask_of(rng.sample(members(solution & ~start.givens), rng.randrange(30)))), solution


def written(position, marks, braces):
    layout, placed, cells = position.layout, position.givens | position.entries, []
    for cell in range(81):
        own = layout.unit_mask[cell]
        digits = [str(digit) for digit in layout.values_of(placed & own or marks & own)]
        cells.append("{" + ",".join(digits) + "}" if braces and digits and not placed & own else "".join(digits) or ".")
    return "\n".join(" ".join(cell.ljust(20) for cell in cells[row : row + 9]) for row in range(0, 81, 9))


def noted(position, places):
    """The digits that have this many places in their box."""
    state = position.start()
    areas = (state.open_in(unit) for box in position.layout.boxes for unit in box.units)
    return union(area for area in areas if area.bit_count() in places)


@pytest.mark.parametrize("name", ["partial-marks.txt", "partial-marks-in-braces.txt"])
@pytest.mark.parametrize("givens", [GIVENS, None])
def test_snyders_marks_are_taken_as_notes(name, givens):
    result = hint(POSITIONS / name, givens=givens)
    assert (result.status, result.marks) == ("hint", "partial")
    assert result.steps == hint(POSITIONS / "half-way.txt", givens=givens).steps
    assert why(POSITIONS / name, "r4c4=6", givens=givens, techniques="singles").status is None
    assert "look like notes" in cli("hint", POSITIONS / name).stdout
    assert hint(POSITIONS / name, givens=GIVENS, marks="full").status == "mistake"


def test_a_stale_mark_is_pointed_out():
    result = hint(POSITIONS / "stale-mark.txt", givens=GIVENS)
    assert result.text.startswith("Remove the 4 from r4c2") and result.to_json()["stale"] == [["r4c2", 4]]
    assert all(cell != "r2c2" for step in result.steps for cell, _ in step.placements)


@pytest.mark.parametrize("seed", range(24))
def test_correct_notes_never_give_a_mistake(seed):
    position, _ = part_way(seed)
    for places, braces in (((2,), False), ((2,), True), ((2, 3), seed % 2)):
        if marks := noted(position, places):
            for mode in ("auto", "partial"):
                result = hint(
                    written(position, marks, braces), givens=position.bare(), marks=mode, techniques="singles"
                )
                assert result.status in ("hint", "stuck") and result.puzzle == position


@pytest.mark.parametrize("seed", range(24))
def test_a_true_digit_missing_from_full_marks_always_does(seed):
    position, solution = part_way(seed)
    state, layout = position.start(), position.layout
    among_others = [c for c in members(state.open & solution) if state.open_in(layout.cell_of[c]).bit_count() > 1]
    missing = Random(seed).choice(among_others)
    for braces in (False, True):
        right = hint(written(position, state.open, braces), givens=position.bare(), techniques="singles")
        assert right.status != "mistake" and not (braces and right.stale)
        result = hint(written(position, state.open ^ 1 << missing, braces), givens=position.bare())
        assert result.status == "mistake" and layout.cell_names[layout.cell_of[missing]] in dict(result.mistakes)


def test_a_digit_entered_twice_in_a_box_is_still_a_slip():
    rows = (POSITIONS / "half-way.txt").read_text().replace("5.....6..", "5..7..6..").split()
    assert hint("\n".join(map(" ".join, rows)), givens=GIVENS).mistakes == [("r6c4", 7)]
