"""Where the user is in a solve, what each key does, and what to show."""

from collections.abc import Sequence
from functools import partial

from whydoku.explain.document.steps import is_single
from whydoku.explain.markup import Role, tint
from whydoku.explain.narrate import narrate
from whydoku.explain.story import Story
from whydoku.explain.terminal.interactive import pages
from whydoku.explain.terminal.interactive.mode import Mode, Room, View
from whydoku.explain.terminal.screen import Screen, width_of
from whydoku.explain.words import words_for
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.paths.path import Path
from whydoku.solving.paths.session import Session
from whydoku.solving.step_checker import CheckedStep
from whydoku.techniques.registry import Technique
from whydoku.techniques.singles import Single

_PAGE = 6  # choices
_ALIASES = {" ": "right", "l": "right", "h": "left", "backspace": "left", "j": "down", "k": "up"}
_ALIASES |= {"g": "home", "G": "end"}
_CHOICES = {"up": -1, "down": 1, "pageup": -_PAGE, "pagedown": _PAGE}
_VIEWS = {"?": "help", "p": "proof", "o": "others"}


class Tour(Mode):
    """`timeout` limits each new search for steps."""

    def __init__(
        self, puzzle: Puzzle, path: Path, techniques: Sequence[Technique], lang: str, timeout: float | None = None
    ) -> None:
        self._session, self.words = Session(puzzle, path, techniques, timeout), words_for(puzzle.layout, lang)
        self.say = self.words.say
        self.index = 0  # of the step shown; after the last comes the end position
        self.showing = "step"
        self.beats: int | None = None  # while a step is being unfolded, how many of its sentences are shown
        self._others: list[CheckedStep] = []
        self._unfinished, self._chosen = False, 0

    @property
    def path(self) -> Path:
        return self._session.path

    def press(self, key: str) -> None:
        key = _ALIASES.get(key, key)
        if key == "ctrl+d" or (key == "q" and self.showing == "step"):
            self.done = True
        elif self.chooses and key in _CHOICES:
            self._chosen = max(min(self._chosen + _CHOICES[key], len(self._others) - 1), 0)
        elif self.chooses and key == "enter" and self._others:
            self.start(partial(self._session.branch, self.index, self._others[self._chosen]), self._take)
        elif key in ("q", "escape") or _VIEWS.get(key) == self.showing or self.showing == "help":
            self._go(self.index)
        elif key in _VIEWS:
            self._open(_VIEWS[key])
        elif not self.chooses:
            self._move(key)

    def view(self, room: Room) -> View:
        return self._page(room.screen())

    def bars(self, width: int) -> list[str]:
        say, count = self.words.say, len(self.path.steps)
        place = f"{self.index + 1}/{count}" if self.index < count else say("interactive.end")
        keys = say(f"interactive.keys.{'working' if self.job else 'unfold' if self.beats else self.showing}")
        if width_of(f"{place}  {keys}") > width:
            keys = say("interactive.keys.short")
        return [f"{tint(place, Role.STRONG)}  {tint(keys, Role.FAINT)}"]

    def _page(self, screen: Screen) -> View:
        if self.showing == "help":
            return pages.help_page(screen, self.words)
        if self.showing == "others" and not self.job:
            return pages.others_page(screen, self.words, self._others, self._chosen, self._unfinished)
        if self.index == len(self.path.steps):
            return pages.end_page(screen, self.words, self.path)
        if self.showing == "proof":
            return pages.proof_page(screen, self._story(), self.index + 1, self.path.steps[self.index].saved["proof"])
        page = pages.step_page(screen, self._story(), self.index + 1, self.beats)
        return page._replace(focus=len(page.text) - 1) if self.beats else page

    def _story(self) -> Story:
        checked = self.path.steps[self.index]
        return narrate(checked.step, checked.state, self.words.lang)

    def _go(self, index: int) -> None:
        self.index = max(min(index, len(self.path.steps)), 0)
        self.showing, self.beats, self.job, self.chooses = "step", None, None, False

    def _open(self, view: str) -> None:
        if view != "proof" or self.index < len(self.path.steps):
            self._go(self.index)
            self.showing, self.chooses = view, view == "others"
            if self.chooses:
                self.start(partial(self._session.others, self.index), self._list)

    def _move(self, key: str) -> None:
        steps, index = self.path.steps, self.index
        hard = [at for at, checked in enumerate(steps) if not isinstance(checked.step.pattern, Single)]
        targets = {
            "right": index + 1,
            "enter": index + 1,
            "left": index - 1,
            "home": 0,
            "end": len(steps),
            "n": min((at for at in hard if at > index), default=len(steps)),
            "N": max((at for at in hard if at < index), default=0),
        }
        if key == "u" and self.beats is None:
            if index < len(steps) and not is_single(self._story()):
                self.showing, self.beats = "step", 1
        elif self.beats is not None and key in ("u", "right", "enter", "left"):
            self.beats += -1 if key == "left" else 1
            if not 0 < self.beats <= len(self._story().beats):
                self._go(index)
        elif key == "z" and (left_at := self._session.undo()) is not None:
            self._go(left_at)
        elif key in targets:
            self._go(targets[key])

    def _list(self, found: tuple[list[CheckedStep], bool]) -> None:
        (self._others, self._unfinished), self._chosen = found, 0

    def _take(self, path: Path) -> None:
        self._session.take(self.index, path)
        self._go(self.index)
