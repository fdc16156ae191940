"""Drives the kernel through suppositions, and reads the argument that each one needs off its trail."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from whydoku.grid.bits import as_bytes, lowest, mask_of, members
from whydoku.grid.state import State
from whydoku.kernels.forcing_nets import Net
from whydoku.techniques.budget import Budget
from whydoku.techniques.forcing.argument import Blocks, Case, Inference, Narrowing, Refutation

_OPERATIONS = 400_000_000  # candidates blocked
BRIEF_OPERATIONS = _OPERATIONS // 100


def operations_for(state: State) -> int:
    """A plain net sees only the units. With constraints no depth need be enough, so it does not try for long."""
    return BRIEF_OPERATIONS if state.layout.constraints else _OPERATIONS


class Plan(NamedTuple):
    """Enough to replay a refutation: what to suppose, and what to refute under that supposition, in order."""

    candidate: int
    lemmas: tuple["Plan", ...] = ()


class Trial:
    """A position under the suppositions that are in force. This one follows singles; a subclass adds constraints."""

    def __init__(self, state: State, operations: int | None = None) -> None:
        layout = state.layout
        self.state = state
        self.net = Net(*layout.flat_units, *layout.flat_candidates, bytes(layout.exact), layout.unit_count)
        self._budget = Budget(operations or operations_for(state))
        self._charged = 0
        self.look_at(state.open, 0)

    def look_at(self, candidates: int, first_unit: int) -> None:
        """Sees only these candidates from now on, and lets only the units from `first_unit` on force them."""
        self.candidates = members(candidates)
        self._charged = 0
        self.net.load(as_bytes(candidates, self.state.layout.candidate_count), first_unit, self._budget.left + 1)

    def charge(self) -> None:
        """Pays for the kernel's work so far. Raises once the budget or the user's time is spent."""
        work, self._charged = self.net.work - self._charged, self.net.work
        self._budget.spend(work)

    @property
    def broken(self) -> bool:
        return self.net.broken >= 0

    def suppose(self, candidate: int) -> bool:
        """Whether what follows ends in a contradiction."""
        return self.net.suppose(candidate)

    def deny(self, candidate: int) -> bool:
        return self.net.deny(candidate)

    def undo(self, height: int) -> None:
        self.net.undo(height)

    def is_hopeless(self) -> bool:
        """Whether no plain refutations can lead on to a contradiction. That is far cheaper than choosing good ones."""
        height = self.net.height
        contradicted = self.net.exhaust()
        self.net.undo(height)
        return not contradicted

    def best_refutable(self) -> int:
        """A candidate whose supposition ends in a contradiction, or -1."""
        return self.net.best_refutable()

    @contextmanager
    def supposing(self, candidate: int) -> Iterator[bool]:
        """Gives whether it reaches a contradiction."""
        height = self.net.height
        try:
            yield self.suppose(candidate)
        finally:
            self.undo(height)

    def blocked_by(self, candidate: int) -> int | None:
        """All that is false if this is true; None if that is contradictory."""
        self.charge()
        with self.supposing(candidate) as contradicted:
            return None if contradicted else int.from_bytes(self.net.blocked(0), "little")

    def case(self, candidate: int, target: int) -> Case:
        """How a candidate blocks a target, which it must."""
        with self.supposing(candidate):
            lines, blocks, _ = self._cut(0, [target], {})
        return Case(candidate, tuple(line for line in lines if isinstance(line, Inference)), blocks)

    def refutation(self, plan: Plan) -> Refutation:
        """Writes out a plan that works."""
        return self._written(plan)[0]

    def _written(self, plan: Plan) -> tuple[Refutation, int]:
        """Also gives the candidates, true or refuted outside it, that the refutation relies on."""
        net, height = self.net, self.net.height
        lemmas = {}
        with self.supposing(plan.candidate):
            for lemma in plan.lemmas:
                if not self.broken and net.is_open(lemma.candidate):
                    lemmas[lemma.candidate] = self._written(lemma)
                    self.deny(lemma.candidate)
            last, grounds = self._dead_end()
            lines, blocks, outside = self._cut(height, members(grounds), lemmas)
        return Refutation(plan.candidate, (*lines, last._replace(blocks=blocks))), outside

    def _dead_end(self) -> tuple[Inference | Narrowing, int]:
        """The contradiction, still without its blocks, and the false candidates that it rests on."""
        return Inference(None, self.net.broken, ()), self.state.open_in(self.net.broken)

    def _narrowing(self, denied: int, needed: int) -> tuple[Narrowing, int] | None:
        """Likewise for the constraint whose denials began with this one, if any of them is needed."""
        return None

    def _cut(
        self, height: int, goal: Iterable[int], lemmas: Mapping[int, tuple[Refutation, int]]
    ) -> tuple[list[Inference | Narrowing | Refutation], Blocks, int]:
        """Walks back from the false candidates of `goal` to the supposition at `height`, keeping what is needed."""
        net, conflicts = self.net, self.state.layout.conflicts
        supposed, *events = net.events(height)
        earlier = mask_of(event for event in net.events(0) if event >= 0)
        needed = 1 << supposed

        def blocks_of(candidates: Iterable[int]) -> Blocks:
            nonlocal needed
            blocks = []
            for candidate in candidates:
                blockers, blocker = conflicts[candidate] & earlier, net.reason_for(candidate)
                # A digit that the argument has to force anyway comes free, and any digit is cheaper than a lemma.
                if blockers & needed or (blockers and blocker == candidate):
                    blocker = lowest(blockers & needed or blockers)
                needed |= 1 << blocker
                blocks.append((candidate, blocker))
            return tuple(blocks)

        last = blocks_of(goal)
        lines: list[Inference | Narrowing | Refutation] = []
        for event in reversed(events):
            bit = 1 << max(event, ~event)
            earlier &= ~bit
            if event < 0 and ~event not in lemmas:
                if narrowed := self._narrowing(~event, needed):
                    needed &= ~narrowed[0].removed
                    lines.append(narrowed[0]._replace(blocks=blocks_of(members(narrowed[1]))))
                continue
            if needed & bit and event < 0:
                lines.append(lemmas[~event][0])
                needed |= lemmas[~event][1]
            elif needed & bit:
                unit = net.reason_for(event)
                lines.append(Inference(event, unit, blocks_of(members(self.state.open_in(unit) ^ bit))))
            needed &= ~bit
        return lines[::-1], last, needed ^ 1 << supposed
