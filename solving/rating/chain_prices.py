"""What Sudoku Explainer charges for chains: a base price for the kind, plus a tenth for each stage of length.

Its length counts nodes, where a node says that one candidate is true or is false.
"""

from collections.abc import Sequence
from typing import NamedTuple

from whydoku.grid.state import State
from whydoku.kernels.dynamic_chains import DYNAMIC, MULTIPLE, NISHIO
from whydoku.kernels.forcing_chains import CHAIN, LOOP, Chains
from whydoku.solving.rating.nested_chains import INNER_CHAINS, chain_lengths
from whydoku.techniques.forcing.chains import chains_of, sweep

# (base price, form, strong links in cells, strong links in houses)
_ONE_DIGIT_CHAINS = 66, CHAIN, False, True
_MIXED_CHAINS = 70, CHAIN, True, True
_STATIC = (65, LOOP, False, True), (65, LOOP, True, False), _ONE_DIGIT_CHAINS, (70, LOOP, True, True), _MIXED_CHAINS
_MOST_STAGES = 20
ANY_PRICE = 1000


class PricedStep(NamedTuple):
    price: int  # in tenths
    placements: int
    eliminations: int


def most_nodes(stage: int) -> int:
    """The longest chain that costs this many tenths extra: two nodes more than 4, 6, 8, 12, 16, 24, 32, ..."""
    return 2 + ((6 if stage % 2 else 4) << stage // 2)


def length_price(nodes: int) -> int:
    stage = 0
    while nodes > most_nodes(stage):
        stage += 1
    return stage


def paid_chains(state: State, paid: int) -> PricedStep | None:
    """Chains do the work of most patterns, and are quicker to find. So, once paid for, they go first."""
    if paid < _ONE_DIGIT_CHAINS[0]:
        return None
    return _static(chains_of(state), paid, paid, *(_MIXED_CHAINS if paid > _MIXED_CHAINS[0] else _ONE_DIGIT_CHAINS))


def chains_and_loops(state: State, paid: int) -> PricedStep | None:
    chains, best = chains_of(state), None
    for kind in _STATIC:
        if best and best.price <= max(paid, kind[0]):
            break
        best = _static(chains, paid, best.price - 1 if best else ANY_PRICE, *kind) or best
    return best


def multiple_chains(state: State, paid: int) -> PricedStep | None:
    return _cheapest(80, paid, chain_lengths(state, MULTIPLE))


def nishio(state: State, paid: int) -> PricedStep | None:
    return _cheapest(75, paid, chain_lengths(state, NISHIO))


def dynamic_chains(state: State, paid: int) -> PricedStep | None:
    return _cheapest(85, paid, chain_lengths(state, DYNAMIC))


def nested_chains(state: State, paid: int) -> PricedStep | None:
    for level in INNER_CHAINS:
        if step := _cheapest(85 + 5 * level, paid, chain_lengths(state, DYNAMIC, level)):
            return step
    return None


def _static(
    chains: Chains, paid: int, limit: int, base: int, form: int, in_cells: bool, in_houses: bool
) -> PricedStep | None:
    """Whatever has been paid for; failing that the cheapest, if it costs at most `limit`."""
    enough, most = (most_nodes(min(price - base, _MOST_STAGES)) if price >= base else 0 for price in (paid, limit))
    true, false = sweep(chains, form, in_cells, in_houses, enough, most)
    return PricedStep(base + length_price(chains.length), true, false) if true or false else None


def _cheapest(base: int, paid: int, found: Sequence[tuple[int, int]]) -> PricedStep | None:
    """Whatever has been paid for; failing that, whatever has the lowest price."""
    if not found:
        return None
    price = base + length_price(min(found)[0])
    enough, masks = most_nodes(max(paid, price) - base), [0, 0]
    for length, literal in found:
        if length <= enough:
            masks[literal & 1] |= 1 << (literal >> 1)
    return PricedStep(price, masks[1], masks[0])
