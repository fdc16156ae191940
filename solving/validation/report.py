"""What validation found out about one technique."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from whydoku.grid.puzzle import Puzzle

CHECKS = ("examples", "near-misses", "library", "proofs", "damaged-proofs", "soundness", "symmetry", "words")
_FAILURES_KEPT = 3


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

    def note(self, check: str, position: Puzzle, fault: str | None) -> None:
        (self.failed if fault else self.passed)[check] += 1
        if fault and self.failed[check] <= _FAILURES_KEPT:
            self.failures.append(Failure(check, fault, position))

    def merge(self, other: "Report") -> None:
        self.failures += [f for f in other.failures if f.check == "library" or self.failed[f.check] < _FAILURES_KEPT]
        self.passed += other.passed
        self.failed += other.failed
        self.fired += other.fired
        self.budget_spent += other.budget_spent
