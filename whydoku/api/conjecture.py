"""The decorator that makes a technique of a bare finder."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from inspect import getdoc
from typing import TypeVar

from whydoku.explain.catalogue import catalogue
from whydoku.explain.narrate import narrator
from whydoku.explain.story import Story
from whydoku.grid.errors import InputError
from whydoku.solving.examples import beside
from whydoku.techniques.conjectures.claims import Conjecture, claimed_steps, proved_steps
from whydoku.techniques.conjectures.patterns import Derived
from whydoku.techniques.registry import Technique, register

C = TypeVar("C", bound=Conjecture)

_LESSON_PARTS = ("idea", "why", "spot", "miss")


def conjecture(
    id: str,
    *,
    difficulty: float = 5.0,
    needs: str | Iterable[str] = "grid",
    name: str | None = None,
    family: str = "conjectures",
    lesson: Mapping[str, str] | None = None,
    examples: str | os.PathLike[str] | None = None,
) -> Callable[[C], C]:
    """Registers a function from a `Grid` to `Finding`s. Its docstring is the idea of its lesson."""
    if not isinstance(id, str) or not re.fullmatch(r"\w[\w-]*", id):
        raise InputError("validate.bad-id")
    if unknown := sorted({*(lesson or {})} - {*_LESSON_PARTS}):
        raise InputError("validate.bad-part", technique=id, word=unknown[0], known=", ".join(_LESSON_PARTS))
    needed = frozenset(needs.replace(",", " ").split() if isinstance(needs, str) else needs)

    def decorate(function: C) -> C:
        technique = Technique(
            id,
            family,
            difficulty,
            find=partial(proved_steps, id, function, "unique" in needed),
            shape=lambda shown: True,  # its author states none, so the checker vouches for the step and not its name
            needs=needed if "variables" in needed else needed | {"grid"},
            examples=beside(function, id) if examples is None else os.fspath(examples),
            claims=partial(claimed_steps, id, function),
        )
        register(technique)
        narrator(family, Derived)(_tell)
        title = name or id.replace("-", " ").capitalize()
        text = {"idea": getdoc(function) or "", **(lesson or {})}
        catalogue("en").add({family: {id: {"name": title, "lesson": text}}})
        return function

    return decorate


def _tell(pattern: Derived, story: Story) -> None:
    from whydoku.explain.narrators.derived import derived

    derived(pattern, story)
