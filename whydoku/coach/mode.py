"""What each key does in a game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from whydoku.api.games import Saved, place_for
from whydoku.api.hint import hint
from whydoku.api.why import why
from whydoku.coach import advice as advising
from whydoku.coach.advice import Advice
from whydoku.coach.starting import asked_game, game_of, pasted_game
from whydoku.coach.views import Desk, desk_bars, desk_view
from whydoku.explain.catalogue import catalogue, rejection_message
from whydoku.explain.document.blocks import Block, Note, Paragraph
from whydoku.explain.document.telling import rules_of
from whydoku.explain.markup import Role, clean, tint
from whydoku.explain.terminal.interactive.mode import Job, Mode, Room, View
from whydoku.grid.bits import lowest
from whydoku.grid.errors import InputError
from whydoku.grid.formats.chain_notation import is_chain
from whydoku.grid.formats.claims import is_facts
from whydoku.grid.rules import SYMBOLS
from whydoku.solving.faults import UnsoundStep
from whydoku.solving.hints.diagnosis import review
from whydoku.solving.hints.game import Game
from whydoku.solving.hints.marks import read_marks
from whydoku.solving.rating.bands import BANDS

_SOON = 1.5  # seconds
_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_SHIFTED = "!@#$%^&*("
_ERASERS = ("0", ".", "backspace", "delete")
_ALIASES = {" ": "m", "tab": "m", "ctrl+y": "r", "ctrl+d": "q", ":": "/", "f1": "?"}


class Play(Mode):
    """`settings` go to `hint` and `why`. Until a game is opened, the board is for typing a grid in."""

    def __init__(self, lang: str, **settings: Any) -> None:
        self._lang, self.say, self._settings = lang, catalogue(lang), settings
        self.saved: Saved | None = None
        self.desk = Desk.blank(lang)
        self._on_answer: Callable[[str], None] = self._new_game
        self._beginning: Job | None = None
        self._tell(self.say("play.welcome"))

    def open(self, saved: Saved, damaged: list[InputError]) -> None:
        self.saved, self.desk, self.prompt = saved, Desk.of(saved.game, self._lang), None
        title, moves = saved.game.puzzle.title, saved.game.at
        opening = self.say.counted("play.resumed", moves) if moves else self.say("play.begin")
        titled = self.say("common.titled", title=tint(clean(title), Role.STRONG), text=opening) if title else opening
        self._show([Paragraph(titled), *rules_of(self.desk.words)])
        self.report(damaged)
        self._save()

    def report(self, errors: list[InputError]) -> None:
        self.desk.blocks[:0] = [Paragraph(tint(error.message(self._lang), Role.REMOVED)) for error in errors]

    def begin(self, make: Callable[[], Game]) -> None:
        damaged: list[InputError] = []
        self._tell(self.say("play.preparing"))
        self.start(lambda: place_for(make(), damaged), lambda saved: self.open(saved, damaged))
        self._beginning = self.job

    def view(self, room: Room) -> View:
        return desk_view(self.desk, room)

    def bars(self, width: int) -> list[str]:
        return desk_bars(self.desk, width, working=self.job is not None, asking=self.prompt is not None)

    def waits(self, key: str) -> bool:
        return key in ("h", "a") or (self.job is self._beginning and key not in ("q", "escape"))

    def press(self, key: str) -> None:
        desk, key = self.desk, _ALIASES.get(key, key)
        awaited, desk.awaiting = desk.awaiting, None
        digit = SYMBOLS[: desk.layout.size].find(key) + 1 if len(key) == 1 else 0
        if desk.helping or key == "?":
            desk.helping = not desk.helping
        elif key == "escape":
            self.prompt, self.job, desk.lit_digit, desk.pairs = None, None, 0, False
            self._show([] if self.saved else [Paragraph(self.say("play.welcome"))])
        elif key == "q":
            self.done = True
        elif key in _ARROWS:
            desk.step(*_ARROWS[key])
        elif key == "n":
            self._ask("play.ask.new", self._new_game, self.say("play.new", bands=", ".join(BANDS)))
        elif key != "u" and not desk.typing and desk.game.finished:
            self._show(advising.last_word(desk.game, desk.words))
        elif desk.typing:
            self._type(key, digit)
        elif awaited:
            self._complete(awaited, key, digit)
        elif digit or key in _SHIFTED[: desk.layout.size]:
            self._write(digit or _SHIFTED.index(key) + 1, as_mark=desk.marking == bool(digit))
        elif key in _ERASERS:
            own = desk.layout.unit_mask[desk.cursor]
            self._moved(desk.game.change(erase=own, unmark=0 if desk.game.placed & own else desk.game.marks & own))
        else:
            self._command(key)

    def answer(self, text: str) -> None:
        self.prompt = None
        self._on_answer(text.strip())

    def paste(self, text: str) -> None:
        self.prompt = None
        if self.saved and (is_chain(text) or is_facts(text)):
            self._why(" ".join(text.split()))
        else:
            self.begin(partial(pasted_game, text, self._lang))

    def click(self, x: int, y: int, *, other_button: bool) -> None:
        desk = self.desk
        if desk.helping or not desk.board or not (spot := desk.board.at(x, y)):
            desk.helping, desk.pictured = False, False
            return
        (cell, digit), again = spot, spot == (desk.cursor, desk.pointed)
        desk.cursor, desk.pointed, desk.awaiting, desk.pictured = cell, digit, None, False
        if digit and not desk.typing and not desk.game.placed & desk.layout.unit_mask[cell] and (other_button or again):
            self._write(digit, as_mark=other_button or desk.marking)

    def failed(self, error: Exception) -> None:
        if isinstance(error, UnsoundStep):
            reason = rejection_message(error.reason, self._lang)
            self._tell(self.say("outcome.unsound", technique=error.technique, reason=reason))
        elif isinstance(error, InputError):
            self._tell(error.message(self._lang))
        else:
            raise error

    def _command(self, key: str) -> None:
        desk, game = self.desk, self.desk.game
        match key:
            case "m":
                desk.marking = not desk.marking
            case "f":
                self._moved(game.fill_marks())
            case "x":
                self._moved(game.clear_marks())
            case "u" | "r":
                self._go(-1 if key == "u" else 1)
            case "b":
                desk.pairs, desk.lit_digit = not desk.pairs, 0
            case "w" if desk.pointed and desk.game.open & desk.candidate(desk.pointed):
                self._complete("w", key, desk.pointed)
            case "d" | "w":
                desk.awaiting = key
            case "/":
                self._ask("play.ask.why", self._why, self.say("play.claim"))
            case "c":
                position = read_marks(*game.position()).puzzle
                self.start(lambda: advising.from_review(review(position), desk.words), self._advise)
            case "h":
                self._hint()
            case "a":
                self._apply()

    def _complete(self, awaited: str, key: str, digit: int) -> None:
        """The second key of two."""
        desk = self.desk
        if awaited == "d" and (digit or key in ("d", *_ERASERS)):
            own = desk.layout.values_of(desk.game.placed & desk.layout.unit_mask[desk.cursor])
            digit = own[0] if key == "d" and own else digit
            desk.lit_digit, desk.pairs = 0 if digit == desk.lit_digit else digit, False
        elif digit:
            self._why(f"{desk.layout.cell_names[desk.cursor]}={digit}")
        else:
            self.press(key)

    def _type(self, key: str, digit: int) -> None:
        desk, own = self.desk, self.desk.layout.unit_mask[self.desk.cursor]
        if key == "enter":
            typed = replace(desk.game.puzzle, givens=desk.game.page.entries)
            self.begin(partial(game_of, typed, self._lang))
        elif key in ("backspace", "u"):
            desk.cursor = max(desk.cursor - (not desk.game.placed & own), 0)
            desk.game.change(erase=desk.layout.unit_mask[desk.cursor])
        elif digit or key in (*_ERASERS, "m"):
            desk.game.change(place=digit and desk.candidate(digit), erase=own)
            desk.cursor = min(desk.cursor + (key != "delete"), desk.layout.cell_count - 1)

    def _write(self, digit: int, *, as_mark: bool) -> None:
        desk, game, words = self.desk, self.desk.game, self.desk.words
        candidate, own = desk.candidate(digit), desk.layout.unit_mask[desk.cursor]
        fields = {"cell": words.cell_number(desk.cursor), "digit": words.value(digit)}
        if game.puzzle.givens & own:
            self._note(self.say("play.given", **fields))
        elif not as_mark:
            self._moved(game.change(erase=candidate) if game.placed & candidate else game.change(place=candidate))
        elif game.placed & own:
            self._note(self.say("play.filled", **fields))
        elif blockers := desk.layout.conflicts[lowest(candidate)] & game.placed:
            self._note(self.say("play.blocked", other=words.cells(1 << lowest(blockers)), **fields))
        else:
            self._moved(game.change(unmark=candidate) if game.marks & candidate else game.change(mark=candidate))

    def _go(self, moves: int) -> None:
        desk, before = self.desk, self.desk.game.page
        if not desk.game.go(moves):
            self._note(self.say("play.no-undo" if moves < 0 else "play.no-redo"))
            return
        after = desk.game.page
        if len(cells := desk.layout.cells_of(before.entries ^ after.entries or before.marks ^ after.marks)) == 1:
            desk.cursor = cells[0]
        self._moved(True)

    def _hint(self) -> None:
        desk = self.desk
        if desk.advice and (desk.advice.more or desk.advice.move):
            desk.advice.at += desk.advice.more and (desk.pictured or not desk.advice.slides[desk.advice.at].figure)
            self._advise(desk.advice)
            return
        position, marks = desk.game.position()

        def work() -> tuple[Advice, list[str]]:
            result = hint(position, marks=marks, lang=self._lang, **self._settings)
            return advising.from_hint(result, desk.words), advising.techniques_taught(result)

        def then(found: tuple[Advice, list[str]]) -> None:
            self._advise(found[0])
            if found[1] and desk.helped_at != desk.game.placed:  # asking again on the way to one digit counts once
                desk.game.helped.update(found[1])
                desk.helped_at = desk.game.placed
                self._save()

        self.start(work, then)

    def _why(self, claim: str) -> None:
        (position, marks), words = self.desk.game.position(), self.desk.words
        asking = partial(why, position, claim, marks=marks, lang=self._lang, **self._settings)

        def work() -> Advice:
            # The search for the neatest reason uses all its time, so any reason that is found soon will do.
            soon = asking(timeout=min(_SOON, self._settings.get("timeout") or _SOON))
            return advising.from_why(
                asking() if soon.status == "stuck" or (soon.searched and not soon._chain) else soon, words
            )

        self._show([])
        if claim:
            self.start(work, self._advise)

    def _apply(self) -> None:
        desk, game, words = self.desk, self.desk.game, self.desk.words
        if not desk.advice or not (move := desk.advice.move):
            self._note(self.say("play.nothing-to-apply"))
            return
        placed, struck = move.get("place", 0), move.get("unmark", 0)
        if struck and not placed and not game.page.full:  # there must be marks to strike
            game.fill_marks()
        struck &= game.marks
        changed, desk.told_at = game.change(**move), None
        desk.cursor = next(reversed(desk.layout.cells_of(placed or struck or move.get("erase", 0))), desk.cursor)
        self._moved(changed)
        if not desk.blocks:
            done = words.result(placed, struck & game.open)
            self._tell(self.say("play.applied", result=done) if done else self.say("play.mended"))

    def _new_game(self, text: str) -> None:
        if text:
            self.begin(partial(asked_game, text, self._lang))
        else:
            self.saved, self.desk = None, Desk.blank(self._lang)
            self._tell(self.say("play.welcome"))

    def _moved(self, changed: bool) -> None:
        """Advice was about the position before, so it goes. Its words stay while the player works through them."""
        if not changed:
            return
        desk, game, self.job = self.desk, self.desk.game, None
        self._show(desk.blocks if desk.told_at == game.placed else [], desk.told_at)
        if game.finished:
            self._show(advising.last_word(game, desk.words))
        elif game.placed.bit_count() == desk.layout.cell_count:
            self._tell(self.say("play.full-but-wrong"))
        self._save()

    def _save(self) -> None:
        try:
            if self.saved:
                self.saved.write()
        except InputError as error:
            self.report([InputError("play.not-saved", reason=error.message(self._lang))])

    def _ask(self, prompt: str, then: Callable[[str], None], explanation: str) -> None:
        self.prompt, self._on_answer = self.say(prompt), then
        self._tell(explanation)

    def _advise(self, advice: Advice) -> None:
        stepped = advice.move and "unmark" in advice.move
        self._show(list(advice.slides[advice.at].blocks), self.desk.game.placed if stepped else None)
        self.desk.advice, self.desk.pictured = advice, True

    def _note(self, text: str) -> None:
        self._show([Note(text)])

    def _tell(self, text: str) -> None:
        self._show([Paragraph(text)])

    def _show(self, blocks: list[Block], told_at: int | None = None) -> None:
        self.desk.blocks, self.desk.advice, self.desk.told_at = blocks, None, told_at
