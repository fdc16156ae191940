"""M-, S-, H- and L-Wing: the chains of three strong links that are neither an XY-Wing, a W-Wing nor an X-Chain.

M  (a=b) - b = (b-a) = a        S  a = a - (a=b) - b = b
H  (a=b) - (b=c) - c = c        L  a = (a-b) = (b-c) = c
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from whydoku.grid.bits import lowest, members
from whydoku.grid.layout import Layout
from whydoku.grid.state import State, view
from whydoku.proof.checker import VerifiedStep
from whydoku.techniques.chains.chain import Chain, distinct
from whydoku.techniques.chains.links import plain_links
from whydoku.techniques.chains.shown import is_plain, open_chains
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step


def _name(digits: Sequence[int | None]) -> str | None:
    """From the digit of each strong link in a house, and None for each in a cell."""
    if len(digits) != 3:
        return None
    first, middle, last = digits if digits[0] is None else digits[::-1]
    if last is None:
        return None
    if first is not None:
        return "s-wing" if middle is None else None if first == middle == last else "l-wing"
    return "h-wing" if middle in (None, last) else "m-wing"


def wing_name(layout: Layout, chain: Chain) -> str | None:
    if chain.candidates.bit_count() != 6 or any(link.almost for link in chain.links) or not layout.size:
        return None
    return _name([None if link.unit < layout.cell_count else layout.value_of[lowest(link.on)] for link in chain.links])


@view
def _wings(state: State) -> list[Step]:
    layout, links, steps = state.layout, plain_links(state).pairs(), []
    starting: dict[int, list[Chain]] = {}
    for link in (*links, *(link.turned() for link in links)):
        starting.setdefault(lowest(link.off), []).append(Chain((link,)))
    for middle in links:
        sides = (
            [each for seen in members(layout.seen_by_all(node) & state.open) for each in starting.get(seen, ())]
            for node in (middle.off, middle.on)
        )
        for before, after in product(*sides):
            chain = Chain((*before.turned().links, middle, *after.links))
            if (removed := chain.targets(state)) and (name := wing_name(layout, chain)):
                steps.append(Step(name, chain, eliminations=removed))
    return steps


def named_wings(id: str, state: State) -> Iterator[Step]:
    return iter(distinct(step for step in _wings(state) if step.technique == id))


def is_named_wing(id: str, shown: VerifiedStep) -> bool:
    return any(
        is_plain(links)
        and _name([None if link.kind == "cell" else min(shown.book.values(link.on)) for link in links]) == id
        for links in open_chains(shown, 1)
    )


for _id in ("m-wing", "s-wing", "h-wing", "l-wing"):
    implement(_id, find=partial(named_wings, _id), shape=partial(is_named_wing, _id))
