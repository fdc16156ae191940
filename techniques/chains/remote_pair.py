"""Remote pairs: along a path of cells with the same two values, the values alternate.

Two cells an odd number of moves apart hold one value each, like a naked pair. That is an XY-Chain for either value.
"""

from collections.abc import Iterator

from whydoku.grid.bits import lowest
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.techniques.chains.chain import Chain, Strong, Twins, distinct
from whydoku.techniques.chains.links import cells_by_values
from whydoku.techniques.chains.shown import is_plain, open_chains
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step

ID = "remote-pair"
_FEWEST_CELLS = 4


def remote_pairs(state: State) -> Iterator[Step]:
    paths = [
        path
        for cells in cells_by_values(state)
        if len(cells) >= _FEWEST_CELLS
        for first in cells
        for path in _shortest_paths(state, first, cells)
        if len(path) >= _FEWEST_CELLS and len(path) % 2 == 0 and first.unit < path[-1].unit
    ]
    steps = []
    for path in sorted(paths, key=len):
        chain = Chain(tuple(cell.turned() if index % 2 else cell for index, cell in enumerate(path)))
        twin = Chain(tuple(link.turned() for link in chain.links))
        if removed := (chain.targets(state) | twin.targets(state)):
            steps.append(Step(ID, Twins(chain, twin), eliminations=removed))
    kept = set(distinct(steps))
    yield from (step for step in steps if step in kept)


def _shortest_paths(state: State, first: Strong, cells: list[Strong]) -> list[list[Strong]]:
    paths, reached = [[first]], {first}
    for path in paths:
        seen = state.layout.conflicts[lowest(path[-1].off)]
        for cell in cells:
            if cell.off & seen and cell not in reached:
                reached.add(cell)
                paths.append([*path, cell])
    return paths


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
