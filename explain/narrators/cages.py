from collections.abc import Callable, Sequence

from whydoku.explain.markup import Role, plain
from whydoku.explain.narrate import narrator
from whydoku.explain.narrators import sweeps  # noqa: F401  (more of this family)
from whydoku.explain.narrators.extremes import out_of_bounds
from whydoku.explain.narrators.forcing import supposition
from whydoku.explain.rules import phrase_of
from whydoku.explain.story import Story
from whydoku.explain.ways import (
    cells_of,
    combination,
    conclude,
    digits_in,
    in_order,
    introduce,
    is_one_set,
    name_ways,
    show_cases,
    show_ways,
)
from whydoku.grid.bits import lowest, mask_of, members, union
from whydoku.grid.combinations import Combination
from whydoku.grid.constraints import Either
from whydoku.techniques.constraints.neighbours import MOST_ROWS, MOST_SPELLED, Clash
from whydoku.techniques.constraints.subsets import KillerSubset
from whydoku.techniques.constraints.support import combinations_of, unmarked
from whydoku.techniques.constraints.ways import Fit, Remaining, by_combination, ruled_out, table_of, ways
from whydoku.techniques.forcing.argument import Refutation

_MOST_COMBINATIONS = 12
_MOST_EXCUSES = 4


def _own_cells(pattern: Fit, story: Story) -> None:
    """What is left of a constraint's cells once only its ways are kept."""
    words, layout, part = story.words, story.state.layout, pattern.part
    introduce(story, part)
    table, changed = table_of(layout, part, pattern.within), story.step.placements | story.step.eliminations
    if len(part.cells) == 1:
        if not part.plain:
            story.say("common.so", result=story.result)
        return
    found, pair = table.ways, len(part.cells) == 2 and not table.loose
    if table.loose:
        if _by_partners(story, part, pattern.within):
            return
        if table.row_count <= MOST_ROWS:
            show_cases(story, table)
        else:
            story.say(
                "cages.cases.unlisted", using=digits_in(words, changed, Role.REMOVED, "or"), count=table.row_count
            )
    elif pair:
        for cell, partner in (part.cells, part.cells[::-1]):
            if changed & layout.unit_mask[cell]:
                options = pattern.within & layout.unit_mask[partner]
                story.say(
                    "cages.partner-fixed" if options.bit_count() == 1 else "cages.partner",
                    partner=words.cell_number(partner, Role.PATTERN),
                    options=words.digits(options, join="or"),
                    cell=words.cell_number(cell, Role.PATTERN),
                    left=words.digits(union(found) & layout.unit_mask[cell], join="or"),
                )
    elif (
        _has_words(part)
        and not 0 < len(found) <= MOST_SPELLED
        and (told := out_of_bounds(story, part.constraint, pattern.within | part.filled))
    ):
        if changed & ~told:
            story.say("cages.nor-way", using=digits_in(words, changed & ~told, Role.REMOVED, "or"))
    elif is_one_set(layout, part, pattern.within):
        _why(story, part)
    elif not _out_of_reach(story, part, pattern.within):
        if table.listed and len(by_combination(layout, part, found)) <= _MOST_COMBINATIONS:
            if len(show_ways(story, part, pattern.within)) > MOST_SPELLED and not story.step.placements:
                story.say("cages.no-row", using=digits_in(words, changed, Role.REMOVED, "or"))
        else:
            _why(story, part)
            story.say("cages.no-way", using=digits_in(words, changed, Role.REMOVED, "or"))
    if not story.step.placements and pair:  # what is left has just been said
        story.say("common.so", result=story.result)
    elif not story.step.placements:
        conclude(story)


def _has_words(part: Remaining) -> bool:
    """Whether it comes from a named rule other than a cage, or from several."""
    constraint = part.constraint
    return isinstance(constraint, Combination) or bool(constraint.says and constraint.source.kind != "cage")


