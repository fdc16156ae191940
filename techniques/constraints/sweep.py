"""Rules applied to many cells in one step: what one kind never allows, or what passes along from cell to cell."""

from collections.abc import Iterator
from typing import NamedTuple

from whydoku.grid.bits import CandidateMask, mask_of, members, union
from whydoku.grid.combinations import NOTHING, equations
from whydoku.grid.constraints import Constraint, Either, Scan
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.constraints.shapes import acts_inside, is_named
from whydoku.techniques.constraints.squeeze import Extremes
from whydoku.techniques.constraints.ways import remaining, span_of, table_of
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Pattern, Step

ID = "rule-sweep"
_MOST_SOURCES = 8
_MOST_JOINED = 12  # cuts
_LONGEST_SUM = 5


class Cut(NamedTuple):
    """A constraint has no use for the candidates `removed`, as their partners are `lacking`. They may have none."""

    constraint: Constraint
    removed: CandidateMask
    lacking: CandidateMask = 0


class Sweep(NamedTuple):
    cuts: tuple[Cut, ...]

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        return [
            write.fill(cut.constraint.name, span_of(state.layout, cut.constraint) & ~cut.lacking, false=cut.removed)
            for cut in self.cuts
        ]

    def followed_by(self, other: Pattern) -> "Sweep | None":
        cuts = self.cuts + other.cuts if isinstance(other, Sweep) else ()
        return Sweep(cuts) if 0 < len(cuts) <= _MOST_JOINED and all(cut.lacking for cut in cuts) else None


def is_swept(layout: Layout, constraint: Constraint) -> bool:
    """A named rule on one or two cells. Of those that only compare, thermometers are left to the inequalities."""
    small = constraint.says and constraint.source.kind != "cage" and len(constraint.cells) <= 2
    return bool(small) and (not constraint.order or layout.stated[constraint.source].swept)


def wording(constraint: Constraint) -> object:
    """The same for constraints that say the same of different cells."""
    return constraint.source.kind, constraint.machine and constraint.machine.settings[:1]


@per_layout(4096)
def _couples(layout: Layout, constraint: Constraint) -> list[CandidateMask]:
    """The candidates that go together: the ways of a pair, or the cases of an indexer. Other constraints have none."""
    if len(constraint.cells) <= 2:
        span = span_of(layout, constraint)
        return table_of(layout, remaining(State(layout, span, 0), constraint)._replace(whole=True), span).ways
    cases = constraint.cases if isinstance(constraint, Either) and constraint.says else ()
    couples = [mask_of(layout.candidate(*fixed) for fixed in case.fixed.items()) for case in cases if not case.rest]
    apart = sum(couples) == union(couples) and len(couples) == len(cases) == layout.size
    return couples if apart and all(couple.bit_count() <= 2 for couple in couples) else []


@per_layout(16384)
def partners(layout: Layout, constraint: Constraint, candidates: CandidateMask) -> CandidateMask:
    """What goes with any of these."""
    return union([couple & ~candidates for couple in _couples(layout, constraint) if couple & candidates])


@per_layout()
def _alike(layout: Layout) -> list[list[Constraint]]:
    groups: dict[object, list[Constraint]] = {}
    for each in layout.constraints:
        if is_swept(layout, each):
            groups.setdefault(wording(each), []).append(each)
    return list(groups.values())


@per_layout()
def _indexers(layout: Layout) -> list[Constraint]:
    return [each for each in layout.constraints if len(each.cells) > 2 and _couples(layout, each)]


