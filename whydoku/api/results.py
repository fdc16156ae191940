"""What the results of the library functions have in common."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from whydoku.explain.narrate import narrate
from whydoku.explain.story import Story
from whydoku.grid.layout import Layout
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.step_checker import CheckedStep

if TYPE_CHECKING:
    from whydoku.explain.scene import Scene

FORMAT = 1

encoded = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


@dataclass(frozen=True)
class ExplainedStep:
    """A step as users get it. Placements and eliminations are (cell, value) pairs such as ("r1c5", 3)."""

    technique: str
    placements: list[tuple[str, int]]
    eliminations: list[tuple[str, int]]
    text: str
    proof: dict[str, Any] = field(repr=False)
    _story: Story | None = field(default=None, repr=False, compare=False)
    _puzzle: Puzzle | None = field(default=None, repr=False, compare=False)
    _searched: Story | None = field(default=None, repr=False, compare=False)  # search has a picture but no reasons

    @property
    def position(self) -> Puzzle:
        """The puzzle as it stands before this step."""
        story, puzzle = self._setting()
        return puzzle.at(story.state)

    @property
    def scene(self) -> "Scene":
        from whydoku.explain.scene import Scene

        story, puzzle = self._setting()
        return Scene(story, puzzle.givens)

    def svg(self) -> str:
        return self.scene.svg()

    _repr_svg_ = svg

    def _repr_html_(self) -> str:
        from html import escape

        return f'<figure>{self.svg()}<figcaption style="white-space:pre-wrap">{escape(self.text)}</figcaption></figure>'

    def _setting(self) -> tuple[Story, Puzzle]:
        story = self._story or self._searched
        if story is None or self._puzzle is None:
            raise ValueError("this step is not part of a result")
        return story, self._puzzle

    def to_json(self) -> dict[str, Any]:
        return {
            "technique": self.technique,
            "placements": list(map(list, self.placements)),
            "eliminations": list(map(list, self.eliminations)),
            "text": self.text,
            "proof": self.proof,
        }


class WhenRead:
    """Makes a field of a dataclass when it is first read, for an instance that lacks it."""

    def __init__(self, owner: type, name: str, make: Callable[[Any], object]) -> None:
        self._name, self._make = name, make
        setattr(owner, name, self)

    def __get__(self, instance: object, owner: type) -> object:
        return self if instance is None else vars(instance).setdefault(self._name, self._make(instance))


# For the singles of api/singles.py. Users get copies, since other solves share what was checked.
WhenRead(ExplainedStep, "placements", lambda step: list(step._checked.saved["placements"]))
WhenRead(ExplainedStep, "eliminations", lambda step: list(step._checked.saved["eliminations"]))
WhenRead(ExplainedStep, "proof", lambda step: json.loads(step._json)["proof"])
WhenRead(ExplainedStep, "_story", lambda step: narrate(step._checked.step, step._checked.state, step._lang))


def step_with(**fields: object) -> ExplainedStep:
    """With just these fields, in a third of the time that a frozen class takes to set them."""
    step = object.__new__(ExplainedStep)
    vars(step).update(fields)
    return step


def explained(checked: CheckedStep, puzzle: Puzzle, lang: str) -> ExplainedStep:
    story = narrate(checked.step, checked.state, lang)
    return step_with(**checked.saved, text=story.text(), _story=story, _puzzle=puzzle)


def stories(steps: list[ExplainedStep]) -> list[Story]:
    """The stories of the steps that were deduced."""
    return [step._story for step in steps if step._story is not None]


def filling(layout: Layout, solution: int) -> str | dict[str, int]:
    """A grid's symbols in row order, or a clue puzzle's values by variable."""
    return layout.symbols(solution) if layout.size else dict(layout.pairs(solution))


def record(**keys: Any) -> dict[str, Any]:
    """A JSON object of the current format, without the keys that have no value."""
    return {"format": FORMAT} | {key: value for key, value in keys.items() if value is not None}
