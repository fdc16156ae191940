"""What the results of the library functions have in common."""

from dataclasses import dataclass, field
from typing import Any

from whydoku.explain.narrate import narrate
from whydoku.explain.story import Story
from whydoku.grid.layout import Layout
from whydoku.solving.step_checker import CheckedStep

FORMAT = 1


@dataclass(frozen=True)
class ExplainedStep:
    """A step as users get it. Placements and eliminations are (cell, value) pairs such as ("r1c5", 3)."""

    technique: str
    placements: list[tuple[str, int]]
    eliminations: list[tuple[str, int]]
    text: str
    proof: dict[str, Any] = field(repr=False)
    _story: Story | None = field(default=None, repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        return {
            "technique": self.technique,
            "placements": list(map(list, self.placements)),
            "eliminations": list(map(list, self.eliminations)),
            "text": self.text,
            "proof": self.proof,
        }


def explained(checked: CheckedStep, lang: str) -> ExplainedStep:
    story = narrate(checked.step, checked.state, lang)
    return ExplainedStep(**checked.saved, text=story.text(), _story=story)


def stories(steps: list[ExplainedStep]) -> list[Story]:
    """The stories of the steps that were deduced."""
    return [step._story for step in steps if step._story is not None]


def filling(layout: Layout, solution: int) -> str | dict[str, int]:
    """A grid's symbols in row order, or a clue puzzle's values by variable."""
    return layout.symbols(solution) if layout.size else dict(layout.pairs(solution))


def record(**keys: Any) -> dict[str, Any]:
    """A JSON object of the current format, without the keys that have no value."""
    return {"format": FORMAT} | {key: value for key, value in keys.items() if value is not None}
