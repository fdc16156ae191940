"""The ways in which a game begins."""

from contextlib import suppress
from dataclasses import replace

from whydoku.api.loading import Source, load, parse
from whydoku.api.position import load_marked
from whydoku.explain.markup import plain
from whydoku.explain.outcome import why_multiple, why_unsolvable
from whydoku.explain.words import technique_name, words_for
from whydoku.grid.clock import OutOfTime, time_limit
from whydoku.grid.errors import InputError
from whydoku.solving.hints.game import Game
from whydoku.solving.rating.bands import BANDS
from whydoku.solving.survey import survey
from whydoku.techniques.registry import named

_SECONDS_TO_SURVEY = 10.0


def game_of(source: Source, lang: str, givens: Source | None = None, marks: str = "auto") -> Game:
    """The givens must have one solution, or there is nothing to coach towards."""
    game = Game.starting(load_marked(source, givens, marks))
    words = words_for(game.puzzle.layout, lang)
    with suppress(OutOfTime), time_limit(_SECONDS_TO_SURVEY):
        solutions = survey(game.puzzle).solutions
        if len(solutions) > 1 and game.page.full and survey(game.position()[0]).unique:
            return game  # the marks are part of the puzzle
        if len(solutions) != 1:
            reason = why_multiple(solutions, words) if solutions else why_unsolvable(game.puzzle, words)
            raise InputError("play.several" if solutions else "play.none", reason=plain(reason))
    return game


def generated_game(band: str | None, needs: str | None, seed: int | None, lang: str) -> Game:
    from whydoku.api.generate import generate

    made = next(
        generate(band=band, needs=needs, symmetry="rotational" if needs is None else "none", seed=seed, lang=lang)
    )
    if (text := made.puzzle or made.example) is None:
        raise InputError("play.not-made", reason=made.reason)
    title = technique_name(named(needs)[0].id, lang) if needs else band
    return game_of(replace(load(text), title=title), lang)


def asked_game(text: str, lang: str) -> Game:
    """From a band, a technique, a file, a bundled name or the puzzle itself."""
    if text.lower() in BANDS:
        return generated_game(text.lower(), None, None, lang)
    try:
        puzzle = load(text)
    except InputError as error:
        if _is_technique(text):
            return generated_game(None, text, None, lang)
        if error.key == "usage.no-source":
            raise InputError("play.unknown", name=text, bands=", ".join(BANDS)) from None
        raise
    return game_of(puzzle, lang)


def pasted_game(text: str, lang: str) -> Game:
    return game_of(parse(text), lang)


def _is_technique(name: str) -> bool:
    try:
        return bool(named(name))
    except InputError:
        return False
