"""From the checks' counts to an answer: failed with a counterexample, unproved, passed or untested."""

from random import Random
from typing import NamedTuple

from whydoku.solving.validation.counterexamples import Counterexample, Hunt
from whydoku.solving.validation.gaps import Gap, gap_in
from whydoku.solving.validation.report import CHECKS, Failure, Report
from whydoku.solving.validation.shrink import SHRINKABLE, shrink
from whydoku.solving.validation.trial import Teller
from whydoku.techniques.registry import Technique, technique_by_id

_CHANGES_PER_POSITION = 15  # so that one setting says how hard to try
_THIN = 20  # positions in which it fired


class Judgement(NamedTuple):
    technique: Technique | None
    status: str
    failures: list[Failure]  # every failed case of a library; else one for each check, made small
    counterexample: Counterexample | None = None
    gap: Gap | None = None
    warnings: tuple[str, ...] = ()  # keys in the catalogue


def judged(report: Report, positions: int, rng: Random, tell: Teller) -> Judgement:
    """It also brings the report up to date with what the search for a counterexample finds."""
    technique = technique_by_id(report.technique)
    if technique is None or report.passed["library"] or report.failed["library"]:
        return Judgement(technique, "failed" if report.failed else "passed", report.failures)
    # An idea is not false for overlooking some of its instances.
    warnings = ["one-sided"] if technique.claims and report.failed.pop("symmetry", 0) else []
    first = {failure.check: failure for failure in reversed(report.failures) if report.failed[failure.check]}
    found = gap = None
    if report.failed["soundness"] or report.failed["proofs"] or not technique.built_in:
        instances = [instance.position for instance in report.instances]
        found = Hunt(technique, rng).run(instances, _CHANGES_PER_POSITION * positions)
    if found:
        report.failed["soundness"] = report.failed["soundness"] or 1
        first["soundness"] = Failure("soundness", "", found.position)
    if technique.claims and "soundness" in first:
        first.pop("proofs", None)  # what is false has no proof
    elif technique.claims and "proofs" in first:
        gap = gap_in(technique, first["proofs"].position)
    told = {"soundness": found, "proofs": gap}
    failures = [
        shrink(technique, first[check], tell) if check in SHRINKABLE and not told.get(check) else first[check]
        for check in CHECKS
        if check in first
    ]
    status = _status(report)
    if status != "failed" and report.fired < _THIN:
        warnings.append("thin")
    return Judgement(technique, status, failures, found, gap, tuple(warnings))


def _status(report: Report) -> str:
    if report.failed.keys() - {"proofs"}:
        return "failed"
    if report.failed:
        return "unproved"
    return "passed" if report.fired else "untested"
