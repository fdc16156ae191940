"""The sentences that steps about the ways of a constraint have in common."""

from collections.abc import Iterable, Sequence

from whydoku.explain.clues.phrases import Phrases
from whydoku.explain.markup import Role, tint
from whydoku.explain.rules import drawn, phrase_of, rule_name, rule_names, says
from whydoku.explain.story import Story, Table
from whydoku.explain.words import Words
from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.combinations import Combination, Sum, summed
from whydoku.grid.constraints import Arithmetic, Constraint
from whydoku.grid.layout import House, Layout
from whydoku.grid.state import State
from whydoku.grid.totals import Total
from whydoku.techniques.constraints.neighbours import MOST_SPELLED
from whydoku.techniques.constraints.ways import (
    Remaining,
    WayTable,
    by_combination,
    digits_of,
    remaining,
    table_of,
    table_rows,
    ways,
)

_OPERATIONS = {"+": "sum", "*": "product"}


def cells_of(words: Words, cells: Iterable[int], role: Role | None = None) -> str:
    return words.listed(words.cell_number(cell, role) for cell in cells)


def digits_in(words: Words, candidates: int, role: Role | None = None, join: str = "and") -> str:
    """Such as "3 in r1c1 and 4 or 5 in each of r1c2 and r1c3"."""
    layout = words.layout
    groups: dict[str, list[str]] = {}
    for cell in layout.cells_of(candidates):
        digits = words.digits(candidates & layout.unit_mask[cell], role, "or")
        groups.setdefault(digits, []).append(words.cell_number(cell, role))
    phrases = [
        words.say(
            "cages.in-each" if cells[1:] and join == "and" else "cages.in",
            digits=digits,
            cell=words.listed(cells, join),
        )
        for digits, cells in groups.items()
    ]
    if join == "and" and phrases[1:] and any(words.say["common.comma"] in phrase for phrase in phrases):
        return words.say("cages.long-list", most=words.say["cages.long-pause"].join(phrases[:-1]), last=phrases[-1])
    return words.listed(phrases, join)


def conclude(story: Story) -> None:
    """Says what the step removes, or what it leaves if that names fewer digits."""
    words, layout, removed = story.words, story.state.layout, story.step.eliminations
    left = {cell: story.state.open_in(cell) & ~removed for cell in layout.cells_of(removed)}
    if story.step.placements or not all(left.values()):
        story.say("common.so", result=story.result)
        return
    # Cells share a clause if the digits left to them between them are not among those removed.
    groups: list[int] = []
    for own in left.values():
        for at, group in enumerate(groups):
            cells = layout.candidates_in(mask_of(layout.cells_of(group | own)))
            if set(layout.values_of(group | own)).isdisjoint(layout.values_of(removed & cells)):
                groups[at] |= own
                break
        else:
            groups.append(own)
    denied = {tuple(layout.values_of(removed & layout.unit_mask[cell])) for cell in left}
    if sum(len(layout.values_of(own)) for own in groups) >= sum(map(len, denied)):
        story.say("common.so", result=story.result)
        return
    kept = [
        tint(words.say("cages.only", cells=words.cells(own), digits=words.digits(own, join="or")), Role.REMOVED)
        for own in groups
    ]
    story.say("common.so", result=words.clauses(kept))


def short_name(words: Words, constraint: Constraint, state: State | None = None) -> str:
    """A noun phrase for a constraint: its rule, or the sign or the total that it is."""
    names = words.layout.cell_names
    if is_sign(words, constraint):
        return words.say("cages.name.sign", sign=rising(words, [constraint]))
    if isinstance(constraint, Combination):
        sources = words.listed(_sources(words, constraint.of))
        return words.say("cages.name.combination", equation=equation(words, constraint.of), sources=sources)
    if own := phrase_of(words, constraint, "-name"):
        return own
    if not isinstance(constraint, Total) or not state or not (plain := (part := remaining(state, constraint)).plain):
        return rule_name(words, constraint.source)
    added, taken = _sides(plain, {cell: names[cell] for cell in part.cells})
    stated = " - ".join([" + ".join(added), *taken]) + f" = {abs(plain.target)}"
    return words.say("cages.name.total", houses=words.houses(constraint.houses), equation=stated)


def is_sign(words: Words, constraint: Constraint) -> bool:
    """Whether it is a written clue that is drawn as a sign."""
    in_grid = words.layout.size and constraint.order and not constraint.says
    return bool(in_grid) and constraint.source not in drawn(words.layout).unclear


def rising(words: Words, chain: Sequence[Constraint], role: Role | None = None) -> str:
    orders = [constraint.order for constraint in chain if constraint.order]
    links = (f" {'<' if gap else '<='} {words.cell_number(high, role)}" for _, high, gap in orders)
    return words.cell_number(orders[0].low, role) + "".join(links)


