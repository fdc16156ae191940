"""What Sudoku Explainer charges for chains: a base price for the kind, plus a tenth for each stage of length.

Its length counts nodes, where a node says that one candidate is true or is false.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from whydoku.grid.bits import members
from whydoku.grid.state import State
from whydoku.kernels.dynamic_chains import DYNAMIC, MULTIPLE, NISHIO
from whydoku.solving.rating.nested_chains import INNER_CHAINS, chain_lengths
from whydoku.techniques.chains.link_graph import LinkGraph, one_digit_graph, plain_graph, two_value_graph
from whydoku.techniques.fish.digit_houses import all_in_templates

_ONE_DIGIT_CHAINS, _MIXED_CHAINS = 66, 70
_MOST_STAGES = 20
ANY_PRICE = 1000
Lengths = list[tuple[int, int]]  # (nodes, the literal that they prove)


class PricedStep(NamedTuple):
    price: int  # in tenths
    placements: int
    eliminations: int


@cache
def most_nodes(stage: int) -> int:
    """The longest chain that costs this many tenths extra: two nodes more than 4, 6, 8, 12, 16, 24, 32, ..."""
    return 2 + ((6 if stage % 2 else 4) << stage // 2)


@cache
def length_price(nodes: int) -> int:
    stage = 0
    while nodes > most_nodes(stage):
        stage += 1
    return stage


def paid_chains(state: State, paid: int) -> PricedStep | None:
    """Chains do the work of most patterns, and are quicker to find. So, once paid for, they go first."""
    if paid < _ONE_DIGIT_CHAINS:
        return None
    if paid <= _MIXED_CHAINS and all_in_templates(state):
        return None
    base, graph = (_MIXED_CHAINS, plain_graph) if paid > _MIXED_CHAINS else (_ONE_DIGIT_CHAINS, one_digit_graph)
    return _static(graph(state), _open_chains, base, paid, paid)


def chains_and_loops(state: State, paid: int) -> PricedStep | None:
    best = None
    for base, graph, form in (
        (65, one_digit_graph, _loops),
        (65, two_value_graph, _loops),
        (_ONE_DIGIT_CHAINS, one_digit_graph, _open_chains),
        (_MIXED_CHAINS, plain_graph, _loops),
        (_MIXED_CHAINS, plain_graph, _open_chains),
    ):
        if best and best.price <= max(paid, base):
            break
        if graph is not one_digit_graph or not all_in_templates(state):
            best = _static(graph(state), form, base, paid, best.price - 1 if best else ANY_PRICE) or best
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
    graph: LinkGraph, form: Callable[[LinkGraph, int], Lengths], base: int, paid: int, limit: int
) -> PricedStep | None:
    """Whatever has been paid for; failing that the cheapest, if it costs at most `limit`."""
    most = most_nodes(min(limit - base, _MOST_STAGES))
    return _cheapest(base, paid, [found for found in form(graph, most // 2) if found[0] <= most])


def _open_chains(graph: LinkGraph, most_links: int) -> Lengths:
    kernel = graph.surveyed(most_links)
    return [(links + 1, goal) for links, _, goal in kernel.refutable() + kernel.provable()]


def _loops(graph: LinkGraph, most_links: int) -> Lengths:
    """Explainer's loops remove candidates only from the houses of their weak links."""
    state, conflicts = graph.state, graph.state.layout.conflicts
    return [
        (links + 1, 2 * candidate)
        for links, start, goal in graph.surveyed(most_links).closable(False)
        if links > 1 and state.layout.value_of[start >> 1] == state.layout.value_of[goal >> 1]
        for candidate in members(conflicts[start >> 1] & conflicts[goal >> 1] & state.open)
    ]


def _cheapest(base: int, paid: int, found: Lengths) -> PricedStep | None:
    """Whatever has been paid for; failing that, whatever has the lowest price."""
    if not found:
        return None
    price = base + length_price(min(found)[0])
    enough, masks = most_nodes(max(paid, price) - base), [0, 0]
    for length, literal in found:
        if length <= enough:
            masks[literal & 1] |= 1 << (literal >> 1)
    return PricedStep(price, masks[1], masks[0])
