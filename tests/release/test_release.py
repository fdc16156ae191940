"""A program written against a release keeps working. The files fb2620d.json and line_pair.py are never changed."""

import json
from pathlib import Path

import pytest

from tests.release import surface
from tests.support import json_lines, run_process

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "fb2620d.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("part", ["attributes", "flags", "json_keys", "technique_names"])
def test_nothing_released_is_gone(part):
    now = getattr(surface, part)()
    assert {name: gone for name, old in RELEASED[part].items() if (gone := set(old) - set(now[name]))} == {}


def test_every_released_call_still_fits():
    now = surface.signatures()
    for name, old in RELEASED["signatures"].items():
        by_place = [parameter for parameter in old if parameter[1].startswith("POSITIONAL")]
        assert now[name][: len(by_place)] == by_place, name
        assert [parameter for parameter in old if parameter not in now[name]] == [], name
        assert all(default or "VAR" in kind for _, kind, default in (new for new in now[name] if new not in old)), name


def test_the_released_plugin_validates_solves_and_verifies(tmp_path):
    plugin = ("--plugin", HERE / "line_pair.py")
    code, out, _ = run_process("validate", *plugin, "--techniques", "line-pair", "--positions", 20, "--json")
    assert (code, json_lines(out)[0]["status"]) == (0, "passed")
    code, out, _ = run_process("solve", "master", *plugin, "--no-prune", "--json")
    told = [step["text"] for step in json_lines(out)[0]["steps"] if step["technique"] == "line-pair"]
    assert told[0].startswith("Line pair.") and "share out" in told[0]
    (tmp_path / "solve.json").write_text(out)
    assert run_process("verify", tmp_path / "solve.json", *plugin)[0] == 0
