"""What one cage says about its own cells."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb, prod

from whydoku.grid.bits import members, union
from whydoku.grid.cages import Relation
from whydoku.grid.layout import Layout
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.rules.fill import demands_of, fillable
from whydoku.techniques.cages.ways import (
    Fit,
    acts_inside,
    by_combination,
    empty_cells,
    fit,
    open_cages,
    ruled_out,
    sole_fill,
    span,
    undecided,
    ways,
)
from whydoku.techniques.registry import Technique, register
from whydoku.techniques.step import Step

NEEDS = frozenset({"cages"})
_MOST_SETS = 20_000
_MOST_CELLS = 12  # beyond which the checker could not go through the ways


def settled(technique: str, state: State, relation: Relation) -> Iterator[Step]:
    """The step, if any, that keeps only what the ways of a relation use. It fills a last empty cell."""
    layout = state.layout
    if used := union(ways(layout, relation, state.live)):
        left = used & state.open
        if left.bit_count() == empty_cells(state, relation) == 1:
            # A last term follows from the filled cells alone, whatever the pencil marks say.
            alone = len(relation.cells) == 1
            pattern = Fit((relation,), span(layout, relation)) if alone else fit(state, relation)
            yield Step(technique, pattern, placements=left)
        elif removed := state.open & span(layout, relation) & ~used:
            yield Step(technique, fit(state, relation), eliminations=removed)


def remainders(state: State) -> Iterator[Step]:
    for cage in open_cages(state):
        if empty_cells(state, cage) == 1:
            yield from settled("cage-remainder", state, cage)


def arrangements(state: State) -> Iterator[Step]:
    layout = state.layout
    for cage in open_cages(state):
        if empty_cells(state, cage) > 1:
            for step in settled("cage-arrangement", state, cage):
                used = union(ways(layout, cage, state.live))
                if not set(layout.values_of(step.eliminations)).isdisjoint(layout.values_of(used)):
                    yield step


def unused_digits(state: State) -> Iterator[Step]:
    """What arithmetic alone rules out comes before what depends on the pencil marks."""
    layout = state.layout
    cages = [cage for cage in open_cages(state) if empty_cells(state, cage) > 1]
    done = dict.fromkeys(cages, 0)
    for marks in (layout.everything, state.live):
        for cage in cages:
            within = marks & unmarked(layout, cage)
            removed = state.open & _unused(layout, cage, within)
            if removed & ~done[cage]:
                done[cage] = removed
                yield Step("cage-combination", Fit((cage,), within), eliminations=removed)


def unmarked(layout: Layout, cage: Relation) -> int:
    """The candidates of a cage's empty cells when nothing outside it is taken into account."""
    return span(layout, cage) & ~ruled_out(layout, cage.filled)


@lru_cache(maxsize=2048)
def _unused(layout: Layout, cage: Relation, within: int) -> int:
    used = {digit for digits in digit_sets(layout, cage, within) for digit in digits}
    return span(layout, cage) & ~union(layout.value_mask[digit] for digit in used) if used else 0


def digit_sets(layout: Layout, cage: Relation, within: int) -> list[tuple[int, ...]]:
    """The combinations that fit. Where no digit can repeat they are tried set by set, as the ways may be too many."""
    count, values = len(cage.cells), layout.values_of(within)
    first_digits = union(1 << layout.first_candidate[cell] for cell in cage.cells)
    distinct = cage.op in "+*" and layout.shared_unit(first_digits) is not None
    if not distinct or count > _MOST_CELLS or comb(len(values), count) > _MOST_SETS:
        return list(by_combination(layout, cage, ways(layout, cage, within)))
    options = [set(layout.values_of(within & layout.unit_mask[cell])) for cell in cage.cells]
    sets = combinations(values, count)
    making = (digits for digits in sets if (sum(digits) if cage.op == "+" else prod(digits)) == cage.target)
    return [digits for digits in making if _can_share_out(digits, options)]


def _can_share_out(digits: Sequence[int], options: Sequence[set[int]]) -> bool:
    """Bipartite matching of cells to digits, by augmenting paths."""
    holder: dict[int, int] = {}

    def place(cell: int, tried: set[int]) -> bool:
        for digit in digits:
            if digit in options[cell] and digit not in tried:
                tried.add(digit)
                if digit not in holder or place(holder[digit], tried):
                    holder[digit] = cell
                    return True
        return False

    return all(place(cell, set()) for cell in range(len(options)))


def is_remainder(shown: VerifiedStep) -> bool:
    line = sole_fill(shown, "cage")
    return line is not None and acts_inside(shown, line) and len(undecided(shown, line)) == 1


def _uses_a_removed_digit(shown: VerifiedStep) -> bool | None:
    """None unless the step removes candidates from one cage by that cage alone."""
    line, book = sole_fill(shown, "cage"), shown.book
    if line is None or shown.placements or not acts_inside(shown, line):
        return None
    within, digits, cells = book.mask(line.source["within"]), book.values(shown.eliminations), undecided(shown, line)
    alike = union(1 << c for c in members(within) if book.candidates[c][0] in cells and book.candidates[c][1] in digits)
    return fillable(book, demands_of(line, book), within, [alike])


def is_combination(shown: VerifiedStep) -> bool:
    return _uses_a_removed_digit(shown) is False


def is_arrangement(shown: VerifiedStep) -> bool:
    return _uses_a_removed_digit(shown) is True


for _id, _difficulty, _find, _shape, _aliases in (
    ("cage-remainder", 1.9, remainders, is_remainder, ("last-cell-of-a-cage",)),
    ("cage-combination", 2.35, unused_digits, is_combination, ("killer-combinations",)),
    ("cage-arrangement", 2.55, arrangements, is_arrangement, ("cage-permutations",)),
):
    register(Technique(_id, "cages", _difficulty, _find, _shape, needs=NEEDS, aliases=_aliases))
