"""Almost locked pair and triple: n digits that two crossing houses must share out in the same way.

In one house, n - 1 cells outside the crossing hold only those digits, so the crossing has at most one of them. In the
other house they fit only the crossing and n - 1 cells, so the crossing has at least one.
"""

from collections.abc import Iterator
from itertools import permutations

from whydoku.grid.bits import mask_of
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.techniques.als.sets import almost_locked_sets
from whydoku.techniques.cover import Cover, open_in_any, sole_count
from whydoku.techniques.step import Step


def almost_locked_candidates(id: str, size: int, state: State) -> Iterator[Step]:
    """The pattern's base is the set's cells and the digits of the other house, in that order."""
    layout = state.layout
    sets = [als for als in almost_locked_sets(state) if als.size == size - 1]
    for home, other in permutations(layout.houses, 2):
        if other.complete and (home.cell_mask & other.cell_mask).bit_count() > 1:
            outside = layout.candidates_in(home.cell_mask & ~other.cell_mask)
            for als in (als for als in sets if not als.candidates & ~outside):
                values = layout.values_of(als.candidates)
                wanted = [other.unit(value) for value in values]
                spare = layout.cells_of(open_in_any(state, wanted) & ~layout.candidates_in(mask_of(home.cells)))
                if len(spare) == size - 1 and all(map(state.open_in, wanted)):
                    pattern = Cover((*layout.cells_of(als.candidates), *wanted), (*spare, *map(home.unit, values)))
                    if removed := pattern.excess(state):
                        yield Step(id, pattern, eliminations=removed)


def is_almost_locked(size: int, shown: VerifiedStep) -> bool:
    line = sole_count(shown, 2 * size - 1)
    if line is None:
        return False
    base, cover = ([fact for fact in facts if fact.kind != "cell"] for facts in (line.at_least, line.at_most))
    return (
        len(base) == len(cover) == size
        and len({fact.place for fact in base}) == len({fact.place for fact in cover}) == 1
        and {fact.value for fact in base} == {fact.value for fact in cover}
    )
