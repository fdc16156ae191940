"""Regression cases in HoDoKu's library format: `:code:digits:grid:deleted:eliminations:placements:extra`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from whydoku.grid.bits import members
from whydoku.grid.errors import InputError
from whydoku.grid.formats.readers.library import read_candidates, read_position
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.validation.report import Report
from whydoku.solving.validation.trial import PositionTest, Teller
from whydoku.techniques.budget import BudgetSpent
from whydoku.techniques.registry import all_techniques

_TRIPLES = r"((?:\s*[1-9]{3})*\s*)"
_CASE = re.compile(rf":(\d+)(?:-(\w+))?:[^:]*:((?:\+?[0-9.]){{81}}):{_TRIPLES}:{_TRIPLES}:{_TRIPLES}(?::.*)?")


class LibraryCase(NamedTuple):
    line: int
    code: str
    must_fail: bool  # the technique must find no step here
    position: Puzzle
    eliminations: int
    placements: int


def read_cases(lines: Iterable[str]) -> Iterator[LibraryCase]:
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line.startswith("#"):
            continue
        match = _CASE.fullmatch(line)
        if match is None:
            raise InputError("validate.bad-case", line=number)
        code, variant, grid, deleted, *results = match.groups()
        eliminations, placements = map(read_candidates, results)
        if variant != "x" and not eliminations | placements:
            raise InputError("validate.empty-case", line=number)
        yield LibraryCase(number, code, variant == "x", read_position(grid, deleted), eliminations, placements)


def run_case(case: LibraryCase, tell: Teller) -> Report:
    """The steps of the techniques with the case's code must together give its result, each with an accepted proof."""
    techniques = [technique for technique in all_techniques() if case.code in technique.codes]
    report = Report(techniques[0].id if techniques else case.code)
    if not techniques:
        report.note("library", case.position, f"line {case.line}: no technique has this code")
        return report
    trial, proofs = PositionTest(case.position, tell), Report(report.technique)
    eliminations, placements = case.eliminations, case.placements
    for technique in techniques:
        with suppress(BudgetSpent):
            for step in technique.find(trial.state) if technique.applies(trial.state) else ():
                report.fired = 1
                # A case may list a placement as the candidates that it removes.
                removed = trial.state.live & ~trial.state.after(step.placements, step.eliminations).live
                if removed & eliminations or step.placements & placements:
                    trial.check_proof(technique, step, proofs)
                    eliminations &= ~removed
                    placements &= ~step.placements
                if not eliminations | placements:
                    break
    missing = ", ".join(case.position.layout.candidate_name[c] for c in members(eliminations | placements))
    if case.must_fail:
        fault = "it finds a step, and must not" if report.fired else None
    else:
        fault = f"no step settles {missing}" if missing else next((f.detail for f in proofs.failures), None)
    report.note("library", case.position, fault and f"line {case.line}: {fault}")
    return report
