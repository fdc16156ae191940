"""From an author's findings to steps: first as they are claimed, then with their proofs."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from whydoku.grid.bits import mask_of
from whydoku.grid.clock import check_time
from whydoku.grid.state import State
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.conjectures.view import Cell, Finding, Grid, House
from whydoku.techniques.step import Step

Conjecture = Callable[[Grid], Iterable[Finding] | None]


class Grounds(NamedTuple):
    """The pattern of a step that is not proved yet."""

    units: tuple[int, ...]  # the exact units that it relies on, cells first, and whole houses last
    cells: tuple[int, ...]  # the cells that it names

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        return []


def claimed_steps(id: str, conjecture: Conjecture, state: State) -> Iterator[Step]:
    """Each finding that changes something, once."""
    seen = set()
    for finding in conjecture(Grid(state)) or ():
        check_time()
        if not isinstance(finding, Finding):
            raise TypeError(f"a conjecture yields Finding objects, not {finding!r}")
        candidate = state.layout.candidate
        eliminations = mask_of(
            candidate(cell.index, digit)
            for cell, digits in finding.remove.items()
            for digit in cell.candidates.intersection([digits] if isinstance(digits, int) else digits)
        )
        placements = mask_of(candidate(cell.index, digit) for cell, digit in finding.place.items()) & ~state.placed
        if placements | eliminations:
            claim = _claim(finding, state)
            if (key := (frozenset(claim.units), placements, eliminations)) not in seen:
                seen.add(key)
                yield Step(id, claim, placements, eliminations)


def proved_steps(id: str, conjecture: Conjecture, unique: bool, state: State) -> Iterator[Step]:
    """What has no proof is left out, so that it never reaches a solve."""
    from whydoku.techniques.conjectures.prover import proved

    return filter(None, (proved(step, state, unique) for step in claimed_steps(id, conjecture, state)))


def _claim(finding: Finding, state: State) -> Grounds:
    cells, named, whole = [], [], list[int]()
    for used in finding.uses:
        match used:
            case Cell():
                cells.append(used.index)
            case House():
                whole += used.model.units
            case (House() as house, int(digit)):
                named.append(house.model.unit(digit))
            case _:
                raise TypeError(f"a finding uses cells, houses and (house, digit) pairs, not {used!r}")
    units = dict.fromkeys([*cells, *named, *whole])
    return Grounds(
        tuple(unit for unit in units if state.layout.exact[unit] and state.open_in(unit)), tuple(sorted({*cells}))
    )
