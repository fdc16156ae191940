"""What the coach has to say: a hint or an answer, which grows a level at a time, and a word at the end."""

from collections.abc import Sequence
from typing import NamedTuple

from whydoku.api import hint as hints
from whydoku.api import why as whys
from whydoku.api.results import stories
from whydoku.explain.chain_verdict import chain_figure
from whydoku.explain.diagnosis import tell_mistakes
from whydoku.explain.document.blocks import Block, Code, Note, Paragraph, Section
from whydoku.explain.document.telling import reason
from whydoku.explain.figure import Figure
from whydoku.explain.nudges import PATTERN, TECHNIQUE, WHERE
from whydoku.explain.verdict import tell_closing, tell_verdict
from whydoku.explain.words import Words
from whydoku.grid.bits import union
from whydoku.reports.hint import drawn_steps, pattern_figure
from whydoku.solving.hints.diagnosis import Review
from whydoku.solving.hints.game import Game
from whydoku.techniques.registry import technique_by_id


class Slide(NamedTuple):
    blocks: Sequence[Block]
    figure: Figure | None = None


class Advice:
    """Each request for more shows the next slide. `move` is what applying it does, as arguments of `Game.change`."""

    def __init__(self, slides: list[Slide], move: dict[str, int] | None = None, wrong: int = 0) -> None:
        self.slides, self.move, self.wrong = slides, move, wrong
        self.at = 0

    @property
    def more(self) -> bool:
        return self.at + 1 < len(self.slides)


def from_review(review: Review, words: Words) -> Advice:
    if not review.wrong and not review.erased:
        return Advice([Slide([Paragraph(words.say("hint.no-mistakes"))])])
    levels = (False, True) if review.erased else (False,)
    slides = [Slide([Paragraph(tell_mistakes(review, words, with_digits=digits))]) for digits in levels]
    return Advice(slides, {"erase": review.wrong, "mark": review.erased}, review.wrong)


def from_hint(result: hints.Hint, words: Words) -> Advice:
    if result.status == "mistake" and result._review:
        return from_review(result._review, words)
    if result.status != "hint":
        return Advice([Slide([Paragraph(result.text)])])
    nudges = [hints.at_level(result, level, words.lang)._tinted for level in (WHERE, TECHNIQUE, PATTERN)]
    return _stepped(result, nudges, words)


def from_why(result: whys.Why, words: Words) -> Advice:
    judged = result._judgement
    if judged and result._chain:
        move = {"unmark": result._chain.eliminations} if result.valid and result._chain.eliminations else None
        return Advice([Slide([Paragraph(result._tinted)], chain_figure(result._chain, judged, words))], move)
    if not judged or not result.steps:
        return Advice([Slide([Paragraph(result._tinted or result.text)])])
    nudges = [whys.at_level(result, level, words.lang)._tinted for level in (WHERE, TECHNIQUE, PATTERN)]
    advice = _stepped(result, nudges, words)
    last = advice.slides[-1]
    closing = Paragraph(tell_closing(judged, words) or tell_verdict(judged._replace(steps=[]), words))
    advice.slides[-1] = last._replace(blocks=[*last.blocks, closing])
    return advice


def _stepped(result: hints.Hint | whys.Why, nudges: list[str], words: Words) -> Advice:
    told, slides = stories(result.steps), [Slide([Paragraph(text)]) for text in nudges]
    slides[-1] = slides[-1]._replace(figure=pattern_figure(told[0], result.puzzle.givens))
    for number, (story, figure) in enumerate(drawn_steps(told, result.puzzle), 1):
        title = words.say("play.step", number=number, count=len(told), title=story.title) if told[1:] else story.title
        slides.append(Slide([Section(reason(story), title)], figure))
    steps = [story.step for story in told]
    return Advice(slides, {"place": union(s.placements for s in steps), "unmark": union(s.eliminations for s in steps)})


def techniques_taught(result: hints.Hint) -> list[str]:
    """The single at the end of a harder way is not what the player was stuck on."""
    return list(dict.fromkeys(step.technique for step in result.steps[:-1] or result.steps))


def last_word(game: Game, words: Words) -> list[Block]:
    """Of the techniques that took most help, the lesson is on the easiest, as the others build on it."""
    say, suffix = words.say, "" if words.lang == "en" else f" --lang {words.lang}"
    known = [technique for id in game.helped if (technique := technique_by_id(id))]
    if not known:
        return [Paragraph(say("play.end.alone"))]
    known.sort(key=lambda each: (each.family == "singles", -game.helped[each.id], each.difficulty))
    named = (say.counted("play.end.times", game.helped[each.id], name=words.technique(each.id)) for each in known)
    return [
        Paragraph(say("play.end.helped", techniques=words.listed(named))),
        Note(say("play.end.next", name=words.technique(known[0].id))),
        Code(f"whydoku tutorial {known[0].id}{suffix}"),
        Code(f"whydoku tutorial {known[0].id} --practice{suffix}"),
    ]
