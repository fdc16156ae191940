from pathlib import Path
from random import Random

import pytest

from tests.support import after, puzzle
from whydoku.api.loading import load
from whydoku.grid.bits import members
from whydoku.grid.errors import InputError
from whydoku.search.completion import first_solutions
from whydoku.solving.hints.links import check_chain

POSITIONS = Path(__file__).parent / "positions"
STATE = load(POSITIONS / "oversized-als.txt").start()
CHAIN = "(3)r4c4=r4c8-(3=8)r9c2568-(8=49)r178c4"


@pytest.mark.parametrize(
    "text",
    [
        f"{CHAIN} => r4c4<>49",
        f"{CHAIN} => -49r4c4; stte",
        "3r4c4 = 3r4c8 – (3=4798)R9C2568 – (8=469)r1c4,b8p14 ⇒ r4c4≠4, r4c4≠9",
        "(4)r4c4 - (3)r4c4 = r4c8 - (3=8)r9c2568 - (8=4)r178c4 - r4c4 => r4c4<>4",
    ],
)
def test_a_sound_chain_as_people_write_it(text):
    checked = check_chain(text, STATE)
    assert checked.flaw is None and ("r4c4", 4) in STATE.layout.pairs(checked.eliminations)


@pytest.mark.parametrize(
    ("text", "kind", "at"),
    [
        ("(5)r4c4=r4c8", "absent", 0),
        ("(9)r4c4=r4c8-(3=8)r9c2568", "strong", 0),
        ("(3)r4c4=r4c8-(3=8)r9c268", "strong", 2),
        ("(3)r4c4=r4c8-(3=8)r9c7", "weak", 1),
        ("(3)r4c4=r4c8=(9)r4c8", "order", 1),
        ("(3)r4c4=r9c8", "apart", 0),
        (f"{CHAIN} => r4c4<>8", "conclusion", 5),
        (f"{CHAIN} => r4c4=3", "conclusion", 5),
    ],
)
def test_the_first_flaw_is_found(text, kind, at):
    assert check_chain(text, STATE).flaw[:2] == (kind, at)


def test_cells_that_share_no_house_are_no_set():
    state = load(POSITIONS / "als-link.txt").start()
    assert check_chain("(9=1)r7c12458,r9c6", state).flaw.kind == "apart"


def test_a_loop_makes_its_weak_links_strong():
    state = load("." * 81).start()
    layout = state.layout
    others = sum(1 << layout.candidate(9 * row + column, 1) for row in (0, 4) for column in (1, 2, 3, 5, 6, 7, 8))
    checked = check_chain("(1)r1c1 = r1c5 - r5c5 = r5c1 - loop", state.after(0, others))
    assert checked.flaw is None and checked.eliminations.bit_count() == 14


@pytest.mark.parametrize("text", ["r4c4=r4c8", "(3)r4c4", "(3)r4c4=", "(3)r4c4+r4c8", "(0)r4c4=r4c8", "(3)r4c0=r4c8"])
def test_what_is_no_chain(text):
    with pytest.raises(InputError):
        check_chain(text, STATE)


def test_no_random_chain_that_passes_removes_a_true_digit():
    rng, useful = Random(1), 0
    for state in (after(puzzle(seed)).start() for seed in range(8)):
        layout, [solution] = state.layout, first_solutions(state)
        for _ in range(0 if state.solved else 150):
            node = rng.choice(members(state.open))
            text = "({1}){0}".format(*layout.pairs(1 << node)[0])
            for sign in "=-=-="[: rng.choice((3, 5))]:
                units = [state.open_in(unit) & ~(1 << node) for unit in layout.units_of[node]]
                node = rng.choice(members(min(units, key=int.bit_count) if sign == "=" else rng.choice(units)))
                text += "{2}({1}){0}".format(*layout.pairs(1 << node)[0], sign)
            eliminations = check_chain(text, state).eliminations
            assert not eliminations & solution, text
            useful += bool(eliminations)
    assert useful > 5
