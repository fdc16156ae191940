"""What each view of the walk shows."""

from collections.abc import Mapping, Sequence
from typing import Any

from whydoku.explain.document.blocks import Illustrated, Section
from whydoku.explain.document.telling import reason
from whydoku.explain.document.terminal import block_lines
from whydoku.explain.figure import Figure, figure_of
from whydoku.explain.markup import Role, tint
from whydoku.explain.narrate import narrate
from whydoku.explain.proofs import proof_outline
from whydoku.explain.story import Story
from whydoku.explain.terminal.interactive.mode import View, key_lines
from whydoku.explain.terminal.position import figure_lines
from whydoku.explain.terminal.screen import Screen, wrapped
from whydoku.explain.words import Words
from whydoku.solving.paths.path import Path
from whydoku.solving.step_checker import CheckedStep

_HELP = ("move", "hard", "ends", "unfold", "proof", "others", "undo", "scroll", "quit")


def step_page(screen: Screen, story: Story, number: int, beats: int | None = None) -> View:
    top = Section([Illustrated(figure_of(story, 0, beats))], f"{number}. {story.title}")
    say = story.words.say
    return View(block_lines(screen, [top], say, tight=True), block_lines(screen, reason(story, beats), say, tight=True))


def proof_page(screen: Screen, story: Story, number: int, proof: Mapping[str, Any]) -> View:
    text = [tint(story.words.say("interactive.proof.heading"), Role.STRONG)]
    for depth, sentence in proof_outline(proof["lines"], story.words):
        indent = "  " * min(depth, screen.width // 4)
        text += wrapped(sentence, screen.width, indent, indent + "    ")
    return View(step_page(screen, story, number).top, text)


def others_page(screen: Screen, words: Words, steps: Sequence[CheckedStep], chosen: int, unfinished: bool) -> View:
    """The chosen step is drawn above the list."""
    note = wrapped(words.say("interactive.unfinished"), screen.prose_width) if unfinished else []
    if not steps:
        return View([], wrapped(words.say("interactive.no-others"), screen.prose_width) + note)
    story = narrate(steps[chosen].step, steps[chosen].state, words.lang)
    heading = words.say("interactive.other", number=chosen + 1, count=len(steps), title=story.title)
    text = []
    for index, step in enumerate(checked.step for checked in steps):
        name, result = words.technique(step.technique), words.result(step.placements, step.eliminations)
        line = words.say("report.brief", title=name, result=result)
        text.append(tint(f"> {line}", Role.STRONG) if index == chosen else f"  {line}")
    return View([tint(heading, Role.STRONG), *figure_lines(screen, figure_of(story, 0))], text + note, chosen)


def end_page(screen: Screen, words: Words, path: Path) -> View:
    heading = words.say("report.solution" if path.end.solved else "report.reached")
    if path.end.solved:
        text = words.say.counted("report.checked", len(path.steps))
    else:
        text = words.say("outcome.out-of-time" if path.timed_out else "outcome.stuck")
    return View(
        [tint(heading, Role.STRONG), *figure_lines(screen, Figure(path.end, words))], wrapped(text, screen.prose_width)
    )


def help_page(screen: Screen, words: Words) -> View:
    keys = key_lines(screen, words.say, "interactive", _HELP)
    return View([tint(words.say("interactive.help.heading"), Role.STRONG), ""], keys)
