"""Weighted exact cover by branch and bound."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import gcd
from typing import NamedTuple

from whydoku.grid.bits import members
from whydoku.grid.clock import check_time
from whydoku.search.relaxation import BoundedNode, Cover, Relaxation

# The first target lies this fraction of the way from the bound down to the best score.
_FIRST_DROP = 8
# A coarse bound is quick, but cannot part scores that differ only in their last digits. It gets this many nodes.
_COARSE_NODES = 3_000


class Incumbent(NamedTuple):
    score: int
    options: int


class Maximiser:
    """Finds the solution with the greatest sum of gains. Whenever it is stopped, `best` and `bound` are true.

    `solutions` lists the solutions within a mask of options, and is the only source of answers. So it may enforce
    rules that the cover does not hold; say so with `side_rules`, and it is asked at every node.
    """

    def __init__(
        self,
        cover: Cover,
        gains: Sequence[int],
        solutions: Callable[[int], Iterator[int]],
        *,
        side_rules: bool = False,
    ) -> None:
        self._step = gcd(*gains) or 1  # scores differ by multiples of this, and are counted in it
        self._gains = [gain // self._step for gain in gains]
        self._cover = cover
        self._relaxation = Relaxation(cover, self._gains)
        self._solutions = solutions
        self._side_rules = side_rules
        self._best = Incumbent(-sum(map(abs, self._gains)) - 1, -1)
        self._bound = sum(gain for gain in self._gains if gain > 0)
        self.nodes = 0
        self.listed: int | None = None  # how many solutions there are, if it came to list them all
        self.root_bound: int | None = None

    @property
    def best(self) -> Incumbent | None:
        score, options = self._best
        return None if options < 0 else Incumbent(score * self._step, options)

    @property
    def bound(self) -> int:
        return max(self._bound, self._best.score) * self._step

    @property
    def proved(self) -> bool:
        """Whether `best` is final. If it is None, there is no solution."""
        return self._gap() <= 0

    def run(self, allowed: int, *, exhaustive: bool = False) -> Iterator[None]:
        """Searches among the `allowed` options, pausing after each node."""
        root = self._relaxation.node(allowed)
        if root is None:
            self.listed, self._bound = 0, self._best.score
            return
        self._bound = self._relaxation.rough_bound(root)
        found = 0
        for solution in self._solutions(allowed) if exhaustive else islice(self._solutions(allowed), 2):
            found += 1
            self._offer(solution)
            yield
        if exhaustive or found < 2:
            self.listed, self._bound = found, self._best.score
            return
        self.root_bound = self.bound
        with suppress(OverflowError):
            blur = self._relaxation.blur
            for _ in islice(self._prove(allowed), _COARSE_NODES if blur else None):
                yield
                if self._gap() <= blur:
                    break
        if not self.proved:
            self._relaxation = Relaxation(self._cover, self._gains, unbounded=True)
            yield from self._prove(allowed)

    def _prove(self, allowed: int) -> Iterator[None]:
        root = self._relaxation.node(allowed)
        assert root is not None  # it has solutions
        yield from self._close_in(root)
        # Aiming high prunes hard, and each miss lowers the bound.
        drop = self._gap() // _FIRST_DROP
        while self._gap() > 0:
            target = max(self._bound - drop, self._best.score + 1)
            yield from self._explore(root, target)
            self._bound = target - 1
            drop += drop // 2 + 1

    def _gap(self) -> int:
        return self._bound - self._best.score

    def _offer(self, solution: int) -> None:
        score = sum(self._gains[option] for option in members(solution))
        if score > self._best.score:
            self._best = Incumbent(score, solution)

    def _close_in(self, root: BoundedNode) -> Iterator[None]:
        """Takes turns at better prices and better solutions: the smaller the gap, the finer the prices can be."""
        priced = self._relaxation.rough_bound(root)  # what this root's prices show; `_bound` may know better
        while not self.proved:
            enough = (priced - self._best.score) * 3 // 4
            priced = self._relaxation.tighten(root, self._best.score + 1)
            self._bound = min(self._bound, priced)
            self.root_bound = self.bound
            yield
            if priced - self._best.score > enough:
                yield from self._dive(root)
                if priced - self._best.score > enough:
                    return

    def _dive(self, root: BoundedNode) -> Iterator[None]:
        """A short search for any better solution."""
        before = self._best
        for _ in islice(self._explore(root, before.score + 1, boldly=True), before.options.bit_count() * 2):
            yield
            if self._best is not before:
                return

    def _explore(self, root: BoundedNode, target: int, *, boldly: bool = False) -> Iterator[None]:
        """Finds the best solution, if that reaches `target`."""
        relaxation = self._relaxation
        stack = [(root.copy(), self._bound, self._best.options)]
        while stack:
            node, bound, witness = stack.pop()
            target = max(target, self._best.score + 1)
            if bound < target:
                continue
            check_time()
            self.nodes += 1
            bound = min(bound, relaxation.tighten(node, target))
            if bound >= target:
                children = relaxation.split(node, boldly=boldly)
                if children is None or self._side_rules:
                    witness = self._witness(relaxation.options(node), witness)
                if children is not None and witness >= 0:
                    stack += [(child, bound, witness) for child in reversed(children)]
            yield

    def _witness(self, allowed: int, known: int) -> int:
        """A solution among the `allowed` options, or -1."""
        if known & ~allowed:
            known = next(self._solutions(allowed), -1)
            if known >= 0:
                self._offer(known)
        return known
