"""The written part of each lesson: explain/lessons/LANG/FAMILY.toml, or a plugin's messages FAMILY.ID.lesson.*."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from whydoku.explain.catalogue import catalogue
from whydoku.techniques.registry import Technique

FOLDER = Path(__file__).parent.parent / "lessons"
PARTS = ("idea", "why", "spot", "miss")


class LessonText(NamedTuple):
    """A part that nobody has written is empty. Paragraphs are apart by a blank line."""

    idea: str
    why: str
    spot: str
    miss: str
    after: list[str]  # the ids to learn first
    also: list[str]  # other names

    @property
    def summary(self) -> str:
        return " ".join(self.idea.strip().split("\n\n")[0].split())


def lesson_text(technique: Technique, lang: str) -> LessonText:
    own, english = (lesson_file(technique.family, code).get(technique.id, {}) for code in (lang, "en"))
    say, prefix = catalogue(lang), f"{technique.family}.{technique.id}.lesson."
    idea, why, spot, miss = (own.get(p) or (say[prefix + p] if say.has(prefix + p) else "") for p in PARTS)
    return LessonText(idea, why, spot, miss, english.get("after", []), own.get("also", []))


@cache
def lesson_file(family: str, lang: str) -> dict[str, Any]:
    path = FOLDER / lang / f"{family}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}
