"""Nine steps in ten are singles, few of them are ever looked into, and each reads the same in every position.

So a single on a grid is narrated and encoded once for its layout, and its other parts are made when they are read.
"""

from collections.abc import Sequence
from typing import NamedTuple

from whydoku.api.results import ExplainedStep, encoded, explained, step_with
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.step_checker import CheckedStep
from whydoku.techniques.singles import MOST_KEPT, Single
from whydoku.techniques.step import Step


class _Told(NamedTuple):
    step: Step  # kept, so that its `id` is not given to another
    text: str
    json: str


@per_layout(2)
def _told_singles(layout: Layout, lang: str) -> dict[int, _Told]:
    """By the `id` of a step. Solves share the steps of singles."""
    return {}


class ToldPath:
    def __init__(self, steps: Sequence[CheckedStep], puzzle: Puzzle, lang: str) -> None:
        self._steps, self._puzzle, self._lang = steps, puzzle, lang
        singles = _told_singles(puzzle.layout, lang)
        if len(singles) > MOST_KEPT:
            singles.clear()
        self._told = [singles.get(id(checked.step)) or self._tell(checked, singles) for checked in steps]

    def steps(self) -> list[ExplainedStep]:
        """As `explained` gives them."""
        pairs = zip(self._steps, self._told, strict=True)
        return [self._unread(checked, told) if isinstance(told, _Told) else told for checked, told in pairs]

    def encoded(self) -> str:
        """As a JSON list."""
        texts = [told.json if isinstance(told, _Told) else encoded(told.to_json()) for told in self._told]
        return f"[{', '.join(texts)}]"

    def _tell(self, checked: CheckedStep, singles: dict[int, _Told]) -> ExplainedStep | _Told:
        whole = explained(checked, self._puzzle, self._lang)
        if type(checked.step.pattern) is not Single or not self._puzzle.layout.size:
            return whole
        return singles.setdefault(id(checked.step), _Told(checked.step, whole.text, encoded(whole.to_json())))

    def _unread(self, checked: CheckedStep, told: _Told) -> ExplainedStep:
        sources = {"_checked": checked, "_json": told.json, "_lang": self._lang}
        return step_with(technique=checked.step.technique, text=told.text, _puzzle=self._puzzle, **sources)
