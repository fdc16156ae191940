"""Reads, completes and solves a table of shared puzzles: python -m benchmarks.links FILE.tsv [--tier set] [ID ...]

The table has the columns id, tier, solution and link. Times are processor seconds, reading included.
"""

import argparse
import csv
from statistics import median
from time import process_time

import whydoku
from whydoku.grid import clock
from whydoku.grid.diagrams import _diagram
from whydoku.techniques.registry import technique_by_id


def is_trial(id: str) -> bool:
    technique = technique_by_id(id)
    return technique is None or technique.last_resort or technique.family == "forcing"


def measured(row: dict[str, str], job: str, timeout: float) -> tuple[float, str, int]:
    """(seconds, outcome, suppositions and nets)."""
    _diagram.cache_clear()
    start = process_time()
    [puzzle] = whydoku.read(row["link"])
    if job == "read":
        [again] = whydoku.read(whydoku.show(puzzle, "fpuzzles"))
        return process_time() - start, "done" if again == puzzle else "WRONG", 0
    if job == "complete":
        found = whydoku.complete(puzzle, timeout=timeout)
        wrong = row["solution"] and (
            found.status not in ("solved", "stuck") or found.solutions not in ([], [row["solution"]])
        )
        return process_time() - start, "WRONG" if wrong else "timeout" if found.status == "stuck" else "done", 0
    solved = whydoku.solve(puzzle, timeout=timeout)
    saved, seconds = solved.to_json(), process_time() - start
    trials = sum(is_trial(step.technique) for step in solved.steps)
    if solved.status == "stuck":
        return seconds, "timeout", trials
    if solved.rejected or solved.solution != (row["solution"] or solved.solution):
        return seconds, f"WRONG {solved.rejected}", trials
    return seconds, "searched" if solved.searched else "done" if whydoku.verify(saved).valid else "WRONG", trials


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table")
    parser.add_argument("ids", nargs="*")
    parser.add_argument("--tier", default="set")
    parser.add_argument("--job", choices=("read", "complete", "solve"), default="solve")
    parser.add_argument("--timeout", type=float, default=30)
    arguments = parser.parse_intermixed_args()
    with open(arguments.table, encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        chosen = [
            row for row in rows if row["id"] in arguments.ids or (not arguments.ids and row["tier"] == arguments.tier)
        ]
    clock.monotonic = process_time  # so that a busy machine does not cut the time limit short
    results = []
    for row in chosen:
        results.append(result := measured(row, arguments.job, arguments.timeout))
        print(f"{row['id']:7} {result[0]:6.2f} {result[1]:8} {result[2]:3}  {row.get('rules', '')}", flush=True)
    times, done = (
        [seconds for seconds, _, _ in results],
        [trials for _, outcome, trials in results if outcome == "done"],
    )
    print(f"{len(done)} of {len(results)} done, {done.count(0)} with no supposition or net")
    if arguments.job == "solve":  # a solve starts with the search that `complete` makes, so that needs no second run
        print(f"{sum(outcome in ('done', 'searched') for _, outcome, _ in results)} completed")
    print(f"median {median(times):.2f} s, slowest {max(times):.2f} s")


if __name__ == "__main__":
    main()
