from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from whydoku.api.arguments import type_checked
from whydoku.api.games import place_for, saved_games
from whydoku.api.loading import Source
from whydoku.api.position import names_current_game
from whydoku.coach.mode import Play
from whydoku.coach.starting import game_of, generated_game
from whydoku.explain.document.blocks import Paragraph
from whydoku.explain.terminal.interactive.mode import has_terminal
from whydoku.grid.errors import InputError
from whydoku.grid.puzzle import Puzzle
from whydoku.techniques.registry import Names, all_techniques, select

if TYPE_CHECKING:
    from whydoku.solving.hints.game import Game

DEFAULT_TIMEOUT = 30.0


@dataclass(frozen=True)
class Played:
    """Where the player left off. `position` and `file` are None if no game was begun."""

    position: Puzzle | None = field(default=None, repr=False)
    finished: bool = False
    helped: dict[str, int] = field(default_factory=dict)  # hints, by technique
    file: Path | None = None
    _game: "Game | None" = field(default=None, repr=False, compare=False)
    _code: int = field(default=0, repr=False, compare=False)


@type_checked
def play(
    puzzle: Source | None = None,
    *,
    band: str | None = None,
    needs: str | None = None,
    seed: int | None = None,
    new: bool = False,
    resume: int | None = None,
    givens: Source | None = None,
    marks: str = "auto",
    techniques: Names = None,
    without: Names = None,
    timeout: float | None = None,
    notes: Sequence[str] = (),
    lang: str = "en",
) -> Played:
    """Takes over the terminal for a game with a coach, which is saved after every move.

    It plays `puzzle`; or a new one of a `band`, or one that `needs` a technique; or with `new`, one that is typed in.
    Otherwise it resumes the unfinished game that was last played, or number `resume` of them. `timeout` limits a hint.
    `notes` are shown as a given `puzzle` opens.
    """
    if not has_terminal():
        raise InputError("play.no-terminal")
    settings = {"techniques": techniques, "without": without, "timeout": timeout or DEFAULT_TIMEOUT}
    if techniques is not None or without is not None:
        select(techniques, without)
    mode, damaged = Play(lang, **settings), list[InputError]()
    puzzle = None if names_current_game(puzzle) else puzzle
    if (puzzle is not None) + bool(band or needs) + new + (resume is not None) > 1:
        raise InputError("play.one-way")
    if puzzle is not None:
        mode.open(place_for(game_of(puzzle, lang, givens, marks), damaged), damaged)
        mode.desk.blocks[:0] = map(Paragraph, notes)
    elif band or needs:
        from whydoku.api.generate import generate

        generate(band=band, needs=needs, lang=lang)  # it checks its arguments, and makes nothing until asked
        mode.begin(partial(generated_game, band, needs, seed, lang))
    elif not new:
        _resume(mode, resume)
    from whydoku.explain.terminal.interactive.app import run_mode

    Thread(target=all_techniques, daemon=True).start()  # so that the first hint need not wait for them to load
    code = run_mode(mode)
    if mode.saved is None:
        return Played(_code=code)
    path, game = mode.saved
    return Played(game.position()[0], game.finished, dict(game.helped), path, game, code)


def _resume(mode: Play, number: int | None) -> None:
    damaged: list[InputError] = []
    unfinished = (saved for saved in saved_games(damaged) if not saved.game.finished)
    if saved := next((saved for at, saved in enumerate(unfinished, 1) if at == (number or 1)), None):
        mode.open(saved, damaged)
    elif number is not None:
        raise InputError("play.no-such-game", number=number)
    else:
        mode.report(damaged)
