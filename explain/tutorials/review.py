"""The mixed exercises that end a unit. They name no technique, and in some there is nothing to find."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random

from whydoku.explain.catalogue import catalogue
from whydoku.explain.document.blocks import Block, Note, Page, Paragraph, Refs
from whydoku.explain.tutorials.exercises import blank_exercise, exercise, scanned
from whydoku.explain.tutorials.lesson import lesson_ref
from whydoku.explain.tutorials.material import Specimen, specimens_of
from whydoku.explain.tutorials.supply import Order, copies, is_fair
from whydoku.grid.state import State
from whydoku.techniques.budget import BudgetSpent
from whydoku.techniques.registry import Technique, select

_BLANKS_TRIED = 30


def review_page(name: str, title: str, unit: Sequence[Technique], lang: str, order: Order) -> Page | None:
    """Twice as many exercises as a lesson has, and a third of them blank. None if there is nothing to mix."""
    # A last resort has a step nearly everywhere, so every answer would be right.
    asked = [technique for technique in unit if not technique.last_resort and specimens_of(technique)]
    if len(asked) < 2 or not order.exercises:
        return None
    say, rng, total = catalogue(lang), Random(f"{order.seed}:{name}"), 2 * order.exercises
    blanks = list(islice(_blanks(asked, rng), total // 3))
    found = _found(asked, total - len(blanks), order, rng)
    questions = [(specimen, False) for specimen in found]
    for blank in blanks:
        questions.insert(rng.randint(1, len(questions)), (blank, True))
    blocks: list[Block] = [
        Paragraph(say("exercise.review" if blanks else "exercise.review-all")),
        Refs(say("exercise.asked"), [lesson_ref(technique.id, lang) for technique in asked]),
        *(
            (blank_exercise if blank else exercise)(each, asked, at, lang)
            for at, (each, blank) in enumerate(questions, 1)
        ),
        Note(say("tutorial.checked")),
    ]
    return Page(name, title, lang, blocks)


def _found(asked: Sequence[Technique], count: int, order: Order, rng: Random) -> list[Specimen]:
    """The easiest technique first. A position is new if it can be: one that the lesson left, or a shuffled copy."""
    chosen: list[tuple[float, Specimen]] = []
    for technique in islice(cycle(rng.sample(asked, len(asked))), 4 * count):
        bundled = list(filter(is_fair, specimens_of(technique)))
        left = [*filter(is_fair, (order.own or {}).get(technique, ())[order.exercises :])]
        options = [*left, *copies(technique, bundled, 1, rng), *bundled[::-1]]
        taken = [specimen.position for _, specimen in chosen]
        chosen += [(technique.difficulty, each) for each in options if each.position not in taken][:1]
        if len(chosen) == count:
            break
    return [specimen for _, specimen in sorted(chosen, key=lambda pair: pair[0])]


def _blanks(asked: Sequence[Technique], rng: Random) -> Iterator[Specimen]:
    """From the examples of harder techniques, in the same kinds of puzzle."""
    kinds = {specimens_of(technique)[0].position.layout.features for technique in asked}
    hardest = max(technique.difficulty for technique in asked)
    others = [technique for technique in select() if technique not in asked]
    # Each example is where its technique is the easiest, so the likeliest are those just beyond the unit.
    others.sort(key=lambda technique: (technique.difficulty < hardest, abs(technique.difficulty - hardest)))
    examples = (each for other in others for each in rng.sample(specimens_of(other), len(specimens_of(other)))[:2])
    alike = (each for each in examples if each.position.layout.features in kinds)
    for specimen in islice(alike, _BLANKS_TRIED):
        visible = not (scanned(asked) and specimen.position.removed)
        if visible and all(_has_no_step(technique, specimen.checked.state) for technique in asked):
            yield specimen


def _has_no_step(technique: Technique, state: State) -> bool:
    try:
        return not technique.applies(state) or next(technique.find(state), None) is None
    except BudgetSpent:
        return False
