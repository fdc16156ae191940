import re

import pytest

import whydoku
from tests.support import ROOT, cli, json_lines, run_process
from whydoku.grid.formats.readers.library import read_position
from whydoku.grid.formats.writers import library_grid
from whydoku.solving.survey import survey
from whydoku.solving.validation.positions import possible_candidates, random_position
from whydoku.solving.validation.report import Report
from whydoku.solving.validation.trial import PositionTest
from whydoku.techniques.registry import technique_by_id

HASTY = ROOT / "tests" / "plugins" / "hasty.py"


def test_no_technique_fails_on_random_positions(monkeypatch):
    monkeypatch.setattr(
        "whydoku.solving.validation.suite.run_examples", lambda id, tell: []
    )  # test_catalogue.py runs those
    results = whydoku.validate(positions=100, seed=7)
    assert [(result.technique, result.failures) for result in results if result.failed] == []
    assert sum(result.checks.get("soundness", {}).get("passed", 0) for result in results) > 1000


def test_the_random_positions_are_of_every_kind():
    surveys = [survey(random_position(0, index)) for index in range(80)]
    assert {surveyed.unique for surveyed in surveys} == {"givens", "position", None}
    assert {4, 6, 9} <= {surveyed.start.layout.size for surveyed in surveys}


@pytest.mark.parametrize("id", ["sk-loop", "unique-rectangle-5"])
def test_a_rare_pattern_is_tried_near_its_examples(monkeypatch, id):
    monkeypatch.setattr("whydoku.solving.validation.suite.run_examples", lambda id, tell: [])
    [result] = whydoku.validate(techniques=id, positions=30)
    assert result.status == "passed" and 3 <= result.fired < 30


def test_possible_candidates_are_those_of_all_the_solutions():
    [position] = whydoku.read("895.....7..79...6...65..3.....34.6.9.....81...2.....4..7...5.....8......9..6....5")
    solutions = whydoku.complete(position, limit=9).solutions
    expected = {at * 9 + int(digit) - 1 for solution in solutions for at, digit in enumerate(solution)}
    assert possible_candidates(position.start()) == sum(1 << candidate for candidate in expected)


def test_an_unsound_plugin_is_caught_with_a_shrunk_position_and_an_idle_one_is_untested():
    code, out, _ = run_process("validate", "--plugin", HASTY, "--techniques", "hasty", "--positions", 12, "--json")
    hasty, idle = json_lines(out)
    assert (code, hasty["status"], idle["status"]) == (1, "failed", "untested")
    [unsound] = [failure for failure in hasty["failures"] if failure["check"] == "soundness"]
    [position] = whydoku.read(unsound["position"])
    assert position.start().open.bit_count() < 60
    assert "checker rejected" in run_process("steps", unsound["position"], "--plugin", HASTY, "--technique", "hasty")[2]


def test_an_unsound_plugin_never_gets_past_solve():
    code, out, _ = run_process("solve", "vertex-deletion", "--plugin", HASTY, "--json")
    [result] = json_lines(out)
    assert (code, [fault["technique"] for fault in result["rejected"]]) == (0, ["hasty-pair"])
    assert whydoku.verify(result).valid  # without the plugin, so none of its steps is there


@pytest.fixture
def documented(tmp_path):
    code = re.search(r"# line_pair.py\n(.*?)```", (ROOT / "docs" / "plugins.md").read_text(), re.S)[1]
    (tmp_path / "line_pair.py").write_text(code)
    return tmp_path


def test_a_technique_that_forgets_columns_fails_on_transposed_copies(documented):
    plugin = documented / "line_pair.py"
    plugin.write_text(plugin.read_text().replace(" + state.layout.columns", ""))
    _, out, _ = run_process(
        "validate", "--plugin", plugin, "--techniques", "line-pair", "--positions", 30, "--no-worth", "--json"
    )
    assert [failure["check"] for failure in json_lines(out)[0]["failures"]] == ["symmetry"]


def test_an_entry_point_loads_a_plugin(documented):
    info = documented / "mine-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: mine\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[whydoku.techniques]\nmine = line_pair\n")
    _, out, _ = run_process("techniques", "--json", cwd=documented)
    assert {"id": "line-pair", "name": "Line pair"}.items() <= next(
        t for t in json_lines(out) if t["family"] == "mine"
    ).items()


def test_a_plugin_that_cannot_be_loaded_is_a_clear_error():
    result = cli("solve", "easy", "--plugin", "no_such_module")
    assert result.exit_code == 2 and "no_such_module cannot be loaded" in result.stderr


def test_library_cases_pass_and_fail_on_their_merits(tmp_path):
    [position] = whydoku.read("vertex-deletion")
    grid = library_grid(position)
    assert read_position(grid, "") == position
    library = tmp_path / "cases.txt"
    library.write_text(
        f"# cases\n:0310:3:{grid}::315::\n:0310:3:{grid}::313::\n:0300-x:3:{grid}::::\n:9999:3:{grid}::315::\n"
    )
    outcome = {result.technique: (result.passed, result.failed) for result in whydoku.validate(library)}
    assert sorted(outcome.values()) == [(0, 1), (1, 0), (1, 1)]
    library.write_text(":0300:3:123::315::\n")
    assert "line 1" in cli("validate", library).stderr


@pytest.mark.parametrize(
    ("id", "position"),
    [
        # Two almost locked sets link the same two nodes.
        ("als-continuous-loop", "2..9.75.......3.....15...4..25.....63.4.....7...72..3..9.4.2...........3...1.86.."),
        # The cells of the empty rectangle lie both in a box and on a diagonal.
        (
            "dual-empty-rectangle",
            'size = 6\nvariant = "diagonal"\ngivens = "3..54. .452.. 1..354 .341.. 45362. 26.4.5"\n'
            'removed = ["r1c3=6", "r2c6=1"]',
        ),
    ],
)
def test_positions_that_have_tripped_a_technique(id, position):
    report = Report(id)
    PositionTest(*whydoku.read(position), lambda step, state: None).run(technique_by_id(id), report)
    assert not report.failed
