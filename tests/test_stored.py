"""What users saved with a release has to open in every later one. The files in stored/ are never written again."""

import json
from pathlib import Path

import pytest

import whydoku
from whydoku.proof.scope import RULES

STORED = Path(__file__).parent / "stored"
SOLVES = [json.loads(line) for file in sorted(STORED.glob("*.jsonl")) for line in file.read_bytes().splitlines()]


def rules_in(lines):
    for line in lines:
        yield line["rule"]
        for branch in line.get("branches", ()):
            yield from rules_in(branch["then"])


@pytest.mark.parametrize("saved", SOLVES, ids=lambda saved: saved["puzzle"].get("title", saved["status"])[:20])
def test_a_stored_solve_verifies_and_its_puzzle_reads(saved):
    assert whydoku.verify(saved).valid
    [puzzle] = whydoku.read(json.dumps(saved))
    assert whydoku.solve(puzzle, techniques="singles").to_json()["puzzle"] == saved["puzzle"]
    if saved["status"] != "stuck":
        again = whydoku.solve(puzzle)
        assert [again.status, again.solution, again.values] == list(map(saved.get, ("status", "solution", "values")))


def test_the_stored_solves_use_every_rule_of_the_checker():
    used = {rule for saved in SOLVES for step in saved["steps"] for rule in rules_in(step["proof"].get("lines", ()))}
    assert used == set(RULES) == {file.stem for file in (STORED.parents[1] / "proof" / "rules").glob("[!_]*.py")}


def test_the_stored_solves_use_every_released_technique():
    released = json.loads((STORED.parent / "release" / "fb2620d.json").read_text(encoding="utf-8"))["technique_names"]
    assert {step["technique"] for saved in SOLVES for step in saved["steps"]} >= released.keys()


def test_a_game_saved_in_format_1_opens_whole(tmp_path, monkeypatch):
    from whydoku.api.games import current_game

    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "old-1.json").write_bytes((STORED / "game-format-1.json").read_bytes())
    monkeypatch.setenv("WHYDOKU_DATA", str(tmp_path))
    game = current_game()
    pairs = game.puzzle.layout.pairs
    assert (game.at, game.helped) == (1, {"hidden-single": 1})
    assert [pairs(page.entries) for page in game.pages] == [[], [("r1c2", 2)], [("r1c2", 2), ("r1c3", 3)]]
    assert pairs(game.pages[-1].marks) == [("r2c1", 2), ("r2c1", 3)]
