from whydoku.explain.eureka import CASES, cells, conclusion, houses, joined, term, terms_of
from whydoku.explain.markup import Role, tint
from whydoku.explain.narrate import narrator
from whydoku.explain.narrators.chains import Walk
from whydoku.explain.narrators.sight import how_seen, ruled_out
from whydoku.explain.story import Story
from whydoku.grid.bits import members
from whydoku.techniques.cover import Cover, open_in_any
from whydoku.techniques.fish.kraken import Kraken
from whydoku.techniques.fish.patterns import Fish, Siamese
from whydoku.techniques.fish.vertex import Vertex


def _show_base(base: tuple[int, ...], story: Story) -> None:
    """Titles the story, by size where the technique has several, and says where the digit fits each base house."""
    words, technique = story.words, story.step.technique
    if words.say.has(f"fish.{technique}.sized"):
        story.title = words.say(f"fish.{technique}.sized", fish=words.say[f"fish.size.{len(base)}"])
    digit = words.digits(story.step.eliminations)
    story.about(digit)
    for index, unit in enumerate(base):
        held = story.state.open_in(unit)
        story.outline(unit)
        story.mark(held)
        key = "fish.fits-next" if index else "fish.fits"
        story.say(key, house=words.unit(unit), digit=digit, cells=words.cells(held, Role.PATTERN, "or"))


def _fields(fish: Fish, removed: int, story: Story) -> dict[str, str]:
    words, layout = story.words, story.state.layout
    kinds = {house.kind for unit in fish.cover if (house := layout.unit_house[unit])}
    return {
        "base": words.units(fish.base),
        "cover": words.units(fish.cover),
        "digit": words.digits(removed),
        "all": words.say[f"common.all.{len(fish.base)}"],
        "kind": words.say[f"fish.kind.{kinds.pop() if kinds in ({'row'}, {'column'}) else 'house'}"],
        "struck": words.units(unit for unit in fish.cover if layout.unit_mask[unit] & removed),
        "targets": words.cells(removed, Role.REMOVED),
    }


def _written(fish: Fish, removed: int, story: Story) -> str:
    r"""The base, then the cover, then any fins: (3)r15\c25 fr1c6."""
    layout = story.state.layout
    sets = f"({story.words.digits(removed)}){houses(layout, fish.base)}\\{houses(layout, fish.cover)}"
    fins = f" f{cells(layout, fish.fins)}" if fish.fins else ""
    return sets + fins + conclusion(layout, story.step._replace(eliminations=removed))


def _eaten(fish: Fish, removed: int, story: Story) -> list[str]:
    """A sentence for targets inside the base, if there are any."""
    words, eaten = story.words, removed & open_in_any(story.state, fish.base)
    if not eaten:
        return []
    return [words.say("fish.cannibal", cells=words.cells(eaten, Role.REMOVED, "or"), digit=words.digits(eaten))]


@narrator("fish", Cover)
def basic_fish(pattern: Cover, story: Story) -> None:
    fish, state = Fish(*pattern, fins=0), story.state
    if len(fish.base) > 2 or pattern.held(state).bit_count() < 4:
        general_fish(fish, story)
        return
    (a, b), (c, d) = ([1 << corner for corner in members(state.open_in(unit))] for unit in fish.base)
    story.notation = _written(fish, story.step.eliminations, story)
    _show_base(fish.base, story)
    story.outline(*fish.cover)
    one, other = (story.words.cells(diagonal, Role.PATTERN) for diagonal in (a | d, b | c))
    story.say("fish.diagonals", one=one, other=other, **_fields(fish, story.step.eliminations, story))
    story.say("common.so", result=story.result)


@narrator("fish", Fish)
def general_fish(fish: Fish, story: Story) -> None:
    removed = story.step.eliminations
    story.notation = _written(fish, removed, story)
    _show_base(fish.base, story)
    if fish.fins:
        _fin_cases(fish, removed, Role.FIN, story)
        story.say("common.either-way", result=story.result)
        return
    story.outline(*fish.cover)
    story.say("fish.covered", **_fields(fish, removed, story))
    for sentence in _eaten(fish, removed, story):
        story.add(sentence)
    story.say("common.so", result=story.result)


def _fin_cases(fish: Fish, removed: int, role: Role, story: Story) -> None:
    words, state, count = story.words, story.state, fish.fins.bit_count()
    fields = _fields(fish, removed, story) | {"fins": words.cells(fish.fins, role)}
    story.outline(*fish.cover)
    story.mark(fish.fins, role)
    key = "fish.fins-inside" if fish.fins & open_in_any(state, fish.cover) else "fish.fins"
    story.add(words.say.counted(key, count, **fields))
    if story.step.technique.startswith("sashimi"):
        thin = min(fish.base, key=lambda unit: (state.open_in(unit) & ~fish.fins).bit_count())
        if (rest := state.open_in(thin) & ~fish.fins).bit_count() == 1:
            story.say("fish.sashimi", house=words.unit(thin), cell=words.cells(rest, Role.PATTERN))
    for fin in members(fish.fins):
        if len(houses := [unit for unit in fish.base if unit in state.layout.units_of[fin]]) > 1:
            story.say("fish.shared", cell=words.cells(1 << fin, role), houses=words.units(houses), **fields)
    story.add(
        words.sentences([words.say.counted("fish.if-no-fin", count, **fields), *_eaten(fish, removed, story)]), depth=1
    )
    story.link(fish.fins, removed, strong=False)
    unit = state.layout.shared_unit(fish.fins | removed)
    if unit is None:
        story.add(words.say("fish.if-fin-seen", how=how_seen(words, fish.fins, removed), **fields), depth=1)
    else:
        story.add(words.say.counted("fish.if-fin", count, house=words.unit(unit), **fields), depth=1)


