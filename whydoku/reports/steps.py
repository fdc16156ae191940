from collections.abc import Iterator
from itertools import groupby

from whydoku.api.results import stories
from whydoku.api.steps import Steps
from whydoku.explain.catalogue import catalogue
from whydoku.explain.document.blocks import Block, Item, Note, Paragraph, Section
from whydoku.explain.document.steps import is_single, step_section
from whydoku.explain.figure import figure_of
from whydoku.explain.story import Story
from whydoku.grid.clock import check_time

_DRAWN = 5


def steps_report(
    result: Steps, lang: str, *, unfolded: bool = False, brief: bool = False, every: bool = False
) -> Iterator[Block]:
    say, count = catalogue(lang), len(result.steps)
    if result.reason:
        yield Paragraph(result.reason)
    if result.status in ("unsolvable", "stuck"):
        return
    shown, finishing = stories(result.steps if every else result.distinct), stories(result.finishing)
    givens, easy = result.steps[0].position.givens if count else 0, any(map(is_single, finishing))
    drawn = 0 if brief else len(shown) if unfolded or every else _DRAWN
    yield from _listed(shown, set() if easy else set(finishing), givens, drawn, unfolded)
    notes = [say.counted("report.available", count) if count else say("report.none-available")]
    if len(shown) < count:
        notes.append(say("hint.steps.distinct" if shown[1:] else "hint.steps.distinct-one", count=len(shown)))
    if 0 < drawn < sum(not is_single(story) for story in shown):
        notes.append(say("hint.steps.drawn", count=drawn))
    if easy:
        notes.append(say("hint.steps.all-finish"))
    if result.unfinished:
        notes.append(say("report.unfinished", techniques=", ".join(result.unfinished)))
    yield Section(list(map(Paragraph, notes)))


def _listed(shown: list[Story], finishing: set[Story], givens: int, drawn: int, unfolded: bool) -> Iterator[Block]:
    """The first few that need a picture get one, and the rest a line each."""
    pictured = [story for story in shown if not is_single(story)][:drawn]
    for in_full, run in groupby(enumerate(shown, 1), lambda numbered: numbered[1] in pictured):
        if not in_full:
            yield Section([_line(number, story, story in finishing, drawn > 0) for number, story in run])
            continue
        for number, story in run:
            check_time()
            section = step_section(story, figure_of(story, givens), number, unfolded=unfolded)
            mark = [Note(story.words.say("hint.steps.finishes"))] if story in finishing else []
            yield Section([*section.blocks, *mark], section.title)


def _line(number: int, story: Story, finishes: bool, wrap: bool) -> Item:
    say = story.words.say
    if wrap and is_single(story):
        line = say("common.titled", title=story.title, text=story.words.sentences(beat.text for beat in story.beats))
    else:
        line = say("report.brief", title=story.title, result=story.result)
    return Item(f"{number}.", f"{line} {say('hint.steps.finishes-brief')}" if finishes else line, whole=not wrap)
