"""A lesson on one variant rule: how solvers think about it, and then a bundled puzzle worked through."""

from dataclasses import replace

from whydoku.explain.document.blocks import Page, paragraphs
from whydoku.explain.tutorials.texts import lesson_file


def rule_lesson_names() -> list[str]:
    """Each is also the name of its puzzle."""
    return list(lesson_file("rules", "en"))


def rule_lesson(name: str, walkthrough: Page) -> Page:
    text = lesson_file("rules", walkthrough.lang)[name]
    return replace(
        walkthrough, name=name, title=text["title"], blocks=[*paragraphs(text["advice"]), *walkthrough.blocks]
    )