def _by_partners(story: Story, part: Remaining, within: int) -> bool:
    """Where each case is just two digits that go together: one goes because the other has."""
    words, layout, removed = story.words, story.state.layout, story.step.eliminations
    cases = part.constraint.cases if isinstance(part.constraint, Either) else []
    pairs = [mask_of(layout.candidate(*fixed) for fixed in case.fixed.items()) for case in cases if not case.rest]
    broken = [pair for pair in pairs if pair.bit_count() == 2 and pair & removed and pair & ~(within | part.filled)]
    shared = set.intersection(*(set(case.fixed) for case in cases)) if cases else ()
    if not shared or not removed or removed & ~union(broken):
        return False
    own = layout.unit_mask[min(shared)]
    for group in ([pair for pair in broken if bool(pair & removed & own) == side] for side in (False, True)):
        if both := union(group):
            story.say(
                "cages.as-so", reason=plain(words.result(0, both & ~removed)), result=words.result(0, both & removed)
            )
    return True


def _why(story: Story, part: Remaining) -> None:
    if why := phrase_of(story.words, part.constraint, "why"):
        story.add(why)


def _out_of_reach(story: Story, part: Remaining, within: int) -> bool:
    """Tells a sum by the least and the most that its other cells make, if that accounts for the step."""
    words, layout, removed, sums = story.words, story.state.layout, story.step.eliminations, part.plain
    if not sums or sums.op != "+" or sums.minus or 0 < len(ways(layout, part, within)) <= MOST_SPELLED:
        return False
    sentences = []
    for cell in layout.cells_of(removed):
        others = [other for other in part.cells if other != cell]
        lost = layout.values_of(removed & layout.unit_mask[cell])
        for key, pick in (("least", min), ("most", max)):
            terms = [pick(layout.values_of(within & layout.unit_mask[other])) for other in others]
            limit = sums.target - sum(terms)
            if beyond := [digit for digit in lost if (digit > limit if key == "least" else digit < limit)]:
                lost = [digit for digit in lost if digit not in beyond]
                made = f"{' + '.join(map(str, terms))} = {sum(terms)}"
                fields = {
                    "others": cells_of(words, others),
                    "made": made,
                    "cell": words.cell_number(cell, Role.PATTERN),
                }
                sentences.append(words.say(f"cages.reach.{key}", limit=limit, **fields))
        if lost:
            return False
    story.add(words.sentences(sentences))
    return True


def _combinations(pattern: Fit, story: Story) -> None:
    words, layout, cage = story.words, story.state.layout, pattern.part
    if _has_words(cage) and (not cage.plain or cage.minus):  # its digits make no plain combination
        _own_cells(pattern, story)
        return
    introduce(story, cage)
    removed = layout.values_of(story.step.eliminations)
    kept, every = (combinations_of(layout, cage, within) for within in (pattern.within, unmarked(layout, cage)))
    lost = [digits for digits in every if not set(map(abs, digits)).isdisjoint(removed)]
    unused = words.digits(story.step.eliminations, Role.REMOVED, "or")

    def spelled(sets: Sequence[Sequence[int]], join: str = "or") -> str:
        return words.listed((combination(words, cage, digits) for digits in sets), join)

    if not kept or (not cage.plain and len(kept) > _MOST_COMBINATIONS):
        _why(story, cage)
        story.say("cages.no-way", using=unused)
    elif not every or len(lost) > _MOST_EXCUSES or (lost and len(kept) < len(lost)):
        key = "marks-many" if len(kept) > _MOST_COMBINATIONS else "marks"
        story.say(f"cages.sets.{key}", sets=spelled(kept), count=len(kept), unused=unused)
    elif not lost:
        key = "many" if len(every) > _MOST_COMBINATIONS else "one" if len(every) == 1 else "other"
        story.say(f"cages.sets.{key}", sets=spelled(every, "and"), count=len(every), unused=unused)
    else:
        excuses: dict[str, list[Sequence[int]]] = {}
        for digits in lost:
            excuses.setdefault(_excuse(story, cage, digits, pattern.within), []).append(digits)
        story.say("cages.sets.only-with", unused=unused, sets=spelled(lost))
        for excuse, sets in excuses.items():
            story.say("cages.sets.but" if len(excuses) == 1 else "cages.sets.fails", sets=spelled(sets), excuse=excuse)
    conclude(story)


