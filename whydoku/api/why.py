from dataclasses import dataclass, field, replace
from typing import Any

from whydoku.api.arguments import type_checked
from whydoku.api.diagnosis import Diagnosis, diagnose
from whydoku.api.hint import level_number
from whydoku.api.loading import Source
from whydoku.api.position import load_marked
from whydoku.api.results import ExplainedStep, explained, filling, record, stories
from whydoku.explain.chain_verdict import tell_chain
from whydoku.explain.markup import plain
from whydoku.explain.nudges import STEP, nudge
from whydoku.explain.verdict import tell_closing, tell_verdict
from whydoku.explain.words import words_for
from whydoku.grid.clock import OutOfTime, time_limit
from whydoku.grid.formats.chain_notation import is_chain, read_chain
from whydoku.grid.formats.claims import Claim, Fact, Match, is_facts, read_claim, read_facts, read_match
from whydoku.grid.formats.description import describe
from whydoku.grid.layout import Layout
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.hints.claims import Judgement, judge, weigh
from whydoku.solving.hints.links import ChainCheck, check_chain
from whydoku.techniques.registry import Names, select


@dataclass(frozen=True)
class Why:
    """`holds` is None if solutions differ on the claim, if there is none, or if the time ran out.

    `status` is then "multiple", "unsolvable" or "stuck". `steps` prove the claim or its opposite, starting from
    `puzzle`. If `searched`, the answer came from search and has no steps. For a chain, `holds` is about its
    conclusion, and `valid` says whether the chain shows it.
    """

    puzzle: Puzzle = field(repr=False)
    holds: bool | None
    text: str
    status: str | None = None
    searched: bool = False
    steps: list[ExplainedStep] = field(default_factory=list, repr=False)
    _judgement: Judgement | None = field(default=None, repr=False, compare=False)
    _diagnosis: Diagnosis | None = field(default=None, repr=False, compare=False)
    level: int = STEP
    valid: bool | None = None
    _chain: ChainCheck | None = field(default=None, repr=False, compare=False)
    _tinted: str = field(default="", repr=False, compare=False)

    @property
    def reason(self) -> str | None:
        return self.text if self.status or self._chain else None

    @property
    def solutions(self) -> list[str | dict[str, int]]:
        """Where solutions differ: one in which the claim holds, and one in which it does not."""
        differing = self._judgement.solutions if self._judgement else []
        return [filling(self.puzzle.layout, solution) for solution in differing]

    @property
    def conflict(self) -> dict[str, Any] | None:
        return self._diagnosis.conflict if self._diagnosis else None

    def to_json(self) -> dict[str, Any]:
        return (
            record()
            | {"holds": self.holds}
            | record(
                status=self.status,
                valid=self.valid,
                reason=self.reason,
                text=self.text,
                searched=self.searched,
                solutions=self.solutions or None,
                conflict=self.conflict,
                puzzle=describe(self.puzzle),
                steps=[step.to_json() for step in self.steps],
            )
        )


@type_checked
def why(
    puzzle: Source,
    claim: str,
    *,
    level: int | str = STEP,
    givens: Source | None = None,
    marks: str = "auto",
    techniques: Names = None,
    without: Names = None,
    timeout: float | None = None,
    lang: str = "en",
) -> Why:
    """Proves or refutes a claim such as "r4c7=5" or "r45c7!=5", with only the steps that the answer depends on.

    A chain in Eureka notation is checked link by link instead. `level`, `givens` and `marks` are as for `hint`.
    """
    puzzle, level = load_marked(puzzle, givens, marks).puzzle, level_number(level)
    layout, chosen, words = puzzle.layout, select(techniques, without), words_for(puzzle.layout, lang)
    chain = read_chain(claim, layout) if layout.size and is_chain(claim) else None
    with time_limit(timeout):
        try:
            judged = weigh(puzzle, chain.facts) if chain else judge(puzzle, _read(claim, layout), chosen)
            if chain and judged.surveyed.solutions:
                return _chain(judged, check_chain(claim, judged.surveyed.start), level, lang)
        except OutOfTime:
            return Why(puzzle, None, words.say("outcome.out-of-time"), "stuck")
        if not judged.surveyed.solutions:
            diagnosis = diagnose(puzzle, judged.surveyed, chosen, lang)
            return Why(puzzle, None, diagnosis.reason, diagnosis.status, _diagnosis=diagnosis)
    steps = [explained(checked, judged.position, lang) for checked in judged.steps or ()]
    status = "multiple" if judged.holds is None else None
    return at_level(Why(judged.position, judged.holds, "", status, judged.steps is None, steps, judged), level, lang)


def at_level(result: Why, level: int, lang: str) -> Why:
    """The same answer, told at another level."""
    judged, words = result._judgement, words_for(result.puzzle.layout, lang)
    if judged is None or result._chain:
        return result
    told = [tell_verdict(judged, words, spoiling=level == STEP)]
    if level < STEP and judged.steps:
        told.append(nudge(stories(result.steps), level, judged.steps[0].shown.rules, to_claim=True))
    elif closing := tell_closing(judged, words):
        told.append(closing)
    return replace(result, text=plain(words.sentences(told)), level=level, _tinted=words.sentences(told))


def _read(claim: str, layout: Layout) -> Claim | Match | list[Fact]:
    if not (layout.size and is_facts(claim)):
        return read_match(claim, layout) or read_claim(claim, layout)
    first, *more = facts = read_facts(claim, layout)
    return facts if more or first.candidates.bit_count() > 1 else first.claims(layout)[0]


def _chain(judged: Judgement, checked: ChainCheck, level: int, lang: str) -> Why:
    text, valid = tell_chain(checked, judged, words_for(judged.position.layout, lang)), checked.flaw is None
    holds = judged.holds if checked.chain.facts else valid
    searched = bool(checked.chain.facts) and not valid
    return Why(judged.position, holds, plain(text), None, searched, [], judged, None, level, valid, checked, text)
