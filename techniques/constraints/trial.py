"""Suppositions that also run through constraints. The kernel follows the singles, and tables narrow in between."""

from functools import cached_property, reduce
from operator import and_
from typing import NamedTuple

from whydoku.grid.bits import lowest, members, union
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.state import State
from whydoku.techniques.budget import Budget
from whydoku.techniques.constraints.paths import paths_of
from whydoku.techniques.constraints.scout import Scout
from whydoku.techniques.constraints.totals import open_combinations, open_totals
from whydoku.techniques.constraints.ways import WayTable, open_constraints, open_wholes, ruled_out, table_of
from whydoku.techniques.forcing.argument import Inference, Narrowing
from whydoku.techniques.forcing.trial import Trial
from whydoku.techniques.views import counts

_FEW_WAYS = 24  # so few that it pays to ask what they all rule out elsewhere
_QUICK_WORK = 1_000  # for a table that is listed only under a supposition
_WIDE_LAYOUT = 20_000  # candidates; a way is then a long mask
_LISTING_COST = 20


class _Outlook:
    """What a constraint rules out once some of its candidates are gone. Suppositions ask the same over and over."""

    def __init__(self, layout: Layout, table: WayTable) -> None:
        self.layout, self.table, self.span = layout, table, table.part.span
        self.indexed = table.listed and not table.loose
        self.by_paths = bool(table.used) and not table.listed
        self._holders = table.holders if self.indexed else {}
        self._known: dict[int, int | None] = {}

    def __call__(self, live: int) -> int | None:
        """Every way rules these out. None if there is no way."""
        if (key := live & self.span) not in self._known:
            self._known[key] = self._by_index(key) if self.indexed else self._by_listing(key)
        return self._known[key]

    def _by_index(self, live: int) -> int | None:
        ways = self.table.ways
        left = (1 << len(ways)) - 1 & ~union([held for bit, held in self._holders.items() if not bit & live])
        if not left:
            return None
        if 1 < left.bit_count() <= _FEW_WAYS:
            return reduce(and_, [ruled_out(self.layout, ways[number]) for number in members(left)])
        return self.span & ~sum([bit for bit, held in self._holders.items() if held & left])

    def _by_listing(self, live: int) -> int | None:
        part = self.table.part
        if self.by_paths and (paths := paths_of(self.layout, part.constraint)):
            return self.span & ~used if (used := paths.used(live | part.filled)) else None
        table = table_of(self.layout, part, live, _QUICK_WORK)
        if not table.ways:
            return None if table.listed else 0
        return table.certain if table.loose else self.span & ~table.used


_outlook = per_layout(1024)(_Outlook)


class _Denial(NamedTuple):
    outlook: _Outlook
    live: int  # just before it
    denied: int


