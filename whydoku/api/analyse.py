from dataclasses import dataclass, field
from typing import Any

from whydoku.api.arguments import type_checked
from whydoku.api.loading import Source, load
from whydoku.api.results import record
from whydoku.explain.markup import plain
from whydoku.explain.rules import missing_rule, rule_name
from whydoku.explain.words import Words, words_for
from whydoku.grid.bits import members
from whydoku.grid.clock import time_limit
from whydoku.grid.errors import InputError
from whydoku.grid.rules.remark import warnings_for
from whydoku.solving.analysis import Findings, analysed

DEFAULT_LIMIT = 10_000


@dataclass(frozen=True)
class Analysis:
    """`count` is the number of solutions if `exhausted`, and otherwise the number found.

    `candidates` has for each cell the values that it takes in some solution. `redundant` names the givens ("r1c5=3")
    and the rules ("thermo2") that could each go, though perhaps not together. Out of time, it is not `finished`.
    """

    status: str
    count: int
    exhausted: bool
    finished: bool
    candidates: dict[str, list[int]] | None = field(repr=False)
    redundant: list[str]
    undecided: list[str]  # rules that may or may not be redundant, where the solutions are too many to compare
    text: str = field(repr=False)
    _findings: Findings = field(repr=False, compare=False)
    warnings: list[str] | None = None  # as for a solve

    def to_json(self) -> dict[str, Any]:
        return record(**{key: value for key, value in vars(self).items() if not key.startswith("_")})


@type_checked
def analyse(puzzle: Source, *, limit: int = DEFAULT_LIMIT, timeout: float | None = None, lang: str = "en") -> Analysis:
    """A setter's report, by search: the solutions (up to `limit`), what each cell can be, and what is redundant."""
    puzzle = load(puzzle)
    layout, words = puzzle.layout, words_for(puzzle.layout, lang)
    if limit is None or limit < 1:
        raise InputError("usage.positive", name="limit")
    with time_limit(timeout):
        found = analysed(puzzle, limit)
    count, possible = len(found.solutions), found.possible
    several = count > 1 or (count == limit and not found.exhausted)
    status = "multiple" if several else "stuck" if not found.exhausted else "solved" if count else "unsolvable"
    candidates = None
    if possible is not None:
        candidates = {
            name: layout.values_of(possible & layout.unit_mask[c]) for c, name in enumerate(layout.cell_names)
        }
    redundant = [layout.candidate_name[given] for given in members(found.spare_givens)] + list(
        map(str, found.spare_rules)
    )
    undecided, text = list(map(str, found.undecided)), plain("\n".join(_report(found, status, words)))
    warnings = warnings_for(layout.rules, status)
    return Analysis(
        status, count, found.exhausted, found.finished, candidates, redundant, undecided, text, found, warnings
    )


def _report(found: Findings, status: str, words: Words) -> list[str]:
    say, layout, count = words.say, words.layout, len(found.solutions)
    lines = [say.counted("analyse.count", count) if found.exhausted else say("analyse.at-least", count=count)]
    if status != "solved" and (caution := missing_rule(words)):
        lines.append(caution)
    if status == "multiple" and found.possible:
        fixed = sum((found.possible & layout.unit_mask[cell]).bit_count() == 1 for cell in range(layout.cell_count))
        lines.append(say("analyse.fixed", count=fixed, cells=layout.cell_count))
    givens = [
        say("forcing.digit-in", digit=words.digits(1 << c), cell=words.cells(1 << c))
        for c in members(found.spare_givens)
    ]
    if spare := givens + [rule_name(words, id) for id in found.spare_rules]:
        lines.append(say.counted("analyse.redundant", len(spare), things=words.listed(spare)))
    elif found.finished and count and not found.undecided:
        lines.append(say("analyse.all-needed"))
    if found.undecided:
        lines.append(say("analyse.undecided", things=words.listed(rule_name(words, id) for id in found.undecided)))
    return lines if found.finished else [*lines, say("analyse.unfinished")]
