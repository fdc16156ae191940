import pytest

import whydoku
from tests.support import ROOT, cli, run_process


@pytest.mark.parametrize(
    ("jobs", "line"), [(1, "{not json"), (2, "[1]"), (1, '{"position": {"size": 4}, "restored": 5}')]
)
def test_a_malformed_examples_file_is_named(tmp_path, jobs, line):
    (tmp_path / "hasty.py").write_text((ROOT / "tests" / "plugins" / "hasty.py").read_text())
    (tmp_path / "idle.examples.jsonl").write_text(f"\n{line}\n")
    flags = ["--plugin", tmp_path / "hasty.py", "--techniques", "idle", "--positions", 1, "--jobs", jobs]
    code, _, told = run_process("validate", *flags)
    assert code == 2 and "idle.examples.jsonl: line 2" in told and "Traceback" not in told


def test_a_tutorial_counts_each_variant():
    assert "nope" in cli("tutorial", "--from", "easy", "--variant", "nope", "--variant", "diagonal").stderr


def test_the_library_does_not_overwrite_its_input(tmp_path):
    (mine := tmp_path / "mine.txt").write_text(line := whydoku.show("easy", "line"))
    with pytest.raises(whydoku.InputError, match="is the input"):
        whydoku.tutorial(puzzle=mine, out=mine, force=True)
    assert mine.read_text() == line
