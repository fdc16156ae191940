"""Every lesson in learning order, with an index and a glossary."""

from collections.abc import Callable
from dataclasses import replace

from whydoku.explain.catalogue import catalogue
from whydoku.explain.document.blocks import Block, Entries, Heading, Page, Paragraph, Ref, paragraphs
from whydoku.explain.tutorials.glossary import terms
from whydoku.explain.tutorials.lesson import lesson_page, lesson_ref
from whydoku.explain.tutorials.texts import lesson_text
from whydoku.solving.examples import examples_of
from whydoku.techniques.registry import Technique, all_techniques, technique_by_id

INDEX, GLOSSARY = "index", "glossary"
# The chapters on plain Sudoku, each with the difficulty at which it ends.
_LEVELS = {"singles": 2.4, "locked": 3.7, "patterns": 4.5, "further": 6.0, "chains": 7.8, "forcing": float("inf")}
_CHAPTERS = (*_LEVELS, "rare", "variants", "clues")


def chapters() -> dict[str, list[Technique]]:
    """Easiest first, except that a technique never comes before one that it says to learn first."""
    found: dict[str, list[Technique]] = {chapter: [] for chapter in _CHAPTERS}
    seen: set[Technique] = set()

    def add(technique: Technique | None, chapter: str) -> None:
        if technique and technique not in seen:
            seen.add(technique)
            for id in lesson_text(technique, "en").after:
                add(technique_by_id(id), chapter)
            found[chapter].append(technique)

    homes = {technique: _chapter_of(technique) for technique in all_techniques()}
    for technique in sorted(homes, key=lambda technique: _CHAPTERS.index(homes[technique])):
        add(technique, homes[technique])
    return {chapter: techniques for chapter, techniques in found.items() if techniques}


def course_pages(lang: str, progress: Callable[[int, int], None] | None = None) -> list[Page]:
    say, parts = catalogue(lang), chapters()
    order = [technique for techniques in parts.values() for technique in techniques]
    refs = [lesson_ref(technique.id, lang) for technique in order]
    home = [Ref(say("tutorial.course.contents"), INDEX), Ref(say("tutorial.course.glossary"), GLOSSARY)]
    pages = [_index(parts, lang, home[1:]), _glossary(order, lang, home[:1])]
    for at, technique in enumerate(order):
        near = [
            replace(refs[other], text=say(f"tutorial.course.{key}", name=refs[other].text))
            for key, other in (("previous", at - 1), ("next", at + 1))
            if 0 <= other < len(order)
        ]
        pages.append(replace(lesson_page(technique, lang), navigation=home + near))
        if progress:
            progress(at + 1, len(order))
    return pages


def _chapter_of(technique: Technique) -> str:
    """Its first example shows which kind of puzzle a technique is for."""
    for example in examples_of(technique)[:1]:
        rules = example.position.layout.rules
        if rules.variables:
            return "clues"
        if rules.stated:
            return "variants"
    return next(name for name, end in _LEVELS.items() if technique.difficulty < end) if technique.default else "rare"


def _index(parts: dict[str, list[Technique]], lang: str, navigation: list[Ref]) -> Page:
    say = catalogue(lang)
    blocks = paragraphs(say("tutorial.course.opening", count=sum(map(len, parts.values()))))
    for chapter, techniques in parts.items():
        summaries = [lesson_text(technique, lang).summary or say("tutorial.no-lesson") for technique in techniques]
        blocks += [
            Heading(say[f"tutorial.chapter.{chapter}.title"]),
            Paragraph(say[f"tutorial.chapter.{chapter}.about"]),
            Entries([(lesson_ref(t.id, lang), summary) for t, summary in zip(techniques, summaries, strict=True)]),
        ]
    return Page(INDEX, say("tutorial.course.title"), lang, blocks, navigation)


def _glossary(techniques: list[Technique], lang: str, navigation: list[Ref]) -> Page:
    say = catalogue(lang)
    names = [(name, technique.id) for technique in techniques for name in lesson_text(technique, lang).also]
    names.sort(key=lambda pair: pair[0].casefold())
    blocks: list[Block] = [
        Entries(list(terms(lang).items())),
        Heading(say("tutorial.course.other-names")),
        Entries([(Ref(name, id), lesson_ref(id, lang).text) for name, id in names]),
    ]
    return Page(GLOSSARY, say("tutorial.course.glossary"), lang, blocks, navigation)
