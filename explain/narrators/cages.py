from collections.abc import Callable, Iterable, Mapping, Sequence

from whydoku.explain.markup import Role
from whydoku.explain.narrate import narrator
from whydoku.explain.narrators import across, clashes  # noqa: F401  (more of this family)
from whydoku.explain.narrators.extremes import out_of_bounds, wrong_parity
from whydoku.explain.narrators.forcing import supposition
from whydoku.explain.narrators.sweeps import for_lack_of
from whydoku.explain.rules import says
from whydoku.explain.story import Story
from whydoku.explain.way_lists import by_row, combination, name_ways, show_cases, show_lone_places, show_sets, show_ways
from whydoku.explain.ways import cells_of, claim_of, conclude, digits_in, has_words, introduce
from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.constraints import Either, Scan
from whydoku.techniques.constraints.neighbours import MOST_ROWS, MOST_SPELLED
from whydoku.techniques.constraints.support import combinations_of, unmarked
from whydoku.techniques.constraints.ways import (
    Fit,
    Remaining,
    WayTable,
    remaining,
    ruled_out,
    table_of,
    ways,
)
from whydoku.techniques.forcing.argument import Refutation

_MOST_COMBINATIONS = 12
_MOST_EXCUSES = 4
_MOST_TRIED = 3


def _own_cells(pattern: Fit, story: Story) -> None:
    """What is left of a constraint's cells once only its ways are kept."""
    words, layout, part = story.words, story.state.layout, pattern.part
    introduce(story, part)
    table, changed = table_of(layout, part, pattern.within), story.step.placements | story.step.eliminations
    if len(part.cells) == 1:
        if part.by_cases and part.filled:
            story.say("cages.already", filled=digits_in(words, part.filled))
        if not part.plain:
            story.say("common.so", result=story.result)
        return
    if table.loose:
        if table.row_count <= MOST_ROWS:
            show_cases(story, table)
            show_lone_places(story, table, pattern.within)
        else:
            story.say("cages.cases.unlisted", count=table.row_count)
    elif len(part.cells) == 2:
        _pair(story, part, pattern.within)
        return
    elif has_words(part) and not _has_few_ways(table) and (told := _argued(story, part, pattern.within)):
        _tried(story, part, pattern.within, changed & ~told)
    elif not _out_of_reach(story, part, pattern.within):
        if _is_listable(story, part, pattern.within):
            shown = show_ways(story, part, pattern.within)
            if len(shown) > MOST_SPELLED and not story.step.placements and not has_words(part):
                story.say("cages.no-row", using=digits_in(words, changed, Role.REMOVED, "or"))
        elif has_words(part):
            _tried(story, part, pattern.within, changed)
        else:
            story.say("cages.no-way", using=digits_in(words, changed, Role.REMOVED, "or"))
    if not story.step.placements:
        conclude(story)


def _has_few_ways(table: WayTable) -> bool:
    return 0 < len(table.ways) <= (MOST_SPELLED if isinstance(table.part.constraint, Scan) else _MOST_TRIED)


def _is_listable(story: Story, part: Remaining, within: int) -> bool:
    """A table of one row that fills a house, as for a skyscraper clue, would only repeat the result."""
    layout = story.state.layout
    found = ways(layout, part, within)
    least = 2 if isinstance(part.constraint, Scan) and len(found) > MOST_SPELLED else 1
    return least <= len(by_row(story.words, part, found)) <= _MOST_COMBINATIONS


def _pair(story: Story, part: Remaining, within: int) -> None:
    """Two cells, each told by the other."""
    words, layout, removed = story.words, story.state.layout, story.step.eliminations
    found, every = ways(layout, part, within), ways(layout, part, unmarked(layout, part))
    for cell, partner in (part.cells, part.cells[::-1]):
        own, options = layout.unit_mask[cell], within & layout.unit_mask[partner]
        if removed & own and has_words(part):
            if lonely := removed & own & ~union(every):
                story.say(
                    "cages.no-partner", partner=words.cell_number(partner), using=digits_in(words, lonely, join="or")
                )
            if lost := removed & own & ~lonely:
                for_lack_of(story, union(way for way in every if way & lost) & ~own, lost, within)
        elif (removed | story.step.placements) & own:
            story.say(
                "cages.partner-fixed" if options.bit_count() == 1 else "cages.partner",
                partner=words.cell_number(partner, Role.PATTERN),
                options=words.digits(options, join="or"),
                cell=words.cell_number(cell, Role.PATTERN),
                left=words.digits(union(found) & own, join="or"),
            )
    if removed and (not has_words(part) or removed & ~union(every)):
        story.say("common.so", result=story.result)