@per_layout()
def _never(layout: Layout) -> list[list[Cut]]:
    """By kind of rule: the digits with no partner, or beyond the limits of a short sum such as an arrow."""
    found = [
        [Cut(each, span_of(layout, each) & ~used) for each in group if (used := union(_couples(layout, each)))]
        for group in _alike(layout)
    ]
    larger = (each for each in layout.constraints if isinstance(each, Scan) and layout.stated[each.source].swept)
    found.append([Cut(each, _absent(layout, each)) for each in larger])
    extremes, sums = Extremes(layout, layout.everything), dict[str, list[Cut]]()
    for each in equations(layout):
        [stated] = each.terms
        if isinstance(stated, Constraint) and stated.says and 2 < len(stated.cells) <= _LONGEST_SUM and not each.total:
            sides = (each, NOTHING.plus(each, -1)) if stated.arithmetic else ()
            beyond = (pair for side in sides for pair in extremes.beyond(side, extremes.groups(side.weights)))
            sums.setdefault(stated.source.kind, []).append(Cut(stated, mask_of(layout.candidate(*p) for p in beyond)))
    return [[cut for cut in cuts if cut.removed] for cuts in (*found, *sums.values())]


def _absent(layout: Layout, constraint: Constraint) -> CandidateMask:
    """The digits that it has in none of its cells, as where a quadruple lists four."""
    span = span_of(layout, constraint)
    used = table_of(layout, remaining(State(layout, span, 0), constraint), span).used
    return span & ~union(layout.value_mask[digit] for digit in layout.values_of(used)) if used else 0


def _opening(state: State, never: list[Cut]) -> list[Cut]:
    cuts, left = [], state.open
    for cut in never:
        if removed := left & cut.removed:
            cuts.append(cut._replace(removed=removed))
            left &= ~removed
    return cuts


@per_layout(16384)
def _cut(layout: Layout, constraint: Constraint, source: CandidateMask, targets: CandidateMask) -> Cut | None:
    """Of the `targets` that have partners at all, those that have none among `source`."""
    lonely = [c for c in members(targets) if (own := partners(layout, constraint, 1 << c)) and not own & source]
    lacking = union([partners(layout, constraint, 1 << candidate) for candidate in lonely])
    return Cut(constraint, mask_of(lonely), lacking) if lonely else None


def _onward(state: State, touching: dict[int, list[Constraint]], first: int) -> list[Cut]:
    """From one cell to its partners, and on from those that lose something."""
    layout, live, cuts, waiting, sources = state.layout, state.live, list[Cut](), [first], 0
    for source in waiting:
        before = len(cuts)
        for constraint in touching[source]:
            target = sum(constraint.cells) - source
            options = live & state.open & layout.unit_mask[target]
            if (cut := _cut(layout, constraint, live & layout.unit_mask[source], options)) and cut.removed != options:
                cuts.append(cut)
                live &= ~cut.removed
                waiting.append(target)
        if (sources := sources + (len(cuts) > before)) == _MOST_SOURCES:
            break
    return cuts


def sweeps(state: State) -> Iterator[Step]:
    layout, done = state.layout, 0
    yield from (_step(cuts) for never in _never(layout) if (cuts := _opening(state, never)))
    for group in _alike(layout):
        touching: dict[int, list[Constraint]] = {}
        for constraint in group:
            for cell in constraint.cells if constraint.cells[1:] else ():
                touching.setdefault(cell, []).append(constraint)
        for first in sorted(touching, key=lambda cell: state.open_in(cell).bit_count()):
            if (cuts := _onward(state, touching, first)) and (step := _step(cuts)).eliminations & ~done:
                done |= step.eliminations
                yield step
    for indexer in _indexers(layout):
        span = span_of(layout, indexer)
        if cut := _cut(layout, indexer, state.live & span, state.open & span):
            yield _step([cut])


def _step(cuts: list[Cut]) -> Step:
    return Step(ID, Sweep(tuple(cuts)), eliminations=union(cut.removed for cut in cuts))


def is_sweep(shown: VerifiedStep) -> bool:
    """A longer constraint may rest on one missing candidate for each that it removes."""
    plain = all(line.rule == "fill" and not line.at_least for line in shown.lines) and not shown.placements
    if not plain or not all(map(is_named, shown.cited)) or not acts_inside(shown):
        return False
    if len(shown.lines) > 1 or len(shown.cited[0].cells) <= 2:
        return True
    return shown.needs.bit_count() <= shown.eliminations.bit_count()


implement(ID, find=sweeps, shape=is_sweep)
