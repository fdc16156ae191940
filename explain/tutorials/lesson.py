"""The lesson on one technique."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from whydoku.explain.catalogue import Catalogue, catalogue
from whydoku.explain.document.blocks import (
    Block,
    Entries,
    Folded,
    Heading,
    Illustrated,
    Note,
    Page,
    Paragraph,
    Ref,
    Refs,
    Slides,
    every_block,
    paragraphs,
)
from whydoku.explain.document.scanning import needs_pencil_marks
from whydoku.explain.document.telling import clue_list, slides
from whydoku.explain.markup import clean, plain
from whydoku.explain.story import Story
from whydoku.explain.tutorials.diagrams import bare_diagram, near_miss, question_figure
from whydoku.explain.tutorials.exercises import exercise, posed
from whydoku.explain.tutorials.glossary import terms_in
from whydoku.explain.tutorials.material import Specimen, specimens_of
from whydoku.explain.tutorials.signature import signature_gallery
from whydoku.explain.tutorials.supply import USUAL, Order, exercises_of
from whydoku.explain.tutorials.texts import LessonText, lesson_text
from whydoku.explain.words import technique_name
from whydoku.techniques.fish.vertex import ID as SIGNATURE
from whydoku.techniques.registry import Technique, named


def lesson_ref(id: str, lang: str) -> Ref:
    return Ref(technique_name(id, lang), id)


def lesson_page(technique: Technique, lang: str, order: Order = USUAL) -> Page:
    say, text, specimens = catalogue(lang), lesson_text(technique, lang), specimens_of(technique)
    name = technique_name(technique.id, lang)
    gallery = signature_gallery() if technique.id == SIGNATURE else {"plain": specimens[0]} if specimens else {}
    chosen = exercises_of(technique, order, shown=list(gallery.values()))
    exercises = [exercise(each, [technique], at, lang, text.miss) for at, each in enumerate(chosen.specimens, 1)]
    sections: dict[str, Sequence[Block]] = {
        "idea": list(_idea(text, gallery, lang)),
        "why": paragraphs(text.why),
        "spot": paragraphs(text.spot),
        "example": worked_example(specimens[0], lang) if specimens else [],
        "miss": paragraphs(text.miss) + [near_miss(s, s.miss, lang) for s in specimens[:1] if s.miss],
        "exercises": [*(Note(say(key, count=count)) for key, count in chosen.remarks), *exercises],
    }
    blocks = list(_preamble(technique, text, lang))
    for key, section in sections.items():
        blocks += [Heading(say[f"tutorial.section.{key}"]), *section] if section else []
    if specimens:
        command = f"whydoku tutorial {technique.id} --practice" + f" --lang {lang}" * (lang != "en")
        blocks.append(Note(say("tutorial.exercise.practise", command=command)))
    # Before the exercises: at the end, in print, it would spill on to a sheet of its own.
    at = blocks.index(Heading(say["tutorial.section.exercises"])) if sections["exercises"] else len(blocks)
    blocks[at:at] = words_used(blocks, say)
    if specimens:
        blocks.append(Note(say("tutorial.checked")))
    return Page(technique.id, name, lang, blocks)


def words_used(blocks: Sequence[Block], say: Catalogue) -> list[Block]:
    """The part of the glossary that a page needs, so that it can be published alone."""
    text = " ".join(plain(block.text) for block in every_block(blocks) if isinstance(block, Paragraph))
    used = terms_in(text, say.lang)
    return [Folded(say("tutorial.words-used"), [Entries(list(used.items()))])] if used else []


def _preamble(technique: Technique, text: LessonText, lang: str) -> Iterator[Block]:
    say = catalogue(lang)
    if others := [clean(name) for name in text.also if name != technique_name(technique.id, lang)]:
        yield Note(say("tutorial.also", names=say("common.comma").join(others)))
    if text.after:
        yield Refs(say("tutorial.after"), [lesson_ref(id, lang) for id in text.after])
    if not technique.default:
        yield Note(say("tutorial.on-request", id=technique.id))
    if not text.idea:
        yield Paragraph(say("tutorial.no-lesson"))
    if not specimens_of(technique):
        yield Paragraph(say("tutorial.no-examples"))


def _idea(text: LessonText, gallery: dict[str, Specimen], lang: str) -> Iterator[Block]:
    """Each diagram stands beside a paragraph, and the last beside all that remain."""
    written = paragraphs(text.idea)
    if not gallery:
        yield from written
        return
    beside = [[paragraph] for paragraph in written[: len(gallery) - 1]] + [written[len(gallery) - 1 :]]
    for (name, specimen), blocks in zip(gallery.items(), beside + [[]] * len(gallery), strict=False):
        diagram = bare_diagram(specimen, lang, _caption(name, specimen, lang))
        if len(gallery) > 1:  # these are for comparing shapes; the arrows come with the worked example
            diagram = replace(diagram, picture=replace(diagram.picture, links=[]))
        if not diagram.state.layout.size:
            blocks = [*blocks, *clue_list(diagram.words, specimen.clues)]
        yield Illustrated(diagram, blocks, words_first=True)


def _caption(name: str, specimen: Specimen, lang: str) -> str:
    """The lessons on fish speak of rows."""
    say, story = catalogue(lang), specimen.story(lang)
    if not story.state.layout.size:
        return say("tutorial.diagram.clues")
    houses = story.picture().houses
    turned = name == "plain" and named(story.step.technique)[0].family == "fish" and houses[0].kind == "column"
    return story.words.sentences(
        [say[f"tutorial.diagram.{name}"], *[say("tutorial.diagram.turned")] * turned, *_letters(story)]
    )


def _letters(story: Story) -> list[str]:
    """Which digits of the diagram the idea calls X and Y, the digits that it hands on, and Z or W, the one removed."""
    words, layout = story.words, story.state.layout
    idea = lesson_text(named(story.step.technique)[0], "en").idea
    letters, removed = set(re.findall(r"\b[W-Z]\b(?!-)", idea)), layout.values_of(story.step.eliminations)
    if not letters or len(removed) != 1:
        return []
    handed = dict.fromkeys(layout.values_of(link.start)[0] for link in story.picture().links if not link.strong)
    meant = dict(zip("XY", handed, strict=False)) | dict.fromkeys("WZ", removed[0])
    each = [
        words.say("common.is", cell=letter, digit=words.value(meant[letter]))
        for letter in sorted(letters & meant.keys())
    ]
    return [words.say("tutorial.diagram.letters", letters=words.say["common.pause"].join(each))]


def worked_example(specimen: Specimen, lang: str) -> list[Block]:
    story, givens = specimen.story(lang), specimen.position.givens
    kind = "clues" if not story.state.layout.size else "grid" if needs_pencil_marks(story) else "single"
    return [Slides([posed(question_figure(specimen, lang), f"tutorial.example.{kind}"), *slides(story, givens)])]
