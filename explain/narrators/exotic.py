from whydoku.explain import eureka
from whydoku.explain.markup import Role, tint
from whydoku.explain.narrate import narrator
from whydoku.explain.narrators.forcing import Teller, implications
from whydoku.explain.narrators.sight import sees_all
from whydoku.explain.story import Story
from whydoku.grid.bits import mask_of, members, union
from whydoku.techniques.cover import open_in_any
from whydoku.techniques.exotic.exocet import Exocet, band_of
from whydoku.techniques.exotic.fireworks import Fireworks
from whydoku.techniques.exotic.guardians import Guarded
from whydoku.techniques.exotic.locked import SK_LOOP, LockedSet
from whydoku.techniques.exotic.odd_loops import BROKEN_WING, OddLoop
from whydoku.techniques.exotic.tridagon import Tridagon

_ROLES = {"row": Role.PATTERN, "column": Role.SECOND, "box": Role.THIRD}


def _values(story: Story, values: tuple[int, ...], join: str = "and") -> str:
    return story.words.listed(map(story.words.value, values), join)


@narrator("exotic", LockedSet)
def locked_set(pattern: LockedSet, story: Story) -> None:
    words, layout = story.words, story.state.layout
    frame = [layout.houses[house] for house in pattern.houses]
    story.mark(pattern.held)
    if story.step.technique == SK_LOOP:
        cells = words.cells(pattern.held, Role.PATTERN)
        story.say(
            "exotic.locked.loop",
            count=pattern.size,
            cells=cells,
            boxes=words.houses(sorted(frame[1::2], key=lambda box: box.index)),
        )
    else:
        rows, columns = ([house for house in frame if house.kind == kind] for kind in ("row", "column"))
        crossings = union(row.cell_mask for row in rows) & union(column.cell_mask for column in columns)
        fields = {"count": pattern.size, "rows": words.houses(rows), "columns": words.houses(columns)}
        if others := layout.candidates_in(crossings) & ~layout.candidates_in(_cell_mask(story, pattern.held)):
            story.say("exotic.locked.rectangle-less", others=words.cells(others), **fields)
        else:
            story.say("exotic.locked.rectangle", **fields)
    story.say("exotic.locked.belongs")
    story.legend |= {role: f"exotic.legend.{kind}" for kind, role in _ROLES.items()}
    links, left, losses = [], story.step.eliminations & ~pattern.held, []
    for house in dict.fromkeys([*frame, *layout.boxes]):
        if units := [unit for unit in pattern.cover if unit in house.units]:
            held, role = pattern.held & open_in_any(story.state, units), _ROLES[house.kind]
            story.outline(*units)
            story.mark(held, role)
            fields = {"digits": words.digits(held, role), "house": words.house(house), "cells": words.cells(held)}
            story.add(words.say("exotic.locked.link", **fields), depth=1)
            links.append(eureka.digits(layout, layout.values_of(held)) + eureka.houses(layout, units))
            if removed := left & open_in_any(story.state, units):
                left ^= removed
                losses.append(words.say("exotic.locked.loses", house=fields["house"], result=words.result(0, removed)))
    story.notation = f"{eureka.cells(layout, pattern.held)}: {' '.join(links)}{eureka.conclusion(layout, story.step)}"
    story.say("exotic.locked.full", count=pattern.size)
    for loss in losses:
        story.add(loss, depth=1)
    if doubled := story.step.eliminations & pattern.held:
        story.say("exotic.locked.doubled", result=words.result(0, doubled))


def _cell_mask(story: Story, candidates: int) -> int:
    return union(1 << cell for cell in story.state.layout.cells_of(candidates))


@narrator("exotic", Fireworks)
def fireworks(pattern: Fireworks, story: Story) -> None:
    words, layout = story.words, story.state.layout
    base, _ = pattern.units(layout)
    held, inside = open_in_any(story.state, base), open_in_any(story.state, pattern.cells)
    story.about(words.digits(held))
    story.notation = eureka.held(layout, held & inside) + eureka.conclusion(layout, story.step)
    story.legend[Role.SECOND] = "exotic.legend.in-the-box"
    for burst in pattern.bursts:
        row, column, box = layout.houses_of[burst.corner][:3]
        lines, boxes = burst.units(layout)
        story.outline(*lines, *boxes)
        story.mark(open_in_any(story.state, lines) & ~inside, Role.SECOND)
        story.mark(open_in_any(story.state, lines) & inside)
        along, down = sorted(pattern.wings, key=lambda wing: wing not in row.cells)
        fields = {
            "digits": _values(story, burst.values),
            "row": words.house(row),
            "column": words.house(column),
            "box": words.house(box),
            "along": words.cell_number(along, Role.PATTERN),
            "down": words.cell_number(down, Role.PATTERN),
            "within": words.cells(open_in_any(story.state, lines) & layout.house_mask[box.index], Role.SECOND),
            "corner": words.cell_number(burst.corner, Role.PATTERN),
        }
        story.say("exotic.fireworks.wings", **fields)
        story.say("exotic.fireworks.corner" if burst is pattern.bursts[0] else "exotic.fireworks.likewise", **fields)
    story.say("exotic.fireworks.full", count=words.number(len(pattern.cells)))
    if story.step.eliminations & ~inside:
        story.say("exotic.fireworks.box")
    story.say("common.so", result=story.result)


