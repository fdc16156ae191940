"""Tridagon forcing chain: follow each guardian of a tridagon by singles, and remove what all of them rule out."""

from collections.abc import Iterator
from typing import NamedTuple

from whydoku.grid.bits import members
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.budget import BudgetSpent
from whydoku.techniques.exotic.tridagon import TRIDAGON, Tridagon, opens_with_tridagon, patterns
from whydoku.techniques.forcing.argument import Case, Refutation, Split
from whydoku.techniques.forcing.nets import effort
from whydoku.techniques.forcing.trial import Plan, Trial
from whydoku.techniques.step import Step

GUARDIAN_CHAIN = "tridagon-forcing-chain"
_MOST_TRIDAGONS = 20  # those with the fewest guardians


class Guarded(NamedTuple):
    """Each guardian either ends in a contradiction or has a case."""

    tridagon: Tridagon
    refuted: tuple[Refutation, ...]
    cases: tuple[Case, ...]

    @property
    def size(self) -> int:
        return sum(each.size for each in self.refuted) + Split(0, self.cases).size

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        [split] = Split(0, self.cases).prove(step, state, write)
        doomed = [
            write.branch(each.prove(step, state, write)[0]["branches"][0]["then"], one_of=1 << each.candidate)
            for each in self.refuted
        ]
        return [
            self.tridagon.guardian_line(state.layout, write),
            write.cases([*doomed, *split["branches"]], known=self.tridagon.guardians, false=step.eliminations),
        ]


def guardian_chains(state: State) -> Iterator[Step]:
    """For each candidate that can be removed, the shortest argument. Short ones that gain much come first."""
    tridagons = [pattern for pattern in patterns(state) if pattern.guardians.bit_count() > 1][:_MOST_TRIDAGONS]
    if not tridagons:
        return
    trial = Trial(state)
    best: dict[int, Guarded] = {}
    for tridagon in tridagons:
        for target, pattern in _arguments(trial, tridagon):
            if target not in best or pattern.size < best[target].size:
                best[target] = pattern
    for target in sorted(best, key=lambda each: effort(best[each].size, trial.net.gain(each, False))):
        pattern = best[target]
        direct = not pattern.refuted and not any(case.lines for case in pattern.cases)
        yield Step(GUARDIAN_CHAIN, pattern, 0, 1 << target, (TRIDAGON,) if direct else ())
    if len(tridagons) == _MOST_TRIDAGONS:
        raise BudgetSpent


def _arguments(trial: Trial, tridagon: Tridagon) -> Iterator[tuple[int, Guarded]]:
    targets, doomed, viable = trial.state.open, [], []
    for guardian in members(tridagon.guardians):
        if (blocked := trial.blocked_by(guardian)) is None:
            doomed.append(guardian)
        else:
            viable.append(guardian)
            targets &= blocked
    if viable and targets:
        refuted = tuple(trial.refutation(Plan(guardian)) for guardian in doomed)
        for target in members(targets):
            yield target, Guarded(tridagon, refuted, tuple(trial.case(guardian, target) for guardian in viable))


def is_guardian_chain(shown: VerifiedStep) -> bool:
    if len(shown.lines) != 2 or not opens_with_tridagon(shown):
        return False
    opening, split = shown.lines
    by_singles = all(line.rule == "count" for branch in split.branches for line in branch.lines)
    return split.rule == "cases" and split.at_least[0].mask == opening.one_of and by_singles
