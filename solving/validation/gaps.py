"""What a conjecture's conclusion needs beyond the cells and houses that it names."""

from random import Random
from typing import NamedTuple

from whydoku.grid.bits import members
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.solving.survey import survey
from whydoku.solving.validation.counterexamples import Hunt, targets_of
from whydoku.techniques.conjectures.claims import Grounds
from whydoku.techniques.conjectures.entailment import as_many_as, premises
from whydoku.techniques.conjectures.prover import deadly_patterns, proved
from whydoku.techniques.registry import Technique
from whydoku.techniques.step import Step

_MOST_UNITS = 12  # more is a piece of the puzzle, not of a pattern


class Gap(NamedTuple):
    """`lacks` is "units" or "cells", which are then listed; "unique"; "deadly" for such a pattern; or "unknown"."""

    position: Puzzle
    step: Step
    state: State
    lacks: str
    units: tuple[int, ...] = ()


def gap_in(technique: Technique, position: Puzzle) -> Gap | None:
    """For the first step here that has no proof."""
    hunt, state, unique = Hunt(technique, Random(0)), survey(position).start, "unique" in technique.needs
    step = next((step for step in hunt.steps(state) if not proved(step, state, unique)), None)
    if step is None:
        return None
    assert isinstance(step.pattern, Grounds)
    claim, gap = step.pattern, Gap(position, step, state, "unknown")
    if not unique and proved(step, state.known_unique_in(position.bare().start().live), True):
        return gap._replace(lacks="unique")
    # Once opened, the position has no other reason for the conclusion than the one that the finder went by.
    bare = hunt.state_of(hunt.opened(position, step))
    for where in (bare, state):
        if more := _further_units(where, step, state, unique):
            return gap._replace(lacks="units", units=more)
    if more := _further_cells(step, state, unique):
        return gap._replace(lacks="cells", units=more)
    return gap._replace(lacks="deadly") if unique and not any(deadly_patterns(state, claim)) else gap


def _further_units(where: State, step: Step, state: State, unique: bool) -> tuple[int, ...]:
    """Units that give the conclusion in the position `where`, and with which the step is proved in `state`."""
    assert isinstance(step.pattern, Grounds)
    claim, layout = step.pattern, state.layout
    others = [unit for unit, exact in enumerate(layout.exact) if exact and state.open_in(unit)]
    others.sort(key=lambda unit: where.open_in(unit).bit_count())
    deadly = next(deadly_patterns(state, claim), None) if unique else None
    units = dict.fromkeys(claim.units)
    for target in members(targets_of(step, state)):
        units |= dict.fromkeys(
            premises(where, [*units | dict.fromkeys(others)], target, deadly and deadly.extras) or ()
        )
    more = tuple(sorted(units.keys() - {*claim.units}))
    works = len(more) <= _MOST_UNITS and proved(step._replace(pattern=claim._replace(units=(*units,))), state, unique)
    return more if works else ()


def _further_cells(step: Step, state: State, unique: bool) -> tuple[int, ...]:
    """The rest of the cells of some constraints, which come into a proof only whole."""
    assert isinstance(step.pattern, Grounds)
    claim, layout = step.pattern, state.layout
    known = {*claim.cells, *layout.cells_of(targets_of(step, state))}
    near = {cell for each in layout.constraints if known.intersection(each.cells) for cell in each.cells}
    others = sorted(cell for cell in near - {*claim.cells} if state.open_in(cell))

    def enough(dropped: list[int]) -> bool:
        kept = [cell for cell in others if cell not in dropped]
        wider = Grounds((*claim.units, *kept), (*claim.cells, *kept))
        return proved(step._replace(pattern=wider), state, unique) is not None

    return tuple(sorted({*others} - {*as_many_as(others, enough)})) if others and enough([]) else ()
