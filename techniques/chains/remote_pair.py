"""Remote pairs: along a path of cells with the same two values, the values alternate.

Two cells an odd number of moves apart hold one value each, like a naked pair. That is an XY-Chain for either value.
"""

from collections.abc import Iterator

from whydoku.grid.bits import lowest
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.techniques.chains.chain import Chain, Twins, distinct
from whydoku.techniques.chains.links import link_finder, link_from
from whydoku.techniques.chains.shown import is_plain, open_chains
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step

ID = "remote-pair"
_FEWEST_CELLS = 4


def remote_pairs(state: State) -> Iterator[Step]:
    steps = []
    for cells in sorted(link_finder(state).remote_paths(), key=len):
        path = [link_from(state, lowest(state.open_in(cell)), cell) for cell in cells]
        chain = Chain(tuple(cell.turned() if index % 2 else cell for index, cell in enumerate(path)))
        twin = Chain(tuple(link.turned() for link in chain.links))
        if removed := (chain.targets(state) | twin.targets(state)):
            steps.append(Step(ID, Twins(chain, twin), eliminations=removed))
    kept = distinct(steps)
    return iter([step for step in steps if step in kept])


def is_remote_pair(shown: VerifiedStep) -> bool:
    chains = open_chains(shown, 2)
    return len({tuple(link.place for link in links) for links in chains}) == 1 and all(
        is_plain(links)
        and len(links) >= _FEWEST_CELLS
        and {link.kind for link in links} == {"cell"}
        and len({value for link in links for value in shown.book.values(link.off | link.on)}) == 2
        for links in chains
    )


implement("remote-pair", find=remote_pairs, shape=is_remote_pair)
