"""Simple colouring and multi-colouring follow one digit. 3D Medusa also follows the links within cells."""

from array import array
from collections.abc import Iterator
from functools import partial
from itertools import permutations, product
from typing import NamedTuple

from whydoku.grid.bits import lowest, mask_of, union
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.state import State, view
from whydoku.kernels.colours import Painter
from whydoku.kernels.tally import Tally
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import every_line
from whydoku.techniques.chains.chain import distinct
from whydoku.techniques.chains.link_graph import one_digit_graph
from whydoku.techniques.chains.links import in_houses, plain_links
from whydoku.techniques.colouring.patterns import Bridge, Cluster, Trap, Wrap, witnesses
from whydoku.techniques.fish.digit_houses import all_in_templates
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step
from whydoku.techniques.views import on_tally

TRAP, WRAP, MULTI, MEDUSA = "simple-colouring-trap", "simple-colouring-wrap", "multi-colouring", "3d-medusa"


class Colour(NamedTuple):
    held: int
    sees: int  # open candidates


Colours = tuple[Colour, Colour]


@on_tally
def _painter(layout: Layout, tally: Tally) -> Painter:
    return Painter(tally)


def _colours(state: State, ends: "array[int]", *, telling: bool) -> list[Colours]:
    """Those of each cluster; with `telling`, only of clusters that remove something by themselves."""
    conflicts = state.layout.conflicts

    def colour(side: list[int]) -> Colour:
        return Colour(mask_of(side), union([conflicts[candidate] for candidate in side]) & state.open)

    clusters = _painter(state).clusters(ends, telling)
    return [(colour(first), colour(second)) for first, second in clusters]


@view
def _one_digit_colours(state: State) -> list[Colours]:
    if all_in_templates(state):
        return []
    # Whatever colouring shows, an X-Chain shows too, and that search is the quicker way to pass over a digit.
    values, value_of = one_digit_graph(state).suspect_values(), state.layout.value_of
    if not values:
        return []
    ends = array("i", [end for end in in_houses(state).ends if value_of[end] in values])
    return _colours(state, ends, telling=False)


def _cluster(state: State, root: int, colours: Colours) -> Cluster:
    held = colours[0].held | colours[1].held
    one_digit = not held & ~state.layout.value_mask[state.layout.value_of[lowest(root)]]
    return Cluster.grown(root, (in_houses if one_digit else plain_links)(state).pairs(held))


def _trap(id: str, state: State, colours: Colours) -> Iterator[Step]:
    first, second = colours
    coloured = first.held | second.held
    # Fewer than four candidates trap only what an intersection or a naked pair would remove.
    if coloured.bit_count() > 3 and (removed := first.sees & second.sees & ~coloured):
        needed = _witnesses(state.layout, colours, removed)
        root = 1 << lowest(needed)
        cluster = _cluster(state, root, colours)
        part = cluster.joining(needed)
        yield Step(id, Trap(part if len(part.links) > 2 else cluster), eliminations=removed)


def _wraps(id: str, state: State, colours: Colours) -> Iterator[Step]:
    layout = state.layout
    coloured = colours[0].held | colours[1].held
    for held, sees in colours:
        if held & sees:
            root, other = _in_conflict(layout, held & sees, held)
            wrap = Wrap(_cluster(state, root, colours), layout.shared_unit(root | other) or 0, root | other)
            yield Step(id, wrap, eliminations=held)
        elif id == MEDUSA and (
            emptied := _cells_with(layout, sees) & ~_cells_with(layout, state.open & ~sees | coloured)
        ):
            cell = layout.cell_of[lowest(emptied)]
            cluster = _cluster(state, 1 << lowest(held), colours)
            yield Step(id, Wrap(cluster, cell, emptied=state.open_in(cell)), eliminations=held)


def _cells_with(layout: Layout, candidates: int) -> int:
    """The last candidate of each cell that has one of these. Adding to the others carries into it."""
    last, others = _last_candidates(layout)
    return ((candidates & others) + others | candidates) & last


@per_layout()
def _last_candidates(layout: Layout) -> tuple[int, int]:
    last = mask_of(first - 1 for first in layout.first_candidate[1:])
    return last, layout.everything ^ last


def _witnesses(layout: Layout, colours: Colours, targets: int) -> int:
    return union(one for colour in colours for one, _ in witnesses(layout, colour.held, targets))


