"""Why a puzzle has no solution or several, as the results of the library functions hold it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from whydoku.api.results import explained
from whydoku.explain.diagnosis import tell_conflict, tell_dead_end, tell_doubt
from whydoku.explain.markup import plain
from whydoku.explain.outcome import why_multiple, why_unsolvable, with_caution
from whydoku.explain.words import words_for
from whydoku.grid.clock import OutOfTime
from whydoku.grid.formats.description import describe
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.hints.diagnosis import Conflict, Doubt, find_conflict, find_doubt
from whydoku.solving.survey import SolutionCount
from whydoku.techniques.registry import Technique


@dataclass(frozen=True)
class Diagnosis:
    """`status` is "unsolvable" with a `conflict`, or "multiple" with a `doubt`. Out of time, it has neither."""

    status: str
    reason: str
    conflict: dict[str, Any] | None = None
    doubt: dict[str, Any] | None = None
    finding: Conflict | Doubt | None = field(default=None, repr=False, compare=False)


def diagnose(puzzle: Puzzle, surveyed: SolutionCount, techniques: Sequence[Technique], lang: str) -> Diagnosis:
    """For a puzzle that does not have exactly one solution."""
    found, words = _diagnosed(puzzle, surveyed, techniques, lang), words_for(puzzle.layout, lang)
    return replace(found, reason=with_caution(found.reason, words))


def _diagnosed(puzzle: Puzzle, surveyed: SolutionCount, techniques: Sequence[Technique], lang: str) -> Diagnosis:
    layout, words = puzzle.layout, words_for(puzzle.layout, lang)
    try:
        finding = find_doubt(surveyed) if surveyed.solutions else find_conflict(puzzle, techniques)
    except OutOfTime:
        if surveyed.solutions:
            return Diagnosis("multiple", plain(why_multiple(surveyed.solutions, words)))
        return Diagnosis("unsolvable", plain(why_unsolvable(puzzle, words)))
    if isinstance(finding, Doubt):
        doubt = {
            "cells": [layout.cell_names[cell] for cell in finding.cells],
            "all_cells": finding.settled,
            "count": len(finding.solutions),
            "all_counted": not finding.more,
        }
        return Diagnosis("multiple", plain(tell_doubt(finding, words)), doubt=doubt, finding=finding)
    culprits = finding.culprits
    conflict = {
        "entries": list(map(list, layout.pairs(culprits.givens | culprits.entries))),
        "removed": list(map(list, layout.pairs(culprits.removed))),
        "clues": list(map(str, finding.rules)),
        "suspects": list(map(list, layout.pairs(finding.suspects))),
        "minimal": finding.minimal,
        "puzzle": describe(finding.basis),
        "steps": [explained(checked, finding.basis, lang).to_json() for checked in finding.steps],
        "text": plain(tell_dead_end(finding, words) or tell_conflict(finding, words)),
    }
    return Diagnosis("unsolvable", plain(tell_conflict(finding, words)), conflict=conflict, finding=finding)