def _argued(story: Story, part: Remaining, within: int) -> int:
    """Tells what limits, parity or the rule's own arguments remove, and returns that."""
    layout, constraint, doomed = story.state.layout, part.constraint, story.step.eliminations
    told = out_of_bounds(story, constraint, within | part.filled, doomed, part.filled if part.plain else 0)
    told |= wrong_parity(story, constraint, within | part.filled, doomed & ~told)

    def fitting(instead: Mapping[int, Iterable[int]]) -> dict[int, list[int]]:
        live = (within | part.filled) & ~layout.candidates_in(mask_of(instead))
        live |= mask_of(layout.candidate(cell, digit) for cell, digits in instead.items() for digit in digits)
        whole = Remaining(constraint, constraint.cells, layout.candidates_in(mask_of(constraint.cells)), 0, None)
        used = table_of(layout, whole, live).used or live
        return {cell: layout.values_of(used & layout.unit_mask[cell]) for cell in constraint.cells}

    reasons = layout.stated[constraint.source].why(fitting, layout.rules) if isinstance(constraint, Scan) else []
    for phrase, rules_out in reasons:
        if out := mask_of(c for c in members(doomed) if layout.value_of[c] in rules_out.get(layout.cell_of[c], ())):
            story.add(says(story.words, constraint, phrase=phrase))
            told |= out
    return told


def _tried(story: Story, part: Remaining, within: int, doomed: int) -> None:
    """For candidates that only trying rules out. In a sum, a few are each shown with what they would ask."""
    words = story.words
    if not doomed:
        return
    if part.plain and doomed.bit_count() <= _MOST_TRIED:
        for candidate in members(doomed):
            rest = remaining(story.state.after(1 << candidate), part.constraint)
            claim = rest.plain and claim_of(words, rest.cells, rest.plain, None)
            story.say("cages.would-ask", supposed=words.placement(1 << candidate), claim=claim)
    elif _is_listable(story, part, within):
        show_ways(story, part, within)
    else:
        story.say("cages.tried" if doomed == story.step.eliminations else "cages.tried-too", cells=words.cells(doomed))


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


def _is_out_of_bounds(pattern: Fit, story: Story) -> bool:
    part, within, removed = pattern.part, pattern.within | pattern.part.filled, story.step.eliminations
    many = len(combinations_of(story.state.layout, part, pattern.within)) > _MOST_EXCUSES
    unsaid = Story(story.step, story.state, story.words)
    return many and len(part.cells) > 2 and out_of_bounds(unsaid, part.constraint, within, removed) == removed


def _combinations(pattern: Fit, story: Story) -> None:
    words, layout, cage = story.words, story.state.layout, pattern.part
    # Its digits may make no plain combination, or so many that its limits are quicker to see.
    if has_words(cage) and (not cage.plain or cage.minus or _is_out_of_bounds(pattern, story)):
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
    if not table.loose:
        digits = union(layout.value_mask[digit] for digit in layout.values_of(story.step.eliminations))
        seen_by_all = union(layout.conflicts[candidate] for candidate in members(story.step.eliminations))
        show_sets(story, part, pattern.within, counted=seen_by_all | ~digits)
    elif not _is_its_own_reason(part):
        show_cases(story, table)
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


def _is_its_own_reason(part: Remaining) -> bool:
    """Each case only puts the same digit somewhere, as a quadruple does."""
    cases = part.constraint.cases if isinstance(part.constraint, Either) else ()
    return len({digit for case in cases for digit in case.fixed.values()}) == 1 and not any(c.rest for c in cases)


def _held(story: Story, key: str, holders: int, **fields: str) -> None:
    words, many = story.words, story.state.layout.values_of(holders)[1:]
    story.mark(holders, Role.SECOND)
    fields |= {"digit": words.digits(holders, Role.SECOND), "cells": words.cells(holders, Role.SECOND, "or")}
    story.say(f"cages.holds.{key}{'-many' if many else ''}", **fields)


def blocked(pattern: Fit, story: Story) -> None:
    words, layout, part = story.words, story.state.layout, pattern.part
    introduce(story, part)
    left = among = show_ways(story, part, pattern.within, story.step.eliminations, by_sets=_blocks_sets(pattern, story))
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


def _blocks_sets(pattern: Fit, story: Story) -> bool:
    """Whether each blocker stops a combination in every order or in none."""
    layout, part = story.state.layout, pattern.part
    found = [way for way in ways(layout, part, pattern.within) if way & story.step.eliminations]
    rows = by_row(story.words, part, found).values()
    for unit in pattern.units:
        options = pattern.within & layout.unit_mask[unit]
        if any(len({not options & ~ruled_out(layout, way) for way in own}) > 1 for own in rows):
            return False
    return True


_TELLERS: dict[str, Callable[[Fit, Story], None]] = {
    "cage-combination": _combinations,
    "cage-must-hold": must_hold,
    "cage-claiming": blocked,
    "blocked-combination": blocked,
}


@narrator("cages", Fit)
def cage_step(pattern: Fit, story: Story) -> None:
    _TELLERS.get(story.step.technique, _own_cells)(pattern, story)


narrator("cages", Refutation)(supposition)
