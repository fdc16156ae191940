"""What Sudoku Explainer charges for chains: a base price for the kind, plus a tenth for each stage of length.

Its length counts nodes, where a node says that one candidate is true or is false.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from whydoku.grid.state import State
from whydoku.kernels.forcing_chains import CHAIN, LOOP, SPLIT, Chains
from whydoku.techniques.budget import BudgetSpent
from whydoku.techniques.forcing import nets
from whydoku.techniques.forcing.argument import Blocks, Inference, Refutation, Split
from whydoku.techniques.forcing.chains import chains_of, sweep
from whydoku.techniques.forcing.nesting import plans
from whydoku.techniques.forcing.trial import Trial
from whydoku.techniques.step import Step

# (base price, form, strong links in cells, strong links in houses)
_ONE_DIGIT_CHAINS = 66, CHAIN, False, True
_MIXED_CHAINS = 70, CHAIN, True, True
_STATIC = (65, LOOP, False, True), (65, LOOP, True, False), _ONE_DIGIT_CHAINS, (70, LOOP, True, True), _MIXED_CHAINS
# Beyond dynamic chains, the base price depends on what is used under the supposition. Each kind is stood in for by
# lemmas within the limits of `Net.narrow`: (base price, depth, limits).
_NESTED = (
    (90, 2, (2, 0, 0)),  # intersections, pairs and X-Wings
    (95, 2, (0, 1, 2)),  # plain chains
    (100, 2, (0, 1, 0)),  # cell and house forcing chains
    (105, 2, (0, 0, 0)),  # dynamic chains
    (105, 3, (0, 0, 0)),
)
_NESTED_COMPARED = 20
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
    return _static(chains_of(state), paid, ANY_PRICE, 80, SPLIT, True, True)


def nishio(state: State, paid: int) -> PricedStep | None:
    return _cheapest(75, paid, _patterns(nets.nishios(state)))


def dynamic_chains(state: State, paid: int) -> PricedStep | None:
    splits = (nets.forcing_nets("", on_cells, state) for on_cells in (True, False))
    return _cheapest(85, paid, _patterns(chain(nets.contradiction_nets(state), *splits)))


def nested_chains(state: State, paid: int) -> PricedStep | None:
    for base, depth, limits in _NESTED:
        trial, found = Trial(state), []
        trial.net.narrow(*limits)
        with suppress(BudgetSpent):
            for plan in islice(plans(trial, depth), _NESTED_COMPARED if depth == 2 else 1):
                found.append((trial.refutation(plan), 1 << plan.candidate))
        if found:
            return _cheapest(base, paid, found)
    return None


def _static(
    chains: Chains, paid: int, limit: int, base: int, form: int, in_cells: bool, in_houses: bool
) -> PricedStep | None:
    """Whatever has been paid for; failing that the cheapest, if it costs at most `limit`."""
    enough, most = (most_nodes(min(price - base, _MOST_STAGES)) if price >= base else 0 for price in (paid, limit))
    true, false = sweep(chains, form, in_cells, in_houses, enough, most)
    return PricedStep(base + length_price(chains.length), true, false) if true or false else None


def _patterns(steps: Iterable[Step]) -> list[tuple[Refutation | Split, int]]:
    return [(step.pattern, step.eliminations) for step in steps if isinstance(step.pattern, Refutation | Split)]


def _cheapest(base: int, paid: int, found: Sequence[tuple[Refutation | Split, int]]) -> PricedStep | None:
    if not found:
        return None
    prices = [base + length_price(_nodes(pattern)) for pattern, _ in found]
    limit, eliminations = max(paid, min(prices)), 0
    for price, (_, removed) in zip(prices, found, strict=True):
        if price <= limit:
            eliminations |= removed
    return PricedStep(min(prices), 0, eliminations)


def _nodes(pattern: Refutation | Split) -> int:
    """Branches are counted apart. A contradiction is two branches: one makes a candidate true, the other false."""
    if isinstance(pattern, Split):
        return sum(_branch_nodes(case.lines, case.blocks) for case in pattern.cases)
    *lines, last = pattern.inferences
    flat = min(
        1 + _branch_nodes(lines, last.blocks[:at] + last.blocks[at + 1 :]) + _branch_nodes(lines, (block,))
        for at, block in enumerate(last.blocks)
    )
    return flat + sum(map(_nodes, pattern.lemmas))


def _branch_nodes(lines: Sequence[Inference], ends: Blocks) -> int:
    false, true = {blocked for blocked, _ in ends}, {blocker for _, blocker in ends}
    for line in reversed(lines):
        if line.candidate in true:
            false.update(blocked for blocked, _ in line.blocks)
            true.update(blocker for _, blocker in line.blocks)
    return len(false | true)
