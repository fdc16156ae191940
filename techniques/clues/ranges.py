"""What one constraint rules out by bounds alone. It needs no table, so it works however many fillings there are."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence

from whydoku.grid.bits import lowest, mask_of, members
from whydoku.grid.clues.expression import COMPARISONS, Node, evaluator, is_truth, membership
from whydoku.grid.clues.intervals import FALSE, TRUE, Span, combined, is_bounded
from whydoku.grid.clues.separable import MOST_VALUES, Levels, separable
from whydoku.grid.constraints import Constraint
from whydoku.grid.layout import Layout, per_layout
from whydoku.techniques.constraints.ways import span_of

_EACH_TRIED = 30  # of more values, only runs at the ends are tested
_OPEN: Span = (0, 1)
_LONG, _FEW_OPEN = 50, 4
_REMEMBERED = 4_000

Ranger = Callable[[int], Span]  # given the live candidates


@per_layout(4096)
def ranger(layout: Layout, node: Node) -> Ranger:
    """Interval arithmetic for a formula that `is_bounded`. A statement like `A == 3` heeds gaps in the values."""
    op, cells, value_of = {"and": "min", "or": "max"}.get(node.op, node.op), node.cells(), layout.value_of
    own = layout.candidates_in(mask_of(cells))
    if op == "int":
        return lambda _: (node.number, node.number)
    if op == "cell":
        return lambda live: (value_of[lowest(live & own)], value_of[(live & own).bit_length() - 1])
    if sides := _true_and_false(layout, node):
        true, false = sides
        return lambda live: FALSE if not live & true else _OPEN if live & false else TRUE
    counted = [sides for arg in node.args if op == "+" and (sides := _true_and_false(layout, arg))]
    count = len(counted) == len(node.args)
    args, known = [ranger(layout, arg) for arg in node.args], dict[int, Span]()
    if op == "==" and all(map(is_truth, node.args)):  # while either statement is open, the other need not be looked at
        short, long = args if node.args[0].size() <= node.args[1].size() else args[::-1]
        return lambda live: _OPEN if (first := short(live)) == _OPEN else combined(op, [first, long(live)])
    bare = op in ("==", "!=") and len(cells) == 2 and all(arg.op == "cell" for arg in node.args)

    def span(live: int) -> Span:
        if (found := known.get(live := live & own)) is None:
            if count:
                possible = [live & false for true, false in counted if live & true]
                found = possible.count(0), len(possible)
            elif bare and len(layout.values_of(live)) == live.bit_count():
                found = FALSE if op == "==" else TRUE
            else:
                found = combined(op, [arg(live) for arg in args])
            if len(known) == _REMEMBERED:
                known.clear()
            known[live] = found
        return found

    return span


def _true_and_false(layout: Layout, node: Node) -> tuple[int, int] | None:
    """For a statement about one variable: the candidates with which it holds, and the others."""
    cells = node.cells()
    if node.op not in COMPARISONS or len(cells) != 1 or len(layout.variables[cells[0]].values) > MOST_VALUES:
        return None
    holds, own = evaluator(node), layout.unit_mask[cells[0]]
    true = mask_of(c for c in members(own) if holds({cells[0]: layout.value_of[c]}))
    return true, own & ~true


def among_cells(constraint: Constraint) -> tuple[int, ...]:
    """For `A in (B, C, D)`, which says that at least one of several statements holds: A, and then the others."""
    among = membership(constraint.node)
    nodes = [among[0], *among[1]] if among else []
    return constraint.cells if len(constraint.cells) == len(nodes) > 3 and all(n.op == "cell" for n in nodes) else ()


def _unmatched(layout: Layout, masks: Sequence[int]) -> int | None:
    """For `among_cells`. It is what bounds give value by value, only sooner."""
    own, *others = ({layout.value_of[c]: 1 << c for c in members(mask)} for mask in masks)
    able = [values for values in others if not own.keys().isdisjoint(values)]
    if not able:
        return None
    out = sum([bit for value, bit in own.items() if not any(value in values for values in able)])
    return out + (0 if able[1:] else sum([bit for value, bit in able[0].items() if value not in own]))


def _terms(node: Node) -> Iterator[Node]:
    yield from (term for arg in node.args for term in _terms(arg)) if node.op in ("+", "neg") else [node]


class _Limits:
    def __init__(self, layout: Layout, constraint: Constraint) -> None:
        node, self.layout, self.cells = constraint.node, layout, constraint.cells
        self.whole, self.linear, self.strict = ranger(layout, node), bool(constraint.linear), node.op in ("<", ">")
        compared = node.op in COMPARISONS and node.op != "!=" and any(side.op == "+" for side in node.args)
        self.sides = [ranger(layout, side) for side in node.args] if compared else []
        # Of two statements that stand or fall together, one may be long. One value seldom settles that one.
        short, *_, long = sorted(node.args * 2 or [node] * 2, key=Node.size)
        self.guard = short.cells() if node.op == "==" and is_truth(short) and long.size() > _LONG else None
        terms = (term for side in node.args for term in _terms(side)) if compared else ()
        self.terms = [(ranger(layout, term), term.cells()) for term in terms]

    def tight(self, live: int) -> Sequence[int]:
        """The cells whose terms can move a sum by as much as it has to spare. No other can take it out of bounds."""
        if not self.sides:
            undecided = [cell for cell in self.cells if (live & self.layout.unit_mask[cell]).bit_count() > 1]
            return self.guard if self.guard is not None and len(undecided) > _FEW_OPEN else undecided
        (least, most), (other_least, other_most) = (side(live) for side in self.sides)
        spare, swing = min(most - other_least, other_most - least), dict.fromkeys(self.cells, 0)
        for span, cells in self.terms:
            low, high = span(live)
            for cell in cells:
                swing[cell] += high - low
        return [cell for cell in self.cells if swing[cell] > spare - self.strict]

    def beyond(self, live: int, cell: int) -> int:
        own = live & self.layout.unit_mask[cell]
        rest, each = live ^ own, members(own)
        if len(each) <= _EACH_TRIED and not (self.linear and self.sides):
            return sum([1 << c for c in each if self.whole(rest | 1 << c) == FALSE]) if each[1:] else 0
        cuts = range(len(each) - 1)
        low = bisect_left(cuts, True, key=lambda at: self.whole(rest | own & (2 << each[at]) - 1) != FALSE)
        high = bisect_left(cuts, True, key=lambda at: self.whole(rest | own & -(2 << each[at])) == FALSE)
        return own & ((1 << each[low]) - 1 | -(2 << each[high]))


@per_layout(4096)
def _limits(layout: Layout, constraint: Constraint) -> _Limits | None:
    return _Limits(layout, constraint) if is_bounded(constraint.node) else None


@per_layout(4096)
def _levels(layout: Layout, constraint: Constraint) -> Levels:
    form = separable(layout, constraint)
    return form.levels(lambda cell, value: 1 << layout.candidate(cell, value)) if form else []


def out_of_range(layout: Layout, constraint: Constraint, live: int) -> int | None:
    """The live candidates with which the constraint is out of bounds. None if it is so with all."""
    return _out_of_range(layout, constraint, live & span_of(layout, constraint))


@per_layout(8192)
def _out_of_range(layout: Layout, constraint: Constraint, live: int) -> int | None:
    masks = [live & layout.unit_mask[cell] for cell in constraint.cells]
    if not all(masks):
        return 0
    if among_cells(constraint):
        return _unmatched(layout, masks)
    if form := separable(layout, constraint):
        kept = form.narrowed(_levels(layout, constraint), masks)
        return None if kept is None else live ^ sum(kept)
    if (limits := _limits(layout, constraint)) is None:
        return 0
    return None if limits.whole(live) == FALSE else sum([limits.beyond(live, cell) for cell in limits.tight(live)])


def follows(layout: Layout, constraint: Constraint, live: int, removed: int) -> bool:
    """Whether bounds rule out these candidates, or with none given, show a contradiction."""
    out = out_of_range(layout, constraint, live)
    return out is None or (bool(removed) and not removed & live & ~out)


def fewest_gone(layout: Layout, constraint: Constraint, live: int, removed: int) -> int:
    """Of the constraint's dead candidates, few that are enough for `removed` to follow."""
    for cell in constraint.cells:
        dead = layout.unit_mask[cell] & ~live
        for part in [dead, *(1 << candidate for candidate in members(dead))]:
            if part & ~live and follows(layout, constraint, live | part, removed):
                live |= part
    return span_of(layout, constraint) & ~live
