"""A hint in levels. Each tells a little more than the one before, and only the last gives the digit."""

from collections import Counter
from collections.abc import Sequence

from whydoku.explain.markup import Role, tint
from whydoku.explain.rules import rule_names
from whydoku.explain.story import Picture, Story
from whydoku.grid.bits import mask_of, union
from whydoku.techniques.singles import Single

LEVELS = ("where", "technique", "pattern", "step")
WHERE, TECHNIQUE, PATTERN, STEP = range(1, len(LEVELS) + 1)
_MOST_NAMED = 4  # houses
_MOST_CELLS = 12


def nudge(stories: Sequence[Story], level: int, rules: Sequence[str] = (), *, to_claim: bool = False) -> str:
    """The words of a hint below the last level. They are about the first step, whose proof cites `rules`."""
    story, words = stories[0], stories[0].words
    say, told = words.say, [words.say("hint.look", place=tint(_place(story, rules), Role.STRONG))]
    noun = "claim" if to_claim else "digit" if words.layout.size else "value"
    if level == WHERE:
        told += [] if to_claim else [say.counted(f"hint.distance.{noun}", len(stories))]
    else:
        names = [words.technique(each.step.technique) for each in stories]
        told.append(
            say(
                "hint.technique",
                name=tint(story.title if level == PATTERN and not _single(story) else names[0], Role.STRONG),
            )
        )
        if level == PATTERN:
            told.append(_question(story))
        if names[1:]:
            told.append(say.counted(f"hint.after.{noun}", len(names) - 1, names=say["common.comma"].join(names[1:])))
    return words.sentences(told)


def pattern_picture(story: Story) -> Picture | None:
    """The picture without what the step concludes. A single has nothing else to show."""
    if _single(story):
        return None
    picture, result = story.picture(), story.step.placements | story.step.eliminations
    picture.marks = {
        candidate: role
        for candidate, role in picture.marks.items()
        if not result >> candidate & 1 and role not in (Role.PLACED, Role.REMOVED)
    }
    return picture


def _single(story: Story) -> Single | None:
    return story.step.pattern if isinstance(story.step.pattern, Single) else None


def _question(story: Story) -> str:
    words, single = story.words, _single(story)
    if single is None:
        picture = pattern_picture(story)
        marked = mask_of(picture.marks if picture else ())
        if not 0 < len(words.layout.cells_of(marked)) <= _MOST_CELLS:
            changed = story.step.placements | story.step.eliminations
            if words.layout.size or len(words.layout.cells_of(changed)) > _MOST_CELLS:
                return words.say("hint.ask.unnamed")
            return words.say("hint.ask.about", cells=words.cells(changed, Role.PATTERN))
        return words.say("hint.ask.pattern", cells=words.cells(marked, Role.PATTERN))
    if story.step.technique == "hidden-single":
        return words.say("hint.ask.hidden", digit=words.digits(story.step.placements), house=words.unit(single.unit))
    return words.say("hint.ask.naked", cell=words.cells(story.step.placements, Role.PATTERN))


def _place(story: Story, rules: Sequence[str]) -> str:
    words, layout, single = story.words, story.words.layout, _single(story)
    if single and (house := layout.unit_house[single.unit]):
        return words.house(house)
    picture = story.picture()
    result = story.step.placements | story.step.eliminations
    cells = layout.cells_of(mask_of(picture.marks) & ~result or result)
    if not layout.size:
        if 0 < len(rules) <= _MOST_NAMED:
            return words.listed(rule_names(words, (id for id in layout.stated if str(id) in rules)))
        return words.listed(words.cell_number(cell) for cell in cells[:_MOST_CELLS])
    outlined = union(house.cell_mask for house in picture.houses)
    if len(picture.houses) <= _MOST_NAMED and 3 * (outlined & mask_of(cells)).bit_count() >= 2 * len(cells):
        return words.houses(sorted(picture.houses, key=lambda house: house.index))
    # The fewest houses of one kind that hold the pattern; of a long chain, those that hold most of it.
    tallies = [
        Counter(house for cell in cells for house in layout.houses_of[cell] if house.kind == kind)
        for kind in ("box", "region", "row", "column")
    ]
    fewest = min((tally for tally in tallies if tally.total() == len(cells)), key=len)
    return words.houses(sorted((house for house, _ in fewest.most_common(_MOST_NAMED)), key=lambda house: house.index))