def introduce(story: Story, part: Remaining, role: Role = Role.PATTERN, within: int = 0) -> None:
    """Says what the cells must make. It marks all their candidates, or those of the ways that lie `within` some."""
    words, constraint = story.words, part.constraint
    story.mark((table_of(words.layout, part, within).used if within else part.span) | part.filled, role)
    if isinstance(constraint, Total):
        _derive_total(story, constraint, role)
    elif isinstance(constraint, Combination):
        derive(story, constraint.of, role)
    elif constraint.order and is_sign(words, constraint):
        low, high = (words.cell_number(cell, role) for cell in constraint.order[:2])
        story.say("cages.sign", low=low, high=high)
    else:
        story.add(Phrases(words, story.state).says(constraint, role=role))
    if part.filled and part.plain:
        story.say(
            "cages.with-filled", filled=digits_in(words, part.filled), claim=_claim(words, part.cells, part.plain, role)
        )
    elif part.filled and not part.by_cases:
        story.say("cages.already", filled=digits_in(words, part.filled))


def _sources(words: Words, each: Sum) -> list[str]:
    houses = sorted((term for term in each.terms if isinstance(term, House)), key=lambda house: house.index)
    rules = dict.fromkeys(term.source for term in each.terms if not isinstance(term, House))
    return ([words.houses(houses)] if houses else []) + rule_names(words, rules)


def equation(words: Words, each: Sum, role: Role | None = None) -> str:
    """With nothing negative in it: r1c1 + 2 x r1c2 = r5c5 + 7."""
    sides = []
    for way in (1, -1):
        weights = [(cell, weight * way) for cell, weight in sorted(each.weights.items()) if weight * way > 0]
        terms = [times(words, weight, words.cell_number(cell, role)) for cell, weight in weights]
        sides.append(terms + [str(abs(each.total))] * (each.total * way < 0) or ["0"])
    return " = ".join(" + ".join(side) for side in (sides if max(each.weights.values()) > 0 else sides[::-1]))


def times(words: Words, weight: int, term: str) -> str:
    return term if weight == 1 else words.say("cages.times", weight=weight, term=term)


def derive(story: Story, each: Sum, role: Role) -> None:
    """States the houses and the equations that a sum is made of, and then the sum."""
    words, layout = story.words, story.state.layout
    houses = sorted((term for term in each.terms if isinstance(term, House)), key=lambda house: house.index)
    story.outline(*(house.units[0] for house in houses))
    added, taken = ([h for h in houses for _ in range(each.terms[h] * way)] for way in (1, -1))
    whole = sum(range(layout.size + 1))
    if len(added) == len(taken) > 0:
        story.say("cages.combined.same-digits", added=words.houses(added), taken=words.houses(taken))
        sets = summed(layout, added, taken)
        story.say("cages.combined.sets", equation=equation(words, sets))
    for some in (added, taken) if len(added) != len(taken) else ():
        if some:
            fields = {"houses": words.houses(some), "each": whole, "whole": whole * len(some)}
            story.add(words.say.counted("cages.total.houses", len(some), **fields))
    for term, count in each.terms.items():
        if not isinstance(term, House):
            said = Phrases(words, story.state).says(term)
            story.add(
                words.sentences([said, *[words.say("cages.combined.again", count=abs(count))] * (abs(count) > 1)])
            )
    story.say("cages.combined.together", equation=equation(words, each, role))


def _derive_total(story: Story, total: Total, role: Role) -> None:
    words, houses, whole, taken = story.words, total.houses, total.whole, total.taken
    story.outline(*(house.units[0] for house in houses))
    story.add(
        words.say.counted(
            "cages.total.houses", len(houses), houses=words.houses(houses), each=whole // len(houses), whole=whole
        )
    )
    sources, terms = (
        [part.constraint.source for part in total.sums],
        " + ".join(str(part.target) for part in total.sums),
    )
    if all(source.kind == "cage" for source in sources):
        starts = cells_of(words, (part.constraint.cells[0] for part in total.sums))
        story.add(words.say.counted("cages.total.cages", len(sources), starts=starts, terms=terms, caged=taken))
    else:
        story.say(
            "cages.total.sums",
            names=words.listed(rule_names(words, sources)),
            terms=f"{terms} = {taken}" if sources[1:] else terms,
        )
    innies, outies = members(total.innies), members(total.outies)
    story.say(
        f"cages.total.{'both' if innies and outies else 'innies' if innies else 'outies'}",
        innies=cells_of(words, innies, role) if innies else "",
        outies=cells_of(words, outies, role) if outies else "",
        houses=words.houses(houses),
        gap=f"{max(whole, taken)} - {min(whole, taken)} = {abs(whole - taken)}",
        claim=_claim(words, total.cells, total.arithmetic or Arithmetic("+", 0), role),
    )


def _sides(plain: Arithmetic, names: dict[int, str]) -> tuple[list[str], list[str]]:
    """The cells of a sum that are added and those taken away, or the other way round if that makes it positive."""
    added, taken = ([name for cell, name in names.items() if plain.minus >> cell & 1 == side] for side in (0, 1))
    return (taken, added) if plain.target < 0 else (added, taken)


