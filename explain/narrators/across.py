"""Tells the arguments across rules: cells with the same digit, colourings, and counts of a set of digits."""

from itertools import groupby

from whydoku.explain.markup import Role
from whydoku.explain.narrate import narrator
from whydoku.explain.narrators.sweeps import in_general
from whydoku.explain.story import Story
from whydoku.explain.way_lists import show_sets
from whydoku.explain.ways import cells_of, conclude, introduce, one_line
from whydoku.grid.bits import CandidateMask, members, union
from whydoku.techniques.constraints.colouring import Colour, Colouring, Palette, Tie
from whydoku.techniques.constraints.crowds import Crowd
from whydoku.techniques.constraints.same_digit import Equal, Room, SameDigit
from whydoku.techniques.constraints.subsets import KillerSubset, Taker
from whydoku.techniques.constraints.sweep import is_swept, partners
from whydoku.techniques.constraints.tallies import Tally

_ROLES = (Role.PATTERN, Role.SECOND, Role.THIRD)


@narrator("cages", SameDigit)
def same_digit(pattern: SameDigit, story: Story) -> None:
    words, layout = story.words, story.state.layout
    story.legend |= {Role.PATTERN: "cages.legend.same", Role.SECOND: "cages.legend.places"}
    story.mark(layout.unit_mask[pattern.first])
    if isinstance(pattern.links[0], Room):
        story.say("cages.same.follow", cell=words.cell_number(pattern.first, Role.PATTERN))
    elif pattern.links[1:]:
        story.say("cages.same.several")
    for link in pattern.links:
        with one_line(story, len(pattern.links) > 1):
            if isinstance(link, Equal):
                introduce(story, link.part)
            else:
                _room(story, pattern, link, Role.PATTERN)
    if pattern.links[1:]:
        story.say("cages.same.all", cells=cells_of(words, sorted(pattern.cells), Role.PATTERN))
    own = layout.unit_mask[pattern.first]
    if pattern.last:
        _room(story, pattern, pattern.last, Role.SECOND)
        there = union(layout.value_mask[digit] for digit in layout.values_of(pattern.within_last(layout)))
        count, absent = pattern.last.places.bit_count(), words.digits(pattern.within & own & ~there, Role.REMOVED, "or")
        story.add(words.say.counted("cages.same.absent", count, digits=absent))
    else:
        shared = pattern.within & own & ~story.step.eliminations
        story.say("cages.same.shared", digits=words.digits(shared))
    conclude(story)


def _room(story: Story, pattern: SameDigit, room: Room, role: Role) -> None:
    words, layout = story.words, story.state.layout
    seen = union(layout.peers[cell] for cell in members(room.sources))
    story.outline(room.house.units[0])
    story.mark(layout.candidates_in(room.places), role)
    story.say(
        "cages.same.room-marks" if room.house.cell_mask & ~seen & ~room.places else "cages.same.room",
        house=words.house(room.house),
        places=words.listed((words.cell_number(cell, role) for cell in members(room.places)), "or"),
        sources=words.listed((words.cell_number(cell, Role.PATTERN) for cell in members(room.sources)), "or"),
    )


@narrator("cages", Colouring)
def colouring(pattern: Colouring, story: Story) -> None:
    words, palette, several = story.words, pattern.palette, len(pattern.colours) > 1
    names = {f"kind{number}": words.digits(kind) for number, kind in enumerate(palette.kinds)}
    story.say(f"cages.colour.{palette.name}.palette", **names)
    story.legend |= {_ROLES[number]: f"cages.colour.{palette.name}.{number}" for number in range(len(palette.kinds))}
    for colour in pattern.colours:
        with one_line(story, several):
            # One picture cannot show a cell in two colours.
            _follow(story, palette, colour, drawn=colour is pattern.colours[0], listed=not several)
    if several:
        story.say("common.either-way" if len(pattern.colours) == 2 else "forcing.split.every-case", result=story.result)
    else:
        conclude(story)


def _kind_of(palette: Palette, candidates: CandidateMask) -> int:
    return next(number for number, kind in enumerate(palette.kinds) if kind & candidates)


def _of_kind(story: Story, palette: Palette, candidates: CandidateMask, drawn: bool = False) -> str:
    """A clause like "r1c2 is low"."""
    number = _kind_of(palette, candidates)
    story.mark(candidates * drawn, _ROLES[number])
    kind = story.words.say[f"cages.colour.{palette.name}.{number}"]
    return story.words.say("cages.colour.is", cell=story.words.cells(candidates, _ROLES[number]), kind=kind)


