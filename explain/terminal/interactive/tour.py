"""Where the user is in a solve, what each key does, and what to show."""

from collections.abc import Callable, Sequence

from whydoku.explain.document.steps import is_single
from whydoku.explain.markup import Role, tint
from whydoku.explain.narrate import narrate
from whydoku.explain.story import Story
from whydoku.explain.terminal.interactive import pages
from whydoku.explain.terminal.interactive.frame import View, window
from whydoku.explain.terminal.interactive.keyboard import CLOSED, REDRAW
from whydoku.explain.terminal.screen import Screen, width_of
from whydoku.explain.words import words_for
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.paths.path import Path
from whydoku.solving.paths.session import Session
from whydoku.solving.step_checker import CheckedStep
from whydoku.techniques.registry import Technique
from whydoku.techniques.singles import Single

_PAGE = 6  # lines or choices
_ALIASES = {" ": "right", "l": "right", "h": "left", "j": "down", "k": "up", "g": "home", "G": "end"}
_SCROLLS = {"up": -1, "down": 1, "page-up": -_PAGE, "page-down": _PAGE}
_VIEWS = {"?": "help", "p": "proof", "o": "others"}


class Tour:
    def __init__(
        self, puzzle: Puzzle, path: Path, techniques: Sequence[Technique], lang: str, timeout: float | None = None
    ) -> None:
        self._session, self.words = Session(puzzle, path, techniques, timeout), words_for(puzzle.layout, lang)
        self.index = 0  # of the step shown; after the last comes the end position
        self.view = "step"
        self.beats: int | None = None  # while a step is being unfolded, how many of its sentences are shown
        self.pending: Callable[[], None] | None = None  # slow work, to be done once the screen has said so
        self._scroll, self._follow = 0, False
        self._others: list[CheckedStep] = []
        self._unfinished, self._chosen = False, 0

    @property
    def path(self) -> Path:
        return self._session.path

    def press(self, key: str) -> bool:
        """False to quit."""
        key = _ALIASES.get(key, key)
        if key == CLOSED or (key == "q" and self.view == "step"):
            return False
        if self.view == "others" and key in _SCROLLS:
            self._chosen = max(min(self._chosen + _SCROLLS[key], len(self._others) - 1), 0)
        elif key in _SCROLLS:
            self._scroll, self._follow = self._scroll + _SCROLLS[key], False
        elif self.view == "others" and key == "enter" and self._others:
            self.pending = self._take_chosen
        elif key in ("q", "escape") or _VIEWS.get(key) == self.view or (self.view == "help" and key != REDRAW):
            self._go(self.index)
        elif key in _VIEWS:
            self._open(_VIEWS[key])
        elif self.view != "others":
            self._move(key)
        return True

    def frame(self, screen: Screen, height: int) -> list[str]:
        shown = window(self._page(screen), height - 1, self._scroll)
        self._scroll, say, count = shown.scroll, self.words.say, len(self.path.steps)
        place = f"{self.index + 1}/{count}" if self.index < count else say("interactive.end")
        arrows = "^v" if screen.ascii else "↑↓"
        more = arrows[0] * shown.above + arrows[1] * shown.below
        left = tint(f"{place}  {say('interactive.more', arrows=more)}" if more else place, Role.STRONG)
        view = "working" if self.pending else "unfold" if self.beats else self.view
        keys = say(f"interactive.keys.{view}")
        if width_of(f"{left}  {keys}") > screen.width:
            keys = say("interactive.keys.short")
        return [*shown.lines, f"{left}  {tint(keys, Role.FAINT)}"]

    def _page(self, screen: Screen) -> View:
        if self.view == "help":
            return pages.help_page(screen, self.words)
        if self.view == "others" and not self.pending:
            return pages.others_page(screen, self.words, self._others, self._chosen, self._unfinished)
        if self.index == len(self.path.steps):
            return pages.end_page(screen, self.words, self.path)
        if self.view == "proof":
            return pages.proof_page(screen, self._story(), self.index + 1, self.path.steps[self.index].saved["proof"])
        page = pages.step_page(screen, self._story(), self.index + 1, self.beats)
        return page._replace(focus=len(page.text) - 1) if self._follow else page

    def _story(self) -> Story:
        checked = self.path.steps[self.index]
        return narrate(checked.step, checked.state, self.words.lang)

    def _go(self, index: int) -> None:
        self.index = max(min(index, len(self.path.steps)), 0)
        self.view, self.beats, self._scroll, self._follow = "step", None, 0, False

    def _open(self, view: str) -> None:
        if view != "proof" or self.index < len(self.path.steps):
            self._go(self.index)
            self.view, self.pending = view, self._list_others if view == "others" else None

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
                self.view, self.beats, self._scroll, self._follow = "step", 1, 0, True
        elif self.beats is not None and key in ("u", "right", "enter", "left"):
            self.beats, self._follow = self.beats + (-1 if key == "left" else 1), True
            if not 0 < self.beats <= len(self._story().beats):
                self._go(index)
        elif key == "z" and (left_at := self._session.undo()) is not None:
            self._go(left_at)
        elif key in targets:
            self._go(targets[key])

    def _list_others(self) -> None:
        (self._others, self._unfinished), self._chosen = self._session.others(self.index), 0

    def _take_chosen(self) -> None:
        self._session.take(self.index, self._others[self._chosen])
        self._go(self.index)
