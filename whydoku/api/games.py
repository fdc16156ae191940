"""Saved games: a file each, in the user's data folder. docs/hints.md has the format."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from itertools import count, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from whydoku.explain.tutorials.saving import save
from whydoku.grid.bits import mask_of, members
from whydoku.grid.errors import InputError
from whydoku.grid.formats.description import describe, puzzle_from
from whydoku.grid.layout import Layout
from whydoku.solving.hints.game import Game, Page

FORMAT = 1


class Saved(NamedTuple):
    path: Path
    game: Game

    def write(self) -> None:
        save({self.path.name: json.dumps(_described(self.game)) + "\n"}, self.path.parent, force=True)


def games_folder() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("WHYDOKU_DATA") or user_data_path("whydoku", appauthor=False)) / "games"


def saved_games(damaged: list[InputError], pattern: str = "*.json") -> Iterator[Saved]:
    """The last played first. A file that cannot be read is left alone, and its error is added to `damaged`."""
    files = (path for path in games_folder().glob(pattern) if path.is_file())
    for path in sorted(files, key=lambda path: path.stat().st_mtime_ns, reverse=True):
        try:
            yield Saved(path, _read(path))
        except InputError as error:
            damaged.append(error)


def current_game() -> Game:
    damaged: list[InputError] = []
    saved = next(saved_games(damaged), None)
    if damaged or saved is None:  # an older game must not pass for the current one
        raise damaged[0] if damaged else InputError("play.no-game")
    return saved.game


def place_for(game: Game, damaged: list[InputError]) -> Saved:
    """An unfinished game that began in the same way, or else this one with a file of its own."""
    name = sha256(json.dumps(_described(Game(game.puzzle, game.pages[:1]))).encode()).hexdigest()[:12]
    for saved in saved_games(damaged, f"{name}-*.json"):
        if not saved.game.finished:
            return saved
    paths = (games_folder() / f"{name}-{number}.json" for number in count(1))
    return Saved(next(path for path in paths if not os.path.lexists(path)), game)


def _described(game: Game) -> dict[str, Any]:
    name, moves = game.puzzle.layout.candidate_name, []
    for before, after in pairwise([Page(), *game.pages]):
        changes = {"entries": before.entries ^ after.entries, "marks": before.marks ^ after.marks}
        move: dict[str, Any] = {key: " ".join(name[c] for c in members(mask)) for key, mask in changes.items() if mask}
        moves.append(move | ({"full": after.full} if after.full != before.full else {}))
    return {"format": FORMAT, "puzzle": describe(game.puzzle), "moves": moves, "at": game.at, "helped": game.helped}


def _read(path: Path) -> Game:
    try:
        saved = json.loads(path.read_bytes())
        newer = saved["format"] > FORMAT
        game = None if newer else _game_from(saved)
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("play.damaged", path=path) from None
    if game is None:
        raise InputError("play.newer", path=path)
    return game


def _game_from(saved: dict[str, Any]) -> Game:
    puzzle, pages = puzzle_from(saved["puzzle"]), [Page()]
    layout, at, helped = (
        puzzle.layout,
        saved["at"],
        Counter[str]({str(id): int(n) for id, n in saved["helped"].items()}),
    )
    for move in saved["moves"]:
        entries, marks = (_candidates(move.get(key, ""), layout) for key in ("entries", "marks"))
        pages.append(Page(pages[-1].entries ^ entries, pages[-1].marks ^ marks, bool(move.get("full", pages[-1].full))))
        placed = puzzle.givens | pages[-1].entries
        if entries and len(layout.cells_of(placed)) != placed.bit_count():
            raise ValueError("two digits in a cell")
    if not layout.size or not isinstance(at, int) or not 0 <= at < len(pages) - 1:
        raise ValueError("no such move")
    return Game(puzzle, pages[1:], at, helped)


def _candidates(names: str, layout: Layout) -> int:
    pairs = (name.split("=") for name in names.split())
    return mask_of(layout.candidate(layout.cell_named[cell], int(digit)) for cell, digit in pairs)
