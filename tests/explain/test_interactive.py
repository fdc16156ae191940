import signal
from pathlib import Path

import pytest

from tests.support import cli
from tests.terminal import DOWN, ESCAPE, LEFT, RIGHT, Terminal, termios

MARKED = Path(__file__).parents[1] / "grid/inputs/position/marks.sdx"
LINE = "...1....41...79.8..8......5...5.14..5.4.....6........1.....39....972.6..7....4.3."


def test_walking_through_a_solve():
    with Terminal("solve", "--interactive", piped=LINE) as terminal:
        terminal.press("", r"^1\. Hidden single(?s:.*)\n1/\d+ .*quit")
        terminal.press(RIGHT + " ", r"\n3/\d+ .*quit")
        terminal.press(LEFT, r"\n2/\d+ .*quit")
        terminal.press("n", r"^\d+\. (?!.* single|Full house)(?s:.*)removed")
        terminal.press("u", "^(?s:(?!.*removed).*)whole step")
        terminal.press(ESCAPE, "removed(?s:.*)quit")
        terminal.press("p", "at least one in each of(?s:.*)back to the step")
        terminal.press("?", "Unfold this step(?s:.*)Any key")
        terminal.press("xG", r"^Solution(?s:.*)\nEnd .*quit")
        terminal.press("q", "")
        assert terminal.ends_with(0)


def test_taking_another_step_and_resizing():
    with Terminal("solve", "--interactive", MARKED) as terminal:
        first = terminal.press("", r"^1\. (?s:.*)quit").split("\n")[0]
        title = terminal.press("o" + DOWN, r"Other step 2 of(?s:.*)Esc back").split("\n")[0].partition(": ")[2]
        assert terminal.press("\r", r"^1\. (?s:.*)quit").startswith(f"1. {title}") and f"1. {title}" != first
        terminal.press("G", r"^Solution(?s:.*)\nEnd .*quit")
        assert terminal.press("z", r"^1\. (?s:.*)\n1/.*quit").startswith(first)
        for width, height in ((40, 12), (8, 3), (120, 50)):
            terminal.resize(width, height)
            terminal.press("", r"\n1/.*$")
        terminal.press("\x03", "")
        assert terminal.ends_with(130)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_the_terminal_is_restored_after_a_signal(number):
    with Terminal("solve", "--interactive", "vertex-deletion", "--lang", "zh") as terminal:
        terminal.press("", "退出")
        assert termios.tcgetattr(terminal.slave) != terminal.settings
        terminal.process.send_signal(number)
        assert terminal.ends_with(128 + number)


def test_it_needs_a_terminal():
    result = cli("solve", "--interactive", LINE)
    assert result.exit_code == 2 and "needs a terminal" in result.stderr


def test_a_puzzle_can_be_pasted_at_the_prompt():
    with Terminal("solve", "--interactive") as terminal:
        terminal.press("", "Ctrl-D")
        terminal.press(LINE + "\n\x04", "Hidden single")


def test_practice_is_a_mode_of_the_app():
    with Terminal("tutorial", "x-wing", "--practice") as terminal:
        terminal.press("", "position 1 of(?s:.*)\n>")
        terminal.press("hint\r", "In general")
        terminal.press("answer\r", "You found 0 of 1")
        terminal.press("\r", "position 2 of")
        terminal.press("quit\r", "")
        assert terminal.ends_with(0)


def test_hint_offers_the_next_level_without_another_paste():
    with Terminal("hint", size=(100, 60)) as terminal:
        terminal.press("", "Ctrl-D")
        assert "technique" not in terminal.press(LINE + "\n\x04", "Look at(?s:.*)Press Enter")
        terminal.press("\n", "The technique")
        terminal.press("\n\n", "only place left")
        assert terminal.process.wait(120) == 0
