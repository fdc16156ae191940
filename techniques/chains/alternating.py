"""X-Chains, XY-Chains, alternating inference chains and loops: one search, over ever richer sets of links."""

from collections.abc import Callable, Iterator
from functools import partial
from heapq import merge
from itertools import pairwise
from typing import NamedTuple

from whydoku.grid.bits import lowest, members
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.techniques.chains import link_graph
from whydoku.techniques.chains.chain import Chain, Loop
from whydoku.techniques.chains.pairs import by_pairs
from whydoku.techniques.chains.shown import ShownLink, has_one_digit, is_plain, open_chains, seen_by_all, shown_chains
from whydoku.techniques.fish.digit_houses import all_in_templates
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step


class Level(NamedTuple):
    """The kinds of node that a chain may have. Its techniques' ids begin with `prefix`."""

    prefix: str
    graph: Callable[[State], link_graph.LinkGraph]
    allows: Callable[[list[ShownLink]], bool]


PLAIN = Level("", link_graph.plain_graph, is_plain)
GROUPED = Level("grouped-", link_graph.grouped_graph, lambda links: all(link.kind != "almost" for link in links))
ALMOST_LOCKED = Level("als-", link_graph.almost_locked_graph, lambda links: len(links) > 1)


def prefixes(chain: Chain) -> tuple[str, ...]:
    """Those of the levels that hold this chain, simplest first."""
    levels = "", "grouped-", "als-"
    simplest = 0
    for off, on, _, almost in chain.links:
        if almost:
            return levels[2:]
        if (off | on).bit_count() > 2:
            simplest = 1
    return levels[simplest:]


def _simpler(id: str, names: list[str]) -> tuple[str, ...]:
    return tuple(names[: names.index(id)])


def _open_names(state: State, chain: Chain, removed: int) -> list[str]:
    """Every technique of this module, or simpler, that removes these candidates with this chain."""
    layout, links = state.layout, chain.links
    names = [f"{prefix}aic" for prefix in prefixes(chain)]
    in_cells = [link.unit < layout.cell_count for link in links]
    if names[0] != "aic" or any(in_cells) != all(in_cells) or len(layout.values_of(chain.ends | removed)) > 1:
        return names
    if layout.constraints:
        weak = [(chain.ends, removed), *((a.on, b.off) for a, b in pairwise(links))]
        if any(by_pairs(layout, *link) for link in weak):
            return names
    value_of = layout.value_of
    if any(value_of[a.on.bit_length() - 1] != value_of[b.off.bit_length() - 1] for a, b in pairwise(links)):
        return names
    if all(in_cells):
        wing = layout.size and len(links) == 3 and len(layout.values_of(chain.candidates)) == 3
        return ["xy-wing"] * (bool(wing) and layout.shared_unit(chain.ends) is None) + ["xy-chain", *names]
    if not any(in_cells):
        return ["turbot-fish"] * (len(links) == 2) + ["x-chain", *names]
    return names


def open_chain_steps(id: str, graph_of: Callable[[State], link_graph.LinkGraph], state: State) -> Iterator[Step]:
    for chain, removed in graph_of(state).eliminating():
        names = _open_names(state, chain, removed)
        yield Step(id, chain, eliminations=removed, also_called=_simpler(id, names) if id in names else ())


def x_chains(state: State) -> Iterator[Step]:
    return iter(()) if all_in_templates(state) else open_chain_steps("x-chain", link_graph.one_digit_graph, state)


def continuous_loops(level: Level, state: State) -> Iterator[Step]:
    id = f"{level.prefix}continuous-loop"
    for chain, removed in level.graph(state).loops():
        names = [f"{prefix}continuous-loop" for prefix in prefixes(chain)]
        yield Step(id, Loop(chain), eliminations=removed, also_called=_simpler(id, names))


def discontinuous_loops(level: Level, state: State) -> Iterator[Step]:
    """The loop closes on one candidate: with two strong links it is placed, with two weak links removed."""
    id, links = f"{level.prefix}discontinuous-loop", level.graph(state)
    placing = ((chain, placed, 0) for chain, placed in links.placing())
    removing = ((chain, 0, 1 << one) for chain, removed in links.eliminating() for one in members(removed))
    done, proved = 0, []
    for chain, placed, removed in merge(placing, removing, key=lambda found: len(found[0].links)):
        simpler = _simpler(id, [f"{prefix}discontinuous-loop" for prefix in prefixes(chain)])
        done |= removed
        if placed:
            proved.append((chain, simpler))
        yield Step(id, chain, placed, removed, simpler)
    # A loop that places a digit may be the only one to remove the other candidates of its cell.
    for chain, simpler in proved:
        rivals = state.open_in(state.layout.cell_of[lowest(chain.ends)]) & ~chain.candidates & ~done
        yield from (Step(id, chain, 0, 1 << rival, simpler) for rival in members(rivals))


def is_x_chain(shown: VerifiedStep) -> bool:
    return not shown.cited and any(is_plain(links) and has_one_digit(shown, links) for links in open_chains(shown, 1))


def is_xy_chain(shown: VerifiedStep) -> bool:
    return not shown.cited and any(
        is_plain(links) and all(link.kind == "cell" != link.entered_by for link in links)
        for links in open_chains(shown, 1)
    )


def is_aic(level: Level, shown: VerifiedStep) -> bool:
    chains = open_chains(shown, len(shown_chains(shown)))
    if len(chains) > 1 and not all(links[:-1] == chains[0][:-1] and links[-1].kind == "almost" for links in chains):
        return False  # several are one chain only if it forks in its last set
    return any(map(level.allows, chains))


def is_continuous_loop(level: Level, shown: VerifiedStep) -> bool:
    chains = shown_chains(shown)
    if len(chains) != 1 or shown.placements or [line.rule for line in shown.lines] != ["suppose", "cases"]:
        return False
    [links] = chains
    explained = 0
    for link, after in zip(links, links[1:] + links[:1], strict=True):
        explained |= seen_by_all(shown, link.on | after.off)
    return (
        level.allows(links)
        and (bool(shown.cited) or not links[0].off & ~seen_by_all(shown, links[-1].on))
        and (not shown.eliminations & ~explained or any(link.kind == "almost" for link in links))
    )


def is_discontinuous_loop(level: Level, shown: VerifiedStep) -> bool:
    if not shown.placements:
        return shown.eliminations.bit_count() == 1 and is_aic(level, shown)
    return len(shown.lines) == 1 and any(
        level.allows(links) and links[0].off == links[-1].on == shown.placements for links in shown_chains(shown)
    )


implement("x-chain", find=x_chains, shape=is_x_chain)
implement("xy-chain", find=partial(open_chain_steps, "xy-chain", link_graph.two_value_graph), shape=is_xy_chain)
for _level, _loop, _aic, _broken_loop in (
    (PLAIN, "continuous-loop", "aic", "discontinuous-loop"),
    (GROUPED, "grouped-continuous-loop", "grouped-aic", "grouped-discontinuous-loop"),
    (ALMOST_LOCKED, "als-continuous-loop", "als-aic", "als-discontinuous-loop"),
):
    implement(_loop, find=partial(continuous_loops, _level), shape=partial(is_continuous_loop, _level))
    implement(_aic, find=partial(open_chain_steps, _aic, _level.graph), shape=partial(is_aic, _level))
    implement(_broken_loop, find=partial(discontinuous_loops, _level), shape=partial(is_discontinuous_loop, _level))
