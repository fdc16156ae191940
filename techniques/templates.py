"""Templates: the ways to place one digit in every house. What all of them use is true, and what none uses is false.

A cell that every template of one digit uses is closed to the others, which may settle more. Steps that lean on such
cells come after those that do not, and prove each one.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from whydoku.grid.bits import lowest, members, union
from whydoku.grid.layout import Layout
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import Line, every_line
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.budget import Budget
from whydoku.techniques.fish.digit_houses import admit_skipped, in_no_template
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step
from whydoku.techniques.views import units_with

_BUDGET = 100_000


class Blocked(NamedTuple):
    """No template can be finished: each place left in `unit`, if there is any, leads to a dead end of its own."""

    unit: int
    tries: tuple[tuple[int, "Blocked"], ...]
    absent: int  # the candidates, open in the position, that this needs to be ruled out beforehand

    @property
    def size(self) -> int:
        return 1 + sum(rest.size for _, rest in self.tries)

    def line(self, layout: Layout, write: ProofWriter) -> ProofLine:
        if not self.tries:
            return write.strong(self.unit, 0)
        branches = [write.branch(rest.after(tried, layout, write), one_of=1 << tried) for tried, rest in self.tries]
        return write.cases(branches, unit=self.unit, one_of=0)

    def after(self, candidate: int, layout: Layout, write: ProofWriter) -> list[ProofLine]:
        """The lines that lead from this candidate being true to the dead end."""
        left, lines = self.absent, []
        for unit in layout.units_of[candidate][1:]:
            if seen := left & layout.unit_mask[unit]:
                lines.append(write.weak(1 << candidate, unit, seen))
                left ^= seen
        return [*lines, self.line(layout, write)]


class Settled(NamedTuple):
    """Every template of its digit uses `candidate`: without it, there is a dead end."""

    candidate: int
    end: Blocked


class TemplateOverlay(NamedTuple):
    """`end` is where the opposite of the result leads; None if the cell itself is among those `taken`."""

    taken: tuple[Settled, ...]  # each may lean on those before it
    end: Blocked | None

    @property
    def size(self) -> int:
        return sum(end.size for _, end in self.taken) + (self.end.size if self.end else 0)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        layout, lines = state.layout, []
        absent = union(end.absent for _, end in self.taken) | (self.end.absent if self.end else step.eliminations)
        for candidate, end in self.taken:
            cell, true = layout.cell_of[candidate], 1 << candidate
            lines.append(write.suppose(write.branch([end.line(layout, write)], false=true), one_of=true))
            lines.append(write.weak(true, cell, absent & layout.unit_mask[cell] & ~true))
        if self.end is None:
            lines.append(write.count(known=[step.eliminations], one_of=0))
        elif step.placements:
            lines.append(self.end.line(layout, write))
            return [write.suppose(write.branch(lines, false=step.placements), one_of=step.placements)]
        else:
            lines += self.end.after(lowest(step.eliminations), layout, write)
        return [write.suppose(write.branch(lines, one_of=step.eliminations), false=step.eliminations)]


def _dead_end(state: State, free: int, units: list[int], budget: Budget) -> Blocked | None:
    """Shows that the `free` candidates cannot fill these units, unless they can."""
    if not units:
        return None
    budget.spend()
    layout = state.layout
    unit = min(units, key=lambda unit: (free & layout.unit_mask[unit]).bit_count())
    tries, absent = [], state.open_in(unit) & ~free
    for candidate in members(free & layout.unit_mask[unit]):
        cleared = free & layout.conflicts[candidate]
        rest = _dead_end(state, free ^ cleared, _unfilled(layout, units, candidate), budget)
        if rest is None or not rest.absent & cleared:
            return rest  # a template, or a dead end that this choice has no part in
        tries.append((candidate, rest))
        absent |= rest.absent & ~cleared
    return Blocked(unit, tuple(tries), absent)


def _unfilled(layout: Layout, units: list[int], candidate: int) -> list[int]:
    return [unit for unit in units if unit not in layout.units_of[candidate]]


def _wanted(state: State, candidate: int) -> list[int]:
    """The units that still need this candidate's digit."""
    layout = state.layout
    units = (house.unit(layout.value_of[candidate]) for house in layout.houses if house.complete)
    return [unit for unit in units if not state.placed & layout.unit_mask[unit]]


