"""What several clues of one form say together, and none of them alone. Search and techniques both use it.

Counts over the same variables can be added up. And if n different things are each among the same n items, then the
things are the items in some order: each item is one of the things, and the two have the same sum. If the things are
numbers, and a chain such as A < B < C fixes an item's rank among the others, then it is the number of that rank.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from whydoku.grid.bits import mask_of
from whydoku.grid.clues.expression import Node, Term, cell_node, linear_node, membership, number_node, terms_of
from whydoku.grid.clues.separable import Separable, separable
from whydoku.grid.constraints import Constraint, Order
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.rules import RuleId

_FEWEST = 3  # clues; what two say together is quickly seen in a table
_MOST = 30


class Consequence(Constraint):
    """`kind` is "counts" or "weighed" for counts added up, and "item", "sum" or "rank" for things among items."""

    rank, chain = 0, RuleId("", 0)  # how many items are smaller, and the clue that shows it

    def __init__(self, node: Node, kind: str, parts: Sequence[Constraint], name: str) -> None:
        super().__init__(node)
        self.kind, self.parts, self.name, self.source = kind, tuple(parts), name, parts[0].source


@per_layout()
def consequences_of(layout: Layout) -> list[Consequence]:
    return [] if layout.size else [each for each in (*_added_counts(layout), *_matchings(layout)) if each.cells]


def _added_counts(layout: Layout) -> Iterator[Consequence]:
    groups: dict[int, dict[Constraint, Separable]] = {}
    for constraint in layout.constraints:
        counts = all(term.op in ("==", "int", "cell") for term in _leaves(constraint.node.args))
        if counts and len(constraint.cells) > _FEWEST and (form := separable(layout, constraint)) and form.exact:
            groups.setdefault(mask_of(constraint.cells), {})[constraint] = form
    for group in groups.values():
        if _FEWEST <= len(group) <= _MOST:
            yield _added("counts", group, [1] * len(group))
            counted = [_counted(constraint) for constraint in group]
            values = {value for form in group.values() for own in form.adds.values() for value in own}
            if all(len(own) == 1 for own in counted) and sorted(map(min, counted)) == sorted(values):
                yield _added("weighed", group, [min(own) for own in counted])


def _leaves(nodes: Sequence[Node]) -> list[Node]:
    return [leaf for node in nodes for leaf in (_leaves(node.args) if node.op == "+" else [node])]


def _counted(constraint: Constraint) -> set[int]:
    """The values that its statements name."""
    statements = (term for term in _leaves(constraint.node.args) if term.op == "==")
    return {arg.number for statement in statements for arg in statement.args if arg.op == "int"}


def _added(kind: str, group: dict[Constraint, Separable], multiples: list[int]) -> Consequence:
    """The counts stand on the left, whichever side their clues have them on."""
    signs = (1 if any(term.op == "==" for term in _leaves(each.node.args[:1])) else -1 for each in group)
    times = {each: sign * multiple for each, sign, multiple in zip(group, signs, multiples, strict=True) if multiple}
    constant = sum(times[each] * group[each].constant for each in times)
    adds = {
        cell: {value: sum(times[each] * group[each].adds[cell][value] for each in times) for value in own}
        for cell, own in next(iter(group.values())).adds.items()
    }
    name = ",".join(f"{multiple}*{each.name}" for each, multiple in times.items())
    return Consequence(_equation(constant, adds), kind, list(group), name)


def _equation(constant: int, adds: dict[int, dict[int, int]]) -> Node:
    """A linear one, if what each cell adds rises evenly with its value."""
    slopes, rest = {}, constant
    for cell, own in adds.items():
        first, last = min(own), max(own)
        slopes[cell] = (own[last] - own[first]) // max(1, last - first)
        rest += own[first] - slopes[cell] * first
        if any(amount != own[first] + slopes[cell] * (value - first) for value, amount in own.items()):
            break
    else:
        terms = [*((slope, cell) for cell, slope in sorted(slopes.items())), (rest, None)]
        sides = linear_node((-w, c) for w, c in terms if w < 0), linear_node((w, c) for w, c in terms if w > 0)
        return Node("==", sides if sides[0].cells() else sides[::-1])
    statements = (
        Node("*", (number_node(amount), Node("==", (cell_node(cell), number_node(value)))))
        for cell, own in adds.items()
        for value, amount in own.items()
        if amount
    )
    return Node("==", (Node("+", (*statements, number_node(0))), number_node(-constant)))


def _has_value(node: Node) -> bool:
    """Whatever its cells are."""
    return node.op in ("int", "cell", "+", "*", "neg", "abs", "min", "max") and all(map(_has_value, node.args))


def _matchings(layout: Layout) -> Iterator[Consequence]:
    """Things differ if they are different numbers, or variables of one house."""
    groups: dict[tuple[tuple[Node, ...], int], dict[Node, Constraint]] = {}
    for constraint in layout.constraints:
        if (among := membership(constraint.node)) and not among[0].args and all(map(_has_value, among[1])):
            thing, items = among
            for house in [each.index for each in layout.houses_of[thing.number]] if thing.op == "cell" else [-1]:
                groups.setdefault((items, house), {}).setdefault(thing, constraint)
    stated = {constraint.node for constraint in layout.constraints}
    for (items, _), group in groups.items():
        if _FEWEST <= len(group) == len(items) <= _MOST:
            parts, name = list(group.values()), "&".join(each.name for each in group.values())
            ranked = dict(_ranked(layout, items, group, name))
            yield from ranked.values()
            for number, item in enumerate(items, 1):
                node = Node("or", tuple(Node("==", (item, thing)) for thing in group))
                if item.cells() and node not in stated and item not in ranked:
                    yield Consequence(node, "item", parts, f"{name}&item{number}")
            sides = [terms_of(Node("+", tuple(side))) for side in (items, group)]
            if sides[0] and sides[1] and any(item.args for item in items):
                node = Node("==", (linear_node(sides[0]), linear_node(sides[1])))
                yield Consequence(node, "sum", parts, f"{name}&sum")


def _ranked(
    layout: Layout, items: Sequence[Node], group: dict[Node, Constraint], name: str
) -> Iterator[tuple[Node, Consequence]]:
    """The items whose rank follows from one clue that lines variables up."""
    numbers = sorted(thing.number for thing in group if thing.op == "int")
    sums = [terms for item in items if (terms := terms_of(item))]
    chains: dict[RuleId, list[Order]] = {}
    for constraint in layout.constraints if len(numbers) == len(sums) == len(items) else ():
        if constraint.order:
            chains.setdefault(constraint.source, []).append(constraint.order)
    for source, orders in chains.items():
        for number, (item, own) in enumerate(zip(items, sums, strict=True), 1):
            below = sum(_is_at_most(other, own, orders) for other in sums) - 1
            if below + sum(_is_at_most(own, other, orders) for other in sums) == len(items) and item.cells():
                node = Node("==", (item, number_node(numbers[below])))
                found = Consequence(node, "rank", list(group.values()), f"{name}&item{number}by{source}")
                found.rank, found.chain = below, source
                yield item, found


def _is_at_most(lesser: list[Term], greater: list[Term], orders: list[Order]) -> bool:
    """Whether the difference is made of the steps of a chain: so many times each, and none taken away."""
    rest = Counter[int | None]()
    for weight, cell in (*greater, *((-weight, cell) for weight, cell in lesser)):
        rest[cell] += weight
    for low, high, _ in [*orders, *orders[::-1]]:  # the chain may be written falling
        if (times := -rest[low]) > 0:
            rest[low], rest[high] = 0, rest[high] - times
    return rest.pop(None, 0) >= 0 and not any(rest.values())
