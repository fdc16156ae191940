"""What validation found out about one technique."""

from collections import Counter
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from whydoku.grid.puzzle import Puzzle

CHECKS = ("examples", "near-misses", "library", "proofs", "damaged-proofs", "soundness", "symmetry", "words")
_FAILURES_KEPT = 3
_INSTANCES_KEPT = 6


class Standing(IntEnum):
    """Of the worst step in a position."""

    WRONG = 0
    WRONG_AMONG_SEVERAL = 1  # solutions
    UNPROVED = 2
    PROVED = 3


class Instance(NamedTuple):
    """A position in which the technique fired."""

    standing: Standing
    position: Puzzle


class Failure(NamedTuple):
    check: str
    detail: str
    position: Puzzle


@dataclass
class Report:
    technique: str
    passed: Counter[str] = field(default_factory=Counter)
    failed: Counter[str] = field(default_factory=Counter)
    failures: list[Failure] = field(default_factory=list)
    fired: int = 0  # positions in which it found a step
    budget_spent: int = 0  # positions in which it gave up
    instances: list[Instance] = field(default_factory=list)  # the best few from which to look for a counterexample

    @property
    def refuted(self) -> bool:
        """It was wrong where there is just one solution, so more positions could add nothing."""
        return any(instance.standing is Standing.WRONG for instance in self.instances)

    def keep(self, *instances: Instance) -> None:
        def rank(instance: Instance) -> tuple[int, bool]:
            return instance.standing, "classic" not in instance.position.layout.features

        self.instances = sorted(dict.fromkeys([*self.instances, *instances]), key=rank)[:_INSTANCES_KEPT]

    def note(self, check: str, position: Puzzle, fault: str | None) -> None:
        (self.failed if fault else self.passed)[check] += 1
        if fault and self.failed[check] <= _FAILURES_KEPT:
            self.failures.append(Failure(check, fault, position))

    def merge(self, other: "Report") -> None:
        self.failures += [f for f in other.failures if f.check == "library" or self.failed[f.check] < _FAILURES_KEPT]
        self.keep(*other.instances)
        self.passed += other.passed
        self.failed += other.failed
        self.fired += other.fired
        self.budget_spent += other.budget_spent