@narrator("exotic", Exocet)
def exocet(pattern: Exocet, story: Story) -> None:
    words, layout, state = story.words, story.state.layout, story.state
    values, cross = pattern.values, [layout.houses[house] for house in pattern.cross]
    wanted = union(layout.value_mask[value] for value in values)
    targets, band = open_in_any(state, pattern.targets), band_of(layout, layout.houses[pattern.line])
    lines = layout.rows if layout.houses[pattern.line].kind == "row" else layout.columns
    fields = {
        "base": words.cells(pattern.base, Role.PATTERN),
        "digits": words.digits(pattern.base),
        "cross": words.houses(sorted(cross, key=lambda house: house.index)),
        "band": words.houses(line for line in lines if not line.cell_mask & ~band),
        "targets": words.cells(targets, Role.SECOND),
        "companions": words.cells(_companions(pattern, story, band), join="or"),
        "line": words.house(layout.houses[pattern.line]),
        "box": words.house(layout.houses[pattern.box]),
    }
    story.about(fields["digits"])
    written = f"{eureka.held(layout, pattern.base)}, {eureka.cells(layout, targets)}"
    story.notation = f"JE {written}{eureka.conclusion(layout, story.step)}"
    story.legend |= {
        Role.PATTERN: "exotic.legend.base",
        Role.SECOND: "exotic.legend.targets",
        Role.THIRD: "exotic.legend.outside",
    }
    story.mark(pattern.base)
    story.label(pattern.base, "B")
    story.say("exotic.exocet.base", **fields)
    story.outline(*(house.units[0] for house in cross))
    story.say("exotic.exocet.cross", **fields)
    outside = layout.candidates_in(union(house.cell_mask for house in cross) & ~band)
    for value, cover in zip(values, pattern.covers, strict=True):
        places = outside & state.live & union(layout.unit_mask[unit] for unit in cover)
        story.mark(places, Role.THIRD)
        if places:
            where = {"cells": words.cells(places, Role.THIRD), "houses": words.units(cover)}
            story.add(words.say("exotic.exocet.cover", digit=words.value(value), **where), depth=1)
        else:
            story.add(words.say("exotic.exocet.nowhere", digit=words.value(value)), depth=1)
    story.mark(targets & wanted, Role.SECOND)
    story.label(targets, "T")
    story.say("exotic.exocet.inside", **fields)
    story.say("exotic.exocet.targets", **fields)
    if pattern.absent:
        story.say("exotic.exocet.absent", digits=_values(story, pattern.absent, "or"))
    if pattern.scarce:
        story.add(words.say.counted("exotic.exocet.scarce", len(pattern.scarce), digits=_values(story, pattern.scarce)))
    story.say("common.so", result=story.result)


def _companions(pattern: Exocet, story: Story, band: int) -> int:
    """The cells where the cross lines meet the band, other than the targets and those that the base sees."""
    layout = story.state.layout
    seen = layout.houses[pattern.line].cell_mask | layout.houses[pattern.box].cell_mask
    crossed = union(layout.houses[house].cell_mask for house in pattern.cross) & band
    return layout.candidates_in(crossed & ~seen & ~mask_of(pattern.targets))


