"""The sentences that steps about the ways of a constraint have in common."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from whydoku.explain.clues.phrases import Phrases
from whydoku.explain.markup import Role, tint
from whydoku.explain.rules import drawn, phrase_of, rule_name, rule_names, says
from whydoku.explain.story import Story, Table
from whydoku.explain.words import Words
from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.combinations import Combination, Sum, summed
from whydoku.grid.constraints import Alternative, Arithmetic, Constraint, Either
from whydoku.grid.layout import House, Layout
from whydoku.grid.state import State
from whydoku.grid.tables import LooseWay
from whydoku.grid.totals import Total
from whydoku.techniques.constraints.neighbours import MOST_SPELLED
from whydoku.techniques.constraints.ways import (
    Remaining,
    WayTable,
    digits_of,
    remaining,
    table_of,
    ways,
)

_MOST_LONE_PLACES = 4
_OPERATIONS = {"+": "sum", "*": "product"}


@contextmanager
def one_line(story: Story, wanted: bool = True) -> Iterator[None]:
    """The sentences said meanwhile make one item of a list, unless they have a list or a table of their own."""
    start = len(story.beats)
    yield
    beats = story.beats[start:]
    if wanted and beats and not any(beat.depth or beat.table for beat in beats):
        story.beats[start:] = [beats[-1]._replace(text=story.words.sentences(beat.text for beat in beats), depth=1)]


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
        groups = [own for own in left.values() if 2 * own.bit_count() < (removed & _whole(layout, own)).bit_count()]
    kept = [
        tint(words.say("cages.only", cells=words.cells(own), digits=words.digits(own, join="or")), Role.REMOVED)
        for own in groups
    ]
    rest = removed & ~_whole(layout, union(groups))
    parts = [words.clauses(kept), words.result(0, rest)]
    story.say("common.so", result=words.say["common.semicolon"].join(filter(None, parts)))


def _whole(layout: Layout, candidates: int) -> int:
    return layout.candidates_in(mask_of(layout.cells_of(candidates)))


def short_name(words: Words, constraint: Constraint, state: State | None = None, again: bool = False) -> str:
    """A noun phrase for a constraint: its rule, or the sign or the total that it is. `again` omits its sources."""
    names = words.layout.cell_names
    if is_sign(words, constraint):
        return words.say("cages.name.sign", sign=rising(words, [constraint]))
    if isinstance(constraint, Combination):
        sources, key = words.listed(_sources(words, constraint.of)), f"cages.name.{'again' if again else 'combination'}"
        return words.say(key, equation=equation(words, constraint.of), sources=sources)
    if own := phrase_of(words, constraint, "-name"):
        return own
    if not isinstance(constraint, Total) or not state or not (plain := (part := remaining(state, constraint)).plain):
        return rule_name(words, constraint.source)
    added, taken = _sides(plain, {cell: names[cell] for cell in part.cells})
    stated = " - ".join([" + ".join(added), *taken]) + f" = {abs(plain.target)}"
    return words.say(
        f"cages.name.{'again' if again else 'total'}", houses=words.houses(constraint.houses), equation=stated
    )


def has_words(part: Remaining) -> bool:
    """Whether it comes from a named rule other than a cage, or from several."""
    constraint = part.constraint
    return isinstance(constraint, Combination) or bool(constraint.says and constraint.source.kind != "cage")


def is_sign(words: Words, constraint: Constraint) -> bool:
    """Whether it is a written clue that is drawn as a sign."""
    in_grid = words.layout.size and constraint.order and not constraint.says
    return bool(in_grid) and constraint.source not in drawn(words.layout).unclear


def rising(words: Words, chain: Sequence[Constraint], role: Role | None = None) -> str:
    orders = [constraint.order for constraint in chain if constraint.order]
    links = (f" {'<' if gap else '<='} {words.cell_number(high, role)}" for _, high, gap in orders)
    return words.cell_number(orders[0].low, role) + "".join(links)


def introduce(story: Story, part: Remaining, role: Role | None = Role.PATTERN, within: int = 0) -> None:
    """Says what the cells must make. It marks all their candidates, or those of the ways that lie `within` some."""
    words, constraint = story.words, part.constraint
    if role:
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
            "cages.with-filled",
            filled=digits_in(words, part.filled),
            claim=claim_of(words, part.cells, part.plain, role),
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


def derive(story: Story, each: Sum, role: Role | None) -> None:
    """States the houses and the equations that a sum is made of, and then the sum."""
    words, layout = story.words, story.state.layout
    houses = sorted((term for term in each.terms if isinstance(term, House)), key=lambda house: house.index)
    story.outline(*(house.units[0] for house in houses))
    added, taken = ([h for h in houses for _ in range(each.terms[h] * way)] for way in (1, -1))
    whole = sum(range(layout.size + 1))
    if len(added) == len(taken) > 0:
        fields = {"added": words.houses(added), "taken": words.houses(taken)}
        story.add(words.say.counted("cages.combined.same-digits", len(added), **fields))
        sets = summed(layout, added, taken)
        story.say("cages.combined.sets", equation=equation(words, sets))
    for some in (added, taken) if len(added) != len(taken) else ():
        if some:
            sums = {"houses": words.houses(some), "each": whole, "whole": whole * len(some)}
            story.add(words.say.counted("cages.total.houses", len(some), **sums))
    for term, count in each.terms.items():
        if not isinstance(term, House):
            said = Phrases(words, story.state).says(term)
            story.add(
                words.sentences([said, *[words.say("cages.combined.again", count=abs(count))] * (abs(count) > 1)])
            )
    story.say("cages.combined.together", equation=equation(words, each, role))


def _derive_total(story: Story, total: Total, role: Role | None) -> None:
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
        claim=claim_of(words, total.cells, total.arithmetic or Arithmetic("+", 0), role),
    )


def _sides(plain: Arithmetic, names: dict[int, str]) -> tuple[list[str], list[str]]:
    """The cells of a sum that are added and those taken away, or the other way round if that makes it positive."""
    added, taken = ([name for cell, name in names.items() if plain.minus >> cell & 1 == side] for side in (0, 1))
    return (taken, added) if plain.target < 0 else (added, taken)


def claim_of(words: Words, cells: Sequence[int], plain: Arithmetic, role: Role | None) -> str:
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


def by_row(words: Words, part: Remaining, some: Iterable[int]) -> dict[str, list[int]]:
    """Ways under the name of their combination, or of their case where the rule has cases."""
    layout, constraint, rows = words.layout, part.constraint, dict[str, list[int]]()
    for way in sorted(some, key=lambda way: digits_of(layout, part.minus, way)):
        name = combination(words, part, digits_of(layout, part.minus, way))
        if isinstance(constraint, Either) and constraint.says:
            held = {layout.cell_of[c]: layout.value_of[c] for c in members(way | part.filled)}
            met = (case for case in constraint.cases if case.fixed.items() <= held.items())
            case = next(case for case in met if not case.rest or case.rest.holds(held))
            digits = sorted(held[cell] for cell in case.rest.cells) if case.rest else []
            name = _case_name(words, constraint, case, [digits])
        rows.setdefault(name, []).append(way)
    return rows


def _case_name(words: Words, constraint: Constraint, case: Alternative, sets: Iterable[Sequence[int]]) -> str:
    label = says(words, constraint, phrase=case.label)
    if not case.rest or not case.fixed:
        return label
    spelled = dict.fromkeys("+".join(map(words.value, digits)) for digits in sets)
    fields = {"sets": words.listed(spelled, "or"), "cells": _stretch(words, case.rest.cells)}
    return words.say("cages.cases.row", case=label, **fields)


def show_cases(story: Story, table: WayTable) -> None:
    """The loose ways of a choice of cases, a line for each label."""
    words, constraint, alike = story.words, table.part.constraint, dict[str, list[LooseWay]]()
    for way in table.loose:
        alike.setdefault(repr(way.case.label), []).append(way)
    rows = [_case_name(words, constraint, own[0].case, (way.digits for way in own)) for own in alike.values()]
    if not any(way.case.rest and way.case.fixed for way in table.loose):
        story.say("cages.sets.marks", sets=words.listed(rows, "or"))
    elif len(rows) == 1:
        story.say("cages.cases.lone", case=rows[0])
    else:
        story.say("cages.cases.listed")
        for row in rows:
            story.add(row, depth=1)


def show_lone_places(story: Story, table: WayTable, within: int) -> None:
    """Where a case has a digit that a cell loses all the same: another of its digits needs that cell."""
    words, layout, removed = story.words, story.state.layout, story.step.eliminations
    needs: dict[int, list[str]] = {}
    for way in table.loose:
        cells = way.case.rest.cells if way.case.rest else ()
        own, used = layout.candidates_in(mask_of(cells)), union(layout.value_mask[digit] for digit in way.digits)
        for digit in way.digits if removed & own & used else ():
            places = (within | table.part.filled) & own & layout.value_mask[digit]
            if places.bit_count() == 1 and removed & used & _whole(layout, places):
                needs.setdefault(places, []).append(_case_name(words, table.part.constraint, way.case, [way.digits]))
                break
    for place, cases in list(needs.items())[:_MOST_LONE_PLACES]:
        fields = {"digit": words.digits(place), "cell": words.cells(place, Role.PATTERN)}
        story.say("cages.cases.lone-place", cases=words.listed(dict.fromkeys(cases), "or"), **fields)


def _stretch(words: Words, cells: Sequence[int]) -> str:
    """Cells that follow each other in a line, by its ends."""
    steps = {after - before for before, after in pairwise(cells)}
    if cells[2:] and len(steps) == 1 and abs(steps.pop()) in (1, words.layout.size):
        return words.say("cages.stretch", first=words.cell_number(cells[0]), last=words.cell_number(cells[-1]))
    return cells_of(words, cells)


def in_order(words: Words, part: Remaining, way: int) -> str:
    digits = (words.digits(way & words.layout.unit_mask[cell]) for cell in part.cells)
    return f"({', '.join(digits)})"


def name_ways(words: Words, part: Remaining, some: Sequence[int], among: Sequence[int]) -> str:
    """Names a whole combination where `some` has all its ways `among` those in question."""
    if len(some) == len(among):
        return words.say.counted("cages.those", len(some))
    names, every = [], by_row(words, part, among)
    for name, orders in by_row(words, part, some).items():
        if len(among) > MOST_SPELLED and len(orders) == len(every[name]):
            names.append(name)
        elif len(orders) > MOST_SPELLED:
            names.append(words.say("cages.orders", count=len(orders), combination=name))
        else:
            names += [in_order(words, part, way) for way in orders]
    return words.listed(names, "or")


def show_sets(story: Story, part: Remaining, within: int, role: Role = Role.PATTERN, counted: int = -1) -> None:
    """Lists just the combinations, if it makes no difference where a digit goes: all its candidates are `counted`."""
    words, layout = story.words, story.state.layout
    table = table_of(layout, part, within)
    sets = by_row(words, part, table.ways)
    # A case with fixed digits leaves some cells free, so its name does not say what they hold.
    free = isinstance(part.constraint, Either) and any(case.fixed for case in part.constraint.cases)
    if free or table.used & ~counted or len(sets) == len(table.ways) or isinstance(part.constraint, Combination):
        # The many ways of a dot or a whisper are quicker to see than to read.
        if not (part.constraint.says and len(part.constraint.cells) == 2 and len(table.ways) > MOST_SPELLED):
            show_ways(story, part, within, role=role)
    elif len(sets) <= MOST_SPELLED or part.plain or len(part.cells) > 2:
        story.say("cages.sets.marks", sets=words.listed(sets, "or"))


def show_ways(
    story: Story, part: Remaining, within: int, using: int = 0, role: Role = Role.PATTERN, by_sets: bool = False
) -> list[int]:
    """Lists the ways to fill a part, or only those `using` one of some candidates, and returns them."""
    words, layout = story.words, story.state.layout
    found = [way for way in ways(layout, part, within) if way & using or not using]
    found.sort(key=lambda way: [way & layout.unit_mask[cell] for cell in part.cells])
    key = "cages.ways-using" if using else "cages.ways"
    fields = {"using": digits_in(words, using, Role.REMOVED, "or") if using else ""}
    names = [words.cell_number(cell, role) for cell in part.cells]
    sets = by_row(words, part, found)
    if by_sets and len(found) > min(MOST_SPELLED, 2 * len(sets)):
        story.say("cages.ways-using.sets", sets=words.listed(sets, "or"), **fields)
        return found
    if len(found) <= MOST_SPELLED:
        spelled = words.listed((in_order(words, part, way) for way in found), "or")
        story.say(f"{key}.few", cells=f"({', '.join(names)})", ways=spelled, **fields)
        return found
    # With candidates to be `using`, each has rows of its own, to show where the rest go.
    groups = [by_row(words, part, [way for way in found if way >> c & 1]) for c in members(using)] or [sets]
    rows = [
        [name, *("".join(map(layout.symbol, layout.values_of(union(own) & layout.unit_mask[c]))) for c in part.cells)]
        for group in groups
        for name, own in group.items()
    ]
    headings = [words.say["cages.combination"], *(tint(name, role) for name in names)]
    story.add(words.say(f"{key}.table", **fields), table=Table(headings, rows))
    return found
