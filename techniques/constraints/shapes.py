"""What the shape tests of these families share."""

from typing import TYPE_CHECKING

from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import Line

if TYPE_CHECKING:
    from whydoku.proof.constraints import Constraint


def kind_of(constraint: "Constraint") -> str:
    """ "sign", "total", or "cage" for any other that the puzzle states."""
    return "sign" if constraint.order and constraint.origin == "stated" else constraint.origin.replace("stated", "cage")


def sole_fill(shown: VerifiedStep, *kinds: str, units: bool = False) -> Line | None:
    """The proof's only line, if it fills one constraint of these kinds, with units or without."""
    line = shown.lines[0]
    plain = len(shown.lines) == len(shown.cited) == 1 and line.rule == "fill" and bool(line.at_least) == units
    return line if plain and kind_of(shown.cited[0]) in kinds else None


def undecided(shown: VerifiedStep) -> list[str]:
    """The empty cells of the first constraint."""
    return [cell for cell in shown.cited[0].cells if not shown.book.fact(cell).mask & shown.placed]


def acts_inside(shown: VerifiedStep) -> bool:
    cells = {cell for constraint in shown.cited for cell in constraint.cells}
    return shown.book.cells(shown.placements | shown.eliminations) <= cells
