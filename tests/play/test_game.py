import asyncio
import json
import signal
from threading import Event

import pytest
from textual.events import Paste

from tests.support import cli
from whydoku.api.games import place_for, saved_games
from whydoku.api.loading import load
from whydoku.coach.mode import Play
from whydoku.coach.starting import game_of
from whydoku.explain.markup import plain
from whydoku.explain.terminal.interactive.app import Stage
from whydoku.explain.terminal.interactive.mode import Room
from whydoku.explain.terminal.screen import width_of
from whydoku.grid.errors import InputError
from whydoku.puzzles import bundled
from whydoku.search.completion import first_solutions

LINE = "...1....41...79.8..8......5...5.14..5.4.....6........1.....39....972.6..7....4.3."
SMALL, LARGE = Room(80, 22), Room(120, 38)


def solution_of(source):
    puzzle = load(source)
    return puzzle.layout.symbols(first_solutions(puzzle.start())[0])


def playing(source, lang="en"):
    mode, damaged = Play(lang), []
    mode.open(place_for(game_of(source, lang), damaged), damaged)
    return mode


def settle(mode):
    if job := mode.job:
        mode.job = None
        try:
            job.then(job.work())
        except InputError as error:
            mode.failed(error)


def press(mode, *keys, room=LARGE):
    """What the coach says after these keys."""
    for key in keys:
        mode.press(key)
        settle(mode)
    return " ".join(plain(" ".join(mode.view(room).text)).split())


def shown(app):
    return " ".join(" ".join(plain(line) for line, _ in app.text.lines).split())


async def idle(pilot):
    await pilot.pause()
    while pilot.app.mode.job:
        await pilot.pause(0.01)


def test_a_whole_game_through_the_pilot():
    mode, solution = Play("en"), solution_of("6x6")

    async def game():
        async with Stage(mode).run_test(size=(120, 40)) as pilot:
            pilot.app.post_message(Paste(cli("show", "6x6", "--as", "grid").stdout))
            await idle(pilot)
            desk = mode.desk
            await pilot.press("f", "h")
            await idle(pilot)
            assert "Look at" in shown(pilot.app)
            await pilot.press("h", "a")
            assert desk.game.page.entries.bit_count() == 1
            spots = {desk.board.at(x, y): (x, y) for x in range(desk.board.width) for y in range(desk.board.height)}
            empty = desk.layout.cells_of(desk.game.open)
            spot = spots[empty[0], int(solution[empty[0]])]
            await pilot.click("#top", spot, button=3)
            await pilot.press("c")
            await idle(pilot)
            assert "no longer include" in shown(pilot.app)
            await pilot.click("#top", spot)
            await pilot.press("slash", *f"{desk.layout.cell_names[empty[1]]}={solution[empty[1]]}", "enter")
            await idle(pilot)
            assert shown(pilot.app).startswith("Yes")
            for cell in empty[1:]:
                await pilot.click("#top", spots[cell, None])
                await pilot.press(solution[cell])
            assert "Solved! You needed help with" in shown(pilot.app) and "--practice" in shown(pilot.app)

    asyncio.run(game())
    assert next(saved_games([])).game.finished


def test_a_slow_search_leaves_the_keys_working():
    mode, release, told = playing(LINE), Event(), []

    async def game():
        async with Stage(mode).run_test() as pilot:
            mode.start(release.wait, told.append)
            await pilot.press("down", "up")
            assert mode.job and "Working" in pilot.app.bars.lines[1][0]
            await pilot.press("2")
            release.set()
            await pilot.pause(0.05)

    asyncio.run(game())
    assert mode.desk.game.page.entries and not told  # the answer was about the position before


def test_a_game_survives_being_killed_and_is_played_to_the_end():
    from tests.terminal import DOWN, RIGHT, Terminal

    solution = solution_of("easy")
    keys = [digit + RIGHT + DOWN * (cell % 9 == 8) for cell, digit in enumerate(solution)]
    with Terminal("play", "easy") as terminal:
        terminal.press("", "r1c.  Digit")
        start = int(terminal.text.split("\n")[-2][3]) - 1
        terminal.press("".join(keys[start:45]) + "f", r"(?s)r9 .*\d\d.*r6c1  Digit")
        before = next(saved_games([])).game
        board = terminal.press("m", "Mark:").split("\n")[:14]
        terminal.process.send_signal(signal.SIGKILL)
    assert before.page.full and before.at > 20
    with Terminal("play") as terminal:
        assert terminal.press("", f"after {before.at} moves(?s:.*)r6c.  Digit(?s:.*)quit").split("\n")[:14] == board
        terminal.press("uurr", "")
        cell = before.puzzle.layout.cells_of(before.page.entries)[-1]
        terminal.press("".join(keys[cell:45][:1])[1:] + "".join(keys[cell + 1 :]), "Solved, and without a hint")
        terminal.press("q", "")
        assert terminal.ends_with(0)


