import json
from weakref import WeakSet

import click
from click.testing import CliRunner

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
