"""A step's story as blocks: whole beside one picture, or picture by picture."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from whydoku.explain.document.blocks import Block, Code, Folded, Illustrated, Note, Paragraph
from whydoku.explain.document.scanning import needs_pencil_marks
from whydoku.explain.figure import Figure, figure_of
from whydoku.explain.markup import Role
from whydoku.explain.rules import clue_text, rule_notes
from whydoku.explain.story import Beat, Story, Table
from whydoku.explain.words import Words

_MOST_SLIDES = 7
LONGEST_CLUE = 2_000


def pictured(story: Story, givens: int, beats: int | None = None) -> Figure:
    """Pencil marks would give a single away, so it comes without them where they are not needed."""
    figure = figure_of(story, givens, beats)
    if needs_pencil_marks(story):
        return figure
    return replace(figure, pencil_marks=False, large=True)


def told(story: Story, givens: int) -> Illustrated:
    return Illustrated(pictured(story, givens), [*sentences(story, story.beats), *_notation(story)])


def slides(story: Story, givens: int) -> list[Illustrated]:
    """A slide ends where the picture is about to change. Of too many such places, some are taken evenly."""
    beats = story.beats
    # A sentence that points out the targets belongs with the picture that marks them.
    led_up_to = len(beats) > 1 and not beats[-2].depth and Role.REMOVED.value in beats[-2].text
    cuts = [
        at
        for at in range(1, len(beats))
        if not (beats[at].detail and beats[at - 1].detail)
        and (beats[at].drawn != beats[at - 1].drawn or (at == len(beats) - 1 and not led_up_to))
    ]
    if len(cuts) >= _MOST_SLIDES:
        cuts = [cuts[index * (len(cuts) - 1) // (_MOST_SLIDES - 2)] for index in range(_MOST_SLIDES - 1)]
    return [
        Illustrated(
            pictured(story, givens, end),
            [*sentences(story, beats[start:end]), *(_notation(story) if end == len(beats) else [])],
        )
        for start, end in pairwise([0, *cuts, len(beats)])
    ]


def sentences(story: Story, beats: Sequence[Beat]) -> list[Block]:
    blocks: list[Block] = []
    for detail, group in groupby(beats, lambda beat: beat.detail):
        run = list(group)
        lines = _lines(story, run)
        blocks += [Folded(story.words.say.counted("tutorial.details", len(run)), lines)] if detail else lines
    return blocks


def reason(story: Story, beats: int | None = None, *, unfolded: bool = True) -> list[Block]:
    """The first few sentences, or all with the notation. Unless `unfolded`, the details are only counted."""
    said = story.beats[:beats]
    shown = [beat for beat in said if unfolded or not beat.detail]
    hidden = len(said) - len(shown)
    counted = [Note(story.words.say("report.folded", count=hidden))] if hidden else []
    return [*_lines(story, shown), *counted, *(_notation(story) if beats is None else [])]


def rules_of(words: Words) -> list[Block]:
    """What a reader must know about a puzzle besides its picture."""
    if words.layout.size:
        notes = rule_notes(words)
        return [Note(words.sentences(notes))] if notes else []
    return clue_list(words, range(1, len(words.layout.stated) + 1))


def clue_list(words: Words, numbers: Iterable[int]) -> list[Block]:
    return [Paragraph(words.say("tutorial.clue", number=n, clue=clue_text(words, n, LONGEST_CLUE)), 1) for n in numbers]


def _lines(story: Story, beats: Sequence[Beat]) -> list[Block]:
    return [block if isinstance(block, Table) else Paragraph(block[1], block[0]) for block in story.joined(beats)]


def _notation(story: Story) -> list[Block]:
    return [Code(story.notation)] if story.notation else []
