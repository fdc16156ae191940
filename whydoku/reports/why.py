from collections.abc import Iterator

from whydoku.api.results import stories
from whydoku.api.why import Why
from whydoku.explain.chain_verdict import chain_figure
from whydoku.explain.document.blocks import Block, Illustrated, Note, Paragraph, Section
from whydoku.explain.document.diagnosis import finding_blocks
from whydoku.explain.document.outcome import solution_blocks
from whydoku.explain.document.steps import step_blocks
from whydoku.explain.nudges import LEVELS, PATTERN, STEP
from whydoku.explain.verdict import tell_closing, tell_verdict
from whydoku.explain.words import words_for
from whydoku.reports.hint import pattern_figure


def why_report(result: Why, lang: str) -> Iterator[Block]:
    puzzle, judged = result.puzzle, result._judgement
    words = words_for(puzzle.layout, lang)
    if result._diagnosis and result._diagnosis.finding:
        yield from finding_blocks(puzzle, result._diagnosis.finding, words)
    elif judged is None:
        yield Paragraph(result.text)
    elif result._chain:
        yield Illustrated(chain_figure(result._chain, judged, words), [Paragraph(result._tinted)])
    elif result.level < STEP:
        told = stories(result.steps)
        if told and result.level == PATTERN and (figure := pattern_figure(told[0], puzzle.givens)):
            yield Illustrated(figure)
        offer = [Note(words.say(f"hint.more.{LEVELS[result.level]}"))] if told else []
        yield Section([Paragraph(result._tinted), *offer])
    else:
        yield Paragraph(tell_verdict(judged, words))
        yield from step_blocks(stories(result.steps), puzzle.givens, unfolded=True)
        yield from solution_blocks(judged.solutions, words, puzzle.givens)
        if closing := tell_closing(judged, words):
            yield Paragraph(closing)
        if any(checked.shown.assumed_unique for checked in judged.steps or ()):
            yield Paragraph(words.say("why.assumes-unique"))
