"""The families `cages` and `inequalities`: what follows from the ways to fill a constraint in a grid, of any rule."""

from whydoku.techniques.constraints import (
    inequalities,
    neighbours,
    squeeze,
    subsets,
    support,
    supposition,
    sweep,
    totals,
)

__all__ = ["inequalities", "neighbours", "squeeze", "subsets", "support", "supposition", "sweep", "totals"]
