"""Saves each file that docs/plugins.md shows, and runs its commands. test_docs.py runs its Python sessions."""

import json
import re
import shlex
import subprocess
import sys

import pytest

from tests.support import ROOT, json_lines, run_process
from whydoku.proof.scope import RULES

PAGE = (ROOT / "docs" / "plugins.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"```\w+\n# (\S+)\n(.*?)```", PAGE, re.S))
BRIEFLY = {"validate": ["--positions", 8, "--jobs", 1, "--no-worth", "--json"], "examples": ["--count", 10]}


@pytest.fixture
def folder(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def run_commands(plugin, folder):
    """What each of the plugin's commands printed. A comment on a validation is its status."""
    printed = {}
    for line, comment in re.findall(rf"^whydoku (.*--plugin {plugin}.*?)(?:#(.*))?$", PAGE, re.M):
        command, *arguments = shlex.split(line)
        code, printed[command], err = run_process(command, *arguments, *BRIEFLY.get(command, []), cwd=folder)
        assert (code, err) == (comment.strip() == "failed", "")
        if command == "validate":
            assert json_lines(printed[command])[0]["status"] == comment.strip()
    return printed


def test_the_slip_is_ten_lines_and_is_refuted(folder):
    assert len(FILES["slip.py"].splitlines()) <= 10
    assert json.loads(run_commands("slip.py", folder)["validate"])["counterexample"]["eliminations"]


def test_the_mended_conjecture_is_proved_and_gets_a_lesson(folder):
    printed = run_commands("my_wing.py", folder)
    assert all(part in printed["tutorial"] for part in ("A worked example", "A near miss", "Exercise 3", "r9 "))
    assert "My wing" in printed["solve"]
    own_tests = [sys.executable, "-m", "pytest", "-q", "-o", f"pythonpath={ROOT} ."]
    assert subprocess.run(own_tests, cwd=folder, capture_output=True, check=False).returncode == 0


def test_the_technique_by_hand_passes_and_gets_examples(folder):
    run_commands("line_pair.py", folder)
    assert len((folder / "line-pair.examples.jsonl").read_text().splitlines()) >= 4


def test_the_variant_rule_is_solved_in_its_own_words_and_verified(folder):
    assert "stair" in run_commands("stairs.py", folder)["solve"]
    _, out, _ = run_process("solve", "stairs.toml", "--plugin", "stairs.py", "--json", cwd=folder)
    assert not json.loads(out)["searched"] and "rejected" not in json.loads(out) and "stair1" in out
    (folder / "solve.json").write_text(out)
    assert run_process("verify", "solve.json", "--plugin", "stairs.py", cwd=folder)[0] == 0


def test_the_variant_rule_is_found_by_its_entry_point(folder, tmp_path_factory):
    installed = tmp_path_factory.mktemp("installed")
    (installed / "stairs-1.dist-info").mkdir()
    (installed / "stairs-1.dist-info" / "METADATA").write_text("Name: stairs\nVersion: 1\n")
    (installed / "stairs-1.dist-info" / "entry_points.txt").write_text("[whydoku.techniques]\nstairs = stairs\n")
    for name in ("stairs.py", "stairs.toml"):
        (installed / name).write_text((folder / name).read_text())
    code, out, _ = run_process("solve", "stairs.toml", "--json", cwd=installed)
    assert code == 0 and "stair1" in out


def test_every_rule_of_proof_has_an_example():
    assert [rule for rule in RULES if not re.search(rf">>> pad.check\((pad\.)?write\.{rule}\(", PAGE)] == []
