"""The simplest form of a chain through almost locked sets, and all that it removes.

A set that takes every empty cell of its house but one says only that this cell cannot hold two digits. That is two
strong links in the house, and often just one of them is needed: a conjugate pair.
"""

from collections.abc import Iterator
from itertools import combinations

from whydoku.grid.bits import lowest, union
from whydoku.grid.state import State
from whydoku.techniques.als.chain import SetChain
from whydoku.techniques.chains.alternating import prefixes
from whydoku.techniques.chains.chain import Chain, Forked, Strong
from whydoku.techniques.step import Step

_SMALL_SET = 2  # cells; such a set is as easy to see as two links


def simplest(step: Step, state: State) -> Step:
    """A step that removes as much or more with the same core. If there is none, this very step."""
    layout, forms = state.layout, list[Step]()
    if layout.constraints or not isinstance(step.pattern, Chain | SetChain):
        return step
    if isinstance(step.pattern, Chain) and step.technique != "als-aic" and step.pattern.size == len(step.pattern.links):
        return step  # it has no set
    for value in layout.values_of(step.eliminations):
        part = step._replace(eliminations=step.eliminations & layout.value_mask[value])
        chain = without_large_sets(part, state) or (_as_chain(part, state) if step.technique == "als-aic" else None)
        if chain:
            forms.append(Step(f"{prefixes(chain)[0]}aic", chain, eliminations=chain.targets(state)))
            forms += [*_forked(chain, state), *_forked(chain.turned(), state)]
    enough = (form for form in forms if not step.eliminations & ~form.eliminations)
    best = max(enough, key=lambda form: form.eliminations.bit_count(), default=step)
    return step if best.pattern == step.pattern else best


def without_large_sets(step: Step, state: State) -> Chain | None:
    """The step's chain with links in houses for the sets that stand for them, if it has such a set."""
    chain = _as_chain(step, state)
    if chain is None:
        return None
    links = [each for link in chain.links for each in _in_the_house(link, state)]
    if len(links) == len(chain.links):
        return None
    parts = (Chain(tuple(links[a:b])) for a, b in combinations(range(len(links) + 1), 2) if b - a > 1)
    enough = (part for part in parts if not step.eliminations & ~part.targets(state) and _is_path(part))
    return min(enough, key=lambda part: part.size, default=None)


def _is_path(chain: Chain) -> bool:
    return len({node for link in chain.links for node in (link.off, link.on)}) == 2 * len(chain.links)


def _as_chain(step: Step, state: State) -> Chain | None:
    layout, pattern = state.layout, step.pattern
    if isinstance(pattern, Chain):
        return None if step.placements else pattern
    values = layout.values_of(step.eliminations)
    if not isinstance(pattern, SetChain) or len(values) > 1:
        return None
    digits, links = [*values, *pattern.links, *values], []
    for als, lost, kept in zip(pattern.sets, digits, digits[1:], strict=False):
        off, on = als.holding(layout, lost), als.holding(layout, kept)
        unit, almost = (layout.houses[als.house].units[0], als.candidates)
        links.append(Strong(off, on, unit, almost) if als.size > 1 else Strong(off, on, layout.cell_of[lowest(on)]))
    return Chain(tuple(links))


def _in_the_house(link: Strong, state: State) -> list[Strong]:
    layout = state.layout
    house, cells = layout.unit_house[link.unit], layout.cells_of(link.almost)
    if house is None or not house.complete or len(cells) <= _SMALL_SET or link.outside(layout):
        return [link]
    units = [house.unit(layout.value_of[lowest(node)]) for node in (link.off, link.on)]
    first, second = state.open_in(units[0]) & ~link.off, state.open_in(units[1]) & ~link.on
    if not first or not second or len(layout.cells_of(first | second)) > 1:
        return [link]
    return [Strong(link.off, first, units[0]), Strong(second, link.on, units[1])]


def _forked(chain: Chain, state: State) -> Iterator[Step]:
    *before, last = chain.links
    if last.almost and not last.outside(state.layout):
        others = (Chain((*before, last._replace(on=node))) for node in last.bystanders(state.layout))
        chains = (chain, *(other for other in others if other.targets(state) & ~chain.targets(state)))
        if len(chains) > 1 and chain.targets(state):
            yield Step("als-aic", Forked(chains), eliminations=union(each.targets(state) for each in chains))
