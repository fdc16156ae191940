"""Compares `se` with published ratings, and times `rate`.

python -m benchmarks.rating PATH [--limit N], where each line of PATH after a heading is a puzzle, a tab and its rating.
"""

import json
from argparse import ArgumentParser
from collections import Counter
from statistics import correlation
from time import process_time

from whydoku.api.loading import load
from whydoku.api.rate import rate
from whydoku.solving.rating.explainer import explainer_ratings
from whydoku.solving.survey import survey


def ranks(values: list[float]) -> list[float]:
    """Equal values share their mean rank."""
    rank_of, below = {}, 0
    for value, count in sorted(Counter(values).items()):
        rank_of[value] = below + (count + 1) / 2
        below += count
    return [rank_of[value] for value in values]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("path")
    parser.add_argument("--limit", type=int)
    parser.add_argument("--se-only", action="store_true", help="leave out the band and the hardest technique")
    options = parser.parse_args()
    with open(options.path) as file:
        rows = [line.split() for line in file][1:][: options.limit]

    published, ours = [float(rating) for _, rating in rows], []
    began = process_time()
    for puzzle, _ in rows:
        if options.se_only:
            ratings = explainer_ratings(survey(load(puzzle)).start)
            ours.append(ratings.whole if ratings else 0.0)
        else:
            ours.append(json.loads(json.dumps(rate(puzzle).to_json()))["se"])
    seconds = process_time() - began

    errors = [round(abs(mine - theirs), 1) for mine, theirs in zip(ours, published, strict=True)]
    print(f"{len(rows)} puzzles, {1000 * seconds / len(rows):.2f} ms of CPU each")
    print(f"rank correlation {correlation(ranks(ours), ranks(published)):.4f}")
    print(f"equal {errors.count(0) / len(rows):.2%}, within 0.2 {sum(e <= 0.2 for e in errors) / len(rows):.2%}")
    misses = Counter((theirs, mine) for mine, theirs in zip(ours, published, strict=True) if mine != theirs)
    print("published->ours:", ", ".join(f"{a}->{b} x{count}" for (a, b), count in misses.most_common(30)))


if __name__ == "__main__":
    main()
