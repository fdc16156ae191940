"""Lessons in learning order, in units that end with mixed exercises, with an index and a glossary."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from whydoku.explain.catalogue import catalogue
from whydoku.explain.document.blocks import Block, Entries, Exercise, Heading, Page, Paragraph, Ref, paragraphs
from whydoku.explain.tutorials.foundations import foundation_pages
from whydoku.explain.tutorials.glossary import terms
from whydoku.explain.tutorials.lesson import lesson_page, lesson_ref
from whydoku.explain.tutorials.review import review_page
from whydoku.explain.tutorials.rules import rule_lesson, rule_lesson_names
from whydoku.explain.tutorials.supply import USUAL, Order
from whydoku.explain.tutorials.texts import lesson_text
from whydoku.grid.errors import InputError
from whydoku.solving.examples import examples_of
from whydoku.techniques.registry import Technique, all_techniques, technique_by_id

INDEX, GLOSSARY, FOUNDATIONS, RULES = "index", "glossary", "foundations", "rules"
# The chapters on plain Sudoku, each with the difficulty at which it ends.
_LEVELS = {"singles": 2.4, "locked": 3.7, "patterns": 4.5, "further": 6.0, "chains": 7.8, "forcing": float("inf")}
_CHAPTERS = (*_LEVELS, "rare", "variants", "clues")
_BY_LEVEL = dict(zip(("beginner", "improver", "intermediate", "advanced", "expert"), _LEVELS, strict=False))

Progress = Callable[[int, int], None]
_Listed = tuple[Page, str]  # with its line in the index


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


def _units() -> dict[str, list[Technique]]:
    """The lessons on variant rules follow those on the techniques that they use."""
    units: dict[str, list[Technique]] = {FOUNDATIONS: []}
    for name, own in chapters().items():
        units |= {name: own} | ({RULES: []} if name == "variants" else {})
    return units


def unit_named(name: str) -> str:
    known = list(_units())
    if (wanted := _BY_LEVEL.get(name.lower(), name.lower())) not in known:
        raise InputError("tutorial.error.unit", name=name, known=", ".join(known))
    return wanted


def course_pages(
    lang: str, progress: Progress | None = None, order: Order = USUAL, unit: str | None = None
) -> list[Page]:
    """The whole course, or one unit of it. The index comes first, and the glossary last."""
    say = catalogue(lang)
    units = {name: own for name, own in _units().items() if unit in (None, name)}
    techniques = [technique for own in units.values() for technique in own]
    lessons = _lessons(techniques, lang, order, progress)
    opening = say("tutorial.course.chosen") if unit else say("tutorial.course.opening", count=len(techniques))
    index, listed = paragraphs(opening), list[_Listed]()
    for name, own in units.items():
        title = say[f"tutorial.chapter.{name}.title"]
        pages = foundation_pages(lang, order) if name == FOUNDATIONS else [lessons[technique] for technique in own]
        pages += _rule_lessons(lang, order) if name == RULES else []
        pages += _review(f"review-{name}", say("exercise.unit-review-title", unit=title), own, lang, order)
        index += [*([] if unit else [Heading(title)]), Paragraph(say[f"tutorial.chapter.{name}.about"]), _list(pages)]
        listed += pages
    title = say[f"tutorial.chapter.{unit}.title" if unit else "tutorial.course.title"]
    return _linked(Page(INDEX, title, lang, index), listed, techniques)


def chosen_pages(
    techniques: Sequence[Technique], lang: str, progress: Progress | None = None, order: Order = USUAL
) -> list[Page]:
    """A teacher's own choice of lessons, in the order of the course, and mixed exercises on them."""
    say = catalogue(lang)
    techniques = [technique for own in chapters().values() for technique in own if technique in techniques]
    listed = list(_lessons(techniques, lang, order, progress).values())
    listed += _review("review", say("exercise.review-title"), techniques, lang, order)
    index: list[Block] = [Paragraph(say("tutorial.course.chosen")), _list(listed)]
    return _linked(Page(INDEX, say("tutorial.course.chosen-title"), lang, index), listed, techniques)


def _lessons(
    techniques: Sequence[Technique], lang: str, order: Order, progress: Progress | None
) -> dict[Technique, _Listed]:
    lessons = {}
    for done, technique in enumerate(techniques, 1):
        summary = lesson_text(technique, lang).summary or catalogue(lang)("tutorial.no-lesson")
        lessons[technique] = lesson_page(technique, lang, order), summary
        if progress:
            progress(done, len(techniques))
    return lessons


def _rule_lessons(lang: str, order: Order) -> list[_Listed]:
    """Their pages have a prefix, as a foundation lesson is also called pencil-marks."""
    about = catalogue(lang)("tutorial.rule-about")
    return [(replace(rule_lesson(name, lang, order), name=f"{RULES}-{name}"), about) for name in rule_lesson_names()]


def _review(name: str, title: str, techniques: Sequence[Technique], lang: str, order: Order) -> list[_Listed]:
    page = review_page(name, title, techniques, lang, order)
    return [(page, catalogue(lang)("exercise.review-about"))] if page else []


def _list(pages: Sequence[_Listed]) -> Entries:
    def ref(page: Page) -> Ref:
        return Ref(page.title, page.name, [block.id for block in page.blocks if isinstance(block, Exercise)])

    return Entries([(ref(page), about) for page, about in pages])


def _linked(index: Page, listed: Sequence[_Listed], techniques: Sequence[Technique]) -> list[Page]:
    say, pages = catalogue(index.lang), [page for page, _ in listed]
    home = [Ref(say("tutorial.course.contents"), INDEX), Ref(say("tutorial.course.glossary"), GLOSSARY)]
    linked = [replace(index, navigation=home[1:])]
    for at, page in enumerate(pages):
        near = [
            Ref(say(f"tutorial.course.{key}", name=pages[other].title), pages[other].name)
            for key, other in (("previous", at - 1), ("next", at + 1))
            if 0 <= other < len(pages)
        ]
        linked.append(replace(page, navigation=home + near))
    return [*linked, _glossary(techniques, index.lang, home[:1])]


def _chapter_of(technique: Technique) -> str:
    """Its first example shows which kind of puzzle a technique is for."""
    for example in examples_of(technique)[:1]:
        rules = example.position.layout.rules
        if rules.variables:
            return "clues"
        if rules.stated:
            return "variants"
    return next(name for name, end in _LEVELS.items() if technique.difficulty < end) if technique.default else "rare"


def _glossary(techniques: Sequence[Technique], lang: str, navigation: list[Ref]) -> Page:
    say = catalogue(lang)
    names = [(name, technique.id) for technique in techniques for name in lesson_text(technique, lang).also]
    names.sort(key=lambda pair: pair[0].casefold())
    blocks: list[Block] = [Entries(list(terms(lang).items()))]
    if names:
        others = Entries([(Ref(name, id), lesson_ref(id, lang).text) for name, id in names])
        blocks += [Heading(say("tutorial.course.other-names")), others]
    return Page(GLOSSARY, say("tutorial.course.glossary"), lang, blocks, navigation)
