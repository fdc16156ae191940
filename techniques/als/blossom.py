"""Death blossom: each digit of a stem cell would lock a set, its petal, and every petal then holds the same digit."""

from collections.abc import Iterator
from functools import reduce
from operator import and_
from typing import NamedTuple

from whydoku.grid.bits import members, union
from whydoku.grid.state import State
from whydoku.kernels.als_fans import AlsFans
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.als.chain import WING, lock
from whydoku.techniques.als.graph import index_of
from whydoku.techniques.als.sets import Als, weak_links
from whydoku.techniques.als.shapes import sets_in
from whydoku.techniques.step import Step

BLOSSOM = "death-blossom"


class Blossom(NamedTuple):
    stem: int  # its candidates
    petals: tuple[Als, ...]  # one for each of them; a set may serve several

    @property
    def size(self) -> int:
        return sum(petal.size for petal in self.petals)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout, lines = state.layout, []
        for value in layout.values_of(step.eliminations):
            removed = step.eliminations & layout.value_mask[value]
            branches = [
                write.branch(
                    lock(write, layout, 1 << candidate, petal, layout.value_of[candidate], value)
                    + weak_links(write, layout, petal.holding(layout, value), removed),
                    one_of=1 << candidate,
                )
                for candidate, petal in zip(members(self.stem), self.petals, strict=True)
            ]
            lines.append(write.cases(branches, unit=layout.cells_of(self.stem)[0], false=removed))
        return lines


def blossoms(state: State) -> Iterator[Step]:
    """For each candidate that can be removed, the blossom with the fewest petals, then the fewest cells."""
    index, done = index_of(state), 0
    stems = [state.open_in(cell) for cell in AlsFans(index.table).stems()]
    for count in sorted({stem.bit_count() for stem in stems}):
        found = [each for stem in stems if stem.bit_count() == count for each in _of_stem(state, stem, done)]
        for pattern, removed in sorted(found, key=lambda each: each[0].size):
            if removed & ~done:
                done |= removed
                known_as = (WING,) if count == len(set(pattern.petals)) == 2 else ()
                yield Step(BLOSSOM, pattern, eliminations=removed, also_called=known_as)
    index.finish()


def _of_stem(state: State, stem: int, done: int) -> Iterator[tuple[Blossom, int]]:
    """The smallest blossom for each candidate that the stem can remove, with all that it removes."""
    index = index_of(state)
    options = [_locked_by(state, candidate) for candidate in members(stem)]
    for target in members(reduce(and_, [union(petals.values()) for petals in options]) & ~done):
        chosen = [next(petal for petal in petals.items() if petal[1] >> target & 1) for petals in options]
        numbers, removals = zip(*chosen, strict=True)
        yield Blossom(stem, tuple(index.sets[number] for number in numbers)), reduce(and_, removals)


def _locked_by(state: State, candidate: int) -> dict[int, int]:
    """The sets, smallest first, from which a candidate takes its digit, each with what it then removes."""
    index, others = index_of(state), ~state.layout.value_mask[state.layout.value_of[candidate]]
    watched = ((number, index.watchers[number]) for number in index.numbers)
    return {number: watchers & others for number, watchers in watched if watchers >> candidate & 1}


def is_blossom(shown: VerifiedStep) -> bool:
    flowers = set()
    for line in shown.lines:
        if line.rule != "cases" or line.at_least[0].kind != "cell" or len(line.branches) < 2:
            return False
        stem, petals = line.at_least[0].place, [sets_in(branch.lines, shown) or [] for branch in line.branches]
        if any(len(petal) != 1 or stem in petal[0] for petal in petals):
            return False
        flowers.add((stem, *(petal for [petal] in petals)))
    return len(flowers) == 1 and not shown.placements
