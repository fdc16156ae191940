"""Lists the fillings of a constraint. Techniques and search both take their tables from here.

A *row* has a value for each of the constraint's cells. A *way* is the same as a mask of candidates.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from itertools import combinations
from math import comb, prod
from operator import getitem, itemgetter
from typing import NamedTuple

from whydoku.grid.bits import CandidateMask, CellMask, mask_of, members, union
from whydoku.grid.clock import check_time
from whydoku.grid.constraints import Alternative, Constraint, Either, LinearForm, Run
from whydoku.grid.layout import Layout

Row = tuple[int, ...]
Domains = Sequence[Sequence[int]]  # for each of the constraint's cells, its values, rising

WORK = 12_000  # for a table that a technique may use
_MOST_SETS = 20_000
_LARGEST_SET = 12  # beyond which the checker could not go through the ways

# The values that the next cell can take, each with the running total after it, given the total and the row so far.
_Options = Callable[[int, Row], Sequence[tuple[int, int]]]


class TooMany(Exception):
    """Listing the fillings takes more work than was allowed."""


def rows(constraint: Constraint, domains: Domains, peers: Mapping[int, CellMask], work: int = WORK) -> list[Row]:
    """Every choice of values that meets the constraint and repeats no value in a house, in rising order."""
    cells, linear = constraint.cells, constraint.linear
    domains = within_bounds(constraint, domains)
    if not all(domains):
        return []
    weights = linear.weights if linear else {}
    solvable = () if linear else constraint.solvable
    order = sorted(
        range(len(cells)),
        key=lambda at: (len(domains[at]) > 1, -abs(weights.get(cells[at], 0)), len(domains[at]), cells[at] in solvable),
    )
    cells, domains = tuple(cells[at] for at in order), [domains[at] for at in order]
    if linear and linear.op != "!=":
        total, options = linear.constant, _adding(linear, cells, domains, work)
    elif constraint.arithmetic and all(values[0] > 0 for values in domains):
        total, options = constraint.arithmetic.target, _dividing(domains)
    else:
        total, options = 0, _trying(constraint, cells, domains, work)
    partial: list[tuple[int, Row]] = [(total, ())]
    for at, (cell, onward) in enumerate(zip(cells, options, strict=True)):
        check_time()
        rivals, longer = [earlier for earlier in range(at) if peers[cell] >> cells[earlier] & 1], []
        for total, row in partial:
            taken = row if len(rivals) == at else [row[earlier] for earlier in rivals]
            longer += [(after, (*row, value)) for value, after in onward(total, row) if value not in taken]
            if len(longer) > work:
                raise TooMany
        partial, work = longer, work - len(longer)
    if len(cells) < 2:
        return [row for _, row in partial if cells or constraint.holds(())]
    as_stated = itemgetter(*map(cells.index, constraint.cells))
    return sorted([as_stated(row) for _, row in partial])


def within_bounds(constraint: Constraint, domains: Domains) -> Domains:
    """Without the values with which a linear equation cannot balance, however the other cells help."""
    linear = constraint.linear
    if not linear or linear.op != "==" or not all(domains):
        return domains
    weights = [linear.weights.get(cell, 0) for cell in constraint.cells]
    ends = [sorted((weight * values[0], weight * values[-1])) for weight, values in zip(weights, domains, strict=True)]
    least, most = (linear.constant + sum(end[side] for end in ends) for side in (0, 1))
    cut = []
    for weight, values, (low, high) in zip(weights, domains, ends, strict=True):
        first, last = (high - most, low - least)[:: 1 if weight > 0 else -1]
        cut.append(
            values[bisect_left(values, -(-first // weight)) : bisect_right(values, last // weight)]
            if weight
            else values
        )
    return cut


def _adding(linear: LinearForm, cells: Row, domains: Domains, work: int) -> list[_Options]:
    """From the last cell back, it notes the totals that can still be made good. That cuts off nearly every dead end."""
    options: list[_Options] = []
    terms = [
        [linear.weights.get(cell, 0) * value for value in values] for cell, values in zip(cells, domains, strict=True)
    ]
    least = 0 if linear.op == "==" else min(linear.constant + sum(map(min, terms)), 0)
    good: set[int] | range = {0} if linear.op == "==" else range(least, 1)
    for values, own in zip(domains[::-1], terms[::-1], strict=True):
        options.append(_leading_to(good, values, own, work))
        if isinstance(good, set) and len(good) * len(own) <= max(work, len(own)):
            good = {total - term for total in good for term in own}
        else:
            low, high = (min(good), max(good)) if isinstance(good, set) else (good.start, good.stop - 1)
            good = range(low - max(own), high - min(own) + 1)
    return options[::-1]


def _leading_to(good: Container[int], values: Sequence[int], terms: list[int], work: int) -> _Options:
    known: dict[int, list[tuple[int, int]]] = {}
    value_of = dict(zip(terms, values, strict=True))

    def options(total: int, _: Row) -> list[tuple[int, int]]:
        if good == {0} and len(value_of) == len(values):
            return [(value_of[-total], 0)] if -total in value_of else []
        if total not in known:
            if len(known) * len(values) > 10 * work:
                raise TooMany
            known[total] = [
                (value, total + term) for value, term in zip(values, terms, strict=True) if total + term in good
            ]
        return known[total]

    return options


def _dividing(domains: Domains) -> list[_Options]:
    """The running total is what the remaining cells must multiply to."""

    def dividing(values: Sequence[int]) -> _Options:
        return lambda total, _: [(value, total // value) for value in values if not total % value]

    last = set(domains[-1])
    return [*map(dividing, domains[:-1]), lambda total, _: [(total, 1)] if total in last else []]


def _trying(constraint: Constraint, cells: Row, domains: Domains, work: int) -> list[_Options]:
    """Any other formula is tested once the last cell is reached, or solved for that cell."""
    if not cells:
        return []
    last, values = cells[-1], set(domains[-1])
    solving = last in constraint.solvable and len(values) > 2
    if prod(map(len, domains[:-1] if solving else domains)) > work:
        raise TooMany

    def meeting(_: int, row: Row) -> list[tuple[int, int]]:
        known = dict(zip(cells, row, strict=False))
        if not solving:
            return [(value, 0) for value in domains[-1] if constraint.holds({**known, last: value})]
        times, total = constraint.line_in(last, known)
        if times:
            return [(total // times, 0)] if not total % times and total // times in values else []
        return [] if total else [(value, 0) for value in domains[-1]]

    def every(values: Sequence[int]) -> _Options:
        options = [(value, 0) for value in values]
        return lambda *_: options

    return [*map(every, domains[:-1]), meeting]


def ways(layout: Layout, constraint: Constraint, live: CandidateMask, work: int = WORK) -> list[CandidateMask]:
    cells, value_of = constraint.cells, layout.value_of
    domains = [[value_of[c] for c in members(live & layout.unit_mask[cell])] for cell in cells]
    found = rows(constraint, domains, layout.peers, work)
    columns = zip(cells, zip(*found, strict=True), strict=False)
    bits = [{value: 1 << layout.candidate(cell, value) for value in set(column)} for cell, column in columns]
    return [sum(map(getitem, bits, row)) for row in found]


def digit_sets(layout: Layout, constraint: Constraint, live: CandidateMask) -> list[Row] | None:
    """For a sum or a product whose cells all differ: the sets of digits that fit. They are far fewer than its ways."""
    cells, plain = constraint.cells, constraint.arithmetic
    if isinstance(constraint, Run):
        fits = _can_share_out(constraint.digits, [set(layout.values_of(live & layout.unit_mask[c])) for c in cells])
        return [constraint.digits] if fits else []
    if not plain or plain.minus or any(mask_of(cells) & ~layout.peers[cell] != 1 << cell for cell in cells):
        return None
    options = [set(layout.values_of(live & layout.unit_mask[cell])) for cell in cells]
    values = sorted(set().union(*options))
    if sum(len(own) > 1 for own in options) > _LARGEST_SET or comb(len(values), len(cells)) > _MOST_SETS:
        return None
    making = (
        each
        for each in combinations(values, len(cells))
        if (sum(each) if plain.op == "+" else prod(each)) == plain.target
    )
    return [digits for digits in making if _can_share_out(digits, options)]


def _can_share_out(digits: Sequence[int], options: Sequence[set[int]]) -> bool:
    """Bipartite matching of cells to digits, by augmenting paths."""
    holder: dict[int, int] = {}

    def place(cell: int, tried: set[int]) -> bool:
        for digit in digits:
            if digit in options[cell] and digit not in tried:
                tried.add(digit)
                if digit not in holder or place(holder[digit], tried):
                    holder[digit] = cell
                    return True
        return False

    return all(place(cell, set()) for cell in range(len(options)))


class LooseWay(NamedTuple):
    """A case of an Either with the digits of its `rest`, in whatever order. It stands for many ways."""

    case: Alternative
    digits: Row
    allows: CandidateMask  # in the constraint's cells
    rules_out: CandidateMask  # anywhere


def loose_ways(layout: Layout, either: Either, live: CandidateMask) -> Iterator[LooseWay]:
    own = live & layout.candidates_in(mask_of(either.cells))
    for case in either.cases:
        fixed = mask_of(layout.candidate(cell, digit) for cell, digit in case.fixed.items())
        if not fixed & ~live:
            gone = layout.ruled_out(fixed)
            for digits, out in _settling(layout, case.rest, live & ~gone) if case.rest else [((), 0)]:
                allows = own & ~gone & ~out
                if all(allows & layout.unit_mask[cell] for cell in either.cells):
                    yield LooseWay(case, digits, allows, gone | out)


def _settling(layout: Layout, constraint: Constraint, live: CandidateMask) -> Iterator[tuple[Row, CandidateMask]]:
    """Each set of digits, or else each way, with what it rules out."""
    span = layout.candidates_in(mask_of(constraint.cells))
    if (sets := digit_sets(layout, constraint, live)) is None:
        for way in ways(layout, constraint, live):
            yield tuple(sorted(layout.value_of[c] for c in members(way))), layout.ruled_out(way)
    for digits in sets or ():
        places = [span & live & layout.value_mask[digit] for digit in digits]
        yield digits, span & ~union(places) | union(map(layout.seen_by_all, places))
