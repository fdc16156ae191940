"""Aligned pair exclusion: two cells cannot take two digits of a set that they both see, since it can spare only one.

A candidate of one cell goes if that, or plain repetition, rules it out beside every candidate of the other. The two
cells need not see each other.
"""

from collections.abc import Iterator
from typing import NamedTuple

from whydoku.grid.bits import mask_of, members
from whydoku.grid.state import State
from whydoku.kernels.als_fans import AlsFans
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.als.chain import lock
from whydoku.techniques.als.graph import index_of
from whydoku.techniques.als.sets import Als, almost_locked_sets, weak_links
from whydoku.techniques.als.shapes import sets_in
from whydoku.techniques.step import Step

ALIGNED_PAIR = "aligned-pair-exclusion"


class Exclusion(NamedTuple):
    candidate: int
    partner: int  # the other cell
    reasons: tuple[tuple[int, Als | None], ...]  # for each candidate of the partner: its set, or None for a repeat


class AlignedPair(NamedTuple):
    exclusions: tuple[Exclusion, ...]

    @property
    def sets(self) -> list[Als]:
        return list(dict.fromkeys(als for exclusion in self.exclusions for _, als in exclusion.reasons if als))

    @property
    def size(self) -> int:
        return sum(als.size for als in self.sets)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout, lines = state.layout, []
        for candidate, partner, reasons in self.exclusions:
            inner = []
            for other, als in reasons:
                known = 1 << candidate
                if als:
                    inner += lock(write, layout, known, als, layout.value_of[candidate], layout.value_of[other])
                    known = als.holding(layout, layout.value_of[other])
                inner += weak_links(write, layout, known, 1 << other)
            branch = write.branch([*inner, write.strong(partner, 0)], one_of=1 << candidate)
            lines.append(write.suppose(branch, false=1 << candidate))
        return lines


def aligned_pairs(state: State) -> Iterator[Step]:
    """Those with the fewest cells in their sets come first."""
    layout, index = state.layout, index_of(state)
    by_pair: dict[frozenset[int], list[Exclusion]] = {}
    for candidate, partner in AlsFans(index.table).excluded():
        pair = frozenset((layout.cell_of[candidate], partner))
        by_pair.setdefault(pair, []).append(_exclusion(state, candidate, partner))
    done = 0
    for pattern in sorted((AlignedPair(tuple(each)) for each in by_pair.values()), key=lambda pair: pair.size):
        removed = mask_of(exclusion.candidate for exclusion in pattern.exclusions)
        if removed & ~done:
            done |= removed
            yield Step(ALIGNED_PAIR, pattern, eliminations=removed)
    index.finish()


def _exclusion(state: State, candidate: int, partner: int) -> Exclusion:
    layout = state.layout
    unseen = ~layout.candidates_in(layout.peers[layout.cell_of[candidate]] & layout.peers[partner])
    digit = layout.value_mask[layout.value_of[candidate]]
    sets = [als for als in almost_locked_sets(state) if not als.candidates & unseen and als.candidates & digit]
    reasons = (
        (
            other,
            None if digit >> other & 1 else next(als for als in sets if als.holding(layout, layout.value_of[other])),
        )
        for other in members(state.open_in(partner))
    )
    return Exclusion(candidate, partner, tuple(reasons))


def is_aligned_pair(shown: VerifiedStep) -> bool:
    book, pairs = shown.book, set()
    for line in shown.lines:
        if line.rule != "suppose" or line.false.bit_count() != 1:
            return False
        *inner, emptied = line.branches[0].lines
        sets = sets_in(inner, shown)
        if not sets or [fact.kind for fact in emptied.at_least] != ["cell"]:
            return False
        pair = frozenset({*book.cells(line.false), emptied.at_least[0].place})
        pairs.add(pair)
        for cell in pair:
            peers = {peer for house in book.houses_of[cell] for peer in book.houses[house]} - pair
            if not all(cells <= peers for cells in sets):
                return False
    return [len(pair) for pair in pairs] == [2]
