"""Practice on a technique's positions: a dialogue that the app shows, and that also runs line by line."""

from functools import partial

from whydoku.explain.catalogue import catalogue
from whydoku.explain.document.blocks import Block, Illustrated, Note, Paragraph, Section
from whydoku.explain.document.steps import step_section
from whydoku.explain.document.telling import rules_of
from whydoku.explain.document.terminal import block_lines
from whydoku.explain.figure import figure_of
from whydoku.explain.markup import Role, clean, tint
from whydoku.explain.story import Story
from whydoku.explain.terminal.interactive.mode import Mode, Room, View
from whydoku.explain.tutorials.hints import hints
from whydoku.explain.tutorials.material import specimens_of
from whydoku.explain.tutorials.practice import Marking, Question
from whydoku.explain.tutorials.texts import lesson_text
from whydoku.grid.errors import InputError
from whydoku.techniques.registry import Technique

_SPELLINGS = {
    "hint": ("hint", "h", "?", "提示"),
    "answer": ("answer", "a", "skip", "s", "答案"),
    "board": ("board", "b", "盘面"),
    "quit": ("quit", "q", "exit", "退出"),
}
_COMMANDS = {spelling: command for command, spellings in _SPELLINGS.items() for spelling in spellings}


class Drill(Mode):
    """`said` is the reply to the last answer. Once a position is `settled`, any answer but quit goes on to the next."""

    def __init__(self, technique: Technique, lang: str) -> None:
        specimens = specimens_of(technique)
        if not specimens:
            raise InputError("practice.no-examples", technique=technique.id)
        self._technique, self.say = technique, catalogue(lang)
        # The lesson's worked example comes last, since the player may have just read it.
        self._specimens = [*specimens[1:], specimens[0]]
        self.found: list[bool] = []
        self.said: list[Block] = []
        self._pose()

    @property
    def last(self) -> bool:
        return len(self.found) == len(self._specimens)

    def score(self) -> str | None:
        return self.say("practice.score", found=sum(self.found), count=len(self.found)) if self.found else None

    def answer(self, text: str) -> None:
        command, self.said = _COMMANDS.get(text.strip().lower()), []
        if command == "quit" or (self.settled and self.last):
            self.done = True
        elif self.settled:
            self._pose()
        elif command == "board":
            self.said = self._posed()
        elif command == "answer":
            self._settle(self._question.specimen.story(self.say.lang), found=False)
        elif command == "hint":
            self._tell(text, self._hints.pop(0) if self._hints else self.say("practice.no-more-hints"))
        elif text.strip():
            self.start(partial(self._question.judge, text), partial(self._mark, text))

    def failed(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            raise error
        self._tell("", error.message(self.say.lang))

    def press(self, key: str) -> None:
        self.done = key == "ctrl+d"

    def view(self, room: Room) -> View:
        screen, say = room.screen(), self.say
        if self.settled:
            return View([], block_lines(screen, self.said, say, tight=True))
        top = block_lines(screen, [Section([Illustrated(self._question.figure)], self._title)], say, tight=True)
        text = block_lines(screen, [*rules_of(self._question.words), self._how, *self._log], say, tight=True)
        return View(top, text, len(text) - 1 if self._log else None)

    def bars(self, width: int) -> list[str]:
        return [tint(self.say("interactive.keys.working") if self.job else self.score() or "", Role.FAINT)]

    def _pose(self) -> None:
        say, specimen = self.say, self._specimens[len(self.found)]
        self._question = question = Question(self._technique, specimen, say.lang)
        self._title = say("practice.title", name=question.name, number=len(self.found) + 1, count=len(self._specimens))
        self._how = Note(say[f"practice.how.{'grid' if question.words.layout.size else 'clues'}"])
        advice = lesson_text(self._technique, say.lang).spot.strip().split("\n\n")[0]
        self._hints = ([say("practice.advice", advice=advice)] if advice else []) + hints(specimen, say.lang)
        self._log: list[Block] = []
        self.said = self._posed()
        self.settled, self.prompt = False, "> "

    def _posed(self) -> list[Block]:
        question = self._question
        return [Section([*rules_of(question.words), Illustrated(question.figure), self._how], self._title)]

    def _tell(self, asked: str, reply: str) -> None:
        self.said = [Paragraph(reply)]
        self._log += [Note(f"> {clean(asked)}"), *self.said] if asked else self.said

    def _mark(self, text: str, marking: Marking) -> None:
        self._tell(text, tint(marking.text, Role.PLACED if marking.right else None))
        if marking.right:
            self._settle(marking.story, found=True)

    def _settle(self, story: Story | None, *, found: bool) -> None:
        if story:
            self.said = [*self.said, step_section(story, figure_of(story, 0), unfolded=False)]
        self.found.append(found)
        self.settled, self.prompt = True, self.say("play.drill-over" if self.last else "practice.more")