def test_undo_and_redo_are_saved_too():
    mode = playing(LINE)
    press(mode, "2", "right", "f", "m", "5", "u")
    again = playing(LINE)
    assert again.desk.game == mode.desk.game and again.saved.path == mode.saved.path
    assert "nothing to redo" not in press(again, "r") and "nothing to redo" in press(again, "r")


def test_rubbing_out_a_wrong_digit_brings_its_peers_marks_back():
    mode = playing(LINE)
    assert "r1c1=3 is wrong" in press(mode, "3", "f", "h")
    press(mode, "a")
    assert mode.desk.game.marks == load(LINE).start().open and "no mistake" in press(mode, "c")


def test_notes_are_not_taken_for_full_lists():
    mode = playing(LINE)
    assert "no mistake" in press(mode, "m", "3", "6", "c")
    assert "it sees the 4" in press(mode, "4")


def test_why_asks_about_a_digit_at_the_cursor_and_keeps_the_answer_back():
    told = press(playing(LINE), "w", "3")
    assert told.startswith("No") and "r1c1 is 2" not in told


def test_typing_a_grid_in():
    mode = Play("en")
    assert "more than one solution" in press(mode, *LINE[:40], "enter")
    press(mode, "9", "backspace", *LINE[40:], "enter")
    assert mode.saved.game.puzzle == load(LINE)


@pytest.mark.parametrize(("typed", "told"), [("easy", "Move"), ("pointing", "Pointing"), ("eezy-peezy", "not a band")])
def test_a_new_game_keeps_the_old_one(typed, told):
    mode = playing(LINE)
    press(mode, "2", "n")
    mode.answer(typed)
    settle(mode)
    assert told in press(mode)
    assert playing(LINE).desk.game.at == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:50],
        lambda text: "",
        lambda text: "[]",
        lambda text: text.replace("r1c1=2", "r1c1=0"),
        lambda text: text.replace("r1c1=2", "r1c1=2 r1c1=3"),
        lambda text: text.replace('"at": 1', '"at": 7'),
        lambda text: text.replace('"format": 1', '"format": 2'),
    ],
)
def test_a_damaged_save_is_reported_and_kept(damage):
    mode = playing(LINE)
    press(mode, "2")
    path = mode.saved.path
    path.write_text(text := damage(path.read_text()))
    result = cli("hint", "current")
    assert result.exit_code == 2 and path.name in result.stderr
    again = playing(LINE)
    assert "left as it is" in press(again)
    press(again, "2")
    assert path.read_text() == text and again.saved.path != path


def test_a_move_that_cannot_be_saved_is_said_to_be(games):
    games.parent.mkdir()
    games.write_text("in the way")
    assert "not saved" in press(playing(LINE), "2")


def test_other_commands_can_name_the_current_game():
    assert cli("hint", "current").exit_code == 2
    press(playing(LINE), "3")
    assert json.loads(cli("hint", "current", "--json").stdout)["mistakes"] == [["r1c1", 3]]
    assert cli("show", "current", "--as", "line").stdout == f"3{LINE[1:]}\n"
    assert "mistake in r1c1" in cli("why", "current", "r1c1=2").stdout
    assert json.loads(cli("play", "--list", "--json").stdout)["number"] == 1
    assert "needs a terminal" in cli("play").stderr


@pytest.mark.parametrize(
    "name",
    [
        "hard",
        "killer",
        "jigsaw",
        "futoshiki",
        "diagonal",
        "windoku",
        "kenken",
        "6x6",
        "thermo",
        "kropki",
        "sandwich",
        "little-killer",
    ],
)
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_game_fits_the_screen_and_its_columns_never_shift(name, lang):
    assert name in bundled()
    mode = playing(name, lang)
    for room in (SMALL, LARGE):
        before = mode.view(room).top
        press(mode, "f" if room is SMALL else "x")
        after = mode.view(room).top
        assert before != after and list(map(width_of, before)) == list(map(width_of, after))
        assert len(after) <= room.height and max(map(width_of, [*after, *mode.bars(room.width)])) <= room.width
