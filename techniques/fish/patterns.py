"""General fish: n base houses whose candidates of a digit lie in n cover houses, but for some fins.

With no fin true, the base fills the cover and leaves no room in it. So a candidate in the cover that sees every fin is
false. A candidate in two base houses counts as a fin, since it would serve both at once.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from whydoku.grid.bits import members, union
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import Fact, Line
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.step import Step


class Fish(NamedTuple):
    base: tuple[int, ...]
    cover: tuple[int, ...]
    fins: int

    @property
    def size(self) -> int:
        return len(self.base)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        if not self.fins:
            return [write.count(self.base, self.cover, false=step.eliminations)]
        layout = state.layout
        # Targets that see the fins through the same houses share a supposition.
        groups: dict[tuple[tuple[int, int], ...], int] = {}
        for target in members(step.eliminations):
            fins, sights = self.fins, []
            for unit in reversed(layout.units_of[target]):
                if seen := fins & layout.unit_mask[unit]:
                    sights.append((unit, seen))
                    fins ^= seen
            groups[tuple(sights)] = groups.get(tuple(sights), 0) | 1 << target
        proof = []
        for through, targets in groups.items():
            lines = [write.weak(targets, unit, seen) for unit, seen in through]
            lines.append(write.count(self.base, self.cover, known=[targets], one_of=0))
            proof.append(write.suppose(write.branch(lines, one_of=targets), false=targets))
        return proof


class Siamese(NamedTuple):
    """Two finned fish on one base, whose covers differ in one house."""

    first: Fish
    second: Fish
    by_first: int  # the first one's share of the eliminations

    @property
    def size(self) -> int:
        return self.first.size

    def shares(self, step: Step) -> list[tuple[Fish, int]]:
        return [(self.first, self.by_first), (self.second, step.eliminations & ~self.by_first)]

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        shares = self.shares(step)
        return [line for fish, share in shares for line in fish.prove(step._replace(eliminations=share), state, write)]


def once_and_twice(masks: Iterable[int]) -> tuple[int, int]:
    """What lies in any of the masks, and what lies in more than one."""
    once = twice = 0
    for mask in masks:
        twice |= once & mask
        once |= mask
    return once, twice


def fins_of(base: Sequence[int], covered: int) -> tuple[int, str]:
    """From the candidates of each base house: the fins, and their kind. Without them a sashimi would have a single."""
    once, twice = once_and_twice(base)
    fins = twice | once & ~covered
    if not fins:
        return 0, "none"
    return fins, "sashimi" if any((held & ~fins).bit_count() < 2 for held in base) else "finned"


def build_of(base: set[str], cover: set[str]) -> str:
    """By the kinds of house: basic has lines against lines across them, franken adds others, mutant mixes freely."""
    for along, across in (("row", "column"), ("column", "row")):
        if across not in base and along not in cover:
            return "basic" if (base, cover) == ({along}, {across}) else "franken"
    return "mutant"


class FishKind(NamedTuple):
    build: str  # basic, franken or mutant
    sizes: range
    fins: tuple[str, ...]  # of none, finned and sashimi
    siamese: bool = False

    def has_shape(self, shown: VerifiedStep) -> bool:
        fish = {_fish_in(line) for line in shown.lines}
        if shown.placements or len(fish) != 1 + self.siamese or not all(self._fits(*each, shown) for each in fish):
            return False
        if not self.siamese:
            return True
        (base, cover), (other_base, other_cover) = fish
        return base == other_base and len(cover - other_cover) == 1

    def _fits(self, base: frozenset[Fact], cover: frozenset[Fact], shown: VerifiedStep) -> bool:
        if len(base) != len(cover) or len(base) not in self.sizes or base & cover:
            return False
        values = {fact.value for fact in base | cover}
        if len(values) != 1 or None in values or any(fact.mask & shown.placed for fact in base | cover):
            return False
        _, kind = fins_of([fact.mask & shown.live for fact in base], union(fact.mask for fact in cover))
        return kind in self.fins and self.build == build_of({f.kind for f in base}, {f.kind for f in cover})


def _fish_in(line: Line) -> tuple[frozenset[Fact], frozenset[Fact]]:
    """The base and the cover that a line of a proof counts."""
    if line.rule == "suppose":
        *to_fins, line = line.branches[0].lines
        if any(fact.kind != "derived" for earlier in to_fins for fact in earlier.at_least):
            return frozenset(), frozenset()
    return frozenset(fact for fact in line.at_least if fact.kind != "derived"), frozenset(line.at_most)
