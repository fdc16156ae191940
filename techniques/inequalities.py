"""Inequalities: the signs of Futoshiki."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, pairwise

from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.cages import Relation, signs_of
from whydoku.grid.layout import Layout
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import Line
from whydoku.techniques.budget import Budget
from whydoku.techniques.cages.neighbours import blocked_ways, is_blocked
from whydoku.techniques.cages.supposition import is_supposition, suppositions
from whydoku.techniques.cages.ways import acts_inside, fit, open_signs, sole_fill, span, ways
from whydoku.techniques.registry import Technique, register
from whydoku.techniques.step import Step

NEEDS = frozenset({"grid", "clues"})
_BUDGET = 20_000


def cells_along(chain: Sequence[Relation]) -> list[int]:
    return [chain[0].cells[0], *(sign.cells[1] for sign in chain)]


def bounds(layout: Layout, chain: Sequence[Relation], within: int) -> tuple[list[int], list[int]]:
    """The least and the most that each cell of a rising chain can be; both empty if it cannot be filled."""
    cells = cells_along(chain)
    values = [layout.values_of(within & layout.unit_mask[cell]) for cell in cells]
    lows, highs = values[0][:1], values[-1][-1:]
    for sign, options in zip(chain, values[1:], strict=True):
        lows += [value for value in options if lows and value >= lows[-1] + sign.target][:1]
    for sign, options in zip(chain[::-1], values[-2::-1], strict=True):
        highs += [value for value in options if highs and value <= highs[-1] - sign.target][-1:]
    return (lows, highs[::-1]) if len(lows) == len(highs) == len(cells) else ([], [])


def _out_of_bounds(state: State, chain: Sequence[Relation]) -> int:
    layout = state.layout
    cells = cells_along(chain)
    limits = zip(cells, *bounds(layout, chain, state.live), strict=False)
    return mask_of(
        c for cell, low, high in limits for c in members(state.open_in(cell)) if not low <= layout.value_of[c] <= high
    )


def single_signs(state: State) -> Iterator[Step]:
    for sign in open_signs(state):
        if removed := _out_of_bounds(state, [sign]):
            yield Step("inequality", fit(state, sign), eliminations=removed)


def chains(state: State) -> Iterator[Step]:
    """Longest first, each cut down to the signs that it needs, and only if it does more than they do one by one."""
    signs, budget, seen = open_signs(state), Budget(_BUDGET), set()
    alone = {sign: _out_of_bounds(state, [sign]) for sign in signs}
    if not any(alone.values()):
        return
    tops = {sign.cells[1] for sign in signs}
    growing: list[tuple[Relation, ...]] = [(sign,) for sign in signs if sign.cells[0] not in tops]
    longest = []
    for chain in growing:
        budget.spend()
        cells = cells_along(chain)
        onward = [sign for sign in signs if sign.cells[0] == chain[-1].cells[1] and sign.cells[1] not in cells]
        if onward and len(cells) < state.layout.size:
            growing += [(*chain, sign) for sign in onward]
        else:
            longest.append(chain)
    for chain in sorted(longest, key=len, reverse=True):
        removed = _out_of_bounds(state, chain)
        if removed != union(alone[sign] for sign in chain) and removed:
            for shorter in (slice(1, None), slice(-1)):
                while len(chain) > 2 and _out_of_bounds(state, chain[shorter]) == removed:
                    chain = chain[shorter]
            if chain not in seen:
                seen.add(chain)
                yield Step("inequality-chain", fit(state, *chain), eliminations=removed)


def forks(state: State) -> Iterator[Step]:
    """A cell that is above, or below, two cells that must differ."""
    layout = state.layout
    for first, second in combinations(signs_of(layout), 2):
        for end in (0, 1):
            middle, a, b = first.cells[end], first.cells[1 - end], second.cells[1 - end]
            if second.cells[end] == middle and layout.peers[a] >> b & 1 and first.target and second.target:
                left, right = ways(layout, first, state.live), ways(layout, second, state.live)
                arms = span(layout, first) & ~layout.unit_mask[middle]
                together = union(x for x in left for y in right if x & y and not layout.seen_by_all(x & arms) & y)
                if together and (removed := state.open_in(middle) & union(left) & union(right) & ~together):
                    yield Step("inequality-fork", fit(state, first, second), eliminations=removed)


def _signs_shown(shown: VerifiedStep, count: int) -> tuple[Line | None, list[list[str]]]:
    line = sole_fill(shown, "sign", cites=count)
    if line is None or shown.placements or not acts_inside(shown, line):
        return None, []
    return line, [name.partition(":")[2].replace("=", "").split("<") for name in line.source["cites"]]


def is_single_sign(shown: VerifiedStep) -> bool:
    return _signs_shown(shown, 1)[0] is not None


def is_chain(shown: VerifiedStep) -> bool:
    _, signs = _signs_shown(shown, len(shown.lines[0].source.get("cites", ())))
    return len(signs) > 1 and all(lower[1] == upper[0] for lower, upper in pairwise(signs))


def is_fork(shown: VerifiedStep) -> bool:
    _, signs = _signs_shown(shown, 2)
    return any(shown.book.cells(shown.eliminations) == {a, b} for a, b in zip(*signs, strict=True) if a == b)


for _id, _difficulty, _find, _shape, _aliases in (
    ("inequality-chain", 2.32, chains, is_chain, ("ascending-chain",)),
    ("inequality", 2.33, single_signs, is_single_sign, ("greater-than",)),
    ("inequality-fork", 2.9, forks, is_fork, ()),
    (
        "blocked-inequality",
        3.55,
        partial(blocked_ways, "blocked-inequality", open_signs, None),
        partial(is_blocked, ("sign",), None),
        (),
    ),
):
    register(Technique(_id, "inequalities", _difficulty, _find, _shape, needs=NEEDS, aliases=_aliases))

_ID = "inequality-supposition"
register(
    Technique(
        _ID, "inequalities", 7.79, partial(suppositions, _ID), partial(is_supposition, _ID), NEEDS, last_resort=True
    )
)