def _excuse(story: Story, cage: Remaining, digits: Sequence[int], within: int) -> str:
    """Why a combination does not fit the candidates."""
    words, layout, digits = story.words, story.state.layout, list(map(abs, digits))
    fitting = within & union(layout.value_mask[digit] for digit in digits)
    if missing := sorted(set(digits).difference(layout.values_of(fitting))):
        return words.say("cages.excuse.digit", digit=words.value(missing[0]))
    for cell in cage.cells:
        if not fitting & layout.unit_mask[cell]:
            options = words.digits(within & layout.unit_mask[cell], join="or")
            return words.say("cages.excuse.cell", cell=words.cell_number(cell), options=options)
    return words.say("cages.excuse.order", left=digits_in(words, fitting))


def must_hold(pattern: Fit, story: Story) -> None:
    words, layout, part = story.words, story.state.layout, pattern.part
    introduce(story, part, within=pattern.within)
    table = table_of(layout, part, pattern.within)
    if table.loose:
        show_cases(story, table)
    else:
        show_ways(story, part, pattern.within)
    # Digits that the same cells hold, and that go from the same house or the same cell, share a sentence.
    alike: dict[tuple[tuple[int, ...], object], tuple[int, int, int | None]] = {}
    for candidate in members(story.step.eliminations):
        holders = table.used & layout.conflicts[candidate]
        unit = layout.shared_unit(holders | 1 << candidate)
        key = tuple(layout.cells_of(holders)), layout.cell_of[candidate] if unit is None else layout.unit_house[unit]
        held, removed, _ = alike.get(key, (0, 0, None))
        alike[key] = held | holders, removed | 1 << candidate, unit
    houses: dict[int, list[int]] = {}
    seen: dict[int, int] = {}
    for holders, removed, unit in alike.values():
        if unit is None:
            seen[holders] = seen.get(holders, 0) | removed
        else:
            houses.setdefault(holders, []).append(unit)
    for holders, units in houses.items():
        story.outline(*units)
        _held(story, "house", holders, house=words.units(units))
    for holders, removed in seen.items():
        _held(story, "seen", holders, targets=words.cells(removed, Role.REMOVED))
    story.legend[Role.SECOND] = "cages.legend.held"
    story.say("common.so", result=story.result)


def _held(story: Story, key: str, holders: int, **fields: str) -> None:
    words, many = story.words, story.state.layout.values_of(holders)[1:]
    story.mark(holders, Role.SECOND)
    fields |= {"digit": words.digits(holders, Role.SECOND), "cells": words.cells(holders, Role.SECOND, "or")}
    story.say(f"cages.holds.{key}{'-many' if many else ''}", **fields)


def blocked(pattern: Fit, story: Story) -> None:
    words, layout, part = story.words, story.state.layout, pattern.part
    introduce(story, part)
    left = among = show_ways(story, part, pattern.within, story.step.eliminations)
    for unit in pattern.units:
        options = pattern.within & layout.unit_mask[unit]
        out = [way for way in left if not options & ~ruled_out(layout, way)]
        later, left = len(left) < len(among), [way for way in left if way not in out]
        story.outline(unit)
        story.mark(options, Role.SECOND)
        fields = {"cells": words.cells(options, Role.SECOND, "or"), "digits": words.digits(options, Role.SECOND, "or")}
        key = f"cages.blocked.{'cell' if unit < layout.cell_count else 'house'}{'-too' if later else ''}"
        if out:
            story.say(key, house=words.unit(unit), ways=name_ways(words, part, out, among), **fields)
    story.legend[Role.SECOND] = "cages.legend.blocker"
    story.say("common.so", result=story.result)