def _claim(words: Words, cells: Sequence[int], plain: Arithmetic, role: Role) -> str:
    """What the cells of a sum or a product must make, as a clause."""
    names = {cell: words.cell_number(cell, role) for cell in cells}
    if not plain.minus:
        form = _OPERATIONS[plain.op] if len(names) > 1 else "one-cell"
        return words.say(f"cages.claim.{form}", cells=words.listed(names.values()), target=plain.target)
    more, less = map(" + ".join, _sides(plain, names))
    return words.say(f"cages.claim.{'more' if plain.target else 'equal'}", more=more, less=less, by=abs(plain.target))


def combination(words: Words, part: Remaining, digits: Sequence[int]) -> str:
    """As a player would jot it down: 1+5+9, 6/2, 2+3=5, or just the digits: {1, 6}."""
    added, taken = ([words.value(abs(digit)) for digit in digits if (digit < 0) == side] for side in (False, True))
    if not part.plain:
        return part.constraint.symbol.join(added[::-1]) if part.constraint.symbol else f"{{{', '.join(added)}}}"
    if part.plain.target < 0:  # as the sum was stated
        added, taken = taken[::-1], added
    if taken and not part.plain.target:
        return f"{'+'.join(added)}={'+'.join(taken)}"
    return "-".join([part.plain.op.join(added), *taken])


def show_cases(story: Story, table: WayTable) -> None:
    """The loose ways of a choice of cases, a line for each label."""
    words, sets = story.words, dict[tuple[str, tuple[int, ...]], dict[str, None]]()
    for case, digits, *_ in table.loose:
        key = says(words, table.part.constraint, phrase=case.label), case.rest.cells if case.rest and case.fixed else ()
        sets.setdefault(key, {})["+".join(map(words.value, digits))] = None
    story.say("cages.cases.listed")
    for (label, cells), options in sets.items():
        fields = {"case": label, "sets": words.listed(options, "or"), "cells": cells and cells_of(words, cells)}
        story.add(words.say("cages.cases.row", **fields) if cells else label, depth=1)


def in_order(words: Words, part: Remaining, way: int) -> str:
    digits = (words.digits(way & words.layout.unit_mask[cell]) for cell in part.cells)
    return f"({', '.join(digits)})"


def name_ways(words: Words, part: Remaining, some: Sequence[int], among: Sequence[int]) -> str:
    """Names a whole combination where `some` has all its ways `among` those in question."""
    if len(some) == len(among):
        return words.say.counted("cages.those", len(some))
    layout, names = words.layout, []
    for digits in by_combination(layout, part, some):
        orders, others = (
            [way for way in group if digits_of(layout, part.minus, way) == digits] for group in (some, among)
        )
        if len(among) > MOST_SPELLED and len(orders) == len(others):
            names.append(combination(words, part, digits))
        elif len(orders) > MOST_SPELLED:
            names.append(words.say("cages.orders", count=len(orders), combination=combination(words, part, digits)))
        else:
            names += [in_order(words, part, way) for way in orders]
    return words.listed(names, "or")


def is_one_set(layout: Layout, part: Remaining, within: int) -> bool:
    """Whether a rule that is no sum leaves its cells the same digits in every order that they can take at all."""
    if part.plain or not part.constraint.says or part.constraint.source.kind == "cage":
        return False
    found = ways(layout, part, within)
    sets = list(by_combination(layout, part, found).items())
    if len(found) <= MOST_SPELLED or len(sets) != 1:
        return False
    return sets[0][1] == within & part.span & union(layout.value_mask[digit] for digit in sets[0][0])


def show_ways(story: Story, part: Remaining, within: int, using: int = 0, role: Role = Role.PATTERN) -> list[int]:
    """Lists the ways to fill a part, or only those `using` one of some candidates, and returns them."""
    words, layout = story.words, story.state.layout
    found = [way for way in ways(layout, part, within) if way & using or not using]
    found.sort(key=lambda way: [way & layout.unit_mask[cell] for cell in part.cells])
    key = "cages.ways-using" if using else "cages.ways"
    fields = {"using": digits_in(words, using, Role.REMOVED, "or") if using else ""}
    names = [words.cell_number(cell, role) for cell in part.cells]
    if len(found) <= MOST_SPELLED:
        spelled = words.listed((in_order(words, part, way) for way in found), "or")
        story.say(f"{key}.few", cells=f"({', '.join(names)})", ways=spelled, **fields)
        return found
    if not using and is_one_set(layout, part, within):
        story.say("cages.ways.one-set", digits=words.digits(found[0]))
        return found
    rows = [
        [
            combination(words, part, digits),
            *("".join(map(layout.symbol, layout.values_of(used & layout.unit_mask[cell]))) for cell in part.cells),
        ]
        for digits, used in table_rows(layout, part, found, using)
    ]
    headings = [words.say["cages.combination"], *(tint(name, role) for name in names)]
    story.add(words.say(f"{key}.table", **fields), table=Table(headings, rows))
    return found
