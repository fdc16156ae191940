"""Puzzles, positions and shortcuts for the tests. Every puzzle is generated from a seed."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from random import Random

from click.testing import CliRunner

from whydoku.cli import main
from whydoku.explain.narrate import narrate
from whydoku.solving.generation.minimal_puzzles import random_puzzle
from whydoku.solving.paths.listing import easiest_steps, list_steps
from whydoku.solving.step_checker import StepChecker
from whydoku.solving.survey import survey
from whydoku.techniques.registry import select

ROOT = Path(__file__).parent.parent


def cli(*arguments, input=None):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], input=input, catch_exceptions=False)


@cache
def puzzle(seed):
    return random_puzzle(Random(seed))


def after(start, techniques="singles"):
    """The position, as a puzzle, in which these techniques get stuck."""
    state, chosen = survey(start).start, select(techniques)
    while step := next(easiest_steps(state, chosen), None):
        state = state.after(step.placements, step.eliminations)
    return start.at(state)


def sound_steps(position, techniques):
    """The steps of a position, after testing that each is proved, keeps the solutions, and can be told."""
    surveyed = survey(position)
    checker = StepChecker(position, surveyed.unique)
    steps = list_steps(surveyed.start, select(techniques)).steps
    for step in steps:
        checker.check(step, surveyed.start)
        for solution in surveyed.solutions:
            assert not step.eliminations & solution
            assert not step.placements & ~solution
        assert narrate(step, surveyed.start, "en").text() != narrate(step, surveyed.start, "zh").text()
    return steps


def process(*arguments, env=None, **options):
    """Starts the command as a process of its own."""
    environment = {**os.environ, "PYTHONPATH": str(ROOT), **(env or {})}
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-m", "whydoku", *map(str, arguments)], env=environment, **pipes | options)


def run_process(*arguments, **options):
    """(exit code, standard output, standard error)"""
    started = process(*arguments, **options)
    out, err = started.communicate(timeout=300)
    return started.returncode, out.decode(), err.decode()


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]
