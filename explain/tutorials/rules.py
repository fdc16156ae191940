"""A lesson on one variant rule: how solvers think about it, a bundled puzzle worked through, and exercises."""

import os
from dataclasses import replace
from functools import cache

from whydoku.explain.catalogue import catalogue
from whydoku.explain.document.blocks import Block, Heading, Note, Page, Paragraph, paragraphs
from whydoku.explain.tutorials.exercises import exercise
from whydoku.explain.tutorials.material import Specimen, specimen_of
from whydoku.explain.tutorials.supply import USUAL, Order
from whydoku.explain.tutorials.texts import lesson_file
from whydoku.solving.examples import FOLDER, examples_in
from whydoku.techniques.registry import Technique, known_technique, select


def rule_lesson_names() -> list[str]:
    """Each is also the name of its puzzle."""
    return list(lesson_file("rules", "en"))


def exercises_file(name: str) -> str:
    return os.path.join(FOLDER, f"lesson-{name}.jsonl")


def rule_techniques() -> list[Technique]:
    return [each for each in select("cages,inequalities,intersections") if not each.last_resort]


@cache
def _specimens(name: str) -> list[Specimen]:
    """Each as the easiest technique that gives its result."""
    return [
        specimen_of(next(each for each in rule_techniques() if example.step(each)), example)
        for example in examples_in(exercises_file(name))
    ]


def rule_lesson(name: str, lang: str, order: Order = USUAL, walkthrough: Page | None = None) -> Page:
    """In a course, the worked puzzle would run to many pages, so a note tells where to find it."""
    say, text = catalogue(lang), lesson_file("rules", lang)[name]
    chosen = _specimens(name)[: order.exercises]
    exercises: list[Block] = (
        [Note(say("tutorial.rule-fewer", count=len(chosen)))] if len(chosen) < order.exercises else []
    )
    for number, each in enumerate(chosen, 1):
        id = each.checked.step.technique
        asked = exercise(each, [known_technique(id)], number, lang)
        named = Paragraph(say("tutorial.rule-technique", name=asked.posed.figure.words.technique(id)))
        exercises.append(asked._replace(posed=asked.posed._replace(blocks=[named, *asked.posed.blocks])))
    command = f"whydoku tutorial {name}" + (f" --lang {lang}" if lang != "en" else "")
    worked = walkthrough.blocks if walkthrough else [Note(say("tutorial.rule-worked", command=command))]
    practice = [Heading(say["tutorial.section.exercises"]), *exercises] if exercises else []
    page = walkthrough or Page(name, "", lang, [])
    return replace(page, name=name, title=text["title"], blocks=[*paragraphs(text["advice"]), *worked, *practice])