def _guardians(pattern: Tridagon, story: Story) -> None:
    """Why twelve cells need a guardian."""
    words, layout = story.words, story.state.layout
    digits = _values(story, pattern.values)
    story.about(digits)
    boxes = ",".join(eureka.cells(layout, layout.candidates_in(mask_of(each.cells))) for each in pattern.diagonals)
    story.notation = f"({eureka.digits(layout, pattern.values)}){boxes} + {eureka.by_digit(layout, pattern.guardians)}"
    story.legend |= {
        Role.PATTERN: "exotic.legend.falling",
        Role.SECOND: "exotic.legend.rising",
        Role.FIN: "exotic.legend.guardian",
    }
    story.say("exotic.tridagon.suppose", digits=digits)
    for diagonal in pattern.diagonals:
        box, role = layout.houses_of[diagonal.cells[0]][2], Role.SECOND if diagonal.rising else Role.PATTERN
        story.outline(box.units[0])
        story.mark(open_in_any(story.state, diagonal.cells) & ~pattern.guardians, role)
        cells = words.listed(words.cell_number(cell, role) for cell in diagonal.cells)
        key = "exotic.tridagon.rising" if diagonal.rising else "exotic.tridagon.falling"
        story.add(words.say(key, cells=cells, box=words.house(box)), depth=1)
    a, b, c = map(words.value, pattern.values)
    story.say("exotic.tridagon.order", a=a, b=b, c=c)
    story.say("exotic.tridagon.neighbours", a=a, b=b, c=c)
    story.say("exotic.tridagon.readings")
    story.add(words.say.counted("exotic.tridagon.odd", sum(diagonal.rising for diagonal in pattern.diagonals)))
    story.mark(pattern.guardians, Role.FIN)
    count = pattern.guardians.bit_count()
    story.add(words.say.counted("exotic.tridagon.guardians", count, guardians=_listed(story, pattern.guardians)))


def _listed(story: Story, guardians: int) -> str:
    words, each = story.words, (1 << one for one in members(guardians))
    named = (words.say("exotic.tridagon.guardian", digit=words.digits(one), cell=words.cells(one)) for one in each)
    return words.listed((tint(name, Role.FIN) for name in named), "or")


@narrator("exotic", Tridagon)
def tridagon(pattern: Tridagon, story: Story) -> None:
    _guardians(pattern, story)
    story.notation += eureka.conclusion(story.state.layout, story.step)
    if story.step.placements:
        story.say("common.so", result=story.result)
    else:
        story.link(pattern.guardians, story.step.eliminations, strong=False)
        story.say("exotic.tridagon.whichever", result=story.result)


@narrator("exotic", Guarded)
def guardian_chain(pattern: Guarded, story: Story) -> None:
    words, teller = story.words, Teller(story, pattern.size)
    _guardians(pattern.tridagon, story)
    branches = [implications(story, each.candidate, each.lines) for each in pattern.refuted]
    branches += [implications(story, each.candidate, each.lines) for each in pattern.cases]
    story.notation += f": {eureka.CASES.join(branches)}{eureka.conclusion(story.state.layout, story.step)}"
    story.legend[Role.THIRD] = "forcing.legend.forced"
    story.say("forcing.split.size", size=pattern.size)
    for refuted in pattern.refuted:
        teller.add(words.say("forcing.split.case", **teller.named(refuted.candidate, Role.FIN)), 1)
        for line in refuted.inferences:
            teller.infer(line, 2, None)
    for case in pattern.cases:
        teller.add(words.say("forcing.split.case", **teller.named(case.candidate, Role.FIN)), 1)
        for line in case.lines:
            teller.infer(line, 2, Role.THIRD)
        teller.conclude(case.blocks)
    story.say("exotic.tridagon.possible" if pattern.refuted else "forcing.split.every-case", result=story.result)


@narrator("exotic", OddLoop)
def odd_loop(pattern: OddLoop, story: Story) -> None:
    words, layout, ring, guardians = story.words, story.state.layout, sum(pattern.nodes), pattern.guardians
    kind = "broken" if story.step.technique == BROKEN_WING else "oddagon"
    written = f"{eureka.held(layout, ring)} + {eureka.by_digit(layout, guardians)}"
    story.notation = written + eureka.conclusion(layout, story.step)
    story.about(words.digits(ring))
    story.legend[Role.FIN] = "exotic.legend.guardian"
    story.mark(ring)
    hops = []
    for node, unit, following in zip(pattern.nodes, pattern.units, pattern.nodes[1:] + pattern.nodes[:1], strict=True):
        story.link(node, following, strong=False)
        hops.append(words.say("exotic.odd.hop", house=words.unit(unit), cell=words.cells(following, Role.PATTERN)))
    fields = {"size": words.number(pattern.size), "digits": words.digits(ring)}
    story.say("exotic.odd.loop", first=words.cells(pattern.nodes[0], Role.PATTERN), hops=words.clauses(hops), **fields)
    story.say(f"exotic.odd.{kind}", **fields)
    story.mark(guardians, Role.FIN)
    story.add(
        words.say.counted(
            f"exotic.odd.{kind}-guardians", guardians.bit_count(), guardians=_listed(story, guardians), **fields
        )
    )
    if story.step.eliminations and len(layout.values_of(guardians | story.step.eliminations)) > 1:
        story.say("exotic.tridagon.whichever", result=story.result)
        return
    if story.step.eliminations:
        sees_all(story, guardians, story.step.eliminations)
    story.say("common.so", result=story.result)
