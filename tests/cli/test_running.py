import json
from weakref import WeakSet

import click
from click.testing import CliRunner

from tests.support import cli, json_lines
from whydoku.cli.running import run


class Nothing:
    def to_json(self):
        return {}


def test_a_finished_puzzle_is_let_go():
    layouts, alive = WeakSet(), []

    def work(puzzle):
        layouts.add(puzzle.layout)
        alive.append(len(layouts))
        return Nothing()

    command = click.command()(lambda: run(None, work, print, lambda _: 0, as_json=True, lang="en"))
    lines = [json.dumps({"variables": {"A": f"1..{top}"}}) for top in range(6000, 6008)]
    assert CliRunner().invoke(command, input="\n".join(lines)).exit_code == 0
    assert len(alive) == 8 and max(alive) <= 3


def test_each_variant_that_is_given_counts():
    line = "...8.124.......9.....2...1...5..46...21..8..78............5....6......8........6."
    [found] = json_lines(cli("complete", line, "--variant", "diagonal", "--variant", "windoku", "--json").stdout)
    assert found["count"] == 1 and found["solutions"][0].startswith("567891243")
