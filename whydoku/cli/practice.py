"""The dialogue of `tutorial ID --practice`."""

import sys
from enum import Enum, auto

from whydoku.api.tutorial import one_technique
from whydoku.explain.catalogue import catalogue
from whydoku.explain.document.steps import step_section
from whydoku.explain.document.telling import rules_of
from whydoku.explain.document.terminal import block_lines, print_blocks
from whydoku.explain.figure import figure_of
from whydoku.explain.markup import Role, tint
from whydoku.explain.story import Story
from whydoku.explain.terminal.position import figure_lines
from whydoku.explain.terminal.screen import Screen
from whydoku.explain.tutorials.hints import hints
from whydoku.explain.tutorials.material import specimens_of
from whydoku.explain.tutorials.practice import Question
from whydoku.explain.tutorials.texts import lesson_text
from whydoku.grid.errors import InputError

_SPELLINGS = {
    "hint": ("hint", "h", "?", "提示"),
    "answer": ("answer", "a", "skip", "s", "答案"),
    "board": ("board", "b", "盘面"),
    "quit": ("quit", "q", "exit", "退出"),
}
_COMMANDS = {spelling: command for command, spellings in _SPELLINGS.items() for spelling in spellings}


class _Ending(Enum):
    FOUND = auto()
    SHOWN = auto()
    QUIT = auto()


def practise(name: str, lang: str) -> None:
    technique, say, screen = one_technique(name), catalogue(lang), Screen()
    specimens = specimens_of(technique)
    if not specimens:
        raise InputError("practice.no-examples", technique=technique.id)
    endings: list[_Ending] = []
    # The lesson's worked example comes last, since the player may have just read it.
    for number, specimen in enumerate([*specimens[1:], specimens[0]], 1):
        # A pause keeps the next position from pushing the explanation off the screen.
        if endings and sys.stdin.isatty() and _COMMANDS.get(_reply(say("practice.more")).lower()) == "quit":
            break
        question = Question(technique, specimen, lang)
        screen.heading(say("practice.title", name=question.name, number=number, count=len(specimens)))
        ending = _ask(screen, question)
        if ending is _Ending.QUIT:
            break
        endings.append(ending)
        screen.gap()
    if endings:
        screen.paragraph(say("practice.score", found=endings.count(_Ending.FOUND), count=len(endings)))


def _ask(screen: Screen, question: Question) -> _Ending:
    words, say = question.words, question.words.say
    story = question.specimen.story(words.lang)
    advice = lesson_text(question.technique, words.lang).spot.strip().split("\n\n")[0]
    coming = [say("practice.advice", advice=advice)] * bool(advice) + hints(question.specimen, words.lang)
    instructions = tint(say[f"practice.how.{'grid' if words.layout.size else 'clues'}"], Role.FAINT)
    command: str | None = "board"
    while True:
        if command == "board":
            screen.lines([*block_lines(screen, rules_of(words), say), *figure_lines(screen, question.figure)])
            screen.paragraph(instructions)
        reply = _reply("> ")
        command = _COMMANDS.get(reply.lower())
        if command == "quit":
            return _Ending.QUIT
        if command == "answer":
            _show(screen, story)
            return _Ending.SHOWN
        if command == "hint":
            screen.paragraph(coming.pop(0) if coming else say("practice.no-more-hints"))
        elif command is None and reply and _is_right(screen, question, reply):
            return _Ending.FOUND


def _is_right(screen: Screen, question: Question, reply: str) -> bool:
    try:
        verdict = question.judge(reply)
    except InputError as error:
        screen.paragraph(error.message(question.words.lang))
        return False
    screen.paragraph(tint(verdict.text, Role.PLACED if verdict.right else None))
    if verdict.story:
        _show(screen, verdict.story)
    return verdict.right


def _show(screen: Screen, story: Story) -> None:
    print_blocks(screen, [step_section(story, figure_of(story, 0), unfolded=False)], story.words.lang)


def _reply(prompt: str) -> str:
    """The end of the input counts as quitting."""
    try:
        reply = input(prompt).strip()
    except UnicodeDecodeError:
        reply = "\ufffd"
    except EOFError:
        print()
        return "quit"
    if not sys.stdin.isatty():
        print()
    return reply
