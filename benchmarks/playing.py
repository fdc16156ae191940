"""How soon `play` draws a key press and a hint, on a real pseudo-terminal: python -m benchmarks.playing

Each is timed from the key until the screen shows its result, by the clock and in the game's processor time. A busy
machine stretches only the first. The last line is for keys pressed while a slow hint is being worked out.
"""

import re
import select
import tempfile
from statistics import median
from time import clock_gettime, perf_counter

from tests.terminal import DOWN, RIGHT, Terminal
from whydoku.api.show import show
from whydoku.solving.examples import examples_of
from whydoku.techniques.registry import known_technique


def settled(terminal: Terminal) -> str:
    while select.select([terminal.master], [], [], 0.05)[0]:
        terminal.read()
    return terminal.text


def timed(terminal: Terminal, key: str, expected: str) -> tuple[float, float]:
    assert not re.search(expected, settled(terminal)), expected
    clock = (~terminal.process.pid << 3) | 2  # the processor clock of another process, on Linux
    started, used = perf_counter(), clock_gettime(clock)
    terminal.press(key, expected)
    return 1000 * (perf_counter() - started), 1000 * (clock_gettime(clock) - used)


def report(name: str, times: list[tuple[float, float]]) -> None:
    clock, processor = zip(*times, strict=True)
    print(
        f"{name:28} n={len(times):<3} clock: median {median(clock):4.0f} ms, most {max(clock):4.0f}   "
        f"processor: median {median(processor):4.0f} ms, most {max(processor):4.0f}"
    )


def moved(terminal: Terminal, key: str = RIGHT) -> tuple[float, float]:
    here = settled(terminal).split("\n")[-2][:4]
    return timed(terminal, key, rf"\n(?!{here})r\dc\d  Digit")


def game(name: str, size: tuple[int, int], folder: str) -> None:
    keys, hints = [], []
    with Terminal("play", name, size=size, env={"WHYDOKU_DATA": folder}) as terminal:
        terminal.press("f", r"\d\d|·")
        while "Solved" not in settled(terminal):
            keys.append(moved(terminal, DOWN))
            hints.append(timed(terminal, "h", "Look at"))
            keys.append(timed(terminal, "a", "Done|Solved"))
    report(f"{name} {size[0]}x{size[1]}: key", keys)
    report(f"{name} {size[0]}x{size[1]}: hint", hints)


def while_searching(folder: str) -> None:
    keys = []
    position = show(examples_of(known_technique("nested-net"))[0].position, "library")
    with Terminal("play", position, env={"WHYDOKU_DATA": folder}) as terminal:
        terminal.press("", "quit")
        for _ in range(2):
            terminal.press("h", "Working|Look at")
            while "Working" in terminal.text:
                keys.append(moved(terminal))
            terminal.press("a", "Done")
            settled(terminal)
    report("key during a slow hint", keys)


if __name__ == "__main__":
    for name, size in (("hard", (80, 24)), ("expert", (120, 40)), ("killer", (120, 40))):
        with tempfile.TemporaryDirectory() as folder:
            game(name, size, folder)
    with tempfile.TemporaryDirectory() as folder:
        while_searching(folder)
