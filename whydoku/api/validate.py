import json
import os
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, fields
from functools import partial
from random import Random
from typing import Any, TypeVar

from whydoku.api.arguments import type_checked
from whydoku.api.loading import Source, read
from whydoku.api.results import filling, record
from whydoku.explain import validation as told
from whydoku.explain.catalogue import LANGUAGES, catalogue
from whydoku.explain.document.blocks import Block, Heading, Item, Paragraph
from whydoku.explain.markup import clean, plain
from whydoku.explain.narrate import narrate
from whydoku.grid.errors import InputError
from whydoku.grid.formats.description import describe
from whydoku.grid.formats.sources import file_lines
from whydoku.grid.formats.writers import WRITERS
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.solving.batch import Lost, ordered_map
from whydoku.solving.validation import suite
from whydoku.solving.validation.judgement import Judgement, judged
from whydoku.solving.validation.library import LibraryCase, read_cases, run_case
from whydoku.solving.validation.report import CHECKS, Report
from whydoku.solving.validation.worth import Worth
from whydoku.techniques.registry import Names, Technique, select
from whydoku.techniques.step import Step

R = TypeVar("R")

DEFAULT_POSITIONS = 100


@dataclass(frozen=True)
class Validation:
    """`status` is "passed", "failed", "unproved" (no counterexample, no proof) or "untested" (it never fired)."""

    technique: str
    status: str
    passed: int  # checks
    failed: int
    fired: int  # positions
    budget_spent: int
    checks: dict[str, dict[str, int]]
    failures: list[dict[str, str]]  # each has `check`, `detail`, and a `position` to paste
    counterexample: dict[str, Any] | None = None
    missing: dict[str, Any] | None = None  # what a conjecture's conclusion also needs
    worth: dict[str, Any] | None = None
    warnings: list[str] = field(default_factory=list)
    _blocks: list[Block] = field(default_factory=list, repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        return record(**{each.name: getattr(self, each.name) for each in fields(self) if each.repr})


@type_checked
def validate(
    library: str | os.PathLike[str] | None = None,
    *,
    techniques: Names = None,
    without: Names = None,
    positions: int = DEFAULT_POSITIONS,
    seed: int = 0,
    on: Source | None = None,
    worth: bool | None = None,
    jobs: int | None = 1,
    progress: Callable[[int, int], None] | None = None,
    lang: str = "en",
) -> list[Validation]:
    """Tests techniques on their examples and on random positions, or on the cases in a file in HoDoKu's format.

    They are also tested `on` the puzzles of a source. What each is `worth` is by default measured only for plugins.
    `progress` is called with the pieces of work done and their total.
    """
    catalogue(lang)
    # `without` takes families whole, which is how they are to be tested.
    left_out = select("all", techniques) if techniques is not None else ()
    chosen = [technique for technique in select("all", without) if technique not in left_out]
    run = partial(_results, jobs=jobs, progress=progress)
    if library is not None and on is not None:
        raise InputError("validate.on-library")
    own = [] if on is None else list(read(on))
    if library is None:
        reports, tasks = {each.id: Report(each.id) for each in chosen}, suite.tasks(chosen, positions, seed, own, _tell)
    else:
        filtered = techniques is not None or without is not None
        reports, tasks = {}, [partial(_run_case, case) for case in _cases(library, chosen if filtered else None)]
    with closing(run(tasks)) as pieces:
        for parts in pieces:
            for part in parts:
                reports.setdefault(part.technique, Report(part.technique)).merge(part)
            if library is None and all(report.refuted for report in reports.values()):
                break
    results = []
    for report in reports.values():
        judgement, measured = judged(report, positions, Random(f"hunt:{seed}"), _tell), None
        plugin = judgement.technique is not None and not judgement.technique.built_in
        if library is None and judgement.status in ("passed", "unproved") and (plugin if worth is None else worth):
            measured = Worth()
            for each in run(suite.worth_tasks(report.technique, own or range(positions), seed)):
                measured.merge(each)
        # In a run of the whole catalogue, every rare pattern would have its warning.
        warn = library is None and (plugin or len(chosen) <= suite.FEW)
        results.append(_summary(report, judgement, measured, bool(own), warn, lang))
    return results


def _cases(library: str | os.PathLike[str], chosen: Sequence[Technique] | None) -> list[LibraryCase]:
    cases = list(read_cases(file_lines(os.fspath(library))))
    if chosen is not None:
        cases = [case for case in cases if any(case.code in technique.codes for technique in chosen)]
    if not cases:
        raise InputError("validate.no-cases")
    return cases


def _results(
    tasks: Sequence[Callable[[], R]], jobs: int | None, progress: Callable[[int, int], None] | None
) -> Generator[R, None, None]:
    with closing(ordered_map(_call, tasks, jobs=jobs)) as results:
        for done, result in enumerate(results, 1):
            if isinstance(result, Lost):
                raise RuntimeError(f"a piece of the validation was lost: {result.cause}")
            yield result
            if progress:
                progress(done, len(tasks))


def _call(task: Callable[[], R]) -> R:
    return task()


def _run_case(case: LibraryCase) -> list[Report]:
    return [run_case(case, _tell)]


def _tell(step: Step, state: State) -> None:
    for lang in LANGUAGES:
        story = narrate(step, state, lang)
        story.picture()
        if not story.beats or not story.text():
            raise ValueError(f"the explanation in {lang} is empty")


def _summary(report: Report, judgement: Judgement, worth: Worth | None, own: bool, warn: bool, lang: str) -> Validation:
    say, name = catalogue(lang), report.technique
    blocks, failures = _failures(judgement, name, lang)
    if worth and worth.puzzles:
        text = told.worth_text(worth, lang, own_puzzles=own)
        blocks += [Heading(say("validate.worth.title", technique=name)), Paragraph(text)]
    warnings = [say(f"validate.{key}", fired=report.fired) for key in judgement.warnings if warn]
    blocks += [Paragraph(say("validate.warning", technique=name, warning=warning)) for warning in warnings]
    checks = {
        check: {"passed": report.passed[check], "failed": report.failed[check]}
        for check in CHECKS
        if report.passed[check] or report.failed[check]
    }
    return Validation(
        name,
        judgement.status,
        report.passed.total(),
        report.failed.total(),
        report.fired,
        report.budget_spent,
        checks,
        failures,
        _counterexample(judgement),
        _missing(judgement),
        _worth(worth) if worth else None,
        warnings,
        blocks,
    )


def _failures(judgement: Judgement, name: str, lang: str) -> tuple[list[Block], list[dict[str, str]]]:
    say, blocks, failures = catalogue(lang), list[Block](), []
    if judgement.status == "unproved":
        blocks += [Heading(say("validate.unproved", technique=name)), Paragraph(say("validate.no-counterexample"))]
    for check, detail, position in judgement.failures:
        if check == "soundness" and (found := judgement.counterexample):
            blocks += [Heading(say("validate.refuted", technique=name)), *told.counterexample_blocks(found, lang)]
            blocks.append(Paragraph(say("validate.paste")))
            detail = plain(told.counterexample_text(found, lang))
        elif check == "proofs" and judgement.gap:
            blocks += [*told.gap_blocks(judgement.gap, lang), Paragraph(say("validate.paste"))]
            detail = plain(told.gap_text(judgement.gap, lang))
        else:
            blocks.append(Paragraph(say("validate.failure", technique=name, detail=clean(detail))))
        blocks.append(Item(" ", clean(_one_line(position)), whole=True))
        failures.append({"check": check, "detail": detail, "position": _one_line(position)})
    return blocks, failures


def _counterexample(judgement: Judgement) -> dict[str, Any] | None:
    if (found := judgement.counterexample) is None:
        return None
    layout = found.state.layout
    return {
        "position": _one_line(found.position),
        "placements": list(map(list, layout.pairs(found.step.placements))),
        "eliminations": list(map(list, layout.pairs(found.step.eliminations))),
        "lost": list(layout.pairs(found.lost)[0]),
        "solution": filling(layout, found.solution),
        "only_with_several_solutions": not found.unique,
    }


def _worth(worth: Worth) -> dict[str, Any]:
    tallies = {"given_by": dict(worth.given_by.most_common()), "easiest": dict(worth.easiest.most_common())}
    return vars(worth) | tallies | {"closest": worth.closest}


def _missing(judgement: Judgement) -> dict[str, Any] | None:
    gap = judgement.gap
    return gap and {"kind": gap.lacks, "uses": [gap.state.layout.unit_name[unit] for unit in gap.units]}


def _one_line(position: Puzzle) -> str:
    if "classic" in position.layout.features:
        return WRITERS["library"](position)
    return json.dumps(describe(position), ensure_ascii=False, separators=(",", ":"))
