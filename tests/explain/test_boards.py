import pytest

import whydoku
from tests.support import cli
from whydoku.explain.markup import Role, plain
from whydoku.explain.rules import rule_notes
from whydoku.explain.story import Picture
from whydoku.explain.terminal.board import draw_board
from whydoku.explain.terminal.overlay import overlay_of
from whydoku.explain.words import words_for
from whydoku.grid.bits import members
from whydoku.grid.formats.description import puzzle_from


def drawn(puzzle, picture=None, *, ascii=False, candidates=False):
    lines = draw_board(puzzle.start(), picture or Picture(), width=80, ascii=ascii, candidates=candidates)
    return [plain(line).rstrip() for line in lines]


def small(**keys):
    return puzzle_from({"size": 4, **keys})


def test_cages_show_targets_and_the_box_borders_inside_them():
    assert drawn(small(cages="abbc a..c .... ....", targets={"a": 3, "b": "12*", "c": "1-"}))[1:6] == [
        "   ┏3+━━━┯12*━━┳━━━━━┯1-━━━┓",
        "r1 ┃  .  │  .  ╏  .  │  .  ┃",
        "   ┃     ├─────╂─────┤     ┃",
        "r2 ┃  .  │  .  ┃  .  │  .  ┃",
        "   ┣━━━━━┷━━━━━╋━━━━━┷━━━━━┫",
    ]


def test_signs_point_at_the_smaller_digit():
    lines = drawn(small(boxes="none", clues=["r1c2 < r1c1", "r1c1 < r2c1", "r2c4 < r1c4"]), ascii=True)
    assert lines[2:4] == ["r1 | .  > .    .    .  |", "   | ^              v  |"]


def test_regions_are_outlined():
    assert drawn(small(regions="AAAB CABB CCDB CDDD"), ascii=True)[2:5] == [
        "r1 | .    .    .  | .  |",
        "   +----+    +----+    |",
        "r2 | .  | .  | .    .  |",
    ]


def test_diagonals_are_marked():
    assert drawn(small(variant="diagonal"))[2] == "r1 │╲.  .  │ . ╱.  │"


@pytest.mark.parametrize("name", ["12x12", "16x16", "25x25", "windoku", "jigsaw", "killer", "kenken", "futoshiki"])
@pytest.mark.parametrize("ascii", [False, True])
def test_boards_fit_80_columns_and_lose_no_candidate(name, ascii):
    [puzzle] = whydoku.read(name)
    state = puzzle.start()
    marked = Picture(dict.fromkeys(members(state.open & puzzle.layout.house_mask[0]), Role.PATTERN))
    for picture, candidates in ((None, False), (None, True), (marked, True)):
        lines = drawn(puzzle, picture, ascii=ascii, candidates=candidates)
        assert max(map(len, lines)) <= 80
        assert "".join(lines).isascii() == ascii
    rows = "".join(line[4:] for line in lines if line[3:5].strip()[:1] in ("|", "#", "│", "┃"))
    if "cages" not in puzzle.layout.features:
        assert sum(map(str.isalnum, rows.replace("v", ""))) == state.live.bit_count()


def test_rules_that_cannot_be_drawn_are_told():
    puzzle = small(
        variant="anti-knight",
        houses=["r1c1 r3c3 r4c2"],
        cages=[{"cells": "r1c1 r4c4", "target": 5}],
        clues=["r1c1 < r1c2", "r2c1 <= r2c2", {"rule": "r3c3 != 1", "text": "Not one."}],
    )
    assert overlay_of(puzzle.layout).signs == {(0, 1): "<"}
    assert rule_notes(words_for(puzzle.layout, "en")) == [
        "Cells a knight's move apart hold different digits.",
        "The digits in a cage add up to the number at its top.",
        "No digit repeats in a cage.",
        "Each sign points at the smaller digit.",
        "No digit repeats in r1c1, r3c3 and r4c2.",
        "r1c1 and r4c4 form a cage with the target 5.",
        "Clue 2: r2c1 <= r2c2.",
        "Clue 3: Not one.",
    ]
    assert not rule_notes(words_for(small().layout, "en"))


def test_an_untouched_killer_takes_a_line_a_row(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    lines = cli("hint", "killer", "--level", "4").stdout.splitlines()
    edges = [index for index, line in enumerate(lines) if line.lstrip().startswith(("┏", "┗"))]
    assert edges[1] - edges[0] == 18


def test_marks_stand_two_spaces_apart_where_there_is_room(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert "D:1{3}4  D:1{3}" in cli("solve", "vertex-deletion").stdout


@pytest.mark.parametrize("more", [{}, {"white_dots": ["r1c1 r1c2"]}])
def test_clues_to_the_right_and_below_stand_outside_the_frame(more):
    views = [("row2", "right", 2), ("column3", "bottom", 3), ("row1", "left", 1)]
    puzzle = small(skyscrapers=[dict(zip(("line", "side", "count"), view, strict=True)) for view in views], **more)
    lines = drawn(puzzle)
    assert next(line for line in lines if line.startswith("r2")).endswith("│ s2")
    assert lines[-2].endswith("┘") and lines[-1].strip() == "s3" and lines[-1].index("s3") == lines[0].index("c3")
    assert not any("Looking along" in note for note in rule_notes(words_for(puzzle.layout, "en")))