@narrator("fish", Siamese)
def siamese_fish(pattern: Siamese, story: Story) -> None:
    story.notation = "; ".join(_written(fish, removed, story) for fish, removed in pattern.shares(story.step))
    _show_base(pattern.first.base, story)
    story.legend[Role.SECOND] = "fish.second-fin"
    ways = (Role.FIN, "fish.first-way"), (Role.SECOND, "fish.second-way")
    for (fish, removed), (role, key) in zip(pattern.shares(story.step), ways, strict=True):
        story.say(key)
        _fin_cases(fish, removed, role, story)
        story.say("common.either-way", result=story.words.result(eliminations=removed))


@narrator("fish", Kraken)
def kraken_fish(pattern: Kraken, story: Story) -> None:
    fish, words, layout, target = pattern.fish, story.words, story.state.layout, story.step.eliminations
    _show_base(fish.base, story)
    fields, count = _fields(fish, target, story) | {"fins": words.cells(fish.fins, Role.FIN)}, fish.fins.bit_count()
    story.outline(*fish.cover)
    story.mark(fish.fins, Role.FIN)
    story.add(words.say.counted("fish.fins", count, **fields))
    story.add(words.say.counted("fish.if-no-fin", count, **fields))
    branches, numbers = [_written(fish, target, story).partition(" =>")[0]], dict[tuple[int, ...], int]()
    if seen := fish.fins & layout.seen_by_all(target):
        story.link(seen, target, strong=False)
        story.say("fish.kraken.seen", claim=words.placement(seen), weak=ruled_out(words, seen, target, Role.REMOVED))
    for fin, chain in pattern.chains:
        walk = Walk(chain, story, numbers)
        story.say("fish.kraken.fin", claim=walk.claim(fin, Role.FIN))
        walk.follow(fin)
        story.add(words.say("fish.kraken.reached", weak=walk.weak(chain.links[-1].on, target, Role.REMOVED)), depth=1)
        branches.append(joined([term(layout, fin), *terms_of(layout, chain)], strong_first=False))
    story.legend[Role.PATTERN] = "fish.kraken.legend"
    story.notation = CASES.join(branches) + conclusion(layout, story.step)
    story.say("forcing.split.every-case", result=story.result)


@narrator("fish", Vertex)
def vertex_deletion(pattern: Vertex, story: Story) -> None:
    words, removed = story.words, story.step.eliminations
    corners = {"A": pattern.a, "B": pattern.b, "C": pattern.c, "D": pattern.d}
    roles = {letter: Role.FIN if letter == "D" else Role.PATTERN for letter in corners}
    shown = {letter: words.letter(index) for index, letter in enumerate(corners)}
    fields = {
        **{letter: tint(shown[letter], role) for letter, role in roles.items()},
        **{f"{letter}_cells": words.cells(corners[letter], role, "or") for letter, role in roles.items()},
        **{name: words.unit(getattr(pattern, name)) for name in ("first", "second", "through_a", "through_b", "box")},
        "digit": words.digits(removed),
        "targets": words.cells(removed, Role.REMOVED),
        "result": story.result,
    }
    story.about(fields["digit"])
    layout = story.state.layout
    story.notation = joined([term(layout, corner) for corner in corners.values()]) + conclusion(layout, story.step)
    story.legend[Role.FIN] = "fish.vertex.segment"
    for letters, unit, key in (("AB", pattern.first, "first"), ("CD", pattern.second, "second")):
        story.outline(unit)
        for letter in letters:
            story.mark(corners[letter], roles[letter])
            story.label(corners[letter], shown[letter])
        story.link(corners[letters[0]], corners[letters[1]], strong=True)
        story.say(f"fish.vertex.{key}", **fields)
    story.link(pattern.a, removed, strong=False)
    story.add(words.say("fish.vertex.if-a", **fields), depth=1)
    story.outline(pattern.box)
    story.link(pattern.b, pattern.c, strong=False)
    story.link(pattern.d, removed, strong=False)
    story.add(words.say("fish.vertex.if-b", **fields), depth=1)
    whole = pattern.d & layout.unit_mask[pattern.through_a]  # the fourth corner of the X-Wing is there
    known_as = words.say["fish.vertex.finned" if whole else "fish.vertex.sashimi"]
    story.add(words.sentences([words.say("common.either-way", **fields), known_as]))
