"""What an app builds on: result types, scenes, and puzzles from Python's own values."""

import io
import json
import re
from xml.etree import ElementTree

import pytest

import whydoku
from tests.support import ROOT

LINE = whydoku.show("easy", "line")
ROWS = [LINE[at : at + 9] for at in range(0, 81, 9)]
NUMBERS = [[0 if symbol == "." else int(symbol) for symbol in row] for row in ROWS]


@pytest.mark.parametrize(
    "source",
    [
        ROWS,
        NUMBERS,
        tuple(tuple(digit or None for digit in row) for row in NUMBERS),
        [list(row) for row in ROWS],
        [digit for row in NUMBERS for digit in row],
        io.StringIO("\ufeff" + "\r\n".join(ROWS)),
        io.BytesIO(LINE.encode("utf-16")),
    ],
)
def test_rows_and_open_files_are_puzzles(source):
    assert whydoku.show(source, "line") == LINE
    assert not getattr(source, "closed", False)


def test_rows_of_a_large_grid_hold_numbers():
    rows = [[0] * 16 for _ in range(16)]
    rows[0][:3] = 16, 1, 10
    assert whydoku.show(rows, "line").startswith("G1A.")


@pytest.mark.parametrize(
    "source",
    [None, 7, 1.5, b"easy", {"a": 1}, [], [[1.5] * 9] * 9, [[-1] * 9] * 9, [[10] * 9] * 9, NUMBERS[:8], [NUMBERS]],
)
def test_anything_else_is_an_input_error(source):
    with pytest.raises(whydoku.InputError):
        whydoku.solve(source)


@pytest.mark.parametrize(
    "call",
    [
        lambda: whydoku.solve("easy", timeout="3"),
        lambda: whydoku.solve("easy", techniques=3),
        lambda: whydoku.solve("easy", without=[3]),
        lambda: whydoku.solve("easy", lang=["en"]),
        lambda: whydoku.why("easy", None),
        lambda: whydoku.hint("easy", givens=3),
        lambda: whydoku.show("easy", ["line"]),
        lambda: whydoku.complete("easy", limit="2"),
        lambda: whydoku.score("easy", weights=3),
        lambda: whydoku.tutorial(3),
        lambda: whydoku.validate(3),
        lambda: next(whydoku.generate(count="1")),
        lambda: whydoku.clue_puzzle(3),
        lambda: whydoku.clue_puzzle({"A": "1..3"}, 3),
        lambda: whydoku.parse(ROOT),
    ],
)
def test_a_wrong_type_is_an_input_error(call):
    with pytest.raises(whydoku.InputError):
        call()


def test_parse_never_opens_a_file(tmp_path):
    (tmp_path / "puzzle.txt").write_text(LINE)
    assert whydoku.show(whydoku.parse(LINE), "line") == LINE
    for name in (str(tmp_path / "puzzle.txt"), "easy"):
        with pytest.raises(whydoku.InputError):
            whydoku.parse(name)


@pytest.mark.parametrize("name", ["hard", "killer", "zebra"])
def test_a_step_gives_its_position_and_scene(name):
    steps = whydoku.solve(name).steps
    for step in steps[:: len(steps) // 5]:
        scene = json.loads(json.dumps(step.scene.to_json()))
        marks = {(mark["cell"], mark["value"], mark["role"]) for mark in scene["beats"][-1]["marks"]}
        assert {(*pair, "placed") for pair in step.placements} | {
            (*pair, "removed") for pair in step.eliminations
        } <= marks
        assert all(beat["text"] in step.text for beat in scene["beats"])
        candidates = {cell["name"]: cell.get("candidates") for cell in scene["cells"]}
        assert all(value in candidates[cell] for cell, value in step.placements + step.eliminations)
        assert step.position.start().live == step._story.state.live
        assert bool(scene["glyphs"]) == (name == "killer")
        assert ElementTree.fromstring(step._repr_svg_()).tag.endswith("svg")


def test_search_and_puzzles_draw_themselves_too():
    result = whydoku.solve("hard", techniques="singles")
    assert result.steps[-1].scene.beats[0]["marks"]
    assert ElementTree.fromstring(result.puzzle._repr_svg_()).tag.endswith("svg")


def test_a_notebook_gets_a_users_text_as_text():
    puzzle = whydoku.clue_puzzle({"A": "1..3"}, [("A > 2", "<script>big</script>")])
    assert "<script>" not in whydoku.solve(puzzle).steps[0]._repr_html_()


def test_the_documented_attributes_exist():
    text = (ROOT / "docs/library.md").read_text(encoding="utf-8").split("## Results")[1].split("##")[0]
    rows = [re.findall(r"`(\w+)`", line) for line in text.splitlines() if line.startswith("| `")]
    assert len(rows) > 10
    for name, *attributes in rows:
        kind = getattr(whydoku, name)
        assert all(hasattr(kind, each) or each in kind.__annotations__ for each in attributes), name
