"""Runs Whydoku, its last release and its peers on the same puzzles, each as a process of its own on one core.

python -m benchmarks.peers [FILE] [--limit N] [--only NAME] [--repeat N]

The release is installed from this checkout's git history. The peers come with the `peers` extra and are used as black
boxes. A mean is the processor time of the whole process, start-up included. The median and the worst case are the gaps
between its lines of output, by the clock.
"""

import os
import subprocess
import sys
import tempfile
import venv
from importlib.util import find_spec
from itertools import islice, pairwise
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

import click

import whydoku

_EACH_PUZZLE = """
import sys
{setup}
for puzzle in open(sys.argv[1]).read().replace(".", "0").split():
    print(int(bool({finished})), flush=True)
"""
_XCOVER = """
import xcover
def count(puzzle):
    cells = [(i // 9, i % 9, d) for i, given in enumerate(puzzle) for d in "123456789" if given in ("0", d)]
    options = [[f"p{r}{c}", f"r{r}{d}", f"c{c}{d}", f"b{r // 3}{c // 3}{d}"] for r, c, d in cells]
    return sum(1 for _ in xcover.covers(options))
"""
_CP_SAT = """
from ortools.sat.python import cp_model
def solve(puzzle):
    model = cp_model.CpModel()
    cells = [model.new_int_var(int(given) or 1, int(given) or 9, "") for given in puzzle]
    for house in (lambda i: i // 9, lambda i: i % 9, lambda i: i // 27 * 3 + i % 9 // 3):
        for number in range(9):
            model.add_all_different(cell for i, cell in enumerate(cells) if house(i) == number)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    return solver.solve(model) == cp_model.OPTIMAL
"""
# name: (module, set-up, whether it finished the puzzle)
PEERS = {
    "hodoku-py": ("hodoku", "from hodoku import Solver\nsolver = Solver()", "solver.solve(puzzle).solved"),
    "dedoku": ("dedoku", "import dedoku", "dedoku.solve(puzzle).solved"),
    "xcover": ("xcover", _XCOVER, "count(puzzle) == 1"),
    "or-tools": ("ortools", _CP_SAT, "solve(puzzle)"),
}
RELEASE = "fb2620d"
JOBS = ("rate", "solve --no-prune", "solve", "complete")


class Timing(NamedTuple):
    total: float
    processor: float
    gaps: list[float]
    megabytes: float
    unfinished: int


def timed(command: list[str]) -> Timing:
    outside = command[0] != sys.executable  # or else the release would import this checkout
    began = perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, cwd=tempfile.gettempdir() if outside else None)
    stamps, unfinished = [], 0
    for line in process.stdout:
        stamps.append(perf_counter())
        unfinished += line == b"0\n" or (line.startswith(b"{") and b'"status": "solved"' not in line[:80])
    _, status, usage = os.wait4(process.pid, 0)
    if not stamps:
        raise SystemExit(f"{command} printed nothing and ended with status {status}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    gaps = [b - a for a, b in pairwise(stamps)] or [0.0]
    return Timing(perf_counter() - began, usage.ru_utime + usage.ru_stime, gaps, megabytes, unfinished)


def ours(job: str, file: Path, jobs: int = 1, python: str = sys.executable) -> list[str]:
    return [python, "-m", "whydoku", *job.split(), str(file), "--json", "--jobs", str(jobs)]


def installed(revision: str, folder: Path) -> str:
    """The interpreter of a new environment that has this revision."""
    venv.create(folder, with_pip=True)
    python = str(folder / ("Scripts" if os.name == "nt" else "bin") / "python")
    source = f"git+{Path(__file__).resolve().parents[1].as_uri()}@{revision}"
    subprocess.run([python, "-m", "pip", "install", "--quiet", source], check=True)
    return python


def compare(file: Path, count: int, only: tuple[str, ...], repeat: int) -> None:
    release = installed(RELEASE, file.with_name("release")) if not only or "release" in only else None
    commands = {}
    for job in JOBS:
        commands[job] = ours(job, file)
        if release:
            commands[f"{job} ({RELEASE})"] = ours(job, file, python=release)
    for name, (module, setup, finished) in PEERS.items():
        if find_spec(module) is None:
            click.echo(f"{name} is not installed")
        elif not only or name in only:
            commands[name] = [sys.executable, "-c", _EACH_PUZZLE.format(setup=setup, finished=finished), str(file)]
    rounds = [{name: timed(command) for name, command in commands.items()} for _ in range(repeat)]
    runs = {name: sorted((each[name] for each in rounds), key=lambda timing: timing.processor) for name in commands}
    timings = {name: each[len(each) // 2] for name, each in runs.items()}
    click.echo(f"{count} puzzles; the middle of {repeat} runs; times in ms a puzzle")
    click.echo(f"{'':27}{'mean':>9}{'median':>9}{'worst':>9}{'peak MB':>9}{'unsolved':>10}")
    for name, timing in timings.items():
        times = (timing.processor / count, median(timing.gaps), max(timing.gaps))
        columns = "".join(f"{seconds * 1000:9.2f}" for seconds in times)
        click.echo(f"{name:27}{columns}{timing.megabytes:9.0f}{timing.unfinished:10}")
    for job in JOBS if release else ():
        ratios = [each[f"{job} ({RELEASE})"].processor / each[job].processor for each in rounds]
        click.echo(f"{job}: {median(ratios):.2f} times as fast as {RELEASE} ({min(ratios):.2f} to {max(ratios):.2f})")


def scale(file: Path, count: int) -> None:
    tenth = file.with_name("tenth.txt")
    tenth.write_text("\n".join(file.read_text().split()[: count // 10]))
    small, one, two = (timed(ours("solve", *arguments)) for arguments in ((tenth, 1), (file, 1), (file, 2)))
    click.echo(f"{count // 10} puzzles: {small.total:.1f} s, {small.megabytes:.0f} MB")
    click.echo(
        f"{count} puzzles: {one.total:.1f} s, {one.megabytes:.0f} MB ({one.total / small.total:.1f} times as long)"
    )
    click.echo(f"with two jobs: {two.total:.1f} s ({one.total / two.total:.2f} times the throughput)")


@click.command(help=__doc__)
@click.argument("file", required=False)
@click.option("--limit", default=200, show_default=True, help="How many puzzles to read or generate.")
@click.option("--only", multiple=True, type=click.Choice([*PEERS, "release"]), help="Run only these others.")
@click.option("--repeat", default=1, show_default=True, help="How often to run them all, in turn.")
@click.option("--scaling", is_flag=True, help="Instead, compare two jobs with one, and all the puzzles with a tenth.")
def main(file: str | None, limit: int, only: tuple[str, ...], repeat: int, scaling: bool) -> None:
    if file:
        puzzles = [whydoku.show(puzzle, "line") for puzzle in islice(whydoku.read(file), limit)]
    else:
        puzzles = [made.puzzle for made in whydoku.generate(count=limit, seed=0)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "puzzles.txt")
        path.write_text("\n".join(puzzles) + "\n")
        if scaling:
            scale(path, len(puzzles))
        else:
            compare(path, len(puzzles), only, repeat)


if __name__ == "__main__":
    main()
