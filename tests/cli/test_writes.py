"""Nothing is lost or garbled when a write fails, or when the output is the input."""

import errno
import os
import subprocess
import sys
from functools import partial

import pytest

import whydoku
from tests.support import ROOT, cli, json_lines, process, puzzle

resource = pytest.importorskip("resource")
LINES = [whydoku.show(puzzle(seed), "line") for seed in range(5)]


def room_for(size):
    """A limit on the size of files fails a write part of the way through, as a full disk does."""
    return {"preexec_fn": partial(resource.setrlimit, resource.RLIMIT_FSIZE, (size, size))}


def appended(path, *arguments, unbuffered="", **options):
    env = {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONUNBUFFERED": unbuffered}
    with open(path, "ab") as file:
        running = process(*arguments, stdout=file, env=env, **options)
        told = running.communicate(timeout=300)[1].decode()
    assert "Traceback" not in told
    return running.returncode, told


@pytest.fixture
def source(tmp_path):
    (tmp_path / "in.txt").write_text("\n".join(LINES) + "\n")
    return tmp_path / "in.txt"


@pytest.mark.parametrize("command", [["solve", "--json", "--jobs", 1], ["show", "--as", "line"]])
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_full_disk_leaves_whole_records_and_the_run_resumes(tmp_path, source, command, unbuffered):
    out, whole = tmp_path / "out", cli(*command, source).stdout
    code, told = appended(out, *command, source, unbuffered=unbuffered, **room_for(len(whole) // 2))
    assert code == 2 and "cannot be written" in told and out.read_text().endswith("\n")
    assert appended(out, *command, source, "--skip", out.read_text().count("\n"))[0] == 0
    assert out.read_text() == whole


@pytest.mark.skipif(not os.path.exists("/proc/self/fd"), reason="the output cannot be read back")
@pytest.mark.parametrize(("lost", "skip"), [(40, 1), (1, 1), (1, 2)])
def test_a_resumed_run_mends_the_line_that_a_killed_one_left(tmp_path, source, lost, skip):
    out, whole = tmp_path / "out", cli("show", source, "--json").stdout
    out.write_text("".join(whole.splitlines(keepends=True)[:2])[:-lost])
    assert appended(out, "show", source, "--json", "--skip", skip)[0] == 0
    assert out.read_text() == whole


@pytest.mark.skipif(not os.path.exists("/proc/self/fd"), reason="the output cannot be read back")
def test_what_is_not_a_record_is_never_cut(tmp_path):
    (out := tmp_path / "out").write_text("my notes")
    appended(out, "show", LINES[0], "--json", "--skip", 0)
    assert out.read_text().splitlines()[0] == "my notes"


@pytest.mark.parametrize("command", [["show", "--as", "line"], ["solve", "--json"], ["verify", "--json"]])
def test_appending_to_the_input_is_refused(source, command):
    before = source.read_text()
    with open(source) as redirected:
        for arguments, options in (([source], {}), ([], {"stdin": redirected})):
            code, told = appended(source, *command, *arguments, **options, **room_for(100_000))
            assert code == 2 and "being read" in told and source.read_text() == before


def test_a_failed_tutorial_keeps_the_old_file_and_names_it(tmp_path):
    (old := tmp_path / "pages" / "mine.html").parent.mkdir()
    old.write_text("mine")
    code, told = appended(tmp_path / "log", "tutorial", "x-wing", "--out", old, "--force", **room_for(2000))
    assert code == 2 and "mine.html" in told
    assert [path.read_text() for path in old.parent.iterdir()] == ["mine"]


def test_a_replaced_tutorial_keeps_its_link_and_its_mode(tmp_path):
    (real := tmp_path / "real.txt").write_text("old")
    real.chmod(0o600)
    (link := tmp_path / "link.txt").symlink_to(real)
    assert cli("tutorial", "naked-single", "--out", link, "--force").exit_code == 0
    assert link.is_symlink() and "single" in real.read_text() and real.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("out", ["walkthrough.txt", "."])
def test_a_tutorial_does_not_overwrite_its_input(tmp_path, out):
    (mine := tmp_path / "walkthrough.txt").write_text(LINES[0])
    result = cli("tutorial", "--from", mine, "--out", tmp_path / out, "--format", "text", "--force")
    assert result.exit_code == 2 and mine.read_text() == LINES[0]


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT, timeout=300)


def test_a_closed_pipe_as_windows_reports_it():
    done = python(
        "import sys; from whydoku.cli import main; sys.stdout = open(1, 'w', closefd=False)\n"
        f"def write(text): raise OSError({errno.EINVAL}, 'Invalid argument')\n"
        "sys.stdout.write = write; main(['solve', 'easy'])"
    )
    assert (done.returncode, done.stderr) == (141, "")


def test_workers_that_are_spawned(source):
    done = python(
        "import multiprocessing; from whydoku.cli import main\n"
        f"multiprocessing.set_start_method('spawn'); main(['solve', {str(source)!r}, '--json', '--jobs', '2'])"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert [record["puzzle"]["givens"] for record in json_lines(done.stdout)] == LINES


@pytest.mark.parametrize("flags", [[], ["--count"], ["--tree"]])
def test_a_limit_beyond_any_count(flags):
    assert json_lines(cli("complete", "easy", "--json", "--limit", 10**20, *flags).stdout)[0]["count"] == 1
