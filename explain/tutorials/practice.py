"""One practice question: reads a player's answer, and says whether it is right and why."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from whydoku.explain.document.scanning import spelled_out
from whydoku.explain.markup import Role
from whydoku.explain.story import Story
from whydoku.explain.tutorials.diagrams import question_figure
from whydoku.explain.tutorials.material import Specimen
from whydoku.explain.words import Words, technique_name, words_for
from whydoku.grid.bits import lowest, union
from whydoku.grid.errors import InputError
from whydoku.grid.formats.claims import Claim, read_claim
from whydoku.grid.state import State
from whydoku.search.completion import first_solutions
from whydoku.solving.examples import some_steps
from whydoku.solving.step_checker import StepChecker
from whydoku.techniques.budget import BudgetSpent
from whydoku.techniques.registry import Technique, select
from whydoku.techniques.singles import easiest_single
from whydoku.techniques.step import Step
from whydoku.techniques.views import units_with

_MOST_STEPS = 2_000
_MOST_LAST_RESORTS = 60
_QUICK_TO_FIND = 6.0  # the difficulty up to which other techniques are tried on an answer
_MOST_MOVES_TOLD = 8
# r1c5<>3, r1c5-3, r1c5,r2c5!=3, r1c5-37
_GRID_CLAIM = re.compile(r"((?:r\d+c\d+[\s,/、]*)+)(\\?!=|<>|≠|/=|==?|-)\s*(\d+|[a-p]+\b)[\s,;、]*", re.IGNORECASE)
# The explanations' own way of putting it: r1c5 and r2c5 are not 3
_IN_WORDS = (
    (r"\b(is not|are not|isn't|cannot be|not)\b|都?不是", "!="),
    (r"\bis\b|是", "="),
    (r"\band\b|和", ","),
    (r"[.。]$", ""),
)


class Marking(NamedTuple):
    right: bool
    text: str
    story: Story | None = None  # the step that the player found


def dead_end(state: State, words: Words) -> str | None:
    """Where a wrong move leads, if singles soon show it."""
    layout = state.layout
    moves: list[str] = []
    while (unit := state.empty_unit()) is None:
        single = easiest_single(state, True)
        if single is None or len(moves) == _MOST_MOVES_TOLD:
            return None
        moves.append(f"{words.cells(single.placements)}={words.digits(single.placements)}")
        state = state.after(single.placements)
    if unit < layout.cell_count:
        end = words.say("practice.empty-cell", cell=words.cell_number(unit, Role.REMOVED))
    else:
        end = words.say("practice.no-place", house=words.unit(unit), digit=words.value(layout.unit_value(unit)))
    return words.say("practice.leads" if moves else "practice.at-once", moves=", ".join(moves), end=end)


def outcome_of(step: Step, state: State) -> tuple[int, int]:
    """What a step places or uncovers as a single, and all that it removes."""
    after = state.after(step.placements, step.eliminations)
    lone = (unit for unit in units_with(after, 1) if after.open_in(unit) != state.open_in(unit))
    return step.placements | union(map(after.open_in, lone)), state.live & ~after.live


def listed_steps(technique: Technique, state: State) -> tuple[list[Step], bool]:
    """The technique's steps here, and whether they are all of them."""
    steps: list[Step] = []
    most = _MOST_LAST_RESORTS if technique.last_resort else _MOST_STEPS
    with suppress(BudgetSpent):
        for step in islice(technique.find(state), most):
            steps.append(step)
        return steps, len(steps) < most and not technique.last_resort
    return steps, False


