"""The families `cages` and `inequalities`: what follows from the ways to fill a constraint in a grid, of any rule."""

from whydoku.techniques.constraints import (  # noqa: F401  (each registers its techniques)
    colouring,
    forks,
    inequalities,
    neighbours,
    same_digit,
    squeeze,
    subsets,
    support,
    supposition,
    sweep,
    tallies,
    totals,
)
