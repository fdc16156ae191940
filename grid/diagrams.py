"""A constraint of a grid as a decision diagram: a layer of edges for each cell, and a path for each way to fill them.

Ways that agree on all that matters to the later cells share a node, so a diagram is small where a table would be huge.
"""

from array import array
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, chain, combinations
from typing import NamedTuple, TypeAlias

from whydoku.grid.bits import CandidateMask, CellMask, mask_of, members
from whydoku.grid.clock import check_time
from whydoku.grid.constraints import Constraint, Machine
from whydoku.grid.layout import House, flatten
from whydoku.grid.rules import Cells
from whydoku.grid.tables import TooMany

_MOST_STEPS = 400_000  # of a machine
_MOST_NODES = 12_000  # beyond which repeated digits are left to the houses

_Ints: TypeAlias = "array[int]"
_Layer = list[dict[int, int]]  # for each node, the digits that lead to each node of the next layer, as a mask


class Edges(NamedTuple):
    """Nodes are numbered through all layers, from the root, 0, to the one end. Digit d is bit d - 1."""

    layers: "array[int]"  # the edges of cell n are those from layers[n] up to layers[n + 1]
    tails: "array[int]"
    heads: "array[int]"
    digits: "array[int]"
    node_count: int


def diagram_of(constraint: Constraint, size: int, peers: Mapping[int, CellMask]) -> Edges | None:
    """None if it would be too large. A large one may have paths that repeat a digit in a house."""
    cells = constraint.cells
    rivals = tuple(
        sum(1 << size * far for far, later in enumerate(cells[at + 1 :]) if peers[cell] >> later & 1)
        for at, cell in enumerate(cells)
    )
    return _diagram(constraint.machine or _machine_for(constraint, size), rivals, size) if cells else None


def _machine_for(constraint: Constraint, size: int) -> Machine:
    if (linear := constraint.linear) and linear.op != "!=":
        weights = tuple(linear.weights.get(cell, 0) for cell in constraint.cells)
        least, most = (
            tuple(accumulate((pick(weight, weight * size) for weight in weights[::-1]), initial=0))[-2::-1]
            for pick in (min, max)
        )
        return Machine(_adding, (weights, least, most if linear.op == "==" else None), linear.constant)
    if (plain := constraint.arithmetic) and plain.op == "*":
        return Machine(_dividing, (len(constraint.cells) - 1,), plain.target)
    return Machine(_trying, (constraint,), ())


def _adding(
    weights: Sequence[int], least: Sequence[int], most: Sequence[int] | None, total: int, place: int, digit: int
) -> int | None:
    """`least` and `most` are what the later cells can add."""
    total += weights[place] * digit
    return total if total + least[place] <= 0 and (most is None or total + most[place] >= 0) else None


def _dividing(last: int, left: int, place: int, digit: int) -> int | None:
    return None if left % digit or (place == last and left != digit) else left // digit


def _trying(constraint: Constraint, row: tuple[int, ...], place: int, digit: int) -> tuple[int, ...] | None:
    if place < len(constraint.cells) - 1:
        return (*row, digit)
    return () if constraint.holds(dict(zip(constraint.cells, (*row, digit), strict=True))) else None


@lru_cache(maxsize=1024)
def _diagram(machine: Machine, rivals: tuple[int, ...], size: int) -> Edges | None:
    """`rivals` has for each cell a mask with `size` bits for each later cell, the lowest set if the two must differ."""
    if machine.step is _trying and size ** len(rivals) > _MOST_STEPS // 20:
        return None
    try:
        layers = _reduced(_unrolled(machine, len(rivals), size))
    except TooMany:
        return None
    # Failing all the rivals, those that come soon after each cell, which are cheaper to remember.
    for kept in dict.fromkeys((rivals, tuple(mask & (1 << 2 * size) - 1 for mask in rivals))):
        if any(kept) and (finer := _without_repeats(layers, kept, size)):
            return _flat(_reduced(finer))
    return _flat(layers)


