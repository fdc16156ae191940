import sys
from typing import Any

import click

from whydoku.cli import options
from whydoku.cli.reporting import marks_option, one_puzzle
from whydoku.explain.catalogue import catalogue
from whydoku.grid.errors import InputError
from whydoku.solving.rating.bands import BANDS


@click.command("play", context_settings=options.TAKES_PUZZLE)
@options.puzzle_argument
@click.option("--band", type=click.Choice(BANDS), help="Play a new puzzle of this difficulty.")
@click.option("--needs", metavar="ID", help="Play a new puzzle that needs this technique.")
@click.option("--seed", type=int, help="With --band or --needs: the same seed gives the same puzzle.")
@click.option("--new", is_flag=True, help="Type or paste a grid in.")
@click.option("--list", "listing", is_flag=True, help="List the unfinished games.")
@click.option("--resume", type=click.IntRange(1), metavar="N", help="Resume this game of the list.")
@options.givens_option
@marks_option
@options.technique_options
@click.option(
    "--timeout", type=click.FloatRange(0, min_open=True), metavar="SECONDS", help="For a hint.  [default: 30]"
)
@options.lang_option
@options.json_option
def command(puzzle: str | None, listing: bool, as_json: bool, **settings: Any) -> None:
    """Play full screen, with a coach. Without a puzzle, resume your game.

    Every move is saved. Press ? in the game for its keys.
    """
    from whydoku.api.position import names_current_game
    from whydoku.explain.terminal.interactive.mode import has_terminal

    lang = settings["lang"]
    if listing:
        _list(as_json, lang)
        return
    if as_json or not has_terminal():
        raise InputError("play.not-json" if as_json else "play.no-terminal")
    from whydoku.api.play import play

    otherwise = any(settings[way] for way in ("band", "needs", "new", "resume"))
    given = not names_current_game(puzzle) if puzzle is not None else not sys.stdin.isatty() and not otherwise
    position = one_puzzle(puzzle) if given else None
    played = play(position, notes=click.get_current_context().meta.get("picture.notes", ()), **settings)
    if played._game and not played._code:
        from whydoku.coach.advice import last_word
        from whydoku.explain.document.blocks import Paragraph, Section
        from whydoku.explain.document.terminal import print_blocks
        from whydoku.explain.terminal.screen import Screen
        from whydoku.explain.words import words_for

        words = words_for(played._game.puzzle.layout, lang)
        parting = words.say("play.parting" if played.file and played.file.exists() else "play.parting-unsaved")
        print_blocks(
            Screen(), [Section(last_word(played._game, words) if played.finished else [Paragraph(parting)])], lang
        )
    sys.exit(played._code)


def _list(as_json: bool, lang: str) -> None:
    from datetime import datetime

    from whydoku.api.games import saved_games
    from whydoku.api.results import record
    from whydoku.cli.output import json_line, print_error, write
    from whydoku.explain.markup import clean
    from whydoku.grid.formats.description import describe

    say, damaged = catalogue(lang), list[InputError]()
    unfinished = [saved for saved in saved_games(damaged) if not saved.game.finished]
    for number, (path, game) in enumerate(unfinished, 1):
        layout, when = game.puzzle.layout, datetime.fromtimestamp(path.stat().st_mtime).isoformat(" ", "minutes")
        if as_json:
            write(json_line(record(number=number, played=when, file=str(path), puzzle=describe(game.filled))))
        else:
            title = clean(game.puzzle.title or f"{layout.symbols(game.puzzle.givens)[:18]}...")
            empty = layout.cell_count - game.placed.bit_count()
            write(say("play.listed", number=number, when=when, title=title, empty=empty) + "\n")
    if not unfinished and not as_json:
        write(say("play.none-listed") + "\n")
    for error in damaged:
        print_error(error.message(lang), lang)
