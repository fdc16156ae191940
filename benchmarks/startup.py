"""The whole `hint` process against `python -c "import rich.console"`, and the speed of the readers.

python -m benchmarks.startup [PUZZLES] [--limit N]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice
from random import Random

from whydoku.api.loading import read
from whydoku.grid.formats.readers import read_records
from whydoku.grid.formats.writers import write_library, write_line
from whydoku.solving.generation.minimal_puzzles import random_puzzle
from whydoku.solving.paths.walk import after_singles

RECORDS = 20_000


def process_seconds(*arguments: str) -> tuple[float, float]:
    """Wall and CPU time, each the best of three runs."""
    runs = []
    for _ in range(3):
        started = time.perf_counter()
        child = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            sys.exit(f"failed: {' '.join(arguments)}")
        runs.append((time.perf_counter() - started, usage.ru_utime + usage.ru_stime))
    return min(wall for wall, _ in runs), min(cpu for _, cpu in runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", nargs="?", help="by default, random minimal puzzles")
    parser.add_argument("--limit", type=int, default=20)
    options = parser.parse_args()
    source = read(options.puzzles) if options.puzzles else (random_puzzle(Random(seed)) for seed in range(10**6))
    puzzles = list(islice(source, options.limit))
    stalled = [puzzle.at(state) for puzzle in puzzles if not (state := after_singles(puzzle.start())).solved]
    baseline = ("-c", "import rich.console")
    print(f"import rich.console: {process_seconds(*baseline)[0] * 1000:.0f} ms")
    for name, positions in (("from the givens", puzzles), ("where singles run out", stalled)):
        # Each is timed beside its own baseline, because the machine's speed drifts.
        times = [
            (process_seconds("-m", "whydoku", "hint", write_library(position)), process_seconds(*baseline))
            for position in positions
        ]
        for column, clock in enumerate(("wall", "CPU") if times else ()):
            ratios = [ours[column] / theirs[column] for ours, theirs in times]
            print(f"{name} ({len(times)}), {clock}: median {statistics.median(ratios):.2f}x, worst {max(ratios):.2f}x")

    line = write_line(puzzles[0]).replace(".", "0")
    shapes = {"81 characters": [line], "nine rows": [*(" ".join(line[top : top + 9]) for top in range(0, 81, 9)), ""]}
    for name, lines in shapes.items():
        started = time.process_time()
        count = sum(1 for _ in read_records(lines * RECORDS))
        print(f"reading {name}: {count / (time.process_time() - started):,.0f} puzzles a second")


if __name__ == "__main__":
    # An installed package has its bytecode compiled. A checkout may not, so both sides get a cache.
    with tempfile.TemporaryDirectory() as cache:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = cache
        main()