def _unrolled(machine: Machine, length: int, size: int) -> list[_Layer]:
    step, settings, start = machine
    layers, states, steps = [], {start: 0}, 0
    for place in range(length):
        check_time()
        if (steps := steps + len(states) * size) > _MOST_STEPS:
            raise TooMany
        following: dict[Hashable, int] = {}
        layer: _Layer = [{} for _ in states]
        for state, onward in zip(states, layer, strict=True):
            for digit in range(1, size + 1):
                if (after := step(*settings, state, place, digit)) is not None:
                    node = following.setdefault(after, len(following))
                    onward[node] = onward.get(node, 0) | 1 << digit - 1
        layers.append(layer)
        states = following
    return layers


def _without_repeats(layers: list[_Layer], rivals: Sequence[int], size: int) -> list[_Layer] | None:
    """A node now also stands for the digits that each later cell has lost."""
    finer, states, count = [], {(0, 0): 0}, 0
    for coarse, spread in zip(layers, rivals, strict=True):
        check_time()
        if (count := count + len(states)) > _MOST_NODES:
            return None
        options = [[(head, 1 << bit) for head, mask in node.items() for bit in members(mask)] for node in coarse]
        following: dict[tuple[int, int], int] = {}
        layer: _Layer = [{} for _ in states]
        for (node, lost), onward in zip(states, layer, strict=True):
            later = lost >> size
            for head, digit in options[node]:
                if not lost & digit:
                    after = following.setdefault((head, later | spread * digit), len(following))
                    onward[after] = onward.get(after, 0) | digit
        finer.append(layer)
        states = following
    return finer


def _reduced(layers: list[_Layer]) -> list[_Layer]:
    """From the last layer back, it drops dead ends and merges the nodes that have the same future."""
    reduced: list[_Layer] = []
    merged = {head: 0 for node in layers[-1] for head in node}
    for layer in reversed(layers):
        alike: dict[frozenset[tuple[int, int]], int] = {}
        numbers = {}
        for number, node in enumerate(layer):
            onward: dict[int, int] = {}
            for head, mask in node.items():
                if head in merged:
                    onward[merged[head]] = onward.get(merged[head], 0) | mask
            if onward:
                numbers[number] = alike.setdefault(frozenset(onward.items()), len(alike))
        reduced.append([dict(sorted(node)) for node in alike] or [{}])
        merged = numbers
    return reduced[::-1]


def _flat(layers: list[_Layer]) -> Edges:
    starts, tails, heads, digits = array("i", [0]), array("i"), array("i"), array("i")
    first = 0
    for layer in layers:
        for tail, node in enumerate(layer, first):
            tails.extend([tail] * len(node))
            heads.extend([first + len(layer) + head for head in node])
            digits.extend(node.values())
        first += len(layer)
        starts.append(len(tails))
    return Edges(starts, tails, heads, digits, first + 1)


def wiring(
    size: int, houses: Sequence[House], peers: Mapping[int, CellMask], scopes: Sequence[Cells], *, locking: bool
) -> tuple[_Ints, _Ints, _Ints, _Ints, _Ints, _Ints]:
    """The tables that the propagation kernel takes, for diagrams on these `scopes`."""
    complete = [house for house in houses if house.complete]
    watchers: list[list[int]] = [[] for _ in range(size * size)]
    for number, scope in enumerate([*(house.cells for house in complete), *scopes]):
        for cell in scope:
            watchers[cell].append(number)
    crossings = array("i")
    for pair in combinations(enumerate(complete), 2) if locking else ():
        if (shared := pair[0][1].cell_mask & pair[1][1].cell_mask).bit_count() > 1:
            for number, house in pair:
                crossings.extend((number, mask_of(at for at, cell in enumerate(house.cells) if shared >> cell & 1)))
    cells = array("i", chain.from_iterable(house.cells for house in complete))
    return *flatten([members(peers[cell]) for cell in range(size * size)]), cells, *flatten(watchers), crossings


def domains_of(live: CandidateMask, size: int) -> list[int]:
    return [live >> cell * size & (1 << size) - 1 for cell in range(size * size)]
