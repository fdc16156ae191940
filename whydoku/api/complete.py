import sys
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any

from whydoku.api.arguments import type_checked
from whydoku.api.loading import Source, load
from whydoku.api.results import filling, record
from whydoku.explain.markup import plain
from whydoku.explain.outcome import why_multiple, why_unsolvable, with_caution
from whydoku.explain.words import words_for
from whydoku.grid.clock import OutOfTime, time_limit
from whydoku.grid.errors import InputError
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules.remark import warnings_for
from whydoku.search.completion import search

if TYPE_CHECKING:
    from whydoku.search.first_fail import FirstFailSearch, TreeNode

_ENOUGH_TO_TELL = 2
_MOST_DRAWN = 1_000
_MORE_THAN_ANY_SEARCH = sys.maxsize  # the largest limit that a kernel takes


@dataclass(frozen=True)
class SearchTree:
    """How many nodes there are of each kind, and the first thousand in the order visited."""

    choices: int
    failures: int
    solutions: int
    nodes: "list[TreeNode]"

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"nodes": [node._asdict() for node in self.nodes]}


@dataclass(frozen=True)
class Completion:
    """`count` is the number of solutions found. It is the number that there are only if `exhausted`."""

    status: str
    reason: str | None
    count: int
    exhausted: bool
    nodes: int
    solutions: list[str | dict[str, int]]
    _masks: list[int] = field(repr=False, compare=False)
    tree: SearchTree | None = field(default=None, repr=False)
    warnings: list[str] | None = None  # as for a solve

    def to_json(self) -> dict[str, Any]:
        keys = {key: value for key, value in vars(self).items() if not key.startswith("_")}
        return record(**keys | {"tree": self.tree and self.tree.to_json()})


@type_checked
def complete(
    puzzle: Source,
    *,
    count: bool = False,
    limit: int | None = None,
    tree: bool = False,
    timeout: float | None = None,
    lang: str = "en",
) -> Completion:
    """Searches without explaining.

    It lists up to `limit` solutions, by default two. With `count` it counts them all, or up to `limit`, and lists two.
    With `tree` it follows the textbook rules of first-fail search, to the end or to `limit`, and records the tree.
    """
    puzzle = load(puzzle)
    words = words_for(puzzle.layout, lang)
    if limit is not None and limit < 1:
        raise InputError("usage.positive", name="limit")
    if puzzle.clashes():
        warnings = warnings_for(puzzle.layout.rules, "unsolvable")
        return Completion("unsolvable", plain(why_unsolvable(puzzle, words)), 0, True, 0, [], [], None, warnings)
    limit = limit and min(limit, _MORE_THAN_ANY_SEARCH)
    stop_at = limit or (None if count or tree else _ENOUGH_TO_TELL)
    listed = min(stop_at or _ENOUGH_TO_TELL, _ENOUGH_TO_TELL) if count else limit or _ENOUGH_TO_TELL
    recording = _recording_search(puzzle) if tree else None
    running, found, timed_out = recording or search(puzzle.start()), [], False
    try:
        with time_limit(timeout):
            # Even a limit of 1 looks for a second solution, so that the status is true.
            for solution in islice(running.solutions(), max(listed, _ENOUGH_TO_TELL)):
                found.append(solution)
            if (count or tree) and stop_at != 1:
                running.count(stop_at)
    except OutOfTime:
        timed_out = True
    reason: str | None
    if timed_out:
        status, reason = "stuck", words.say("outcome.out-of-time")
    elif len(found) > 1:
        status, reason = "multiple", plain(why_multiple(found, words))
    else:
        status, reason = ("solved", None) if found else ("unsolvable", plain(why_unsolvable(puzzle, words)))
    reason = with_caution(reason, words) if reason and not timed_out else reason
    exhausted = not timed_out and (stop_at is None or running.found < max(stop_at, _ENOUGH_TO_TELL))
    solutions = [filling(puzzle.layout, solution) for solution in found[:listed]]
    total = min(running.found, stop_at or running.found)
    drawn = _tree_of(recording) if recording else None
    return Completion(
        status,
        reason,
        total,
        exhausted,
        running.nodes,
        solutions,
        found[:listed],
        drawn,
        warnings_for(puzzle.layout.rules, status),
    )


def _recording_search(puzzle: Puzzle) -> "FirstFailSearch":
    from whydoku.search.first_fail import FirstFailSearch

    return FirstFailSearch(puzzle.start(), plain=True, recorded=_MOST_DRAWN)


def _tree_of(search: "FirstFailSearch") -> SearchTree:
    return SearchTree(search.outcomes["choice"], search.outcomes["failure"], search.found, search.tree)
