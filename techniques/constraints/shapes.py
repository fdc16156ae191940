"""What the shape tests of these families share."""

from typing import TYPE_CHECKING

from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import Line, every_line

if TYPE_CHECKING:
    from whydoku.proof.constraints import Constraint


def kind_of(constraint: "Constraint") -> str:
    """ "sign", "total", or "cage" for any other that the puzzle states."""
    return "sign" if constraint.order and constraint.origin == "stated" else constraint.origin.replace("stated", "cage")


def is_named(constraint: "Constraint") -> bool:
    """Whether a rule other than a cage or a written clue states it."""
    return constraint.origin == "stated" and constraint.rules[0].rstrip("0123456789") not in ("cage", "clue")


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


def follows_singles(shown: VerifiedStep) -> bool:
    """Besides fills, the proof looks at one cell or one digit of a house at a time."""
    lines = every_line(shown.lines)
    return all(line.rule != "clue" and sum(fact.kind != "derived" for fact in line.at_least) <= 1 for line in lines)