def _follow(story: Story, palette: Palette, colour: Colour, drawn: bool, listed: bool) -> None:
    words, layout, end = story.words, story.state.layout, colour.end

    def rule(tie: Tie) -> object:
        return in_general(words, tie.part.constraint) if is_swept(layout, tie.part.constraint) else tie.part

    story.say("cages.colour.suppose", claim=_of_kind(story, palette, colour.supposed, drawn))
    runs = [list(ties) for _, ties in groupby(colour.ties, rule)]
    for ties in runs:
        with one_line(story, listed and len(runs) > 1):
            if isinstance(said := rule(ties[0]), str):
                story.add(said)
            else:
                introduce(story, ties[0].part, None)
            key = "then" if all(_always(story, palette, tie) for tie in ties) else "then-marks"
            claims = [_of_kind(story, palette, tie.kept, drawn) for tie in ties]
            story.say(f"cages.colour.{key}", claims=words.clauses(claims))
    if isinstance(end, Crowd):
        story.outline(end.house.units[0])
        story.mark(end.held * drawn, _ROLES[_kind_of(palette, end.held)])
        count = len(layout.cells_of(end.held))
        fields = {"house": words.house(end.house), "cells": words.cells(end.held), "digits": words.digits(end.held)}
        key = "overfull" if end.is_overfull(layout) else "full" if count > 1 else "fixed"
        story.say(f"cages.colour.{key}", number=words.number(count), **fields)
    else:
        story.outline(end)
        places = story.state.open_in(end)
        story.say("cages.colour.no-place", house=words.unit(end), digit=words.digits(places), cells=words.cells(places))


def _always(story: Story, palette: Palette, tie: Tie) -> bool:
    """Whether the rule passes the kind on, whatever the candidates."""
    layout = story.state.layout
    if len(tie.part.constraint.cells) != 2:
        return False
    source = layout.candidates_in(tie.sources)
    before, after = (next(kind for kind in palette.kinds if kind & own) for own in (tie.within & source, tie.kept))
    return not partners(layout, tie.part.constraint, source & before) & ~after


def _takes(story: Story, taker: Taker, role: Role, digits: CandidateMask) -> None:
    """Why a rule, or a cell, has one of some digits."""
    words, (held, fit) = story.words, taker
    with one_line(story):
        if fit:
            introduce(story, fit.part, role, fit.within)
            show_sets(story, fit.part, fit.within, role, held | ~digits)
        story.mark(held, role)
        key = "cages.subset.cage" if fit else "cages.subset.cell"
        story.say(key, digits=words.digits(held, role, "or"), cells=words.cells(held, role, "or"))


@narrator("cages", KillerSubset)
def killer_subset(pattern: KillerSubset, story: Story) -> None:
    words, layout = story.words, story.state.layout
    digits = union(layout.value_mask[layout.unit_value(unit)] for unit in pattern.units)
    story.about(words.digits(digits))
    story.outline(*pattern.units)
    story.say("cages.subset.look", house=words.unit(pattern.units[0]), digits=words.digits(digits))
    for taker, role in zip(pattern.takers, _ROLES, strict=False):
        _takes(story, taker, role, digits)
    count = words.number(len(pattern.units))
    story.say("cages.subset.used-up", count=count, digits=words.digits(digits), house=words.unit(pattern.units[0]))
    story.say("common.so", result=story.result)


@narrator("cages", Tally)
def tally(pattern: Tally, story: Story) -> None:
    words, layout, split = story.words, story.state.layout, pattern.split
    wanted = union(layout.value_mask[digit] for digit in pattern.digits)
    count, either = words.number(len(pattern.takers)), words.digits(wanted, join="or")
    story.about(words.digits(wanted))
    story.outline(*(house.units[0] for house in split.base + split.cover))
    story.legend |= {Role.PATTERN: "cages.legend.needs", Role.SECOND: "cages.legend.room"}
    if split.base:
        story.say("cages.tally.same", first=words.houses(split.base), second=words.houses(split.cover))
        story.say("cages.tally.left", first=_area(story, split.outside), second=_area(story, split.inside))
        story.mark(wanted & layout.candidates_in(pattern.room), Role.SECOND)
        room = cells_of(words, members(pattern.room), Role.SECOND)
        story.say("cages.tally.room", cells=room, digits=either, count=count)
    else:
        story.say("cages.tally.supply", houses=words.houses(split.cover), digits=either, count=count)
    if alone := union(taker.held for taker in pattern.takers if not taker.fit):
        story.mark(alone)
        cells = len(layout.cells_of(alone))
        fields = {"cells": words.cells(alone, Role.PATTERN), "digits": either, "number": words.number(cells)}
        story.add(words.say.counted("cages.tally.cells", cells, **fields), depth=1)
    for taker in (taker for taker in pattern.takers if taker.fit):
        _takes(story, taker, Role.PATTERN, wanted)
    story.say("cages.tally.matched" if split.base else "cages.tally.used-up", count=count, digits=either)
    conclude(story)


def _area(story: Story, cells: int) -> str:
    """Rows that have the same columns of it share a phrase, as on the forums: r12c89."""
    size, by_columns = story.state.layout.size, dict[int, list[int]]()
    for row in range(size):
        if columns := cells >> row * size & (1 << size) - 1:
            by_columns.setdefault(columns, []).append(row)

    def numbers(places: list[int]) -> str:
        return "".join(str(place + 1) for place in places)

    return story.words.listed(f"r{numbers(rows)}c{numbers(members(columns))}" for columns, rows in by_columns.items())
