import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, cli
from whydoku.api.loading import load

LINE = "...1....41...79.8..8......5...5.14..5.4.....6........1.....39....972.6..7....4.3."


@pytest.mark.parametrize("blank", ".-")
def test_a_puzzle_pasted_without_quotes(blank):
    rows = [LINE[top : top + 9].replace(".", blank) for top in range(0, 81, 9)]
    assert cli("show", *rows, "--as", "line").stdout == LINE + "\n"


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["solve", "easy", "--jsno"], "--json"),
        (["sovle", "easy"], "Did you mean 'solve'?"),
        ([LINE], "whydoku solve PUZZLE"),
        (["solve", "easy", "hard"], "one puzzle or one file"),
        (["solve", "."], "Cannot read"),
        (["why", "SEND + MORE = MONEY"], "Give a claim"),
        (["why", "zebra", "Japanese=Giraffe"], "1, 2, 3, 4, 5"),
        (["--lang", "zh", "hint", "easy", "--without", "nope"], "没有名为"),
    ],
)
def test_wrong_usage_says_what_to_do(words, told):
    result = cli(*words)
    assert result.exit_code == 2 and told in result.stderr


def test_help_is_whole():
    assert "--level" in cli("help", "hint").stdout
    assert "..." not in cli("help").stdout.partition("Commands:")[2]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(("rest", "code"), [("easy >/dev/full", 2), ("<&-", 2), ("easy >&-", 0)])
def test_streams_that_are_full_or_closed(rest, code):
    done = subprocess.run(["sh", "-c", f'"$0" -m whydoku solve {rest}', sys.executable], capture_output=True, text=True)
    assert done.returncode == code and "Traceback" not in done.stderr


def test_the_table_of_techniques_fits(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert max(map(len, cli("techniques").stdout.splitlines())) <= 80


def test_validate_takes_a_family_whole():
    assert "finned-mutant-fish" in cli("validate", "--techniques", "fish", "--positions", 0, "--jobs", 1).stdout


def test_toml_written_in_an_ascii_locale_reads_back(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    written = cli("show", 'title = "Zoë 数独"\nsize = 4', "--as", "toml").stdout
    assert written.isascii() and load(written).title == "Zoë 数独"


def test_a_hint_for_a_single_does_not_load_the_other_techniques():
    code = (
        "import sys; from whydoku.cli import main\n"
        "try: main(['hint', 'easy'])\n"
        "finally: print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT)
    loaded = set(done.stderr.split())
    assert done.returncode == 0 and "whydoku.techniques.singles" in loaded
    assert not loaded & {"whydoku.techniques.chains", "whydoku.techniques.constraints", "jinja2"}