def _leaned_on(layout: Layout, absent: int, settled: list[Settled]) -> tuple[Settled, ...]:
    needed = []
    for entry in reversed(settled):
        own = 1 << entry.candidate
        if absent & layout.unit_mask[layout.cell_of[entry.candidate]] & ~own:
            needed.append(entry)
            absent |= entry.end.absent & ~own
    return tuple(reversed(needed))


def _rounds(state: State, budget: Budget) -> Iterator[tuple[State, int, list[Settled], list[Settled]]]:
    """(the position less the closed cells, its candidates in no template, what closed them, what is newly settled)."""
    layout, narrowed = state.layout, state
    settled: list[Settled] = []
    while True:
        unfit, fresh = in_no_template(narrowed), []
        fitting, done = narrowed.after(eliminations=unfit), {layout.cell_of[entry.candidate] for entry in settled}
        alone = union(fitting.open_in(unit) for unit in units_with(fitting, 1) if unit >= layout.cell_count)
        for candidate in members(alone):
            if layout.cell_of[candidate] not in done and (
                end := _dead_end(state, narrowed.open ^ 1 << candidate, _wanted(state, candidate), budget)
            ):
                done.add(layout.cell_of[candidate])
                fresh.append(Settled(candidate, end))
        yield narrowed, unfit, settled, fresh
        if not fresh:
            admit_skipped(narrowed)
            return
        settled = settled + fresh
        closed = union(layout.unit_mask[layout.cell_of[candidate]] ^ 1 << candidate for candidate, _ in fresh)
        narrowed = narrowed.after(eliminations=closed)


def template_sets(state: State) -> Iterator[Step]:
    for _, _, settled, fresh in _rounds(state, Budget(_BUDGET)):
        for candidate, end in sorted(fresh, key=lambda entry: entry.end.size):
            pattern = TemplateOverlay(_leaned_on(state.layout, end.absent & ~(1 << candidate), settled), end)
            yield Step("template-set", pattern, placements=1 << candidate)


def template_deletions(state: State) -> Iterator[Step]:
    layout, budget, done = state.layout, Budget(_BUDGET), 0
    for narrowed, unfit, settled, _ in _rounds(state, budget):
        found = []
        for target in members(unfit & ~done):
            cleared = layout.conflicts[target]
            units = _unfilled(layout, _wanted(state, target), target)
            if end := _dead_end(state, narrowed.open & ~cleared, units, budget):
                found.append(
                    (end.size, target, TemplateOverlay(_leaned_on(layout, end.absent & ~cleared, settled), end))
                )
        for target in members(state.open & ~narrowed.open & ~done):
            found.append((_BUDGET, target, TemplateOverlay(_leaned_on(layout, 1 << target, settled), None)))
        for _, target, pattern in sorted(found):
            done |= 1 << target
            yield Step("template-delete", pattern, eliminations=1 << target)


def _digits_in(lines: tuple[Line, ...]) -> set[int | None]:
    """The digits of the units that these lines cite, with None for a cell."""
    cited = (fact for line in every_line(lines) for fact in line.at_least + line.at_most)
    return {fact.value for fact in cited if fact.kind != "derived"}


def is_template(places: bool, shown: VerifiedStep) -> bool:
    """One supposition about one digit, after any number of (another of the kind, the closing of its cell)."""
    result = shown.placements if places else shown.eliminations
    if len(shown.lines) != 1 or shown.lines[0].rule != "suppose" or result != shown.placements | shown.eliminations:
        return False
    lines = shown.lines[0].branches[0].lines
    while len(lines) > 2 and lines[0].rule == "suppose":
        settling, closing, lines = lines[0], lines[1], lines[2:]
        if _digits_in((settling,)) != shown.book.values(settling.one_of or 0) or _digits_in((closing,)) != {None}:
            return False
    nested = any(line.rule not in ("count", "cases") for line in every_line(lines))
    return result.bit_count() == 1 and not nested and _digits_in(lines) <= shown.book.values(result)


implement("template-set", find=template_sets, shape=partial(is_template, True))
implement("template-delete", find=template_deletions, shape=partial(is_template, False))
