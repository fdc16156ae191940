"""What Sudoku Explainer charges for unique rectangles and loops. Its type 3 is not ours, and has a hidden form."""

from collections.abc import Iterator
from itertools import combinations

from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.state import State
from whydoku.kernels.unique_rectangles import ONE_CELL, ONE_DIGIT, SUBSET, TIED_ROOF
from whydoku.solving.rating.chain_prices import PricedStep
from whydoku.techniques.uniqueness.arguments import locked_digit, one_cell, one_digit
from whydoku.techniques.uniqueness.deadly import Deadly, loops, rectangles
from whydoku.techniques.views import places

_RECTANGLE = 45
_LOOP_SURCHARGE = {4: 0, 6: 1, 8: 2}  # by cells; 5 for more
_NAKED_OR_HIDDEN = 3  # Explainer's number for the type


def unique_loops(state: State, paid: int) -> PricedStep | None:
    """One step at a time, the cheapest and then by type: taking one can destroy another."""
    if not state.unique_in:
        return None
    offers = list(_offers(state, rectangles(state, ONE_CELL | ONE_DIGIT | SUBSET | TIED_ROOF)))
    if not offers or min(offers)[0] > _RECTANGLE:
        offers += _offers(state, loops(state))
    return PricedStep(min(offers)[0], 0, min(offers)[2]) if offers else None


def _offers(state: State, patterns: list[Deadly]) -> Iterator[tuple[int, int, int]]:
    """(price, type, eliminations). Explainer does not see a pattern that has lost a candidate."""
    for deadly in patterns:
        if not deadly.pattern & ~state.live:
            base = _RECTANGLE + _LOOP_SURCHARGE.get(len(deadly.cells), 5)
            for number, argument in ((1, one_cell), (2, one_digit), (4, locked_digit)):
                yield from ((base, number, removed) for _, removed in argument(state, deadly) if removed)
            if len(deadly.roof) == 2:
                yield from ((base + more, _NAKED_OR_HIDDEN, gone) for more, gone in _subsets(state, deadly) if gone)


def _subsets(state: State, deadly: Deadly) -> Iterator[tuple[int, int]]:
    """(surcharge, eliminations), where the two cells with extras count as one cell of a house that they share."""
    layout, digits = state.layout, places(state)
    first, second = deadly.roof
    pair = deadly.pattern >> first * layout.size & (1 << layout.size) - 1
    extras = (digits[first] | digits[second]) ^ pair
    if extras.bit_count() > 1:
        for house in layout.houses_of[first]:
            if house.cell_mask >> second & 1:
                others = [cell for cell in house.cells if digits[cell].bit_count() > 1 and cell not in deadly.roof]
                yield from _naked(state, deadly, others, extras)
                yield from _hidden(state, others, pair, extras)


def _naked(state: State, deadly: Deadly, others: list[int], extras: int) -> Iterator[tuple[int, int]]:
    """A set may take up half of the empty cells. An extra that only one of the two cells has must be in a partner."""
    digits = places(state)
    in_both = digits[deadly.roof[0]] & digits[deadly.roof[1]] & extras
    for size in range(extras.bit_count(), (len(others) + 2) // 2 + 1):
        for partners in combinations(others, size - 1):
            held = in_both | union(digits[cell] for cell in partners)
            if held.bit_count() == size and not extras & ~held:
                yield size - 1, _candidates(state, [cell for cell in others if cell not in partners], held)


def _hidden(state: State, others: list[int], pair: int, extras: int) -> Iterator[tuple[int, int]]:
    """The two cells take at most one digit of the pair. A set must take up less than half of the empty cells."""
    digits = places(state)
    spare = members(union(digits[cell] for cell in others) & ~pair & ~extras)
    for size in range(extras.bit_count(), (len(others) + 1) // 2 + 1):
        for more in combinations(spare, size - 2):
            held = pair | mask_of(more)
            partners = [cell for cell in others if digits[cell] & held]
            if len(partners) == size - 1:
                yield size - 2, _candidates(state, partners, ~held)


def _candidates(state: State, cells: list[int], wanted: int) -> int:
    digits, size = places(state), state.layout.size
    return sum((digits[cell] & wanted) << cell * size for cell in cells)
