"""The best-scoring completion of a position."""

from collections.abc import Iterator

from whydoku.grid.bits import mask_of, members
from whydoku.grid.layout import Layout
from whydoku.grid.state import State
from whydoku.search.cage_cover import cover_with_cages
from whydoku.search.completion import Search, search
from whydoku.search.optimise import Maximiser
from whydoku.search.relaxation import Relaxation
from whydoku.search.weights import Reduction, reduced


class Scoring:
    """One search. Whenever it is stopped, its figures are true."""

    def __init__(self, start: State, weights: tuple[int, ...], *, minimize: bool, exhaustive: bool) -> None:
        self.start, self.weights, self.minimize, self.exhaustive = start, weights, minimize, exhaustive
        layout = start.layout
        self.reduction = Reduction(0, weights, {}) if exhaustive else reduced(layout, weights)
        self._sign = -1 if minimize else 1
        left = self.reduction.weights
        gains = [self._sign * left[cell] * value for cell, value in zip(layout.cell_of, layout.value_of, strict=True)]
        self.side_rules = bool(layout.constraints)
        cover = cover_with_cages(layout)
        digit_sets = len(cover[0]) - 1 - layout.candidate_count
        self._digit_sets = ((1 << digit_sets) - 1) << layout.candidate_count
        self.maximiser = Maximiser(cover, gains + [0] * digit_sets, self._solutions, side_rules=self.side_rules)
        self.deduced = _after_singles(start)  # None if they meet a contradiction
        self._filling: Search | None = None
        self._earlier_nodes = 0

    def run(self) -> Iterator[None]:
        """Pauses after each node."""
        if self.deduced is not None:
            yield from self.maximiser.run(self.deduced.live | self._digit_sets, exhaustive=self.exhaustive)

    @property
    def proved(self) -> bool:
        return self.deduced is None or self.maximiser.proved

    @property
    def solution(self) -> int | None:
        best = self.maximiser.best
        return None if best is None else best.options

    @property
    def score(self) -> int | None:
        best = self.maximiser.best
        return None if best is None else self.as_score(best.score)

    @property
    def bound(self) -> int:
        return self.as_score(self.maximiser.bound)

    @property
    def filling_nodes(self) -> int:
        """The nodes of the plain searches that made completions."""
        return self._earlier_nodes + (self._filling.nodes if self._filling else 0)

    @property
    def nodes(self) -> int:
        return self.maximiser.nodes + self.filling_nodes

    def as_score(self, gain: int) -> int:
        return self.reduction.constant + self._sign * gain

    def _solutions(self, live: int) -> Iterator[int]:
        self._earlier_nodes, self._filling = self.filling_nodes, search(_position(self.start.layout, live))
        return self._filling.solutions()


def _after_singles(start: State) -> State | None:
    layout = start.layout
    plain = Relaxation((*layout.flat_candidates, bytes(layout.exact)), [0] * layout.candidate_count)
    node = plain.node(start.live)
    return None if node is None else _position(layout, plain.options(node))


def _position(layout: Layout, options: int) -> State:
    """From options among which singles have already been followed through."""
    live = options & layout.everything
    alone = (c for c in members(live) if live & layout.unit_mask[layout.cell_of[c]] == 1 << c)
    return State(layout, live, mask_of(alone))