class Question:
    def __init__(self, technique: Technique, specimen: Specimen, lang: str) -> None:
        self.technique = technique
        self.specimen = specimen
        self.state = specimen.checked.state
        self.words = words_for(self.state.layout, lang)
        self.name = technique_name(technique.id, lang)
        self.figure = question_figure(specimen, lang)

    def judge(self, answer: str) -> Marking:
        """Right if the technique gives every claim in it, by any of its steps. Raises InputError if unreadable."""
        claims = list(self._claims(answer))
        for claim in claims:
            if objection := self._already_settled(claim) or self._untrue(claim):
                return Marking(False, objection)
        steps = []
        for claim in claims:
            step = next((step for step in self._steps[0] if self._gives(step, claim)), None)
            if step is None:
                return self._true_otherwise(claim)
            steps.append(step)
        self._check(*steps)
        direct = claims[0].candidate(self.state.layout) & (steps[0].placements | steps[0].eliminations)
        text = self.words.say["practice.right" if direct else "practice.follows"]
        return Marking(True, text, spelled_out(steps[0], self.state, self.words.lang))

    def _claims(self, answer: str) -> Iterator[Claim]:
        layout, answer = self.state.layout, unicodedata.normalize("NFKC", answer).strip()
        for phrase, sign in _IN_WORDS if layout.size else ():
            answer = re.sub(phrase, sign, answer, flags=re.IGNORECASE)
        if not layout.size:
            yield from (read_claim(part, layout) for part in re.split("[,;、]", answer.strip(",;")))
            return
        if not answer or _GRID_CLAIM.sub("", answer):
            raise InputError("practice.form.grid")
        for cells, sign, digits in _GRID_CLAIM.findall(answer):
            for cell in re.findall(r"r\d+c\d+", cells, re.IGNORECASE):
                for digit in digits if layout.size <= 9 else [digits]:
                    yield read_claim(f"{cell}{'=' if sign.startswith('=') else '!='}{digit}", layout)

    @cached_property
    def _steps(self) -> tuple[list[Step], bool]:
        steps, complete = listed_steps(self.technique, self.state)
        return [self.specimen.checked.step, *steps], complete

    def _check(self, *steps: Step) -> None:
        checker = StepChecker(self.specimen.position, self.specimen.unique)
        for step in steps:
            checker.check(step, self.state)

    def _gives(self, step: Step, claim: Claim) -> bool:
        """A player may also name the single that the step uncovers."""
        placed, removed = outcome_of(step, self.state)
        return bool(claim.candidate(self.state.layout) & (placed if claim.equal else removed))

    def _fields(self, claim: Claim) -> dict[str, str]:
        return {"cell": self.words.cell_number(claim.cell), "digit": self.words.value(claim.value), "name": self.name}

    def _already_settled(self, claim: Claim) -> str | None:
        state, words, layout = self.state, self.words, self.state.layout
        candidate = claim.candidate(layout)
        if filled := state.placed & layout.unit_mask[claim.cell]:
            return words.say("practice.filled", held=words.digits(filled), **self._fields(claim))
        if candidate & state.open:
            return None
        if blockers := candidate and layout.conflicts[lowest(candidate)] & state.placed:
            return words.say("practice.blocked", other=words.cells(1 << lowest(blockers)), **self._fields(claim))
        return words.say("practice.no-candidate", **self._fields(claim))

    def _untrue(self, claim: Claim) -> str | None:
        state, say = self.state, self.words.say
        candidate = claim.candidate(state.layout)
        made, denied = state.after(candidate), state.after(0, candidate)
        made, denied = (made, denied) if claim.equal else (denied, made)
        if not first_solutions(denied, 1):
            return None
        if first_solutions(made, 1):
            return say("practice.open", **self._fields(claim))
        opening = say("practice.not-placed" if claim.equal else "practice.not-removed", **self._fields(claim))
        return self.words.sentences([opening, dead_end(made, self.words) or say("practice.by-search")])

    def _true_otherwise(self, claim: Claim) -> Marking:
        say, fields = self.words.say, self._fields(claim)
        fields["claim"] = say("common.is" if claim.equal else "practice.is-not", **fields)
        if not self._steps[1]:
            # The list of steps was cut short, so the player may well have found one that it lacks.
            return Marking(True, say("practice.true-unlisted", **fields), self.specimen.story(self.words.lang))
        for other in select():
            if other.difficulty <= _QUICK_TO_FIND and other is not self.technique:
                for step in some_steps(other, self.state):
                    if claim.candidate(self.state.layout) & (step.placements if claim.equal else step.eliminations):
                        self._check(step)
                        return Marking(False, say("practice.other", other=technique_name(other.id, say.lang), **fields))
        return Marking(False, say("practice.true", **fields))
