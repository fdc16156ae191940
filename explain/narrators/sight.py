"""Says why candidates rule each other out, by naming the houses that they share."""

from whydoku.explain.markup import Role
from whydoku.explain.story import Story
from whydoku.explain.words import Words
from whydoku.grid.bits import members
from whydoku.techniques.chains.pairs import by_pairs

_MOST_WAYS = 3  # with more, naming every house hides the argument

_Way = tuple[tuple[int, int], ...]  # (unit, the places in it)


def in_sight(story: Story, key: str, places: int, targets: int, /, **fields: object) -> None:
    """Says a counted message with the fields `targets` and `how`. Places and targets are of one digit."""
    words = story.words
    fields |= {"targets": words.cells(targets, Role.REMOVED), "how": how_seen(words, places, targets)}
    story.add(words.say.counted(key, targets.bit_count(), **fields))


def sees_all(story: Story, places: int, targets: int) -> None:
    in_sight(story, f"common.sight.{'both' if places.bit_count() == 2 else 'all'}", places, targets)


def ruled_out(words: Words, true: int, false: int, role: Role | None = None, cells: str = "") -> str:
    """The far side of a weak link: "3 in r1c2 and r1c3 (also in row 1)". `cells` may name them in another way."""
    layout, unit = words.layout, words.layout.shared_unit(true | false)
    if paired := by_pairs(layout, true, false):
        from whydoku.explain.ways import short_name

        rule = words.listed(dict.fromkeys(short_name(words, constraint) for constraint in paired))
        return words.say(
            "chains.weak.rule", cells=cells or words.cells(false, role), digit=words.digits(false), rule=rule
        )
    key = "seen" if unit is None else "house" if unit >= layout.cell_count else "cell" if layout.size else "variable"
    link = words.link(unit) if key == "house" and unit is not None else ""
    return words.say(
        f"chains.weak.{key}", cells=cells or words.cells(false, role), digit=words.digits(false), link=link
    )


def how_seen(words: Words, places: int, targets: int) -> str:
    """A clause like "it shares box 1 with r3c3, and column 2 with r6c2"."""
    clauses = ways_seen(words, places, targets)
    return (
        words.say["common.sight.somehow"] if len(clauses) > _MOST_WAYS else words.say["common.semicolon"].join(clauses)
    )


def ways_seen(words: Words, places: int, targets: int) -> list[str]:
    """A clause for each group of targets that see the places alike. If there is just one, it does not name them."""
    ways: dict[_Way, int] = {}
    for target in members(targets):
        way = words.layout.sight_lines(target, places)
        ways[way] = ways.get(way, 0) | 1 << target
    say, clauses = words.say, []
    for way, alike in ways.items():
        count = alike.bit_count()
        subject = words.cells(alike, Role.REMOVED) if len(ways) > 1 else say.counted("common.sight.it", count)
        clauses.append(say("common.sight.clause", subject=subject, how=_predicate(words, way, count)))
    return clauses


def _predicate(words: Words, way: _Way, count: int) -> str:
    say = words.say
    shared, moved = [], dict[str, int]()
    for unit, seen in way:
        if move := words.move(unit):
            moved[move] = moved.get(move, 0) | seen
        else:
            shared.append(say("common.sight.with", house=words.unit(unit), cells=words.cells(seen)))
    parts = [say.counted("common.sight.shares", count, houses=words.clauses(shared))] if shared else []
    parts += [say.counted(f"common.sight.{move}", count, cells=words.cells(seen)) for move, seen in moved.items()]
    return words.clauses(parts)