@narrator("cages", Clash)
def clash(pattern: Clash, story: Story) -> None:
    words, layout, part, other = story.words, story.state.layout, pattern.part, pattern.other
    introduce(story, part)
    story.legend[Role.SECOND] = "cages.legend.neighbour"
    if _has_words(part) and _same_partner(pattern, story):
        return
    doomed = show_ways(story, part, pattern.within, story.step.eliminations)
    introduce(story, other, Role.SECOND, pattern.within)
    rivals = _shown_unless_plain(story, other, pattern.within, Role.SECOND)
    taking: dict[int, list[int]] = {}
    for way in doomed:
        lost = 0
        for rival in rivals:
            if not rival & lost:
                lost |= 1 << lowest(rival & ruled_out(layout, way))
        if _has_words(part):  # that a cell loses its other digits goes without saying
            lost = lost & ~part.span or lost
        taking.setdefault(lost, []).append(way)
    if _has_words(other) and not union(taking) & ~part.span:
        story.say("cages.clash.disagree")
        story.say("common.so", result=story.result)
        return
    for lost, group in taking.items():
        spelled = words.listed((in_order(words, part, way) for way in group), "or")
        story.add(words.say("cages.clash.takes", ways=spelled, lost=plain(words.result(eliminations=lost))), depth=1)
    story.say("cages.clash.none-left", cells=cells_of(words, other.cells, Role.SECOND))
    story.say("common.so", result=story.result)


def _same_partner(pattern: Clash, story: Story) -> bool:
    """A cell between two others that see each other, where some of its digits would give both the same one."""
    words, layout, part, other = story.words, story.state.layout, pattern.part, pattern.other
    middle, ends = set(part.cells) & set(other.cells), sorted(set(part.cells) ^ set(other.cells))
    if len(middle) != 1 or len(ends) != 2 or len(part.cells) != 2:
        return False
    own, removed = layout.unit_mask[middle.pop()], story.step.eliminations
    both = [way for each in (part, other) for way in ways(layout, each, pattern.within)]
    forced = {c: union(way for way in both if way >> c & 1) & ~own for c in members(removed)}
    if removed & ~own or any(left.bit_count() != 2 or layout.shared_unit(left) is None for left in forced.values()):
        return False
    introduce(story, other, Role.SECOND, pattern.within)
    for candidate, left in forced.items():
        fields = {"using": digits_in(words, 1 << candidate, Role.REMOVED), "cells": words.cells(left)}
        story.say("cages.clash.same", digit=words.digits(left), **fields)
    story.say("cages.clash.see", cells=cells_of(words, ends))
    story.say("common.so", result=story.result)
    return True


def _shown_unless_plain(story: Story, part: Remaining, within: int, role: Role) -> list[int]:
    """The many ways of a dot or a whisper are quicker to see than to read."""
    found = ways(story.state.layout, part, within)
    if _has_words(part) and len(part.cells) == 2 and len(found) > MOST_SPELLED:
        return found
    return show_ways(story, part, within, role=role)


_TELLERS: dict[str, Callable[[Fit, Story], None]] = {
    "cage-combination": _combinations,
    "cage-must-hold": must_hold,
    "cage-claiming": blocked,
    "blocked-combination": blocked,
}


@narrator("cages", Fit)
def cage_step(pattern: Fit, story: Story) -> None:
    _TELLERS.get(story.step.technique, _own_cells)(pattern, story)


@narrator("cages", KillerSubset)
def killer_subset(pattern: KillerSubset, story: Story) -> None:
    words, layout = story.words, story.state.layout
    digits = union(layout.unit_mask[unit] for unit in pattern.units)
    story.about(words.digits(digits))
    story.outline(*pattern.units)
    for (held, fit), role in zip(pattern.takers, (Role.PATTERN, Role.SECOND, Role.THIRD), strict=False):
        if fit:
            introduce(story, fit.part, role, fit.within)
            _shown_unless_plain(story, fit.part, fit.within, role)
        story.mark(held, role)
        key = "cages.subset.cage" if fit else "cages.subset.cell"
        story.say(key, digits=words.digits(held, role, "or"), cells=words.cells(held, role, "or"))
    count = words.number(len(pattern.units))
    story.say("cages.subset.used-up", count=count, digits=words.digits(digits), house=words.unit(pattern.units[0]))
    story.say("common.so", result=story.result)


narrator("cages", Refutation)(supposition)
