"""Swap: in a puzzle with one solution, some cell of a deadly pattern takes a value outside the pattern.

A pattern is deadly if it has two candidates in each of its cells, and each house holds every value of it twice or not
at all. A solution inside it uses each of a house's pattern values once, so changing every cell to its other candidate
uses each once again: a second solution that no house can tell from the first.
"""

from collections import Counter

from whydoku.proof.scope import Scope
from whydoku.proof.terms import Line, Rejected


def check(line: Line, scope: Scope) -> None:
    book = scope.book
    pattern = book.mask(line.source["pattern"])
    if line.one_of is None or not pattern:
        raise Rejected("a swap names a pattern, and concludes that one of its cells takes another value")
    if not scope.unique_in:
        raise Rejected("it assumes a single solution, which this puzzle is not known to have")
    if outside := pattern & ~scope.unique_in:
        raise Rejected(
            "the puzzle itself rules out {candidates}, so the swap gives no second solution",
            candidates=book.spell(outside),
        )
    pairs = book.pairs(pattern)
    cells = Counter(cell for cell, _ in pairs)
    units = Counter(f"{house}:{value}" for cell, value in pairs for house in book.houses_of[cell])
    for name, count in (cells | units).items():
        if count != 2:
            raise Rejected("the pattern has {count} candidates in {name}, not two", count=count, name=name)
    if constrained := cells.keys() & book.constrained_cells:
        raise Rejected("a clue on {cell} may tell the two fillings apart", cell=min(constrained))
    for cell in cells:
        scope.require_false(book.fact(cell).mask & ~pattern & ~line.one_of)
    scope.assumed_unique = True
