"""Finds the narrator of a step. Those of the family "single-digit" are in narrators/single_digit.py."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeVar

from whydoku.explain.story import Story
from whydoku.explain.words import words_for
from whydoku.grid.state import State
from whydoku.techniques.registry import technique_by_id
from whydoku.techniques.step import Step

P = TypeVar("P")
Narrator = Callable[[P, Story], None]

_narrators: dict[tuple[str, type], Narrator[Any]] = {}


def narrator(family: str, pattern: type[P]) -> Callable[[Narrator[P]], Narrator[P]]:
    """Registers the function that tells this family's steps with this class of pattern."""

    def register(function: Narrator[P]) -> Narrator[P]:
        _narrators[family, pattern] = function
        return function

    return register


def narrate(step: Step, state: State, lang: str = "en") -> Story:
    story = Story(step, state, words_for(state.layout, lang))
    # A clue puzzle has its own way to tell some patterns of other families.
    own = None if state.layout.size else _narrators.get((_family_of("direct-clue"), type(step.pattern)))
    (own or _narrators.get((_family_of(step.technique), type(step.pattern)), _untold))(step.pattern, story)
    return story


def _untold(pattern: object, story: Story) -> None:
    """For a plugin without a narrator: the result, and no invented reason."""
    story.say("common.untold", result=story.result)


@cache
def _family_of(id: str) -> str:
    technique = technique_by_id(id)
    if technique is None:
        raise LookupError(f"no technique is called {id}")
    module = f"whydoku.explain.narrators.{technique.family.replace('-', '_')}"
    if find_spec(module):
        import_module(module)
    return technique.family
