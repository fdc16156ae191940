"""Checks a chain that someone wrote, link by link, from the cells that each link names and never from a solution."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import Literal, NamedTuple

from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.clock import check_time
from whydoku.grid.formats.chain_notation import Node, WrittenChain, read_chain
from whydoku.grid.formats.claims import Claim
from whydoku.grid.state import State


class Flaw(NamedTuple):
    """`at` counts links from 0, or nodes for one that is `absent`. `witness` holds the candidates that show it."""

    kind: Literal["absent", "order", "strong", "apart", "weak", "conclusion"]
    at: int
    witness: int = 0


class ChainCheck(NamedTuple):
    chain: WrittenChain
    flaw: Flaw | None  # the first
    eliminations: int = 0  # all that the chain gives, if its links hold


class _Case(NamedTuple):
    true: Sequence[Node] = ()
    false: Sequence[Node] = ()


def check_chain(text: str, state: State) -> ChainCheck:
    """Raises InputError if the text is not a chain."""
    chain = read_chain(text, state.layout)
    if flaw := next(_flaws(chain, state), None):
        return ChainCheck(chain, flaw)
    losses = [mask_of(c for c in members(state.open) if _refutes(case, 1 << c, state)) for case in _cases(chain)]
    eliminations = losses[0] & losses[1]
    for claim in (claim for fact in chain.facts for claim in fact.claims(state.layout)):
        if not all(_follows(claim, state.after(0, lost)) for lost in losses):
            return ChainCheck(chain, Flaw("conclusion", len(chain.strong), claim.candidate(state.layout)), eliminations)
    return ChainCheck(chain, None, eliminations)


def _flaws(chain: WrittenChain, state: State) -> Iterator[Flaw]:
    for at, (one, other) in enumerate(pairwise(chain.nodes)):
        for index in (at, at + 1):
            yield from (Flaw("absent", index, group) for group in chain.nodes[index].groups if not group & state.live)
        if at and chain.strong[at] == chain.strong[at - 1]:
            yield Flaw("order", at)
        if chain.strong[at] and one.cells == other.cells and not _see_each_other(one.cells, state):
            yield Flaw("apart", at)
        elif chain.strong[at]:
            cells = sorted({*one.cells, *other.cells})
            for both in (first | second for first in one.groups for second in other.groups):
                if not _needs_one_of(both, cells, state):
                    yield _not_strong(at, both & state.live, one.cells == other.cells, cells, state)
        elif (together := _all_true([*one.groups, *other.groups], state)) is not None:
            yield Flaw("weak", at, together)


def _needs_one_of(candidates: int, cells: Sequence[int], state: State) -> bool:
    """Without them a cell or a house is left empty, or some cells that all see each other run short of digits."""
    layout, left = state.layout, state.live & ~candidates
    units = {unit for candidate in members(candidates) for unit in layout.units_of[candidate] if layout.exact[unit]}
    if any(not left & layout.unit_mask[unit] for unit in units):
        return True
    return _runs_short(cells, candidates, state)


def _see_each_other(cells: Sequence[int], state: State) -> bool:
    return all(state.layout.peers[one] >> other & 1 for one, other in combinations(cells, 2))


def _not_strong(at: int, both: int, same_cells: bool, cells: Sequence[int], state: State) -> Flaw:
    """The witness is what else could be true: in the tightest unit that has both ends, or else in their cells."""
    layout = state.layout
    units = [unit for unit in layout.units_of[both.bit_length() - 1] if not both & ~layout.unit_mask[unit]]
    if others := [state.live & layout.unit_mask[unit] & ~both for unit in units if layout.exact[unit]]:
        return Flaw("strong", at, min(others, key=int.bit_count))
    if same_cells:
        return Flaw("strong", at, state.live & layout.candidates_in(mask_of(cells)) & ~both)
    return Flaw("apart", at)


def _all_true(groups: Sequence[int], state: State, chosen: int = 0) -> int | None:
    """A candidate from each group, such that no rule among those cells forbids them together."""
    layout = state.layout
    check_time()
    if not groups:
        values = {layout.cell_of[candidate]: layout.value_of[candidate] for candidate in members(chosen)}
        within = (each for each in layout.constraints if all(cell in values for cell in each.cells))
        return chosen if all(constraint.holds(values) for constraint in within) else None
    for candidate in members(groups[0] & state.live):
        fits = not layout.conflicts[candidate] & chosen
        if fits and (found := _all_true(groups[1:], state, chosen | 1 << candidate)) is not None:
            return found
    return None


def _cases(chain: WrittenChain) -> tuple[_Case, _Case]:
    """One of the two is so. They are the ends of a chain; round a loop, every other node is true and the rest false."""
    nodes, strong = chain.nodes, chain.strong
    if nodes[0].groups == nodes[-1].groups and strong[0] != strong[-1]:
        return _Case(nodes[::2], nodes[1::2]), _Case(nodes[1::2], nodes[::2])
    first, last = (_Case(true=[nodes[end]]) if strong[end] else _Case(false=[nodes[end]]) for end in (0, -1))
    return first, last


def _refutes(case: _Case, candidate: int, state: State) -> bool:
    if any(_all_true([candidate, *node.groups], state) is None for node in case.true):
        return True
    # A set of cells that has lost one digit cannot spare another.
    rivals = state.layout.ruled_out(candidate)
    return any(
        all(candidate & group or _runs_short(node.cells, group | rivals, state) for group in node.groups)
        for node in case.false
    )


def _runs_short(cells: Sequence[int], lost: int, state: State) -> bool:
    layout = state.layout
    left = state.live & ~lost & union(layout.unit_mask[cell] for cell in cells)
    return len(layout.values_of(left)) < len(cells) and _see_each_other(cells, state)


def _follows(claim: Claim, state: State) -> bool:
    layout, candidate = state.layout, claim.candidate(state.layout)
    if not claim.equal:
        return not candidate & state.live
    units = layout.units_of[candidate.bit_length() - 1]
    return any(layout.exact[unit] and not state.live & layout.unit_mask[unit] & ~candidate for unit in units)
