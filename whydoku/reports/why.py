from collections.abc import Iterator

from whydoku.api.results import stories
from whydoku.api.why import Why
from whydoku.explain.document.blocks import Block, Paragraph
from whydoku.explain.document.diagnosis import finding_blocks
from whydoku.explain.document.outcome import solution_blocks
from whydoku.explain.document.steps import step_blocks
from whydoku.explain.verdict import tell_closing, tell_verdict
from whydoku.explain.words import words_for


def why_report(result: Why, lang: str) -> Iterator[Block]:
    puzzle, judged = result.puzzle, result._judgement
    words = words_for(puzzle.layout, lang)
    if result._diagnosis and result._diagnosis.finding:
        yield from finding_blocks(puzzle, result._diagnosis.finding, words)
    elif judged is None:
        yield Paragraph(result.text)
    else:
        yield Paragraph(tell_verdict(judged, words))
        yield from step_blocks(stories(result.steps), puzzle.givens, unfolded=True)
        yield from solution_blocks(judged.solutions, words, puzzle.givens)
        if closing := tell_closing(judged, words):
            yield Paragraph(closing)
        if any(checked.shown.assumed_unique for checked in judged.steps or ()):
            yield Paragraph(words.say("why.assumes-unique"))
