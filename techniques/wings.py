"""Wings: a few cells among which one digit must appear, so that it leaves whatever sees all its places there."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from whydoku.grid.bits import members, union
from whydoku.grid.layout import Layout
from whydoku.grid.state import State, view
from whydoku.kernels.bent import BentSets
from whydoku.kernels.tally import Tally
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.als.sets import weak_links
from whydoku.techniques.chains.chain import Chain, distinct
from whydoku.techniques.chains.links import link_finder, link_from
from whydoku.techniques.chains.shown import is_plain, open_chains, seen_by_all
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step
from whydoku.techniques.views import on_tally


class Wing(NamedTuple):
    """n cells with n digits. Each digit but one lies within a single unit, so the cells cannot do without that one."""

    held: int  # the candidates of the cells
    units: tuple[int, ...]
    needed: int  # the candidates of the digit that they cannot do without

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        count = write.count(state.layout.cells_of(self.held), self.units, one_of=self.needed)
        return [count, *weak_links(write, state.layout, self.needed, step.eliminations)]


@on_tally
def _search(layout: Layout, tally: Tally) -> BentSets:
    sees = bytearray(layout.cell_count**2)
    for cell in range(layout.cell_count):
        for peer in members(layout.peers[cell]):
            sees[cell * layout.cell_count + peer] = 1
    return BentSets(tally, layout.cell_count, bytes(sees))


def _bent_sets(state: State, size: int) -> Iterator[tuple[Wing, int]]:
    layout = state.layout
    for cells, loose in _search(state).find(size):
        held = state.open & union([layout.unit_mask[cell] for cell in cells])
        needed = held & layout.value_mask[loose.bit_length()]
        if removed := layout.seen_by_all(needed) & state.open:
            shared = [layout.shared_unit(held & layout.value_mask[value]) for value in layout.values_of(held & ~needed)]
            # Where houses overlap oddly, cells can see each other in pairs and still share no house.
            if len(units := tuple(unit for unit in shared if unit is not None)) == size - 1:
                yield Wing(held, units, needed), removed


@view
def _three_cell_wings(state: State) -> list[Step]:
    return [
        Step("xy-wing" if wing.needed.bit_count() == 2 else "xyz-wing", wing, eliminations=removed)
        for wing, removed in _bent_sets(state, 3)
    ]


def three_cell_wings(technique: str, state: State) -> Iterator[Step]:
    return iter(distinct([step for step in _three_cell_wings(state) if step.technique == technique]))


def wxyz_wings(state: State) -> Iterator[Step]:
    found = sorted(_bent_sets(state, 4), key=lambda pair: pair[0].held.bit_count())
    yield from distinct(Step("wxyz-wing", wing, eliminations=removed) for wing, removed in found)


def w_wings(state: State) -> Iterator[Step]:
    layout, steps = state.layout, []
    for one, other, house, end in sorted(set(link_finder(state).bridged_cells()), key=partial(_by_cells, layout)):
        first, last = (link_from(state, inner, layout.cell_of[inner]) for inner in (one, other))
        chain = Chain((first.turned(), link_from(state, end, house), last))
        steps.append(Step("w-wing", chain, eliminations=layout.seen_by_all(chain.ends) & state.open))
    return iter(distinct(steps))


def _by_cells(layout: Layout, wing: tuple[int, int, int, int]) -> tuple[int, ...]:
    one, other, house, end = wing
    return layout.cell_of[one], layout.cell_of[other], -one, house, end


def is_bent_set(size: int, holders: range, shown: VerifiedStep) -> bool:
    """`holders` is how many of the cells may hold the digit that is removed."""
    line, book = shown.lines[0], shown.book
    needed = line.one_of or 0
    if line.rule != "count" or [fact.kind for fact in line.at_least] != ["cell"] * size or shown.placements:
        return False
    values = {fact.value for fact in line.at_most} | book.values(needed)
    return (
        len({fact.place for fact in line.at_least}) == len(values) == len(line.at_most) + 1 == size
        and None not in values
        and needed.bit_count() in holders
        and not shown.eliminations & ~seen_by_all(shown, needed)
        # Were the last digit confined to a house too, this would be a locked set.
        and any(needed & ~book.conflicts(1 << one) != 1 << one for one in members(needed))
    )


def is_w_wing(shown: VerifiedStep) -> bool:
    for links in open_chains(shown, 1):
        if is_plain(links) and [link.kind == "cell" for link in links] == [True, False, True]:
            first, bridge, last = links
            outer, inner = first.off | last.on, first.on | bridge.off | bridge.on | last.off
            return len(shown.book.values(outer)) == len(shown.book.values(inner)) == 1
    return False


for _id, _holders in (("xy-wing", range(2, 3)), ("xyz-wing", range(3, 4))):
    implement(
        _id, find=partial(three_cell_wings, _id), shape=partial(is_bent_set, 3, _holders), leads=_three_cell_wings
    )
implement("w-wing", find=w_wings, shape=is_w_wing)
implement("wxyz-wing", find=wxyz_wings, shape=partial(is_bent_set, 4, range(2, 5)))
