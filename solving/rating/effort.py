"""How long a puzzle takes people, from how many moves are open in each round and how hard they are to see."""

from collections.abc import Sequence
from typing import NamedTuple

from whydoku.grid.state import State
from whydoku.solving.rating.rounds import Rounds, SinglesRound, Stall, rounds
from whydoku.techniques.registry import Technique

_CLASSIC_CELLS = 81
_LONG_LOOK = 25.0  # seconds for one move
_MOST_BOTTLENECKS = 3


class Pace(NamedTuple):
    """Fitted by benchmarks/effort.py to Sheng-Wei Wang's sudoku_dataset_difficulty (CC0)."""

    write: float = 3.0  # seconds to enter a digit
    look: float = 97.0  # seconds to find the one plain move of an empty 9x9 grid
    crowding: float = 1.4  # looking grows with the empty cells to this power
    line: float = 0.8  # how visible a hidden single in a line is; one in a box has 1
    naked: float = 0.14  # the same for a naked single
    luck: float = 0.24  # added to the visible moves
    stall: float = 13.0  # seconds for a round of another technique, for each point of its difficulty
    marks: float = 56.0  # seconds to write pencil marks, at the first such round


class Bottleneck(NamedTuple):
    """A point at which the next digit is slow to find. `moves` were open there, of this technique or an easier one."""

    empty: int
    technique: str
    moves: int
    seconds: int


def effort(path: Rounds, pace: Pace = Pace()) -> tuple[float, list[Bottleneck]]:  # noqa: B008
    """Minutes; and the few longest waits for the next digit, in the order in which they come."""
    write, look, crowding, line, naked, luck, per_point, marks = pace
    empty = path.start.layout.cell_count - path.start.placed.bit_count()
    seconds, waited = write * empty + marks * bool(path.stalls), 0.0
    waits: list[Bottleneck] = []
    hardest: Stall | None = None  # since the last digit
    stretches: list[tuple[Stall | None, list[SinglesRound]]] = [(None, path.singles)]
    for stall, singles in stretches + [(stall, stall.singles) for stall in path.stalls]:
        if stall:
            seconds += per_point * stall.technique.difficulty
            waited += per_point * stall.technique.difficulty
            hardest = hardest if hardest and hardest.technique.difficulty >= stall.technique.difficulty else stall
            if stall.placements:
                _note(waits, waited, empty, hardest)
                empty, waited, hardest = empty - stall.placements.bit_count(), 0.0, None
        for in_boxes, in_lines, in_cells in singles:
            moves = in_boxes or in_lines or in_cells
            each = look * (empty / _CLASSIC_CELLS) ** crowding / (in_boxes + line * in_lines + naked * in_cells + luck)
            seconds += each * moves
            if hardest:
                _note(waits, waited + each, empty, hardest)
                waited, hardest = 0.0, None
            elif each >= _LONG_LOOK:
                technique = "hidden-single" if in_boxes or in_lines else "naked-single"
                waits.append(Bottleneck(empty, technique, moves, round(each)))
            empty -= moves
    longest = sorted(waits, key=lambda wait: -wait.seconds)[:_MOST_BOTTLENECKS]
    return seconds / 60, sorted(longest, reverse=True)


def _note(waits: list[Bottleneck], seconds: float, empty: int, stall: Stall) -> None:
    if seconds >= _LONG_LOOK:
        waits.append(Bottleneck(empty, stall.technique.id, stall.moves, round(seconds)))


def effort_of(start: State, enabled: Sequence[Technique]) -> float | None:
    """In minutes, as `rate` gives it."""
    path = rounds(start, enabled)
    return round(effort(path)[0], 2) if path.end.solved else None
