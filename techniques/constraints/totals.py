"""The rule of 45, innies and outies: the totals of grid/totals.py that have few empty cells."""

import re
from collections.abc import Iterator
from functools import partial
from math import prod

from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.combinations import Combination, as_constraint, equations, short_sums
from whydoku.grid.layout import House, Layout
from whydoku.grid.state import State, view
from whydoku.grid.totals import Area, PlainSum, areas, plain_sums, total_of
from whydoku.proof.checker import VerifiedStep
from whydoku.techniques.constraints.shapes import acts_inside, sole_fill, undecided
from whydoku.techniques.constraints.support import settled
from whydoku.techniques.constraints.ways import Remaining, remaining
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step

MOST_CELLS = 4  # empty innies and outies together
MOST_COMBINED = 6
_MOST_COMBINATIONS = 40
_MOST_FILLINGS = 100_000  # of the cells of a sum that has as many as it may, whether they add up or not


@view
def open_totals(state: State) -> list[Remaining]:
    """Totals with few empty cells, fewest first, each by the shortest sum that gives it."""
    layout = state.layout
    empty = ~mask_of(layout.cells_of(state.placed))
    known = {(0, part.cells & empty) for part in plain_sums(layout)}
    best: dict[tuple[int, ...], tuple[int, Area, tuple[PlainSum, ...]]] = {}
    for area in areas(layout) if known else ():
        for taken in _choices(area, empty):
            covered = union([part.cells for part in taken])
            innies, outies = area.cells & ~covered, covered & ~area.cells
            key = tuple(sorted((innies & empty, outies & empty)))
            if covered and 0 < sum(key).bit_count() <= MOST_CELLS and key not in known:
                terms = len(area.houses) + len(taken) + (innies | outies).bit_count()
                if key not in best or terms < best[key][0]:
                    best[key] = terms, area, taken
    ranked = sorted(best.items(), key=lambda item: (sum(item[0]).bit_count(), item[1][0]))
    return [
        remaining(state, total_of(layout, area.houses, tuple(sorted(taken, key=lambda part: part.cells & -part.cells))))
        for _, (_, area, taken) in ranked
    ]


@view
def open_combinations(state: State) -> list[Remaining]:
    """Likewise for the sums across rules. It leaves out those that say what a simpler one does."""
    layout = state.layout
    empty = ~mask_of(layout.cells_of(state.placed))
    known = {mask_of(each.weights) & empty for each in equations(layout)} | {
        mask_of(t.cells) for t in open_totals(state)
    }
    best = {}
    for cells, each in short_sums(layout):
        if 0 < (count := (left := cells & empty).bit_count()) <= MOST_COMBINED and left not in known:
            known.add(left)
            if count < MOST_COMBINED or prod(state.open_in(c).bit_count() for c in members(left)) <= _MOST_FILLINGS:
                best[left] = each
    ranked = sorted(best, key=lambda left: left.bit_count() + len(best[left].terms) / 2)[:_MOST_COMBINATIONS]
    return [remaining(state, as_constraint(layout, best[left])) for left in ranked]


def _is_innie(layout: Layout, part: Remaining) -> bool:
    """Whether a combined sum is no more than houses less cages, with as few cells as innies and outies have."""
    each, plain = part.constraint, {known.constraint for known in plain_sums(layout)}
    if not isinstance(each, Combination) or not each.arithmetic or len(part.cells) > MOST_CELLS:
        return False
    signs = {times if isinstance(term, House) else -times * (term in plain) for term, times in each.of.terms.items()}
    return signs in ({1}, {-1}) and any(isinstance(term, House) for term in each.of.terms)


def combined_sums(state: State) -> Iterator[Step]:
    for part in open_combinations(state):
        if not _is_innie(state.layout, part):
            yield from settled("combined-sums", state, part)


def is_combined(shown: VerifiedStep) -> bool:
    one_sum = sole_fill(shown, "total") is not None and acts_inside(shown)
    return one_sum and len(undecided(shown)) <= MOST_COMBINED and not _shows_innies(shown)


def _shows_innies(shown: VerifiedStep) -> bool:
    """The same test on a proof."""
    from whydoku.proof.limits import weights_of

    total, signs = shown.cited[0], set[int]()
    terms = re.findall("([-+]?)([^-+]+)", shown.lines[0].source["cites"][0])
    for sign, name in terms:
        way = -1 if sign == "-" else 1
        if name.partition(":")[0] in total.rules:
            first, *others = shown.book.constraints.named(name.partition(":")[0])
            weights = weights_of(first.formula) or dict[str, int]()
            way *= -1 if not others and {weights.get(cell) for cell in first.cells} in ({1}, {-1}) else 0
        signs.add(way)
    weights = weights_of(total.formula) or {}
    once = len(set(terms)) == len(terms) > len(total.rules) and all(abs(weights[cell]) == 1 for cell in total.cells)
    return once and signs in ({1}, {-1}) and len(undecided(shown)) <= MOST_CELLS


def _choices(area: Area, empty: int) -> list[tuple[PlainSum, ...]]:
    """Which sums to take away. One that crosses the border gives outies if it is taken, and innies if not."""
    sides = [
        (part, (part.cells & area.cells & empty).bit_count(), (part.cells & ~area.cells & empty).bit_count())
        for part in area.crossing
    ]
    if sum(min(within, without) for _, within, without in sides) > MOST_CELLS:
        return []
    return [
        area.inside,
        area.inside + area.crossing,
        area.inside + tuple(part for part, within, without in sides if within and not without),
        area.inside + tuple(part for part, within, _ in sides if within),
        area.inside + tuple(part for part, within, without in sides if without < within),
        area.inside + tuple(part for part, within, without in sides if without <= within),
    ]


def _technique_for(total: Remaining) -> str:
    return "rule-of-45" if len(total.cells) == 1 else "innie-outie-difference" if total.minus else "innies-outies"


def total_steps(technique: str, state: State) -> Iterator[Step]:
    """Innies of other areas turn up among the combined sums. Those are too dear to look through for the easiest."""
    for total in open_totals(state):
        if _technique_for(total) == technique:
            yield from settled(technique, state, total)
    for total in open_combinations(state) if technique != "rule-of-45" else ():
        if _is_innie(state.layout, total) and _technique_for(total) == technique:
            yield from settled(technique, state, total)


def is_total(technique: str, shown: VerifiedStep) -> bool:
    from whydoku.proof.limits import weights_of

    if sole_fill(shown, "total") is None or not acts_inside(shown) or not _shows_innies(shown):
        return False
    cells, weights = undecided(shown), weights_of(shown.cited[0].formula) or dict[str, int]()
    if technique == "rule-of-45":
        return len(cells) == 1
    signs = 1 if technique == "innies-outies" else 2
    return 1 < len(cells) <= MOST_CELLS and len({weights[cell] for cell in cells}) == signs


implement("combined-sums", find=combined_sums, shape=is_combined)
for _id in ("rule-of-45", "innies-outies", "innie-outie-difference"):
    implement(_id, find=partial(total_steps, _id), shape=partial(is_total, _id))
