"""What a shared puzzle says beside its rules. None of it is enforced, but some may hide a rule, so it is kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from whydoku.grid.rules import Distinct, Rule, Rules
from whydoku.grid.rules.fields import Text, choice

_WARNINGS = {"solution": "stored-solution", "drawn": "drawings", "rules": "rules-text"}


@dataclass(frozen=True)
class Remark(Rule):
    """About the author, the rules in words, what is only drawn, or a stored solution that breaks a rule."""

    kind, key = "remark", "remarks"
    about: Annotated[str, choice("author", "rules", "drawn", "solution")]
    text: Text
    data: Text = ""  # a drawing as f-puzzles has it, so that a link written back still shows it

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        return True

    def constraints(self, rules: Rules) -> list[Distinct]:
        return []

    def notes(self, rules: Rules) -> list[str]:
        return [self.about]


def remarks_of(rules: Rules) -> dict[str, Remark]:
    return {rule.about: rule for rule in rules.stated if isinstance(rule, Remark)}


def warnings_for(rules: Rules, status: str) -> list[str] | None:
    """What may hide a rule. Drawings and text are usual, so they count only if the puzzle does not come out right."""
    remarks = remarks_of(rules)
    amiss = status in ("multiple", "unsolvable") or "solution" in remarks
    return [warning for about, warning in _WARNINGS.items() if amiss and about in remarks] or None
