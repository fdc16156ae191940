"""Tries techniques on one position."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from random import Random

from whydoku.grid.bits import members, union
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.solving.faults import UnsoundStep
from whydoku.solving.generation.symmetry import Shuffle, can_shuffle
from whydoku.solving.paths.listing import easiest_steps
from whydoku.solving.step_checker import CheckedStep, StepChecker, checker_for, saved_form
from whydoku.solving.survey import survey
from whydoku.solving.validation.damage import accepts, unnoticed_damage
from whydoku.solving.validation.positions import possible_candidates
from whydoku.solving.validation.report import Instance, Report, Standing
from whydoku.techniques.budget import BudgetSpent
from whydoku.techniques.conjectures.prover import proved
from whydoku.techniques.registry import Technique, select
from whydoku.techniques.step import Step

# Tells a step in every language. It comes from above, because words are a higher layer.
Teller = Callable[[Step, State], object]

_MOST_STEPS = 60
_PROOFS_CHECKED = 4


class PositionTest:
    def __init__(self, position: Puzzle, tell: Teller) -> None:
        self.position = position
        self.surveyed = survey(position)
        self.state = self.surveyed.start
        self._tell = tell
        self._step_checker = StepChecker(position, self.surveyed.unique)
        self._checker = checker_for(position, self.surveyed.unique)

    @cached_property
    def possible(self) -> int:
        return possible_candidates(self.state)

    def run(self, technique: Technique, report: Report, *, thorough: bool = True) -> None:
        """Always soundness and proofs; if `thorough`, also damaged proofs, words and a shuffled copy."""
        if not self.surveyed.solutions or not technique.applies(self.state):
            return
        try:
            steps, complete = _steps(technique, self.state)
        except Exception as error:  # a technique under test may fail in any way
            report.note("soundness", self.position, f"the finder raised {error!r}")
            return
        report.fired += bool(steps)
        report.budget_spent += not complete and len(steps) < _limit(technique)
        before = report.failed.copy()
        for step in steps:
            report.note("soundness", self.position, self._unsound(step))
        provable = self._with_proofs(technique, steps, report) if technique.claims else steps
        for number, step in enumerate(provable[:: max(1, len(provable) // _PROOFS_CHECKED)]):
            checked = self.check_proof(technique, step, report)
            if checked and thorough and number == 0:
                # A conjecture's proofs are not its author's work, and it has no shape test.
                for fault in () if technique.claims else self._damage(technique, checked):
                    report.note("damaged-proofs", self.position, fault)
                report.note("words", self.position, self._untold(step))
        if steps:
            report.keep(Instance(self._standing(report.failed - before), self.position))
        if thorough and complete and steps and can_shuffle(self.state.layout) and not technique.last_resort:
            self._compare_with_copy(technique, steps, report)

    def check_proof(self, technique: Technique, step: Step, report: Report) -> CheckedStep | None:
        checked, fault = None, None
        try:
            checked = self._step_checker.check(step, self.state)
            if step.technique != technique.id:
                fault = f"the step calls itself {step.technique}"
        except UnsoundStep as unsound:
            fault = str(unsound.reason)
        except Exception as error:
            fault = f"writing the proof raised {error!r}"
        report.note("proofs", self.position, fault)
        return checked

    def _with_proofs(self, technique: Technique, claims: list[Step], report: Report) -> list[Step]:
        found = [proved(step, self.state, "unique" in technique.needs) for step in claims]
        for _ in range(found.count(None)):
            report.note("proofs", self.position, "no proof follows from the cells and houses that it names")
        return [step for step in found if step]

    def _standing(self, failed: Counter[str]) -> Standing:
        if failed["soundness"]:
            return Standing.WRONG if self.surveyed.unique else Standing.WRONG_AMONG_SEVERAL
        return Standing.UNPROVED if failed["proofs"] else Standing.PROVED

    def _unsound(self, step: Step) -> str | None:
        lost = self.possible & ~self.state.after(step.placements, step.eliminations).live
        if not lost:
            return None
        names = ", ".join(self.state.layout.candidate_name[candidate] for candidate in members(lost))
        return f"it rules out {names}, which a solution has"

    def _damage(self, technique: Technique, checked: CheckedStep) -> Iterator[str | None]:
        checker = self._checker
        yield from unnoticed_damage(checker, checked, self.surveyed.solutions[0])
        if technique.family != "singles" and (other := next(easiest_steps(self.state, select("singles")), None)):
            impostor = {**saved_form(other, self.state), "technique": technique.id}
            yield f"its shape test accepts a {other.technique}" if accepts(checker, impostor) else None

    def _untold(self, step: Step) -> str | None:
        try:
            self._tell(step, self.state)
        except Exception as error:
            return f"telling the step raised {error!r}"
        return None

    @cached_property
    def _shuffled(self) -> tuple[Shuffle, State]:
        shuffle = Shuffle(self.state.layout, Random(self.state.live))
        return shuffle, shuffle.puzzle(self.position).start().known_unique_in(shuffle.candidates(self.state.unique_in))

    def _compare_with_copy(self, technique: Technique, steps: list[Step], report: Report) -> None:
        shuffle, copy = self._shuffled
        copied, complete = _steps(technique, copy)
        if complete:
            differing = shuffle.candidates(_result(steps)) ^ _result(copied)
            fault = f"on a shuffled copy its findings differ in {differing.bit_count()} candidates"
            report.note("symmetry", self.position, fault if differing else None)


def _limit(technique: Technique) -> int:
    return 2 if technique.last_resort else _MOST_STEPS


def _steps(technique: Technique, state: State) -> tuple[list[Step], bool]:
    """The first steps, and whether they are all that there are."""
    steps = []
    try:
        for step in islice((technique.claims or technique.find)(state), _limit(technique)):
            steps.append(step)
    except BudgetSpent:
        return steps, False
    return steps, len(steps) < _limit(technique)


def _result(steps: list[Step]) -> int:
    return union(step.placements | step.eliminations for step in steps)
