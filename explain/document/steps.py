"""Steps as blocks: in full, a line each, or runs of singles folded together."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from whydoku.explain.document.blocks import Block, Illustrated, Item, Note, Section
from whydoku.explain.document.telling import reason
from whydoku.explain.figure import Figure, figure_of
from whydoku.explain.markup import Role, tint
from whydoku.explain.story import Story
from whydoku.grid.clock import time_is_up
from whydoku.techniques.singles import Single


def is_single(story: Story) -> bool:
    return isinstance(story.step.pattern, Single)


def step_section(story: Story, figure: Figure, number: int | None = None, *, unfolded: bool = True) -> Section:
    title = story.title if number is None else f"{number}. {story.title}"
    return Section([Illustrated(figure, reason(story, unfolded=unfolded))], title)


def step_blocks(
    stories: Sequence[Story], givens: int, *, unfolded: bool = False, brief: bool = False
) -> Iterator[Block]:
    numbered = list(enumerate(stories, 1))
    if brief:
        yield _brief(numbered)
        return
    for plain, group in groupby(numbered, lambda pair: _needs_no_picture(pair[1], unfolded)):
        run = list(group)
        if not plain:
            for number, story in run:
                if time_is_up():
                    yield Note(story.words.say("report.drawn-briefly"))
                    yield _brief(numbered[number - 1 :])
                    return
                yield step_section(story, figure_of(story, givens), number, unfolded=unfolded)
        elif unfolded or len(run) == 1 or not run[0][1].state.layout.size:
            yield Section([_one_line(number, story) for number, story in run])
        else:
            title = f"{run[0][0]}-{run[-1][0]}. {run[0][1].words.say('report.singles')}"
            yield Section([Item("  ", " ".join(placement(story) for _, story in run))], title)


def placement(story: Story) -> str:
    """A single as "r1c5=3"."""
    return f"{story.words.cells(story.step.placements)}={story.words.digits(story.step.placements, Role.PLACED)}"


def _needs_no_picture(story: Story, unfolded: bool) -> bool:
    """In a clue puzzle that also goes for a clue that is applied as it stands."""
    direct = story.step.technique == "direct-clue" and not story.state.layout.size
    return is_single(story) or (direct and not unfolded)


def _brief(numbered: Sequence[tuple[int, Story]]) -> Section:
    lines = (
        (n, story.words.say("report.brief", title=story.title, result=story.notation or story.result))
        for n, story in numbered
    )
    return Section([Item(f"{number}.", line, whole=True) for number, line in lines])


def _one_line(number: int, story: Story) -> Item:
    text = story.words.sentences(beat.text for beat in story.beats)
    titled = story.words.say("common.titled", title=tint(story.title, Role.STRONG), text=text)
    return Item(tint(f"{number}.", Role.STRONG), titled)
