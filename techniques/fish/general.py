"""Finds finned, franken, mutant and siamese fish with one search, which starts from the candidate to be removed.

Were that candidate true, it would clear its houses: the fins, and one house of the cover. The n base houses would then
lie in the other n - 1. The kernel finds such shortfalls; each, with a cleared house added to its cover, is a fish.
"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import NamedTuple

from whydoku.grid.bits import members, union
from whydoku.grid.state import State
from whydoku.techniques.budget import Budget
from whydoku.techniques.fish.digit_houses import DigitHouses, admit_skipped, digits_to_search, unfit_digits
from whydoku.techniques.fish.patterns import Fish, FishKind, Siamese, build_of, fins_of, once_and_twice
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step

_NODES = 30_000_000
_NODES_PER_FISH = 1000  # what a shortfall costs to examine, outside the kernel


class FishHit(NamedTuple):
    fish: Fish
    removed: int


def find_fish(technique: str, kind: FishKind, state: State) -> Iterator[Step]:
    """Smallest first. Where the kind has several sizes, only steps that remove something new are listed."""
    if not unfit_digits(state):
        return
    budget, done = Budget(_NODES), 0
    for size in kind.sizes:
        for digit in digits_to_search(state):
            targets = [target for target in digit.targets if not done >> target & 1]
            if not targets:
                continue
            hits = _hits(state, digit, kind, size, list(digit.targets) if kind.siamese else targets, budget)
            steps = (Step(technique, fish, eliminations=removed) for fish, removed in hits)
            for step in _pairs(technique, hits) if kind.siamese else steps:
                if step.eliminations & ~done:
                    done |= step.eliminations if len(kind.sizes) > 1 else 0
                    yield step
    admit_skipped(state)


def _hits(
    state: State, digit: DigitHouses, kind: FishKind, size: int, targets: list[int], budget: Budget
) -> list[FishHit]:
    """The fish of one size that remove these targets, simplest first."""
    cleared_sets = {digit.targets[target] for target in targets}
    if kind.fins == ("none",):
        cleared_sets = {1 << house for house in members(union(cleared_sets))}
    found: dict[tuple[int, int], FishHit | None] = {}
    for bases, covers in _directions(digit, kind.build):
        for cleared in cleared_sets:
            shortfalls = digit.search.shortfalls(cleared, bases, covers, size, budget.left)
            budget.spend(budget.left - digit.search.left + _NODES_PER_FISH * len(shortfalls))
            for base, rest in shortfalls:
                for last in members(cleared & covers):
                    cover = rest | 1 << last
                    wanted = (base, cover) not in found and _build(digit, base, cover) == kind.build
                    if wanted and _is_lean(digit, base, rest, cleared):
                        found[base, cover] = _fish(state, digit, kind, base, cover)
    hits = [hit for hit in found.values() if hit]
    return sorted(hits, key=lambda hit: (-hit.removed.bit_count(), hit.fish.fins.bit_count(), hit))


def _directions(digit: DigitHouses, build: str) -> list[tuple[int, int]]:
    """The houses that may be in the base, with those that may then be in the cover."""
    everything = (1 << len(digit.units)) - 1
    if build == "mutant":
        return [(everything, everything)]
    others = everything & ~digit.rows & ~digit.columns if build == "franken" else 0
    return [(digit.rows | others, digit.columns | others), (digit.columns | others, digit.rows | others)]


def _build(digit: DigitHouses, base: int, cover: int) -> str:
    kinds = {"row": digit.rows, "column": digit.columns, "other": ~digit.rows & ~digit.columns}
    return build_of(*({kind for kind, houses in kinds.items() if houses & side} for side in (base, cover)))


def _is_lean(digit: DigitHouses, base: int, rest: int, cleared: int) -> bool:
    """No part of the base falls short by itself, which would make this a smaller fish with idle houses added."""
    gone = union(digit.held[house] for house in members(cleared))
    bodies = [digit.held[house] & ~gone for house in members(base)]
    parts = [0]
    for house in members(rest):
        parts += [covered | digit.held[house] for covered in parts]
    return all(
        [body & ~covered for body in bodies].count(0) <= chosen.bit_count() for chosen, covered in enumerate(parts[:-1])
    )


def _fish(state: State, digit: DigitHouses, kind: FishKind, base: int, cover: int) -> FishHit | None:
    held, covering = ([digit.held[house] for house in members(side)] for side in (base, cover))
    in_base, (covered, covered_twice) = union(held), once_and_twice(covering)
    fins, finned = fins_of(held, covered)
    removed = (covered & ~in_base | covered_twice & ~fins) & state.layout.seen_by_all(fins)
    if finned not in kind.fins or not removed or not all(house & in_base & ~fins for house in covering):
        return None
    base_units, cover_units = (tuple(digit.units[house] for house in members(side)) for side in (base, cover))
    return FishHit(Fish(base_units, cover_units, fins), removed)


def _pairs(technique: str, hits: list[FishHit]) -> Iterator[Step]:
    by_base: dict[tuple[int, ...], list[FishHit]] = {}
    for hit in hits:
        by_base.setdefault(hit.fish.base, []).append(hit)
    pairs = [
        (first, second) if second.removed & ~first.removed else (second, first)
        for group in by_base.values()
        for first, second in combinations(group, 2)
        if first.removed != second.removed and len({*first.fish.cover} - {*second.fish.cover}) == 1
    ]
    # The hits have the larger results first. A pair in which one fish does all that the other does comes last.
    for first, second in sorted(pairs, key=lambda pair: not pair[0].removed & ~pair[1].removed):
        pattern = Siamese(first.fish, second.fish, first.removed)
        yield Step(technique, pattern, eliminations=first.removed | second.removed)


_ANY_SIZE, _LARGE, _WITH_FINS = range(2, 8), range(5, 8), ("finned", "sashimi")


_KINDS = {
    "finned-x-wing": FishKind("basic", range(2, 3), ("finned",)),
    "sashimi-x-wing": FishKind("basic", range(2, 3), ("sashimi",)),
    "finned-swordfish": FishKind("basic", range(3, 4), ("finned",)),
    "sashimi-swordfish": FishKind("basic", range(3, 4), ("sashimi",)),
    "finned-jellyfish": FishKind("basic", range(4, 5), ("finned",)),
    "sashimi-jellyfish": FishKind("basic", range(4, 5), ("sashimi",)),
    "finned-large-fish": FishKind("basic", _LARGE, _WITH_FINS),
    "siamese-fish": FishKind("basic", _ANY_SIZE, _WITH_FINS, siamese=True),
    "franken-fish": FishKind("franken", _ANY_SIZE, ("none",)),
    "finned-franken-fish": FishKind("franken", _ANY_SIZE, _WITH_FINS),
    "siamese-franken-fish": FishKind("franken", _ANY_SIZE, _WITH_FINS, siamese=True),
    "mutant-fish": FishKind("mutant", _ANY_SIZE, ("none",)),
    "finned-mutant-fish": FishKind("mutant", _ANY_SIZE, _WITH_FINS),
    "siamese-mutant-fish": FishKind("mutant", _ANY_SIZE, _WITH_FINS, siamese=True),
}
for _id, _kind in _KINDS.items():
    implement(_id, find=partial(find_fish, _id, _kind), shape=_kind.has_shape, leads=unfit_digits)