def _in_conflict(layout: Layout, some: int, others: int) -> tuple[int, int]:
    """One of `some`, all of which see one of `others`, and that other."""
    one = lowest(some)
    return 1 << one, 1 << lowest(layout.conflicts[one] & others)


def simple_colouring(id: str, state: State) -> Iterator[Step]:
    find = _trap if id == TRAP else _wraps
    return iter(distinct([step for each in _one_digit_colours(state) for step in find(id, state, each)]))


def multi_colouring(state: State) -> Iterator[Step]:
    yield from distinct(
        step
        for one, other in permutations(_one_digit_colours(state), 2)
        for near, far in product((one, one[::-1]), (other, other[::-1]))
        if near[0].sees & far[0].held
        for step in _bridges(state, near, far)
    )


def _bridges(state: State, near: Colours, far: Colours) -> Iterator[Step]:
    """The first colours of the two clusters see each other."""
    layout = state.layout
    if len(layout.values_of(near[0].held | far[0].held)) > 1:
        return  # they only share a cell
    root, far_root = _in_conflict(layout, near[0].held & far[0].sees, far[0].held)
    here, there = near[0].held | near[1].held, far[0].held | far[1].held

    def clusters() -> tuple[Cluster, Cluster]:
        return _cluster(state, root, near), _cluster(state, far_root, far)

    if near[0].sees & far[1].held:
        clash = sum(_in_conflict(layout, near[0].held & far[1].sees, far[1].held))
        cluster, other = clusters()
        yield Step(MULTI, Bridge(cluster, other.joining(clash), clash), eliminations=near[0].held)
    if removed := near[1].sees & far[1].sees & ~here & ~there:
        needed = _witnesses(layout, (near[1], far[1]), removed)
        cluster, other = clusters()
        yield Step(MULTI, Bridge(cluster.joining(needed), other.joining(needed)), eliminations=removed)


def medusas(state: State) -> Iterator[Step]:
    """Those with the fewest links first."""
    clusters = _colours(state, plain_links(state).ends, telling=True)
    steps = distinct(step for each in clusters for find in (_wraps, _trap) for step in find(MEDUSA, state, each))
    for step in sorted(steps, key=lambda step: getattr(step.pattern, "size", 0)):
        yield step._replace(also_called=_simple_name(state.layout, step))


def _simple_name(layout: Layout, step: Step) -> tuple[str, ...]:
    match step.pattern:
        case Trap(cluster) if len(layout.values_of(cluster.first | cluster.second | step.eliminations)) == 1:
            return (TRAP,)
        case Wrap(cluster, _, clash) if clash and len(layout.values_of(cluster.first | cluster.second)) == 1:
            return (WRAP,)
    return ()


def is_colouring(id: str, shown: VerifiedStep) -> bool:
    """Two cases, each of which only passes single candidates along; what differs is how far they agree."""
    if len(shown.lines) != 1 or shown.lines[0].rule != "cases" or len(shown.lines[0].branches) != 2 or shown.placements:
        return False
    lines = list(every_line(shown.lines))
    if any(line.rule != "count" or (line.one_of or 0).bit_count() > 1 for line in lines[1:]):
        return False
    first, second = shown.lines[0].branches
    true = [union(line.one_of or 0 for line in branch.lines) | (branch.one_of or 0) for branch in (first, second)]
    false = [union(line.false for line in branch.lines) for branch in (first, second)]
    # With one cluster, whatever one case makes true the other makes false.
    one_cluster = not true[0] & ~false[1] and not true[1] & ~false[0]
    absurd = first.lines[-1].one_of == 0
    if id == MEDUSA:
        return one_cluster
    if len({fact.value for line in lines for fact in (*line.at_least, *line.at_most) if fact.kind != "derived"}) != 1:
        return False
    return not one_cluster if id == MULTI else one_cluster and absurd == (id == WRAP)


for _id, _find in (
    (WRAP, partial(simple_colouring, WRAP)),
    (TRAP, partial(simple_colouring, TRAP)),
    (MULTI, multi_colouring),
):
    implement(_id, find=_find, shape=partial(is_colouring, _id), leads=_one_digit_colours)
implement("3d-medusa", find=medusas, shape=partial(is_colouring, MEDUSA))
