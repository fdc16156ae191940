"""How well and how fast pictures are read: rendered ones in held-out fonts, or a folder of real ones.

python -m benchmarks.pictures [--count N] [--seed N]
python -m benchmarks.pictures FOLDER    # its labels.tsv has the columns `file` and `digits`
"""

import argparse
import csv
import json
import os
import statistics
import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from tools.pictures.glyphs import HELD_OUT, families
from tools.pictures.scenes import photo, screenshot
from whydoku.grid.errors import InputError
from whydoku.grid.formats.pictures.recognition import recognised


def labelled(folder: Path) -> None:
    """Each picture goes through the whole command, as a process."""
    tallies, seconds = defaultdict(Counter), []
    with open(folder / "labels.tsv", encoding="utf-8") as labels:
        rows = list(csv.DictReader(labels, delimiter="\t"))
    for row in rows:
        started = time.perf_counter(), sum(os.times()[2:4])
        command = [sys.executable, "-m", "whydoku", "hint", "--json", folder / row["file"]]
        result = json.loads(subprocess.run(command, capture_output=True).stdout)
        seconds.append((time.perf_counter() - started[0], sum(os.times()[2:4]) - started[1]))
        tally, read = tallies[Path(row["file"]).parent.name], result.get("picture")
        tally["pictures"] += 1
        if read is None:
            tally["refused"] += 1
            print(f"{row['file']}: {result['reason']}")
            continue
        wrong = [name for name, a, b in zip(read["cells"], read["digits"], row["digits"], strict=True) if a != b]
        tally["right"] += not wrong
        tally["misread without a warning"] += bool(wrong) and not read["warnings"]
        tally["wrong cells not marked doubtful"] += len({*wrong} - {*read["doubtful"]})
        tally["doubtful cells"] += len(read["doubtful"])
        if wrong or read["doubtful"] or read["unread"]:
            print(f"{row['file']}: wrong {wrong}, doubtful {read['doubtful']}, unread {read['unread']}")
    for kind, tally in tallies.items():
        print(f"{kind}: " + ", ".join(f"{name} {count}" for name, count in tally.items()))
    for clock, times in zip(("wall", "CPU"), zip(*seconds, strict=True), strict=True):
        print(f"the whole `hint` process, {clock}: median {statistics.median(times):.2f} s, worst {max(times):.2f} s")


def rendered(seeds: range) -> None:
    """A picture that is refused counts as wrong in every cell."""
    fonts = families(HELD_OUT)
    print(f"{len(fonts)} held-out families, of {len(HELD_OUT.split()) + 1}")
    for scene in (screenshot, photo):
        scores = defaultdict(list)
        for seed in seeds:
            board = scene(seed, fonts)
            truth = board.position
            try:
                reading = recognised(board.pixels)
            except InputError as error:
                reading = None
                print(f"{scene.__name__} {seed}: {error.key}")
            scores["pictures read"].append(bool(reading))
            scores["pictures with rules or grids reported that are not there"].append(bool(reading and reading.unread))
            for at, cell in enumerate(reading._cells if reading else [None] * 81):
                digit = bool(cell) and cell.digit == truth.digits[at]
                marks = bool(cell) and list(cell.marks) == truth.marks[at]
                scores["cells with the right large digit, or none"].append(digit)
                scores["cells with exactly the right marks, or none"].append(marks)
                if truth.marks[at]:
                    scores["  among those that have marks"].append(marks)
                if cell:
                    kind = "right" if digit and marks else "wrong"
                    scores[f"{kind} cells marked doubtful"].append(cell.doubtful)
                if cell and truth.digits[at] and at not in truth.entries:
                    scores["givens taken for entries"].append(cell.entry)
                if cell and at in truth.entries and board.theme.shows_entries:
                    scores["entries told, where the theme shows them"].append(cell.entry)
        print(f"{scene.__name__}s:")
        for name, each in scores.items():
            print(f"  {name}: {sum(each)} of {len(each)}, {statistics.fmean(each):.2%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=10_000)
    options = parser.parse_args()
    if options.folder:
        labelled(options.folder)
    else:
        rendered(range(options.seed, options.seed + options.count))


if __name__ == "__main__":
    main()
