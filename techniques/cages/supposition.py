"""The last resort on grids with cages or signs: suppose a digit, and follow singles and arithmetic to a dead end."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial, reduce
from operator import and_
from typing import NamedTuple

from whydoku.grid.bits import lowest, members, union
from whydoku.grid.cages import Relation
from whydoku.grid.layout import Layout, LazyTable
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import every_line
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.budget import Budget, BudgetSpent
from whydoku.techniques.cages.combinations import NEEDS
from whydoku.techniques.cages.neighbours import every_relation
from whydoku.techniques.cages.ways import Fit, cited_kind, open_cages, open_signs, ruled_out, span, ways
from whydoku.techniques.registry import Technique, register
from whydoku.techniques.step import Step
from whydoku.techniques.views import counts, units_with

_BUDGET = 40_000  # rounds of consequences
_COMPARED = 24
_FEW_WAYS = 24  # so few that it pays to ask what they all rule out elsewhere


class Placed(NamedTuple):
    candidate: int
    unit: int | None  # in which it is the last; None if it is what is supposed
    removed: int


class Narrowed(NamedTuple):
    """A relation removes candidates, either from its own cells or from others. If none, it cannot be filled."""

    fit: Fit
    removed: int


class Emptied(NamedTuple):
    unit: int
    removed: int = 0


class Supposition(NamedTuple):
    """The first event places the candidate `removed`, and the last is a contradiction."""

    events: tuple["Event", ...]
    removed: int

    @property
    def size(self) -> int:
        return sum(event.size if isinstance(event, Supposition) else 1 for event in self.events)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout, lines = state.layout, []
        for event in self.events:
            if isinstance(event, Supposition):
                lines += event.prove(step, state, write)
            elif isinstance(event, Emptied):
                lines.append(write.strong(event.unit, 0))
            elif isinstance(event, Narrowed):
                lines.append(event.fit.line(layout, write, false=event.removed, one_of=None if event.removed else 0))
            else:
                true, left = 1 << event.candidate, event.removed
                lines += [] if event.unit is None else [write.strong(event.unit, true)]
                for unit in layout.units_of[event.candidate]:
                    if seen := left & layout.unit_mask[unit]:
                        lines.append(write.weak(true, unit, seen))
                        left ^= seen
        return [write.suppose(write.branch(lines, one_of=self.removed), false=self.removed)]


Event = Placed | Narrowed | Emptied | Supposition


@lru_cache(maxsize=512)
def _holders(listed: Sequence[int]) -> dict[int, int]:
    """For each candidate, as a mask, the mask of the numbers of the ways that have it."""
    return {
        1 << candidate: int("".join(["01"[way >> candidate & 1] for way in reversed(listed)]), 2)
        for candidate in members(union(listed))
    }


class _Index:
    """The ways of a relation. Suppositions ask the same of them over and over."""

    def __init__(self, layout: Layout, listed: Sequence[int]) -> None:
        self.layout, self.ways, self.candidates = layout, listed, union(listed)
        self.holders = _holders(listed)
        self.outlook = LazyTable(self._outlook)

    def _outlook(self, dead: int) -> tuple[int, int]:
        """What the ways without these candidates use, and, if they are few, what they all rule out."""
        left = (1 << len(self.ways)) - 1 & ~union([held for bit, held in self.holders.items() if bit & dead])
        used = sum([bit for bit, held in self.holders.items() if held & left])
        if not 1 < left.bit_count() <= _FEW_WAYS:
            return used, 0
        return used, reduce(and_, [ruled_out(self.layout, self.ways[number]) for number in members(left)])


class _Follower:
    """Follows suppositions made in one position."""

    def __init__(self, state: State) -> None:
        self.layout: Layout = state.layout
        self.start = state
        self.budget = Budget(_BUDGET)
        listed = ((relation, ways(self.layout, relation, state.live)) for relation in every_relation(state))
        self.ways = {relation: found for relation, found in listed if found}
        self.spans = [
            (relation, span(self.layout, relation), _Index(self.layout, found)) for relation, found in self.ways.items()
        ]

    def refute(self, state: State, candidate: int, nested: bool) -> tuple[Supposition, int] | None:
        """The shortened argument, and the candidates that it needs to be gone already."""
        layout = self.layout
        events: list[Event] = [Placed(candidate, None, layout.conflicts[candidate] & state.live)]
        inner_needs: dict[int, int] = {}
        live, placed, seen = state.live & ~events[0].removed, state.placed | 1 << candidate, state.live
        while True:
            self.budget.spend()
            now = State(layout, live, placed)
            if (unit := _empty_unit(layout, live)) is not None:
                return self._shortened([*events, Emptied(unit)], inner_needs, state.live)
            count, changed, seen = len(events), seen & ~live, live
            for relation, cells, index in self.spans:
                if cells & changed:
                    used, _ = index.outlook[index.candidates & ~live]
                    if not used:
                        ending = Narrowed(Fit((relation,), live), 0)
                        return self._shortened([*events, ending], inner_needs, state.live)
                    if removed := live & cells & ~used:
                        events.append(Narrowed(Fit((relation,), live), removed))
                        live &= ~removed
            for unit in units_with(now, 1):
                if last := live & ~placed & layout.unit_mask[unit]:
                    events.append(Placed(lowest(last), unit, layout.conflicts[lowest(last)] & live))
                    live, placed = live & ~events[-1].removed, placed | last
            if len(events) > count:
                continue
            if claims := list(self._claims(now)):
                for claim in claims:
                    events.append(Narrowed(claim.fit, claim.removed & live))
                    live &= ~claim.removed
                continue
            tries = (self.refute(now, other, False) for other in (_promising(now) if nested else ()))
            if not (inner := next(filter(None, tries), None)):
                return None
            inner_needs[len(events)] = inner[1]
            events.append(inner[0])
            live &= ~inner[0].removed

    def _claims(self, state: State) -> Iterator[Narrowed]:
        """The digits that relations must now hold, and so take from other cells."""
        for relation, cells, index in self.spans:
            touched = cells & self.start.live & ~state.live
            if touched and (elsewhere := index.outlook[index.candidates & ~state.live][1] & state.open & ~cells):
                yield Narrowed(Fit((relation,), state.live), elsewhere)

    def _shortened(self, events: Sequence[Event], inner_needs: dict[int, int], before: int) -> tuple[Supposition, int]:
        """Walks back from the contradiction, keeping only what it rests on."""
        layout, start = self.layout, self.start.live
        kept: list[Event] = []
        needed = 0
        for at in reversed(range(len(events))):
            event = events[at]
            if 0 < at < len(events) - 1 and not event.removed & needed:
                continue
            event = event._replace(removed=event.removed & needed)
            if isinstance(event, Supposition):
                needed |= inner_needs[at]
            elif isinstance(event, Narrowed):
                [relation] = event.fit.relations
                gone = self._blamed(relation, event.removed, start & ~event.fit.within, needed, events[:at])
                event = Narrowed(Fit((relation,), start & span(layout, relation) & ~gone), event.removed)
                needed |= gone
            elif event.unit is not None:
                own = 1 << event.candidate if isinstance(event, Placed) else 0
                needed |= start & layout.unit_mask[event.unit] & ~own
            kept.append(event)
        first = events[0]
        assert isinstance(first, Placed)
        return Supposition(tuple(kept[::-1]), 1 << first.candidate), needed & ~before

    def _blamed(self, relation: Relation, removed: int, dead: int, needed: int, earlier: Sequence[Event]) -> int:
        """Few and early dead candidates that spoil every way which would spare one of `removed`."""
        blamed = 0
        for way in self.ways[relation]:
            if not way & blamed and (not removed or removed & ~ruled_out(self.layout, way)):
                options = way & dead
                oldest = (options & event.removed for event in earlier if options & event.removed)
                blamed |= 1 << lowest(options & needed or next(oldest, options))
        return blamed


def _empty_unit(layout: Layout, live: int) -> int | None:
    tallied = counts(State(layout, live, 0))
    unit = tallied.find(0)
    while unit >= 0 and not layout.exact[unit]:
        unit = tallied.find(0, unit + 1)
    return unit if unit >= 0 else None


def _promising(state: State) -> list[int]:
    """The open candidates, those with the fewest rivals in their cell first."""
    tallied, cell_of = counts(state), state.layout.cell_of
    return sorted(members(state.open), key=lambda candidate: tallied[cell_of[candidate]])


def _cited(pattern: Supposition) -> Iterator[str]:
    for event in pattern.events:
        if isinstance(event, Supposition):
            yield from _cited(event)
        elif isinstance(event, Narrowed):
            yield event.fit.relations[0].name


def _technique_citing(names: Iterable[str]) -> str | None:
    """One that cites no arithmetic is an ordinary forcing chain, and is left to that family."""
    kinds = set(map(cited_kind, names))
    return "inequality-supposition" if kinds == {"sign"} else "cage-supposition" if kinds else None


def suppositions(technique: str, state: State) -> Iterator[Step]:
    """The shortest of the first few that work. One supposition goes inside another only if there is no other way."""
    if not (open_cages(state) if technique == "cage-supposition" else open_signs(state)):
        return
    follower = _Follower(state)
    found: list[Supposition] = []
    with suppress(BudgetSpent):
        for nested in (False, True):
            for candidate in [] if found else _promising(state):
                refuted = follower.refute(state, candidate, nested)
                if refuted and _technique_citing(_cited(refuted[0])) == technique:
                    found.append(refuted[0])
                    if len(found) == (3 if nested else _COMPARED):
                        break
    for pattern in sorted(found, key=lambda pattern: pattern.size):
        yield Step(technique, pattern, eliminations=pattern.removed)
    follower.budget.spend(0)


def is_supposition(technique: str, shown: VerifiedStep) -> bool:
    cited = (name for line in every_line(shown.lines) if line.rule == "fill" for name in line.source["cites"])
    single = len(shown.lines) == shown.eliminations.bit_count() == 1 and shown.lines[0].rule == "suppose"
    return single and _technique_citing(cited) == technique


_ID = "cage-supposition"
register(
    Technique(_ID, "cages", 7.78, partial(suppositions, _ID), partial(is_supposition, _ID), NEEDS, last_resort=True)
)
