"""What the results of the library functions have in common."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from whydoku.explain.narrate import narrate
from whydoku.explain.story import Story
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.step_checker import CheckedStep
from whydoku.techniques.singles import MOST_KEPT, Single
from whydoku.techniques.step import Step

if TYPE_CHECKING:
    from whydoku.explain.scene import Scene

FORMAT = 1

encoded = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


class _Told(NamedTuple):
    """What a single on a grid is told as, which is the same in every position."""

    text: str
    json: str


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


class _WhenRead:
    """A field that a single gets only when it is read. Nine steps in ten are singles, and few are looked into."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, step: ExplainedStep | None, owner: type) -> object:
        if step is None:
            return self
        name, (checked, told, lang) = self._name, step.__dict__["_single"]
        if name == "_story":
            value: object = narrate(checked.step, checked.state, lang)
        else:  # copies, since other solves share what was checked
            value = json.loads(told.json)[name] if name == "proof" else list(checked.saved[name])
        return step.__dict__.setdefault(name, value)


for _name in ("placements", "eliminations", "proof", "_story"):
    setattr(ExplainedStep, _name, _WhenRead(_name))


def explained(checked: CheckedStep, puzzle: Puzzle, lang: str) -> ExplainedStep:
    story = narrate(checked.step, checked.state, lang)
    return ExplainedStep(**checked.saved, text=story.text(), _story=story, _puzzle=puzzle)


@per_layout(2)
def _told_singles(layout: Layout, lang: str) -> dict[Step, _Told]:
    return {}


def all_explained(steps: Iterable[CheckedStep], puzzle: Puzzle, lang: str) -> list[ExplainedStep]:
    """As `explained` gives them, but a single on a grid is narrated and encoded once for its layout."""
    singles, found = _told_singles(puzzle.layout, lang), []
    for checked in steps:
        step = checked.step
        if type(step.pattern) is not Single or not puzzle.layout.size:
            found.append(explained(checked, puzzle, lang))
            continue
        if (told := singles.get(step)) is None:
            whole = explained(checked, puzzle, lang)
            told = _Told(whole.text, encoded(whole.to_json()))
            if len(singles) < MOST_KEPT:
                singles[step] = told
        found.append(single := object.__new__(ExplainedStep))
        own = single.__dict__
        own["technique"], own["text"], own["_puzzle"] = step.technique, told.text, puzzle
        own["_single"] = checked, told, lang
    return found


def encoded_steps(steps: Iterable[ExplainedStep]) -> str:
    """As a JSON list, for steps that no user has had the chance to change."""
    texts = [single[1].json if (single := step.__dict__.get("_single")) else encoded(step.to_json()) for step in steps]
    return f"[{', '.join(texts)}]"


def stories(steps: list[ExplainedStep]) -> list[Story]:
    """The stories of the steps that were deduced."""
    return [step._story for step in steps if step._story is not None]


def filling(layout: Layout, solution: int) -> str | dict[str, int]:
    """A grid's symbols in row order, or a clue puzzle's values by variable."""
    return layout.symbols(solution) if layout.size else dict(layout.pairs(solution))


def record(**keys: Any) -> dict[str, Any]:
    """A JSON object of the current format, without the keys that have no value."""
    return {"format": FORMAT} | {key: value for key, value in keys.items() if value is not None}
