"""How long a puzzle takes people, from how many moves are open at each point and how hard they are to see.

The imagined player works in rounds. In each they make all the moves of the plainest kind that is open: hidden singles
in boxes, then those in lines, then naked singles, then steps of the easiest other technique.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from whydoku.grid.bits import union
from whydoku.grid.state import State
from whydoku.solving.paths.walk import walk
from whydoku.solving.rating.grade import steps_at_once
from whydoku.solving.rating.singles import close
from whydoku.techniques.registry import Technique, known_technique
from whydoku.techniques.views import units_with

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


class Round(NamedTuple):
    placements: int
    eliminations: int
    empty: int  # cells, before the round
    moves: int
    technique: str
    singles: tuple[int, int, int] | None  # how many are open: in boxes, in lines, naked


class Bottleneck(NamedTuple):
    """A point at which the next digit is slow to find. `moves` were open there, of this technique or an easier one."""

    empty: int
    technique: str
    moves: int
    seconds: int


def rounds(start: State, enabled: Sequence[Technique]) -> list[Round] | None:
    """None if the techniques do not finish. Whatever is enabled, a player places singles."""
    harder = [technique for technique in enabled if technique.family != "singles" and technique.applies(start)]
    path = list(walk(start, partial(_next_round, harder)))
    return [made for _, made in path if made] if path[-1][0].solved else None


def _next_round(harder: Sequence[Technique], state: State) -> Round | None:
    layout = state.layout
    empty = layout.cell_count - state.placed.bit_count()
    boxes = lines = naked = 0
    for unit in units_with(state, 1):
        house, single = layout.unit_house[unit], state.open_in(unit)
        if house is None:
            naked |= single
        elif house.kind in ("box", "region"):
            boxes |= single
        else:
            lines |= single
    if placed := boxes or lines or naked:
        counts = boxes.bit_count(), lines.bit_count(), naked.bit_count()
        return Round(placed, 0, empty, placed.bit_count(), "hidden-single" if boxes | lines else "naked-single", counts)
    steps = steps_at_once(close(state), harder)  # the State that `grade` had here, and so its steps
    if not steps:
        return None
    placed, removed = union(step.placements for step in steps), union(step.eliminations for step in steps)
    moves = len({(step.placements, step.eliminations) for step in steps})
    return Round(placed, removed, empty, moves, steps[0].technique, None)


def _looking(path: Sequence[Round], pace: Pace) -> Iterator[float]:
    """For each round, the seconds that it takes to find a single, or to get past a stall."""
    for made in path:
        if made.singles:
            boxes, lines, naked = made.singles
            visible = boxes + pace.line * lines + pace.naked * naked + pace.luck
            yield pace.look * (made.empty / _CLASSIC_CELLS) ** pace.crowding / visible
        else:
            yield pace.stall * known_technique(made.technique).difficulty


def minutes(path: Sequence[Round], pace: Pace = Pace()) -> float:  # noqa: B008
    looks = zip(path, _looking(path, pace), strict=True)
    seconds = sum(look * (made.moves if made.singles else 1) for made, look in looks)
    seconds += pace.write * (path[0].empty if path else 0) + pace.marks * any(not made.singles for made in path)
    return seconds / 60


def effort_of(start: State, enabled: Sequence[Technique]) -> float | None:
    """In minutes, as `rate` gives it."""
    path = rounds(start, enabled)
    return None if path is None else round(minutes(path), 2)


def bottlenecks(path: Sequence[Round]) -> list[Bottleneck]:
    """The few longest waits for the next digit, in the order in which they come."""
    waits = []
    for empty, group in groupby(zip(path, _looking(path, Pace()), strict=True), lambda pair: pair[0].empty):
        made, looks = zip(*group, strict=True)
        hardest = max(made, key=lambda each: (not each.singles, known_technique(each.technique).difficulty))
        if sum(looks) >= _LONG_LOOK:
            waits.append(Bottleneck(empty, hardest.technique, hardest.moves, round(sum(looks))))
    longest = sorted(waits, key=lambda wait: -wait.seconds)[:_MOST_BOTTLENECKS]
    return [wait for wait in waits if wait in longest]