class ConstraintTrial(Trial):
    def __init__(self, state: State, work: int) -> None:
        super().__init__(state)
        layout, self.work = state.layout, Budget(work)
        wholes = open_wholes(state)
        finer = {part.constraint for part in wholes if table_of(layout, part, state.live).used}
        parts = [part for part in open_constraints(state) if part.constraint not in finer]
        parts += [part for part in wholes if part.constraint in finer] + open_totals(state) + open_combinations(state)
        limit = (_QUICK_WORK,) if layout.candidate_count > _WIDE_LAYOUT else ()
        self._outlooks = [_outlook(layout, table_of(layout, part, state.live, *limit)) for part in parts]
        self._denials: dict[int, _Denial] = {}  # by each candidate denied; those no longer on the trail are stale
        self._unmet: _Denial | None = None

    @cached_property
    def _scout(self) -> Scout:
        """For grids only."""
        constraints = [each.table.part.constraint for each in self._outlooks if each.table.used]
        return Scout(self.state.layout, constraints, self.work)

    @property
    def broken(self) -> bool:
        return self.net.broken >= 0 or self._unmet is not None

    def suppose(self, candidate: int) -> bool:
        before = self.live()
        return self.net.suppose(candidate) or self._narrow(before)

    def deny(self, candidate: int) -> bool:
        before = self.live()
        return self.net.deny(candidate) or self._narrow(before)

    def undo(self, height: int) -> None:
        self.net.undo(height)
        self._unmet = None

    def is_hopeless(self) -> bool:
        return bool(self.state.layout.size) and self._scout.is_hopeless(self.live())

    def best_refutable(self) -> int:
        options = self.likely_refutable() if self.state.layout.size else self.promising()
        return next((candidate for candidate in options if self.refutes(candidate)), -1)

    def likely_refutable(self) -> list[int]:
        """Those with the shortest refutations for what their removal gains come first."""
        live = self.live()
        return self._scout.refutable(live, [candidate for candidate in self.candidates if self.net.is_open(candidate)])

    def gains(self, candidates: list[int], *, either_way: bool = False) -> dict[int, float]:
        return self._scout.gains(self.live(), candidates, either_way)

    def refutes(self, candidate: int) -> bool:
        with self.supposing(candidate) as contradicted:
            return contradicted

    def promising(self, most_values: int = 25) -> list[int]:
        """The open candidates, those with the fewest rivals in their cell first."""
        layout = self.state.layout
        tallied = counts(State(layout, self.live(), self.state.placed))
        options = (c for c in self.candidates if tallied[layout.cell_of[c]] <= most_values and self.net.is_open(c))
        return sorted(options, key=lambda candidate: tallied[layout.cell_of[candidate]])

    def live(self) -> int:
        return self.state.live & ~int.from_bytes(self.net.blocked(0), "little")

    def _narrow(self, seen: int) -> bool:
        """First come, first served, which keeps arguments short. A constraint's own cells go before any others."""
        live, waiting, reaching = self.live(), dict[_Outlook, None](), dict[_Outlook, None]()
        while True:
            if changed := seen & ~live:
                waiting |= dict.fromkeys([outlook for outlook in self._outlooks if outlook.span & changed])
                seen = live
            if not waiting and not reaching:
                return False
            outlook, inside = next(iter(waiting or reaching)), bool(waiting)
            del (waiting or reaching)[outlook]
            self.work.spend(1 if outlook.indexed or outlook.by_paths else _LISTING_COST)
            if (out := outlook(live)) is None:
                self._unmet = _Denial(outlook, live, 0)
                return True
            if inside and out & live & ~outlook.span:
                reaching[outlook] = None
            if removed := out & live & (outlook.span if inside else -1):
                if self._deny_all(_Denial(outlook, live, removed)):
                    return True
                live = self.live()

    def _deny_all(self, denial: _Denial) -> bool:
        denied = []
        for candidate in members(denial.denied):
            if self.net.broken < 0 and self.net.is_open(candidate):
                self.net.deny(candidate)
                denied.append(candidate)
        self._denials |= dict.fromkeys(denied, denial._replace(denied=sum(1 << candidate for candidate in denied)))
        return self.net.broken >= 0

    def _dead_end(self) -> tuple[Inference | Narrowing, int]:
        return self._explained(self._unmet, 0, 0) if self._unmet else super()._dead_end()

    def _narrowing(self, denied: int, needed: int) -> tuple[Narrowing, int] | None:
        denial = self._denials[denied]
        wanted = denial.denied & needed
        return self._explained(denial, wanted, needed) if wanted and denied == lowest(denial.denied) else None

    def _explained(self, denial: _Denial, removed: int, needed: int) -> tuple[Narrowing, int]:
        """Gives the constraint back each candidate that it can do with, the latest first and the needed ones last."""
        outlook, live, _ = denial
        own = self.state.live & outlook.span
        for candidate in sorted(members(own & ~live), key=lambda c: (needed >> c & 1, -self.net.place_of(c))):
            out = outlook(live | 1 << candidate)
            if out is None or (removed and not removed & ~out):
                live |= 1 << candidate
        # What else it rules out in those cells comes free. That may settle a cell, or spare an earlier line.
        layout, free = self.state.layout, (outlook(live) or 0) & live & own
        for whole in (layout.unit_mask[cell] for cell in layout.cells_of(removed & own)):
            removed |= free & whole & (-1 if (live & whole & ~free).bit_count() == 1 else needed)
        part = outlook.table.part
        return Narrowing(part.constraint, live & own | part.filled, (), removed), own & ~live
