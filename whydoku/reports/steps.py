from collections.abc import Iterator

from whydoku.api.results import stories
from whydoku.api.steps import Steps
from whydoku.explain.catalogue import catalogue
from whydoku.explain.document.blocks import Block, Paragraph, Section
from whydoku.explain.document.steps import step_blocks


def steps_report(result: Steps, lang: str, *, unfolded: bool = False, brief: bool = False) -> Iterator[Block]:
    say, steps = catalogue(lang), result.steps
    if result.reason:
        yield Paragraph(result.reason)
    if result.status in ("unsolvable", "stuck"):
        return
    yield from step_blocks(stories(steps), steps[0].position.givens if steps else 0, unfolded=unfolded, brief=brief)
    notes = [say.counted("report.available", len(steps)) if steps else say("report.none-available")]
    if result.unfinished:
        notes.append(say("report.unfinished", techniques=", ".join(result.unfinished)))
    yield Section(list(map(Paragraph, notes)))
