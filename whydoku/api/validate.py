import json
import os
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from whydoku.api.arguments import type_checked
from whydoku.api.results import record
from whydoku.explain.catalogue import LANGUAGES
from whydoku.explain.narrate import narrate
from whydoku.grid.errors import InputError
from whydoku.grid.formats.description import describe
from whydoku.grid.formats.sources import file_lines
from whydoku.grid.formats.writers import WRITERS
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.solving.batch import Lost, ordered_map
from whydoku.solving.validation.library import LibraryCase, read_cases, run_case
from whydoku.solving.validation.report import CHECKS, Failure, Report
from whydoku.solving.validation.shrink import SHRINKABLE, shrink
from whydoku.solving.validation.suite import run_examples, run_position
from whydoku.techniques.registry import Names, select, technique_by_id
from whydoku.techniques.step import Step

DEFAULT_POSITIONS = 100


@dataclass(frozen=True)
class Validation:
    """`status` is "passed", "failed", or "untested" for a technique that never fired. The rest count checks."""

    technique: str
    status: str
    passed: int
    failed: int
    fired: int
    budget_spent: int
    checks: dict[str, dict[str, int]]
    failures: list[dict[str, str]]  # each has `check`, `detail`, and a `position` to paste

    def to_json(self) -> dict[str, Any]:
        return record(**asdict(self))


@type_checked
def validate(
    library: str | os.PathLike[str] | None = None,
    *,
    techniques: Names = None,
    without: Names = None,
    positions: int = DEFAULT_POSITIONS,
    seed: int = 0,
    jobs: int | None = 1,
    progress: Callable[[int, int], None] | None = None,
) -> list[Validation]:
    """Tests techniques on their examples and on random positions, or on the cases in a file in HoDoKu's format.

    `progress` is called with the pieces of work done and their total.
    """
    # `without` takes families whole, which is how they are to be tested.
    left_out = select("all", techniques) if techniques is not None else ()
    chosen = [technique for technique in select("all", without) if technique not in left_out]
    ids = [technique.id for technique in chosen]
    tasks: list[Callable[[], list[Report]]]
    if library is None:
        reports = {id: Report(id) for id in ids}
        tasks = [partial(run_examples, id, _tell) for id in ids]
        tasks += [partial(run_position, index, seed, ids, _tell) for index in range(positions)]
    else:
        reports, cases = {}, list(read_cases(file_lines(os.fspath(library))))
        if techniques is not None or without is not None:
            cases = [case for case in cases if any(case.code in technique.codes for technique in chosen)]
        if not cases:
            raise InputError("validate.no-cases")
        tasks = [partial(_run_case, case) for case in cases]
    for done, parts in enumerate(ordered_map(_call, tasks, jobs=jobs), 1):
        if isinstance(parts, Lost):
            raise RuntimeError(f"a piece of the validation was lost: {parts.cause}")
        for part in parts:
            reports.setdefault(part.technique, Report(part.technique)).merge(part)
        if progress:
            progress(done, len(tasks))
    return [_summary(report) for report in reports.values()]


def _call(task: Callable[[], list[Report]]) -> list[Report]:
    return task()


def _run_case(case: LibraryCase) -> list[Report]:
    return [run_case(case, _tell)]


def _tell(step: Step, state: State) -> None:
    for lang in LANGUAGES:
        story = narrate(step, state, lang)
        story.picture()
        if not story.beats or not story.text():
            raise ValueError(f"the explanation in {lang} is empty")


def _summary(report: Report) -> Validation:
    passed, failed = report.passed.total(), report.failed.total()
    status = "failed" if failed else "passed" if report.fired or report.passed["library"] else "untested"
    checks = {
        check: {"passed": report.passed[check], "failed": report.failed[check]}
        for check in CHECKS
        if report.passed[check] or report.failed[check]
    }
    failures = [
        {"check": failure.check, "detail": failure.detail, "position": _one_line(failure.position)}
        for failure in _worth_showing(report)
    ]
    return Validation(report.technique, status, passed, failed, report.fired, report.budget_spent, checks, failures)


def _worth_showing(report: Report) -> list[Failure]:
    """Every failed case of a library; else the first failure of each check, shrunk where it can be."""
    technique = technique_by_id(report.technique)
    if technique is None or report.failed["library"]:
        return report.failures
    first = {failure.check: failure for failure in reversed(report.failures)}
    return [shrink(technique, f, _tell) if f.check in SHRINKABLE else f for check in CHECKS if (f := first.get(check))]


def _one_line(position: Puzzle) -> str:
    if "classic" in position.layout.features:
        return WRITERS["library"](position)
    return json.dumps(describe(position), ensure_ascii=False, separators=(",", ":"))
