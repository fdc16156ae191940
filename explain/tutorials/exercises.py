"""Exercises as blocks: on one technique, mixed, or with nothing to find."""

import json
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple

from whydoku.explain.document.blocks import Block, Exercise, Folded, Illustrated, Paragraph
from whydoku.explain.document.telling import rules_of, told
from whydoku.explain.figure import Figure
from whydoku.explain.markup import Role, tint
from whydoku.explain.tutorials.answer_key import answer_key
from whydoku.explain.tutorials.diagrams import question_figure
from whydoku.explain.tutorials.hints import hints
from whydoku.explain.tutorials.material import Specimen
from whydoku.explain.words import words_for
from whydoku.grid.formats.description import describe
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.step_checker import StepChecker
from whydoku.techniques.registry import Technique
from whydoku.techniques.step import Step


def posed(figure: Figure, task: str) -> Illustrated:
    return Illustrated(figure, [Paragraph(figure.words.say[task]), *rules_of(figure.words)], words_first=True)


def exercise(specimen: Specimen, techniques: Sequence[Technique], number: int, lang: str, miss: str = "") -> Exercise:
    """With several `techniques` it is mixed, and only its answer names one. `miss` says what usually goes wrong."""
    story, figure = specimen.story(lang), question_figure(specimen, lang)
    say, answer = story.words.say, told(story, specimen.position.givens)
    task = f"tutorial.exercise.{'place' if story.step.placements else 'remove'}"
    if len(techniques) > 1:
        task = "exercise.mixed"
        answer = answer._replace(blocks=[Paragraph(tint(story.title, Role.STRONG)), *answer.blocks])
        figure = figure if scanned(techniques) else replace(figure, pencil_marks=True, large=False)
    hint = Paragraph(story.words.sentences(hints(specimen, lang)[:2]))
    first = " ".join(miss.strip().split("\n\n")[0].split())
    advice = say("practice.advice", advice=first) if first else ""
    question = _Question(specimen.position, specimen.unique, specimen.checked.step, techniques, advice)
    return question.block(posed(figure, task), number, hint, answer)


def blank_exercise(specimen: Specimen, techniques: Sequence[Technique], number: int, lang: str) -> Exercise:
    """The position of some other technique, in which none of these has a step. It looks like any mixed exercise."""
    position, state, bare = specimen.position, specimen.checked.state, scanned(techniques)
    figure = Figure(state, words_for(state.layout, lang), position.givens, large=bare, pencil_marks=not bare)
    hint, answer = (Paragraph(figure.words.say[f"exercise.blank-{part}"]) for part in ("hint", "answer"))
    question = _Question(position, specimen.unique, None, techniques, "")
    return question.block(posed(figure, "exercise.mixed"), number, hint, answer)


def scanned(techniques: Sequence[Technique]) -> bool:
    """Singles are practised without pencil marks, which would give them away."""
    return all(technique.family == "singles" for technique in techniques)


class _Question(NamedTuple):
    position: Puzzle
    unique: str | None
    step: Step | None
    techniques: Sequence[Technique]
    advice: str

    def block(self, asked: Illustrated, number: int, hint: Block, answer: Block) -> Exercise:
        say = asked.figure.words.say
        title = say("tutorial.exercise.title", number=number)
        folded = [
            Folded(say("tutorial.exercise.hint"), [hint], title),
            Folded(say("tutorial.exercise.answer"), [answer], title),
        ]
        content = json.dumps([describe(self.position), [technique.id for technique in self.techniques]])

        def key() -> dict[str, Any] | None:
            checker = StepChecker(self.position, self.unique)
            return answer_key(asked.figure, checker, self.step, self.techniques, self.advice)

        return Exercise(sha256(content.encode()).hexdigest()[:12], title, asked, folded, key)
